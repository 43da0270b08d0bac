"""What every proposer returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import attrgetter
from typing import Literal, Protocol

from wordmath.arithmetic.equations import Equation
from wordmath.arithmetic.tree import Expression
from wordmath.reasons import Reason
from wordmath.text.problem import Question

SourceName = Literal["model", "rule", "second_opinion"]
_PROBABILITY = attrgetter("probability")


@dataclass(frozen=True)
class Candidate:
    """One way to answer a question. The leaves of its tree say which quantities they are."""

    tree: Expression
    value: Fraction
    """The tree's exact value, before any rounding."""
    votes: tuple[float, ...] = (1.0,)
    """The probability that each of the proposer's networks gives this value."""
    source: SourceName = "model"
    equations: tuple[Equation, ...] = ()
    """What was solved to get the tree, where there are unknowns."""
    confidence: float = 0.0
    """The chance that it is right, once the pipeline has weighed it."""
    doubt: Reason | None = None
    """Why it cannot be `solved`, whatever its confidence."""
    is_far_fetched: bool = False
    """Only a wider search than the usual one found it."""

    @property
    def probability(self) -> float:
        return sum(self.votes) / len(self.votes)


Proposal = list[Candidate] | Reason
"""A question's candidates, or why there are none."""


class Proposer(Protocol):
    def propose(self, questions: Sequence[Question]) -> list[Proposal]: ...


def pool(candidates: Iterable[Candidate]) -> list[Candidate]:
    """One candidate for each value, likeliest first: the likeliest tree, with the votes of all."""
    by_value: dict[tuple[int, int], Candidate] = {}
    for candidate in sorted(candidates, key=_PROBABILITY, reverse=True):
        key = candidate.value.as_integer_ratio()  # far quicker to hash than a Fraction
        if first := by_value.get(key):
            votes = zip(first.votes, candidate.votes, strict=True)
            candidate = replace(first, votes=tuple([min(a + b, 1.0) for a, b in votes]))
        by_value[key] = candidate
    return sorted(by_value.values(), key=_PROBABILITY, reverse=True)
