"""Telling what an earlier run of ours added to a file from what its author put there."""

from collections.abc import Collection, Mapping
from typing import Any

PREFIX = "wordmath_"
SOLVED_COLUMNS = tuple(
    PREFIX + name
    for name in ("status", "answer", "value", "unit", "expression", "confidence", "reason")
)
CHECKED_COLUMNS = (PREFIX + "verdict", *SOLVED_COLUMNS)
"""Each run drops these, or makes them anew."""
OLD_KEY, FILE, SHEET = PREFIX + "old_key", PREFIX + "file", PREFIX + "sheet"
"""These hold facts that a later run could not find again, so it keeps them."""
SUMMARY_SHEETS = {"en": "wordmath summary", "zh": "wordmath 汇总"}

_SIGNATURE = frozenset("status confidence steps quantities alternatives".split())
_JSON_KEYS = {
    # The keys that we write into JSONL, under a key that shows that they are there.
    "status": "status answer value answer_text expression latex tree confidence steps quantities "
    "unit remainder alternatives language reason",
    "reason_code": "parts choice truth equations reason_code source answer_sentence estimate",
    "verdict": "key verdict note",
    "note_code": "note_code note_values wrong_key_chance",
}


def earlier_keys(names: Collection[str]) -> set[str]:
    """Those of a record's keys that we wrote, if it is a line of our JSONL."""
    if "quantities" not in names or not _SIGNATURE.issubset(names):
        return set()
    return {key for sign, keys in _JSON_KEYS.items() if sign in names for key in keys.split()}


def restored(record: dict[str, Any]) -> dict[str, Any]:
    """A line of our JSONL as its author wrote it: `input_answer` is `answer` again.

    What `adapt` needs of a check is kept, under the names that it has in a table.
    """
    if not (ours := earlier_keys(record)):
        return record
    own = {name: value for name, value in record.items() if name not in ours}
    for name in [*sorted(ours), "id"]:
        if f"input_{name}" in own:
            own[name] = own.pop(f"input_{name}")
    if "verdict" in ours:
        own |= {PREFIX + name: record.get(name) for name in ("verdict", "expression")}
    return own


def unnamed_columns(cells: Mapping[int, Any]) -> dict[int, str]:
    """Our columns in a row of a sheet that has no header, where we could not name them."""
    for column, value in cells.items():
        if value in ("solved", "unsure", "refused") and cells.get(column - 1) != "unsure":
            if value == "unsure" and cells.get(column + 1) in ("solved", "unsure", "refused"):
                return dict(enumerate([*CHECKED_COLUMNS, OLD_KEY], column))
            if cells.get(column - 1) in ("agrees", "disagrees", "unreadable"):
                return dict(enumerate([*CHECKED_COLUMNS, OLD_KEY], column - 1))
            return dict(enumerate(SOLVED_COLUMNS, column))
    return {}
