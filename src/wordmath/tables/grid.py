"""From a grid of cells to rows: finding the header, if there is one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wordmath.errors import TooLargeError
from wordmath.tables import looks, ours
from wordmath.tables.cells import reading, shown
from wordmath.tables.columns import (
    MAX_COLUMNS,
    UNREAD,
    Layout,
    is_answer_name,
    is_text_name,
    option_columns,
    role_of,
)
from wordmath.tables.rows import SAMPLE, Floating, Row, Table

MAX_CELLS = 5_000_000
_NARROW = 1000
"""Rows list their empty cells too, unless the column names add up to more characters than this."""
_NO_TITLE = re.compile(r"[?？。.，,=＝+×÷*_]| - |[(（]\s*[)）]")
"""A title may ask, as 求一个数的几倍 does, but it has none of these."""
_DIGIT = re.compile(r"\d")


class Line(NamedTuple):
    """A row of a grid that is not empty."""

    number: int
    cells: dict[int, Any]
    """By the column's index; an empty cell may be left out."""
    fault: str | None = None
    """Why it could not be split. Its text is then its first cell."""
    floating: Sequence[Floating] = ()
    is_banner: bool = False
    """It is one cell, merged across several columns."""


class Header(NamedTuple):
    line: int
    """0 if the grid has none."""
    names: dict[int, str]
    known: int = 0
    """How many of the problem, the key, the id and the equation it names."""


def grid_table(
    name: str, lines: Callable[[], Iterable[Line]], layout: Layout, hidden: bool = False
) -> Table:
    sample = list(islice(lines(), SAMPLE))
    header = find_header(sample, layout)
    first = next((line.number for line in sample if _holds_a_problem(line)), 1)
    return Table(
        name,
        lambda: _rows(lines(), header, layout),
        header.line or first - 1 or None,
        _places(header.names),
        hidden,
    )


def remembered(lines: Iterator[Line], sheet: str) -> Callable[[], Iterator[Line]]:
    """A workbook's sheet is parsed once, and no further than it is needed."""
    seen: list[Line] = []
    cells = 0

    def replay() -> Iterator[Line]:
        nonlocal cells
        done = 0
        while True:
            if done == len(seen):
                if (line := next(lines, None)) is None:
                    return
                if (cells := cells + len(line.cells)) > MAX_CELLS:
                    raise TooLargeError(f"the sheet {sheet} has more than {MAX_CELLS:,} cells")
                seen.append(line)
            yield seen[done]
            done += 1

    return replay


def find_header(sample: Sequence[Line], layout: Layout) -> Header:
    """The row that names a text column; else the headings above the first problem; else none."""
    lines = [line for line in sample if not line.fault]
    problems = [line for line in lines if _holds_a_problem(line)]
    first = problems[0].number if problems else 0
    columns = {
        c for line in problems[:20] for c, cell in line.cells.items() if looks.is_problem(cell)
    }
    taken = {line.number for line in problems}
    labels = [line for line in lines if line.number not in taken]
    candidates = []
    for line in labels:
        texts = {c for c, cell in _texts(line).items() if is_text_name(cell, layout)}
        is_over_problems = texts & columns or not problems
        if texts and (is_over_problems or all(map(looks.is_heading, _texts(line).values()))):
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


def _texts(line: Line) -> dict[int, str]:
    cells = islice(line.cells.items(), MAX_COLUMNS + 1)
    return {column: text for column, cell in cells if (text := shown(cell).strip())}


def _holds_a_problem(line: Line) -> bool:
    """A title or a note may look like a sentence with a number, but has no key beside it."""
    cells = list(islice(line.cells.values(), MAX_COLUMNS))
    if problem := next(filter(looks.is_problem, cells), None):
        return bool(_NO_TITLE.search(problem)) or len(_texts(line)) > 1
    has_number = any(re.fullmatch(r"[-\d./%]+|[√×]", shown(cell).strip()) for cell in cells)
    return has_number and any(map(looks.is_statement, cells))


def _are_headings(line: Line, problem_columns: set[int]) -> bool:
    texts = _texts(line)
    over_problems = [text for column, text in texts.items() if column in problem_columns]
    if len(texts) < 2 or not all(map(looks.is_heading, texts.values())):
        return False
    return bool(over_problems) and all(map(looks.is_label, over_problems))


def _header(line: Line, layout: Layout) -> Header:
    names = _texts(line)
    roles = {"text" if is_text_name(name, layout) else role_of(name) for name in names.values()} | {
        "answer" for name in names.values() if is_answer_name(name, layout)
    }
    return Header(line.number, names, len(roles & {"text", "answer", "id", "equation"}))


def _with_second_row(header: Header, labels: Sequence[Line]) -> Header:
    """Under a heading such as 选项, a second row may name the columns A to D."""
    below = next((_texts(line) for line in labels if line.number == header.line + 1), {})
    if below and len(option_columns(below.values())) == len(below):
        return Header(header.line + 1, header.names | below, header.known)
    return header


def _no_header(lines: Sequence[Line]) -> Header:
    widths = sorted(max(_texts(line), default=0) + 1 for line in lines) or [0]
    usual = min(widths[len(widths) // 2], MAX_COLUMNS + 1)
    names = {column: f"column {column + 1}" for column in range(usual)}
    return Header(0, names | (ours.unnamed_columns(lines[0].cells) if lines else {}))


def _places(names: dict[int, str]) -> dict[str, int]:
    """A column with no name, or with that of another, is named after its number."""
    places: dict[str, int] = {}
    width = min(max(names, default=-1) + 1, MAX_COLUMNS)
    for column in sorted({*range(width), *names}):
        name = names.get(column, "")
        while not name or name in places:
            name = f"{name} column {column + 1}".strip()
        places[name] = column
    return places


def _rows(lines: Iterable[Line], header: Header, layout: Layout) -> Iterator[Row]:
    """Titles, banners and repeats of the header are passed over, but never a problem."""
    columns = _Columns(header.names)
    started = bool(header.line) or len(header.names) < 2
    for line in lines:
        if line.number <= header.line or line.is_banner or not started:
            if not _holds_a_problem(line) and (started or len(_texts(line)) < 2):
                continue
            started = True
        if line.fault:
            yield Row({UNREAD: line.cells[0]}, line.number, line.fault)
        elif further := _further_header(line, header, layout):
            earlier = {c: name for c, name in header.names.items() if name.startswith(ours.PREFIX)}
            columns = _Columns(further | earlier)
        else:
            yield columns.row(line)


def _further_header(line: Line, header: Header, layout: Layout) -> dict[int, str] | None:
    """The names in a row that repeats the header, or starts a table with other columns."""
    for column, cell in line.cells.items():
        if (not isinstance(cell, str) or _DIGIT.search(cell)) and cell != header.names.get(column):
            return None
    texts = _texts(line)
    own = {c: name for c, name in header.names.items() if not name.startswith(ours.PREFIX)}
    if texts in (own, header.names):
        return header.names
    names = texts.values()
    has_text = any(is_text_name(name, layout) for name in names)
    has_answer = any(is_answer_name(name, layout) for name in names)
    return texts if has_text and has_answer and all(map(looks.is_heading, names)) else None


class _Columns:
    def __init__(self, names: dict[int, str]) -> None:
        self.places = _places(names)
        self.names = {column: name for name, column in self.places.items()}
        self.is_narrow = sum(map(len, self.places)) <= _NARROW

    def row(self, line: Line) -> Row:
        cells = dict.fromkeys(self.places) if self.is_narrow else {}
        for column, cell in line.cells.items():
            if column in self.names and (self.is_narrow or cell != ""):
                cells[self.names[column]] = cell
            elif reading(cell).strip():
                cells[f"column {column + 1}"] = cell
        return Row(cells, line.number, None, self.places, line.floating)
