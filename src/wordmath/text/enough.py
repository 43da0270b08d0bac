"""Is it enough? One number is the limit, and the total of the others is compared with it."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.arithmetic.units import converted, factor, is_money, meanings
from wordmath.patterns import regex
from wordmath.text.claims import Read
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.measures import CHINESE_UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim
from wordmath.text.reader import Operand, Reading

_ENOUGH = regex(r"够|能|可以|得[下完了]|\b(?:enough|afford|can|could|able|fit|sufficient|finish)\b")
_TOO_MUCH = regex(r"超[重载]")
_TURNED_ROUND = regex(
    r"超过|不够吗|迟到|正好|恰好|整除|平均分|\b(?:not|too|exactly|equally|evenly)\b"
)
_BUDGET = regex(
    rf"(?:带|有|付|准备|拿|给|攒|存|预算|用)[了着的是为出]?{Q}|{Q}(?=[元块]钱?[^,.]{{0,8}}[够能])"
    r"|\b(?:has|have|had|with|saved|brings|brought|is given|gets|budget(?: is| of)?"
    r"|(?:(?<=^)|(?<=[.,] ))(?:is|will|would))"
    rf" (?:only )?(?:an? )?[$£] {Q}"
)
_CAPACITY = regex(
    rf"(?:限[载重]|载重量?|最多[^,.]{{0,3}})[的是为]?{Q}"
    r"|\b(?:(?:can|may) (?:carry|hold|take|lift)|(?:limit|capacity|load)(?: is| of)?|at most"
    rf"|up to) {Q}|\bhas {Q}(?= seats\b)"
)
_USES_UP = regex(
    rf"[分发用需吃喝送烧重厚耗元剪截]|要{Q}|每[人位名]{Q}|[$£]"
    r"|\b(?:needs?|uses?|requires?|gets?|eats?|takes?|costs?|weigh\w*|thick|wide|burns?)\b"
)
_PROVIDES = regex(
    rf"[坐装载运住放看读行走做写打修乘录有]|加工|生产|每[排盒箱包袋行]{Q}"
    r"|\b(?:holds?|seats?|carr\w+|reads?|fits?|goes|travels?|types?|makes?|contains?"
    r"|(?:rows|packs|boxes|bags|trays) of)\b"
)
_MULTIPLIES = regex(rf"每|一[^,.]{{1,6}}{Q}|限乘|\b(?:each|every|per|an? [a-z]+|of {Q})")
_CHINESE_FRAME = regex(
    r"会?超[重载]了?|那么|请?问|你?算一算|估一估|(?:[他她]们?)?(?:带|这些)?的?钱|够不够|能不能|是否|能否|可以|[够能吗呢]"
)
_ENGLISH_PURCHASE = regex(r"(?i)\b(?:buy|afford|pay for|purchase|for) (.*)")
_A_WEEK = regex(r"一(?:个?星期|周)|\b(?:in|within|for) (?:a|one) week\b")
_AFTER_LIMIT = regex(f"(?:{CHINESE_UNIT})?钱?")
_BEFORE_LIMIT = regex(r"(?:[带有付拿用][了着]?|\b(?:with|has) )?[$£]?$")
_CLOSE_ENOUGH = 3
"""A question on enough has a total within so many times its limit."""


class Enough(NamedTuple):
    facts: list[Passage]
    question: Passage
    """It asks for the total."""
    claim: Claim
    total: Expression | None = None
    """Where the story has only a rate and a count besides the limit."""


def ask_for_total(facts: list[Passage], question: Passage, read: Read) -> Enough | None:
    reading, own = read(Passage.join([*facts, question])), read(question)
    too_much = _TOO_MUCH.search(own.words)
    if (
        reading.fault
        or not (too_much or _ENOUGH.search(own.words))
        or _TURNED_ROUND.search(own.words)
    ):
        return None
    found = _rate_times_count(facts, question, reading) or _total_by_model(
        facts, question, reading, read
    )
    if not found:
        return None
    yes = too_much[0] if too_much else "够" if "够" in own.words else "能"
    claim = replace(found.claim, words=(yes, f"不{yes}") if reading.is_chinese else ("Yes", "No"))
    if too_much and claim.holds_if != "at most":
        return None
    return found._replace(claim=replace(claim, holds_if="more than") if too_much else claim)


def _rate_times_count(facts: list[Passage], question: Passage, reading: Reading) -> Enough | None:
    """3 buses of 45 must seat at least 130; 7 cakes of 3 eggs must need at most 20."""
    operands = [operand for operand in reading.operands if operand.text.lower() != "one"]
    is_for_a_week = len(operands) == 2 and bool(_A_WEEK.search(question.text))
    if len(operands) + is_for_a_week != 3 or not _MULTIPLIES.search(reading.words):
        return None
    if re.search(r"比|倍|已经?|剩|\b(?:than|already|more|left)\b", reading.words):
        return None
    for limit in operands:
        unit = reading.unit(limit) or ""
        rate, *counts = sorted(
            (o for o in operands if o is not limit), key=lambda o: _is_no_rate(o, unit, reading)
        )
        rate_unit, per = reading.unit(rate) or "", reading.per(rate) or ""
        size = converted(rate.leaf, rate_unit, unit) or (
            None if meanings(unit) or meanings(rate_unit) else rate.leaf
        )
        times: Expression | None = Number(Fraction(7)) if per in ("天", "day") else None
        for count in counts:
            times = converted(count.leaf, reading.unit(count), per) or count.leaf
        if not size or not times or evaluate(size) >= limit.amount:
            continue
        total = Operation("*", size, times)
        is_needed = reading.words[: reading.places[limit.start]].endswith(" for ")
        direction = _direction(rate, reading) or ("at least" if is_needed else None)
        if (
            direction
            and limit.amount / _CLOSE_ENOUGH < evaluate(total) < limit.amount * _CLOSE_ENOUGH
        ):
            asked = (
                f"。一共多少{unit}?" if reading.is_chinese else f". How many {unit} is that in all?"
            )
            claim = Claim(limit, direction, ("", ""), unit)
            return Enough([*facts, question.strip(STOPS)], Passage.join([asked]), claim, total)
    return None


def _is_no_rate(operand: Operand, unit: str, reading: Reading) -> tuple[bool, bool, bool]:
    """The rate is the one that says so, or else the one in the limit's unit."""
    own, place = reading.unit(operand) or "", reading.places[operand.start]
    is_content = reading.words[:place].endswith(" of ")
    return reading.per(operand) is None, not (own == unit or factor(own, unit)), not is_content


def _direction(rate: Operand, reading: Reading) -> Literal["at most", "at least"] | None:
    """What is used up must stay within the limit, and what is provided must reach it."""
    place = reading.places[rate.start]
    mask, clause = reading.words[place], reading.clause(rate)
    before, _, after = clause.partition(mask)
    before = re.split(Q, before)[-1].replace("分钟", "")
    near = before + mask + re.split(Q, after)[0][: 14 if after.isascii() else 2]
    uses, provides = ([m.end() for m in cue.finditer(near)] for cue in (_USES_UP, _PROVIDES))
    if is_money(reading.unit(rate) or ""):
        return (
            "at least" if re.search(r"[存攒挣]|\b(?:sav|earn|is paid|rais)", clause) else "at most"
        )
    if not uses and not provides:
        return None
    return "at most" if max(uses, default=0) > max(provides, default=0) else "at least"


def _total_by_model(
    facts: list[Passage], question: Passage, reading: Reading, read: Read
) -> Enough | None:
    """A budget or a greatest load, with the story left for a model to add up."""
    chinese = reading.is_chinese
    prices = [operand for operand in reading.operands if is_money(reading.unit(operand) or "")]
    limits = _led_up_to(_BUDGET, prices, reading) if len(prices) > 1 else []
    limits = limits or _led_up_to(_CAPACITY, list(reading.operands), reading)
    if len(limits) != 1:
        return None
    limit, unit = limits[0], reading.unit(limits[0]) or ""
    if is_money(unit):
        asked = "一共需要多少元?" if chinese else "How much money does it cost in all?"
    else:
        asked = f"一共有多少{unit}?" if chinese else f"How many {unit} is that in all?"
    rest = [_without(fact, limit, chinese) for fact in (*facts, question)]
    rest[-1] = _as_fact(rest[-1], chinese)
    if len(read(Passage.join(rest)).operands) != len(reading.operands) - 1:  # a number was lost
        return None
    return Enough(rest, Passage.join([asked]), Claim(limit, "at most", ("", ""), unit))


def _led_up_to(cue: re.Pattern[str], operands: list[Operand], reading: Reading) -> list[Operand]:
    ends = {match.end() - 1 for match in cue.finditer(reading.words)}
    return [o for o in operands if reading.places[o.start] in ends and reading.per(o) is None]


def _without(fact: Passage, limit: Operand, chinese: bool) -> Passage:
    """The fact goes whole if the limit is its only number; else the limit goes, with its unit."""
    if limit.start not in fact.origins:
        return fact
    start, end = fact.locate(limit.start, limit.end)
    if not has_number(fact.text[:start] + fact.text[end:]):
        return fact[:0]
    unit = _AFTER_LIMIT.match(fact.text, end) if chinese else None
    return Passage.join([fact[:start].sub(_BEFORE_LIMIT, ""), fact[unit.end() if unit else end :]])


def _as_fact(question: Passage, chinese: bool) -> Passage:
    """What the question tells: 买4个, from 够买4个吗."""
    if chinese:
        told = question.sub(_CHINESE_FRAME, "").strip(STOPS)
        return Passage.join([told, "，"]) if len(told) > 1 else told[:0]
    condition = question.text.rpartition(", ")[0] if question.text.startswith("If") else ""
    purchase = _ENGLISH_PURCHASE.search(question.text, len(condition))
    pieces: list[Passage | str] = (
        [question[: len(condition)], ". "] if has_number(condition) else []
    )
    if purchase:
        pieces += "They buy ", question.group(purchase, 1).strip(STOPS), ". "
    return Passage.join(pieces)
