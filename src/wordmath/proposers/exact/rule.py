"""What an exact rule is, and the pieces that several of them build with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.equations import Equation
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.proposers.candidate import Candidate
from wordmath.text.problem import Question

CONFIDENCE = 0.99
"""A rule's arithmetic is certain. That it has read the question as it was meant is nearly so."""


@dataclass(frozen=True)
class ExactRule:
    """The tests run each rule on its examples."""

    name: str
    match: Callable[[Question], Candidate | None]
    """It may also raise an `ExpressionError` where it does not apply."""
    examples: dict[str, str | None]
    """Texts, each with the expression that the rule must find, or None where it must keep out."""


def found(tree: Expression, equations: Sequence[Equation] = ()) -> Candidate:
    return Candidate(tree, evaluate(tree), (1.0,), "rule", tuple(equations), CONFIDENCE)


def root(tree: Expression, degree: int) -> Expression:
    return Operation("^", tree, Number(Fraction(1, degree), f"1/{degree}"))
