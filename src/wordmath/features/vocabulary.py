"""What a model knows of its training data: words, constants and operators."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any

from wordmath.text.reader import NUMBER

PADDING, UNKNOWN = 0, 1
_SPECIAL = ("<pad>", "<unk>", NUMBER)


@dataclass(frozen=True)
class Vocabulary:
    """A decoder's candidates are numbered: operators, then constants, then a text's operands."""

    language: str
    words: tuple[str, ...]
    characters: tuple[str, ...]
    operators: tuple[str, ...]
    constants: tuple[Fraction, ...]
    max_nodes: int

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def character_ids(self) -> dict[str, int]:
        return {character: index for index, character in enumerate(self.characters)}

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "words": self.words,
            "characters": self.characters,
            "operators": self.operators,
            "constants": [str(constant) for constant in self.constants],
            "max_nodes": self.max_nodes,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Vocabulary":
        return cls(
            stored["language"],
            tuple(stored["words"]),
            tuple(stored["characters"]),
            tuple(stored["operators"]),
            tuple(map(Fraction, stored["constants"])),
            int(stored["max_nodes"]),
        )


@lru_cache(maxsize=20_000)
def edges(token: str) -> tuple[str, str]:
    """What stands in for a word that is unknown: its first and last characters or letters."""
    if token == NUMBER:
        return NUMBER, NUMBER
    width = 3 if token.isascii() else 1
    return token[:width], token[-width:]


def frequent(items: Iterable[str], min_count: int, limit: int) -> tuple[str, ...]:
    counts = Counter(item for item in items if item not in _SPECIAL)
    return _SPECIAL + tuple(item for item, count in counts.most_common(limit) if count >= min_count)


def lookup(ids: dict[str, int], items: Sequence[str]) -> list[int]:
    return list(map(ids.get, items, repeat(UNKNOWN)))
