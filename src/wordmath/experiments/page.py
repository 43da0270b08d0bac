"""The results page, generated from the result files."""

from collections.abc import Iterator
from pathlib import Path

from wordmath.evaluation.plots import plot, plot_coverage
from wordmath.evaluation.results import Result, read_result
from wordmath.evaluation.statistics import compare
from wordmath.evaluation.topics import TOPICS
from wordmath.experiments.rendering import NOT_RUN, figure, markdown, render_table, results_of
from wordmath.experiments.tables import MATH23K, TABLES
from wordmath.files import read_json, write_text

_INTRODUCTION = """\
# Results

`wordmath report` writes this page from `results/`; each file there holds the commands that made it.
Figures are answer accuracy in percent, with a 95% interval. [Evaluation](evaluation.md) has the
method, the compact budget and the hardware."""
_PAPER_TOPICS = 842, 116, 42


def write_page(results: Path, page: Path) -> None:
    sections = [
        _INTRODUCTION,
        *_bundled(results, page),
        *_benchmarks(results),
        *_tables(results),
        *_models(results, page),
        *_runs(results),
    ]
    write_text(page, "\n\n".join(sections) + "\n")


def _bundled(results: Path, page: Path) -> Iterator[str]:
    """A file is named for its model, its data and its split."""
    paths = sorted((results / "bundled").glob("*.json"))
    found = {path.stem.replace("-", ": ", 1): read_result(path) for path in paths}
    rows = []
    for name, result in found.items():
        solved = result["solved"]
        rows.append(
            [
                name,
                str(result["total"]),
                *(figure([part]) for part in (result, result["without_twins"], result["equation"])),
                f"{100 * solved['total'] / result['total']:.1f}",
                figure([solved]),
                str(result["problems_per_second"]),
            ]
        )
    header = [
        "data",
        "problems",
        "answers",
        "no twin in training",
        "equations",
        "`solved`",
        "right when `solved`",
    ]
    yield "## The bundled models"
    yield markdown([*header, "problems a second"], rows) if rows else NOT_RUN
    if tests := {name: result for name, result in found.items() if name.endswith("test")}:
        picture = page.with_name(f"{page.stem}-coverage.png")
        plot_coverage(tests, picture)
        yield f"![Accuracy against coverage; a dot marks the default threshold]({picture.name})"


def _benchmarks(results: Path) -> Iterator[str]:
    """The scripts in `benchmarks/` each write a title, a method and the rows of a table."""
    for benchmark in map(read_json, sorted((results / "benchmarks").glob("*.json"))):
        rows = benchmark["rows"]
        yield f"## {benchmark['title']}"
        yield f"`{benchmark['command']}`. {benchmark['method']}"
        yield markdown(list(rows[0]), ([str(value) for value in row.values()] for row in rows))


def _tables(results: Path) -> Iterator[str]:
    for name, table in TABLES.items():
        yield f"## {table.title}"
        for paper_size in (False, True) if name.startswith(("c-mwp", "nums2t")) else (False,):
            sized = table.sized(paper_size)
            command = f"`wordmath reproduce {name}{' --paper-size' * paper_size}`"
            if paper_size and not any(results_of(cell, results) for cell in sized.cells()):
                yield f"At the paper's sizes, {command}: {NOT_RUN}."
            else:
                yield from (command, render_table(sized, results))


def _models(results: Path, page: Path) -> Iterator[str]:
    """The compact models on Math23K, side by side."""
    cells = TABLES["compact"].sized(False).cells(columns=[MATH23K.name])
    found: dict[str, Result] = {
        cell.preset: seeds[0] for cell in cells if (seeds := results_of(cell, results))
    }
    if not found:
        return
    picture = page.with_name(f"{page.stem}-math23k.png")
    plot(found, picture)
    (first, baseline), *others = found.items()
    counts = (
        f"{baseline['breakdowns']['topic'][t]['total']} {t} ({n})"
        for t, n in zip(TOPICS, _PAPER_TOPICS, strict=True)
    )
    tests = [(name, compare(result, baseline)) for name, result in others]
    yield "## The compact models on Math23K's test set"
    yield f"![Learning curves and breakdowns]({picture.name})"
    yield f"Our keywords give (with the paper's counts in brackets): {', '.join(counts)}."
    yield markdown(
        [f"against {first}", "points", "right only here", "right only there", "p (McNemar)"],
        (
            [
                name,
                f"{t['difference']:+.1f}",
                str(t["only_first"]),
                str(t["only_second"]),
                f"{t['p_value']:.2g}",
            ]
            for name, t in tests
        ),
    )


def _runs(results: Path) -> Iterator[str]:
    rows = []
    for path in sorted(results.glob("*/*/*.json")):
        if (result := read_result(path))["split"].startswith("fold") and _is_pooled(path):
            continue
        training = result["training"]
        losses = [row["loss"]["expression"] for row in training["history"]]
        accuracies = {row["epoch"]: row["valid_accuracy"] for row in training["history"]}
        best = accuracies.get(training["best_epoch"])
        rows.append(
            [
                path.relative_to(results).with_suffix("").as_posix(),
                *(
                    figure([part])
                    for part in (
                        result,
                        result["without_twins"],
                        result["filtered"],
                        result["equation"],
                    )
                ),
                "-" if best is None else f"{best:.1f}",
                f"{training['parameters'] / 1e6:.1f}M",
                f"{training['minutes']:.1f}",
                f"{losses[0]:.2f} to {losses[-1]:.2f}" if losses else "-",
            ]
        )
    header = ["result", "answers", "no twin in training", "pass NumS2T's filter", "equations"]
    yield "## Every run"
    yield "For five folds, the last four columns are those of the first fold."
    yield markdown([*header, "validation", "parameters", "minutes", "training loss"], rows)


def _is_pooled(path: Path) -> bool:
    return any(path.parent.parent.glob(f"*-fold/{path.name}"))
