"""The estimate that school teaches: round the numbers first, then calculate."""

from fractions import Fraction

from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Number,
    Operation,
    apply,
    evaluate,
    leaves,
    operations,
)


def estimate(tree: Expression) -> Fraction | None:
    """None where it is the exact value, or the numbers are not all whole."""
    if any(leaf.value.denominator > 1 or leaf.value <= 0 for leaf in leaves(tree)):
        return None
    if any(node.operator not in "+-*/" for node in operations(tree)):
        return None
    try:
        rough = _rough(tree, _leading_place(min(leaf.value for leaf in leaves(tree))))
    except ExpressionError:
        return None
    return rough if rough > 0 and rough != evaluate(tree) else None


def _rough(tree: Expression, place: int) -> Fraction:
    """Terms of a sum are rounded to one place, and factors each to their own first digit."""
    if not isinstance(tree, Operation):
        return _to(evaluate(tree), place)
    if tree.operator in "+-":
        place = _leading_place(min(evaluate(tree.left), evaluate(tree.right)))
        return apply(tree.operator, _rough(tree.left, place), _rough(tree.right, place))
    left, right = (_rough(s, _leading_place(evaluate(s))) for s in (tree.left, tree.right))
    if tree.operator == "*":
        return left * right
    dividend = evaluate(tree.left) if isinstance(tree.left, Number) else left
    quotient = apply("/", dividend, right)  # as if from the nearest number that divides easily
    return _to(quotient, _leading_place(quotient))


def _leading_place(value: Fraction) -> int:
    return 10 ** (len(str(abs(int(value)))) - 1)


def _to(value: Fraction, place: int) -> Fraction:
    return Rounding(Fraction(place), "nearest").apply(value)
