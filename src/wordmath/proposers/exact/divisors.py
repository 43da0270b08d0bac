"""Stories of the least common multiple and the greatest common divisor."""

import re

from wordmath.arithmetic.units import meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, chained, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_TOGETHER = regex(r"同时|同一天|\b(?:together|same (?:time|day)|both)\b")
_AGAIN = regex(r"再|又|下一?次|第二次|\b(?:again|next)\b")
_NOTHING_LEFT = regex(
    r"正好|恰好|[没无不].?有?剩余|\b(?:exactly|identical|(?:no(?:ne|thing)?|without any)(?: \w+)? "
    r"(?:left|wast))"
)
_SMALLEST = regex(r"至少|最少|\b(?:smallest|least|fewest)\b")
_LARGEST = regex(r"最[长大多]|\b(?:greatest|longest|largest|maximum|most)\b")
_ALIKE = regex(r"同样|相[同等]|一样|平均|正方形|\b(?:same|equal\w*|identical|square|evenly)\b")
_REPEATS = regex(rf"每|\bevery\b|\bof {Q}")
_MORE_TO_IT = regex(rf"[多余少差剩]了?{Q}|隔.*天|星期几|\b(?:more|less|remainder)\b")


def common_divisor_or_multiple(question: Question) -> Candidate | None:
    reading, asked, unit = question.reading, question.asked, question.wanted.unit
    words, operands = reading.words, [o for o in reading.operands if o.text.isdigit()]
    comes_again = _TOGETHER.search(words) and _AGAIN.search(asked)
    comes_out_even = _NOTHING_LEFT.search(words)
    if (
        not (comes_again or comes_out_even)
        or len(operands) not in (2, 3)
        or _MORE_TO_IT.search(words)
    ):
        return None
    units, leaves = [reading.unit(o) or "" for o in operands], [o.leaf for o in operands]
    in_one_unit = all(same_unit(units[0], other) for other in (*units, unit or units[0]))
    if comes_again or _SMALLEST.search(asked):
        is_repeated = len(_REPEATS.findall(words)) >= len(operands)
        return found(chained("lcm", leaves)) if in_one_unit and is_repeated else None
    if any(map(meanings, units)):
        fits = in_one_unit and not re.search(r"面积|\barea\b", words)
    else:  # kinds of things, shared out alike
        fits = not re.search(r"每|\beach\b", asked) and all(
            reading.per(o) is None for o in operands
        )
    fits = fits and bool(_LARGEST.search(asked) and _ALIKE.search(words))
    return found(chained("gcd", leaves)) if fits else None


RULE = ExactRule(
    "common_divisor_or_multiple",
    common_divisor_or_multiple,
    {
        "甲车每6分钟发一次，乙车每8分钟发一次，同时发车后，至少多少分钟又同时发车？": "lcm(6, 8)",
        "两根绳子分别长24米和36米，剪成同样长的小段，没有剩余，每段最长多少米？": "gcd(24, 36)",
        "A bell rings every 4 minutes and a horn every 6 minutes. They sound together. "
        "After how many minutes do they sound together again?": "lcm(4, 6)",
        "两根绳子分别长24米和36米，剪成同样长的小段，没有剩余，最多能剪几段？": None,
        "有50元，每本书8元，正好花完，最多能买几本？": None,
    },
)
