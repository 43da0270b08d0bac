"""The state that each kind of decoder keeps while trees grow, held outside the network.

Every array has a row for each living hypothesis of the whole batch.
"""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from wordmath.features.featurizer import Arrays, collate

Array = NDArray[Any]
_ENCODED_TOKENS, _MIN_ENCODED = 512, 4
_SCORED = 32
"""So many hypotheses are scored at once. Their problems' states then stay in the cache."""
_LOOKED_AT = ("states", "keys", "mask", "candidate_keys", "candidate_mask")
MEMORY = ("start", "states", "keys", "mask", "candidates", "candidate_keys", "candidate_mask")


class Runtime(Protocol):
    """A network, in torch or in ONNX Runtime."""

    def run(self, graph: str, inputs: Arrays) -> list[Array]: ...


def encode(runtime: Runtime, problems: Sequence[Arrays]) -> Arrays:
    """What the decoder needs of each problem.

    The encoder takes a few at a time, which spares it padding and keeps its work in the cache.
    """
    size = max(_ENCODED_TOKENS // max(len(arrays["words"]) for arrays in problems), _MIN_ENCODED)
    groups = [collate(problems[start : start + size]) for start in range(0, len(problems), size)]
    outputs = zip(*(runtime.run("encode", group) for group in groups), strict=True)
    return {name: _joined(parts) for name, parts in zip(MEMORY, outputs, strict=True)}


def _joined(parts: Sequence[Array]) -> Array:
    """One after the other, with the second axis filled up with zeros."""
    if len(parts) == 1:
        return parts[0]
    shape = sum(map(len, parts)), max(part.shape[1] for part in parts), *parts[0].shape[2:]
    whole, start = np.zeros(shape, parts[0].dtype), 0
    for part in parts:
        whole[start : start + len(part), : part.shape[1]] = part
        start += len(part)
    return whole


class Stepper:
    """One encoded batch. It starts with one empty hypothesis for each problem."""

    def __init__(self, runtime: Runtime, memory: Arrays, n_operators: int) -> None:
        self.runtime = runtime
        self.n_operators = n_operators
        self.memory = memory
        self.problems = np.arange(len(self.memory["start"]))
        self._start(self.memory["start"])

    def score(self) -> Array:
        """The log-probabilities `[hypotheses, symbols]` of what comes next."""
        query = {name: rows[:, None] for name, rows in self._query().items()}
        outputs = []
        for start in range(0, len(self.problems), _SCORED):
            part = slice(start, start + _SCORED)
            inputs = {name: self.memory[name].take(self.problems[part], 0) for name in _LOOKED_AT}
            inputs |= {name: rows[part] for name, rows in query.items()}
            outputs.append(self.runtime.run("step", inputs))
        scores, self.contexts = (_joined(parts)[:, 0] for parts in zip(*outputs, strict=True))
        return scores

    def advance(self, sources: Array, symbols: Array) -> None:
        """Hypothesis `i` becomes `sources[i]` with `symbols[i]` added. None is complete then."""
        self.problems = self.problems[sources]
        embeddings = self.memory["candidates"][self.problems, symbols]
        self._advance(sources, embeddings, symbols < self.n_operators)

    def _start(self, start: Array) -> None:
        raise NotImplementedError

    def _query(self) -> Arrays:
        raise NotImplementedError

    def _advance(self, sources: Array, embeddings: Array, is_operator: Array) -> None:
        raise NotImplementedError

    def _run(self, graph: str, **inputs: Array) -> list[Array]:
        return self.runtime.run(graph, inputs)


class _Table:
    """Rows that are only ever added, so that hypotheses can share them by number.

    Row 0 is all zeros, and stands for nothing.
    """

    def __init__(self, width: int, dtype: Any) -> None:
        self.rows, self._size = np.zeros((64, width), dtype), 1

    def add(self, rows: Array) -> Array:
        start, self._size = self._size, self._size + len(rows)
        if self._size > len(self.rows):
            more = np.empty((self._size, self.rows.shape[1]), self.rows.dtype)
            self.rows = np.concatenate([self.rows, more])
        self.rows[start : self._size] = rows
        return np.arange(start, self._size)


_BELOW, _OPERATOR, _LABEL, _LEFT = range(4)


class GoalStepper(Stepper):
    """For `GoalDecoder`. A hypothesis has a goal, and a stack of operators that wait.

    A frame of that stack holds the number of the frame below it, and of three vectors: the
    operator, the label for its right goal, and its left subtree once that is complete.
    """

    def _start(self, start: Array) -> None:
        self.goals, self.tops = start, np.zeros_like(self.problems)
        self.frames, self.vectors = _Table(4, np.int64), _Table(start.shape[1], start.dtype)

    def _query(self) -> Arrays:
        return {"goal": self.goals}

    def _advance(self, sources: Array, embeddings: Array, is_operator: Array) -> None:
        self.goals, self.tops = self.goals[sources], self.tops[sources]
        if len(rows := is_operator.nonzero()[0]):
            self._descend(rows, embeddings[rows], self.contexts[sources[rows]])
        if len(rows := (~is_operator).nonzero()[0]):
            self._climb(rows, embeddings[rows])

    def _descend(self, rows: Array, operators: Array, contexts: Array) -> None:
        """After an operator, go to its left child."""
        self.goals[rows], labels = self._run(
            "split", goal=self.goals[rows], context=contexts, operator=operators
        )
        frames = np.zeros((len(rows), 4), np.int64)
        frames[:, _BELOW] = self.tops[rows]
        frames[:, _OPERATOR] = self.vectors.add(operators)
        frames[:, _LABEL] = self.vectors.add(labels)
        self.tops[rows] = self.frames.add(frames)

    def _climb(self, rows: Array, subtrees: Array) -> None:
        """After a leaf, merge the subtrees that it completes, and go to the next right child."""
        frames, vectors = self.frames.rows[self.tops[rows]], self.vectors.rows
        while len(complete := frames[:, _LEFT].nonzero()[0]):
            (subtrees[complete],) = self._run(
                "merge",
                left=vectors[frames[complete, _LEFT]],
                right=subtrees[complete],
                operator=vectors[frames[complete, _OPERATOR]],
            )
            frames[complete] = self.frames.rows[frames[complete, _BELOW]]
        (self.goals[rows],) = self._run("resume", label=vectors[frames[:, _LABEL]], left=subtrees)
        frames[:, _LEFT] = self.vectors.add(subtrees)
        self.tops[rows] = self.frames.add(frames)


_PARENT, _GRANDPARENT, _SIBLING, _THEN = range(4)


class SequenceStepper(Stepper):
    """For `SequenceDecoder`. A hypothesis has the LSTM's state and cell, and its next node.

    A node still to come holds the numbers of the states of its parent, grandparent and left
    sibling, and the number of the node that comes once its own subtree is complete.
    """

    def _start(self, start: Array) -> None:
        self.states, self.cells = start, np.zeros_like(start)
        self.next_nodes = np.zeros((len(start), 4), np.int64)
        self.nodes, self.history = _Table(4, np.int64), _Table(start.shape[1], start.dtype)

    def _query(self) -> Arrays:
        family = self.next_nodes[:, :_THEN]
        present = (family > 0).astype(self.states.dtype)
        return {"state": self.states, "family": self.history.rows[family], "present": present}

    def _advance(self, sources: Array, embeddings: Array, is_operator: Array) -> None:
        states, nodes = self.states[sources], self.next_nodes[sources]
        self._move_on(nodes, self.history.add(states), is_operator)
        self.states, self.cells = self._run(
            "advance",
            symbol=embeddings,
            feed=self.contexts[sources],
            state=states,
            cell=self.cells[sources],
        )

    def _move_on(self, nodes: Array, own: Array, is_operator: Array) -> None:
        """From `nodes`, whose states are `own`, to the nodes that follow them in pre-order."""
        following = self.nodes.rows[nodes[:, _THEN]]
        is_left = nodes[:, _SIBLING] == 0
        following[is_left, _SIBLING] = own[is_left]
        children = np.zeros_like(nodes)
        children[:, _PARENT], children[:, _GRANDPARENT] = own, nodes[:, _PARENT]
        children[:, _THEN] = self.nodes.add(following)  # as the right child has it
        children[:, _THEN] = self.nodes.add(children)  # after the left child comes the right
        self.next_nodes = np.where(is_operator[:, None], children, following)


STEPPERS = {"goal": GoalStepper, "sequence": SequenceStepper}
