"""From a grid of cells to rows under named columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from wordmath.errors import TooLargeError
from wordmath.tables import looks, ours
from wordmath.tables.cells import reading
from wordmath.tables.columns import (
    MAX_COLUMNS,
    UNREAD,
    Layout,
    is_answer_name,
    is_text_name,
)
from wordmath.tables.header import Header, find_header, holds_a_problem, texts_of
from wordmath.tables.rows import SAMPLE, Line, Row, Table

MAX_CELLS = 5_000_000
_NARROW = 1000
"""Rows list their empty cells too, unless the column names add up to more characters than this."""
_DIGIT = re.compile(r"\d")


def grid_table(
    name: str, lines: Callable[[], Iterable[Line]], layout: Layout, hidden: bool = False
) -> Table:
    sample = list(islice(lines(), SAMPLE))
    header = find_header(sample, layout)
    first = next((line.number for line in sample if holds_a_problem(line)), 1)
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
            if not holds_a_problem(line) and (started or len(texts_of(line)) < 2):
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
    texts = texts_of(line)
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
