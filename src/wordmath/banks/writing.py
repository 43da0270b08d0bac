"""A bank with its solutions, as JSONL, CSV or xlsx. The user's columns and row order are kept."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from wordmath.solving.solution import Solution
from wordmath.tables.cells import guarded, shown, to_json
from wordmath.tables.records import Bank, Record

FORMATS = ("jsonl", "csv", "xlsx")
PREFIX = "wordmath_"
_SOLVED = ("status", "answer", "value", "unit", "expression", "confidence", "reason")

Rows = Iterable[tuple[Record, Solution]]


def write_bank(file: BinaryIO, kind: str, bank: Bank, rows: Rows, checking: bool) -> None:
    if kind == "jsonl":
        for record, solution in rows:
            file.write(encoded(to_json(_merged(record, solution)) + "\n"))
        return
    ours = {PREFIX + name: name for name in ("verdict",) * checking + _SOLVED}
    own = [name for name in bank.columns if name not in ours]  # an earlier run's are replaced
    table = _table(rows, own, list(ours.values()))
    if kind == "xlsx":
        from wordmath.banks.marking import write_workbook

        write_workbook(file, [*own, *ours], table, bank.size)
        return
    text = io.TextIOWrapper(file, "utf-8-sig", "backslashreplace", newline="")  # Excel needs a BOM
    try:
        writer = csv.writer(text)
        writer.writerow(map(guarded, [*own, *ours]))
        writer.writerows([guarded(shown(cell)) for cell in cells] for _, cells in table)
    finally:
        text.detach()


def encoded(json_text: str) -> bytes:
    """Half a surrogate pair, which JSON can hold and UTF-8 cannot, stays an escape."""
    return json_text.encode(errors="backslashreplace")


def _merged(record: Record, solution: Solution) -> dict[str, Any]:
    """A user's key that has the name of one of ours gets `input_` before it."""
    data = solution.to_dict()
    for name, value in record.cells.items():
        if name == "id" and value == record.id:
            continue
        while name in data:
            name = f"input_{name}"
        data[name] = value
    return data


def _table(rows: Rows, own: list[str], ours: list[str]) -> Iterator[tuple[str, list[Any]]]:
    """Each row's verdict or else its status, and its cells."""
    for record, solution in rows:
        data = vars(solution) | {"answer": solution.answer_text, "value": solution.value}
        data["reason"] = data.get("note") or solution.reason
        yield str(data[ours[0]]), [*map(record.cells.get, own), *(data[name] for name in ours)]
