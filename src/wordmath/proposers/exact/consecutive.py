"""One of several consecutive numbers, from their sum."""

from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.equations import Equation
from wordmath.arithmetic.tree import Expression, Number, Operation, Unknown, chained
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.reasons import CONTRADICTORY
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_MAX_COUNT = 9
_SUM = regex(
    rf"(?:已知|有|the sum of |find )?(?P<count>{Q})(?:个连续的?| consecutive )"
    r"(?P<kind>[奇偶]|odd |even "
    r"|自然|整|whole |)"
    r"(?:数(?:的|之|,它们的)和[是为]|(?:numbers|integers) "
    r"(?:is|whose sum is|(?:that )?add up to|(?:have|with) a sum of) )"
    rf"(?P<total>{Q}) ?[,.]"
)
_WHICH = regex(
    r"(?P<first>最小|\b(?:smallest|least|first|smaller))|(?P<last>最大|\b(?:largest|greatest|last|larger))|(?P<middle>中间|\bmiddle)"
)


def consecutive(question: Question) -> Candidate | None:
    reading = question.reading
    told, which = _SUM.match(reading.words), list(_WHICH.finditer(question.asked))
    if not told or len(which) != 1 or len(reading.operands_in(reading.words[: told.end()])) != 2:
        return None
    count, total = reading.masks[told["count"]].amount, reading.masks[told["total"]]
    if count not in range(2, _MAX_COUNT + 1) or any(
        o.amount != count for o in reading.operands[2:]
    ):
        return None
    step = 2 if told["kind"] in ("奇", "偶", "odd ", "even ") else 1
    place = {"first": Fraction(0), "last": count - 1, "middle": (count - 1) / 2}[
        which[0].lastgroup or ""
    ]
    x = Unknown()
    terms: list[Expression] = [
        Operation("+" if i > place else "-", x, Number(step * abs(i - place))) if i != place else x
        for i in range(int(count))
    ]
    equations = [Equation(chained("+", terms), total.leaf)]
    if place.denominator > 1:
        return None
    middle = Operation("/", total.leaf, reading.masks[told["count"]].leaf)
    away = step * (place - (count - 1) / 2)
    tree = Operation("+" if away > 0 else "-", middle, Number(abs(away))) if away else middle
    answer = found(tree, equations)
    wrong_parity = {"奇": 0, "odd ": 0, "偶": 1, "even ": 1}.get(told["kind"])
    is_faulty = answer.value.denominator > 1 or answer.value % 2 == wrong_parity
    return replace(answer, doubt=CONTRADICTORY) if is_faulty else answer


RULE = ExactRule(
    "consecutive",
    consecutive,
    {
        "三个连续自然数的和是84，其中最大的数是多少？": "84 / 3 + 1",
        "The sum of four consecutive odd numbers is 40. Find the smallest.": "40 / 4 - 3",
        "三个连续自然数的积是120，最大的是多少？": None,
    },
)
