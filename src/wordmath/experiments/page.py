"""The results page, generated from the result files."""

from collections.abc import Iterator
from pathlib import Path

from wordmath.errors import WordmathError
from wordmath.evaluation.plots import is_our_plot, plot, plot_coverage
from wordmath.evaluation.results import Result, read_result
from wordmath.evaluation.topics import TOPICS
from wordmath.experiments.backlog import Command, backlog
from wordmath.experiments.columns import MATH23K
from wordmath.experiments.paper_tables import PAPER_TABLES
from wordmath.experiments.rendering import figure, markdown, render_table, results_of, validation
from wordmath.experiments.tables import TABLES
from wordmath.files import read_json, refuse_overwriting, write_text

_SIGNATURE = "`wordmath report` writes this page"
_INTRODUCTION = f"""\
# Results

{_SIGNATURE} from `results/`; each file there holds the commands that made it.
Figures are answer accuracy in percent: the mean of the seeds, with a 95% interval. The spread runs
from the worst seed to the best. An expected gain `appears`, or is `reversed`, where a
paired test gives p < 0.05. [Evaluation](evaluation.md) has the method, the compact budget and the
hardware, and [The models](models.md#why-we-are-below-the-papers) what the figures mean."""
_Figure = tuple[Path, tuple[str, ...]]
"""A cell's result files, and the part of them that it shows."""
_PAPER_TOPICS = 842, 116, 42


def write_page(results: Path, page: Path) -> None:
    if not results.is_dir():
        raise WordmathError(f"there is no folder {results}; name the results with --results")
    _claim(page, results)
    main, *others = TABLES
    shown: set[_Figure] = set()
    sections = [
        _INTRODUCTION,
        *_bundled(results, page),
        *_table(main, results, shown),
        *_models(results, page),
        *(section for name in others for section in _table(name, results, shown)),
        *_backlog(results),
        *_benchmarks(results),
        *_runs(results),
    ]
    write_text(page, "\n\n".join(sections) + "\n")


def _picture(page: Path, name: str) -> Path:
    return page.parent / f"{page.stem}-{name}.png"


def _claim(page: Path, results: Path) -> None:
    """Only a page or a picture that `report` wrote may be replaced."""
    pictures = [_picture(page, name) for name in ("coverage", "math23k")]
    refuse_overwriting([page, *pictures], results.rglob("*.json"))
    old = page.read_text("utf-8", errors="replace") if page.is_file() else ""
    is_ours = old.removeprefix("# Results").lstrip().startswith(_SIGNATURE)
    foreign = [page] if old.strip() and not is_ours else []
    foreign += [p for p in pictures if p.is_file() and p.name not in old and not is_our_plot(p)]
    if foreign:
        raise WordmathError(
            f"the output would overwrite {foreign[0]}, which `wordmath report` did not write; "
            "choose another --output"
        )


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
    if rows:
        yield "## The bundled models"
        yield markdown([*header, "problems a second"], rows)
    if tests := {name: result for name, result in found.items() if name.endswith("test")}:
        picture = _picture(page, "coverage")
        plot_coverage(tests, picture)
        yield f"![Accuracy against coverage; a dot marks the default threshold]({picture.name})"


def _benchmarks(results: Path) -> Iterator[str]:
    """The scripts in `benchmarks/` each write a title, a method and the rows of a table."""
    for benchmark in map(read_json, sorted((results / "benchmarks").glob("*.json"))):
        rows = benchmark["rows"]
        yield f"## {benchmark['title']}"
        yield f"`{benchmark['command']}`. {benchmark['method']}"
        yield markdown(list(rows[0]), ([str(value) for value in row.values()] for row in rows))


def _table(name: str, results: Path, shown: set[_Figure]) -> Iterator[str]:
    """What has been run of it, at either size, unless the tables above have `shown` all that."""
    table, sections = TABLES[name], []
    for paper_size in (False, True) if name in PAPER_TABLES else (False,):
        sized = table.sized(paper_size)
        run = [cell for cell in sized.cells() if cell.result_files(results)]
        figures = {(cell.result_file(results, ""), cell.column.part) for cell in run}
        if not figures <= shown:
            shown |= figures
            command = Command(name, paper_size=paper_size)
            sections += [f"`{command}`", render_table(sized, results, only_run=True)]
    if sections:
        yield from (f"## {table.title}", *sections)


def _backlog(results: Path) -> Iterator[str]:
    lines = [
        f"- **{name}** (runs: {runs}; about {float(f'{hours:.2g}'):,g} core-hours): "
        + ", ".join(f"`{command}`" for command in commands)
        for name, commands, runs, hours in backlog(results)
    ]
    if lines:
        yield "## Not run"
        yield (
            "The runs that each line still lacks, the most important first. Costs are estimated "
            "from the speed of other runs."
        )
        yield "\n".join(lines)


def _models(results: Path, page: Path) -> Iterator[str]:
    """The compact models on Math23K, side by side."""
    cells = TABLES["compact"].sized(False).cells(columns=[MATH23K.name])
    found: dict[str, Result] = {
        cell.preset: seeds[0] for cell in cells if (seeds := results_of(cell, results))
    }
    if not found:
        return
    picture = _picture(page, "math23k")
    plot(found, picture)
    baseline = next(iter(found.values()))
    counts = (
        f"{baseline['breakdowns']['topic'][t]['total']} {t} ({n})"
        for t, n in zip(TOPICS, _PAPER_TOPICS, strict=True)
    )
    yield "## The compact models on Math23K's test set"
    yield f"![Learning curves and breakdowns]({picture.name})"
    yield f"Our keywords give (with the paper's counts in brackets): {', '.join(counts)}."


def _runs(results: Path) -> Iterator[str]:
    rows = []
    for path in sorted(results.glob("*/*/*.json")):
        if path.relative_to(results).parts[0] in ("bundled", "benchmarks"):
            continue
        if (result := read_result(path))["split"].startswith("fold") and _is_pooled(path):
            continue
        training = result["training"]
        losses = [row["loss"]["expression"] for row in training["history"]]
        best = validation(result)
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
