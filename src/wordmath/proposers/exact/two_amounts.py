"""Two unknown amounts, from their sum, their difference or their ratio: 和差, 和倍 and 差倍."""

import re
from typing import NamedTuple

from wordmath.arithmetic.equations import Equation, solve_linear
from wordmath.arithmetic.tree import Expression, Operation, Unknown
from wordmath.arithmetic.units import meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import NO_NOUN, PLURAL
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading

_X, _Y = Unknown(name="x"), Unknown(name="y")
_WORD = f"[^{Q[1:]}"
_A, _B, _THING = f"(?P<a>{_WORD}+?)", f"(?P<b>{_WORD}+?)", "(?P<thing>(?: [a-z]+){0,2})"
_TIMES, _BY = f"(?P<times>{Q})", f"(?P<by>{Q})"
_MORE = "[多大贵长重高]|more|older|taller|longer|heavier|greater|larger"
_LESS = "[少小短轻矮]|便宜|less|fewer|younger|shorter|lighter|smaller"
_SIGN = f"(?:(?P<more>{_MORE})|{_LESS})"
_CHINESE = (
    f"{_A}(?:正好|恰好)?(?:是|比|相当于|等于){_B}的{_TIMES}倍(?:还?{_SIGN}{_BY}{_WORD}{{0,3}})?",
    f"{_A}比{_B}{_SIGN}{_WORD}{{0,2}}{_BY}(?!倍){_WORD}{{0,4}}",
)
_ENGLISH = (
    f"{_A} (?:[$£] )?{_BY} (?:[a-z]+ )?{_SIGN} than {_TIMES} (?:times )?"
    f"(?:as (?:many|much) as )?{_B}",
    f"{_A} (?:[$£] )?{_BY} (?:[a-z]+ )?{_SIGN}{_THING} than {_B}",
    f"{_A} {_TIMES} (?:times )?as (?:many|much|old|long|tall|heavy|large){_THING} as {_B}",
    f"{_A} is {_TIMES} (?:times )?(?=the|that|his|her){_B}",
)
_MAX_NAME = 5
_MAX_FACT = 120
_TOTAL = regex(
    r"共|和[是为]|之和|总|\b(?:sum|total|together|altogether|in all|combined|adds? up"
    r"|between them)\b"
)
_BOTH = regex(r"[和与、两]|甲乙|\b(?:and|both)\b")
_DIFFER = regex(rf"(?:差[是为]?|\bdifference (?:[a-z]+ )*?is |\bdiffer by ){_BY}")
_LARGER = regex(r"较大|大数|\b(?:larger|greater|bigger|older)\b")
_SMALLER = regex(r"较小|小数|\b(?:smaller|lesser|younger)\b")
_MORE_TO_IT = regex(
    rf"[给剩后每原]|取出|平均|[明去当]年|年前|相同|差.{{0,3}}是.*倍"
    rf"|\b(?:giv|gave|left|after|ago|each|will|would|consecutive|in {Q})"
)
_ASKS_FOR_MORE = regex(rf"{Q}|[比倍]|\b(?:than|more|times)\b|{_TOTAL.pattern}")
_PLAIN_WORDS = NO_NOUN | {
    "number",
    "age",
    "one",
    "'s",
    "costs",
    "cost",
    "weighs",
    "contains",
    "holds",
}


class Comparison(NamedTuple):
    """`first = times * second + by`, where `first` and `second` are the words that name them."""

    first: frozenset[str]
    second: frozenset[str]
    times: Operand | None
    sign: str
    by: Operand | None


def two_amounts(question: Question) -> Candidate | None:
    """Each of two clauses with numbers must give their total, or compare them."""
    reading, asked = question.reading, question.asked
    if _MORE_TO_IT.search(reading.words) or _ASKS_FOR_MORE.search(_without_two(asked, reading)):
        return None
    story = _without_two(reading.words[: reading.words.rfind(asked)], reading)
    clauses = re.split(r"[,.]| and (?=their|the diff|one |there |differ|they )", story)
    facts = [clause.strip() for clause in clauses if re.search(Q, clause)]
    if len(facts) != 2 or max(map(len, facts)) > _MAX_FACT or not _in_one_unit(question):
        return None
    comparisons = [_comparison(fact, reading) for fact in facts]
    if not (main := max(filter(None, comparisons), key=lambda c: bool(c.first), default=None)):
        return None
    made = [
        _equation(fact, own, main, reading) for fact, own in zip(facts, comparisons, strict=True)
    ]
    if len(equations := [equation for equation in made if equation]) < 2:
        return None
    x, y = (found(solve_linear(equations)[name], equations) for name in "xy")
    if min(x.value, y.value) <= 0:
        return None
    if _LARGER.search(asked) or _SMALLER.search(asked):
        return (max if _LARGER.search(asked) else min)(x, y, key=lambda candidate: candidate.value)
    first, second = (len(_words(asked, reading) & name) / max(len(name), 1) for name in main[:2])
    return None if first == second else y if first > second else x


def _without_two(words: str, reading: Reading) -> str:
    """The two of "two numbers" and 两人 is no amount."""
    twos = [
        mask for mask, o in reading.masks.items() if o.text.lower() in ("two", "两", "二", "one")
    ]
    return (
        re.sub(f"[{''.join(twos)}](?! times|倍| more| less| fewer)", "", words) if twos else words
    )


def _in_one_unit(question: Question) -> bool:
    reading = question.reading
    units = [reading.unit(operand) for operand in reading.operands if operand.text[0].isdigit()]
    measures = [
        unit for unit in (*units, question.wanted.unit) if unit and unit != "倍" and meanings(unit)
    ]
    is_plain = all(operand.kind in ("integer", "decimal") for operand in reading.operands)
    return is_plain and all(same_unit(measures[0], unit) for unit in measures)


def _words(name: str, reading: Reading) -> frozenset[str]:
    if reading.is_chinese:
        return frozenset(re.sub("其中|已知|今年|多少|[人个只本棵]?数量?|[的是有]", "", name))
    return frozenset(word.removesuffix("s") for word in name.split() if word not in _PLAIN_WORDS)


def _comparison(fact: str, reading: Reading) -> Comparison | None:
    if (difference := _DIFFER.search(fact)) and len(reading.operands_in(fact)) == 1:
        return Comparison(frozenset(), frozenset(), None, "+", reading.masks[difference["by"]])
    for pattern in _CHINESE if reading.is_chinese else _ENGLISH:
        if (match := re.fullmatch(pattern, fact)) and len(match["b"].split()) <= _MAX_NAME:
            parts = match.groupdict()
            compares_things = parts.get("thing") and PLURAL.fullmatch(match["b"].split()[-1])
            first = _words(parts["thing"] if compares_things else match["a"], reading)
            second = _words(match["b"], reading)
            times, by = (reading.masks.get(parts.get(name) or "") for name in ("times", "by"))
            return Comparison(
                first - second, second - first, times, "+" if parts.get("more") else "-", by
            )
    return None


def _equation(
    fact: str, own: Comparison | None, main: Comparison, reading: Reading
) -> Equation | None:
    """The main comparison's first amount is y, and its second x."""
    if not own:
        operands, words = reading.operands_in(fact), _words(fact, reading)
        named = [len(words & name) / max(len(name), 1) for name in (main.first, main.second)]
        is_of_both = not any(named) or min(named) == 1 or (all(named) and _BOTH.search(fact))
        is_total = _TOTAL.search(fact) and len(operands) == 1 and is_of_both
        return Equation(Operation("+", _X, _Y), operands[0].leaf) if is_total else None
    first, second = _Y, _X
    if own is not main and (own.first or own.second):
        if own.first & main.second and own.second & main.first:
            first, second = _X, _Y
        elif not (own.first & main.first and own.second & main.second):
            return None
    other: Expression = Operation("*", own.times.leaf, second) if own.times else second
    return Equation(first, Operation(own.sign, other, own.by.leaf) if own.by else other)


RULE = ExactRule(
    "two_amounts",
    two_amounts,
    {
        "合唱队共有48人，女生人数是男生的3倍，男生有多少人？": "48 / (3 + 1)",
        "甲乙两数的和是30，甲比乙多4，乙是多少？": "(30 - 4) / (1 + 1)",
        "桃树比梨树多40棵，桃树是梨树的3倍，梨树有多少棵？": "40 / (3 - 1)",
        "Two numbers add up to 30. They differ by 4. Find the larger.": "(4 + 30) / (1 + 1)",
        "Al and Bo have 36 in all. Al has 3 times as many as Bo. How many has Bo?": "36 / (3 + 1)",
        "三年级共有48人，四年级人数是三年级的3倍，四年级有多少人？": None,
        "Al has 36 cards in all. Bo has 3 more than Al. How many has Bo?": None,
        "甲比乙多5个，丙是甲的3倍，丙有多少个？": None,
    },
)
