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
    Operation,
    Unknown,
    evaluate,
    leaves,
    replace_leaves,
)
from wordmath.arithmetic.units import (
    UNIT_NAME,
    Unit,
    is_money,
    length_unit,
    meanings,
    same_unit,
    scaled,
)
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.figures import Figure, figure_of
from wordmath.proposers.exact.portions import take_portion
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading
from wordmath.text.shapes import WAY_ROUND, about_shapes, measurement_asked, measurements, shapes_in
from wordmath.text.unnumbered import UNNUMBERED

_MAX_NUMBERS = 5
_POWERS = {
    **dict.fromkeys(("turns", "pace", "minutes", "multiple", "angle"), 0),
    **dict.fromkeys(("area", "surface", "basearea", "sidearea"), 2),
    "volume": 3,
}
"""Of length, where a measurement is no length itself."""
_MENTIONS_A_SIZE = regex(
    r"积|周长|[半直]径|[棱边]长|[平立]方|多少毫?升|\b(?:area|perimeter|circumference|volume|radius|diameter"
    r"|square|cubic|capacity|many (?:milli)?lit|across|a?round|enclose|surround|laps|fenc)"
)
_MORE_TO_IT = regex(
    r"[增减扩缩剪切截削挖拼靠盖每比倍环外剩余铺贴涂刷锯熔铸捏展改分两各共绕滚转倒浸放装墙门]|[最相一][大小等同半样]|周围|围成|[铁铜]丝|四周|小路|水[面深的]|横截|占地|等[底高腰]|来回|往返|一对|对折|没有|圆心(?!角)"
    r"|\b(?:per\b|cut|path|border|increas|decreas|doubl|times|open|without|lid|remain|left|half|twice|both|same|more|less"
    r"|larg|inside|outside|quarter|water|wire|bent|fill|isosceles|identical|wall|corner|gate|curved|lateral"
    r"|on an?(?: [a-z]+)? (?:page|sheet|card|board)|pair|fold|slice|spoke|cent(?:re|er) to|straight"
    r"|no\b|hollow|sold in|week|days?\b"
    r"|again|halves|split|divid|shar[ei]|other|except|but\b|only|against|forms"
    r"|(?:long|short)(?:er)? side"
    r"|arc\b|diagonal|slant|each(?! side| edge| of its))"
)
"""Words of a story that does something to its shape."""
_HARMLESS = {
    "perimeter": r"[绕滚转]|四周|周围|\b(?:border|outside|each (?:turn|rev|rot))",
    "way": "[绕滚转共]|四周",
    "minutes": "[绕滚转]|分钟",
    "turns": r"[绕滚转]|\btimes",
    "area": r"占地|最[大多]|\bwater",
    "volume": r"(?:能|可以?)装|装满|\b(?:water|fill)",
}
"""Those of them that only describe the measurement that is asked for."""
_RATE = regex(
    rf"每(?P<zh>{UNIT_NAME})[^,.{Q[1:-1]}]{{0,8}}(?P<a>{Q})"
    rf"|(?P<b>{Q})(?: [a-z]+)? (?:per|an?|for each|for every|/) (?P<after>{UNIT_NAME})"
    rf"|\b(?:each|every) (?P<before>{UNIT_NAME})[a-z ]{{0,24}} (?:[$£] )?(?P<c>{Q})"
)
_ONCE_ROUND = regex(
    r"周长|一[圈周]|perimeter|circumf|\b(?:a|each|single|full|complete) (?:turn|rev|rot|lap"
    r"|spin)[a-z]*(?<!s)\b"
)
_ASKS_COST = regex(r"\b(?:cost|pay|spend|price)")


def by_formula(question: Question) -> Candidate | None:
    """Every number must be needed, and be a measurement of one figure or a rate for its size."""
    reading, unit = question.reading, question.wanted.unit or ""
    if len(reading.operands) > _MAX_NUMBERS or not _MENTIONS_A_SIZE.search(reading.words):
        return None
    if question.joined is not reading or UNNUMBERED.search(reading.words):
        return None
    words, asked = (about_shapes(text, reading) for text in (reading.words, question.asked))
    words, asked, portion = take_portion(words, asked)
    rate = _RATE.search(words)
    if not rate or not (size := length_unit(rate["zh"] or rate["after"] or rate["before"])):
        size = length_unit(unit)
        name = measurement_asked(asked, words, size.power if size else 1)
        if not name or (unit and (size.power if size else 0) != _POWERS.get(name, 1)):
            return None
        tree = _size(name, size, words, asked, question)
        if tree and portion:
            is_size = name in ("area", "volume")
            tree = Operation(portion[0], tree, reading.masks[portion[1]].leaf) if is_size else None
        return found(tree) if tree else None
    each = reading.masks[rate["a"] or rate["b"] or rate["c"]]
    own = reading.unit(each) or ""
    asks_total = same_unit(unit, own) if unit else is_money(own) and _ASKS_COST.search(asked)
    if portion or not asks_total or (size.power == 1 and not WAY_ROUND.search(words)):
        return None
    words = re.sub("[铺共]", "", words.replace(rate[0], ""))
    tree = _size(("perimeter", "area", "volume")[size.power - 1], size, words, asked, question)
    return found(Operation("*", tree, each.leaf)) if tree else None


def _size(
    name: str, unit: Unit | None, words: str, asked: str, question: Question
) -> Expression | None:
    """The measurement of this name, in this unit or else in the first that the text has."""
    reading = question.reading
    masks, rest = measurements(words, reading.is_chinese)
    if not masks or len(masks) != len(set(re.findall(Q, words))):
        return None
    if not (figure := figure_of(shapes_in(words, {*masks, name}), words, asked)):
        return None
    if name == "perimeter" and masks.keys() & {"turns", "pace"} and not _ONCE_ROUND.search(asked):
        name = "way"
    if (
        "way" in masks and {"turns", "pace"}.isdisjoint((name, *masks)) and WAY_ROUND.search(words)
    ):  # in one turn
        masks["perimeter"] = masks.pop("way")
    explained = f"分米|分别|两位|装有|每条?[边棱]|{figure.explains}|{_HARMLESS.get(name, '$^')}"
    if _MORE_TO_IT.search(re.sub(explained, "", rest)):
        return None
    meant = dict(pair.split(":") for pair in figure.means.split())
    given = {meant.get(own, own): reading.masks[mask] for own, mask in masks.items()}
    name, known = meant.get(name, name), _in_one_unit(given, unit, reading)
    if name in known or len(known) < len(masks) or _is_misnamed(known, figure):
        return None
    tree = _derive(name, known, figure.formulas, question.wanted.pi)
    if not tree or len({leaf.start for leaf in leaves(tree)} - {None}) < len(given):
        return None
    return tree if evaluate(tree) > 0 else None


def _in_one_unit(
    given: dict[str, Operand], target: Unit | None, reading: Reading
) -> dict[str, Expression]:
    """It leaves out a number whose unit does not suit its measurement."""
    known: dict[str, Expression] = {}
    for name, operand in given.items():
        power, written = _POWERS.get(name, 1), reading.unit(operand)
        if power and (own := length_unit(written)):
            target = target or own
            if (own.kind, own.power) == (target.kind, power):
                known[name] = scaled(operand.leaf, Fraction(own.size, target.size) ** power)
        elif not power or (operand.kind in ("integer", "decimal") and _is_bare(operand, written)):
            known[name] = operand.leaf
    return known


def _is_bare(operand: Operand, unit: str | None) -> bool:
    """Digits with no unit. "Twice" is no length, and nor are 5 kg."""
    return not operand.text.isalpha() and not meanings(unit or "")


def _is_misnamed(known: dict[str, Expression], figure: Figure) -> bool:
    """The largest circle in a rectangle is as wide as its shorter side."""
    sides = [evaluate(known[name]) for name in ("width", "length") if name in known]
    return figure.shapes == "circle rectangle" and sides != sorted(sides)


@cache
def _equations(formulas: tuple[str, ...]) -> list[Equation]:
    """The exponent of a root is one number, so that dividing 1 by 2 is no step of the working."""
    exponents = {"half": Number(Fraction(1, 2), "1/2"), "third": Number(Fraction(1, 3), "1/3")}
    return parse_equations(formulas, exponents)


def _derive(
    asked: str, known: dict[str, Expression], formulas: tuple[str, ...], pi: Fraction
) -> Expression | None:
    """Apply each formula that lacks one measurement, until the one that is asked for is known."""

    def filled(leaf: Number) -> Expression:
        if isinstance(leaf, Unknown):
            return known.get(leaf.name, leaf)
        return Number(pi, symbol="π") if leaf.symbol == "π" else leaf

    equations = sorted(_equations(formulas), key=lambda formula: asked not in unknowns(*formula))
    for _ in equations:
        for formula in equations:
            equation = Equation(*(replace_leaves(side, filled) for side in formula))
            if len(unknowns(*equation)) == 1:
                with suppress(ExpressionError):  # a root has a formula of its own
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
        "一个无盖的正方体鱼缸，棱长3分米，表面积是多少？": "3 * 3 * 5",
        "A square has an area of 81 m². How long is each side?": "81 ^ (1/2)",
        "正方体的体积是27立方厘米，棱长是（ ）厘米。": "27 ^ (1/3)",
        "A regular pentagon has a perimeter of 45 m. How long is one side?": "45 / 5",
        "A rug is a quarter circle of radius 6 ft. Find its area.": "3.14 * 6 ^ 2 / 4",
        "圆环的外圆半径是8厘米，内圆半径是6厘米，求面积。": "3.14 * (8 ^ 2 - 6 ^ 2)",
        "A path 1 m wide goes around a pond of radius 4 m. Find the area of the path.": (
            "3.14 * ((4 + 1) ^ 2 - 4 ^ 2)"
        ),
        "在边长8米的正方形中剪一个最大的圆，剩下的面积是多少？": "8 * 8 - 3.14 * (8 / 2) ^ 2",
        "A wheel is 0.5 m across. How many turns does it make in going 157 m?": (
            "157 / (3.14 * 0.5)"
        ),
        "Edging is $2 per foot. What does it cost to edge a round bed 20 feet across?": (
            "3.14 * 20 * 2"
        ),
        "A rectangle is twice as long as it is wide. Its perimeter is 66 cm. Find its width.": (
            "66 / 2 / (2 + 1)"
        ),
        "A pie of radius 6 cm is cut into 4 equal slices. Find the area of one slice.": (
            "3.14 * 6 ^ 2 / 4"
        ),
        "A drum has a radius of 2 m and is 3 m tall. It is half full. Find the volume of oil.": (
            "3.14 * 2 ^ 2 * 3 * 1/2"
        ),
        "A pen is 6 m by 4 m. A barn forms one long side. How much fencing is needed?": None,
        "A path 1 m wide goes around the inside of a circle of radius 4 m. Find its area.": None,
        "A pond is 40 m across. Al walks around it 5 times. How far is one lap?": None,
        "A hexagon has a side of 4 cm. What is its perimeter?": None,
        "一块半圆形菜地靠墙，直径是8米，围上篱笆，篱笆长多少米？": None,
        "一个长方形的长是15厘米，它的面积是多少平方厘米？": None,
        "A square has sides of 4 m. Tiles cost $3. What is its area?": None,
    },
)
