"""xlsx output: the user's own workbook with our columns added, or else a new one."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, BinaryIO

from wordmath.banks.entries import Entries, Entry
from wordmath.banks.flat import flat_cells, flat_columns
from wordmath.banks.summary import look_of, summary_sheet
from wordmath.errors import TooLargeError
from wordmath.tables import ours
from wordmath.tables.cells import Formatted, shown
from wordmath.tables.records import Bank
from wordmath.tables.sheet import Sheet
from wordmath.tables.xlsx.changing import Changes
from wordmath.tables.xlsx.editor import MAX_COLUMNS, MAX_ROWS, Editor, NewSheet
from wordmath.tables.xlsx.reading import Workbook, Worksheet
from wordmath.tables.xlsx.styles import MAX_CELL, Cell, Look

_NEW_SHEET = "wordmath"
_HEADING = Look(is_bold=True)
_INSTEAD = "write CSV or JSONL instead"


def refuse_unfit_for_xlsx(bank: Bank) -> None:
    if bank.workbook:
        for sheet in bank.sheets:
            free = MAX_COLUMNS - _first_free_column(sheet, bank.workbook.sheets[sheet.name])
            if free < len(ours.CHECKED_COLUMNS) + 2:
                raise TooLargeError(f"{sheet}: it has no room for more columns; {_INSTEAD}")
        return
    if bank.size >= MAX_ROWS:
        raise TooLargeError(f"an xlsx sheet holds {MAX_ROWS - 1:,} rows; {_INSTEAD}")
    for sheet in bank.sheets:
        for row in sheet.rows():
            for name, cell in row.cells.items():
                if _is_too_long(shown(cell)) or _is_too_long(name):
                    raise TooLargeError(
                        f"{sheet}: in line {row.line}, the cell in {name[:40]} is longer than the "
                        f"{MAX_CELL:,} characters that xlsx holds; {_INSTEAD}",
                        code="cell_too_long",
                    )


def _is_too_long(text: str) -> bool:
    """Excel counts in UTF-16."""
    return len(text) * 2 > MAX_CELL and len(text.encode("utf-16-le", "replace")) // 2 > MAX_CELL


def write_workbook(file: BinaryIO, entries: Entries) -> None:
    workbook = entries.bank.workbook
    editor = _own_workbook(workbook, entries) if workbook else _new_workbook(entries)
    language = entries.bank.language
    summary = summary_sheet(entries, language, None if workbook else _NEW_SHEET)
    sheets = workbook.sheets if workbook else {}
    earlier = [sheets[name].part for name in ours.SUMMARY_SHEETS.values() if name in sheets]
    if earlier:
        editor.replace_sheet(earlier[0], summary)
    else:
        editor.add_sheet(ours.SUMMARY_SHEETS[language], summary)
    editor.save(file)


def _new_workbook(entries: Entries) -> Editor:
    columns = flat_columns(entries)
    places = {name: place for place, name in enumerate(columns)}

    def rows() -> Iterator[dict[int, Cell]]:
        yield {place: Cell(name, _HEADING) for name, place in places.items()}
        for entry in entries:
            own, added = flat_cells(entries.bank, entry)
            look = look_of(entry.mark)
            yield {places[n]: Cell(cell, look) for n, cell in (own | added).items() if n in places}

    editor = Editor.blank()
    editor.add_sheet(_NEW_SHEET, NewSheet(rows(), [22] * max(len(columns), 1)))
    return editor


def _own_workbook(workbook: Workbook, entries: Entries) -> Editor:
    editor = Editor(workbook.package)
    for sheet in entries.bank.all_sheets:
        worksheet = workbook.sheets[sheet.name]
        if sheet in entries.bank.sheets and sheet.size:
            editor.change_sheet(worksheet.part, _changes(entries, sheet, worksheet))
        elif earlier := _earlier_columns(sheet):  # or its old verdicts would pass for new ones
            first_row = sheet.table.header_line or 1
            editor.change_sheet(
                worksheet.part, Changes((), cleared=earlier, cleared_from=first_row)
            )
    if entries.decisions:
        editor.recalculate()
    return editor


def _earlier_columns(sheet: Sheet) -> list[int]:
    return sorted(
        place for name, place in sheet.table.places.items() if name in ours.CHECKED_COLUMNS
    )


def _first_free_column(sheet: Sheet, worksheet: Worksheet) -> int:
    """Right of every value, and of the merged cells in the rows that we write to."""
    last = max((max(line.cells) for line in worksheet.lines()), default=-1)
    written = [sheet.table.header_line or 0, *(row.line for row in sheet.rows())]
    merged = max(worksheet.merged_to.get(line, -1) for line in written)
    return max(last, merged, *sheet.table.places.values()) + 1


def _changes(entries: Entries, sheet: Sheet, worksheet: Worksheet) -> Changes:
    """Our columns take the places of an earlier run's, and then the first that are free."""
    names = [*entries.our_columns, *entries.decision_columns(sheet)]
    earlier = _earlier_columns(sheet)
    free = count(_first_free_column(sheet, worksheet))
    added = list(islice(free, max(0, len(names) - len(earlier))))
    places = dict(zip(names, earlier + added, strict=False))
    header_line = sheet.table.header_line

    def rows() -> Iterator[tuple[int, dict[int, Cell]]]:
        header = {place: Cell(name, _HEADING) for name, place in places.items()}
        for entry in entries.of(sheet):
            if header and header_line and header_line < entry.record.line:
                yield header_line, header
                header = {}
            yield entry.record.line, _cells(entry, places)
        if header and header_line:
            yield header_line, header

    covered = any(drawn.right >= min(added, default=0) for drawn in worksheet.drawings)
    return Changes(rows(), added, not covered, earlier, header_line or 1)


def _cells(entry: Entry, places: dict[str, int]) -> dict[int, Cell]:
    look = look_of(entry.mark)
    cells = {places[name]: Cell(value, look) for name, value in entry.our_cells().items()}
    everywhere = {**entry.sheet.table.places, **entry.record.places, **places}
    for name, value in entry.changed_cells().items():
        place = everywhere.get(name)
        place = int(name.rpartition(" ")[2]) - 1 if place is None else place  # as in `column 7`
        if name == ours.OLD_KEY:
            cells[place] = Cell(shown(value) if isinstance(value, Formatted) else value)
        else:
            cells[place] = Cell(_as_key(value, entry.record.cells.get(name)), None)
    return cells


def _as_key(key: str, old: Any) -> Any:
    """A number, unless the cell held text, or has a format that would show it otherwise."""
    if not re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?", key) or isinstance(old, str):
        return key
    number = float(key) if "." in key else int(key)
    if isinstance(old, Formatted) and not isinstance(old.value, int | float):
        return key
    is_shown = not isinstance(old, Formatted) or shown(Formatted(number, old.number_format)) == key
    return number if is_shown else key
