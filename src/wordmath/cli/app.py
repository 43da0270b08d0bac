"""The `wordmath` program: its commands, and its errors as messages."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer
from typer import Option

from wordmath import WordmathError, __version__
from wordmath.cli import adapting, banks, data, research, serving, solving, teaching
from wordmath.cli.console import console, explained, show_log
from wordmath.files import naming_write_errors

_CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE has ended."""
_EXTRAS = {
    **dict.fromkeys(("torch", "safetensors", "onnx"), "train"),
    **dict.fromkeys(("uvicorn", "fastapi", "fastapi_offline", "starlette", "pydantic"), "serve"),
    **dict.fromkeys(("openai", "httpx2"), "llm"),
    "matplotlib": "plots",
    "optuna": "tune",
}

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(solving.app)
app.add_typer(banks.app)
app.add_typer(teaching.app)
app.add_typer(serving.app)
app.add_typer(adapting.app)
app.add_typer(research.app)
app.add_typer(data.app, name="data")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wordmath {__version__}")
        raise typer.Exit


@app.callback()
def _start(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Solve arithmetic word problems offline, and train the models that do it."""
    show_log()


def _exit_on_signal(number: int, frame: object) -> None:
    """Leave by an exception, as on Ctrl-C, so that no temporary file stays behind."""
    sys.exit(128 + number)


def _run() -> None:
    try:
        app(prog_name="wordmath")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer and Rich exit with 1 for it
            raise stop.__context__ from None
        raise
    finally:
        _flush_output()


def _flush_output() -> None:
    """Left to the interpreter's exit, a failure would give a traceback and the status 120."""
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
        raise


def _drop_output() -> None:
    """What could not be written must not be tried again at the exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    gc.freeze()  # what has been imported stays, so the collector need not go through it again
    atexit.register(gc.freeze)  # nor through anything, as the program ends
    signal.signal(signal.SIGTERM, _exit_on_signal)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace"
        )
    try:
        with naming_write_errors("the output"):
            _run()
    except BrokenPipeError:
        _drop_output()
        sys.exit(_CLOSED_PIPE)
    except (WordmathError, OSError) as error:
        message = explained(error)
    except ModuleNotFoundError as error:
        if not (extra := _EXTRAS.get((error.name or "").partition(".")[0])):
            raise
        message = (
            f"this command needs the `{extra}` extra; in a checkout, run pip install '.[{extra}]'"
        )
    else:
        return
    console.print(f"error: {message}")
    sys.exit(2)
