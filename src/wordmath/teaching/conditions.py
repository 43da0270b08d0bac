"""What must stay true when a problem's numbers change, for it to be the same kind of problem."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Expression, Operation, apply, evaluate, operations
from wordmath.patterns import regex
from wordmath.solving.dimensions import Dimensions, unlike
from wordmath.solving.showing import style_of
from wordmath.teaching.drawing import Condition, count_places
from wordmath.text.measures import QUANTITY
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading

_MAX_GROWTH = 4
_SMALL = 20
_AGE = regex(r"岁|\bold\b")
_OLD_AGE = 90


def tidy_steps(tree: Expression, question: Question) -> Iterator[Condition]:
    """Whole stays whole, positive stays positive, and each step stays about as large."""
    wanted, in_fractions = question.wanted, style_of(tree) == "fraction"
    for node in operations(tree):
        is_rounded = node is tree and bool(wanted.rounding or wanted.remainder)
        is_fraction = in_fractions or (node is tree and wanted.form in ("fraction", "ratio"))
        yield Condition(node, _like(evaluate(node), is_rounded, is_fraction))
        if _AGE.search(question.reading.words) and evaluate(node) <= _OLD_AGE:
            yield Condition(node, lambda age: age <= _OLD_AGE)


def same_order(
    operands: Sequence[Operand], tree: Expression, question: Question, unused: Sequence[Operand]
) -> Iterator[Condition]:
    """A part stays below its whole, also where the answer does not use the whole."""
    dimensions = Dimensions(question.reading)
    pairs: list[tuple[Expression, Expression]] = [
        (first.leaf, second.leaf) for first, second in combinations(operands, 2)
    ]
    pairs += [(node, operand.leaf) for node in operations(tree) for operand in unused]
    for first, second in pairs:
        units = dimensions.of(first).unit, dimensions.of(second).unit
        is_alike = not unlike(*units) and (units[0] == "") == (units[1] == "")
        gap = Operation("-", first, second)
        if is_alike and (units[0] == units[1] or None in units) and (old := evaluate(gap)):
            yield Condition(gap, _same_sign(old))


def lowest_terms(reading: Reading) -> Iterator[Condition]:
    """The ratio 5:6 does not become 4:8."""
    for match in re.finditer(f"(?=({QUANTITY}) ?(?::|to) ?({QUANTITY}))", reading.words):
        first, second = (reading.masks[mask].leaf for mask in match.groups())
        is_whole = first.value.denominator == second.value.denominator == 1
        if is_whole and math.gcd(int(first.value), int(second.value)) == 1:
            yield Condition(Operation("gcd", first, second), lambda divisor: divisor == 1)


def restatement(
    operand: Operand, used: Sequence[Operand], trees: Sequence[Expression]
) -> Expression | None:
    """What an unused number repeats: the 30 of "12 boys and 18 girls, 30 in all"."""
    for node in (node for tree in trees for node in operations(tree)):
        if evaluate(node) == operand.amount:
            return node
    for first, second in permutations(used, 2):
        for operator in "+-*":
            if apply(operator, first.amount, second.amount) == operand.amount:
                return Operation(operator, first.leaf, second.leaf)
    return None


def _same_sign(old: Fraction) -> Callable[[Fraction], bool]:
    return lambda new: new * old > 0


def _like(old: Fraction, is_rounded: bool, is_fraction: bool) -> Callable[[Fraction], bool]:
    places, size = count_places(old), abs(old)
    smallest, largest = size / _MAX_GROWTH, size * _MAX_GROWTH
    if size < 1:
        largest = min(largest, Fraction(999, 1000))
    elif size <= _SMALL:
        smallest, largest = Fraction(1001, 1000) if size > 1 else size, max(largest, Fraction(9))

    def holds(new: Fraction) -> bool:
        if not old or new * old <= 0:
            return new == old
        if not smallest <= abs(new) <= largest:
            return False
        if old.denominator == 1:
            return new.denominator == 1
        if is_rounded:
            return new.denominator > 1 and (places is not None or not decimal(new, max_places=2))
        if places is None or (is_fraction and size < _SMALL):
            return 1 < new.denominator <= max(2 * old.denominator, 60)
        return 10 ** max(places, 2 * (size < 1)) % new.denominator == 0

    return holds
