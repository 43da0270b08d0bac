"""Two kinds of animal or vehicle, from how many there are and their legs or wheels: 鸡兔同笼."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Number
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule
from wordmath.proposers.exact.two_kinds import mixture
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_KINDS = {
    2: (
        "鸡 鸭 鹅 鹤 鸵鸟 孔雀 自行车 摩托车 chicken hen duck goose geese ostrich bird bicycle "
        "bike motorcycle motorbike turkey rooster emu flamingo penguin"
    ),
    3: "三轮车 三轮摩托车 tricycle trike",
    4: "兔 龟 狗 猫 羊 牛 猪 马 汽车 轿车 rabbit cow pig sheep goat dog cat horse car donkey llama",
    6: "蜻蜓 蚂蚁 蝉 beetle ant insect",
    8: "蜘蛛 螃蟹 spider",
}
_LEGS = {kind: legs for legs, kinds in _KINDS.items() for kind in kinds.split()}
_KIND = regex(rf"(?<![a-z])({'|'.join(sorted(_LEGS, key=len, reverse=True))})(?:e?s)?(?![a-z])")
_COUNTS_LEGS = regex(
    rf"({Q})(?:[个只条]?(?:脚|腿|足|车?轮)| (?:legs|feet|wheels))"
    rf"|(?:脚|腿|足|轮子?)[一共有是数]*({Q})"
)
_COMPARES = regex(r"比|倍|\b(?:than|times)\b")
_COUNTS_BOTH = regex(r"共|头|\b(?:heads|total|all|altogether)\b")


def heads_and_legs(question: Question) -> Candidate | None:
    reading = question.reading
    if not any(word in reading.words for word in (*"脚腿足轮", "legs", "feet", "wheels")):
        return None
    counted = [reading.masks[a or b] for a, b in _COUNTS_LEGS.findall(reading.words)]
    totals = [
        operand
        for operand in counted
        if reading.per(operand) is None and operand.amount > max(_KINDS)
    ]
    heads = [o for o in reading.operands if o not in counted and o.text.isdigit()]
    kinds, asked = set(_KIND.findall(reading.words)), set(_KIND.findall(question.asked))
    if (len(totals), len(heads), len(kinds), len(asked)) != (1, 1, 2, 1):
        return None
    if _COMPARES.search(reading.words) or re.search(
        r"[脚腿]|(?<!三)轮|\b(?:legs|feet|wheels|t[iy]res|eyes|ears|wings)\b", question.asked
    ):
        return None
    if {operand.amount for operand in counted if operand not in totals} - {_LEGS[k] for k in kinds}:
        return None
    own = reading.clause(heads[0])
    names_both = re.search(rf"{Q} {_KIND.pattern} and {_KIND.pattern}", reading.words)
    if len(set(_KIND.findall(own))) == 1 and not _COUNTS_BOTH.search(own) and not names_both:
        return None
    fewer, more = sorted(kinds, key=_LEGS.__getitem__)
    legs = Number(Fraction(_LEGS[fewer])), Number(Fraction(_LEGS[more]))
    candidate = mixture(legs, heads[0].leaf, totals[0].leaf, asked=int(more in asked))
    return candidate if 0 <= candidate.value <= heads[0].amount else None


RULE = ExactRule(
    "heads_and_legs",
    heads_and_legs,
    {
        "鸡兔同笼，共有35个头，94只脚，兔有多少只？": "(94 - 35 * 2) / (4 - 2)",
        "有自行车和三轮车共12辆，一共29个轮子。三轮车有几辆？": "(29 - 12 * 2) / (3 - 2)",
        "Hens and cows have 20 heads and 56 legs. How many hens?": "(20 * 4 - 56) / (4 - 2)",
        "笼子里有5只鸡和一些兔，有22只脚，兔有多少只？": None,
        "鸡比兔多5只，共有40只脚，兔有多少只？": None,
    },
)
