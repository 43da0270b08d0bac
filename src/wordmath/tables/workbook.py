"""The cells of an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from wordmath.errors import TooLargeError, WordmathError, unknown
from wordmath.tables.cells import Formatted
from wordmath.tables.columns import Layout
from wordmath.tables.table_rows import Header, find_header

MAX_CELLS = 5_000_000


def read_sheet(
    content: bytes, layout: Layout, max_bytes: int
) -> tuple[Header, list[list[Any]]] | None:
    """The header and rows of the one sheet that has a text column, if any has."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > max_bytes:
                raise TooLargeError(f"unpacked, it is larger than {max_bytes // 2**20} MiB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not needed
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _chosen_sheet(book, layout)
    except WordmathError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise WordmathError("it is a damaged workbook, or an archive that is not xlsx") from None


def _chosen_sheet(book: Any, layout: Layout) -> tuple[Header, list[list[Any]]] | None:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if layout.sheet and layout.sheet not in sheets:
        raise unknown("sheet", layout.sheet, sheets)
    visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
    headers = {
        name: header
        for name in ([layout.sheet] if layout.sheet else visible)
        if (header := find_header(_rows(sheets[name]), layout))
    }
    if len(headers) > 1:
        raise WordmathError(f"the sheets {', '.join(headers)} all hold problems; choose a --sheet")
    return next(((header, list(_rows(sheets[name]))) for name, header in headers.items()), None)


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    count = 0
    for cells in sheet.iter_rows():
        if (count := count + max(len(cells), 1)) > MAX_CELLS:
            raise TooLargeError(f"the sheet {sheet.title} has more than {MAX_CELLS:,} cells")
        row = [_value(cell) for cell in cells]
        while row and row[-1] is None:
            row.pop()
        yield row


def _value(cell: Any) -> Any:
    if isinstance(cell.value, str):
        return unescape(cell.value)
    if cell.value is None or cell.number_format == "General":
        return cell.value
    return Formatted(cell.value, cell.number_format)
