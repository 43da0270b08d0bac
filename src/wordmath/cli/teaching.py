"""The commands for teaching: mark and practice."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

import wordmath
from wordmath.cli.console import console
from wordmath.cli.options import Json, SolverOptions, report_second_opinion, with_solver_options

app = Typer()

Text = Annotated[str, Argument(help="The problem.")]
Expected = Annotated[str | None, Option(metavar="KEY", help="Its answer, if you know it.")]
_FOR_BANKS = ("second_opinion_limit", "second_opinion_parallel")
_MAY_BEGIN_WITH_MINUS = {"ignore_unknown_options": True}


@app.command(context_settings=_MAY_BEGIN_WITH_MINUS)
@with_solver_options(*_FOR_BANKS)
def mark(
    text: Text,
    work: Annotated[str, Option(help="The pupil's working, a step a line.")],
    expected: Expected = None,
    as_json: Json = False,
    *,
    options: SolverOptions,
) -> None:
    """Mark a pupil's working. The exit status is 0 if it is right, and else 1."""
    solver = options.load()
    result = wordmath.mark(text, work, expected, solver=solver)
    print(json.dumps(result.to_dict(), ensure_ascii=False) if as_json else result)
    report_second_opinion(solver)
    raise Exit(int(result.verdict != "right"))


@app.command(context_settings=_MAY_BEGIN_WITH_MINUS)
@with_solver_options(*_FOR_BANKS)
def practice(
    text: Text,
    count: Annotated[int, Option(help="How many to make.")] = 5,
    seed: Annotated[int, Option(help="The same seed gives the same problems.")] = 0,
    expected: Expected = None,
    as_json: Json = False,
    output: Annotated[Path | None, Option(help="A .jsonl, .csv or .xlsx bank to write.")] = None,
    *,
    options: SolverOptions,
) -> None:
    """Make the same problem with other numbers, each with its key and working."""
    solver = options.load()
    problems = wordmath.practice(text, count, seed, expected, solver=solver)
    if output:
        from wordmath.banks.worksheets import write_worksheet

        write_worksheet(output, problems)
        console.print(f"wrote {len(problems)} to {output}")
    if as_json:
        print(json.dumps([problem.to_dict() for problem in problems], ensure_ascii=False))
    elif not output:
        print(*problems, sep="\n\n")
    if len(problems) < count:
        console.print(f"warning: no more than {len(problems)} were found whose numbers fit")
    report_second_opinion(solver)
