"""School's formulas for perimeters, areas and volumes, used forwards or backwards."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cache

from wordmath.arithmetic.equations import Equation, solve_linear, unknowns
from wordmath.arithmetic.parsing import parse_equations
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Number,
    Unknown,
    leaves,
    replace_leaves,
)
from wordmath.arithmetic.units import meanings, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.problem import Question
from wordmath.text.shapes import measurement_asked, measurements, shape_of

_ROUND = ("radius = diameter / 2", "perimeter = π * diameter", "perimeter = 2 * π * radius")
_LAPS = "way = perimeter * turns"
_FORMULAS = {
    "rectangle": ("area = length * width", "perimeter = (length + width) * 2", _LAPS),
    "square": ("area = side * side", "perimeter = side * 4", _LAPS),
    "triangle": ("area = base * height / 2",),
    "parallelogram": ("area = base * height",),
    "trapezium": ("area = (top + base) * height / 2",),
    "circle": ("area = π * radius ^ 2", *_ROUND, _LAPS),
    "semicircle": (
        "area = π * radius ^ 2 / 2",
        "perimeter = π * diameter / 2 + diameter",
        _ROUND[0],
    ),
    "cube": ("volume = side * side * side", "surface = side * side * 6", "edges = side * 12"),
    "cuboid": (
        "volume = length * width * height",
        "volume = basearea * height",
        "surface = (length * width + length * height + width * height) * 2",
        "edges = (length + width + height) * 4",
    ),
    "cylinder": (
        "volume = basearea * height",
        "surface = sidearea + basearea * 2",
        "sidearea = perimeter * height",
        "basearea = π * radius ^ 2",
        *_ROUND,
    ),
    "cone": ("volume = basearea * height / 3", "basearea = π * radius ^ 2", *_ROUND),
}
_POWERS = {"area": 2, "surface": 2, "basearea": 2, "sidearea": 2, "volume": 3}
_MENTIONS_A_SIZE = regex(
    r"积|周长|[半直]径|棱长|\b(?:area|perimeter|circumference|volume|radius|diameter"
    r"|square|cubic|across|around|enclose|surround|laps)"
)
_MORE_TO_IT = regex(
    r"[增减扩缩剪切截削挖拼靠盖每比倍环外剩余铺贴涂刷锯熔铸捏展改分两各共绕滚转倒浸放装]|[最相一][大小等同半样]|周围|围成|[铁铜]丝|四周|小路|水[面深的]|横截|占地|等[底高腰]"
    r"|\b(?:per\b|cut|path|border|increas|decreas|doubl|times|open|without|lid|remain|left|half|twice|both|same|more|less"
    r"|larg|inside|outside|quarter|water|wire|bent|fill|isosceles|identical|wall|corner|gate|curved|lateral"
    r"|each(?! side| edge))"
)


def by_formula(question: Question) -> Candidate | None:
    """Every number must be a measurement of one shape, and be needed."""
    reading = question.reading
    if not _MENTIONS_A_SIZE.search(reading.words) or question.joined is not reading:
        return None
    if _MORE_TO_IT.search(re.sub("分米|分别|两位|装有", "", reading.words)):
        return None
    unit = next(iter(meanings(question.wanted.unit or "")), None)
    given, asked = (
        measurements(reading),
        measurement_asked(question.asked, unit.power if unit else 1),
    )
    if not given or any(o.text.isalpha() and not reading.unit(o) for o in given.values()):
        return None  # "twice as long" is no length
    if not asked or not (shape := shape_of(reading, {*given, asked})):
        return None
    asked = _variable(asked, shape)
    if question.wanted.unit and (not unit or unit.power != _POWERS.get(asked, 1)):
        return None
    known = {
        _variable(name, shape): scaled(
            operand.leaf, question.conversions.get(operand.start, Fraction(1))
        )
        for name, operand in given.items()
    }
    tree = None if asked in known else _derive(asked, known, shape, question.wanted.pi)
    if not tree or len({leaf.start for leaf in leaves(tree)} - {None}) < len(given):
        return None
    return found(tree)


def _variable(measurement: str, shape: str) -> str:
    if shape in ("square", "cube") and measurement in ("length", "width", "height"):
        return "side"
    if shape in ("circle", "semicircle") and measurement == "width":
        return "diameter"
    return measurement.replace("_", "")


@cache
def _equations(shape: str) -> list[Equation]:
    return parse_equations(_FORMULAS[shape])


def _derive(
    asked: str, known: dict[str, Expression], shape: str, pi: Fraction
) -> Expression | None:
    """Apply each formula that lacks one measurement, until the one that is asked for is known."""

    def filled(leaf: Number) -> Expression:
        if isinstance(leaf, Unknown):
            return known.get(leaf.name, leaf)
        return Number(pi, symbol="π") if leaf.symbol == "π" else leaf

    formulas = sorted(_equations(shape), key=lambda formula: asked not in unknowns(*formula))
    for _ in formulas:
        for formula in formulas:
            equation = Equation(*(replace_leaves(side, filled) for side in formula))
            if len(unknowns(*equation)) == 1:
                with suppress(ExpressionError):  # a square root
                    known = known | solve_linear([equation])
            if asked in known:
                return known[asked]
    return None


RULE = ExactRule(
    "by_formula",
    by_formula,
    {
        "一个长方形长12米，宽70分米，周长是多少米？": "(12 + 70 / 10) * 2",
        "一张圆桌的直径是1.2米，桌面的面积是多少平方米？": "3.14 * (1.2 / 2) ^ 2",
        "圆锥形沙堆的底面半径是3米，高2米，求体积。（π取3）": "3 * 3 ^ 2 * 2 / 3",
        "一个三角形的面积是24平方厘米，底是8厘米，高是多少厘米？": "24 * 2 / 8",
        "Perimeter of a 9 cm by 2 cm card:": "(9 + 2) * 2",
        "Area of a square lawn 6 m wide:": "6 * 6",
        "A yard has a perimeter of 46 m and is 15 m long. How wide is it?": "46 / 2 - 15",
        "A cube has edges of 4 cm. Work out its surface area.": "4 * 4 * 6",
        "A tin has a radius of 2 cm and is 9 cm tall. Find its volume.": "3.14 * 2 ^ 2 * 9",
        "A wheel has a diameter of 2 ft. How far does it roll in 6 turns?": "3.14 * 2 * 6",
        "A pen is 8 m long and 3 m wide. How much fence will enclose it?": "(8 + 3) * 2",
        "A mat is 5 ft long and 2 ft wide. How many square feet does it cover?": "5 * 2",
        "A pony is tied to a post by a 6 m rope. What area can it reach?": "3.14 * 6 ^ 2",
        "A pen is 8 m long and 3 m wide. How much fence goes around it, but for the gate?": None,
        "A mat is 2 m by 50 cm. What is its area in square centimetres?": "2 * 100 * 50",
        "A mat is 2 m by 3 m. Find its area. Give your answer in cm².": "2 * 100 * 3 * 100",
        "长方形长2米，宽5米，求面积。（结果用平方分米表示）": "2 * 10 * 5 * 10",
        "一个无盖的正方体鱼缸，棱长3分米，表面积是多少？": None,
        "一个长方形的长是15厘米，它的面积是多少平方厘米？": None,
        "A square has sides of 4 m. Tiles cost $3. What is its area?": None,
    },
)
