"""The numbers of a problem that must not change, though its answer may use them."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from wordmath.arithmetic.tree import PI, Expression, Operation, leaves, operations
from wordmath.arithmetic.units import UNIT_NAME, factor
from wordmath.patterns import regex
from wordmath.text.clocks import find_clocks
from wordmath.text.compounds import joined
from wordmath.text.reader import Operand, Reading

_NAME_BEFORE = regex(
    r"(?:\b(?:class|grade|year|room|route|number|no \.|level|chapter|gate|platform|size|january"
    r"|february|march|april|june|july|august|september|october|november|december)|#) $"
    r"|满分[是为]?$"
)
_NAME_AFTER = regex(r"年级|班|号|路(?:车|公|汽)|年.{0,3}[班月]|月(?!饼|票)|日|世纪|届|寸")
_NATURE = regex(
    r"[条只个根对]?(?:腿|脚|轮|翅膀|眼睛|耳朵|手指|边|面(?![包粉积])|顶点|季)"
    r"| (?:- )?(?:legs?|legged|wheels?|wheeled|tires|tyres|sides?|sided|wings|eyes|ears|fingers"
    r"|toes|paws|faces|corners|seasons)\b"
)
_CALENDAR = {
    r"月|month": (28, 29, 30, 31, 4),
    r"年|year": (12, 52, 360, 365, 366),
    r"周|星期|week": (7,),
}
_CALENDAR_UNIT = regex(r"天|个?月|个?星期|周|days|weeks|months")
_ORDINALS = "second 第二 third 第三 fourth 第四 fifth 第五 sixth 第六 seventh 第七".split()
_MAY_BE_CONSTANT = (2, 3, 4, 7, 10, 12, 60, 100, 1000)


def is_fact(operand: Operand, reading: Reading) -> bool:
    """A name, a date, a time of day, or something that is always so, as 7 days in a week."""
    value, place = operand.value, reading.places[operand.start]
    before, after = reading.words[:place], reading.words[place + 1 :]
    unit, clause = reading.unit(operand) or "", reading.clause(operand)
    if operand.ordinal or value in (0, 1, PI) or _NAME_BEFORE.search(before):
        return True
    if _NAME_AFTER.match(after) or (value <= 10 and _NATURE.match(after)):
        return True
    if re.fullmatch(r"(?:1[5-9]|20)\d\d", operand.text) and _is_year(before, unit):
        return True
    if value in (90, 180, 360) and (factor(unit, "degree") or after.startswith("°")):
        return True
    if any(operand in clock.operands for clock in find_clocks(reading)):
        return True
    if _CALENDAR_UNIT.fullmatch(unit):
        others = clause.replace(unit, "", 1)
        if any(value in sizes and re.search(span, others) for span, sizes in _CALENDAR.items()):
            return True
    return any(factor(larger, unit) == value for larger in _units_in(clause))


def ceiling(operand: Operand, reading: Reading) -> Fraction | None:
    """What it must stay below: 24 for hours a day, 10 for the 角 of 4元5角."""
    unit = reading.unit(operand) or ""
    sizes = [factor(larger, unit) for larger in _units_in(reading.clause(operand))]
    parts = [part for whole in joined(reading).operands for part in whole.parts]
    sizes += [Fraction(size) for part, size in parts if part.start == operand.start]
    return min((size for size in sizes if size and size > operand.value), default=None)


def implied_values(
    operands: Sequence[Operand], trees: Sequence[Expression], reading: Reading
) -> set[Fraction]:
    """Values that the story implies too, so that another number would contradict it.

    Such are the 3 of "3 days" before a list of three, and a 2 that may be a formula's own.
    """
    found = {leaf.value for tree in trees for leaf in leaves(tree) if leaf.start is None}
    written = Counter(operand.amount for operand in operands)
    for tree in trees:
        is_circle = any(leaf.value == PI or leaf.symbol == "π" for leaf in leaves(tree))
        constants = (2, 3) if is_circle else _MAY_BE_CONSTANT
        for node in operations(tree):
            left, right = (
                {leaf.value for leaf in leaves(side)} for side in (node.left, node.right)
            )
            if node.operator in ("*", "/") and len(written) > 1:
                found |= {n for n in left & right if n in constants and written[n] == 1}
            if node.operator == "^":
                found |= right
            if node.operator == "/" and _is_list(node.left):
                found.add(Fraction(len([*leaves(node.left)])))
    units = Counter(reading.unit(operand) for operand in reading.operands)
    in_words = {o.amount for o in operands if not any(map(str.isdigit, o.text))}
    is_listed = re.search("分别|依次|、|respectively", reading.text)
    found |= {Fraction(n) for n in units.values() if n > 1 and (is_listed or n in in_words)}
    for place, word in enumerate(_ORDINALS):
        if re.search(rf"{word}(?!s|-?\s?grade)", reading.words):
            rank = Fraction(2 + place // 2)
            found |= {rank, rank - 1}
    found |= {o.amount - step for o in operands if o.ordinal and o.amount < 13 for step in (0, 1)}
    if reading.is_chinese:  # 两地, 三个班 and 四人 are often named one by one
        found |= in_words & {2, 3, 4}
    return found | (in_words & {2})


def _is_list(tree: Expression) -> bool:
    return isinstance(tree, Operation) and all(node.operator == "+" for node in operations(tree))


def _is_year(before: str, unit: str) -> bool:
    return unit == "年" or bool(
        re.search(r"\b(?:in|since|from|to|by|until|of) $", before) and not unit
    )


def _units_in(clause: str) -> list[str]:
    return re.findall(rf"(?<![a-z]){UNIT_NAME}", clause)
