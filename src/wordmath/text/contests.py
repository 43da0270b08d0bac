"""Which is cheaper, or faster? Each side's value is worked out, and then they are compared."""

import re
from dataclasses import replace
from typing import Literal

from wordmath.arithmetic.tree import Expression, Operation
from wordmath.arithmetic.units import converted, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Contest, Question, Wanted
from wordmath.text.reader import Operand, Reading

_ASKS_WHICH = regex(r"哪|谁|\b(?:which|who)\b")
_CHEAPER = regex(
    r"便宜|[划合]算|[实优]惠|省钱|\b(?:cheap\w+|(?:better|best) (?:buy|deal|value|price)"
    r"|costs? less|less expensive|lower)"
)
_DEARER = regex(r"贵|\b(?:more expensive|dearer|costs? more)")
_FASTER = regex(r"快|效率[更最]?高|\b(?:fast|quick)(?:er|est)")
_SLOWER = regex(r"慢|\bslow(?:er|est)")
_MORE = regex(r"[多远高重长大](?!少)|\b(?:more|most|f[au]rther|longer|taller|heavier|greater)\b")
_LESS = regex(r"(?<!多)[少近矮轻短]|\b(?:less|fewer|least|shorter|lighter)\b")
_MORE_TO_IT = regex(r"比|折|满|送|赠|剩|其余|\b(?:than|off|free|discount|left|rest)\b")
_CHINESE_NAME = regex(rf"(?:.*:)?(.{{1,8}}?)(?:的|里|[买卖每用跑打做行走有是写看骑加]|{Q})")
_ENGLISH_NAME = regex(
    r"(?:At |In )?((?:Shop|Store|Brand|Pack|Box|Car|Train|Team|Plan|Option|Machine) [A-Z]\b"
    r"|(?!(?:An?|The|One|Another) )[A-Z][a-z]+)"
)


def read_contest(question: Question) -> tuple[Contest, tuple[Question, ...]] | None:
    """Each side has one number or two, and in the same units as the others."""
    reading, asked = question.reading, question.asked
    if (
        not _ASKS_WHICH.search(asked)
        or re.search(Q, asked)
        or _MORE_TO_IT.search(reading.words.replace("比较", "").replace("比一比", ""))
    ):
        return None
    operands = [operand for operand in reading.operands if reading.unit(operand) != "种"]
    for size in 1, 2:
        sides = [operands[start : start + size] for start in range(0, len(operands), size)]
        if len(operands) % size or len(sides) not in (2, 3):
            continue
        sides = [sorted(side, key=lambda o: _is_divisor(o, reading, asked)) for side in sides]
        trees = [_value(side, sides[0], reading, asked) for side in sides]
        unit = reading.unit(sides[0][0])
        winner = _winner(asked, size == 1 and _is_time(unit or ""))
        if winner and all(trees):
            names = tuple(_name(side, reading) for side in sides)
            return Contest(names, winner), tuple(
                replace(
                    question,
                    text=name,
                    wanted=Wanted(unit=unit),
                    calculation=tree,
                    sentence=(f"{name}: ", ""),
                )
                for name, tree in zip(names, trees, strict=True)
            )
    return None


def _is_time(unit: str) -> bool:
    return any(meaning.kind == "time" for meaning in meanings(unit))


def _is_divisor(operand: Operand, reading: Reading, asked: str) -> bool:
    """The amount beside a price, the time beside a distance, or the count beside a rate."""
    unit = reading.unit(operand) or ""
    if _FASTER.search(asked) or _SLOWER.search(asked):
        return _is_time(unit)
    if _CHEAPER.search(asked) or _DEARER.search(asked):
        return not is_money(unit)
    return reading.per(operand) is None


def _value(
    side: list[Operand], first: list[Operand], reading: Reading, asked: str
) -> Expression | None:
    trees = [_in_unit_of(own, other, reading) for own, other in zip(side, first, strict=True)]
    if len(side) == 1 or not trees[0] or not trees[1]:
        return trees[0] if all(trees) else None
    if [_is_divisor(operand, reading, asked) for operand in side] != [False, True]:
        return None
    per, count = reading.per(side[0]), reading.unit(side[1]) or ""
    is_rate = per is not None and (not per or same_unit(per, count))
    if any(cue.search(asked) for cue in (_FASTER, _SLOWER, _CHEAPER, _DEARER)):
        return None if is_rate else Operation("/", trees[0], trees[1])
    return Operation("*", trees[0], trees[1]) if is_rate else None


def _in_unit_of(operand: Operand, other: Operand, reading: Reading) -> Expression | None:
    own, wanted = reading.unit(operand) or "", reading.unit(other) or ""
    if not operand.amount:
        return None
    if same_unit(own, wanted) or not (meanings(own) or meanings(wanted)):
        return operand.leaf
    return converted(operand.leaf, own, wanted)


def _winner(asked: str, compares_times: bool) -> Literal["least", "most"] | None:
    if _FASTER.search(asked) or _SLOWER.search(asked):
        return "least" if bool(_FASTER.search(asked)) == compares_times else "most"
    if _CHEAPER.search(asked) or _DEARER.search(asked):
        return "least" if _CHEAPER.search(asked) else "most"
    return "most" if _MORE.search(asked) else "least" if _LESS.search(asked) else None


def _name(side: list[Operand], reading: Reading) -> str:
    """甲店 or "Shop A"; or else the side's own words."""
    first = min(side, key=lambda operand: operand.start)
    start = (
        max(
            reading.text.rfind(mark, 0, first.start)
            for mark in (*"，。；;．\n", ". ", ", ", " and ", " or ")
        )
        + 1
    )
    if reading.is_chinese and (name := _CHINESE_NAME.match(reading.clause(first))):
        return name[1].upper()
    if not reading.is_chinese and (name := _ENGLISH_NAME.search(reading.text, start, first.start)):
        return name[1]
    end = max(operand.end for operand in side)
    return (
        re.split("[，。；;,]|\\. | and | or ", reading.text[start:])[0].strip()
        or reading.text[start:end]
    )
