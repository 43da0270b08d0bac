"""What is left over when one amount is shared out or put into groups."""

from wordmath.arithmetic.tree import Operation
from wordmath.arithmetic.units import converted
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.problem import Question
from wordmath.text.remainders import division


def left_over(question: Question) -> Candidate | None:
    reading = question.reading
    if not question.wanted.remainder or not (operands := division(reading)):
        return None
    amount, divisor = operands
    dividend = converted(amount.leaf, reading.unit(amount), reading.unit(divisor)) or amount.leaf
    return found(Operation("/", dividend, divisor.leaf))


RULE = ExactRule(
    "left_over",
    left_over,
    {
        "47个气球，每6个扎一束，最后剩下几个？": "47 / 6",
        "把29颗糖平均分给4个小朋友，还剩几颗？": "29 / 4",
        "有3千克糖，每袋装400克，可以装几袋，还剩多少克？": "3 * 1000 / 400",
        "50 eggs are packed into boxes of 6. How many eggs are left over?": "50 / 6",
        "有50个苹果，吃了6个，还剩几个？": None,
        "有50吨煤，每天烧6吨，一周后还剩多少吨？": None,
    },
)
