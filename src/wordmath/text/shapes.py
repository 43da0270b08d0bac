"""A shape's measurements: which length is its radius, and which measurement is asked for."""

import re

from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

_SHAPES = {
    "cube": r"正方体|立方体|\bcube\b",
    "cuboid": r"长方体|\b(?:cuboid|rectangular (?:prism|box|tank|block))",
    "cylinder": r"圆柱|\bcylind",
    "cone": r"圆锥|\b(?:cone|conical)\b",
    "semicircle": r"半圆|\bsemi(?: - )?circ",
    "circle": r"圆(?![柱锥环珠])|\b(?:circle|circular|round|wheel)\b",
    "trapezium": r"梯形|\btrapez",
    "parallelogram": r"平行四边形|\bparallelogram",
    "triangle": r"三角形|\btriang",
    "square": (
        r"正方形|方砖|\bsquare\b(?! (?:[a-z]*met|f[eo]{2}t|ft|inch|in\b|yard|mile|[ck]?m\b|unit))"
    ),
    "rectangle": r"长方形|\brectang",
}
_MEASUREMENTS = {
    "surface": "表面积|surface area",
    "side_area": "侧面积",
    "base_area": "底面积|底面的面积|base area",
    "area": "(?:占地)?面积|area",
    "volume": "[体容]积|volume|capacity",
    "edges": "棱长(?:的?总和|之?和)",
    "perimeter": "周长|perimeter|circumference|distance around",
    "radius": "半径|radius",
    "diameter": "直径|diameter|across",
    "side": "[边棱]长|side lengths?|(?:length of )?(?:each|one|a|its) (?:side|edge)|sides?|edges?",
    "top": "上底",
    "base": "下底|底边?长?|base",
    "length": "长度?|length|long",
    "width": "宽度?|width|breadth|wide",
    "height": "[高深]度?|height|depth|high|tall|deep",
    "turns": "turns|revolutions|rotations|laps",
}
_NAME = "(?<![a-z])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _MEASUREMENTS.items()) + ")(?![a-z])"
_SHAPE = regex("|".join(f"(?P<{name}>{words})" for name, words in _SHAPES.items()))
_ANY_NAME = regex(_NAME)
_BEFORE = regex(
    _NAME + r"(?:[都均也]?[是为有约]*|(?: of (?:an?|the|this)(?: [a-z]+){1,3}(?= is| meas))?"
    r"(?: (?:of|is|are|each|measures?|measuring|that are|length|[:=]))* )$"
)
_AFTER = regex(
    r"(?:[千分厘毫]?米(?=[长宽高深][,的])|(?: -)? (?:[a-z]+ )?(?:in |on )?)"
    + _NAME
    + r"(?! of| is)"
)
_LISTED = regex(
    rf"({Q})(?: [a-z]+)? (?:by|x|\*) ({Q})(?:(?: [a-z]+)? (?:by|x|\*) ({Q}))?"
    rf"|长、?宽[、和]?高?分别是({Q})[^,]{{0,3}}?({Q})(?:[^,]{{0,3}}?({Q}))?"
)
_PARALLEL = regex(rf"(?:parallel sides|bases) (?:of |are |measuring )*({Q})(?: [a-z]+)? and ({Q})")
_ROUND_SOLID = regex(r"\b(?:an?|the|this)(?: [a-z]+)? (?:can|tin|drum|pipe|jar|mug|log|pillar)\b")
_REACH = regex(r"\b(?:tied|tethered) to a (?:post|pole|stake|peg|tree)\b|in (?:every|all) directi")
"""Its one length is a circle's radius."""
_WAY_ROUND = regex(
    r"\b(?:fenc\w+|ribbon|lace|rope|string|trim|edging|tape)\b.* (?:around|round|enclose|surround)"
    r"|\bhow far\b.* (?:(?:one|a|single|full|complete) (?:turn|revolution|rotation|lap)\b"
    r"|once a?round)"
)


def shape_of(reading: Reading, measured: set[str]) -> str | None:
    """The one shape that the text names, or else the one that its measurements imply."""
    named = {match.lastgroup for match in _SHAPE.finditer(reading.words)}
    if named <= {"rectangle"} and {"length", "width", "height"} <= measured:
        return "cuboid"
    if named <= {"circle"} and "height" in measured and _ROUND_SOLID.search(reading.words):
        return "cylinder"
    if named:
        return named.pop() if len(named) == 1 else None
    if measured & {"radius", "diameter"}:
        return (
            None
            if "height" in measured or re.search(r"球|\b(?:ball|sphere)", reading.words)
            else "circle"
        )
    return "rectangle" if {"length", "width"} <= measured else None


def measurements(reading: Reading) -> dict[str, Operand] | None:
    """Each number by what it measures; None unless each measures something else."""
    words = reading.words
    if len(reading.operands) == 1 and _REACH.search(words):
        return {"radius": reading.operands[0]}
    names: dict[str, str] = {}
    for pattern, listed in (_LISTED, ("length", "width", "height")), (_PARALLEL, ("top", "base")):
        if match := pattern.search(words):
            names |= dict(zip(filter(None, match.groups()), listed, strict=False))
    for mask, operand in reading.masks.items():
        place = reading.places[operand.start]
        name = _BEFORE.search(words, max(place - 50, 0), place) or _AFTER.match(words, place + 1)
        if name and name.lastgroup:
            names.setdefault(mask, name.lastgroup)
    found = {name: reading.masks[mask] for mask, name in names.items()}
    return found if len(found) == len(reading.operands) else None


def measurement_asked(asked: str, power: int = 1) -> str | None:
    """The one that the question names and gives no number for, or else that it describes.

    `power` is 2 where it asks for square units, and 3 for cubic ones.
    """
    if _WAY_ROUND.search(asked):
        return "perimeter"
    names = {
        match.lastgroup
        for match in _ANY_NAME.finditer(re.sub("[长正]方[形体]|底面(?!积|的面积)|边形", "", asked))
        if not re.match(rf"(?:[是为]|(?: (?:of|is|are))* )?{Q}", match.string[match.end() :])
        and not re.search(rf"{Q}(?: [a-z]+){{0,2}} $", match.string[: match.start()])
    }
    if not names and re.search("[a-z]{3}", asked):
        return {2: "area", 3: "volume"}.get(power, "way" if "how far" in asked else None)
    return names.pop() if len(names) == 1 else None
