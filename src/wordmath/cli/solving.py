"""The command that solves."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from wordmath import WordmathError
from wordmath.cli.banks import (
    INPUT_HELP,
    OUTPUT_HELP,
    Column,
    Encoding,
    Jobs,
    Resume,
    Sheets,
    process,
)
from wordmath.cli.options import Json, SolverOptions, report_second_opinion, with_solver_options
from wordmath.tables.columns import Layout

app = Typer()


@app.command(context_settings={"ignore_unknown_options": True})  # a problem may begin with "-5"
@with_solver_options()
def solve(
    text: Annotated[str | None, Argument(help="The problem.")] = None,
    sources: Annotated[list[Path] | None, Option("--input", help=INPUT_HELP)] = None,
    output: Annotated[Path | None, Option(help=OUTPUT_HELP)] = None,
    as_json: Json = False,
    text_column: Column = None,
    id_column: Column = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
    resume: Resume = False,
    jobs: Jobs = None,
    *,
    options: SolverOptions,
) -> None:
    """Solve one problem, or a file of them."""
    if text and text.startswith("--"):
        raise WordmathError(f"there is no option {text}")
    if text is not None and not sources and not output:
        solver = options.load()
        solution = solver.solve(text)
        print(json.dumps(solution.to_dict(), ensure_ascii=False) if as_json else solution)
        report_second_opinion(solver)
        raise Exit(int(solution.status == "refused"))
    if text is not None or not sources or not output:
        raise WordmathError("give either a problem's text, or both --input and --output")
    layout = Layout(text_column, None, id_column, tuple(sheets or ()), encoding)
    raise Exit(process(options, sources, output, layout, checking=False, resume=resume, jobs=jobs))
