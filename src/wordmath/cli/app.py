"""The `wordmath` program: its start, and its errors as messages."""

import atexit
import gc
import io
import os
import signal
import sys

from wordmath import WordmathError, solve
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


def _exit_on_signal(number: int, frame: object) -> None:
    """Leave by an exception, as on Ctrl-C, so that no temporary file stays behind."""
    sys.exit(128 + number)


def _run_command() -> None:
    """One problem with no options skips the parser, whose loading is a fifth of that wait."""
    match sys.argv[1:]:
        case ["solve", text] if not text.startswith("-"):
            print(solution := solve(text))
            sys.exit(int(solution.status == "refused"))
    from wordmath.cli.commands import app

    app(prog_name="wordmath")


def _run() -> None:
    try:
        show_log()
        _run_command()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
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
