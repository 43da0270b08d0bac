"""Drawing other numbers for a problem, so that its steps stay as tidy as they were."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Expression, ExpressionError, Negation, Number, apply, leaves
from wordmath.teaching.spelling import written_number
from wordmath.text.reader import Operand

Numbers = dict[Fraction, Fraction]
"""The new value of each quantity that may change, by its old one."""

_MAX_CHOICES = 300
_TRIES_PER_REPAIR = 60
_REPAIRS = 8
_HANDY = 25_200
"""The denominators that school uses divide it: 12 and 25 do, and 11 does not."""
_FINEST = Fraction(1, 10**7)


@dataclass(frozen=True)
class Condition:
    """Something that is true of a tree's value with the old numbers, and must stay true."""

    tree: Expression
    holds: Callable[[Fraction], bool]


def similar_values(operand: Operand, enough: int) -> list[Fraction]:
    """Values about as large, and as round as leaves `enough` of them. They include its own."""
    value = abs(operand.value)
    sign = 1 if operand.value > 0 else -1
    if operand.kind == "fraction":
        return [sign * fraction for fraction in _fractions(value)]
    written = written_number(operand)
    digits = len(str(math.floor(written)))
    low = max(written * Fraction(3, 5), Fraction(10 ** (digits - 1)) if written >= 1 else 0)
    high = min(written * Fraction(8, 5), Fraction(10**digits if written >= 1 else 1))
    if written.denominator == 1 and written < 10:
        low, high = max(written - 4, Fraction(2)), min(max(written + 5, Fraction(8)), Fraction(10))
    elif written < 1:
        low, high = written / 3, min(written * 4, high * 3, Fraction(1))
    found: list[Fraction] = []
    for step in _steps(written):
        multiples = range(math.ceil(low / step), math.ceil(high / step))
        found = [n * step for n in multiples[:: len(multiples) // _MAX_CHOICES + 1]]
        found = [n for n in found if n != 1 and count_places(n) == count_places(written)]
        if len(found) >= (enough // 2 if operand.kind == "percent" else enough):
            break
    return sorted({operand.value * n / written for n in (*found, written)})


def count_places(value: Fraction) -> int | None:
    """None where it has more than six."""
    digits = decimal(value, max_places=6)
    return None if digits is None else len(digits.partition(".")[2])


def _steps(written: Fraction) -> Iterator[Fraction]:
    """1000, 500, 100, 50 and so on, as far as they divide it, down to its last place."""
    size = Fraction(10) ** len(str(math.floor(written)))
    while size > _FINEST:
        yield from (step for step in (5 * size, size) if (written / step).denominator == 1)
        if size <= 1 and (written / size).denominator == 1:
            return
        size /= 10


def _fractions(value: Fraction) -> list[Fraction]:
    """A unit fraction stays one, and a mixed number keeps about its whole part."""
    whole, part = divmod(value, 1)
    nearby = range(max(2, part.denominator // 2), min(max(10, part.denominator * 3 // 2), 200) + 1)
    is_handy = _HANDY % part.denominator == 0
    bottoms = [n for n in nearby if _HANDY % n == 0 or not is_handy]
    parts = {Fraction(top, n) for n in bottoms for top in range(1, n)}
    parts = {p for p in parts if (p.numerator == 1) == (part.numerator == 1)}
    wholes = range(max(whole - 1, 1), whole + 3) if whole else [0]
    near = [n + p for n in wholes for p in parts if part / 3 <= p <= part * 2]
    return sorted({value, *near[:_MAX_CHOICES]})


def draw(
    choices: Mapping[Fraction, Sequence[Fraction]],
    conditions: Sequence[Condition],
    changing: frozenset[int | None],
    rng: random.Random,
    keep: float,
) -> Numbers | None:
    """One attempt: draw every number, then mend the first broken condition, a few times over.

    `changing` has the starts of the leaves that change, and `keep` is each one's chance to stay.
    """
    fresh = {old: [n for n in own if n != old] or [old] for old, own in choices.items()}
    numbers = {old: old if rng.random() < keep else rng.choice(own) for old, own in fresh.items()}

    def holds(condition: Condition) -> bool:
        try:
            return condition.holds(value_with(condition.tree, numbers, changing))
        except ExpressionError:
            return False

    for _ in range(_REPAIRS):
        broken = next((condition for condition in conditions if not holds(condition)), None)
        if broken is None:
            return numbers
        old = rng.choice([leaf.value for leaf in leaves(broken.tree) if leaf.start in changing])
        own = choices[old] if keep else fresh[old]
        for numbers[old] in rng.sample(own, min(len(own), _TRIES_PER_REPAIR)):
            if holds(broken):
                break
    return None


def value_with(tree: Expression, numbers: Numbers, changing: frozenset[int | None]) -> Fraction:
    if isinstance(tree, Number):
        return numbers[tree.value] if tree.start in changing else tree.value
    if isinstance(tree, Negation):
        return -value_with(tree.operand, numbers, changing)
    left = value_with(tree.left, numbers, changing)
    return apply(tree.operator, left, value_with(tree.right, numbers, changing))
