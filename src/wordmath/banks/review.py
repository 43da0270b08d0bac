"""A checked bank as a person goes through it: the rows worst first, and what she decides."""

from collections.abc import Collection, Mapping
from typing import Any, BinaryIO, NamedTuple

from wordmath.banks.entries import as_key
from wordmath.banks.notes import TEMPLATES, Note
from wordmath.banks.results import Results
from wordmath.banks.writing import write_bank
from wordmath.errors import WordmathError
from wordmath.tables.cells import shown
from wordmath.tables.columns import UNREAD
from wordmath.tables.records import Bank, Record

_MAX_SHOWN = 2000


class _Row(NamedTuple):
    """What is shown of a record. Records themselves are parsed anew on each pass over the bank."""

    sheet: str
    line: int
    text: str
    key: str

    @classmethod
    def of(cls, record: Record) -> "_Row":
        text = record.text or shown(record.cells.get(UNREAD))
        return cls(record.sheet, record.line, text[:_MAX_SHOWN], record.answer)


class Review:
    """Rows are known by their index in the bank, from 0."""

    def __init__(self, bank: Bank, results: Results) -> None:
        self.bank, self.results = bank, results
        self.decisions: dict[int, str] = {}
        """The key that each decided row is to have. It is the old one if that was kept."""
        self._rows = [_Row.of(record) for record in bank]
        self._order = results.worst_first()

    def indexes(self, verdicts: Collection[str]) -> list[int]:
        """Of the rows with these verdicts, those to look at first."""
        return [index for index in self._order if self.results.marks[index] in verdicts]

    def row(self, index: int) -> dict[str, Any]:
        solution = self.results[index]
        note = Note(solution["note_code"], tuple(solution["note_values"]))
        return {
            "index": index,
            **self._rows[index]._asdict(),
            "our_key": as_key(solution),
            "note": in_both_languages(note) if note.code in TEMPLATES else None,
            "decision": self.decisions.get(index),
            "solution": solution,
        }

    def decide(self, keys: Mapping[int, str | None]) -> None:
        """None takes a decision back. Either all are made, or none."""
        for index in keys:
            if not 0 <= index < len(self._rows):
                raise WordmathError(f"there is no row with the index {index}", code="unknown_row")
        merged = {**self.decisions, **keys}  # a new dict, since a download may be reading the old
        self.decisions = {index: key for index, key in merged.items() if key is not None}

    def new_keys(self) -> dict[int, str]:
        return {i: key for i, key in self.decisions.items() if key != self._rows[i].key}

    def write(self, file: BinaryIO, kind: str) -> None:
        write_bank(file, kind, self.bank, self.results, self.new_keys())


def in_both_languages(note: Note) -> dict[str, str]:
    return {language: note.text(language) for language in ("en", "zh")}
