"""Whether a pupil's number is the answer, in the form and the unit that the question demands."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Number, leaves
from wordmath.arithmetic.units import factor, meanings, same_unit
from wordmath.patterns import regex
from wordmath.teaching.calculations import is_percentage, is_rounding
from wordmath.teaching.following import Result
from wordmath.teaching.goals import Target
from wordmath.teaching.written import Side
from wordmath.text.chinese import SCALES
from wordmath.text.clocks import HALF_A_DAY

_SIMPLEST = regex(r"最简|化简|约分|simplest|simplif|lowest terms", re.IGNORECASE)
_ALSO_OTHER_WORDS = regex(r"in|[ct]|[mk]ph|quarters?|[两里度块倍岁日周]|周岁")
_POWERS = {1: r"perimeter|circumference|周长", 2: r"\barea\b|面积", 3: r"\bvolume\b|体积"}


def gives(result: Result, target: Target) -> bool:
    """Whether it is the answer's amount, in whatever form or unit."""
    return any(
        _is(result, value, target) for value in _ways_to_write(target.answer, result, target)
    )


def is_other_rounding(result: Result, target: Target) -> bool:
    """Whether it is the exact value, but not rounded as the answer is."""
    if target.exact == target.answer or target.question.wanted.remainder == "alone":
        return False
    step = target.question.wanted.rounding.step if target.question.wanted.rounding else 1
    sizes = {step, *(Fraction(1, 10**places) for places in range(7))}
    cut = {size * way(target.exact / size) for size in sizes for way in (math.floor, math.ceil)}
    return result.value in {target.exact, *cut}


def form_fault(result: Result, target: Target, text: str) -> str | None:
    """The kind of fault, if any, in a number that `gives` the answer."""
    side, wanted = result.side, target.question.wanted
    spelling = (side.tree.spelling or "") if isinstance(side.tree, Number) else ""
    is_fraction, is_whole = "/" in spelling, result.value.denominator == 1
    if wanted.form == "percent" and not is_percentage(side.tree) and result.value == target.answer:
        return "percent"
    if wanted.form in ("fraction", "mixed") and not is_fraction and not is_whole:
        return wanted.form
    if wanted.form == "mixed" and result.value > 1 and re.fullmatch(r"\d+/\d+", spelling):
        return "mixed"
    if wanted.form == "decimal" and (is_fraction or is_percentage(side.tree)):
        return "decimal"
    if wanted.form == "ratio" and not side.is_ratio:
        return "ratio"
    if wanted.keeps_pi and not any(leaf.symbol == "π" for leaf in leaves(side.tree)):
        return "pi"
    if _SIMPLEST.search(text) and not _is_simplest(side, spelling):
        return "simplest"
    return "unit" if has_wrong_unit(result, target) else None


def has_wrong_unit(result: Result, target: Target) -> bool:
    """A unit that is left out is no fault, and nor is another word for the things counted."""
    written, question = _unit(result.side), target.question
    asked = (question.wanted.unit or "").partition("/")[0].lstrip("万亿")
    if not written or _ALSO_OTHER_WORDS.fullmatch(written) or question.wanted.form == "clock":
        return False
    if asked and same_unit(written, asked):
        return False
    if factor(written, asked) and result.value != target.answer:  # rightly converted
        return asked in question.asked
    if meanings(written) and meanings(asked) and not _ALSO_OTHER_WORDS.fullmatch(asked):
        return True
    if asked:
        return _is_other_side_of_a_rate(written, asked, target)
    lengths = {unit.power for unit in meanings(written) if unit.kind in ("length", "inches")}
    powers = {power for power, words in _POWERS.items() if re.search(words, question.asked)}
    if lengths and len(powers) == 1 and powers != lengths and not question.wanted.form:
        return True
    sizes = {size for unit in _units(target) if (size := factor(unit, written))}
    return result.value == target.answer and len(sizes) == 1 and sizes != {1}


def _ways_to_write(answer: Fraction, result: Result, target: Target) -> Iterator[Fraction]:
    wanted, written = target.question.wanted, _unit(result.side)
    yield answer
    if wanted.form == "percent" and not is_percentage(result.side.tree):
        yield answer * 100
    if wanted.in_tenths:
        yield answer / 10
    if wanted.form == "clock":
        for minutes in answer % HALF_A_DAY, answer % HALF_A_DAY + HALF_A_DAY:
            yield minutes / 60 if written in ("时", "点") else minutes
    for unit in [target.unit] if target.unit else _units(target):
        if size := factor(unit, written):
            yield answer * size
    asked_scale = SCALES.get((wanted.unit or "")[:1], 1)
    yield answer * asked_scale / SCALES.get(result.side.unit or "", 1)


def _is(result: Result, value: Fraction, target: Target) -> bool:
    """Where no rounding is asked for, 3.33 will do for 10/3, and $4.17 for $4.165."""
    if result.value == value:
        return True
    wanted = target.question.wanted
    has_pi = target.tree and any(leaf.value == wanted.pi for leaf in leaves(target.tree))
    if wanted.rounding or (decimal(value, max_places=2) and not is_percentage(result.side.tree)):
        return bool(has_pi) and result.side.is_rounded and abs(result.value - value) < value / 1000
    return is_rounding(replace(result.side, is_rounded=False), value)


def _is_simplest(side: Side, spelling: str) -> bool:
    if side.is_ratio:
        terms = [leaf.value for leaf in leaves(side.tree)]
    elif parts := re.search(r"(\d+) ?/ ?(\d+)", spelling):
        terms = [Fraction(part) for part in parts.groups()]
    else:
        return True
    return all(term.denominator == 1 for term in terms) and math.gcd(*map(int, terms)) == 1


def _unit(side: Side) -> str:
    return (side.unit or "").partition("/")[0]


def _units(target: Target) -> list[str]:
    reading = target.question.reading
    return [unit.partition("/")[0] for o in reading.operands if (unit := reading.unit(o))]


def _is_other_side_of_a_rate(written: str, asked: str, target: Target) -> bool:
    """人 for 条, where the story has 每条船坐5人."""
    reading = target.question.reading
    rates = [(reading.unit(operand), reading.per(operand)) for operand in reading.operands]
    pairs = [(unit, per) for unit, per in rates if unit and per and written != "个"]
    return any(
        same_unit(written, one) and same_unit(asked, other)
        for pair in pairs
        for one, other in (pair, pair[::-1])
    )
