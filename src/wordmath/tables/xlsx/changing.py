"""Putting cells into a sheet. Every other cell keeps its XML."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from xml.sax.saxutils import escape, unescape

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter

from wordmath.tables.xlsx.markup import Markup, attribute_in, with_attribute
from wordmath.tables.xlsx.reading import column_index
from wordmath.tables.xlsx.styles import Cell, Styles

_WIDTH = 20


@dataclass(frozen=True)
class Changes:
    rows: Iterable[tuple[int, dict[int, Cell]]]
    """New cells by row and column, in the order of the rows."""
    added: Collection[int] = ()
    """The columns that were not in use. They are made visible."""
    may_widen: bool = True
    """Not if a drawing lies over the added columns, since it would stretch."""
    cleared: Collection[int] = ()
    """Columns that are emptied from the row `cleared_from` on."""
    cleared_from: int = 1


def changed_sheet(content: bytes, changes: Changes, styles: Styles) -> Iterator[str]:
    markup = Markup(content)
    markup.text = re.sub(r"<((?:\w+:)?sheetData)\s*/>", r"<\1></\1>", markup.text, count=1)
    data = markup.element("sheetData").search(markup.text)
    assert data, "the sheet has been read, so it has rows"
    yield _with_columns(markup, markup.text[: data.start(2)], changes)
    editor = _RowEditor(markup, styles)
    pending = iter(changes.rows)
    wanted, cells = next(pending, (None, {}))
    number = 0
    for row in markup.element("row").finditer(markup.text, *data.span(2)):
        number = int(attribute_in(row[1], "r") or number + 1)
        while wanted is not None and wanted < number:  # a row that the sheet does not have
            yield editor.row(wanted, "", "", cells, ())
            wanted, cells = next(pending, (None, {}))
        cleared = changes.cleared if number >= changes.cleared_from else ()
        if wanted == number:
            yield editor.row(number, row[1], row[2] or "", cells, cleared)
            wanted, cells = next(pending, (None, {}))
        elif cleared or editor.orphaned:
            yield editor.row(number, row[1], row[2] or "", {}, cleared)
        else:
            yield row[0]
    while wanted is not None:
        yield editor.row(wanted, "", "", cells, ())
        wanted, cells = next(pending, (None, {}))
    yield markup.text[data.end(2) :]


class _RowEditor:
    def __init__(self, markup: Markup, styles: Styles) -> None:
        self.markup, self.styles = markup, styles
        self._cell, self._formula = markup.element("c"), markup.element("f")
        self.orphaned: dict[str | None, Translator] = {}
        """Formulas that were filled down from a cell which has been replaced."""

    def row(
        self, number: int, attributes: str, old: str, new: dict[int, Cell], cleared: Collection[int]
    ) -> str:
        cells, styles, column = {}, {}, -1
        for cell in self._cell.finditer(old):
            given = attribute_in(cell[1], "r")
            column = column_index(given.rstrip("0123456789")) if given else column + 1
            reference = given or reference_of(number, column)
            if column in new or column in cleared:
                styles[column] = attribute_in(cell[1], "s") or "0"
                self._note_shared_formula(cell[2] or "", reference)
            elif given and not self.orphaned:
                cells[column] = cell[0]
            else:
                content = self._with_own_formula(cell[2] or "", reference)
                own = with_attribute(cell[1], "r", reference)
                cells[column] = self.markup.wrap("c", own, content)
        for column, added in new.items():
            xml = self.styles.cell(reference_of(number, column), added, styles.get(column, "0"))
            cells[column] = self.markup.own(xml)
        attributes = with_attribute(with_attribute(attributes, "spans", None), "r", number)
        return self.markup.wrap("row", attributes, "".join(cells[c] for c in sorted(cells)))

    def _note_shared_formula(self, content: str, reference: str) -> None:
        formula = self._formula.search(content)
        if formula and formula[2] and attribute_in(formula[1], "t") == "shared":
            text = unescape(formula[2], {"&quot;": '"', "&apos;": "'"})
            self.orphaned[attribute_in(formula[1], "si")] = Translator(f"={text}", reference)

    def _with_own_formula(self, content: str, reference: str) -> str:
        formula = self._formula.search(content)
        if not formula or not (shared := self.orphaned.get(attribute_in(formula[1], "si"))):
            return content
        text = escape(shared.translate_formula(reference)[1:])
        return content.replace(formula[0], self.markup.wrap("f", "", text))


def reference_of(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row}"


def _with_columns(markup: Markup, head: str, changes: Changes) -> str:
    """What goes before the rows: the sheet's size, and the widths of its columns."""
    if not changes.added:
        return head
    first, last = min(changes.added) + 1, max(changes.added) + 1

    def widened(match: re.Match[str]) -> str:
        column = max(column_index(match[2]) + 1, last)
        return f"{match[1]}{get_column_letter(column)}"

    head = re.sub(r"""(dimension\s+ref=["']\w+:)([A-Z]+)""", widened, head, count=1)
    if not changes.may_widen:
        return head
    ours = f' min="{first}" max="{last}" width="{_WIDTH}" customWidth="1"'
    spans = {first: ours}
    for column in markup.element("col").finditer(head):
        low, high = (int(attribute_in(column[1], name) or 0) for name in ("min", "max"))
        for start, end in ((low, min(high, first - 1)), (max(low, last + 1), high)):
            if start <= end:
                spans[start] = with_attribute(with_attribute(column[1], "min", start), "max", end)
    columns = "".join(markup.wrap("col", spans[start], "") for start in sorted(spans))
    head = markup.element("cols").sub("", head)
    rows_start = head.rindex("<")
    return head[:rows_start] + markup.wrap("cols", "", columns) + head[rows_start:]
