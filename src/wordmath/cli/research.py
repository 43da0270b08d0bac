"""The commands that train and score. Each imports what it needs, so solving never loads torch."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from wordmath.cli.console import progress_bar
from wordmath.cli.options import Json, SolverOptions, report_second_opinion, with_solver_options
from wordmath.config import parse_overrides
from wordmath.files import refuse_overwriting

_DATASET_HELP = "A dataset's name or a file, alone or with :fold0 or :80-10-10; A+B mixes."

app = Typer()

Settings = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help="Set an option, such as epochs=5 or time_limit=30 (minutes).",
    ),
]
Results = Annotated[Path, Option(help="The folder of result files.")]


@app.command()
def train(
    preset: Annotated[str, Argument(help="A preset's name, or a TOML file of options.")],
    dataset: Annotated[str, Option(help=_DATASET_HELP)],
    output: Annotated[Path, Option(help="The run's folder, which becomes a model folder.")],
    settings: Settings = None,
) -> None:
    """Train a model. The same command resumes a run that was stopped."""
    overrides = parse_overrides(settings or ())
    from wordmath.training import run

    with progress_bar("training") as on_step:
        run.train(preset, dataset, output, overrides, on_step)


@app.command()
def tune(
    preset: Annotated[str, Argument(help="A preset's name, or a TOML file of options.")],
    dataset: Annotated[str, Option(help="Its validation split judges each trial.")],
    output: Annotated[Path, Option(help="The folder for the search and its runs.")],
    search: Annotated[
        list[str],
        Option(metavar="KEY=VALUES", help="As rnn=gru,lstm or dropout=0:0.5, perhaps with :log."),
    ],
    trials: Annotated[int, Option(min=1, help="How many runs to make in all.")] = 20,
    settings: Settings = None,
) -> None:
    """Search for the best options. The same command resumes a search that was stopped."""
    overrides = parse_overrides(settings or ())
    from wordmath.experiments import tuning

    space = tuning.parse_space(search)
    with progress_bar("training") as on_step:
        ranked = tuning.tune(preset, dataset, output, space, trials, overrides, on_step)
    for trial in ranked:
        options = " ".join(f"{name}={value}" for name, value in trial.params.items())
        print(f"{trial.value:5.1f}  trial-{trial.number}  {options}")
    if ranked:
        print(f"The best options are in {output / tuning.BEST}")


@app.command()
def pack(
    models: Annotated[list[str], Argument(help="The folders of finished runs.")],
    dataset: Annotated[str, Option(help="Its validation split calibrates the confidence.")],
    output: Annotated[Path, Option(help="The new model folder.")],
) -> None:
    """Make one model to ship: a quarter of the size, and an ensemble if several are given."""
    from wordmath.training import packing

    packing.pack(models, dataset, output)


@app.command()
@with_solver_options("model")
def evaluate(
    model: Annotated[str, Argument(help="A bundled model's name, or a model folder.")],
    dataset: Annotated[str, Option(help=_DATASET_HELP)],
    split: Annotated[
        str, Option(help="train, valid or test. A file's test split is all of it.")
    ] = "test",
    as_json: Json = False,
    output: Annotated[Path | None, Option(help="Also write the result to this JSON file.")] = None,
    predictions: Annotated[
        Path | None, Option(help="Write each problem's outcome to this JSONL file.")
    ] = None,
    *,
    options: SolverOptions,
) -> None:
    """Score a model."""
    from wordmath.datasets.loading import dataset_files
    from wordmath.evaluation.results import describe, evaluate_model, write_result
    from wordmath.solving.folder import model_files

    refuse_overwriting([output, predictions], [*dataset_files(dataset), *model_files(model)])
    solver = options.load()
    result = evaluate_model(model, dataset, split, predictions, like=solver)
    report_second_opinion(solver)
    if output:
        write_result(output, result)
    print(json.dumps(result, ensure_ascii=False) if as_json else describe(result))


@app.command()
def compare(first: Path, second: Path, as_json: Json = False) -> None:
    """Test whether two results on the same problems differ (McNemar's exact test)."""
    from wordmath.evaluation import statistics
    from wordmath.evaluation.results import read_result

    test = statistics.compare(read_result(first), read_result(second))
    text = (
        "Of {total} problems, {only_first} are right only in the first and {only_second} only in "
        "the second: {difference:+.1f} points, p = {p_value:.3g}"
    )
    print(json.dumps(test) if as_json else text.format(**test))


@app.command()
def plot(
    results: Annotated[list[Path], Argument(help="Result files.")],
    output: Annotated[Path, Option(help="A .png, .svg or .pdf file.")],
) -> None:
    """Draw the learning curves and breakdowns of results."""
    from wordmath.evaluation import plots
    from wordmath.evaluation.results import read_result

    refuse_overwriting([output], results)
    distinct = len({path.stem for path in results}) == len(results)
    plots.plot(
        {path.stem if distinct else str(path): read_result(path) for path in results}, output
    )


@app.command()
def reproduce(
    table: Annotated[
        str,
        Argument(
            help="c-mwp-1 to c-mwp-4, nums2t-1 to nums2t-4, compact, budgets, plm or choices."
        ),
    ],
    paper_size: Annotated[
        bool, Option("--paper-size", help="Use the papers' sizes, not the compact ones.")
    ] = False,
    row: Annotated[list[str] | None, Option(help="Run only this row.")] = None,
    column: Annotated[list[str] | None, Option(help="Run only this column.")] = None,
    seed: Annotated[list[int] | None, Option(help="A seed to run; by default, 1.")] = None,
    show: Annotated[bool, Option("--show", help="Print the table and run nothing.")] = False,
    settings: Settings = None,
    runs: Annotated[Path, Option(help="The folder for the runs.")] = Path("runs"),
    results: Results = Path("results"),
) -> None:
    """Train and score what a table still lacks, and print it beside the paper's figures."""
    from wordmath.experiments import rendering, running
    from wordmath.experiments.tables import find_table

    chosen = find_table(table).sized(paper_size).with_overrides(parse_overrides(settings or ()))
    if not show:
        with progress_bar("training") as on_step:
            running.reproduce(
                chosen.cells(row or (), column or ()), seed or [1], runs, results, on_step
            )
    print(rendering.render_table(chosen, results))


@app.command()
def report(
    results: Results = Path("results"),
    output: Annotated[Path, Option(help="The Markdown page; its plots go beside it.")] = Path(
        "docs/results.md"
    ),
) -> None:
    """Write the results page."""
    from wordmath.experiments.page import write_page

    write_page(results, output)
