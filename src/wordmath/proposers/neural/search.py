"""The one beam search, on arrays with a row for each living hypothesis of a whole batch.

It yields only complete trees that have an exact value. `tests/slow_search.py` is its oracle.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from wordmath.arithmetic.tree import ExpressionError, apply
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.stepping import Array, Stepper


class Found(NamedTuple):
    """A value, its most probable expression, and the summed probability of its expressions."""

    value: Fraction
    symbols: tuple[int, ...]
    """In pre-order, numbered as `Vocabulary` says."""
    probability: float


def beam_search(
    stepper: Stepper,
    vocabulary: Vocabulary,
    amounts: Sequence[Sequence[Fraction]],
    width: int,
    min_ratio: float,
) -> list[list[Found]]:
    """Each problem's candidates, best first. A complete tree keeps its place in the beam.

    A hypothesis is dropped unless it is more than `min_ratio` times as likely as its problem's
    likeliest. A tree with no exact value, as after a division by zero, is dropped once complete.
    """
    beams = _Beams(vocabulary, amounts, width, min_ratio)
    while True:
        sources, symbols = beams.extend(stepper.score())
        if not len(sources):
            return [_pooled(trees) for trees in beams.finished]
        stepper.advance(sources, symbols)


class _Beams:
    def __init__(
        self,
        vocabulary: Vocabulary,
        amounts: Sequence[Sequence[Fraction]],
        width: int,
        min_ratio: float,
    ) -> None:
        self.vocabulary, self.min_ratio, size = vocabulary, min_ratio, len(amounts)
        # For each problem:
        self.values = [(*vocabulary.constants, *own) for own in amounts]
        self.first_equal = _first_equal_symbols(vocabulary, amounts)
        self.finished: list[list[Found]] = [[] for _ in amounts]
        self.best_finished = np.zeros(size)
        self.room = np.full(size, width)
        # For each living hypothesis, in the order of their problems:
        self.problems = np.arange(size)
        self.probabilities = np.ones(size)
        self.symbols = np.zeros((size, vocabulary.max_nodes), np.int64)
        self.missing = np.ones(size, np.int64)
        """How many leaves would complete it."""
        self.length = 0

    def extend(self, log_probabilities: Array) -> tuple[Array, Array]:
        """Keep the best continuations. Return the source and the symbol of each that lives on."""
        first_equal = self.first_equal[self.problems]
        continued = self._continued(log_probabilities, first_equal)
        sources, choices = self._best(continued)
        is_equal = first_equal[sources] == choices[:, None]
        symbols = np.where(is_equal, log_probabilities[sources], -np.inf).argmax(1)

        self.problems, self.probabilities = self.problems[sources], continued[sources, choices]
        self.symbols = self.symbols[sources]
        self.symbols[:, self.length] = symbols
        self.length += 1
        is_operator = symbols < len(self.vocabulary.operators)
        self.missing = self.missing[sources] + np.where(is_operator, 1, -1)
        is_complete = self.missing == 0
        np.subtract.at(self.room, self.problems[is_complete], 1)
        self._finish(is_complete)
        alive = ~is_complete
        self.problems, self.probabilities = self.problems[alive], self.probabilities[alive]
        self.symbols, self.missing = self.symbols[alive], self.missing[alive]
        return sources[alive], symbols[alive]

    def _continued(self, log_probabilities: Array, first_equal: Array) -> Array:
        """The probability of each hypothesis with each symbol added.

        Equal numbers are one choice, as in training: the first has the probability of them all.
        """
        rows, columns = first_equal.shape
        places = first_equal + columns * np.arange(rows)[:, None]
        probabilities = np.exp(log_probabilities, dtype=np.float64) * self.probabilities[:, None]
        pooled = np.bincount(places.ravel(), probabilities.ravel(), places.size)
        pooled = pooled.reshape(rows, columns)
        is_full = self.missing > self.vocabulary.max_nodes - self.length - 2
        pooled[is_full, : len(self.vocabulary.operators)] = 0
        return pooled

    def _best(self, continued: Array) -> tuple[Array, Array]:
        """The rows and columns of each problem's likeliest, as many as its beam has room for."""
        likeliest = self.best_finished.copy()
        np.maximum.at(likeliest, self.problems, continued.max(1))
        rows, columns = (continued > self.min_ratio * likeliest[self.problems, None]).nonzero()
        problems = self.problems[rows]
        order = np.lexsort((-continued[rows, columns], problems))
        ranks = np.arange(len(problems)) - problems.searchsorted(problems)
        kept = order[ranks < self.room[problems]]
        return rows[kept], columns[kept]

    def _finish(self, complete: Array) -> None:
        for problem, symbols, probability in zip(
            self.problems[complete].tolist(),
            self.symbols[complete, : self.length].tolist(),
            self.probabilities[complete].tolist(),
            strict=True,
        ):
            try:
                value = _value(symbols, self.vocabulary.operators, self.values[problem])
            except ExpressionError:
                self.room[problem] += 1
                continue
            self.finished[problem].append(Found(value, tuple(symbols), probability))
            self.best_finished[problem] = max(self.best_finished[problem], probability)


def _first_equal_symbols(vocabulary: Vocabulary, amounts: Sequence[Sequence[Fraction]]) -> Array:
    """`[problems, symbols]`: for each symbol, the first that stands for the same."""
    start = len(vocabulary.operators)
    constants = {c.as_integer_ratio(): s for s, c in enumerate(vocabulary.constants, start)}
    start += len(vocabulary.constants)
    table = np.tile(np.arange(start + max(1, *map(len, amounts))), (len(amounts), 1))
    for row, own in zip(table, amounts, strict=True):
        first = constants.copy()
        for symbol, amount in enumerate(own, start):
            row[symbol] = first.setdefault(amount.as_integer_ratio(), symbol)
    return table


def _value(symbols: list[int], operators: Sequence[str], values: Sequence[Fraction]) -> Fraction:
    stack: list[Fraction] = []
    for symbol in reversed(symbols):
        if symbol < len(operators):
            stack.append(apply(operators[symbol], stack.pop(), stack.pop()))
        else:
            stack.append(values[symbol - len(operators)])
    return stack[0]


def _pooled(trees: list[Found]) -> list[Found]:
    by_value: dict[tuple[int, int], Found] = {}
    for tree in sorted(trees, key=lambda found: -found.probability):
        key = tree.value.as_integer_ratio()  # far quicker to hash than a Fraction
        if first := by_value.get(key):
            tree = Found(first.value, first.symbols, first.probability + tree.probability)
        by_value[key] = tree if tree.probability <= 1 else tree._replace(probability=1.0)
    return sorted(by_value.values(), key=lambda found: -found.probability)
