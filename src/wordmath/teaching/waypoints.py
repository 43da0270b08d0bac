"""The amounts that some way to the answer passes through.

They are the partial sums and products of each step, after multiplying out or taking out a factor.
For `210 ÷ 3 × 6` they are `210 ÷ 3`, `6 ÷ 3` and `210 × 6`.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import TypeVar

from wordmath.arithmetic.tree import Expression, Negation, Number, Operation, leaves, operations

_MAX_PARTS = 6
_Item = TypeVar("_Item")
_Probe = Callable[[Expression], Fraction | None]
_Term = tuple[Fraction, ...]
"""The factors of a product. A divisor is there as its reciprocal."""


def waypoints(tree: Expression, probe: _Probe) -> set[Fraction]:
    """Their probes, without sign. The answer upside down is none, unless it is a step too."""
    found: set[Fraction] = set()
    for node in operations(tree):
        for terms in _terms(node, probe, expand=False), _terms(node, probe, expand=True):
            found |= {abs(value) for value in _partial_sums(terms)}
            for term in terms:
                products = {abs(prod(some, start=Fraction(1))) for some in _subsets(term)}
                found |= products | {1 / value for value in products if value}
    if answer := probe(tree):
        found.discard(abs(1 / answer))
    steps: list[Expression] = [*operations(tree), *leaves(tree)]
    return found | {abs(value) for step in steps if (value := probe(step)) is not None}


def _terms(tree: Expression, probe: _Probe, expand: bool) -> list[_Term]:
    """The tree as a sum of products. Only with `expand` are brackets multiplied out."""
    whole: list[_Term] = [(probe(tree) or Fraction(0),)]
    if isinstance(tree, Number | Negation):
        return whole
    left, right = _terms(tree.left, probe, expand), _terms(tree.right, probe, expand)
    if tree.operator in ("+", "-"):
        return left + (right if tree.operator == "+" else [(Fraction(-1), *t) for t in right])
    if tree.operator == "^" and tree.right == Number(Fraction(2)):
        return _terms(Operation("*", tree.left, tree.left), probe, expand)
    if tree.operator not in ("*", "/"):
        return whole
    keeps_brackets = not expand or len(left) * len(right) > _MAX_PARTS
    if keeps_brackets and len(left) > 1:
        left = [(_total(left),)]
    if (keeps_brackets or tree.operator == "/") and len(right) > 1:
        right = [(_total(right),)]
    if tree.operator == "/":
        right = [tuple(1 / factor for factor in right[0] if factor)]
    return [first + second for first in left for second in right]


def _partial_sums(terms: Sequence[_Term]) -> Iterator[Fraction]:
    for some in _subsets(terms):
        total, shared = _total(some), Counter(some[0])
        for term in some:
            shared &= Counter(term)
        yield total
        if len(some) > 1:
            for factors in _subsets([factor for factor in shared.elements() if factor]):
                yield total / prod(factors)


def _total(terms: Sequence[_Term]) -> Fraction:
    return sum((prod(term, start=Fraction(1)) for term in terms), Fraction(0))


def _subsets(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    """Of many items, only those that stand side by side."""
    for size in range(1, len(items) + 1):
        if len(items) <= _MAX_PARTS:
            yield from combinations(items, size)
        else:
            yield from (items[start : start + size] for start in range(len(items) - size + 1))
