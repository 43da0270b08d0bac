"""Two prices, from what two purchases of both things cost."""

import re
from fractions import Fraction

from wordmath.arithmetic.equations import Equation, solve_linear
from wordmath.arithmetic.tree import Expression, Operation, Unknown
from wordmath.arithmetic.units import meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.naming import which_is_named
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_OTHER = f"[^,.{Q[1:]}"
_CHINESE = regex(
    rf"({Q}|一)({_OTHER}{{2,8}}?)[和与、](?:同样的?)?({Q}|一)({_OTHER}{{2,8}}?)"
    rf",?(?:一?共|总共|需要?|要|[用花付][了去]?|重|的?[总价钱]+是)+({Q})"
)
_ENGLISH = regex(
    rf"({Q}|\ban?)((?: [a-z]+){{1,3}}) and ({Q}|an?)((?: [a-z]+){{1,3}}?)"
    r"(?: (?:together|costs?|for|comes? to|weighs?|is|are|and|pays|paid|a total of|[$£]))+"
    rf" ({Q})"
)
_ASKS_FOR_ONE = regex(r"每|一(?!共)|单价|\b(?:an?|each|single|per)\b")
_MORE_TO_IT = regex(r"[比倍剩找差共]|\b(?:than|times|more|less|change|left|and|together)\b")


def two_purchases(question: Question) -> Candidate | None:
    reading, asked = question.reading, question.asked
    if len(reading.operands) < 3 or _MORE_TO_IT.search(asked):
        return None
    story = reading.story(asked)
    pattern = _CHINESE if reading.is_chinese else _ENGLISH
    purchases, rest = pattern.findall(story), pattern.sub("", story)
    if len(purchases) != 2 or re.search(f"{Q}|[比倍剩找差]|than|change|left", rest):
        return None
    counts = [operand.amount for operand in reading.operands_in(asked)]
    if counts != [Fraction(1)] and (counts or not _ASKS_FOR_ONE.search(asked)):
        return None
    units = [reading.unit(reading.masks[purchase[-1]]) or "" for purchase in purchases]
    if not meanings(units[0]) or not all(
        same_unit(units[0], unit) for unit in (units[1], question.wanted.unit or units[0])
    ):
        return None
    names = purchases[0][1], purchases[0][3]
    equations = [_equation(purchase, names, reading) for purchase in purchases]
    which = which_is_named(asked, names, reading.is_chinese)
    if which is None or not (equations[0] and equations[1]):
        return None
    both = [equations[0], equations[1]]
    solved = solve_linear(both)
    prices = [found(solved[name], both) for name in "xy"]
    return prices[which] if all(price.value > 0 for price in prices) else None


def _equation(
    purchase: tuple[str, ...], names: tuple[str, str], reading: Reading
) -> Equation | None:
    """The first name's price is x, and the second's y."""
    terms: dict[int | None, Expression] = {}
    for count, name in purchase[:2], purchase[2:4]:
        which = which_is_named(name, names, reading.is_chinese)
        price = Unknown(name="y" if which else "x")
        terms[which] = (
            Operation("*", reading.masks[count].leaf, price) if count in reading.masks else price
        )
    if terms.keys() != {0, 1}:
        return None
    return Equation(Operation("+", terms[0], terms[1]), reading.masks[purchase[-1]].leaf)


RULE = ExactRule(
    "two_purchases",
    two_purchases,
    {
        "一支笔和3本书共48元，一支笔和5本书共60元。每本书多少元？": "(60 - 48) / (5 - 3)",
        "Two teas and a bun cost £5. One tea and a bun cost £3. How much is a "
        "tea?": "(5 - 3) / (2 - 1)",
        "2 pens and 3 books cost $13. 4 hats and 1 cap cost $11. How much is a pen?": None,
    },
)
