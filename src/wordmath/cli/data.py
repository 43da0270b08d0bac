"""The commands under `wordmath data`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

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


@app.command()
def vectors(
    encoder: Annotated[str, Argument(help="A Hugging Face encoder, by name or folder.")],
    dataset: Annotated[str, Option(help="Each word of its training split gets a vector.")],
    output: Annotated[Path, Option(help="The file to give as `--set word_vectors=FILE`.")],
    size: Annotated[int, Option(help="The model's embedding_size.")] = 300,
) -> None:
    """Derive word vectors from a pretrained encoder, as NumS2T starts from such vectors."""
    from wordmath.datasets.loading import dataset_files, load_dataset
    from wordmath.files import refuse_overwriting
    from wordmath.training.word_vectors import write_vectors

    refuse_overwriting([output], [*dataset_files(dataset), Path(encoder)])
    texts = [problem.text for problem in load_dataset(dataset).split("train")]
    print(f"wrote {write_vectors(encoder, texts, size, output)} vectors to {output}")
