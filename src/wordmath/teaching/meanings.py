"""What a pupil's numbers stand for, in terms of the problem's quantities.

Two calculations use the same method if they still agree when the quantities are replaced by
arbitrary numbers. A tree's value at those numbers is its probe.
"""

import random
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product

from wordmath.arithmetic.tree import (
    PI,
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    apply,
    evaluate,
    leaves,
    operations,
    replace_leaves,
)
from wordmath.teaching.calculations import as_division, is_percentage
from wordmath.text.reader import Operand

STRAY = -1
"""The `start` of a leaf that comes from nowhere."""
_CONVERSIONS = tuple(map(Fraction, (10, 100, 1000, 10_000, 60, 3600, 12, 24, 7)))
_FACTS = (*map(Fraction, "0 1 2 3 4 1/2 1/3 90 180 360 365 22/7".split()), PI)
_MAX_MEANINGS = 24
_MAX_LEAVES = 40
_RECENT = 8
_SMALL = 12
_ARBITRARY = Fraction(7919, 101)


@dataclass(frozen=True)
class Meaning:
    tree: Expression
    value: Fraction
    """What it comes to without any slip."""
    probe: Fraction
    lines: frozenset[int] = frozenset()
    """The earlier lines that it rests on."""
    size: int = 1
    is_grounded: bool = False
    """It rests on a quantity of the problem."""
    has_stray: bool = False


class Meanings:
    """The quantities of one problem, and the results that a pupil has reached so far."""

    def __init__(
        self, operands: Sequence[Operand], trees: Sequence[Expression], written: Set[Fraction]
    ) -> None:
        """`written` has the numbers that the pupil's calculations start from."""
        nodes = [node for tree in trees for node in operations(tree)]
        own = [leaf for tree in trees for leaf in leaves(tree)]
        self.quantities = [*(o.leaf for o in operands), *(n for n in own if n.start is not None)]
        fixed = {leaf.value for node in nodes for leaf in _must_stay_whole(node)}
        fixed |= {o.amount for o in operands if _is_implicit(o, written)}
        varied = sorted({_identity(leaf) for leaf in self.quantities if leaf.value not in fixed})
        rng = random.Random(0)
        self._arbitrary = {own: Fraction(rng.randrange(10**4, 10**5), 97) for own in varied}
        self._constants = {*_FACTS, *_CONVERSIONS, *(n.value for n in own if n.start is None)}
        self._parts = {part for operand in operands for part in _parts(operand)}
        self._steps = [meaning for node in nodes if (meaning := self.of_tree(node))]
        self._results: list[tuple[Fraction, Sequence[Meaning]]] = []

    def probe(self, tree: Expression) -> Fraction | None:
        def arbitrary(leaf: Number) -> Number:
            if leaf.start == STRAY:  # a total that is merely assumed cancels out
                return Number(leaf.value * _ARBITRARY)
            is_quantity = leaf.start is not None
            return Number(self._arbitrary.get(_identity(leaf), leaf.value)) if is_quantity else leaf

        with suppress(ExpressionError):
            return evaluate(replace_leaves(tree, arbitrary))
        return None

    def of_tree(self, tree: Expression) -> Meaning | None:
        """For a tree whose leaves are tied to the text."""
        if (probe := self.probe(tree)) is None:
            return None
        starts = [leaf.start for leaf in leaves(tree)]
        is_grounded = any(start not in (None, STRAY) for start in starts)
        size, has_stray = len(starts), STRAY in starts
        return Meaning(tree, evaluate(tree), probe, frozenset(), size, is_grounded, has_stray)

    def remember(self, value: Fraction, meanings: Sequence[Meaning]) -> None:
        """From now on, this number may stand for that result."""
        self._results.insert(0, (value, meanings))

    def of_written(self, tree: Expression) -> list[Meaning]:
        """What a pupil's expression may mean, the likeliest first."""
        if isinstance(tree, Number):
            return self._of_number(tree)
        if isinstance(tree, Negation):
            return self.of_written(Operation("-", Number(Fraction(0)), tree.operand))
        pairs = product(self.of_written(tree.left), self.of_written(tree.right))
        found = [combined(tree.operator, *pair) for pair in pairs]
        if times := _as_product(tree):
            found += self.of_written(times)
        return _distinct(found)

    def of_share(self, share: Fraction, value: Fraction) -> list[Meaning]:
        """`10% = 8` says that 8 is that share of something known."""
        wholes = [meaning for whole, meaning in self._known() if whole * share == value]
        return _distinct(combined("*", whole, constant(share)) for whole in wholes)

    def one_step_from(self, meaning: Meaning) -> Iterator[Meaning]:
        """All that one more operation, with a quantity, a result or a constant, makes of it."""
        for _, other in (*self._known(), *((n, constant(n)) for n in self._constants)):
            for operator, pair in product("+-*/", ((meaning, other), (other, meaning))):
                if found := combined(operator, *pair):
                    yield found

    def _known(self) -> list[tuple[Fraction, Meaning]]:
        results = [(value, own[0]) for value, own in self._results[:_RECENT] if own]
        quantities = {leaf.value: self.of_tree(replace(leaf)) for leaf in self.quantities}
        return results + [(value, meaning) for value, meaning in quantities.items() if meaning]

    def _of_number(self, number: Number) -> list[Meaning]:
        value = number.value
        found: list[Meaning | None] = [m for own, ms in self._results if own == value for m in ms]
        found += [self.of_tree(replace(leaf)) for leaf in self.quantities if leaf.value == value]
        found += [step for step in self._steps if step.value == value]
        if division := as_division(number):
            found += [m for m in self.of_written(division) if not (found and m.has_stray)]
        is_traced = any(meaning and meaning.is_grounded for meaning in found)
        if value in self._constants:
            found.append(constant(value))
        if value in self._parts:
            found.append(replace(constant(value), is_grounded=True))
        if not found:
            found = [self.of_tree(Number(value, start=STRAY))]
            found += [constant(value)] if is_percentage(number) else []  # 15% as 10% and 5%
        return _distinct(found if is_traced else [*found, *self._in_the_head(value)])

    def _in_the_head(self, value: Fraction) -> Iterator[Meaning | None]:
        """A step that was not written down, as 2500 for 2.5 kg, or 80% for 20% off."""
        known = self._known()
        sizes = [(size, constant(size)) for size in (*_CONVERSIONS, Fraction(2))]
        one = [(Fraction(1), constant(Fraction(1)))]
        for operators, others in ("*/", sizes), ("+-", one), ("+-*/", known):
            for (a, first), (b, second), operator in product(known, others, operators):
                if a and b and apply(operator, a, b) == value:
                    yield combined(operator, first, second)
                elif b == 1 and operator == "-" and b - a == value:
                    yield combined(operator, second, first)


def constant(value: Fraction) -> Meaning:
    return Meaning(Number(value), value, value)


def combined(operator: str, left: Meaning, right: Meaning) -> Meaning | None:
    """None where it has no value. A tree too large to search is kept as its value alone."""
    try:
        value = apply(operator, left.value, right.value)
        probe = apply(operator, left.probe, right.probe)
    except ExpressionError:
        return None
    size = left.size + right.size
    is_small = size <= _MAX_LEAVES
    return Meaning(
        Operation(operator, left.tree, right.tree) if is_small else Number(value),
        value,
        probe,
        left.lines | right.lines,
        size if is_small else 1,
        left.is_grounded or right.is_grounded,
        left.has_stray or right.has_stray,
    )


def _distinct(meanings: Iterable[Meaning | None]) -> list[Meaning]:
    found: dict[tuple[Fraction, bool, bool], Meaning] = {}
    for meaning in filter(None, meanings):
        found.setdefault((meaning.probe, meaning.is_grounded, meaning.has_stray), meaning)
    return list(islice(found.values(), _MAX_MEANINGS))


def _identity(leaf: Number) -> tuple[Fraction, int]:
    """Equal quantities may be one, restated. But two 2s are kept apart, or `2 × 2` would pass for
    `2 + 2`, as doubling."""
    return leaf.value, (leaf.start or 0) if leaf.value == 2 else 0


def _must_stay_whole(node: Operation) -> Iterator[Number]:
    if node.operator not in "+-*/":
        yield from leaves(node.right if node.operator == "^" else node)


def _is_implicit(operand: Operand, written: Set[Fraction]) -> bool:
    """A method may build on its very value: `÷ 4` for 25%, `5 + 5 + 5` for 3, 20 and 3 for 23."""
    is_split = len(written & {*_parts(operand)}) > 1 or operand.value != operand.amount
    is_simple = operand.kind in ("fraction", "percent") or operand.amount <= _SMALL
    return operand.amount not in written and (is_simple or is_split)


def _parts(operand: Operand) -> Iterator[Fraction]:
    """Numbers that may be written for a piece of a quantity: 20 and 3 of 23, 3 and 4 of 75%."""
    amount = operand.amount
    if operand.value != amount:
        yield operand.value
    if operand.kind in ("fraction", "percent") and amount:
        yield from (Fraction(amount.numerator), Fraction(amount.denominator), amount * 100)
    elif amount.denominator == 1 and amount > 10:
        digits = str(amount)
        parts = [int(digit) * 10**place for place, digit in enumerate(reversed(digits))]
        parts += [int(digits[place:]) for place in range(len(digits))]
        yield from (Fraction(part) for part in parts if 0 < part < amount)


def _as_product(tree: Operation) -> Operation | None:
    """`4 + 4 + 4` is `4 × 3`."""
    terms = list(leaves(tree))
    if {node.operator for node in operations(tree)} != {"+"} or len(set(terms)) > 1:
        return None
    return Operation("*", terms[0], Number(Fraction(len(terms))))
