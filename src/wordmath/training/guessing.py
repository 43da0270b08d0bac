"""Expressions that reach a known answer, for problems that come with no equation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice

from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Number,
    Operation,
    evaluate,
    leaves,
)
from wordmath.features.targets import sort_operands
from wordmath.text.measures import QUANTITY
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

MAX_GUESSES = 6
_LARGEST = 1e15
_MAX_LEAVES = 5
_MAX_ROUNDED_LEAVES = 3
_MAX_CHANGES = 2
_MAX_WORK = 4000
"""Lookups for one problem. Beyond this, most of what is found is coincidence."""
_CONSTANTS = {
    "1": "",
    "2": "[圆角梯形径半两相来往倍]|\\b(?:twice|half|pair|both|average|perimeter|triangle|circle)",
    "3": "锥|三角|triangle",
    "3.14": "圆|径|circle",
    "4": "正方|棱长|square",
    "7": "[一每]个?(?:周|星期)|week",
    "10": f"分米|{QUANTITY}角|dime",
    "12": "年.*月|月.*年|dozen|inch|month",
    "60": "时.*分|分.*[时秒]|秒.*分|minute",
    "100": "厘米|cent",
    "1000": "千[米克]|吨|毫升|kilo",
}
"""Each constant, and the words without which it is not tried."""
_LABEL = re.compile(r"(?<=\d{4})年|年级|[月日班]|[(（]\d")

Numbers = tuple[float, ...]
Sketch = float | tuple[str, "Sketch", "Sketch"]


def guess(question: Question, answer: Fraction, known: Sequence[Fraction] = ()) -> list[Expression]:
    """The likeliest expressions whose every step is positive.

    First all of the text's numbers are tried, once each. Failing that, one change is allowed, and
    then two: a number left out, a number used again, or a constant. Where the question rounds,
    what rounds to the answer is tried before any change. `known` has further constants.
    """
    if not 0 < answer < _LARGEST:
        return []
    reading = question.reading
    if question.wanted.in_tenths and answer >= 1:
        answer /= 10
    constants = [Fraction(c) for c, cue in _CONSTANTS.items() if re.search(cue, reading.words)]
    constants = list(dict.fromkeys([*known, *constants]))
    exact = {float(v): v for v in (*constants, *(o.amount for o in reading.operands))}
    search = _Search()

    def sound(sketches: Iterator[Sketch], rounding: Rounding | None) -> list[Expression]:
        trees = {
            sort_operands(_tree(sketch, exact), reading.operands): None
            for sketch in islice(sketches, 20 * MAX_GUESSES)
        }
        return [tree for tree in trees if _is_sound(tree, answer, rounding)]

    for changes in range(_MAX_CHANGES + 1):
        selections = list(_selections(reading, constants, changes))
        right = sound((s for n in selections for s in search.reach(n, float(answer))), None)
        for rounding in () if right or changes else _roundings(question):
            near = (s for n in selections for s in search.near(n, float(answer), rounding))
            right += sound(near, rounding)
        if right:
            return sorted(right, key=_oddness)[:MAX_GUESSES]
    return []


def _roundings(question: Question) -> list[Rounding]:
    """A count that is the quotient of the only two numbers is rounded, whatever the wording."""
    wanted = question.wanted
    if len(question.reading.operands) == 2 and wanted.is_count:
        return [Rounding(Fraction(1), "up"), Rounding(Fraction(1), "down")]
    return [wanted.rounding] if wanted.rounding and not wanted.in_tenths else []


def _selections(reading: Reading, constants: list[Fraction], changes: int) -> Iterator[Numbers]:
    """Leaving out a 1, a number in words or an ordinal is no change, and using a date is one."""
    positive = [operand for operand in reading.operands if operand.amount > 0]
    if len(positive) > _MAX_LEAVES + _MAX_CHANGES:
        return
    needed = [
        -1
        if _LABEL.match(reading.text, o.end)
        else o.amount != 1 and not o.ordinal and any(map(str.isdigit, o.text))
        for o in positive
    ]
    found: dict[Numbers, None] = {}
    for size in range(1, _MAX_LEAVES + 1):
        for places in combinations(range(len(positive)), size):
            extra = changes - needed.count(1) + sum(needed[place] for place in places)
            kept = [positive[place].amount for place in places]
            if extra >= 0 and 2 <= size + extra <= _MAX_LEAVES:
                for more in combinations_with_replacement([*constants, *kept], extra):
                    found[tuple(sorted(map(float, (*kept, *more))))] = None
    yield from sorted(found, key=len)


class _Search:
    """Floats find the candidates quickly; `guess` checks each exactly."""

    def __init__(self) -> None:
        self.work = 0
        self.tables: dict[Numbers, dict[float, list[tuple[float, Sketch]]]] = {}

    def reach(self, numbers: Numbers, target: float) -> Iterator[Sketch]:
        """The expressions with the value `target` that use each of `numbers` once."""
        self.work += 1
        if self.work > _MAX_WORK or not 1e-9 < target < _LARGEST:
            return
        if len(numbers) <= 3:
            yield from (sketch for _, sketch in self.table(numbers).get(_key(target), ()))
            return
        for few, many in _halves(numbers):
            for same in self.table(few).values():
                known = same[0][0]
                for operator, needed, leads in (
                    ("+", target - known, True),
                    ("-", known - target, True),
                    ("-", target + known, False),
                    ("*", target / known, True),
                    ("/", known / target, True),
                    ("/", target * known, False),
                ):
                    for other in self.reach(many, needed):
                        for _, own in same:
                            yield (operator, own, other) if leads else (operator, other, own)

    def near(self, numbers: Numbers, target: float, rounding: Rounding) -> Iterator[Sketch]:
        """The expressions within a step of `target`. What is rounded up or down is a quotient."""
        if len(numbers) > _MAX_ROUNDED_LEAVES:
            return
        for value, same in self.table(numbers).items():
            for _, sketch in same if abs(value - target) < rounding.step else ():
                if rounding.direction == "nearest" or (isinstance(sketch, tuple) and "/" in sketch):
                    yield sketch

    def table(self, numbers: Numbers) -> dict[float, list[tuple[float, Sketch]]]:
        """Every expression over a few numbers, by its value."""
        if numbers not in self.tables:
            table = self.tables[numbers] = {}
            for value, sketch in self._all(numbers):
                if value > 1e-9:
                    table.setdefault(_key(value), []).append((value, sketch))
        return self.tables[numbers]

    def _all(self, numbers: Numbers) -> Iterator[tuple[float, Sketch]]:
        if len(numbers) == 1:
            yield numbers[0], numbers[0]
        for few, many in _halves(numbers):
            for a, left in (item for same in self.table(few).values() for item in same):
                for b, right in (item for same in self.table(many).values() for item in same):
                    yield from (
                        (a + b, ("+", left, right)),
                        (a * b, ("*", left, right)),
                        (a - b, ("-", left, right)),
                        (b - a, ("-", right, left)),
                        (a / b, ("/", left, right)),
                        (b / a, ("/", right, left)),
                    )


def _key(value: float) -> float:
    return round(value, 7)


def _halves(numbers: Numbers) -> list[tuple[Numbers, Numbers]]:
    """The ways to part the numbers in two, the smaller part first."""
    found = {}
    for size in range(1, len(numbers) // 2 + 1):
        for few in combinations(numbers, size):
            rest = list(numbers)
            for number in few:
                rest.remove(number)
            found[few] = tuple(rest)
    return list(found.items())


def _tree(sketch: Sketch, exact: dict[float, Fraction]) -> Expression:
    if isinstance(sketch, tuple):
        return Operation(sketch[0], _tree(sketch[1], exact), _tree(sketch[2], exact))
    return Number(exact[sketch])


def _operations(tree: Expression) -> list[Operation]:
    if not isinstance(tree, Operation):
        return []
    return [tree, *_operations(tree.left), *_operations(tree.right)]


def _is_sound(tree: Expression, answer: Fraction, rounding: Rounding | None) -> bool:
    """It gives the answer, and has no idle step such as `* 1` or `5 / 5`."""
    try:
        value = evaluate(tree)
        return (rounding.apply(value) if rounding else value) == answer and not any(
            (node.operator in "*/" and node.right == Number(Fraction(1)))
            or (node.operator == "*" and node.left == Number(Fraction(1)))
            or (node.operator == "/" and node.left == node.right)
            for node in _operations(tree)
        )
    except ExpressionError:
        return False


def _oddness(tree: Expression) -> float:
    """People divide little, get round numbers on the way, and write from left to right."""
    repeats = sum(count - 1 for count in Counter(leaf.value for leaf in leaves(tree)).values())
    return repeats + sum(
        2
        + (node.operator == "/")
        + (node.operator == "-") / 2
        + (100 % evaluate(node).denominator != 0)
        + (isinstance(node.right, Operation)) / 4
        for node in _operations(tree)
    )
