"""The numbers that a bank takes for granted, as when its crates always hold 48."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from wordmath.text.reader import Reading

MIN_ROWS = 5
MIN_SHARE = 0.8
"""Of the rows that have a word, so many must need the number, for the word to stand for it."""
_MAX_CHANCE = 1e-7
_MAX_NUMBERS = 3
_LARGEST = 100_000

Numbers = tuple[float, ...]


def find_constants(rows: Sequence[tuple[Reading, Fraction]]) -> list[list[Fraction]]:
    """For each reading with its answer, the unstated numbers that its words stand for.

    Many numbers would complete any one row. One that completes nearly every row with some word,
    too often for chance, is a constant.
    """
    cases = {}  # rows with the same numbers and answer are one piece of evidence
    for reading, answer in rows:
        numbers = tuple(sorted(float(o.amount) for o in reading.operands if not o.ordinal))
        if 0 < len(numbers) <= _MAX_NUMBERS:
            cases[numbers, float(answer)] = set(reading.tokens)
    with_word = defaultdict(list)
    for case, words in cases.items():
        chances = _chances(*case)
        for word in words:
            with_word[word].append(chances)
    meanings = {word: _shared(found) for word, found in with_word.items()}
    return [
        sorted({number for word in reading.tokens for number in meanings.get(word, ())})
        for reading, _ in rows
    ]


def _shared(rows: list[dict[float, float]]) -> list[Fraction]:
    """The one least likely by chance; 1/4 is not needed beside 4."""
    counts = Counter(number for chances in rows for number in chances)
    frequent = [n for n, count in counts.items() if count >= max(MIN_ROWS, MIN_SHARE * len(rows))]
    by_chance = {n: math.prod(chances.get(n, 2.0) for chances in rows) for n in frequent}
    found = [number for number in frequent if by_chance[number] < _MAX_CHANCE]
    best = min(found, key=lambda n: (-counts[n], not n.is_integer(), by_chance[n]), default=None)
    return [] if best is None else [Fraction(str(best))]


def _chances(numbers: Numbers, answer: float) -> dict[float, float]:
    """Each number that completes the row, with the share of those of its size that do."""
    if any(math.isclose(value, answer) for value in _values(numbers)):
        return {}
    exact = {round(n, 2) for n in _needed(numbers, answer) if abs(n - round(n, 2)) < 1e-7}
    found = {n for n in exact if 0 < n <= _LARGEST and n not in numbers}
    kinds = Counter(map(_kind, found))
    return {n: min(kinds[_kind(n)] / _size(*_kind(n)), 1.0) for n in found}


def _kind(number: float) -> tuple[int, bool]:
    return math.floor(math.log10(number)), number.is_integer()


def _size(power: int, is_whole: bool) -> float:
    """How many numbers of this kind there are. Those that turn up are mostly quarters."""
    return max(9 * 10.0**power * (1 if is_whole else 4), 9)


def _needed(numbers: Numbers, target: float) -> Iterator[float]:
    """Each x for which some expression of x and all the numbers has the value `target`."""
    if not numbers:
        yield target
    for some, rest in _partitions(numbers):
        for value in _values(some):
            for inner in _results(target, value):
                yield from _needed(rest, inner)


@lru_cache(maxsize=4096)
def _values(numbers: Numbers) -> frozenset[float]:
    if len(numbers) == 1:
        return frozenset(numbers)
    return frozenset(
        result
        for some, rest in _partitions(numbers)
        if rest
        for one in _values(some)
        for other in _values(rest)
        for result in _results(one, other)
    )


def _results(one: float, other: float) -> list[float]:
    """The positive results of one operation, which are also those of undoing one."""
    if one <= 0 or other <= 0:
        return []
    results = (one + other, abs(one - other), one * other, one / other, other / one)
    return [result for result in results if 1e-9 < result < 1e15]


def _partitions(numbers: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    places = range(len(numbers))
    for size in range(1, len(numbers) + 1):
        for some in combinations(places, size):
            rest = tuple(numbers[place] for place in places if place not in some)
            yield tuple(numbers[place] for place in some), rest
