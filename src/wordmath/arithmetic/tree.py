"""Expression trees over `Fraction`, and their exact value."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce

from wordmath.errors import WordmathError

OPERATORS = ("+", "-", "*", "/", "^")
FUNCTIONS = ("gcd", "lcm")
"""Operations that a rule may propose, and no network does."""
PI = Fraction("3.14")
MAX_BITS = 1000
"""No numerator or denominator may be longer, so every value also fits a float."""


class ExpressionError(WordmathError):
    """An expression that cannot be read or has no exact value."""


class ParseError(ExpressionError):
    """Text that is no expression."""


class DivisionByZeroError(ExpressionError):
    """A division by zero, also as a negative power of zero."""


class NonRealError(ExpressionError):
    """An even root of a negative number."""


class IrrationalError(ExpressionError):
    """A root that is no fraction."""


class TooLargeError(ExpressionError):
    """A value of more than `MAX_BITS` bits."""


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction
    spelling: str | None = field(default=None, compare=False)
    """How to print it, such as `25%`; by default as a decimal or a fraction."""
    start: int | None = field(default=None, compare=False)
    """Where its quantity starts in the problem's text; None for a constant."""
    symbol: str | None = field(default=None, compare=False)
    """What people write for it, where that is not its value: `π`, or `14:20` for 860 minutes."""


@dataclass(frozen=True, slots=True)
class Unknown(Number):
    """A leaf of an equation. It has no value until the equation is solved."""

    value: Fraction = Fraction(0)
    name: str = "x"


@dataclass(frozen=True, slots=True)
class Negation:
    operand: Expression


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    left: Expression
    right: Expression
    _value: Fraction | None = field(default=None, init=False, repr=False, compare=False)
    """Kept by `evaluate`: weighing and explaining an answer ask for each step many times."""


Expression = Number | Negation | Operation


def evaluate(tree: Expression) -> Fraction:
    if isinstance(tree, Number):
        if isinstance(tree, Unknown):
            raise ExpressionError(f"{tree.name} is unknown")
        return tree.value
    if isinstance(tree, Negation):
        return -evaluate(tree.operand)
    if (value := tree._value) is None:
        value = apply(tree.operator, evaluate(tree.left), evaluate(tree.right))
        object.__setattr__(tree, "_value", value)
    return value


def apply(operator: str, left: Fraction, right: Fraction) -> Fraction:
    """The exact result of one operation, or an `ExpressionError`."""
    if operator == "+":
        result = left + right
    elif operator == "-":
        result = left - right
    elif operator == "*":
        result = left * right
    elif operator == "/":
        if not right:
            raise DivisionByZeroError("division by zero")
        result = left / right
    elif operator in FUNCTIONS:
        if left.denominator > 1 or right.denominator > 1:
            raise ExpressionError(f"{operator} takes whole numbers")
        result = Fraction((math.gcd if operator == "gcd" else math.lcm)(int(left), int(right)))
    else:
        result = _power(left, right)
    if _bits(result) > MAX_BITS:
        raise TooLargeError("the result is too large")
    return result


def leaves(tree: Expression) -> Iterator[Number]:
    waiting = [tree]
    while waiting:
        if isinstance(node := waiting.pop(), Operation):
            waiting += node.right, node.left
        elif isinstance(node, Negation):
            waiting.append(node.operand)
        else:
            yield node


def operations(tree: Expression) -> Iterator[Operation]:
    """In the order of working: each after those that it needs."""
    if isinstance(tree, Negation):
        yield from operations(tree.operand)
    elif isinstance(tree, Operation):
        yield from operations(tree.left)
        yield from operations(tree.right)
        yield tree


def signed_terms(tree: Expression, signs: str, sign: int = 1) -> Iterator[tuple[Expression, int]]:
    """The terms of a sum, for `+-`, or of a product, for `*/`. Those taken away or divided by
    come with -1, and the others with 1."""
    if isinstance(tree, Operation) and tree.operator in signs:
        yield from signed_terms(tree.left, signs, sign)
        yield from signed_terms(tree.right, signs, sign if tree.operator == signs[0] else -sign)
    else:
        yield tree, sign


def chained(operator: str, terms: Iterable[Expression]) -> Expression:
    """`a + b + c`, from left to right."""
    return reduce(partial(Operation, operator), terms)


def replace_leaves(tree: Expression, change: Callable[[Number], Expression]) -> Expression:
    """`change` is called on each leaf, from left to right."""
    if isinstance(tree, Number):
        return change(tree)
    if isinstance(tree, Negation):
        return Negation(replace_leaves(tree.operand, change))
    left = replace_leaves(tree.left, change)
    return Operation(tree.operator, left, replace_leaves(tree.right, change))


def _bits(value: Fraction) -> int:
    numerator, denominator = value.as_integer_ratio()
    return (abs(numerator) | denominator).bit_length()


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and exponent < 0:
        raise DivisionByZeroError("a negative power of zero")
    if (degree := exponent.denominator) > 1:
        if base < 0 and degree % 2 == 0:
            raise NonRealError("an even root of a negative number")
        root = Fraction(_root(abs(base.numerator), degree), _root(base.denominator, degree))
        base = -root if base < 0 else root
    if (_bits(base) - 1) * abs(exponent.numerator) > MAX_BITS:
        raise TooLargeError("the power is too large")
    return base**exponent.numerator


def _root(number: int, degree: int) -> int:
    if number < 2:
        return number
    if degree < number.bit_length():
        root = 0
        for bit in reversed(range(number.bit_length() // degree + 1)):
            if (root | 1 << bit) ** degree <= number:
                root |= 1 << bit
        if root**degree == number:
            return root
    raise IrrationalError("the root is irrational")
