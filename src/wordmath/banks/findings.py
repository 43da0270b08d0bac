"""What no single row shows: keys shifted by a row, and duplicates whose keys differ."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from wordmath.arithmetic.tree import ExpressionError
from wordmath.banks.notes import Note
from wordmath.banks.results import Results, Solved
from wordmath.tables.cells import shown
from wordmath.tables.records import Bank, Record
from wordmath.text.keys import read_key

MAX_LISTED = 20
"""Of each kind of finding."""
_SHOWN = 30
_LARGE_BANK = 1000
"""Beyond this, chance alone makes longer runs, so a shift needs one more row."""
_ITEM_NUMBER = re.compile(r"^\s*(?:\d+ ?(?:[、)]|\.(?!\d))|\(\d+\))")
_LAYOUT = re.compile(r"\s+|[。?!;\"'“”]|(?<!\d)[.,]|[.,](?!\d)")
_YES_OR_NO = {
    "√": "True",
    "对": "True",
    "true": "True",
    "×": "False",
    "错": "False",
    "false": "False",
}


class _Row(NamedTuple):
    sheet: int
    name: Note
    written: str
    key: str
    """The same for two keys of one value."""
    answer: str | None
    """Ours, spelt as `key` is."""
    verdict: str
    digest: bytes | None
    """The same for duplicates."""


def findings_in(bank: Bank, results: Results) -> list[Note]:
    if not results.checking:
        return []
    rows = list(_rows(bank, results))
    needed = 3 if len(rows) < _LARGE_BANK else 4
    sheets = [list(own) for _, own in groupby(rows, lambda row: row.sheet)]
    shifts = (note for own in sheets for offset in (-1, 1) for note in _shifts(own, offset, needed))
    return _listed(shifts) + _listed(_differing_duplicates(rows))


def _listed(notes: Iterator[Note]) -> list[Note]:
    first, rest = list(islice(notes, MAX_LISTED)), sum(1 for _ in notes)
    return [*first, Note("more_findings", (str(rest),))] if rest else first


def _rows(bank: Bank, results: Results) -> Iterator[_Row]:
    places = {id(sheet): place for place, sheet in enumerate(bank.sheets)}
    for index, (sheet, record) in enumerate(bank.by_sheet()):
        solution = results[index]
        where = (sheet.name or sheet.file) if len(bank.sheets) > 1 else ""
        yield _Row(
            places[id(sheet)],
            _name(record, where),
            _short(record.answer),
            _value_of(record.answer),
            _answer_of(solution),
            results.marks[index],
            None if solution["reason_code"] in ("needs_picture", "bad_record") else _digest(record),
        )


def _name(record: Record, sheet: str) -> Note:
    """A table's rows are found by their numbers, and other records by their ids."""
    name = (
        Note("row", (str(record.line),))
        if record.places
        else Note("problem", (_short(shown(record.id)),))
    )
    return Note("in_sheet", (_short(sheet), name)) if sheet else name


def _short(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    text = "".join(filter(str.isprintable, " ".join(text[: 10 * _SHOWN].split())))
    return f"{text[:_SHOWN]}…" if len(text) > _SHOWN else text


def _value_of(key: str) -> str:
    if key.isascii() and key.isdigit():
        return key
    with suppress(ExpressionError):
        return str(read_key(key.rpartition("####")[2].rpartition("答")[2]).value)
    plain = _LAYOUT.sub("", unicodedata.normalize("NFKC", key)).lower()
    return _YES_OR_NO.get(plain, plain)


def _answer_of(solution: Solved) -> str | None:
    if solution["choice"]:
        return solution["choice"].lower()
    return solution["answer"] if solution["truth"] is None else str(solution["truth"])


def _digest(record: Record) -> bytes | None:
    text = _ITEM_NUMBER.sub("", unicodedata.normalize("NFKC", record.text))
    plain = _LAYOUT.sub("", text).lower().encode(errors="replace")
    return hashlib.blake2b(plain, digest_size=12).digest() if plain else None


def _shifts(rows: Sequence[_Row], offset: int, needed: int) -> Iterator[Note]:
    """Runs of keys that are a neighbour's answer. Our own wrong answers may break a run briefly."""
    run: list[int] = []
    score = best = 0.0
    kept = 0
    for index in range(len(rows) + 1):
        gain = _gain(rows, index, offset) if index < len(rows) else -score
        score += gain
        if gain > 0:
            run.append(index)
            if score > best:
                best, kept = score, len(run)
        if score <= max(best - 2 * needed, 0):
            if best >= needed:
                code = "keys_too_low" if offset < 0 else "keys_too_high"
                yield Note(code, (rows[run[0]].name, rows[run[kept - 1]].name, str(kept)))
            run, score, best = [], 0.0, 0.0


def _gain(rows: Sequence[_Row], index: int, offset: int) -> float:
    """How much a row speaks for a shift. A letter is often its neighbour's by chance."""
    row = rows[index]
    neighbour = rows[index + offset] if 0 <= index + offset < len(rows) else None
    is_neighbours = neighbour is not None and row.key == neighbour.answer
    if row.verdict == "agrees":
        return 0 if is_neighbours else -2
    if row.key.isalpha():
        return 0.5 if is_neighbours else -0.75
    return 1 if is_neighbours else -0.25


def _differing_duplicates(rows: Sequence[_Row]) -> Iterator[Note]:
    """Each other key that a problem has is listed once."""
    firsts: dict[bytes, _Row] = {}
    listed = set()
    for row in rows:
        if not row.digest or not row.written:
            continue
        first = firsts.setdefault(row.digest, row)
        if _differ(first, row) and (row.digest, row.key) not in listed:
            listed.add((row.digest, row.key))
            yield Note("duplicates_differ", (first.name, row.name, first.written, row.written))


def _differ(first: _Row, other: _Row) -> bool:
    """2.2米 and 220厘米 do not, if both agree with one answer; 5 m and 5 cm do."""
    if first.verdict == other.verdict == "agrees":
        return first.answer != other.answer
    is_one_right = "agrees" in (first.verdict, other.verdict)
    return first.key != other.key or (is_one_right and first.written != other.written)
