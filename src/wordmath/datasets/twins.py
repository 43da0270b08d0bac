"""Twins: problems with the same text once numbers, spaces and punctuation are dropped."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from wordmath.text.normalizing import normalize
from wordmath.text.reader import NUMBER, read

NEAR_COPY = 0.8
"""Two texts are near copies if they share this much of all their pairs of adjacent words."""
_Pair = tuple[str, str]


def fingerprint(text: str) -> int:
    """The same for texts that differ only in digits. Models store it, so it must never change."""
    return _masked_hash(normalize(text).text)


def fingerprints(text: str) -> set[int]:
    """Twins share one of these. By the reader's tokens, 三个 is 3个, and =多少 is 是多少."""
    words = _words(text)
    return {fingerprint(text), *([_masked_hash("".join(words))] if words else [])}


def short_hash(text: str) -> int:
    """It fits a 64-bit integer."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest())


def _masked_hash(text: str) -> int:
    return short_hash(re.sub(r"\d+", "0", re.sub(r"[\W_]", "", text.casefold())))


@lru_cache(maxsize=2**17)
def _words(text: str) -> tuple[str, ...]:
    """The reader's tokens without punctuation, and with 0 for every number."""
    tokens = read(text, small_numerals="all").tokens
    return tuple("0" if token == NUMBER else token for token in tokens if re.search(r"\w", token))


def twin_groups(texts: Sequence[str]) -> list[list[int]]:
    """The places of the texts, with twins in one group. Each group is in ascending order."""
    leaders = list(range(len(texts)))

    def leader(place: int) -> int:
        while leaders[place] != place:
            leaders[place] = leaders[leaders[place]]
            place = leaders[place]
        return place

    first_with: dict[int, int] = {}
    for place, text in enumerate(texts):
        for mark in fingerprints(text) if text.strip() else ():
            leaders[leader(place)] = leader(first_with.setdefault(mark, place))
    groups = defaultdict(list)
    for place in range(len(texts)):
        groups[leader(place)].append(place)
    return list(groups.values())


class Lookalikes:
    """`text in Lookalikes(texts)` says whether it is a twin or a near copy of one of them."""

    def __init__(self, texts: Iterable[str]) -> None:
        distinct = set(texts)
        self._fingerprints = {mark for text in distinct for mark in fingerprints(text)}
        known = {_pairs(text) for text in distinct}
        self._counts = Counter(pair for pairs in known for pair in pairs)
        self._with_pair: dict[_Pair, list[frozenset[_Pair]]] = defaultdict(list)
        for pairs in known:
            for pair in self._rarest(pairs):
                self._with_pair[pair].append(pairs)

    def __contains__(self, text: str) -> bool:
        if not self._fingerprints.isdisjoint(fingerprints(text)):
            return True
        pairs = _pairs(text)
        others = {other for pair in self._rarest(pairs) for other in self._with_pair.get(pair, ())}
        return any(len(pairs & other) / len(pairs | other) >= NEAR_COPY for other in others)

    def _rarest(self, pairs: frozenset[_Pair]) -> list[_Pair]:
        """One more than a near copy can lack, so two near copies have one of these in common."""
        ordered = sorted(pairs, key=lambda pair: (self._counts[pair], pair))
        return ordered[: len(pairs) - math.floor(NEAR_COPY * len(pairs)) + 1]


def _pairs(text: str) -> frozenset[_Pair]:
    return frozenset(pairwise(_words(text)))
