"""An xlsx sheet in which the rows to look at are coloured."""

import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from decimal import Decimal
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from wordmath.errors import TooLargeError
from wordmath.tables.cells import Formatted, looks_like_formula, shown

log = logging.getLogger(__name__)

MAX_ROWS = 2**20 - 1
MAX_CELL = 32_767
_COLOURS = {"disagrees": "FFC7CE", "unsure": "FFEB9C", "unreadable": "D9D9D9", "refused": "D9D9D9"}
_FILLS = {mark: PatternFill("solid", fgColor=f"FF{colour}") for mark, colour in _COLOURS.items()}
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(
    file: BinaryIO, header: Sequence[str], rows: Iterable[tuple[str, list[Any]]], size: int
) -> None:
    """Each row comes with its verdict or status."""
    if size > MAX_ROWS:
        raise TooLargeError(f"an xlsx sheet holds {MAX_ROWS:,} rows; write CSV or JSONL instead")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("wordmath")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{size + 1}"
    for number in range(1, len(header) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = 22
    names = [_cell(sheet, name, None) for name in header]
    for name in names:
        name.font = Font(bold=True)
    sheet.append(names)
    with closing(sheet):
        for mark, cells in rows:
            sheet.append([_cell(sheet, value, _FILLS.get(mark)) for value in cells])
    book.save(file)


def _cell(sheet: Any, value: Any, fill: PatternFill | None) -> Any:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, Formatted):
        cell.value, cell.number_format = value.value, value.number_format
    elif isinstance(value, float | bool) or _fits_a_cell(value):
        cell.value = value
    elif text := shown(value):
        text = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        if len(text) > MAX_CELL:
            log.warning("a cell was cut to xlsx's %d characters; CSV and JSONL keep all", MAX_CELL)
        cell.value, cell.data_type = text, "s"  # or openpyxl would make a formula of =1+1
        if looks_like_formula(text):
            cell.quotePrefix = True
    if fill:
        cell.fill = fill
    return cell


def _fits_a_cell(value: Any) -> bool:
    """A spreadsheet keeps 15 digits."""
    return isinstance(value, int | Decimal) and bool(re.fullmatch(r"-?[\d.]{1,15}", str(value)))
