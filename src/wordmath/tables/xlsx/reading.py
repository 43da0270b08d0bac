"""The cells of an xlsx workbook, as they are shown.

openpyxl's streaming reader drops superscripts, and pads each row out to its last fill.
"""

import datetime
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from wordmath.tables.cells import (
    OBJECT,
    Formatted,
    Rich,
    UnsavedFormula,
    at_height,
    with_objects,
)
from wordmath.tables.columns import Layout
from wordmath.tables.floating import Drawn, attach
from wordmath.tables.grid import grid_table, remembered
from wordmath.tables.number_formats import CHINESE_DATES
from wordmath.tables.rows import Line, Table, damaged
from wordmath.tables.xlsx.drawings import drawings_of
from wordmath.tables.xlsx.package import Package, attribute, local

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)""")
_PICTURE_FORMULA = re.compile(r"(?:_xlfn\.)?(?:DISPIMG|IMAGE)\(")


@dataclass
class Worksheet:
    part: str
    hidden: bool
    lines: Callable[[], Iterator[Line]] = lambda: iter(())
    drawings: list[Drawn] = field(default_factory=list)
    merged_to: dict[int, int] = field(default_factory=dict)
    """For each row in which cells are merged, the last such column. Known once it is read."""


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package, self.part = package, package.main_part()
        kinds = [entry.get("ContentType", "") for entry in package.tree("[Content_Types].xml")]
        self.is_plain = any(kind.endswith(".sheet.main+xml") for kind in kinds)
        """Neither a template nor a workbook with macros, which may not be named .xlsx."""
        with damaged("workbook"):
            root, links = package.tree(self.part), package.links(self.part)
            self.epoch = MAC_EPOCH if _is_on(root, "workbookPr", "date1904") else WINDOWS_EPOCH
            self._is_uncalculated = _is_on(root, "calcPr", "fullCalcOnLoad")
            self._formats = self._number_formats()
            self._strings = list(self._shared_strings())
            self.sheets: dict[str, Worksheet] = {}
            for entry in root.iterfind("{*}sheets/{*}sheet"):
                link, name = links.get(attribute(entry, "id")), unescape(entry.attrib["name"])
                if link and link.kind == "worksheet":
                    sheet = Worksheet(link.part, entry.get("state", "visible") != "visible")
                    sheet.drawings = drawings_of(package, link.part)
                    sheet.lines = remembered(attach(self._lines(sheet), sheet.drawings), name)
                    self.sheets[name] = sheet
            if not self.sheets:
                raise ValueError("no sheets")

    def tables(self, layout_of: Callable[[str], Layout]) -> list[Table]:
        return [
            grid_table(name, sheet.lines, layout_of(name), sheet.hidden)
            for name, sheet in self.sheets.items()
        ]

    def _number_formats(self) -> list[str]:
        """For each cell style."""
        styles = self.package.tree("".join(self.package.linked(self.part, "styles")[:1]))
        formats = CHINESE_DATES | BUILTIN_FORMATS
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            formats[int(own.attrib["numFmtId"])] = own.get("formatCode", "General")
        numbers = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return [formats.get(number, "General") for number in numbers]

    def _shared_strings(self) -> Iterator[str]:
        for part in self.package.linked(self.part, "sharedStrings"):
            for _, element in iterparse(io.BytesIO(self.package.read(part) or b"<absent/>")):
                if local(element.tag) == "si":
                    yield _text(element)
                    element.clear()

    def _lines(self, sheet: Worksheet) -> Iterator[Line]:
        with damaged("workbook"):
            content = self.package.read(sheet.part)
            banners = set()
            for left, top, right, bottom in _MERGED.findall(content):
                last = column_index(right.decode())
                for row in (int(top), int(bottom)):
                    sheet.merged_to[row] = max(sheet.merged_to.get(row, 0), last)
                if left != right:
                    banners.add((int(top), column_index(left.decode())))
            number = 0
            for _, element in iterparse(io.BytesIO(content)):
                if local(element.tag) == "sheetData":
                    return
                if local(element.tag) == "row":
                    number = int(element.get("r", number + 1))
                    if cells := self._cells(element):
                        is_banner = len(cells) == 1 and (number, min(cells)) in banners
                        yield Line(number, cells, is_banner=is_banner)
                    element.clear()

    def _cells(self, row: Element) -> dict[int, Any]:
        cells, column = {}, -1
        for cell in row:
            reference = cell.get("r")
            column = column_index(reference.rstrip("0123456789")) if reference else column + 1
            if len(cell) and (value := self._value(cell)) is not None:
                cells[column] = value
        return cells

    def _value(self, cell: Element) -> Any:
        children = {local(child.tag): child for child in cell}
        kind, saved = cell.get("t", "n"), children["v"].text if "v" in children else None
        formula = (children["f"].text or "") if "f" in children else None
        if (cell.get("vm") and kind == "e") or (formula and _PICTURE_FORMULA.match(formula)):
            return with_objects(OBJECT)
        if "is" in children:
            return _filled(_text(children["is"]))
        is_placeholder = saved == "0" and self._is_uncalculated  # as some libraries write it
        if formula is not None and ((not saved and kind != "str") or is_placeholder):
            return UnsavedFormula(f"={formula}")
        if not saved:
            return None
        if kind == "s":
            return _filled(self._strings[int(saved)])
        if kind in ("str", "e", "inlineStr"):
            return _filled(unescape(saved))
        if kind == "b":
            return saved in ("1", "true")
        style = int(cell.get("s", 0))
        number_format = self._formats[style] if style < len(self._formats) else "General"
        if kind == "d":
            return Formatted(from_ISO8601(saved), number_format)
        number = int(saved) if saved.lstrip("-").isdigit() else float(saved)
        return formatted(number, number_format, self.epoch)


def formatted(number: int | float, number_format: str, epoch: datetime.datetime) -> Any:
    """A cell's number with its format, which may make it a date."""
    if number_format == "General":
        return number
    if not _is_date(number_format):
        return Formatted(number, number_format)
    try:
        date = from_excel(number, epoch, timedelta=is_timedelta_format(number_format))
    except (OverflowError, ValueError):
        return "#VALUE!"
    return Formatted(date, number_format)


_is_date = cache(is_date_format)


def column_index(letters: str) -> int:
    return column_index_from_string(letters) - 1


def _filled(text: str) -> str | None:
    return text if text.strip() else None


def _is_on(root: Element, tag: str, name: str) -> bool:
    return attribute(root.find("{*}" + tag), name) in ("1", "true")


def _text(item: Element) -> str:
    """A string and its runs. What is struck out is kept, but not solved."""
    written, read = "", ""
    for child in item:
        if local(child.tag) == "t":
            written, read = written + (child.text or ""), read + (child.text or "")
        elif local(child.tag) == "r":
            text = child.findtext("{*}t", "")
            height = attribute(child.find("{*}rPr/{*}vertAlign"), "val")
            text = at_height(text, height)
            strike = child.find("{*}rPr/{*}strike")
            written += text
            read += text if strike is None or strike.get("val") in ("0", "false") else ""
    if "_x" in written:
        written, read = unescape(written), unescape(read)
    return written if read == written else Rich(written, read)
