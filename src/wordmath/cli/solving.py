"""The commands that use a model: solve, check and serve."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from wordmath import Solver, WordmathError
from wordmath.cli.console import console, progress_bar
from wordmath.tables.columns import Layout

_INPUT_HELP = "An xlsx, CSV, TSV, JSON, JSONL or text file; - for standard input."
_OUTPUT_HELP = "The .jsonl, .csv or .xlsx file to write; - for JSONL on standard output."

app = Typer()

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Model = Annotated[str | None, Option(help="A bundled model's name, or a model folder.")]
MinConfidence = Annotated[float | None, Option(help="Below this, a solution is unsure.")]
Column = Annotated[str | None, Option(metavar="NAME", help="If it has none of the usual names.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="If several sheets hold problems.")]


@app.command(context_settings={"ignore_unknown_options": True})  # a problem may begin with "-5"
def solve(
    text: Annotated[str | None, Argument(help="The problem.")] = None,
    source: Annotated[Path | None, Option("--input", help=_INPUT_HELP)] = None,
    output: Annotated[Path | None, Option(help=_OUTPUT_HELP)] = None,
    as_json: Json = False,
    model: Model = None,
    min_confidence: MinConfidence = None,
    text_column: Column = None,
    id_column: Column = None,
    sheet: Sheet = None,
) -> None:
    """Solve one problem, or a file of them."""
    if text and text.startswith("--"):
        raise WordmathError(f"there is no option {text}")
    if text is not None and not source and not output:
        solution = Solver.load(model, min_confidence=min_confidence).solve(text)
        print(json.dumps(solution.to_dict(), ensure_ascii=False) if as_json else solution)
        raise Exit(int(solution.status == "refused"))
    if text is not None or not source or not output:
        raise WordmathError("give either a problem's text, or both --input and --output")
    solver = Solver.load(model, min_confidence=min_confidence)
    _process(solver, source, output, Layout(text_column, None, id_column, sheet), checking=False)


@app.command()
def check(
    file: Annotated[Path, Argument(help=_INPUT_HELP)],
    output: Annotated[Path, Option(help=_OUTPUT_HELP)],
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
    raise Exit(int(_process(solver, file, output, layout, checking=True)["disagrees"] > 0))


def _process(
    solver: Solver, source: Path, output: Path, layout: Layout, checking: bool
) -> dict[str, int]:
    from wordmath.banks.processing import process_file

    with progress_bar("checking" if checking else "solving") as on_rows:
        counts = process_file(solver, source, output, layout, checking, on_rows)
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    total = sum(counts.values())
    console.print(f"{total} {'row' if total == 1 else 'rows'}: {summary}")
    return counts


@app.command()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    model: Model = None,
    min_confidence: MinConfidence = None,
) -> None:
    """Serve the API and its page. If WORDMATH_API_KEY is set, requests need that key."""
    from wordmath.server import app as server

    solver = Solver.load(model, min_confidence=min_confidence)
    with server.listen(host, port) as listener:
        address = f"[{host}]" if ":" in host else host
        console.print(f"serving on http://{address}:{listener.getsockname()[1]}")
        server.serve(solver, listener)
