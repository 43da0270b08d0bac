"""Making a problem from a label that may be wrong, and writing a label down."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
    leaves,
)
from wordmath.datasets.labelled import NO_ANSWER, NO_VALUE, LabelledProblem
from wordmath.features.targets import align
from wordmath.text.reader import read

Problems = Iterable[LabelledProblem]

_HUNDRED = Number(Fraction(100))
_ASKS_PERCENT = re.compile(
    r"(?i)(?:what|which)(?: is| was)?(?: the| his| her| their)? percent|百分"
)
_CONSTANT_CUES = {
    "1": "",
    "2": "",
    "3": "锥|三角|triangle|cone|average|平均|yard",
    "3.14": "圆|径|circ|radius|diameter|cylind|cone",
    "4": "正方|棱|square|cube|month|quarter|leg|wheel|[腿脚轮兔]|average|平均",
    "5": "weekday|friday|nickel|average|平均",
    "6": "正方体|cube",
    "7": "周|星期|week",
    "10": "分米|角|毫米|dime|decimet|millimet",
    "12": "年|打|dozen|inch|year|annual",
    "24": "天|day",
    "30": "月|month",
    "60": "[分秒]|minute|second",
    "100": "厘米|cent|cm",
    "180": "角|angle",
    "1000": "[千吨升]|公[里斤]|kilo|km|kg|ton|lit",
    "10000": "公顷|hectare",
}
"""The numbers that a label may bring, and the words without which it is only guessing."""


def labelled(text: str, label: str | Expression | None) -> Iterator[LabelledProblem]:
    """The problem, unless its label has no value."""
    try:
        if label == NO_ANSWER:
            yield LabelledProblem("", text, NO_VALUE, None)
        elif label is not None:
            tree = parse(label) if isinstance(label, str) else label
            yield LabelledProblem("", text, tree, evaluate(tree))
    except ExpressionError:
        pass


def is_whole(problem: LabelledProblem) -> bool:
    return problem.answer is not None and problem.answer.denominator == 1


def plausible(problems: Problems, max_numbers: int, max_tokens: int) -> Iterator[LabelledProblem]:
    """Those that are short, and whose label is made of the text's numbers and known constants."""
    for problem in problems:
        reading = read(problem.text)
        if reading.fault or len(reading.tokens) > max_tokens or problem.equation is None:
            continue
        tree = align(_as_share(problem.equation, problem.text), reading.operands)
        numbers = [leaf.value for leaf in leaves(tree)]
        known = {operand.amount for operand in reading.operands}
        known |= {
            Fraction(constant)
            for constant, cue in _CONSTANT_CUES.items()
            if re.search(cue, problem.text, re.IGNORECASE)
        }
        if 2 <= len(numbers) <= max_numbers and known.issuperset(numbers):
            yield from (found for found in labelled(problem.text, tree) if (found.answer or 0) > 0)


def _as_share(tree: Expression, text: str) -> Expression:
    """A percentage is a share here: 25% is 1/4, not 25."""
    if isinstance(tree, Operation) and tree.operator == "*" and _ASKS_PERCENT.search(text):
        if tree.right == _HUNDRED:
            return tree.left
        if tree.left == _HUNDRED:
            return tree.right
    return tree


def bracketed(tree: Expression) -> str:
    """With every bracket, so that it is read back as the same tree."""
    if isinstance(tree, Operation):
        return f"({bracketed(tree.left)}{tree.operator}{bracketed(tree.right)})"
    if isinstance(tree, Negation):
        return f"(-{bracketed(tree.operand)})"
    text = infix(tree)
    return f"({text})" if re.search("[-/ ]", text) else text
