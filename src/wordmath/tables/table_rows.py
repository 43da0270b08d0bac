"""Rows from a table with a header, and from plain text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wordmath.errors import WordmathError
from wordmath.tables.cells import shown, unguarded
from wordmath.tables.columns import MAX_COLUMNS, UNREAD, Layout, Row, find_columns

HEADER_WITHIN = 30
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
csv.field_size_limit(2**31 - 1)


class Header(NamedTuple):
    """The greater of two is the likelier."""

    fields: int
    width: int
    earliness: int
    """The index of its row, negated."""
    names: tuple[str, ...]


def find_header(rows: Iterable[Sequence[Any]], layout: Layout) -> Header | None:
    """The row that names a text column, whatever stands above it."""
    headers = []
    for index, row in enumerate(islice(rows, HEADER_WITHIN)):
        names = tuple(shown(cell).strip() for cell in row[: MAX_COLUMNS + 1])
        if "text" in (found := find_columns(names, layout)):
            headers.append(Header(len(found), len(names), -index, names))
    return max(headers, default=None)


def table_rows(
    rows: Iterable[Sequence[Any] | Row], header: Header, layout: Layout
) -> Iterator[Row]:
    """The rows under `header`. Empty ones and repeats of the header are passed over."""
    for first, *others in find_columns(header.names, layout).values():
        if first.casefold() in map(str.casefold, others):
            raise WordmathError(f"two columns are named {first}")
    names = _distinct(header.names)
    for cells in islice(rows, 1 - header.earliness, None):
        if isinstance(cells, Row):
            yield cells
            continue
        texts = tuple(shown(cell).strip() for cell in cells)
        if any(texts) and texts != header.names:
            own = {name: cells[i] if i < len(cells) else None for i, name in enumerate(names)}
            for index, (text, cell) in enumerate(zip(texts, cells, strict=True)):
                if index >= len(names) and text:
                    own[f"column {index + 1}"] = cell
            yield Row(own)


def _distinct(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name} column {number}".strip()
        names[name] = None
    return list(names)


def find_delimiter(text: str, layout: Layout) -> tuple[Header, str] | None:
    found = []
    for delimiter in ",;\t|":
        rows = (() if isinstance(row, Row) else row for row in delimited(text, delimiter))
        if header := find_header(rows, layout):
            found.append((header, delimiter))
    return max(found, key=lambda candidate: candidate[0], default=None)


def delimited(text: str, delimiter: str, width: int | None = None) -> Iterator[list[str] | Row]:
    """Each line's cells. A line that is broken, or has more than `width`, is a faulty `Row`."""
    position, line = 0, 1

    def lines() -> Iterator[str]:
        nonlocal position
        for match in _LINE.finditer(text, position):
            position = match.end()
            yield match[0]

    while (start := position) < len(text):
        try:
            cells = next(
                csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=True)
            )
            fault = None
            if width and any(cell.strip() for cell in cells[width:]):
                fault = f"has more cells than the header; quote text that has {delimiter!r}"
        except csv.Error:
            position, fault = text.find("\n", start) + 1 or len(text), "has a stray quotation mark"
        if fault:
            yield Row({UNREAD: text[start:position].rstrip("\n")}, f"line {line} {fault}")
        else:
            yield list(map(unguarded, cells))
        line += text.count("\n", start, position)


def plain_rows(text: str, layout: Layout) -> Iterator[Row]:
    """One problem a line, after a heading such as 题目 if there is one."""
    lines = (line for match in _LINE.finditer(text) if (line := match[0].strip()))
    for index, line in enumerate(lines):
        if not index and "text" in find_columns((line,), layout):
            continue
        if re.search(r"[^\d\s.)、] *\t[^\t]*\d[^\t]{0,4}$", line[-100:]):
            yield Row({"text": line}, "it has columns, but the file has no header that names them")
        else:
            yield Row({"text": line})
