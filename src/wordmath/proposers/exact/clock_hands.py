"""How far the tip of a clock's hand moves, and what area the hand sweeps."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, Operation, chained, evaluate
from wordmath.arithmetic.units import converted, length_unit, meanings, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.clocks import HALF_A_DAY, find_clocks, time_unit
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading
from wordmath.text.unnumbered import UNNUMBERED

_HAND = regex(r"([时分秒])针|\b(hour|minute|second)s?(?: -)? hand\b")
_A_TURN = {"时": HALF_A_DAY, "hour": HALF_A_DAY, "分": 60, "minute": 60, "秒": 1, "second": 1}
"""In minutes."""
_SPANS = {
    r"一(?:昼夜|天)|\ba (?:full |whole )?day\b": 2 * HALF_A_DAY,
    rf"一个?小时|(?<!{Q} )(?<!of )\ban hour\b": 60,
    r"一刻钟": 15,
    r"一分钟|\ba minute\b(?! hand)": 1,
}
_TURNS = regex(rf"({Q})?(?:[圈周]| (?:full |complete )?(?:turn|revolution|rotation|once))")
_SWEEPS = regex(r"面积|平方|\b(?:area|square)\b")
_MOVES = regex(r"尖|\b(?:tip|end|point)\b")


def clock_hand(question: Question) -> Candidate | None:
    reading, asked = question.reading, question.asked
    if "针" not in reading.words and " hand" not in reading.words:
        return None
    hands = {chinese or english for chinese, english in _HAND.findall(reading.words)}
    if len(hands) != 1 or not (_SWEEPS.search(asked) or _MOVES.search(reading.words)):
        return None
    if UNNUMBERED.search(reading.words):
        return None
    lengths = [o for o in reading.operands if length_unit(reading.unit(o))]
    if len(lengths) != 1 or re.search(r"比|直径|\b(?:than|diameter|across)\b", reading.words):
        return None
    period, others = _A_TURN[hands.pop()], [o for o in reading.operands if o not in lengths]
    radius, turns = _radius(lengths[0], question), _turns(others, period, reading)
    if not radius or not turns:
        return None
    pi, two = Number(question.wanted.pi, symbol="π"), Number(Fraction(2))
    factors: list[Expression]
    factors = [pi, Operation("^", radius, two)] if _SWEEPS.search(asked) else [two, pi, radius]
    return found(chained("*", factors if evaluate(turns) == 1 else [*factors, turns]))


def _radius(length: Operand, question: Question) -> Expression | None:
    """In the unit that is asked for."""
    own = meanings(question.reading.unit(length) or "")[0]
    wanted = next(iter(meanings(question.wanted.unit or "")), own)
    return scaled(length.leaf, Fraction(own.size, wanted.size)) if own.kind == wanted.kind else None


def _turns(operands: list[Operand], period: int, reading: Reading) -> Expression | None:
    """How often the hand goes round. The text must say so once, and have no other number."""
    words, clocks = reading.words, find_clocks(reading)
    spans: list[Expression | None] = [
        Number(Fraction(minutes)) for span, minutes in _SPANS.items() if re.search(span, words)
    ]
    if len(clocks) == 2 and sum(len(clock.operands) for clock in clocks) == len(operands):
        cycle = 2 * HALF_A_DAY if all(clock.is_certain for clock in clocks) else HALF_A_DAY
        spans.append(Number(Fraction((clocks[1].minutes - clocks[0].minutes) % cycle)))
    elif clocks:
        return None
    elif not spans and _counts_turns(operands, words):
        return operands[0].leaf if operands else Number(Fraction(1))
    else:
        spans += [converted(o.leaf, time_unit(o, reading), "minute") for o in operands]
    minutes = [span for span in spans if span]
    if not minutes or len(minutes) < len(spans):
        return None
    return scaled(chained("+", minutes), Fraction(1, period))


def _counts_turns(operands: list[Operand], words: str) -> bool:
    counted = _TURNS.search(words)
    return counted is not None and len(operands) == bool(counted[1])


RULE = ExactRule(
    "clock_hand",
    clock_hand,
    {
        "挂钟的分针长12厘米，经过45分钟，分针的尖端走了多少厘米？": "2 * 3.14 * 12 * 45 / 60",
        "时针长5厘米，一昼夜扫过的面积是多少平方厘米？": "3.14 * 5 ^ 2 * 1440 / 720",
        "A minute hand is 9 cm long. How far does its tip move in an hour?": "2 * 3.14 * 9",
        "分针长12厘米，时针长8厘米，1小时分针的尖端比时针多走多少厘米？": None,
        "A minute hand is 9 cm long. How far does its tip move?": None,
    },
)
