"""A bank with its solutions, as JSONL, CSV or xlsx. The user's columns and row order are kept."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from wordmath.banks.entries import Entries, Entry
from wordmath.banks.flat import flat_cells, flat_columns, origin
from wordmath.banks.results import Results
from wordmath.errors import TooLargeError
from wordmath.tables import ours
from wordmath.tables.cells import guarded, guarded_from_dates, in_full, shown, to_json
from wordmath.tables.records import Bank

FORMATS = ("jsonl", "csv", "xlsx")
MAX_GROWTH = 300
_OUR_CELLS = {"jsonl": 600, "csv": 60, "xlsx": 60}
"""The fewest characters that we add to a row."""
_CONTROLS = re.compile("[\x7f-\x9f]")


def refuse_unfit(bank: Bank, kind: str, allowance: int = 2**20) -> None:
    """Refuse, before any solving, a bank that this kind of output cannot hold, or one that would
    grow to more than `MAX_GROWTH` times its size and the `allowance`."""
    if kind == "xlsx":
        from wordmath.banks.workbooks import refuse_unfit_for_xlsx

        refuse_unfit_for_xlsx(bank)
        if bank.workbook:
            return
    room = MAX_GROWTH * bank.file_size + allowance - _OUR_CELLS[kind] * bank.size
    width = len(bank.columns)
    for sheet in bank.sheets:
        for row in sheet.rows():
            room -= sum(len(shown(cell)) for cell in row.cells.values())
            room -= sum(map(len, row.cells)) if kind == "jsonl" else width * (kind == "csv")
            if room < 0:
                raise TooLargeError(
                    f"{bank.name}: as {kind}, it would be over {MAX_GROWTH} times as large; "
                    "leave out its empty columns and repeated text, or write another format",
                    code="output_too_large",
                )


def write_bank(
    file: BinaryIO,
    kind: str,
    bank: Bank,
    results: Results,
    decisions: Mapping[int, str] | None = None,
) -> None:
    """`decisions` are new keys, by the index of their rows."""
    entries = Entries(bank, results, decisions or {})
    if kind == "jsonl":
        write_jsonl(file, bank, entries)
    elif kind == "csv":
        _write_csv(file, entries)
    else:
        from wordmath.banks.workbooks import write_workbook

        write_workbook(file, entries)


def write_jsonl(file: BinaryIO, bank: Bank, entries: Iterable[Entry]) -> None:
    for entry in entries:
        file.write(encoded(to_json(_merged(entry) | origin(bank, entry.sheet)) + "\n"))


def encoded(json_text: str) -> bytes:
    """Half a surrogate pair, which UTF-8 cannot hold, stays an escape; so does a control character,
    which a terminal would obey."""
    escaped = _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", json_text)
    return escaped.encode(errors="backslashreplace")


def _merged(entry: Entry) -> dict[str, Any]:
    """A user's key that has the name of one of ours gets `input_` before it."""
    data = dict(entry.solution)
    for name, value in (entry.record.cells | entry.changed_cells()).items():
        if (name == "id" and value == entry.record.id) or name in ours.CHECKED_COLUMNS:
            continue
        while name in data:
            name = f"input_{name}"
        data[name] = value
    return data


def _write_csv(file: BinaryIO, entries: Entries) -> None:
    columns = flat_columns(entries)
    text = io.TextIOWrapper(file, "utf-8-sig", "backslashreplace", newline="")  # Excel needs a BOM
    try:
        writer = csv.writer(text)
        writer.writerow(map(guarded, columns))
        for entry in entries:
            own, added = flat_cells(entries.bank, entry)
            cells = {name: guarded(in_full(cell)) for name, cell in own.items()}
            cells |= {name: guarded_from_dates(in_full(cell)) for name, cell in added.items()}
            writer.writerow(map(cells.get, columns))
    finally:
        text.detach()
