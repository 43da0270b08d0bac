"""How an author comes to a wrong key, and how likely each wrong value is."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Expression, ExpressionError, Operation, evaluate

_TIDY_PLACES = 4
_KINDS = 4
"""A slipped digit, a step left out, the wrong operation, and another row's key are as likely."""


def chance_of_writing(value: Fraction, right: Expression) -> float:
    """That a wrong key is this value through a slip, if `right` is the right expression."""
    structural, digits = _wrong_values(right)
    written = _digits(value)
    is_digit_slip = len(written) == len(digits) and (
        sum(a != b for a, b in zip(written, digits, strict=True)) == 1
    )
    return (structural.get(value, 0) + is_digit_slip / (9 * len(digits))) / _KINDS


def chance_of_copying(value: Fraction) -> float:
    """That a wrong key is this value because it is another row's. Short numbers are common."""
    significant = len(_digits(value).replace(".", "").strip("0")) or 1
    return 0.025 * 0.2 ** (significant - 1) * 0.5 ** (len(_digits(value)) - significant) / _KINDS


def with_a_step_left_out(tree: Expression) -> list[Fraction]:
    """At least one step is left."""
    return _tidy_values((t for t in _shortened(tree) if isinstance(t, Operation)), evaluate(tree))


def with_a_wrong_operation(tree: Expression) -> list[Fraction]:
    return _tidy_values(_other_operations(tree), evaluate(tree))


@lru_cache(maxsize=64)
def _wrong_values(right: Expression) -> tuple[dict[Fraction, float], str]:
    chances: dict[Fraction, float] = {}
    for values in with_a_step_left_out(right), with_a_wrong_operation(right):
        for value in values:
            chances[value] = chances.get(value, 0) + 1 / len(values)
    return chances, _digits(evaluate(right))


def _digits(value: Fraction) -> str:
    return decimal(value, max_places=8) or str(value)


def _shortened(tree: Expression) -> Iterator[Expression]:
    if isinstance(tree, Operation):
        yield from (tree.left, tree.right)
        yield from (Operation(tree.operator, side, tree.right) for side in _shortened(tree.left))
        yield from (Operation(tree.operator, tree.left, side) for side in _shortened(tree.right))


def _other_operations(tree: Expression) -> Iterator[Expression]:
    if isinstance(tree, Operation):
        yield from (Operation(sign, tree.left, tree.right) for sign in "+-*/")
        yield from (Operation(tree.operator, s, tree.right) for s in _other_operations(tree.left))
        yield from (Operation(tree.operator, tree.left, s) for s in _other_operations(tree.right))


def _tidy_values(trees: Iterator[Expression], right: Fraction) -> list[Fraction]:
    """Those that an author would not notice: positive, and as tidy as the right answer."""
    values = set()
    for tree in trees:
        with suppress(ExpressionError):
            values.add(evaluate(tree))
    is_tidy = 10**_TIDY_PLACES % right.denominator == 0
    return sorted(
        value
        for value in values - {right}
        if value > 0 and (10**_TIDY_PLACES % value.denominator == 0 or not is_tidy)
    )
