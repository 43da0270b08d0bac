"""The unit of each step of an expression, as far as the words beside its numbers tell."""

import re
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression, Negation, Number, Operation
from wordmath.arithmetic.units import Unit, factor, meanings, name_of, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY
from wordmath.text.reader import Reading


class Dimension(NamedTuple):
    unit: str | None = None
    """None where it is not known, and empty for a plain number."""
    per: str | None = None
    """For a rate, what it is a rate of. It is empty where the text says only "each"."""


PLAIN, UNKNOWN, CLOCK = Dimension(""), Dimension(), Dimension("o'clock")
_SMALLEST_CONVERSION = 7
_COUNTS_A_PLACE = regex(
    rf" (?:ones|tens|hundreds|thousands)\b|个(?:[一十百千万亿]+|{QUANTITY})(?:[和与、,]|组成"
    r"|合起来|是)"
)


class Dimensions:
    """Works out the dimensions of trees over one reading."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._operands = {operand.start: operand for operand in reading.operands}
        self._leaves: dict[int, Dimension] = {}
        self._steps: dict[int, tuple[Operation, Dimension]] = {}
        """By `id`, since a tree is slow to hash. The step is kept, so its id is not used again."""

    def of(self, tree: Expression) -> Dimension:
        if isinstance(tree, Number):
            return self._leaf(tree)
        if isinstance(tree, Negation):
            return self.of(tree.operand)
        if id(tree) not in self._steps:
            self._steps[id(tree)] = tree, self._step(tree)
        return self._steps[id(tree)][1]

    def _step(self, tree: Operation) -> Dimension:
        left, right = self.of(tree.left), self.of(tree.right)
        if tree.operator in "+-":
            return self._sum(left, right)
        if tree.operator in "*/":
            converted = self._converted(tree, left, right)
            return converted or (self._product if tree.operator == "*" else self._ratio)(
                left, right
            )
        if tree.operator == "^" and isinstance(tree.right, Number) and tree.right.value == 2:
            return self._product(left, left)
        return PLAIN if left == PLAIN else UNKNOWN

    def clashes(self, node: Operation) -> bool:
        """Whether it adds or subtracts unlike measures."""
        return node.operator in "+-" and unlike(self.of(node.left).unit, self.of(node.right).unit)

    def _leaf(self, leaf: Number) -> Dimension:
        if leaf.symbol and ":" in leaf.symbol:
            return CLOCK
        if leaf.start is None or leaf.start not in self._operands:
            return PLAIN
        if leaf.start not in self._leaves:
            self._leaves[leaf.start] = self._quantity(leaf.start)
        return self._leaves[leaf.start]

    def _quantity(self, start: int) -> Dimension:
        reading, operand = self._reading, self._operands[start]
        unit = reading.unit(operand)
        is_share = operand.kind == "fraction" and (unit == "分" or not meanings(unit or ""))
        is_multiple = unit == "倍" or reading.words.startswith(" times", reading.places[start] + 1)
        if operand.kind == "percent" or is_share or is_multiple or operand.text == "twice":
            return PLAIN
        if _COUNTS_A_PLACE.match(reading.words, reading.places[start] + 1):
            return PLAIN
        unit, _, per = (unit or "").partition("/")
        return Dimension(unit or None, per or reading.per(operand))

    def _sum(self, left: Dimension, right: Dimension) -> Dimension:
        if left == right == CLOCK:
            return Dimension("分钟" if self._reading.is_chinese else "minutes")
        if CLOCK in (left, right):
            return CLOCK
        if left.unit and right.unit:
            if not same_unit(left.unit, right.unit):
                return UNKNOWN
            return Dimension(left.unit, left.per if left.per == right.per else None)
        return left if left.unit or right == PLAIN else right

    def _converted(self, node: Operation, left: Dimension, right: Dimension) -> Dimension | None:
        """`400 / 1000` is in 千米, if 400 is in 米."""
        constant, measure = (node.right, left) if right == PLAIN else (node.left, right)
        if not isinstance(constant, Number) or constant.start is not None or not measure.unit:
            return None
        if constant.value < _SMALLEST_CONVERSION or not (units := meanings(measure.unit)):
            return None
        wanted = constant.value if node.operator == "*" else 1 / constant.value
        for unit in units:
            side = Fraction(round(unit.size / float(wanted) ** (1 / unit.power)))
            name = name_of(unit._replace(size=int(side)), self._reading.is_chinese)
            if name and factor(measure.unit, name) == wanted:
                return Dimension(_plural(name), measure.per)
        return UNKNOWN

    def _product(self, left: Dimension, right: Dimension) -> Dimension:
        if PLAIN in (left, right):
            return right if left == PLAIN else left
        for rate, count in (left, right), (right, left):
            if rate.per and count.unit and same_unit(rate.per, count.unit):
                return Dimension(rate.unit, count.per)
        if lengths := _lengths(left, right):
            return self._length(lengths[0], lengths[0].power + lengths[1].power)
        if (left.per is None) != (right.per is None):
            return Dimension(right.unit if left.per is None else left.unit)
        return UNKNOWN

    def _ratio(self, left: Dimension, right: Dimension) -> Dimension:
        if right == PLAIN:
            return left
        if not left.unit or not right.unit:
            return UNKNOWN
        if same_unit(left.unit, right.unit):
            return Dimension(_plural(right.per)) if right.per and left.per is None else UNKNOWN
        if lengths := _lengths(left, right):
            return self._length(lengths[0], lengths[0].power - lengths[1].power)
        return Dimension(left.unit, right.unit) if right.per is None else UNKNOWN

    def _length(self, unit: Unit, power: int) -> Dimension:
        if not 1 <= power <= 3:
            return UNKNOWN
        return Dimension(name_of(unit._replace(power=power), self._reading.is_chinese))


def unlike(first: str | None, second: str | None) -> bool:
    """Whether two units are known to differ. Counts of things never do: 只 and 头 add up."""
    if not first or not second or same_unit(first, second):
        return False
    return bool(meanings(first) or meanings(second))


def _lengths(left: Dimension, right: Dimension) -> tuple[Unit, Unit] | None:
    """Both units, if they are powers of one length."""
    first, second = (next(iter(meanings(side.unit or "")), None) for side in (left, right))
    if first and second and first[:2] == second[:2] and first.kind in ("length", "inches"):
        return first, second
    return None


def _plural(name: str) -> str:
    """Abbreviations and Chinese have none."""
    if not re.fullmatch("[a-z]{3,}", name) or name.endswith("s"):
        return name
    if irregular := {"foot": "feet", "child": "children", "person": "people"}.get(name):
        return irregular
    return re.sub("(?<=[^aeiou])y$", "ie", name) + (
        "es" if re.search("(?:ch|sh|x)$", name) else "s"
    )
