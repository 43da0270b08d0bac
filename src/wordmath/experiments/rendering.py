"""Tables as Markdown, from result files alone."""

import glob
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from wordmath.evaluation.results import Result, read_result
from wordmath.evaluation.statistics import interval
from wordmath.experiments.grid import Cell, Table

NOT_RUN = "not run"


def results_of(cell: Cell, results: Path) -> list[Result]:
    """One for each seed that has been run."""
    pattern = cell.result_file(results, "")
    return [
        read_result(path)
        for path in sorted(pattern.parent.glob(f"{glob.escape(pattern.stem)}[0-9]*.json"))
    ]


def figure(parts: Sequence[Result]) -> str:
    """The mean over seeds, with the 95% interval for a test set of that size."""
    if not parts:
        return NOT_RUN
    if not (total := parts[0]["total"]):
        return "-"
    correct = fmean(part["correct"] for part in parts)
    low, high = interval(correct, total)
    seeds = f", {len(parts)} seeds" if len(parts) > 1 else ""
    return f"{100 * correct / total:.1f} ({low:.1f}-{high:.1f}){seeds}"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [list(header), *map(list, rows)]
    widths = [max(len(line[i]) for line in lines) for i in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "| " + " | ".join(c.ljust(w) for c, w in zip(line, widths, strict=True)) + " |"
        for line in lines
    )


def render_table(table: Table, results: Path) -> str:
    has_paper = [
        any(len(row.paper) > i and row.paper[i] for row in table.rows)
        for i in range(len(table.columns))
    ]
    header = ["row"]
    for column, published in zip(table.columns, has_paper, strict=True):
        header += [column.name, *["paper"] * published]
    lines = []
    for row in table.rows:
        line = [row.name]
        for index, column in enumerate(table.columns):
            cell = table.cell(row, column)
            parts = results_of(cell, results) if cell else []
            for key in column.part:
                parts = [part[key] for part in parts]
            paper = row.paper[index] if index < len(row.paper) else None
            line += [
                figure(parts) if cell else "-",
                *[f"{paper:.1f}" if paper else "-"] * has_paper[index],
            ]
        lines.append(line)
    return "\n\n".join(filter(None, (markdown(header, lines), table.note)))
