"""What a rewriting rule is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression
from wordmath.text.problem import Question


class Example(NamedTuple):
    text: str
    proposed: str
    rewritten: str | None = None
    """None where the rule must leave the expression alone."""


@dataclass(frozen=True)
class Rule:
    """A correction of what a network proposes. The tests run each rule on its examples."""

    name: str
    rewrite: Callable[[Expression, Question], Expression]
    """It returns the very tree that it was given where it has nothing to change."""
    examples: tuple[Example, ...]
