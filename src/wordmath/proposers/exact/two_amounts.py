"""Two unknown amounts, from their sum, their difference or their ratio: 和差, 和倍 and 差倍."""

import re
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.equations import Equation, solve_linear
from wordmath.arithmetic.tree import Expression, Operation, Unknown
from wordmath.arithmetic.units import meanings, same_unit, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.naming import name_words
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import PLURAL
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
    f"{_A}(?:正好|恰好)?(?:是|相当于|等于){_B}的{_TIMES}",
    f"{_A}比{_B}{_SIGN}{_WORD}{{0,2}}{_BY}(?!倍){_WORD}{{0,4}}",
)
_ENGLISH = (
    f"{_A} (?:[$£] )?{_BY} (?:[a-z]+ )?{_SIGN} than {_TIMES} (?:times )?"
    f"(?:as (?:many|much) as )?{_B}",
    f"{_A} (?:[$£] )?{_BY} (?:[a-z]+ )?{_SIGN}{_THING} than {_B}",
    f"{_A} {_TIMES} (?:times )?as (?:many|much|old|long|tall|heavy|large){_THING} as {_B}",
    f"(?:s?he|it) is {_BY} [a-z]+ {_SIGN}(?P<a>)(?P<b>)",
    f"{_A} is {_TIMES} (?:times |of )?(?=the|that|his|her|another|[a-z]+ 's){_B}",
)
_MAY_COMPARE = regex(rf"[比倍差样等]|的{Q}| (?:than|as|times|diff|same|equal|is {Q})")
_MAX_NUMBERS = 6
_MAX_NAME = 5
_MAX_FACT = 120
_TOTAL = regex(
    r"共|和[是为]|之和|总|\b(?:sum|total|together|altogether|in all|combined|adds? up"
    r"|add to|between them|shar(?:e|ed))\b"
)
_BOTH = regex(r"[和与、两]|甲乙|\b(?:and|both)\b")
_DIFFER = regex(rf"(?:差[是为]?|\bdifference (?:[a-z]+ )*?is |\bdifference of |\bdiffer by ){_BY}")
_LARGER = regex(r"较[大长]|大数|\b(?:larger|greater|bigger|older|longer|heavier)\b")
_SMALLER = regex(r"较[小短]|小数|\b(?:smaller|lesser|younger|shorter|lighter)\b")
_MORE_TO_IT = regex(
    rf"[给剩后每原脚腿]|周长|面积|[位减除加因]数|取出|平均|[明去当]年|年前|相同|差.{{0,3}}是.*倍"
    rf"|\b(?:legs|perimeter|area|digit|giv|gave|left|after|ago|each|will|would|consecutive|in {Q})"
)
_ASKS_FOR_MORE = regex(rf"{Q}|[比倍]|\b(?:than|more|times)\b|{_TOTAL.pattern}")
_OF_BOTH = regex(
    rf"班|年级|[学全]校|{Q} (?:pupils|students|children|people|members|animals|fish|birds|trees"
    r"|passengers|players)"
)
"""Words for a whole that has the two amounts as its parts."""
_CUT = regex(r"\b(?:cut|split|divided|broken) in(?:to)?\b|[剪分截锯]成段")
_PARTS = regex(
    r"男.*女|女.*男|另一|longer.*shorter|\bother\b|\b(?:more|fewer|many) [a-z]+ (?:than|as) [a-z]+$"
)
_EVENS_OUT = (
    regex(
        rf"(?:如果|若)?从?(?P<a>{_WORD}{{1,6}}?)[中里]?(?:拿出?|取出?|调出?|倒出?|搬出?)(?P<by>{Q})[^,]{{0,3}}?"
        rf"(?:放[到入进]|给|到|倒入)(?P<b>[^,]{{1,6}}?)[中里]?后?,[^,]*(?:[同一]样[多重]|相等)了?"
    ),
    regex(
        rf"(?:如果|若)?(?P<a>{_WORD}{{1,6}}?)送?给了?(?P<b>[^,]{{1,6}}?)(?P<by>{Q})[^,]{{0,4}}?[,后]"
        r"[^,]*(?:[同一]样[多重]|相等)了?"
    ),
    regex(
        rf"if (?P<a>[a-z]+) g[ai]ves? (?:(?P<b>[a-z]+) )?(?:[$£] )?(?P<by>{Q})[a-z ]*?"
        r"(?: to (?P<to>[a-z]+))? , they (?:will |would |both |each )*have "
        r"(?:the same|equal|an equal)[a-z ]*"
    ),
)
"""One gives the other some, and then they have the same: they differed by twice that."""


class Comparison(NamedTuple):
    """`first = times * second + by`, where `first` and `second` are the words that name them."""

    first: frozenset[str]
    second: frozenset[str]
    times: Operand | None
    sign: str
    by: Expression | None


def two_amounts(question: Question) -> Candidate | None:
    """Each of two clauses with numbers must give their total, or compare them."""
    reading, asked = question.reading, question.asked
    if len(reading.operands) > _MAX_NUMBERS or not _MAY_COMPARE.search(reading.words):
        return None
    story, moved = _evened_out(reading.story(asked), reading)
    if moved:
        asked = re.sub("原[来有]", "", asked)
    story = re.sub("(together|in all|in total) ,", r"\1", _without_two(story, reading))
    if _MORE_TO_IT.search(story + asked) or _ASKS_FOR_MORE.search(_without_two(asked, reading)):
        return None
    clauses = re.split(
        r"[,.]| so that | and (?=their|s?he is|the diff|an? diff|one |there |differ|they )",
        story,
    )
    facts = [clause.strip() for clause in clauses if re.search(Q, clause)]
    if len(facts) != 2 or max(map(len, facts)) > _MAX_FACT or not _in_one_unit(question):
        return None
    comparisons = [_comparison(fact, reading, moved) for fact in facts]
    if not (main := max(filter(None, comparisons), key=lambda c: bool(c.first), default=None)):
        return None
    has_parts = any(map(_PARTS.search, facts))
    made = [
        _equation(fact, own, main, reading, has_parts)
        for fact, own in zip(facts, comparisons, strict=True)
    ]
    if len(equations := [equation for equation in made if equation]) < 2:
        return None
    x, y = (found(solve_linear(equations)[name], equations) for name in "xy")
    if min(x.value, y.value) <= 0:
        return None
    larger, smaller = _LARGER.search(asked), _SMALLER.search(asked)
    if larger or smaller:
        which = (max if larger else min)(x, y, key=lambda candidate: candidate.value)
        return None if larger and smaller else which
    first, second = (
        len(name_words(asked, reading.is_chinese) & name) / max(len(name), 1) for name in main[:2]
    )
    return None if first == second else y if first > second else x


def _evened_out(story: str, reading: Reading) -> tuple[str, Operand | None]:
    """The story with a plain comparison for such a gift, and the amount that is given."""
    if re.search("[同一]样|相等|same|equal", story):
        for pattern in _EVENS_OUT:
            if match := pattern.search(story):
                giver, by, taker = match["a"], match["by"], match["b"] or match["to"]
                said = (
                    f"{giver}比{taker}多{by}"
                    if reading.is_chinese
                    else f"{giver} {by} more than {taker}"
                )
                return story.replace(match[0], said), reading.masks[by]
    return story, None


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
    return all(same_unit(measures[0], unit) for unit in measures)


def _comparison(fact: str, reading: Reading, moved: Operand | None) -> Comparison | None:
    if (difference := _DIFFER.search(fact)) and len(reading.operands_in(fact)) == 1:
        return Comparison(frozenset(), frozenset(), None, "+", reading.masks[difference["by"]].leaf)
    for pattern in _CHINESE if reading.is_chinese else _ENGLISH:
        if (match := re.fullmatch(pattern, fact)) and len(match["b"].split()) <= _MAX_NAME:
            parts = match.groupdict()
            compares_things = parts.get("thing") and PLURAL.fullmatch(match["b"].split()[-1])
            first = name_words(
                parts["thing"] if compares_things else match["a"], reading.is_chinese
            )
            second = name_words(match["b"], reading.is_chinese)
            times, by = (reading.masks.get(parts.get(name) or "") for name in ("times", "by"))
            if by and by.kind in ("fraction", "percent"):  # a share of one of them
                return None
            gap = scaled(by.leaf, Fraction(2 if by is moved else 1)) if by else None
            sign = "+" if parts.get("more") else "-"
            return Comparison(first - second, second - first, times, sign, gap)
    return None


def _equation(
    fact: str, own: Comparison | None, main: Comparison, reading: Reading, has_parts: bool
) -> Equation | None:
    """The main comparison's first amount is y, and its second x."""
    if not own:
        operands, words = reading.operands_in(fact), name_words(fact, reading.is_chinese)
        named = [len(words & name) / max(len(name), 1) for name in (main.first, main.second)]
        is_of_both = not any(named) or min(named) == 1 or (all(named) and _BOTH.search(fact))
        is_total = _TOTAL.search(fact) or (has_parts and _OF_BOTH.search(fact))
        is_amount = len(operands) == 1 and operands[0].kind in ("integer", "decimal")
        total = Equation(Operation("+", _X, _Y), operands[0].leaf)
        if main.times and main.times.amount < 1 and not (all(named) or has_parts):
            return None  # it may be a share of this very total
        is_cut = has_parts and _CUT.search(fact)
        return total if is_amount and (is_cut or (is_total and is_of_both)) else None
    first, second = _Y, _X
    if own is not main and (own.first or own.second):
        if own.first & main.second and own.second & main.first:
            first, second = _X, _Y
        elif not all(a & b or not a for a, b in zip(own[:2], main[:2], strict=True)):
            return None
    other: Expression = Operation("*", own.times.leaf, second) if own.times else second
    return Equation(first, Operation(own.sign, other, own.by) if own.by else other)


RULE = ExactRule(
    "two_amounts",
    two_amounts,
    {
        "合唱队共有48人，女生人数是男生的3倍，男生有多少人？": "48 / (3 + 1)",
        "甲乙两数的和是30，甲比乙多4，乙是多少？": "(30 - 4) / (1 + 1)",
        "桃树比梨树多40棵，桃树是梨树的3倍，梨树有多少棵？": "40 / (3 - 1)",
        "Two numbers add up to 30. They differ by 4. Find the larger.": "(4 + 30) / (1 + 1)",
        "Al and Bo have 36 in all. Al has 3 times as many as Bo. How many has Bo?": "36 / (3 + 1)",
        "A class has 31 pupils. There are 3 more girls than boys. How many boys are there?": (
            "(31 - 3) / (1 + 1)"
        ),
        "Jo is 6 times as old as Al. She is 55 years older than Al. How old is Al?": "55 / (6 - 1)",
        "两层共有书120本，从上层拿15本放到下层后，两层同样多。下层原来有多少本？": (
            "(120 - 15 * 2) / (1 + 1)"
        ),
        "三年级共有48人，四年级人数是三年级的3倍，四年级有多少人？": None,
        "Al has 36 cards in all. Bo has 3 more than Al. How many has Bo?": None,
        "全校共有280人，二年级人数是总数的1/7，二年级有多少人？": None,
        "甲比乙多5个，丙是甲的3倍，丙有多少个？": None,
    },
)
