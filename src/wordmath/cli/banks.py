"""The commands on whole banks: check, and solve with --input."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from wordmath import Solver
from wordmath.cli.console import console, progress_bar
from wordmath.cli.options import MinConfidence, Model
from wordmath.tables.columns import Layout

INPUT_HELP = "An xlsx, CSV, TSV, JSON, JSONL or text file; - for standard input."
OUTPUT_HELP = "The .jsonl, .csv or .xlsx file to write; - for JSONL on standard output."

app = Typer()

Column = Annotated[str | None, Option(metavar="NAME", help="If it has none of the usual names.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="If several sheets hold problems.")]


@app.command()
def check(
    file: Annotated[Path, Argument(help=INPUT_HELP)],
    output: Annotated[Path, Option(help=OUTPUT_HELP)],
    model: Model = None,
    min_confidence: MinConfidence = None,
    text_column: Column = None,
    answer_column: Column = None,
    id_column: Column = None,
    sheet: Sheet = None,
) -> None:
    """Check a question bank's answer keys. The exit status is 1 if any disagrees."""
    solver = Solver.load(model, min_confidence=min_confidence)
    layout = Layout(text_column, answer_column, id_column, sheet)
    raise Exit(int(process(solver, file, output, layout, checking=True)["disagrees"] > 0))


def process(
    solver: Solver, source: Path, output: Path, layout: Layout, checking: bool
) -> dict[str, int]:
    from wordmath.banks.processing import process_file

    with progress_bar("checking" if checking else "solving") as on_rows:
        counts = process_file(solver, source, output, layout, checking, on_rows)
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    total = sum(counts.values())
    console.print(f"{total} {'row' if total == 1 else 'rows'}: {summary}")
    return counts
