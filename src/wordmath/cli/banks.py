"""The commands on whole banks: check, and solve with --input."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from wordmath import WordmathError, __version__
from wordmath.cli.console import console, explained, progress_bar
from wordmath.cli.options import SolverOptions, report_second_opinion, with_solver_options
from wordmath.errors import WorkerError
from wordmath.files import refuse_overwriting
from wordmath.proposers.remote.settings import EndpointError
from wordmath.solving.folder import model_files, usable_cores
from wordmath.tables.columns import Layout, OptionKeys

if TYPE_CHECKING:
    from wordmath.banks.planning import Task
    from wordmath.banks.processing import Run

INPUT_HELP = (
    "A workbook, a Word or Markdown paper, a CSV, JSON, GIFT, Moodle XML or text file, or a folder "
    "of them; - for standard input. There may be several."
)
OUTPUT_HELP = (
    "The .jsonl, .csv or .xlsx file to write; a folder, to write one for each input; "
    "- for JSONL on standard output."
)

app = Typer()

Column = Annotated[str | None, Option(metavar="NAME", help="If the headings do not settle it.")]
Sheets = Annotated[
    list[str] | None, Option("--sheet", metavar="NAME", help="Only this sheet. May be repeated.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of a text file, such as gb18030.")]
Resume = Annotated[bool, Option("--resume", help="Finish a run that was interrupted.")]
Jobs = Annotated[
    int | None,
    Option(min=1, metavar="N", help="The most processes for a large file; by default, one a core."),
]


@app.command()
@with_solver_options()
def check(
    files: Annotated[list[Path], Argument(help=INPUT_HELP)],
    output: Annotated[Path, Option(help=OUTPUT_HELP)],
    text_column: Column = None,
    answer_column: Column = None,
    id_column: Column = None,
    option_keys: Annotated[
        OptionKeys | None, Option(help="What a number means as the key of a problem with options.")
    ] = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
    resume: Resume = False,
    jobs: Jobs = None,
    *,
    options: SolverOptions,
) -> None:
    """Check a question bank's answer keys. The exit status is 1 if any disagrees."""
    layout = Layout(
        text_column, answer_column, id_column, tuple(sheets or ()), encoding, option_keys
    )
    raise Exit(process(options, files, output, layout, checking=True, resume=resume, jobs=jobs))


def process(
    options: SolverOptions,
    sources: Sequence[Path],
    output: Path,
    layout: Layout,
    checking: bool,
    resume: bool,
    jobs: int | None,
) -> int:
    """Returns the exit status. Of several files, one that fails costs only itself."""
    from wordmath.banks.planning import plan
    from wordmath.banks.processing import Run

    if jobs == 1:
        os.environ["OMP_NUM_THREADS"] = "1"  # or the search would still run on several threads
    solver = options.load()
    tasks = plan(sources, output)
    weights = [file for folder in solver.lineup.folders() for file in model_files(folder)]
    inputs = [source for task in tasks for source in task.sources]
    refuse_overwriting([task.target for task in tasks], [*inputs, *weights])
    versions = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in weights]
    opinion = solver.endpoint and (solver.endpoint.settings.url, solver.endpoint.settings.model)
    settings = repr((__version__, solver.min_confidence, versions, opinion))
    run = Run(solver, layout, checking, settings, resume, jobs or usable_cores())
    statuses: list[int] = []
    try:
        for task in tasks:
            statuses.append(_do(run, task, is_alone=len(tasks) == 1))
    except (KeyboardInterrupt, SystemExit, WorkerError):
        _say_what_is_kept(run, tasks[len(statuses) :])
        raise
    except Exception:
        for journal in run.journals:
            journal.remove()
        raise
    for journal in run.journals:
        journal.remove_all()
    report_second_opinion(solver)
    return max(statuses)


def _do(run: "Run", task: "Task", is_alone: bool) -> int:
    try:
        with progress_bar("checking" if run.checking else "solving") as on_rows:
            results = run.do(task, on_rows)
    except (WordmathError, OSError) as error:
        if is_alone or isinstance(error, EndpointError | WorkerError):
            raise
        console.print(f"error: {explained(error)}")
        return 2
    counts, total = results.counts, len(results)
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    name = "" if is_alone else f"{task.target}: "
    for finding in results.findings:
        console.print(name + finding.text())
    console.print(f"{name}{total} {'row' if total == 1 else 'rows'}: {summary}")
    if run.checking and counts["unreadable"] == total:
        console.print(
            f"error: {name}no key could be read. In the first row, {results[0]['note']}. "
            "If the keys are in another column, name it with --answer-column"
        )
        return 2
    return int(counts.get("disagrees", 0) > 0)


def _say_what_is_kept(run: "Run", unfinished: Sequence["Task"]) -> None:
    targets = [task.target for task in unfinished]
    for journal in run.journals:
        if not journal.rows:
            journal.remove()
        elif journal.target in targets:
            console.print(
                f"interrupted: {journal.target} was not written, but {journal.rows} solved rows "
                f"are kept in {journal.path}"
            )
        else:
            console.print(f"{journal.target} is written; its rows are kept in {journal.path}")
    if any(journal.rows for journal in run.journals):
        console.print("to finish without solving them again, add --resume to the same command")
    elif run.journals:
        console.print("interrupted: nothing was written")
