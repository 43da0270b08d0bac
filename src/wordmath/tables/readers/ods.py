"""The sheets of an OpenDocument spreadsheet, as they are shown.

The libraries that read it give either the bare values, so that 5² is 52, or the whole tree at once.
"""

import datetime
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from wordmath.errors import TooLargeError, WordmathError
from wordmath.tables import grid
from wordmath.tables.cells import OBJECT, Formatted, Rich, lowered, raised
from wordmath.tables.columns import Layout
from wordmath.tables.floating import Drawn, attach, kind_of_shape
from wordmath.tables.number_formats import show_number
from wordmath.tables.rows import Line, Table, damaged
from wordmath.tables.xlsx.package import Package, attribute, local

_CHARACTERS = {"tab": "\t", "line-break": "\n"}


@dataclass
class _Sheet:
    lines: list[Line] = field(default_factory=list)
    drawings: list[Drawn] = field(default_factory=list)
    rows: int = 0
    cells: int = 0


def ods_tables(package: Package, layout_of: Callable[[str], Layout]) -> list[Table]:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise WordmathError("it is protected by a password; save it without one", code="protected")
    tables, sheet = [], _Sheet()
    styles: dict[str, dict[str, str]] = {}
    with damaged("workbook"):
        for _, element in iterparse(io.BytesIO(package.read("content.xml"))):
            tag = local(element.tag)
            if tag == "style":
                styles[attribute(element, "name")] = _attributes(*element)
            elif tag == "table-row":
                _add_row(sheet, element, styles)
                element.clear()
            elif tag == "table":
                name = attribute(element, "name")
                hidden = styles.get(attribute(element, "style-name"), {}).get("display") == "false"
                lines = grid.remembered(attach(sheet.lines, sheet.drawings), name)
                tables.append(grid.grid_table(name, lines, layout_of(name), hidden))
                sheet = _Sheet()
    return tables


def _attributes(*elements: Element) -> dict[str, str]:
    return {local(name): value for element in elements for name, value in element.attrib.items()}


def _add_row(sheet: _Sheet, row: Element, styles: dict[str, dict[str, str]]) -> None:
    """Runs of equal cells and rows are written once, and empty ones go on to the sheet's end."""
    cells: dict[int, Any] = {}
    column, is_merged, top = 0, False, sheet.rows + 1
    copies = int(attribute(row, "number-rows-repeated", "1"))
    for cell in row:
        own = _attributes(cell)
        width = int(own.get("number-columns-repeated", 1))
        if len(cell) or "value" in own:
            sheet.drawings += _drawings(cell, top, column)
            if (value := _value(cell, own, styles)) is not None:
                sheet.cells += width * copies
                if sheet.cells > grid.MAX_CELLS:
                    raise TooLargeError(f"a sheet has more than {grid.MAX_CELLS:,} cells")
                cells |= dict.fromkeys(range(column, column + width), value)
                is_merged = int(own.get("number-columns-spanned", 1)) > 1
        column += width
    if cells:
        is_banner = is_merged and len(cells) == 1
        sheet.lines += (Line(top + copy, cells, is_banner=is_banner) for copy in range(copies))
    sheet.rows += copies


def _drawings(cell: Element, top: int, column: int) -> Iterator[Drawn]:
    for child in cell:
        if ":drawing:" in child.tag:
            end = re.search(r"\d+$", attribute(child, "end-cell-address"))
            is_chart = attribute(child.find("{*}object"), "notify-on-update-of-ranges")
            bottom = max(top, int(end[0])) if end else top
            words = "".join("".join(p.itertext()) for p in child.iterfind(".//{*}p"))
            kind = "picture" if local(child.tag) == "g" else kind_of_shape(len(words))
            yield Drawn(top, bottom, column, "chart" if is_chart else kind)


def _value(cell: Element, own: dict[str, str], styles: dict[str, dict[str, str]]) -> Any:
    paragraphs = [child for child in cell if local(child.tag) == "p"]
    text = "\n".join(_text(paragraph, styles, True) for paragraph in paragraphs)
    if "date-value" in own:
        return Formatted(datetime.datetime.fromisoformat(own["date-value"]), "yyyy-mm-dd")
    if "boolean-value" in own:
        return own["boolean-value"] == "true"
    if "value" in own and own.get("value-type") not in ("string", "error"):
        number = float(own["value"])
        return _number(int(number) if number.is_integer() else number, text)
    if not text.strip():
        return None
    if any(map(len, paragraphs)):
        read = "\n".join(_text(paragraph, styles, False) for paragraph in paragraphs)
        return text if read == text else Rich(text, read)
    return text


def _number(value: int | float, text: str) -> Any:
    """The number, with a format that shows it as `text` does, whatever its decimal mark."""
    if text == f"{value:.15g}" or not (
        parts := re.fullmatch(r'([^\d"]*)(\d[\d\s.,/]*)([^\d"]*)', text)
    ):
        return value
    before, digits, after = parts[1].replace("-", ""), parts[2].strip(), parts[3]
    decimals = re.search(r"[.,](\d*)$", digits)
    patterns = ["0" * len(digits) if digits.startswith("0") else "0"]
    patterns += ["0." + "0" * len(decimals[1])] if decimals else []
    if "/" in digits:
        patterns = [f"{'# ' * (' ' in digits)}?/{digits.rpartition('/')[2]}"]
    unit = "%" if "%" in after else f'"{after}"' * bool(after)
    for pattern in patterns:
        code = f'"{before}"' * bool(before) + pattern + unit
        if re.sub(r"\D", "", show_number(value, code)) == re.sub(r"\D", "", digits):
            return Formatted(value, code)
    return value


def _text(element: Element, styles: dict[str, dict[str, str]], keep_struck: bool) -> str:
    tag = local(element.tag)
    if tag == "s":
        return " " * min(int(attribute(element, "c", "1")), 1000)
    if tag in _CHARACTERS or ":drawing:" in element.tag:
        return _CHARACTERS.get(tag, "" if keep_struck else OBJECT)
    inner = (_text(child, styles, keep_struck) + (child.tail or "") for child in element)
    text = (element.text or "") + "".join(inner)
    look = styles.get(attribute(element, "style-name"), {})
    if not keep_struck and look.get("text-line-through-style", "none") != "none":
        return ""
    height = look.get("text-position", "")
    if re.match("super|[1-9]", height):
        return raised(text)
    return lowered(text) if re.match("sub|-", height) else text
