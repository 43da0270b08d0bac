"""What counts as right."""

from collections.abc import Sequence
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Operation, evaluate, signed_terms
from wordmath.datasets.labelled import LabelledProblem
from wordmath.features.targets import align
from wordmath.text.reader import Operand

TOLERANCE = Fraction(1, 10**4)


def is_right(gold: Fraction | None, *found: Fraction) -> bool:
    """`found` has a value before and after rounding: published sets may give either."""
    return gold is not None and any(abs(value - gold) <= TOLERANCE for value in found)


def answers(problem: LabelledProblem, *found: Fraction) -> bool:
    """As `is_right`; and a user's key may be rounded, as it may for `check`."""
    key = problem.key
    return is_right(problem.answer, *found) or bool(key and any(map(key.matches, found)))


def same_equation(found: Expression, gold: Expression, operands: Sequence[Operand]) -> bool:
    """The same operations on the same numbers, but for the order within sums and products."""
    return _canonical(align(found, operands)) == _canonical(align(gold, operands))


def _canonical(tree: Expression) -> str:
    if not isinstance(tree, Operation):
        return f"[{evaluate(tree)}]"
    if tree.operator not in ("+", "-", "*", "/"):  # a power or a function
        return f"({_canonical(tree.left)}{tree.operator}{_canonical(tree.right)})"
    terms = _terms(tree, "+-" if tree.operator in "+-" else "*/")
    return f"({''.join(sorted(terms))})"


def _terms(tree: Expression, signs: str) -> list[str]:
    return [signs[sign < 0] + _canonical(term) for term, sign in signed_terms(tree, signs)]
