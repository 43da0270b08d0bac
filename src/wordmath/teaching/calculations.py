"""Whether each `=` of a written working is true. It needs no problem."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from wordmath.arithmetic.tree import (
    PI,
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
    leaves,
    replace_leaves,
)
from wordmath.arithmetic.units import factor, meanings
from wordmath.teaching.written import Line, Side, read_working

Fit = Literal["exact", "converted", "rounded", "runs_on", "false", "unknown"]
"""`runs_on` is `6 × 4 = 24 + 5`, where the next calculation starts from the result."""

_HALF_A_DAY = 12 * 60
_VALUES_OF_PI = (PI, Fraction("3.142"), Fraction(22, 7), Fraction(math.pi))


class Calculation(NamedTuple):
    line: int
    """The place, from 0, of the line on which its right side stands."""
    left: Side
    right: Side
    fit: Fit


def first_miscalculation(text: str) -> Calculation | None:
    """The first `=` in the text that is surely false."""
    return next((c for c in calculations(read_working(text)) if c.fit == "false"), None)


def calculations(lines: Sequence[Line]) -> Iterator[Calculation]:
    """Each two neighbouring sides that have no unknown."""
    for chain in whole_chains(lines):
        for (_, left), (place, right) in pairwise(chain):
            if not left.has_unknown and not right.has_unknown:
                yield Calculation(place, left, right, fit(left, right))


def whole_chains(lines: Sequence[Line]) -> list[list[tuple[int, Side]]]:
    """The chains, joined where they go on over several lines. Each side has its line's place."""
    found: list[list[tuple[int, Side]]] = []
    for place, line in enumerate(lines):
        for index, chain in enumerate(line.chains):
            goes_on = index == 0 and line.continues and found and found[-1][-1][0] == place - 1
            if not goes_on:
                found.append([])
            found[-1] += [(place, side) for side in chain]
    return found


def fit(left: Side, right: Side) -> Fit:
    try:
        value, written = evaluate(left.tree), evaluate(right.tree)
    except ExpressionError:
        return "unknown"
    if right.remainder is not None:
        return _division_fit(left, written, right.remainder)
    if _has_clock(left) or _has_clock(right):
        return _clock_fit(left, right)
    size = factor(left.unit or "", right.unit or "")
    is_conversion = size not in (None, 1) and isinstance(left.tree, Number)
    if value == written and not is_conversion:
        return "exact"
    if size and value * size == written:
        return "converted"
    if right.unit == "折" and value * 10 == written:
        return "converted"
    if is_percentage(right.tree) and value == written * 100 and _has_hundred(left.tree):
        return "converted"  # 9 ÷ 36 × 100 = 25%
    if left.remainder is not None:
        return "rounded" if written in (value, value + 1) else "unknown"
    if any(is_rounding(right, _with_pi(left.tree, pi)) for pi in _VALUES_OF_PI):
        return "rounded"
    if isinstance(left.tree, Operation) and first_leaf(right.tree).value == value:
        return "runs_on"
    return "unknown" if _is_beyond_us(left, right, size) else "false"


def is_rounding(side: Side, value: Fraction) -> bool:
    """Whether a number is the value as far as it is written. After `≈` it may be rounded either
    way, and 350 may stand for 347. A whole number after `=` is never a rounding."""
    number = side.tree
    if not isinstance(number, Number) or "/" in (number.spelling or "/"):
        return False
    digits = re.sub(r"[^\d.]", "", number.spelling or "")
    whole, _, places = digits.partition(".")
    step = Fraction(1, 10 ** len(places)) / (100 if is_percentage(number) else 1)
    if side.is_rounded:
        zeros = 0 if places else len(whole) - len(whole.rstrip("0"))
        return abs(number.value - value) < step or abs(number.value - value) <= step * 10**zeros / 2
    if not places and not is_percentage(number):
        return False
    is_cut_off = 0 < value - number.value < step and (value / step * 1000).denominator > 1
    return abs(number.value - value) <= step / 2 or is_cut_off


def first_leaf(tree: Expression) -> Number:
    return next(leaves(tree))


def is_percentage(tree: Expression) -> bool:
    return isinstance(tree, Number) and (tree.spelling or "").endswith("%")


def as_division(tree: Expression) -> Operation | None:
    """Also for `38/5`, which is read as one number."""
    if isinstance(tree, Number):
        parts = re.fullmatch(r"(\d+) ?/ ?(\d+)", tree.spelling or "")
        return parts and Operation("/", *(Number(Fraction(n), n) for n in parts.groups()))
    return None if isinstance(tree, Negation) or tree.operator != "/" else tree


def _division_fit(left: Side, quotient: Fraction, remainder: Fraction) -> Fit:
    if not (division := as_division(left.tree)):
        return "unknown"
    whole, left_over = divmod(evaluate(division.left), evaluate(division.right))
    return "exact" if whole == quotient and left_over == remainder else "false"


def _has_clock(side: Side) -> bool:
    return any(leaf.symbol == ":" for leaf in leaves(side.tree))


def _clock_fit(left: Side, right: Side) -> Fit:
    """Times of day are in minutes, so a length of time beside them must be too."""
    minutes = []
    for side in left, right:
        lengths = [leaf for leaf in leaves(side.tree) if leaf.symbol != ":"]
        sizes = [size for unit in side.units if (size := factor(unit, "minute"))]
        if len(sizes) != len(lengths):
            is_equal = evaluate(left.tree) == evaluate(right.tree)
            return "exact" if is_equal else "unknown"
        minutes.append(evaluate(_scaled(side.tree, iter(sizes))))
    return "false" if (minutes[0] - minutes[1]) % _HALF_A_DAY else "converted"


def _scaled(tree: Expression, sizes: Iterator[Fraction]) -> Expression:
    return replace_leaves(tree, lambda n: n if n.symbol == ":" else Number(n.value * next(sizes)))


def _with_pi(tree: Expression, pi: Fraction) -> Fraction:
    return evaluate(replace_leaves(tree, lambda n: Number(pi) if n.symbol == "π" else n))


def _has_hundred(tree: Expression) -> bool:
    return any(leaf.value == 100 for leaf in leaves(tree))


def _is_beyond_us(left: Side, right: Side, size: Fraction | None) -> bool:
    """An estimate, mixed units, or words that are no equality: `1 box = 12 pens`, `3/5 = 18`."""
    is_calculation = isinstance(right.tree, Operation)
    if right.is_rounded and is_calculation:
        return True
    if isinstance(left.tree, Number):
        is_share = left.tree.value <= 1 < evaluate(right.tree) or bool(left.unit)
        is_label = is_share if as_division(left.tree) else not right.is_rounded
        return not size and is_label
    if is_calculation and len({unit for unit in left.units if not meanings(unit)}) > 1:
        return True  # 2 pens + 3 books = 4 + 9
    units = {*left.units, *right.units}
    return any(factor(one, other) not in (None, 1) for one in units for other in units)
