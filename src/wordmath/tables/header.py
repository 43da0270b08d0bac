"""Finding the header of a grid, if it has one. A row that holds a problem never is."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from wordmath.tables import looks, ours
from wordmath.tables.cells import shown
from wordmath.tables.columns import (
    MAX_COLUMNS,
    Layout,
    is_answer_name,
    is_text_name,
    option_columns,
    role_of,
)
from wordmath.tables.rows import Line

_NO_TITLE = re.compile(r"[?？。.，,=＝+×÷*_]| - |[(（]\s*[)）]")
"""A title may ask, as 求一个数的几倍 does, but it has none of these."""


class Header(NamedTuple):
    line: int
    """0 if the grid has none."""
    names: dict[int, str]
    known: int = 0
    """How many of the problem, the key, the id and the equation it names."""


def find_header(sample: Sequence[Line], layout: Layout) -> Header:
    """The row that names a text column; else the headings above the first problem; else none."""
    lines = [line for line in sample if not line.fault]
    problems = [line for line in lines if holds_a_problem(line)]
    first = problems[0].number if problems else 0
    columns = {
        c for line in problems[:20] for c, cell in line.cells.items() if looks.is_problem(cell)
    }
    taken = {line.number for line in problems}
    labels = [line for line in lines if line.number not in taken]
    candidates = []
    for line in labels:
        texts = {c for c, cell in texts_of(line).items() if is_text_name(cell, layout)}
        is_over_problems = texts & columns or not problems
        if texts and (is_over_problems or all(map(looks.is_heading, texts_of(line).values()))):
            candidates.append(_header(line, layout))
    best = max(
        candidates,
        key=lambda header: (header.known, len(header.names) > 1, -abs(first - header.line)),
        default=None,
    )
    if best and len(best.names) > 1:
        return _with_second_row(best, labels)
    for line in reversed([line for line in labels if line.number < first]):
        if _are_headings(line, columns):
            return _with_second_row(_header(line, layout), labels)
    if best and (best.line < first or not problems):
        return best
    return _no_header(problems or lines)


def texts_of(line: Line) -> dict[int, str]:
    cells = islice(line.cells.items(), MAX_COLUMNS + 1)
    return {column: text for column, cell in cells if (text := shown(cell).strip())}


def holds_a_problem(line: Line) -> bool:
    """A title or a note may look like a sentence with a number, but has no key beside it."""
    cells = list(islice(line.cells.values(), MAX_COLUMNS))
    if problem := next(filter(looks.is_problem, cells), None):
        return bool(_NO_TITLE.search(problem)) or len(texts_of(line)) > 1
    has_number = any(re.fullmatch(r"[-\d./%]+|[√×]", shown(cell).strip()) for cell in cells)
    return has_number and any(map(looks.is_statement, cells))


def _are_headings(line: Line, problem_columns: set[int]) -> bool:
    texts = texts_of(line)
    over_problems = [text for column, text in texts.items() if column in problem_columns]
    if len(texts) < 2 or not all(map(looks.is_heading, texts.values())):
        return False
    return bool(over_problems) and all(map(looks.is_label, over_problems))


def _header(line: Line, layout: Layout) -> Header:
    names = texts_of(line)
    roles = {"text" if is_text_name(name, layout) else role_of(name) for name in names.values()} | {
        "answer" for name in names.values() if is_answer_name(name, layout)
    }
    return Header(line.number, names, len(roles & {"text", "answer", "id", "equation"}))


def _with_second_row(header: Header, labels: Sequence[Line]) -> Header:
    """Under a heading such as 选项, a second row may name the columns A to D."""
    below = next((texts_of(line) for line in labels if line.number == header.line + 1), {})
    if below and len(option_columns(below.values())) == len(below):
        return Header(header.line + 1, header.names | below, header.known)
    return header


def _no_header(lines: Sequence[Line]) -> Header:
    widths = sorted(max(texts_of(line), default=0) + 1 for line in lines) or [0]
    usual = min(widths[len(widths) // 2], MAX_COLUMNS + 1)
    names = {column: f"column {column + 1}" for column in range(usual)}
    return Header(0, names | (ours.unnamed_columns(lines[0].cells) if lines else {}))
