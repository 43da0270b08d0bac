"""A shape's measurements: which length is its radius, and which measurement is asked for."""

import re
from fractions import Fraction

from wordmath.arithmetic.units import UNIT_NAME, length_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.measures import unit_at
from wordmath.text.reader import Reading

POLYGONS = {
    3: "等边三角形|正三角形|equilateral(?: triang)?",
    4: "菱形|rhombus",
    5: "正五边形|regular pentagon",
    6: "正六边形|regular hexagon",
    7: "正七边形|regular (?:hept|sept)agon",
    8: "正八边形|regular octagon",
    9: "正九边形|regular nonagon",
    10: "正十边形|regular decagon",
    12: "正十二边形|regular dodecagon",
}
"""Those whose sides are all equal, by how many they have."""
_SHAPES = {
    **{f"polygon{sides}": words for sides, words in POLYGONS.items()},
    "cube": rf"正方体|立方体|\bcube\b|\bcubi(?:c|cal) (?!unit|{UNIT_NAME})",
    "cuboid": r"长方体|\b(?:cuboid|rectangular (?:prism|box|tank|block))",
    "cylinder": r"圆柱|\bcylind",
    "cone": r"圆锥|\b(?:cone|conical)\b",
    "semicircle": r"半圆|\b(?:semi|half)(?: - | )?circ",
    "quadrant": r"\bquarter(?: -)? circ|\bquadrant",
    "sector": r"扇形|\bsector(?: of an? circle)?",
    "circle": r"圆(?![柱锥珠心])|\b(?:circles?|circular|wheel)\b"
    r"|\bround\b(?! (?:the|an?|its?|his|her)\b)",
    "trapezium": r"梯形|\btrapez",
    "parallelogram": r"平行四边形|\bparallelogram",
    "triangle": r"三角形|\btriang",
    "square": rf"正方形|方砖|\bsquare\b(?! (?:{UNIT_NAME}|unit))",
    "rectangle": r"长方形|\brectang",
    "other": r"边形|球|\b(?:[a-z]+gon|ball|sphere|hemisphere|oval|prism|pyramid)",
}
_OUTER, _INNER = (
    "外圆?的?|大圆的?|(?:outer|outside|external) ",
    "内圆?的?|小圆的?|(?:inner|inside|internal) ",
)
_MEASUREMENTS = {
    "surface": "表面积|surface area",
    "sidearea": "侧面积|(?:curved|lateral)(?: surface)? area",
    "basearea": "底面积|底面的面积|base area|area of (?:the|its) base",
    "area": "(?:占地)?面积|area",
    "volume": "[体容]积|volume|capacity",
    "edges": "棱长(?:的?总和|之?和)",
    "perimeter": "周长|一[周圈]的?长度?|perimeter|circumference|distance a?round",
    "outerradius": f"(?:{_OUTER})(?:半径|radius)",
    "innerradius": f"(?:{_INNER})(?:半径|radius)",
    "outerdiameter": f"(?:{_OUTER})(?:直径|diameter)",
    "innerdiameter": f"(?:{_INNER})(?:直径|diameter)",
    "radius": "半径|radius",
    "diameter": "直径|diameter|across|from (?:edge|side) to (?:edge|side)",
    "angle": "圆心角|angle",
    "side": "[边棱]长|(?:side|edge) lengths?"
    "|(?:length of )?(?:(?:each|a|an|the|its|of) )+(?:side|edge)s?|sides?|edges?",
    "top": "上底",
    "base": "下底|底边?长?|base(?! radius| diameter)",
    "length": "长度?|length|long",
    "width": "宽度?|width|breadth|wide",
    "height": "[高深]度?|height|depth|high|tall|deep",
    "turns": "turns|revolutions|rotations|laps|times(?= a?round)|(?<=many )times",
}
_NAME = "(?<![a-z])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _MEASUREMENTS.items()) + ")(?![a-z])"
_SHAPE = regex("|".join(f"(?P<{name}>{words})" for name, words in _SHAPES.items()))
_ANY_NAME = regex(_NAME)
_LEADS_TO_NUMBER = regex(
    r"[都均也]?[是为有约]*"
    r"|(?:(?: [a-z']+| -){0,8} (?:is|are|was|measures?))?"
    r"(?: (?:of|each|measuring|about|length|[:=]))* "
)
"""From a measurement's name to its number."""
_AFTER = regex(
    r"(?:[千分厘毫]?米(?=[长宽高深][,的])|(?: -)? (?:[a-z]+ (?:\. )?){0,2}?(?:- )?(?:in |on )?)"
    + _NAME
    + r"(?! of| is)"
)
_ITS_WIDTH = "(?:it is wide|(?:its|the) (?:width|breadth))"
_PHRASES = (
    (
        regex(rf"({Q})(?: [a-z]+)? (?:by|x|\*) ({Q})(?:(?: [a-z]+)? (?:by|x|\*) ({Q}))?"),
        ("length", "width", "height"),
    ),
    (
        regex(rf"长、?宽[、和]?高?分别是({Q})[^,]{{0,3}}?({Q})(?:[^,]{{0,3}}?({Q}))?"),
        ("length", "width", "height"),
    ),
    (
        regex(rf"(?:parallel sides|bases) (?:of |are |measuring )*({Q})(?: [a-z]+)? and ({Q})"),
        ("top", "base"),
    ),
    (
        regex(rf"(?:legs (?:of |are )|{Q}条直角边(?:的?长)?分别[是为])({Q})[^.]{{1,16}}?({Q})"),
        ("base", "height"),
    ),
    (regex(rf"长是宽的({Q})倍|({Q}) (?:times )?(?:as long as )?{_ITS_WIDTH}"), ("multiple",)),
    (
        regex(rf"长比宽[多长]({Q})|({Q}) [a-z]+ (?:more|longer|greater) than {_ITS_WIDTH}"),
        ("excess",),
    ),
    (
        regex(rf"每分钟?[可以能约]*[转滚]动?({Q})[圈周]|({Q}) [a-z]+s (?:per|a|each|every) minute"),
        ("pace",),
    ),
    (regex(rf"({Q})(?:分钟| minutes)"), ("minutes",)),
    (regex(rf"\b(?:along|down) an? ({Q}) (?:- )?[a-z]+ (?:long )?(?:path|road|track)"), ("way",)),
    (regex(rf"\bradii (?:of |are )?({Q})(?: [a-z]+)? and ({Q})"), ("outerradius", "innerradius")),
    (regex(rf"({Q}) {UNIT_NAME} (?:all the way )?a?round(?= [,.])"), ("perimeter",)),
    (
        regex(
            rf"\b(?:turn|rotat|revolv|spin|spun|roll|a?round)[a-z]*(?: [a-z]+){{0,2}} ({Q}) times"
        ),
        ("turns",),
    ),
    (
        regex(rf"({Q})[圈周](?!长)|({Q}) (?:laps|times a?round|(?=a?round (?:the|an?|it)\b))"),
        ("turns",),
    ),
    (
        regex(
            rf"(?:前进|行驶|通过|经过|[走行跑骑滚])[了过完]?(?:一座)?(?:全?长)?({Q})[千厘分]?米"
            r"|\b(?:(?:travel|roll|go|cover|mov|walk|run|rid|cycl)[a-z]*|distance of|journey of"
            r"|(?<=make )in) "
            rf"({Q}) (?!times|square|sq|cubic){UNIT_NAME}(?<![23])"
        ),
        ("way",),
    ),
)
"""Wordings that name their numbers, each with the names in the order of its groups."""
_REACH = regex(
    r"[拴栓系]在|射程|\b(?:tied|tethered|chained) to an?(?: [a-z]+)? (?:post|pole|stake|peg|tree)\b"
    r"|in (?:every|all|any) directi|\b(?:lead|leash|tether|rope|chain)\b.* (?:roam|graze|reach)$"
)
"""Its one length is a circle's radius."""
_COMPASS = regex(rf"(?:圆规)?的?(?:{Q}|两)个?脚(?:尖)?(?:之?间|叉开|张开)的距离")
_ONE_OF = regex(
    rf"({Q})(?= (?:(?:complete|full|whole|single) )?(?:turn|revolution|rotation|lap|spin|side|edge"
    r"|slice|piece|face"
    r"|of|its)\b)"
)
_PART_OF_CIRCLE = regex(rf"({Q})(?:个?圆(?![柱锥])|(?: -| of a| a)? circle)")
_NUMBER_OF_SIDES = regex(rf"\( (?:a )?{Q} - sided[a-z ]*\)|{Q}(?= concentric)")
WAY_ROUND = regex(
    r"篱笆|栅栏|[护围]栏|[花金属]边|[围绕镶][^,.]*一[圈周]|[转滚走跑]动?一[圈周]"
    r"|\b(?:fenc|edging|enclose|surround|rim\b|a?round (?:the|it|its|an?|his|her)\b|once a?round"
    r"|(?:a|each|single|full|complete) (?:turn|revolution|rotation|lap|spin)\b|(?:turns"
    r"|rotates) once"
    r"|to edge|along (?:the|its) edge|way a?round)"
)
_ASKS_A_LENGTH = regex(r"多[长远]|米|\b(?:how (?:far|long|much|many)|length|distance)\b")


def about_shapes(words: str, reading: Reading) -> str:
    """Without the numbers that measure nothing: "one side", "half circle", 圆规两脚."""

    def part_of_circle(match: re.Match[str]) -> str:
        names = {Fraction(1, 2): "semicircle", Fraction(1, 4): "quadrant"}
        return names.get(reading.masks[match[1]].amount, match[0])

    words = _ONE_OF.sub(lambda one: "a" if reading.masks[one[1]].amount == 1 else one[0], words)
    words = _PART_OF_CIRCLE.sub(part_of_circle, _NUMBER_OF_SIDES.sub("", words))
    if "semi" in words:
        words = re.sub("straight (?:edge|side)", "diameter", words)
    words = re.sub(r"distance from \w+ cent\w+ [a-z ]*to (?:the|its) edge", "radius", words)
    words = re.sub(r"compass(?:es)? (?:is |are )?(?:set|opened) to", "radius", words)
    return _COMPASS.sub("半径", words)


def shapes_in(words: str, measured: set[str]) -> set[str]:
    """The shapes that the text names, or else the one that its measurements imply."""
    named = {match.lastgroup or "" for match in _SHAPE.finditer(words)}
    is_round = any(name.endswith(("radius", "diameter")) for name in measured)
    if named <= {"rectangle"} and {"length", "width", "height"} <= measured:
        return {"cuboid"}
    if named <= {"circle"} and "height" in measured:
        is_solid = re.search(r"\b(?:can|tin|drum|pipe|jar|mug|log|pillar|tank|barrel)\b", words)
        return {"cylinder"} if is_solid else set()
    if len(named) == 2 and named & {"cylinder", "cone"}:  # its circular base
        return named - {"circle"}
    if named:
        return named
    if is_round or "circumference" in words:
        return {"circle"}
    return {"rectangle"} if {"length", "width"} <= measured else set()


def measurements(words: str, chinese: bool) -> tuple[dict[str, str], str]:
    """The mask of each number that has a name, by that name; and the words that no phrase took.

    Of two numbers with one name, only one is given.
    """
    masks = re.findall(Q, words)
    if len(masks) == 1 and _REACH.search(words):
        return {"radius": masks[0]}, words
    names: dict[str, str] = {}
    for pattern, listed in _PHRASES:
        if match := pattern.search(words):
            names |= dict(zip(filter(None, match.groups()), listed, strict=False))
            words = words.replace(match[0], " ".join(re.findall(Q, match[0])))
    for number in re.finditer(Q, words):
        if number[0] not in names and (name := _name_of(words, number.start(), chinese)):
            names[number[0]] = name
    if len(masks) == 1 and not names and WAY_ROUND.search(words):  # so much fence goes round it
        names[masks[0]] = "perimeter"
    return {name: mask for mask, name in names.items()}, words


def _name_of(words: str, place: int, chinese: bool) -> str | None:
    after = _AFTER.match(words, place + 1)
    for before in reversed([*_ANY_NAME.finditer(words, max(place - 80, 0), place)]):
        is_adjective = before[0] in ("long", "wide", "high", "tall", "deep", "across")
        if after and re.search(r"\b(?:that|which)\b", words[before.end() : place]):
            break  # the area of a rug that is 6 feet across
        if not is_adjective and _LEADS_TO_NUMBER.fullmatch(words, before.end(), place):
            return before.lastgroup
    if after:
        return after.lastgroup
    unit = length_unit(unit_at(words, place, chinese))
    return {2: "area", 3: "volume"}.get(unit.power) if unit else None


def measurement_asked(asked: str, words: str, power: int = 1) -> str | None:
    """The one that the question names and gives no number for, or else that it describes.

    `power` is 2 where it asks for square units, and 3 for cubic ones.
    """
    plain = re.sub("[长正]方[形体]|底面(?!积|的面积)|边形", "", asked)
    names = {
        match.lastgroup
        for match in _ANY_NAME.finditer(plain)
        if not re.match(rf"(?:[是为]|(?: (?:of|is|are))* )?{Q}", plain[match.end() :])
        and not re.search(rf"{Q}(?: -)?(?: [a-z]+){{0,2}} $", plain[: match.start()])
    }
    if re.search("(?:多少|几)[圈周]", asked):
        return "turns"
    if re.search("(?:多少|几)分钟|how many minutes", asked):
        return "minutes"
    if power == 1 and names <= {"length", "side"} and _ASKS_A_LENGTH.search(asked):
        is_of_a_side = re.search(r"[边棱]长|长是|(?:each|its|a) (?:side|edge|length)|is it$", asked)
        if WAY_ROUND.search(asked) or (WAY_ROUND.search(words) and not is_of_a_side):
            return "perimeter"
    if not names and re.search(r"有多大$|\bhow much\b.* (?:cover|graze|reach|water)$", asked):
        return "area"
    if not names and re.search(r"\bhow much\b.* hold(?: when full)?$", asked):
        return "volume"
    if not names:
        return {2: "area", 3: "volume"}.get(power, "way" if _ASKS_A_LENGTH.search(asked) else None)
    if names == {"length", "side"}:  # "how long is each side"
        return "side"
    return names.pop() if len(names) == 1 else None
