"""Small systems of linear equations, solved exactly.

Each unknown comes out as an expression in the equations' own numbers, so it has a working like any
other answer. Larger numbers are subtracted from first, so that the steps stay positive.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    Unknown,
    evaluate,
    leaves,
    replace_leaves,
)

MAX_UNKNOWNS = 4
_ONE = Number(Fraction(1))
_CONSTANT = ""


class UnsolvableError(ExpressionError):
    """Equations that are not linear, or that have no solution or many."""


class Equation(NamedTuple):
    left: Expression
    right: Expression

    def __str__(self) -> str:
        return f"{infix(self.left)} = {infix(self.right)}"


class _Term(NamedTuple):
    """A coefficient that is not zero. Its sign is kept out of its tree."""

    sign: int
    tree: Expression


_Sum = dict[str, _Term]
"""The coefficient of each unknown, by its name, and the constant term."""


def unknowns(*trees: Expression) -> list[str]:
    """The name of each leaf that is an unknown, with repeats."""
    return [leaf.name for tree in trees for leaf in leaves(tree) if isinstance(leaf, Unknown)]


def solve_linear(equations: Sequence[Equation]) -> dict[str, Expression]:
    """Each unknown's expression, in the order in which they first appear."""
    mentions = unknowns(*(side for equation in equations for side in equation))
    names = list(dict.fromkeys(mentions))
    if not 0 < len(names) <= MAX_UNKNOWNS:
        raise UnsolvableError(f"there must be from 1 to {MAX_UNKNOWNS} unknowns")
    if len(mentions) == len(equations) == 1:
        left, right = equations[0]
        return {names[0]: isolate(left, right) if unknowns(left) else isolate(right, left)}
    sums = [_add(_expand(left), _expand(Negation(right))) for left, right in equations]
    return {name: _solve_for(name, names, sums) for name in names}


def isolate(side: Expression, other: Expression) -> Expression:
    """Undo the operations around an unknown that stands once, in `side = other`."""
    if isinstance(side, Number):
        return other
    if isinstance(side, Negation):
        return isolate(side.operand, Negation(other))
    inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}.get(side.operator)
    if not inverse:
        raise UnsolvableError("the unknown stands in a power")
    if unknowns(side.left):
        return isolate(side.left, Operation(inverse, other, side.right))
    if side.operator in "+*":
        return isolate(side.right, Operation(inverse, other, side.left))
    return isolate(side.right, Operation(side.operator, side.left, other))


def substitute(tree: Expression, values: dict[str, Expression]) -> Expression:
    """The tree with an expression in place of each unknown."""
    return replace_leaves(tree, lambda n: values[n.name] if isinstance(n, Unknown) else n)


def _solve_for(name: str, names: list[str], sums: list[_Sum]) -> Expression:
    for other in names:
        if other != name:
            sums = _eliminate(other, sums)
    last = next((row for row in sums if name in row), None)
    if last is None or any(_eliminate(name, sums)):
        raise UnsolvableError("the equations have no solution, or many")
    if _CONSTANT not in last:
        return Number(Fraction(0))
    sign, tree = _divide(last[_CONSTANT], last[name])
    return tree if sign < 0 else Negation(tree)  # the constant moves to the other side


def _eliminate(name: str, sums: list[_Sum]) -> list[_Sum]:
    """One equation fewer, and none with this unknown."""
    holders = [row for row in sums if name in row]
    if not holders:
        return sums
    pivot = min(holders, key=lambda row: row[name].tree != _ONE)
    opposite = _Term(-pivot[name].sign, pivot[name].tree)
    return [
        _add(_scale(row, opposite), _scale(pivot, row[name])) if name in row else row
        for row in sums
        if row is not pivot
    ]


def _expand(tree: Expression) -> _Sum:
    if isinstance(tree, Unknown):
        return {tree.name: _Term(1, _ONE)}
    if isinstance(tree, Negation):
        return _scale(_expand(tree.operand), _Term(-1, _ONE))
    if isinstance(tree, Number) or not unknowns(tree):
        value = evaluate(tree)
        term = _Term(1, tree) if value > 0 else _Term(-1, Negation(tree))
        return {_CONSTANT: term} if value else {}
    if tree.operator in ("+", "-"):
        right = tree.right if tree.operator == "+" else Negation(tree.right)
        return _add(_expand(tree.left), _expand(right))
    variable, factor = (tree.right, tree.left) if unknowns(tree.right) else (tree.left, tree.right)
    size = _expand(factor).get(_CONSTANT)
    if tree.operator == "*" and not unknowns(factor):
        return _scale(_expand(variable), size) if size else {}
    if tree.operator == "/" and size and not unknowns(tree.right):
        return {name: _divide(own, size) for name, own in _expand(variable).items()}
    raise UnsolvableError("the equations are not linear")


def _add(first: _Sum, second: _Sum) -> _Sum:
    total = dict(first)
    for name, term in second.items():
        if not (own := total.pop(name, None)):
            total[name] = term
        elif own.sign == term.sign:
            total[name] = _Term(own.sign, Operation("+", own.tree, term.tree))
        elif difference := evaluate(own.tree) - evaluate(term.tree):
            larger, smaller = (own, term) if difference > 0 else (term, own)
            total[name] = _Term(larger.sign, Operation("-", larger.tree, smaller.tree))
    return total


def _scale(row: _Sum, factor: _Term) -> _Sum:
    def times(tree: Expression) -> Expression:
        if tree is _ONE or factor.tree is _ONE:
            return factor.tree if tree is _ONE else tree
        return Operation("*", tree, factor.tree)

    return {name: _Term(term.sign * factor.sign, times(term.tree)) for name, term in row.items()}


def _divide(term: _Term, divisor: _Term) -> _Term:
    tree = term.tree if divisor.tree is _ONE else Operation("/", term.tree, divisor.tree)
    return _Term(term.sign * divisor.sign, tree)
