"""From an expression's value to the answer that is asked for."""

import math
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression, Operation, evaluate
from wordmath.arithmetic.units import factor
from wordmath.proposers.candidate import Candidate
from wordmath.solving.dimensions import Dimensions
from wordmath.text.problem import Question


class Final(NamedTuple):
    answer: Fraction
    remainder: Fraction | None = None
    """Where it is asked for beside the quotient."""


def finish(candidate: Candidate, question: Question) -> Final:
    wanted, value = question.wanted, candidate.value
    if wanted.remainder and (left_over := remainder(candidate.tree, question)) is not None:
        is_alone = wanted.remainder == "alone"
        return Final(left_over) if is_alone else Final(Fraction(math.floor(value)), left_over)
    if wanted.beyond_whole:
        return Final(value % wanted.beyond_whole)
    if wanted.in_tenths:
        value *= 10
    return Final(wanted.rounding.apply(value) if wanted.rounding else value)


def remainder(tree: Expression, question: Question) -> Fraction | None:
    """What a division leaves, in the unit that the question asks it in. None for another tree."""
    if not isinstance(tree, Operation) or tree.operator != "/":
        return None
    amount, divisor = evaluate(tree.left), evaluate(tree.right)
    left_over = (-amount if question.wanted.tops_up else amount) % divisor
    dimensions = Dimensions(question.reading)
    unit = dimensions.of(tree.left).unit or dimensions.of(tree.right).unit
    return left_over * (factor(unit or "", question.wanted.remainder_unit or "") or 1)
