"""From a key's unit to the answer's."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, leaves
from wordmath.arithmetic.units import MONEY, UNIT_NAME, factor, is_money, meanings, same_unit
from wordmath.banks.keys.amounts import Amount
from wordmath.solving.dimensions import Dimensions
from wordmath.text.chinese import SCALES
from wordmath.text.measures import COUNTERS
from wordmath.text.problem import Question

_ONE = Fraction(1)
_SHARES = ("%", "折", "成")
_INTERCHANGEABLE = (
    "支枝根 人名位 本册 棵株颗 颗粒块 只头匹条 辆台部架 张页 次趟下 段根条 行排列 道题 朵枝支"
).split()
_ANY_THING = "个"
_PLAIN_KINDS = {"length", "inches", "mass", "ounces", "cups", "time", *MONEY}
_MONEY = re.compile("[钱元角价花付贵找]|便宜")
_RATE = re.compile(rf"(?:每个?|/ ?|\b(?:per|an?|each|every) )({UNIT_NAME})")


def answer_unit(tree: Expression, question: Question) -> str:
    if question.wanted.unit or question.wanted.form in ("percent", "ratio", "clock"):
        return question.wanted.unit or ""
    unit = Dimensions(question.reading).of(tree).unit or ""
    return unit.replace("²", "^2").replace("³", "^3")


def conversions(amount: Amount, tree: Expression, question: Question) -> list[Fraction]:
    """What the key may be multiplied by, to be in the answer's unit. Empty if its unit is wrong."""
    unit, _, per = answer_unit(tree, question).partition("/")
    scale = SCALES.get(unit[:1], 1)
    unit = unit[1:] if scale > 1 else unit
    if amount.unit in _SHARES:
        return [Fraction(10) if question.wanted.in_tenths else _ONE]
    if amount.unit in ("", ":"):
        return [_ONE / scale] if amount.scale > 1 or scale == 1 else [_ONE, _ONE / scale]
    size = _size(amount.unit, unit, question) if unit else _unstated(amount.unit, tree, question)
    return [size / scale / _rate_size(amount.per, per, question)] if size else []


def _size(written: str, unit: str, question: Question) -> Fraction | None:
    if unit == "块" != written and is_money(written) and not _MONEY.search(question.reading.words):
        return None  # here it counts pieces
    if size := factor(written, unit):
        return size
    if same_unit(written, unit):
        return _ONE
    if re.fullmatch(COUNTERS, written) and re.fullmatch(COUNTERS, unit):
        is_alike = any(written in group and unit in group for group in _INTERCHANGEABLE)
        is_general = _ANY_THING in (written, unit) and not _counts_another_thing(written, question)
        return _ONE if is_alike or is_general else None
    if meanings(written) or (meanings(unit) and not re.fullmatch(COUNTERS, unit)):
        return None
    return None if _counts_another_thing(written, question) else _ONE


def _counts_another_thing(written: str, question: Question) -> bool:
    """ "63 trays", where trays are counted in the story and buns are asked for."""
    reading = question.reading
    if written == _ANY_THING:
        return False
    names = (name for o in reading.operands for name in (reading.unit(o), reading.per(o)))
    return any(name and same_unit(written, name) for name in names)


def _unstated(written: str, tree: Expression, question: Question) -> Fraction | None:
    """Where we do not know the answer's unit, a measure must at least be one that the story has."""
    own = {(u.kind, u.size) for u in meanings(written) if u.kind in _PLAIN_KINDS and u.power == 1}
    if not own or re.fullmatch(COUNTERS, written):
        return _ONE
    names = re.findall(f"(?<![a-z])(?:{UNIT_NAME})", question.reading.words)
    told = {(unit.kind, unit.size) for name in names for unit in meanings(name)}
    if not told:
        return _ONE
    may_convert = any(leaf.start is None for leaf in leaves(tree))
    same_kind = {kind for kind, _ in own} & {kind for kind, _ in told}
    return _ONE if own & told or (may_convert and same_kind) else None


def _rate_size(written: str, asked: str, question: Question) -> Fraction:
    """1/60 for a key in 千米/分, where the question asks 每小时."""
    if not asked and (rate := _RATE.search(question.asked)):
        asked = rate[1]
    return factor(written, asked) or _ONE
