"""A row as it is written back: the user's record, our solution, and the key that was decided."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wordmath.banks.notes import NO_NOTE, Note, note_in
from wordmath.banks.results import Results, Solved, mark_of
from wordmath.tables import ours
from wordmath.tables.records import Bank, Record
from wordmath.tables.sheet import Sheet


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    record: Record
    solution: Solved
    new_key: str | None = None
    """As the file gives its keys; None if the key stays."""
    language: str = "en"
    """Of the note in its cells."""

    @property
    def mark(self) -> str:
        return mark_of(self.solution)

    def our_cells(self) -> dict[str, Any]:
        solution = self.solution
        values = solution | {
            "answer": solution["answer_text"],
            "reason": note_in(solution, self.language),
        }
        columns = ours.CHECKED_COLUMNS if "verdict" in solution else ours.SOLVED_COLUMNS
        return {column: values[column.removeprefix(ours.PREFIX)] for column in columns}

    def changed_cells(self) -> dict[str, Any]:
        """The new key in the key's own cell, and the old one in a column of ours."""
        if self.new_key is None:
            return {}
        column = self.sheet.key_column(self.record)
        return {column: self.new_key, ours.OLD_KEY: self.record.cells.get(column)}


@dataclass(frozen=True)
class Entries:
    bank: Bank
    results: Results
    decisions: Mapping[int, str]
    """New keys, by the index of their rows."""

    @cached_property
    def language(self) -> str:
        return self.bank.language

    @property
    def our_columns(self) -> tuple[str, ...]:
        return ours.CHECKED_COLUMNS if self.results.checking else ours.SOLVED_COLUMNS

    def __iter__(self) -> Iterator[Entry]:
        for sheet in self.bank.sheets:
            yield from self.of(sheet)

    def indexes(self, sheet: Sheet) -> range:
        start = sum(other.size for other in self.bank.sheets[: self.bank.sheets.index(sheet)])
        return range(start, start + sheet.size)

    def of(self, sheet: Sheet) -> Iterator[Entry]:
        indexes = self.indexes(sheet)
        for index, record in zip(indexes, sheet.records(indexes.start + 1), strict=True):
            yield self.at(index, sheet, record)

    def at(self, index: int, sheet: Sheet, record: Record) -> Entry:
        solution, key = self.results[index], self.decisions.get(index, record.answer)
        if key == record.answer:
            return Entry(sheet, record, solution, None, self.language)
        decided = solution | _verdict_on(key, solution)
        return Entry(sheet, record, decided, sheet.as_filed(record, key), self.language)

    def decision_columns(self, sheet: Sheet) -> list[str]:
        """Those that the decisions need, and the sheet lacks."""
        if not any(index in self.decisions for index in self.indexes(sheet)):
            return []
        needed = [*([] if sheet.choice.answer else ["answer"]), ours.OLD_KEY]
        return [name for name in needed if name not in sheet.columns]


def as_key(solution: Solved) -> str | None:
    """Our answer as the bank would give it: with its unit, if the old key has that."""
    if _is_one_number(solution) and (unit := solution["unit"]):
        old = re.fullmatch(rf"[\d./]+( ?{re.escape(unit)})", solution.get("key", ""))
        return solution["answer_text"] + (old[1] if old else "")
    return solution["answer_text"]


def _is_one_number(solution: Solved) -> bool:
    is_plain = solution["choice"] is solution["truth"] is solution["remainder"] is None
    return is_plain and len(solution["parts"]) == 1


def _verdict_on(new_key: str, solution: Solved) -> Solved:
    """The verdict on the old key must not stand beside the new one."""
    plain = (solution["answer_text"], solution["answer"]) if _is_one_number(solution) else ()
    decided = {"key": new_key, "wrong_key_chance": None}
    if new_key in (as_key(solution), *plain):
        return decided | {"verdict": "agrees"} | NO_NOTE
    return decided | {"verdict": "unsure"} | Note("typed_later").fields()
