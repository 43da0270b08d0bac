"""Saving a workbook with changed or added sheets. Its other parts are copied byte for byte."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import BinaryIO, Self
from xml.sax.saxutils import quoteattr

from openpyxl.utils import quote_sheetname

from wordmath.tables.xlsx.changing import Changes, changed_sheet, reference_of
from wordmath.tables.xlsx.markup import Markup, with_attribute
from wordmath.tables.xlsx.package import Package, links_part
from wordmath.tables.xlsx.styles import Cell, Styles

MAX_ROWS = 2**20
MAX_COLUMNS = 2**14
_TYPES = "[Content_Types].xml"
_OFFICE = "http://schemas.openxmlformats.org"
_MAIN = f"{_OFFICE}/spreadsheetml/2006/main"
_KINDS = f"{_OFFICE}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_LINK = (
    f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_KINDS}/%s" Target="%s"/></Relationships>'
)
_BLANK = {
    _TYPES: f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_CONTENT}.sheet.main+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_CONTENT}.styles+xml"/></Types>',
    "_rels/.rels": _LINK % ("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _LINK % ("styles", "styles.xml"),
    "xl/workbook.xml": f'<workbook xmlns="{_MAIN}"><bookViews><workbookView/></bookViews>'
    "<sheets/></workbook>",
    "xl/styles.xml": f'<styleSheet xmlns="{_MAIN}"><numFmts/>'
    '<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>'
    '<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>'
    '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}


@dataclass(frozen=True)
class NewSheet:
    rows: Iterable[Mapping[int, Cell]]
    """Each has its cells by their columns."""
    widths: Sequence[int]
    header: int = 1
    """The row that stays in view, and has the filter."""
    links: Mapping[tuple[int, int], tuple[str, int]] = field(default_factory=dict)
    """From a row and a column to a sheet and a row."""


class Editor:
    """Rows are asked for only while the workbook is saved."""

    def __init__(self, package: Package) -> None:
        self._package, self._workbook = package, package.main_part()
        self._styles_part = "".join(package.linked(self._workbook, "styles")[:1])
        self._styles = Styles(package.read(self._styles_part))
        self._sheets: dict[str, Iterable[str]] = {}
        self._edited: dict[str, Markup] = {}
        self._dropped: set[str] = set()
        self._namespace = package.tree(self._workbook).tag[1:].partition("}")[0]

    @classmethod
    def blank(cls) -> Self:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for part, xml in _BLANK.items():
                archive.writestr(part, '<?xml version="1.0" encoding="UTF-8"?>\n' + xml)
        return cls(Package(file.getvalue()))

    def change_sheet(self, part: str, changes: Changes) -> None:
        def pieces() -> Iterator[str]:
            yield from changed_sheet(self._package.read(part), changes, self._styles)

        self._sheets[part] = pieces()

    def replace_sheet(self, part: str, sheet: NewSheet) -> None:
        self._sheets[part] = self._sheet_xml(sheet)

    def add_sheet(self, name: str, sheet: NewSheet) -> None:
        workbook, links = self._markup(self._workbook), self._markup(links_part(self._workbook))
        folder = posixpath.dirname(self._workbook)
        for number in count(1):
            target, link = f"worksheets/sheet{number}.xml", f"wordmath{number}"
            part = posixpath.join(folder, target)
            if not self._package.name_of(part) and f'"{link}"' not in links.text:
                break
        self.replace_sheet(part, sheet)
        is_strict = self._namespace != _MAIN
        kinds = "http://purl.oclc.org/ooxml/officeDocument/relationships" if is_strict else _KINDS
        last_id = max(map(int, re.findall(r"""sheetId=["'](\d+)""", workbook.text)), default=0)
        workbook.append(
            "sheets",
            f'<sheet xmlns:r="{kinds}" name={quoteattr(name)} '
            f'sheetId="{last_id + 1}" r:id="{link}"/>',
        )
        links.append(
            "Relationships",
            f'<Relationship Id="{link}" Type="{kinds}/worksheet" Target="{target}"/>',
        )
        self._markup(_TYPES).append(
            "Types", f'<Override PartName="/{part}" ContentType="{_CONTENT}.worksheet+xml"/>'
        )

    def recalculate(self) -> None:
        """After cells have been replaced that formulas may use, or that were formulas."""
        workbook = self._markup(self._workbook)
        workbook.text = workbook.element("calcPr").sub(
            lambda m: workbook.wrap("calcPr", with_attribute(m[1], "fullCalcOnLoad", 1), ""),
            workbook.text,
        )
        for part in self._package.linked(self._workbook, "calcChain"):  # Excel makes it anew
            self._dropped.add(part)
            self._markup(links_part(self._workbook)).remove("Relationship", "/calcChain")
            self._markup(_TYPES).remove("Override", "calcChain")

    def save(self, file: BinaryIO) -> None:
        """The styles go last, since the sheets add to them."""
        parts = dict.fromkeys([*self._package.parts, *self._sheets])
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for part in sorted(parts, key=lambda part: part == self._styles_part):
                if part not in self._dropped:
                    with archive.open(part, "w") as entry, io.BufferedWriter(entry) as buffer:
                        buffer.writelines(self._content(part))

    def _content(self, part: str) -> Iterable[bytes]:
        if part in self._sheets:
            return map(str.encode, self._sheets[part])
        if part in self._edited:
            return [self._edited[part].content()]
        return [self._styles.content() if part == self._styles_part else self._package.read(part)]

    def _markup(self, part: str) -> Markup:
        name = self._package.name_of(part) or part
        if name not in self._edited:
            self._edited[name] = Markup(self._package.read(name))
        return self._edited[name]

    def _sheet_xml(self, sheet: NewSheet) -> Iterator[str]:
        yield (
            f'<?xml version="1.0" encoding="UTF-8"?>\n<worksheet xmlns="{self._namespace}">'
            f'<sheetViews><sheetView workbookViewId="0"><pane ySplit="{sheet.header}" '
            f'topLeftCell="A{sheet.header + 1}" activePane="bottomLeft" state="frozen"/>'
            "</sheetView></sheetViews><cols>"
        )
        for number, width in enumerate(sheet.widths, 1):
            yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        yield "</cols><sheetData>"
        number = 0
        for number, cells in enumerate(sheet.rows, 1):
            xml = (self._styles.cell(reference_of(number, c), cells[c]) for c in sorted(cells))
            yield f'<row r="{number}">{"".join(xml)}</row>'
        corner = reference_of(number, len(sheet.widths) - 1)
        yield f'</sheetData><autoFilter ref="A{sheet.header}:{corner}"/>'
        if sheet.links:
            yield "<hyperlinks>"
            for place, (name, row) in sheet.links.items():
                location = quoteattr(f"{quote_sheetname(name)}!A{row}")
                yield f'<hyperlink ref="{reference_of(*place)}" location={location}/>'
            yield "</hyperlinks>"
        yield "</worksheet>"
