"""Which one slip turns the right calculation into a wrong value.

The search tries each single change to the tree, so it costs well under a millisecond for most.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
)

SlipCode = Literal[
    "not_rounded",
    "conversion",
    "step_missing",
    "wrong_operation",
    "wrong_number",
    "decimal_point",
    "swapped_digits",
    "digit",
]
_CONVERSIONS = frozenset({7, 10, 12, 16, 24, 60, 100, 1000, 3600, 10_000, 1_000_000})
_POWERS_OF_TEN = frozenset(Fraction(10) ** n for n in range(-4, 5) if n)


class Slip(NamedTuple):
    code: SlipCode
    right: Expression
    """The part of the tree where it happened; a slip of the pen has the answer here."""
    wrong: Expression
    """What was put in its place."""


def find_slip(
    tree: Expression,
    wrong: Fraction,
    numbers: Sequence[Number] = (),
    answer: Fraction | None = None,
) -> Slip | None:
    """The likeliest of `find_slips`, if there is one."""
    return next(find_slips(tree, wrong, numbers, answer), None)


def find_slips(
    tree: Expression,
    wrong: Fraction,
    numbers: Sequence[Number] = (),
    answer: Fraction | None = None,
) -> Iterator[Slip]:
    """Each slip that gives `wrong`, those least likely to fit by chance first.

    `numbers` are the leaves of the text's quantities, used or not. `answer` is the tree's value
    after any rounding that the question asks for. A slipped digit fits many values by chance: any
    two numbers below 10 differ in one.
    """
    value = evaluate(tree)
    answer = value if answer is None else answer
    if wrong == answer:
        return
    if answer != value and _is_rounding_of(wrong, value):
        yield Slip("not_rounded", Number(answer), Number(wrong))
    yield from (slip for slip, _ in changes_that_give(tree, wrong, numbers))
    if code := slip_of_the_pen(answer, wrong):
        yield Slip(code, Number(answer), Number(wrong))


def changes_that_give(
    tree: Expression, value: Fraction, numbers: Sequence[Number]
) -> Iterator[tuple[Slip, Expression]]:
    """Each single change that gives the tree this value, with the changed tree."""
    for change in _unconverted, _left_out, _other_operations, _other_numbers(numbers):
        for slip, changed in _variants(tree, change):
            with suppress(ExpressionError):
                if evaluate(changed) == value:
                    yield slip, changed


def slip_of_the_pen(right: Fraction, wrong: Fraction) -> SlipCode | None:
    """A misplaced point, two neighbouring digits swapped, or one digit changed, lost or doubled."""
    if right == wrong:
        return None
    if right and wrong / right in _POWERS_OF_TEN:
        return "decimal_point"
    first, second = (decimal(value, max_places=8) for value in (right, wrong))
    if first is None or second is None:
        first, second = str(right), str(wrong)
    if len(first) != len(second):
        shorter, longer = sorted((first, second), key=len)
        is_lost = any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer)))
        return "digit" if is_lost and len(shorter) > 1 else None
    places = [i for i, (a, b) in enumerate(zip(first, second, strict=True)) if a != b]
    if len(places) == 1:
        return "digit"
    start = places[0]
    if places == [start, start + 1] and first[start : start + 2] == second[start : start + 2][::-1]:
        return "swapped_digits"
    return None


def _is_rounding_of(written: Fraction, value: Fraction) -> bool:
    """Also the value itself, and the value cut off or rounded up at any place."""
    scales = (10**places for places in range(7))
    return written == value or any(
        written * scale in (math.floor(value * scale), math.ceil(value * scale)) for scale in scales
    )


_Change = Callable[[Expression], Iterable[tuple[SlipCode, Expression]]]


def _variants(tree: Expression, change: _Change) -> Iterator[tuple[Slip, Expression]]:
    """The whole tree with one node changed, for each change of each node, the last step first."""
    for code, changed in change(tree):
        yield Slip(code, tree, changed), changed
    if isinstance(tree, Negation):
        for slip, operand in _variants(tree.operand, change):
            yield slip, Negation(operand)
    elif isinstance(tree, Operation):
        for slip, left in _variants(tree.left, change):
            yield slip, Operation(tree.operator, left, tree.right)
        for slip, right in _variants(tree.right, change):
            yield slip, Operation(tree.operator, tree.left, right)


def _is_conversion(node: Expression) -> bool:
    return isinstance(node, Number) and node.start is None and node.value in _CONVERSIONS


def _unconverted(node: Expression) -> Iterator[tuple[SlipCode, Expression]]:
    if isinstance(node, Operation) and node.operator in ("*", "/"):
        if _is_conversion(node.right):
            yield "conversion", node.left
        elif node.operator == "*" and _is_conversion(node.left):
            yield "conversion", node.right


def _left_out(node: Expression) -> Iterator[tuple[SlipCode, Expression]]:
    if isinstance(node, Operation):
        yield "step_missing", node.left
        yield "step_missing", node.right


def _other_operations(node: Expression) -> Iterator[tuple[SlipCode, Expression]]:
    if not isinstance(node, Operation):
        return
    for operator in "+-*/":
        if operator != node.operator:
            yield "wrong_operation", Operation(operator, node.left, node.right)
        if operator in "-/":
            yield "wrong_operation", Operation(operator, node.right, node.left)


def _other_numbers(numbers: Sequence[Number]) -> _Change:
    def change(node: Expression) -> Iterator[tuple[SlipCode, Expression]]:
        if isinstance(node, Number) and node.start is not None:
            yield from (("wrong_number", other) for other in numbers if other.value != node.value)

    return change
