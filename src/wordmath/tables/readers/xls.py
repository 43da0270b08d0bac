"""The sheets of an Excel 97-2003 workbook."""

import io
import struct
from collections.abc import Callable, Iterator
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from wordmath.errors import WordmathError
from wordmath.tables.cells import Rich, at_height
from wordmath.tables.columns import Layout
from wordmath.tables.floating import Drawn, attach, kind_of_shape
from wordmath.tables.grid import grid_table, remembered
from wordmath.tables.number_formats import CHINESE_DATES
from wordmath.tables.rows import Line, Table, damaged
from wordmath.tables.xlsx.reading import formatted

_START, _END, _CONTINUED = 0x809, 0x0A, 0x3C
_SHEET, _DRAWING, _OBJECT, _TEXT = 0x85, 0xEC, 0x5D, 0x1B6
_HEIGHTS = {1: "superscript", 2: "subscript"}
_ANCHOR = b"\x00\x00\x10\xf0\x12\x00\x00\x00"
_CHART, _FIRST_CONTROL, _NOTE = 5, 11, 25
"""Kinds of object. Buttons, lists and notes are no part of a problem."""


def xls_tables(content: bytes, layout_of: Callable[[str], Layout]) -> list[Table]:
    with damaged("Excel 97-2003 workbook"):
        try:
            book = xlrd.open_workbook(
                file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" not in str(error):
                raise
            message = "it is protected by a password; save it without one"
            raise WordmathError(message, code="protected") from None
        tables = []
        for sheet, drawings in zip(book.sheets(), _drawings(content), strict=True):
            lines = remembered(attach(_lines(book, sheet), drawings), sheet.name)
            tables.append(
                grid_table(sheet.name, lines, layout_of(sheet.name), bool(sheet.visibility))
            )
        return tables


def _lines(book: Any, sheet: Any) -> Iterator[Line]:
    banners = {(top, left) for top, _, left, right in sheet.merged_cells if right - left > 1}
    with damaged("Excel 97-2003 workbook"):
        for row in range(sheet.nrows):
            values = (_value(book, sheet, row, column) for column in range(sheet.row_len(row)))
            if cells := {c: value for c, value in enumerate(values) if value is not None}:
                is_banner = len(cells) == 1 and (row, min(cells)) in banners
                yield Line(row + 1, cells, is_banner=is_banner)


def _value(book: Any, sheet: Any, row: int, column: int) -> Any:
    kind, value = sheet.cell_type(row, column), sheet.cell_value(row, column)
    if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        number = book.xf_list[sheet.cell_xf_index(row, column)].format_key
        known = book.format_map.get(number)
        code = (known and known.format_str) or CHINESE_DATES.get(number, "General")
        epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
        return formatted(int(value) if value.is_integer() else value, code, epoch)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "#VALUE!")
    if runs := sheet.rich_text_runlist_map.get((row, column)):
        return _rich(value, [(start, book.font_list[font]) for start, font in runs])
    return value if value.strip() else None


def _rich(text: str, runs: list[tuple[int, Any]]) -> str:
    written = read = text[: runs[0][0]]
    ends = [*(start for start, _ in runs[1:]), len(text)]
    for (start, font), end in zip(runs, ends, strict=True):
        piece = at_height(text[start:end], _HEIGHTS.get(font.escapement, ""))
        written, read = written + piece, read + ("" if font.struck_out else piece)
    return written if written == read else Rich(written, read)


def _drawings(content: bytes) -> Iterator[list[Drawn]]:
    """For each worksheet. xlrd passes over them, so the records are walked here ([MS-XLS] 2.4)."""
    document = xlrd.compdoc.CompDoc(content, logfile=io.StringIO())
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book")
    for kind, data in _records(stream, 0):
        if kind == _SHEET and data[5] == 0:
            yield _drawn(stream, int.from_bytes(data[:4], "little"))


def _drawn(stream: bytes, start: int) -> list[Drawn]:
    found: list[Drawn] = []
    anchor, is_shape = b"", False
    for kind, data in _records(stream, start):
        if kind in (_DRAWING, _CONTINUED) and _ANCHOR in data:
            anchor = data.rpartition(_ANCHOR)[2][:18]
        elif kind == _OBJECT:
            is_shape = len(anchor) == 18 and not _FIRST_CONTROL <= data[4] <= _NOTE
            if is_shape:
                _, column, _, top, _, _, _, bottom, offset = struct.unpack("<9H", anchor)
                last = max(top + 1, bottom + bool(offset))
                found.append(
                    Drawn(top + 1, last, column, "chart" if data[4] == _CHART else "picture")
                )
            anchor = b""
        elif kind == _TEXT and is_shape:
            found[-1] = found[-1]._replace(
                kind=kind_of_shape(int.from_bytes(data[10:12], "little"))
            )
    return found


def _records(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    """Those of the substream at `position`, without those of the charts inside it."""
    depth = 0
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        depth += (kind == _START) - (kind == _END)
        if depth <= 0:
            return
        if depth == 1:
            yield kind, stream[position + 4 : position + 4 + size]
        position += 4 + size
