"""A bank as one table, whatever sheets and files it came from."""

from typing import Any

from wordmath.banks.entries import Entries, Entry
from wordmath.tables import ours
from wordmath.tables.records import Bank
from wordmath.tables.sheet import Sheet


def flat_columns(entries: Entries) -> list[str]:
    """The user's, and then ours. Those of an earlier run are dropped."""
    bank = entries.bank
    own = [name for name in bank.columns if not name.startswith(ours.PREFIX)]
    others = [name for name in bank.columns if name not in (*own, *ours.CHECKED_COLUMNS)]
    decided = [name for sheet in bank.sheets for name in entries.decision_columns(sheet)]
    origins = [name for sheet in bank.sheets for name in origin(bank, sheet)]
    return list(dict.fromkeys([*own, *entries.our_columns, *others, *decided, *origins]))


def flat_cells(bank: Bank, entry: Entry) -> tuple[dict[str, Any], dict[str, Any]]:
    """The user's cells, and those that we add or change."""
    return entry.record.cells, entry.our_cells() | entry.changed_cells() | origin(bank, entry.sheet)


def origin(bank: Bank, sheet: Sheet) -> dict[str, str]:
    """Where a row came from, if there is more than one place."""
    cells = {}
    if sheet.file != bank.name:
        cells[ours.FILE] = sheet.file
    if sheet.name and len(bank.sheets) > 1:
        cells[ours.SHEET] = sheet.name
    return cells
