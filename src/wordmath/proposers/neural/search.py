"""The one beam search. It yields only complete trees that have an exact value."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from wordmath.arithmetic.tree import ExpressionError, apply
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.stepping import Array, Choice, Stepper

_IMPOSSIBLE = -1e8


class Found(NamedTuple):
    """A value, its most probable expression, and the summed probability of its expressions."""

    value: Fraction
    symbols: tuple[int, ...]
    """In pre-order, numbered as `Vocabulary` says."""
    probability: float


class _Pending(NamedTuple):
    """An operator that waits for its operands."""

    below: "_Pending | None"
    operator: str
    left: Fraction | None = None


class _Hypothesis(NamedTuple):
    score: float
    symbols: tuple[int, ...]
    pending: _Pending | None
    missing: int
    """How many leaves would complete it."""


class _Beam:
    """The search for one problem."""

    def __init__(
        self, vocabulary: Vocabulary, amounts: Sequence[Fraction], width: int, state: Any
    ) -> None:
        self.vocabulary, self.width = vocabulary, width
        self.values = dict(enumerate([*vocabulary.constants, *amounts], len(vocabulary.operators)))
        self.alive, self.states = [_Hypothesis(0.0, (), None, 1)], [state]
        self.finished: list[tuple[Fraction, _Hypothesis]] = []
        places = defaultdict(list)
        for symbol, value in self.values.items():
            places[value].append(symbol)
        self.equals = [np.array(same) for same in places.values() if len(same) > 1]

    def extend(self, log_probabilities: Array) -> list[int]:
        """Keep the best continuations; return the hypothesis that each living one came from."""
        scores = log_probabilities[: len(self.alive)].astype(np.float64)
        for same in self.equals:  # equal numbers are one choice, as in training
            pooled, best = np.logaddexp.reduce(scores[:, same], 1), same[scores[:, same].argmax(1)]
            scores[:, same] = -np.inf
            scores[np.arange(len(scores)), best] = pooled
        for row, hypothesis in zip(scores, self.alive, strict=True):
            row += hypothesis.score
            if len(hypothesis.symbols) + hypothesis.missing + 2 > self.vocabulary.max_nodes:
                row[: len(self.vocabulary.operators)] = -np.inf
        parents, self.alive, sources = self.alive, [], []
        room = self.width - len(self.finished)
        for place in np.argsort(-scores, axis=None, kind="stable").tolist():
            source, symbol = divmod(place, scores.shape[1])
            if not room or not (score := float(scores[source, symbol])) > _IMPOSSIBLE:
                break
            try:
                child, value = self._child(parents[source], symbol, score)
            except ExpressionError:
                continue
            room -= 1
            if value is None:
                self.alive.append(child)
                sources.append(source)
            else:
                self.finished.append((value, child))
        return sources

    def _child(
        self, parent: _Hypothesis, symbol: int, score: float
    ) -> tuple[_Hypothesis, Fraction | None]:
        """The hypothesis after `symbol`, and its value if it is complete."""
        symbols, pending = (*parent.symbols, symbol), parent.pending
        if symbol not in self.values:
            pending = _Pending(pending, self.vocabulary.operators[symbol])
            return _Hypothesis(score, symbols, pending, parent.missing + 1), None
        value = self.values[symbol]
        while pending and pending.left is not None:
            value, pending = apply(pending.operator, pending.left, value), pending.below
        if pending:
            return _Hypothesis(
                score, symbols, pending._replace(left=value), parent.missing - 1
            ), None
        return _Hypothesis(score, symbols, None, 0), value

    def candidates(self) -> list[Found]:
        by_value = defaultdict(list)
        for value, hypothesis in sorted(self.finished, key=lambda found: -found[1].score):
            by_value[value].append(hypothesis)
        pooled = [
            Found(value, same[0].symbols, min(sum(math.exp(h.score) for h in same), 1.0))
            for value, same in by_value.items()
        ]
        return sorted(pooled, key=lambda candidate: -candidate.probability)


def beam_search(
    stepper: Stepper, vocabulary: Vocabulary, amounts: Sequence[Sequence[Fraction]], width: int
) -> list[list[Found]]:
    """Each problem's candidates, best first. A complete tree keeps its place in the beam."""
    beams = [_Beam(vocabulary, own, width, stepper.start(i)) for i, own in enumerate(amounts)]
    while active := {i: beam for i, beam in enumerate(beams) if beam.alive}:
        scores, contexts = stepper.score({i: beam.states for i, beam in active.items()})
        choices = []
        for row, (problem, beam) in enumerate(active.items()):
            sources = beam.extend(scores[row])
            for source, hypothesis in zip(sources, beam.alive, strict=True):
                choices.append(
                    Choice(
                        problem, beam.states[source], contexts[row, source], hypothesis.symbols[-1]
                    )
                )
            beam.states = []
        for choice, state in zip(choices, stepper.advance(choices), strict=True):
            beams[choice.problem].states.append(state)
    return [beam.candidates() for beam in beams]
