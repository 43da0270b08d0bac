"""Two kinds of coin, ticket, boat or answer, from how many there are and what they come to."""

import re
from fractions import Fraction

from wordmath.arithmetic.equations import Equation, solve_linear
from wordmath.arithmetic.tree import Expression, Number, Operation, Unknown, evaluate
from wordmath.arithmetic.units import converted, factor, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.naming import which_is_named
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.asking import asking_clause
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading

_COIN = regex(r"\b(penn(?=y|ies)|nickel|dime|quarter)")
_CENTS = {"penn": 1, "nickel": 5, "dime": 10, "quarter": 25}
_ANY_MONEY = ("coins", "notes", "bills")
_PENALTY = regex(r"扣|\b(?:los[et]|deduct|subtract|taken (?:off|away)|penalty)")
_MORE_TO_IT = regex(
    r"比(?!赛)|[倍剩找余]|平均|相[同等]|[一同]样多|最[多少]|至少|各[买有租]|[又再先]"
    r"|\b(?:than|times|change|left|more|remain|rest|average|same|equal|least|most|first|then|fee|plus)"
)


def mixture(
    rates: tuple[Expression, Expression],
    count: Expression,
    total: Expression,
    asked: int,
    sign: str = "+",
) -> Candidate:
    """How many there are of the kind at the place `asked`. The second may count against."""
    x, y = Unknown(name="x"), Unknown(name="y")
    amounts = Operation("*", rates[0], x), Operation("*", rates[1], y)
    equations = [Equation(Operation("+", x, y), count), Equation(Operation(sign, *amounts), total)]
    return found(solve_linear(equations)["xy"[asked]], equations)


def two_kinds(question: Question) -> Candidate | None:
    """Both counts must come out whole, which they seldom do in a problem of another kind."""
    reading = question.joined
    if len(reading.operands) < 4 and not _COIN.search(reading.words):
        return None
    if not question.wanted.is_count and "how many" not in question.asked:
        return None
    asked = asking_clause(reading)
    story = reading.story(asked)
    told = [o for o in reading.operands_in(story) if o.text.lower() not in ("两", "two", "one")]
    if len(told) not in (2, 4) or _MORE_TO_IT.search(reading.words):
        return None
    if any(o.kind in ("fraction", "percent") for o in told):
        return None
    solved = _coins(told, asked, reading) if len(told) == 2 else _priced(told, asked, question)
    if not solved:
        return None
    candidate, count = solved
    return candidate if candidate.value in range(1, int(count.amount)) else None


def _coins(told: list[Operand], asked: str, reading: Reading) -> tuple[Candidate, Operand] | None:
    coins, named = sorted(set(_COIN.findall(reading.words))), set(_COIN.findall(asked))
    total, count = sorted(told, key=lambda o: reading.unit(o) not in ("dollars", "cents"))
    cents = converted(total.tree, reading.unit(total), "cents")
    if len(coins) != 2 or len(named) != 1 or not cents or reading.operands_in(asked):
        return None
    after = reading.words[reading.places[count.start] + 1 :]
    if not re.match(r" coins\b| [a-z]+s and (?:penn|nickel|dime|quarter)", after):
        return None
    first, second = (Number(Fraction(_CENTS[coin])) for coin in coins)
    return mixture((first, second), count.leaf, cents, coins.index(named.pop())), count


def _priced(
    told: list[Operand], asked: str, question: Question
) -> tuple[Candidate, Operand] | None:
    """Two of the numbers are the kinds' rates, in like units. The greatest is the total."""
    reading = question.joined
    counts = [o for o in told if not is_money(reading.unit(o) or "")]
    if not (count := counts[0] if len(counts) == 1 else _count(told, reading)):
        return None
    others = [operand for operand in told if operand is not count]
    units = [reading.unit(operand) or "" for operand in others]
    unit = min(units, key=lambda own: factor(own, units[0]) or 1)
    sizes = {
        o: converted(o.tree, own, unit) or o.tree for o, own in zip(others, units, strict=True)
    }
    if any(map(meanings, units)) and not all(factor(own, unit) for own in units):
        return None
    total = max(others, key=lambda operand: evaluate(sizes[operand]))
    first, second = sorted(
        (operand for operand in others if operand is not total),
        key=lambda operand: bool(_PENALTY.search(reading.clause(operand))),
    )
    if same_unit(question.wanted.unit or "?", unit) or count.kind != "integer":
        return None
    if (which := _kind_asked((first, second), (count, total), asked, reading)) is None:
        return None
    sign = "-" if _PENALTY.search(reading.clause(second)) else "+"
    return mixture((sizes[first], sizes[second]), count.leaf, sizes[total], which, sign), count


def _count(told: list[Operand], reading: Reading) -> Operand | None:
    """It is not the greatest, and the two other small numbers have a unit that it has not."""
    smaller = sorted(told, key=lambda operand: operand.amount)[:-1]
    units = [reading.unit(operand) for operand in smaller]
    alone = [o for o, unit in zip(smaller, units, strict=True) if units.count(unit) == 1]
    return alone[0] if len(alone) == 1 else None


def _kind_asked(
    rates: tuple[Operand, Operand], others: tuple[Operand, Operand], asked: str, reading: Reading
) -> int | None:
    """The question repeats its rate or its name. The count and the total must be of both."""
    clauses = [reading.clause(rate) for rate in rates]
    if repeated := reading.operands_in(asked):
        amounts = [rate.amount for rate in rates]
        with_count = reading.clause(others[0])  # 10张5元的 counts one kind alone
        is_of_one = clauses.count(with_count) == 1 and reading.unit(others[0]) not in _ANY_MONEY
        is_clear = len(repeated) == 1 and amounts.count(repeated[0].amount) == 1
        return amounts.index(repeated[0].amount) if is_clear and not is_of_one else None
    names = clauses[0], clauses[1]
    for operand in others:
        own = reading.clause(operand)
        if own in clauses or which_is_named(own, names, reading.is_chinese) is not None:
            return None
    return which_is_named(asked, names, reading.is_chinese)


RULE = ExactRule(
    "two_kinds",
    two_kinds,
    {
        "有5元和10元的纸币共18张，合计125元。10元的有多少张？": "(125 - 18 * 5) / (10 - 5)",
        "共10道题，答对一题得10分，答错一题扣5分，小刚得了70分，他答对了几道？": (
            "(70 + 10 * 5) / (10 + 5)"
        ),
        "Al has 22 coins, all nickels and dimes, worth $1.75. How many dimes has he?": (
            "(1.75 * 100 - 22 * 5) / (10 - 5)"
        ),
        "Adults pay $8 and children $5. 12 people pay $81. How many adults are there?": (
            "(81 - 12 * 5) / (8 - 5)"
        ),
        "Adults pay $8 and children $5. 10 children and some adults pay $74. How many "
        "adults?": None,
        "Al has 5 nickels and some dimes, worth $0.45. How many dimes has he?": None,
        "有10张5元的纸币，还有一些10元的，合计80元。10元的有多少张？": None,
    },
)
