"""The slow, obvious beam search: an object for each hypothesis, and exact values at every step.

It is the oracle for `wordmath.proposers.neural.search` and `stepping`.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from wordmath.arithmetic.tree import ExpressionError, apply
from wordmath.features.featurizer import Arrays
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Found
from wordmath.proposers.neural.stepping import MEMORY, Array, Runtime

_LOOKED_AT = ("states", "keys", "mask", "candidate_keys", "candidate_mask")
_IMPOSSIBLE = -1e8


class Choice(NamedTuple):
    """A hypothesis that goes on: the symbol it takes, and what `score` gave for it."""

    problem: int
    state: Any
    context: Array
    symbol: int


class Stepper:
    """One encoded batch. States are opaque to the search, and never changed in place."""

    def __init__(self, runtime: Runtime, batch: Arrays, n_operators: int) -> None:
        self.runtime = runtime
        self.n_operators = n_operators
        self.memory = dict(zip(MEMORY, runtime.run("encode", batch), strict=True))

    def start(self, problem: int) -> Any:
        raise NotImplementedError

    def advance(self, choices: Sequence[Choice]) -> list[Any]:
        """The state after each choice. No choice completes its tree."""
        raise NotImplementedError

    def _query(self, state: Any) -> Arrays:
        raise NotImplementedError

    def score(self, beams: dict[int, list[Any]]) -> list[Array]:
        """Log-probabilities `[B, K, C]` and contexts `[B, K, ...]` for each problem's states."""
        width = max(map(len, beams.values()))
        queries = [[self._query(state) for state in beam] for beam in beams.values()]
        rows = [row + row[:1] * (width - len(row)) for row in queries]
        inputs = {
            name: np.array([[query[name] for query in row] for row in rows]) for name in rows[0][0]
        }
        whole = len(beams) == len(self.memory["start"])
        memory = {
            name: self.memory[name] if whole else self.memory[name][list(beams)]
            for name in _LOOKED_AT
        }
        return self.runtime.run("step", inputs | memory)

    def _embedding(self, choice: Choice) -> Array:
        return self.memory["candidates"][choice.problem, choice.symbol]

    def _map(self, graph: str, rows: dict[int, Arrays]) -> dict[int, tuple[Array, ...]]:
        """Run a graph once for many rows."""
        if not rows:
            return {}
        names = next(iter(rows.values()))
        outputs = self.runtime.run(
            graph, {name: np.array([row[name] for row in rows.values()]) for name in names}
        )
        return dict(zip(rows, zip(*outputs, strict=True), strict=True))


class _Frame(NamedTuple):
    """An operator that waits for its subtrees."""

    below: "_Frame | None"
    operator: Array
    label: Array
    left: Array | None = None


class GoalStepper(Stepper):
    """For `GoalDecoder`. A state is a goal and a stack of frames."""

    def start(self, problem: int) -> tuple[Array, None]:
        return self.memory["start"][problem], None

    def _query(self, state: Any) -> Arrays:
        return {"goal": state[0]}

    def advance(self, choices: Sequence[Choice]) -> list[Any]:
        frames = [choice.state[1] for choice in choices]
        operators = {
            i: {"goal": c.state[0], "context": c.context, "operator": self._embedding(c)}
            for i, c in enumerate(choices)
            if c.symbol < self.n_operators
        }
        states = {
            i: (goal, _Frame(frames[i], operators[i]["operator"], label))
            for i, (goal, label) in self._map("split", operators).items()
        }
        subtrees = {i: self._embedding(c) for i, c in enumerate(choices) if i not in operators}
        while complete := {
            i: {"left": frames[i].left, "right": subtree, "operator": frames[i].operator}
            for i, subtree in subtrees.items()
            if frames[i].left is not None
        }:
            for i, (merged,) in self._map("merge", complete).items():
                subtrees[i], frames[i] = merged, frames[i].below
        waiting = {
            i: {"label": frames[i].label, "left": subtree} for i, subtree in subtrees.items()
        }
        for i, (goal,) in self._map("resume", waiting).items():
            states[i] = goal, frames[i]._replace(left=subtrees[i])
        return [states[i] for i in range(len(choices))]


class _Ancestor(NamedTuple):
    parent: "_Ancestor | None"
    state: Array
    left: Array | None = None
    """The state of its left child, once that has been generated."""
    full: bool = False


class SequenceStepper(Stepper):
    """For `SequenceDecoder`. A state is the LSTM's state and cell, and the next node's parent."""

    def start(self, problem: int) -> tuple[Array, Array, None]:
        state = self.memory["start"][problem]
        return state, np.zeros_like(state), None

    def _query(self, state: Any) -> Arrays:
        own, _, parent = state
        grandparent = parent and parent.parent
        family = [
            parent and parent.state,
            grandparent and grandparent.state,
            parent and parent.left,
        ]
        return {
            "state": own,
            "family": np.array([own if other is None else other for other in family]),
            "present": np.array([other is not None for other in family], dtype=own.dtype),
        }

    def advance(self, choices: Sequence[Choice]) -> list[Any]:
        rows = {
            i: {
                "symbol": self._embedding(c),
                "feed": c.context,
                "state": c.state[0],
                "cell": c.state[1],
            }
            for i, c in enumerate(choices)
        }
        advanced = self._map("advance", rows)
        return [(*advanced[i], self._next_parent(choice)) for i, choice in enumerate(choices)]

    def _next_parent(self, choice: Choice) -> _Ancestor:
        state, _, parent = choice.state
        if parent:
            parent = (
                parent._replace(left=state) if parent.left is None else parent._replace(full=True)
            )
        if choice.symbol < self.n_operators:
            return _Ancestor(parent, state)
        while parent.full:
            parent = parent.parent
        return parent


STEPPERS = {"goal": GoalStepper, "sequence": SequenceStepper}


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
