"""One amount that is shared out or put into groups: what is left over, or how many groups."""

import re

from wordmath.arithmetic.tree import Operation
from wordmath.arithmetic.units import converted, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.problem import Question
from wordmath.text.reader import Operand
from wordmath.text.remainders import division

_MORE_TO_IT = regex(
    r"\b(?:more|same|another|extra|free|already|apart|every|cuts|pairs?|both|sides?|twice"
    r"|each [a-z]+ (?:get|have))\b"
)


def left_over(question: Question) -> Candidate | None:
    reading = question.reading
    if question.wanted.remainder:
        operands = division(reading) or division(reading, in_groups=True)
    else:
        operands = _groups(question)
    if not operands:
        return None
    amount, divisor = operands
    dividend = converted(amount.leaf, reading.unit(amount), reading.unit(divisor)) or amount.leaf
    return found(Operation("/", dividend, divisor.leaf))


def _groups(question: Question) -> tuple[Operand, Operand] | None:
    """An English question for whole boxes or buses, where the story tells what one holds."""
    reading, unit = question.reading, question.wanted.unit
    if reading.is_chinese or not (unit and question.wanted.rounding and question.wanted.is_count):
        return None
    operands = division(reading, in_groups=True)
    if not operands or _MORE_TO_IT.search(reading.words):
        return None
    own, held = (reading.unit(operand) or "" for operand in operands)
    if same_unit(own, unit) or same_unit(held, unit):
        return None
    mask = reading.mask(operands[1])
    sentence = next(sentence for sentence in reading.words.split(" . ") if mask in sentence)
    is_named = unit == "trips" or re.sub("(?:ie|ve|e)?s$", "", unit) in sentence
    return operands if is_named else None


RULE = ExactRule(
    "left_over",
    left_over,
    {
        "47个气球，每6个扎一束，最后剩下几个？": "47 / 6",
        "把29颗糖平均分给4个小朋友，还剩几颗？": "29 / 4",
        "有3千克糖，每袋装400克，可以装几袋，还剩多少克？": "3 * 1000 / 400",
        "50 eggs are packed into boxes of 6. How many eggs are left over?": "50 / 6",
        "A page holds 9 cards. Al has 112 cards. How many are on the last page?": "112 / 9",
        "A table seats 6. How many tables are needed for 44 guests?": "44 / 6",
        "Al has 100 cm of tape. How many 15 cm pieces can he cut?": "100 / 15",
        "A box holds 6 eggs. Al has 50 eggs. How many more eggs does he need?": None,
        "Al has 384 buttons. He gives 5 buttons to a friend. How many are left?": None,
        "A cab takes 4 people. We set off at 7 o'clock. How many cabs are needed?": None,
        "Al has 17 figs. He gives 3 to each of his sons. How many figs are left?": None,
        "有50个苹果，吃了6个，还剩几个？": None,
        "有50吨煤，每天烧6吨，一周后还剩多少吨？": None,
    },
)
