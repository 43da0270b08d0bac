"""The one reader of files of problems, as datasets publish them and as people save them."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Self

from wordmath.errors import TooLargeError, WordmathError, unknown
from wordmath.files import STANDARD
from wordmath.tables import ours
from wordmath.tables.asking import column_error
from wordmath.tables.columns import Layout, named
from wordmath.tables.readers import opening
from wordmath.tables.rows import Record as Record
from wordmath.tables.sheet import Sheet
from wordmath.text.language import detect

USUAL = Layout()


class Bank:
    """A file's records. A first pass counts them; each later one parses them as it goes.

    Only a file that cannot be read at all is refused here: see `require`.
    """

    def __init__(
        self,
        content: bytes,
        name: str,
        layout: Layout = USUAL,
        max_rows: int = sys.maxsize - 1,
        per_sheet: Mapping[str, Layout] | None = None,
    ) -> None:
        """`per_sheet` replaces `layout` for the sheets that it names."""
        self.name, self.layout, self.file_size = name, layout, len(content)
        self._own_layouts = dict(per_sheet or {})
        try:
            opened = opening.open_file(content, name, self._layout_of)
            self.workbook, self.notes = opened.workbook, list(opened.notes)
            self.own_format = "csv" if opened.is_delimited else "xlsx"
            self.all_sheets = [
                Sheet(table, self._layout_of(table.name), name)
                for table in opened.tables
                if table.name not in ours.SUMMARY_SHEETS.values()
            ]
            self.sheets = self._selected()
            self.size = 0
            for sheet in self.sheets:
                sheet.survey(max_rows - self.size)
                self.size += sheet.size
                if self.size > max_rows:
                    raise TooLargeError(f"it has more than {max_rows:,} rows")
        except WordmathError as error:
            raise type(error)(f"{name}: {error}", code=error.code, **error.details) from None

    def _layout_of(self, sheet: str) -> Layout:
        own = self._own_layouts.get(sheet, self.layout)
        return replace(own, encoding=own.encoding or self.layout.encoding)

    def _selected(self) -> list[Sheet]:
        names = [sheet.name for sheet in self.all_sheets]
        if self.layout.sheets and any(names):
            for name in self.layout.sheets:
                if name not in names:
                    message = str(unknown("sheet", name, names))
                    raise WordmathError(message, code="unknown_sheet", sheets=names)
            return [sheet for sheet in self.all_sheets if sheet.name in self.layout.sheets]
        visible = [sheet for sheet in self.all_sheets if not sheet.table.hidden]
        chosen = [sheet for sheet in visible if sheet.holds_problems]
        chosen = chosen or sorted(visible, key=lambda sheet: -sheet.size)[:1]
        for sheet in self.all_sheets:
            if sheet.size and sheet not in chosen:
                why = "is hidden" if sheet.table.hidden else "seems to hold no problems"
                self.notes.append(f"the sheet {sheet.name} {why}; to read it, name it with --sheet")
        for sheet in chosen:
            if guessed := [
                f"the {name} from {sheet.chosen[name]}"
                for name in sheet.choice.by_content
                if sheet.chosen[name]
            ]:
                where = f"in the sheet {sheet.name}, " if sheet.name else ""
                self.notes.append(
                    f"{where}no heading is a usual one; taking {' and '.join(guessed)}"
                )
        return chosen

    @classmethod
    def joined(cls, banks: Sequence[Self]) -> Self:
        """Several files as one bank."""
        whole = cls(b"", ", ".join(bank.name for bank in banks))
        whole.sheets = [sheet for bank in banks for sheet in bank.sheets]
        whole.all_sheets = whole.sheets
        whole.size = sum(bank.size for bank in banks)
        whole.file_size = sum(bank.file_size for bank in banks)
        return whole

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for sheet in self.sheets for name in sheet.columns))

    @property
    def language(self) -> str:
        """`zh` or `en`, whichever more of the first problems are in; else that of the headings."""
        found = [detect(record.text[:300]) for record in islice(self, 100)]
        if found.count("zh") == found.count("en"):
            found = [detect(" ".join(self.columns))]
        return "zh" if found.count("zh") > found.count("en") else "en"

    def require(self, keys: bool) -> None:
        """Raise what the user must settle before the bank is solved, or checked if `keys`."""
        if keys and not self.size:  # a failed export must not pass as a good bank
            raise WordmathError(f"{self.name} has no rows", code="empty")
        self._require_named_columns()
        for sheet in self.sheets:
            may_lack_keys = "answer" not in sheet.choice.open and not sheet.has_keys
            is_excused = may_lack_keys and any(other.has_keys for other in self.sheets)
            if error := sheet.error(keys and not is_excused):
                raise error

    def _require_named_columns(self) -> None:
        """A column that the user named must be in one of the sheets that it was named for."""
        for sheet in (sheet for sheet in self.sheets if sheet.size):
            alike = [other for other in self.sheets if other.layout == sheet.layout]
            columns = [name for other in alike for name in other.columns]
            for wanted in ("text", "answer", "id"):
                chosen = getattr(sheet.layout, wanted)
                if not chosen or named(chosen, columns):
                    continue
                if wanted != "text" or not all(named(part, columns) for part in chosen.split("+")):
                    raise sheet.placed(column_error(wanted, sheet.columns, (), chosen))

    def __iter__(self) -> Iterator[Record]:
        return (record for _, record in self.by_sheet())

    def by_sheet(self) -> Iterator[tuple[Sheet, Record]]:
        done = 0
        for sheet in self.sheets:
            for record in sheet.records(done + 1):
                yield sheet, record
            done += sheet.size


def read_file(path: Path) -> tuple[bytes, str]:
    """A file's content and its name."""
    if path == STANDARD:
        return sys.stdin.buffer.read(opening.MAX_BYTES + 1), "standard input"
    opening.refuse_size(path.stat().st_size, f"{path}: it")
    with path.open("rb") as file:
        return file.read(opening.MAX_BYTES + 1), str(path)


def read_records(path: Path, layout: Layout = USUAL) -> Bank:
    """A bank for training or scoring. It need have no keys, but they may not be in doubt."""
    bank = Bank(*read_file(path), layout)
    bank.require(keys=False)
    for sheet in bank.sheets:
        error = sheet.error(keys=True)
        if error and error.code.startswith("ambiguous") and not sheet.choice.equation:
            raise error
    return bank
