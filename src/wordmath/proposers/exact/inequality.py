"""The largest or smallest whole number that fills the gap in an inequality: （ ）×8＜60."""

import re
from fractions import Fraction

from wordmath.arithmetic.equations import solve_linear, substitute
from wordmath.arithmetic.parsing import parse_equations
from wordmath.arithmetic.tree import Number, Operation, evaluate
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_TERM = rf"(?:{Q}|多少|\( \))"
_SIDE = rf"{_TERM}(?: ?[-+*] ?{_TERM})*"
_INEQUALITY = regex(rf"(?P<left>{_SIDE}) ?(?P<sign>[<>]) ?(?P<right>{_SIDE})")


def inequality(question: Question) -> Candidate | None:
    """The tree gives the bound, and the question's rounding the whole number within it."""
    reading, rounding = question.reading, question.wanted.rounding
    if not rounding or not (told := _INEQUALITY.search(reading.words)):
        return None
    if len(reading.operands_in(told[0])) < len(reading.operands):
        return None
    names = dict(zip(reading.masks, "abcdef", strict=False))
    written, gaps = re.subn(r"多少|\( \)", "x", f"{told['left']}={told['right']}")
    if gaps != 1 or len(names) < len(reading.masks):
        return None
    given = {name: reading.masks[mask].leaf for mask, name in names.items()}
    (equation,) = parse_equations([re.sub(Q, lambda mask: names[mask[0]], written)], given)
    bound = solve_linear([equation])["x"]
    inwards = "-" if rounding.direction == "down" else "+"
    within = Operation(inwards, bound, Number(Fraction(1)))
    left, right = (evaluate(substitute(side, {"x": within})) for side in equation)
    if (left < right) != (told["sign"] == "<"):  # it asks for the end that has no bound
        return None
    return found(within if evaluate(bound).denominator == 1 else bound)


RULE = ExactRule(
    "inequality",
    inequality,
    {
        "（ ）×8＜60，括号里最大能填几？": "60 / 8",
        "□里最大能填几？56＞7×□": "56 / 7 - 1",
        "What is the smallest whole number that makes 6 × __ > 40 true?": "40 / 6",
        "（ ）×8＞60，最大能填几？": None,
    },
)
