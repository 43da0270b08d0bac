"""The state that each kind of decoder keeps while a tree grows, held outside the network."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wordmath.features.featurizer import Arrays

Array = NDArray[Any]
_LOOKED_AT = ("states", "keys", "mask", "candidate_keys", "candidate_mask")
MEMORY = ("start", "states", "keys", "mask", "candidates", "candidate_keys", "candidate_mask")


class Runtime(Protocol):
    """A network, in torch or in ONNX Runtime."""

    def run(self, graph: str, inputs: Arrays) -> list[Array]: ...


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
