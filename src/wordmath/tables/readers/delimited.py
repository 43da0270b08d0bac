"""CSV and its kin, and plain text with one problem a line.

Python's `csv` cannot be told where a record must end, so a stray quotation mark makes it read on
to the end of the file, once for each such line.
"""

import re
from collections.abc import Iterator
from itertools import islice

from wordmath.tables import looks
from wordmath.tables.cells import unguarded
from wordmath.tables.columns import Layout, is_text_name
from wordmath.tables.grid import grid_table
from wordmath.tables.header import Header, find_header
from wordmath.tables.rows import SAMPLE, Line, Row, Table

_DELIMITERS = "\t;|,"
_MAX_LINE_BREAKS = 50
"""So many cells of a record may hold a line break, if the header does not say."""
_STRAY = "has a stray quotation mark"


def delimited_table(text: str, layout: Layout, is_named_as_table: bool) -> Table | None:
    """None if the text has no columns, and its name does not say that it is a table."""
    found = []
    for delimiter in [mark for mark in _DELIMITERS if mark in text]:
        sample = list(islice(_lines(text, delimiter), SAMPLE))
        header = find_header(sample, layout)
        if likelihood := _likelihood(header, sample, is_named_as_table):
            found.append((likelihood, header, delimiter))
    if not found and not is_named_as_table:
        return None
    if found:
        _, header, delimiter = max(found, key=lambda candidate: candidate[0])
    else:  # one column, whose commas are the problems' own
        header, delimiter = Header(0, {}), "\t"
    width = _width(text, delimiter, header)
    return grid_table("", lambda: _lines(text, delimiter, width, header.line), layout)


def _likelihood(
    header: Header, sample: list[Line], is_named_as_table: bool
) -> tuple[int, int, int] | None:
    """How well a delimiter fits: by the columns that it lets us name, then by the keys it finds."""
    if len(header.names) < 2:
        return None
    rows = [list(line.cells.values()) for line in sample if line.number > header.line]
    keyed = sum(_has_problem_and_key(cells, is_named_as_table) for cells in rows)
    if header.known or keyed * 2 > len(rows) or (header.line and is_named_as_table):
        return header.known, keyed, len(header.names) if header.line else 0
    return None


def _has_problem_and_key(cells: list[str], is_named_as_table: bool) -> bool:
    """Or else an id. A comma may also be a part of a problem that has a line to itself."""
    cells = cells[:30]
    for index, cell in enumerate(cells):
        if looks.is_problem(cell) or looks.is_statement(cell):
            is_whole = re.search(r"[?？.。=)）]\s*$", cell) or is_named_as_table
            keys = [key for key in cells[index + 1 :] if not re.match(r" [a-z]{2}", key)]
            has_id = is_named_as_table and index and re.fullmatch(r"[\w.-]{1,20}", cells[0])
            if has_id or (is_whole and any(map(looks.is_key, keys))):
                return True
    return False


def _width(text: str, delimiter: str, header: Header) -> int | None:
    """The number of cells in the header, with those that are empty."""
    for line in _lines(text, delimiter):
        if line.number >= header.line:
            return max(len(line.cells) * bool(header.line), len(header.names)) or None
    return None


def _lines(text: str, delimiter: str, width: int | None = None, header: int = 0) -> Iterator[Line]:
    """A line that is broken, or is under the header and has more cells, is a faulty `Line`."""
    apart = re.escape(delimiter)
    cell = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{apart}\n]|\Z)|(?! *")([^{apart}\n]*)')
    start, number = 0, 1
    while start < len(text):
        end = line_end = _line_end(text, start)
        raw = text[start:end]
        cells: list[str] | None = raw.split(delimiter)
        if '"' in raw:
            cells, end = _quoted(text, start, cell, width or _MAX_LINE_BREAKS)
        fault = None
        too_wide = cells and width and number > header and any(map(str.strip, cells[width:]))
        if cells is None or (end > line_end and _swallows_rows(text[start:end], delimiter, width)):
            fault, end = _STRAY, line_end
        elif too_wide:
            fault = f"has more cells than the header; quote text that has {delimiter!r}"
        if fault:
            yield Line(number, {0: text[start:end]}, f"line {number} {fault}")
        elif cells and any(map(str.strip, cells)):
            has_guards = "'" in raw or end > line_end
            yield Line(number, dict(enumerate(map(unguarded, cells) if has_guards else cells)))
        number += 1 + text.count("\n", start, end)
        start = end + 1


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _quoted(
    text: str, start: int, cell: re.Pattern[str], width: int
) -> tuple[list[str] | None, int]:
    """The cells of the record at `start` and its end; None if its quotation marks do not pair."""
    cells: list[str] = []
    position, broken = start, 0
    while match := cell.match(text, position):
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        broken += "\n" in cells[-1]
        if broken > min(width, _MAX_LINE_BREAKS):
            break
        if text[match.end() : match.end() + 1] in ("\n", ""):
            return cells, match.end()
        position = match.end() + 1
    return None, start


def _swallows_rows(record: str, delimiter: str, width: int | None) -> bool:
    """Two stray quotation marks have paired up across lines that are each a whole record."""
    lines = [line.split(delimiter) for line in record.split("\n") if line.strip()]
    if not width or width < 2 or len(lines[0]) != width or len(lines[-1]) != width:
        return False
    return all(any(map(looks.asks, cells)) for cells in (lines[0], lines[-1])) and any(
        re.fullmatch(r"[\d./%]+\w{0,3}", cell) for cell in lines[0][1:]
    )


def plain_table(text: str, layout: Layout) -> Table:
    """One problem a line, after a heading such as 题目 if there is one."""

    def rows() -> Iterator[Row]:
        is_first = True
        for number, match in enumerate(re.finditer(r"[^\n]*\n|[^\n]+", text), 1):
            if not (line := match[0].strip()):
                continue
            if re.search(r"[^\d\s.)、] *\t[^\t]*\d[^\t]{0,4}$", line[-100:]):
                fault = f"line {number} has columns, but the file has no header that names them"
                yield Row({"text": line}, number, fault)
            elif not (is_first and is_text_name(line, layout)):
                yield Row({"text": line}, number)
            is_first = False

    return Table("", rows)
