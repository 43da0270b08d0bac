"""The commands of the `wordmath` program, joined."""

from typing import Annotated

import typer
from typer import Option

from wordmath import __version__
from wordmath.cli import adapting, banks, data, research, serving, solving, teaching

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
