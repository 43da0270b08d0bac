"""Tables as Markdown, from result files alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from statistics import fmean

from wordmath.evaluation.results import Result, read_result
from wordmath.evaluation.statistics import compare_seeds, interval, same_problems
from wordmath.experiments.grid import Cell, Column, Table

NOT_RUN = "not run"
_HEADER = ["row", "column", "paper", "ours", "difference", "seeds", "spread", "validation"]
_GAINS_HEADER = ["gain of", "over", "column", "paper", "ours", "p", "finding"]
_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class _Entry:
    """What a table has in one cell."""

    paper: float | None
    seeds: list[Result]


def results_of(cell: Cell, results: Path) -> list[Result]:
    return [read_result(path) for path in cell.result_files(results)]


def figure(parts: Sequence[Result]) -> str:
    """The mean over seeds, with the 95% interval for a test set of that size."""
    if not (total := parts[0]["total"]):
        return "-"
    correct = fmean(part["correct"] for part in parts)
    low, high = interval(correct, total)
    return f"{100 * correct / total:.1f} ({low:.1f}-{high:.1f})"


def validation(result: Result) -> float | None:
    """The run's validation accuracy at the epoch that was kept."""
    training = result["training"]
    accuracies = {row["epoch"]: row["valid_accuracy"] for row in training["history"]}
    return accuracies.get(training["best_epoch"])


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [list(header), *map(list, rows)]
    widths = [max(len(line[i]) for line in lines) for i in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "| " + " | ".join(c.ljust(w) for c, w in zip(line, widths, strict=True)) + " |"
        for line in lines
    )


def render_table(table: Table, results: Path, only_run: bool = False) -> str:
    """A line for each cell, column by column; then a paired test of each gain in the papers."""
    lines, gains = [], []
    for index, column in enumerate(table.columns):
        entries = {}
        for row in table.rows:
            if not (cell := table.cell(row, column)):
                continue
            paper = row.paper[index] if index < len(row.paper) else None
            entry = _Entry(paper, results_of(cell, results))
            if entry.seeds:
                entries[row.short_name] = entry
            if entry.seeds or not only_run:
                lines.append([row.name, column.name, *_figures(entry, column)])
        gains += [
            [ahead, behind, column.name, *_gain(entries[ahead], entries[behind])]
            for ahead, behind in table.gains
            if not column.part and ahead in entries and behind in entries
        ]
    parts = _filled(_HEADER, lines), table.note, _filled(_GAINS_HEADER, gains) if gains else ""
    return "\n\n".join(filter(None, parts))


def _filled(header: list[str], lines: list[list[str]]) -> str:
    """A table without the columns that hold nothing."""
    filled = [i for i in range(len(header)) if any(line[i] != "-" for line in lines)]
    header, *rows = ([line[i] for i in filled] for line in (header, *lines))
    return markdown(header, rows)


def _gain(ahead: _Entry, behind: _Entry) -> list[str]:
    """The last four of `_GAINS_HEADER`."""
    published = f"{ahead.paper - behind.paper:+.1f}" if ahead.paper and behind.paper else "-"
    if not same_problems([*ahead.seeds, *behind.seeds]):
        return [published, "-", "-", "not tested: the result files are for different problems"]
    test = compare_seeds(ahead.seeds, behind.seeds)
    finding = "appears" if test["difference"] > 0 else "reversed"
    return [
        published,
        f"{test['difference']:+.1f}",
        f"{test['p_value']:.2g}",
        finding if test["p_value"] < _SIGNIFICANT else "not shown",
    ]


def _figures(entry: _Entry, column: Column) -> list[str]:
    """The last six of `_HEADER`."""
    paper, seeds = entry.paper, entry.seeds
    published = f"{paper:.1f}" if paper else "-"
    if not seeds:
        return [published, NOT_RUN, "-", "-", "-", "-"]
    parts = [reduce(getitem, column.part, result) for result in seeds]
    each = [part["accuracy"] for part in parts if part["total"]]
    validated = [found for result in seeds if (found := validation(result)) is not None]
    is_whole_test = column.split == "test" and not (column.part or column.cross_validated)
    return [
        published,
        figure(parts),
        f"{fmean(each) - paper:+.1f}" if paper and each else "-",
        str(len(seeds)),
        f"{min(each):.1f} to {max(each):.1f}" if len(each) > 1 else "-",
        f"{fmean(validated):.1f}" if validated and is_whole_test else "-",
    ]
