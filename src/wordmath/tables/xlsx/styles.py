"""Cells as XML, and the styles that they add to a workbook."""

import datetime
import math
import re
from decimal import Decimal
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from openpyxl.utils.datetime import to_excel

from wordmath.tables.cells import Formatted, looks_like_formula, shown
from wordmath.tables.xlsx.markup import Markup

MAX_CELL = 32_767
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_FIRST_OWN_FORMAT = 164


class Look(NamedTuple):
    fill: str | None = None
    """A colour, as RRGGBB."""
    is_bold: bool = False
    number_format: str = "General"
    is_quoted: bool = False
    """It stays text even when somebody edits it."""


class Cell(NamedTuple):
    value: Any
    look: Look | None = Look()
    """None keeps the style of the cell that it replaces."""


class Styles:
    """Styles are only ever added, so each of the workbook's own keeps its number."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        root = ElementTree.fromstring(content or b"<absent/>")
        self._sizes = {n: len(root.findall(f"{{*}}{n}/*")) for n in ("fonts", "fills", "cellXfs")}
        own_formats = (int(own.attrib["numFmtId"]) for own in root.iterfind("{*}numFmts/*"))
        self._next_format = max([_FIRST_OWN_FORMAT - 1, *own_formats]) + 1
        self._added: dict[Look, int] = {}

    def cell(self, reference: str, cell: Cell, old_style: str = "0") -> str:
        value, look = cell
        if isinstance(value, Formatted):
            look = look and look._replace(number_format=value.number_format)
            value = value.value
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            value = to_excel(value)
        if isinstance(value, bool):
            kind, body = ' t="b"', f"<v>{value:d}</v>"
        elif _fits_a_cell(value):
            kind, body = "", f"<v>{value}</v>"
        elif text := shown(value):
            if look and looks_like_formula(text):
                look = look._replace(is_quoted=True)
            kind, body = ' t="inlineStr"', f'<is><t xml:space="preserve">{xml_text(text)}</t></is>'
        else:
            kind = body = ""
        style = old_style if look is None else self._number(look)
        return f'<c r="{reference}" s="{style}"{kind}>{body}</c>' if body or style else ""

    def _number(self, look: Look) -> int:
        if look == Look() or not all(self._sizes.values()):
            return 0
        return self._added.setdefault(look, self._sizes["cellXfs"] + len(self._added))

    def content(self) -> bytes:
        if not self._added:
            return self._content
        colours = list(dict.fromkeys(look.fill for look in self._added if look.fill))
        codes = list(dict.fromkeys(look.number_format for look in self._added))
        formats = {c: n for n, c in enumerate(codes, self._next_format) if c != "General"}
        reserved = ['<fill><patternFill patternType="gray125"/></fill>'] * (
            self._sizes["fills"] < 2
        )
        first_fill = self._sizes["fills"] + len(reserved)
        fills = [
            f'<fill><patternFill patternType="solid"><fgColor rgb="FF{colour}"/>'
            "</patternFill></fill>"
            for colour in colours
        ]
        styles = [
            f'<xf numFmtId="{formats.get(look.number_format, 0)}" '
            f'fontId="{self._sizes["fonts"] if look.is_bold else 0}" '
            f'fillId="{first_fill + colours.index(look.fill) if look.fill else 0}" borderId="0" '
            f'quotePrefix="{look.is_quoted:d}" applyNumberFormat="1" applyFont="1" applyFill="1"/>'
            for look in self._added
        ]
        markup = Markup(self._content)
        usual = markup.element("font").search(markup.text)
        settings = markup.element("b").sub("", (usual and usual[2]) or "")
        bold = "<font><b/>" + re.sub(r"<(/?)[\w.-]+:", r"<\1", settings) + "</font>"
        for name, children in (("fonts", [bold]), ("fills", reserved + fills), ("cellXfs", styles)):
            markup.append(name, "".join(children), self._sizes[name] + len(children))
        for code, number in formats.items():
            markup.append("numFmts", f'<numFmt numFmtId="{number}" formatCode={quoteattr(code)}/>')
        return markup.content()


def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text))


def _fits_a_cell(value: Any) -> bool:
    """A spreadsheet keeps 15 digits."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and bool(re.fullmatch(r"-?[\d.]{1,15}", str(value)))
