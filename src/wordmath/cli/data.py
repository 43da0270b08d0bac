"""The commands under `wordmath data`."""

from typing import Annotated

from typer import Argument, Typer

app = Typer(no_args_is_help=True, help="Public datasets. WORDMATH_DATA names their folder.")


@app.command("list")
def list_data() -> None:
    """List the public datasets, and say which are here."""
    from wordmath.datasets import sources

    print(f"Folder: {sources.data_folder()}")
    for name, source in sources.SOURCES.items():
        state = "present" if sources.is_present(name) else "missing"
        print(f"{name:<21}{state:<9}{source.description}")


@app.command()
def fetch(name: Annotated[str, Argument(help="A name from `wordmath data list`.")]) -> None:
    """Download a dataset from its pinned public copy, and verify its checksums."""
    from wordmath.datasets import sources

    print(*sources.fetch(name), sep="\n")
