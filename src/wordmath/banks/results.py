"""A bank's solutions, in the order of its rows."""

import json
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Any

from wordmath.banks.checking import VERDICTS
from wordmath.banks.notes import Note
from wordmath.solving.solution import STATUSES
from wordmath.tables.cells import to_json

Solved = dict[str, Any]
"""A solution, checked or not, as JSON data."""
_WORST_FIRST = ("disagrees", "unsure", "unreadable", "refused", "agrees", "solved")
_NO_EVIDENCE, _ODD_KEY = 0.1, 0.5
"""Where a row ranks that has no chance: for a fault of the problem, and for one of the key."""


class Results:
    """They are kept in compressed blocks. One thread may add to them while others read."""

    def __init__(self, checking: bool) -> None:
        self.checking = checking
        self.marks: list[str] = []
        """Each row's verdict, or else its status."""
        self.findings: list[Note] = []
        """Notes on the bank as a whole, for the summaries."""
        self._urgency: list[float] = []
        self._blocks: list[bytes] = []
        self._starts: list[int] = []
        self._opened: tuple[int, list[bytes]] = -1, []

    def add(self, solutions: Sequence[Solved]) -> bytes:
        """Returns them as a block, from which `add_block` can restore them."""
        lines = "\n".join(map(to_json, solutions)).encode(errors="backslashreplace")
        self._keep(block := zlib.compress(lines, 1), solutions)
        return block

    def add_block(self, block: bytes) -> None:
        self._keep(block, [json.loads(line) for line in zlib.decompress(block).split(b"\n")])

    def _keep(self, block: bytes, solutions: Sequence[Solved]) -> None:
        self._blocks.append(block)
        self._starts.append(len(self.marks))
        self._urgency += [_urgency(solution) for solution in solutions]
        self.marks += [mark_of(solution) for solution in solutions]

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, index: int) -> Solved:
        if not 0 <= index < len(self):
            raise IndexError(index)
        number, opened = bisect_right(self._starts, index) - 1, self._opened
        if opened[0] != number:
            opened = self._opened = number, zlib.decompress(self._blocks[number]).split(b"\n")
        return json.loads(opened[1][index - self._starts[number]])

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(self.marks[:])
        return {mark: counted[mark] for mark in (VERDICTS if self.checking else STATUSES)}

    def worst_first(self) -> list[int]:
        """The index of every row, those to look at first."""
        return sorted(
            range(len(self)), key=lambda i: (_WORST_FIRST.index(self.marks[i]), -self._urgency[i])
        )


def mark_of(solution: Solved) -> str:
    return solution.get("verdict") or solution["status"]


def _urgency(solution: Solved) -> float:
    """Among rows with one mark, the higher comes first."""
    if "verdict" not in solution:
        return -solution["confidence"]
    if solution["wrong_key_chance"] is not None:
        return solution["wrong_key_chance"]
    return _NO_EVIDENCE if solution["note_code"] == solution["reason_code"] else _ODD_KEY
