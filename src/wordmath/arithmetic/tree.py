"""Expression trees over `Fraction`, and their exact value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from wordmath.errors import WordmathError

OPERATORS = ("+", "-", "*", "/", "^")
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


@dataclass(frozen=True, slots=True)
class Negation:
    operand: Expression


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    left: Expression
    right: Expression


Expression = Number | Negation | Operation


def evaluate(tree: Expression) -> Fraction:
    if isinstance(tree, Number):
        return tree.value
    if isinstance(tree, Negation):
        return -evaluate(tree.operand)
    return apply(tree.operator, evaluate(tree.left), evaluate(tree.right))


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
    else:
        result = _power(left, right)
    if _bits(result) > MAX_BITS:
        raise TooLargeError("the result is too large")
    return result


def leaves(tree: Expression) -> Iterator[Number]:
    if isinstance(tree, Number):
        yield tree
    elif isinstance(tree, Negation):
        yield from leaves(tree.operand)
    else:
        yield from leaves(tree.left)
        yield from leaves(tree.right)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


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
