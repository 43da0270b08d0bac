"""The `wordmath` program: its commands, and its errors as messages."""

import io
import signal
import sys
from typing import Annotated

import typer
from typer import Option

from wordmath import WordmathError, __version__
from wordmath.cli import banks, data, research, solving
from wordmath.cli.console import console, show_log

_EXTRAS = {
    **dict.fromkeys(("torch", "safetensors", "onnx"), "train"),
    **dict.fromkeys(("uvicorn", "fastapi", "fastapi_offline", "starlette"), "serve"),
    "matplotlib": "plots",
    "optuna": "tune",
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(solving.app)
app.add_typer(banks.app)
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


def main() -> None:
    signal.signal(signal.SIGTERM, _exit_on_signal)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace"
        )
    try:
        app(prog_name="wordmath")
    except WordmathError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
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
