"""Is it enough? One number is the limit, and the total of the others is compared with it."""

import re
from typing import Literal, NamedTuple

from wordmath.arithmetic.units import factor, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.text.claims import Read
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.measures import CHINESE_UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim
from wordmath.text.reader import Operand, Reading

_ENOUGH = regex(r"够|能|可以|\b(?:enough|afford|can|could|able|fit|sufficient)\b")
_TURNED_ROUND = regex(
    r"超|不够吗|迟到|正好|恰好|整除|平均分|\b(?:not|too|exactly|equally|evenly|share)\b"
)
_SUPPLY = regex(
    rf"(?:带|有|付|准备|拿|给|攒|存|预算|限载|限重|载重量?|最多[^,.]{{0,3}})[了着的是为出]?{Q}"
    r"|\b(?:has|have|had|with|saved|brings|brought|is given|gets|budget(?: is| of)?"
    r"|limit(?: is| of)?|at most|up to)"
    rf" (?:only )?(?:an? )?(?:[$£] )?{Q}"
)
_USES_UP = regex(r"[分发用需要吃喝送烧]|\b(?:needs?|uses?|requires?|gets?|eats?|gives?|takes?)\b")
_PROVIDES = regex(
    r"[坐装载运住放看读行做写打修乘有]|加工|生产|\b(?:holds?|seats?|carr\w+|has|have|reads?|fits?|of)\b"
)
_PEOPLE = regex("[人名位]|people|children|pupils|students|guests|passengers|kids|tourists|friends")
_CHINESE_FRAME = regex(
    r"(?:那么|请?问|你?算一算|估一估)|(?:[他她]们?)?(?:带|这些)?的?钱|够不够|能不能|是否|能否|可以|[够能吗呢]|(?<=[买看做运])[得的]?[完到]"
)
_ENGLISH_PURPOSE = regex(
    r"(?i)\b(?:buy|afford|pay for|purchase|get|for|to (?!buy|pay|purchase|afford|get)\w+) (.*)"
)
_CHINESE_MEASURE = regex(f"(?:{CHINESE_UNIT})?(?:钱|以?内|之内)?")
_ENGLISH_MEASURE = regex(r"(?: [a-z]+)?")


class Limit(NamedTuple):
    operand: Operand
    unit: str
    holds_if: Literal["at most", "at least"]
    """How the total that the other numbers give must stand to it."""
    question: str
    """What asks for that total."""


def ask_for_total(
    facts: list[Passage], question: Passage, read: Read
) -> tuple[list[Passage], Passage, Claim] | None:
    """The facts without the limit, the question for the total, and the limit as a claim."""
    reading, own = read(Passage.join([*facts, question])), read(question)
    if reading.fault or not _ENOUGH.search(own.words) or _TURNED_ROUND.search(own.words):
        return None
    in_question = {operand.start for operand in own.operands}
    asked = [operand for operand in reading.operands if operand.start in in_question]
    if not (limit := _money(reading, asked) or _number_of_times(reading, asked) or _total(reading)):
        return None
    chinese = reading.is_chinese
    rest = [_without(fact, limit.operand, reading) for fact in (*facts, question)]
    rest[-1] = _as_fact(rest[-1], chinese)
    yes = "Yes" if not chinese else "够" if "够" in own.words else "能"
    claim = Claim(limit.operand, limit.holds_if, (yes, f"不{yes}" if chinese else "No"), limit.unit)
    return rest, Passage.join([limit.question]), claim


def _money(reading: Reading, asked: list[Operand]) -> Limit | None:
    """What someone has to spend."""
    money = [
        o for o in reading.operands if is_money(reading.unit(o) or "") and reading.per(o) is None
    ]
    offered = rf"{Q}[元块]钱?(?:[^,.]{{0,8}})?[够能]|\b(?:is|will|would) [$£] {Q}"
    held = [
        o
        for o in money
        if _leads_up_to(_SUPPLY, o, reading)
        or (o in asked and re.search(offered, reading.clause(o)))
    ]
    if len(held) != 1 or len([o for o in reading.operands if is_money(reading.unit(o) or "")]) < 2:
        return None
    unit = reading.unit(held[0]) or ""
    question = "一共需要多少元?" if reading.is_chinese else "How much money does it cost in all?"
    return Limit(held[0], unit, "at most", question)


def _number_of_times(reading: Reading, asked: list[Operand]) -> Limit | None:
    """9 days at 45 pages a day, 4 buses of 40 seats: the question says how many there are to be."""
    for operand in asked:
        unit = reading.unit(operand) or ""
        rates = [
            o
            for o in reading.operands
            if (per := reading.per(o)) and (same_unit(per, unit) or factor(per, unit))
        ]
        if not rates or reading.per(operand) is not None or len(reading.operands) != 3:
            continue
        before = reading.clause(operand).partition(reading.words[reading.places[operand.start]])[0]
        is_time = any(meaning.kind == "time" for meaning in meanings(unit))
        is_wanted = re.search(
            r"[够能][^在用]{1,3}$|\b(?:make|fill|cut|bake|buy|for|last) $", before
        )
        if is_wanted:
            question = (
                f"可以{before[-1]}多少{unit}?"
                if reading.is_chinese
                else f"How many {unit} can be made?"
            )
            return Limit(operand, unit, "at least", question)
        if not _PEOPLE.fullmatch(unit) or is_time:
            question = f"需要多少{unit}?" if reading.is_chinese else f"How many {unit} are needed?"
            return Limit(operand, unit, "at most", question)
    return None


def _total(reading: Reading) -> Limit | None:
    """A number in the same unit as a rate or as several items: what there is, or what is needed."""
    units = {operand: reading.unit(operand) or "" for operand in reading.operands}
    rates = [operand for operand in units if reading.per(operand) is not None]

    def alike(first: Operand, second: Operand) -> bool:
        one, other = units[first], units[second]
        seats = {
            bool(_PEOPLE.fullmatch(unit) or unit in ("座", "seats", "chairs"))
            for unit in (one, other)
        }
        return bool(one and (same_unit(one, other) or factor(one, other) or seats == {True}))

    lone = [
        o
        for o in units
        if o not in rates and any(alike(o, other) for other in rates or units if other != o)
    ]
    supplies = [operand for operand in lone if _leads_up_to(_SUPPLY, operand, reading)]
    if len(limits := lone if len(lone) == 1 else supplies) != 1:
        return None
    (limit,), unit = limits, units[limits[0]]
    rate_words = "".join(reading.clause(rate) for rate in rates if alike(limit, rate))
    is_supply = bool(re.search("限|载重|at most|limit", reading.clause(limit)))
    if not is_supply and _PEOPLE.fullmatch(unit) and rates:
        question = (
            "一共能坐多少人?" if reading.is_chinese else "How many people can they hold in all?"
        )
        return Limit(limit, unit, "at least", question)
    if is_supply or (limit in supplies and (_USES_UP.search(rate_words) or not rates)):
        question = (
            f"一共需要多少{unit}?" if reading.is_chinese else f"How many {unit} are needed in all?"
        )
        return Limit(limit, unit, "at most", question)
    if (verb := _PROVIDES.search(rate_words)) and not _USES_UP.search(rate_words):
        question = (
            f"一共能{verb[0]}多少{unit}?"
            if reading.is_chinese
            else f"How many {unit} are there in all?"
        )
        return Limit(limit, unit, "at least", question)
    return None


def _leads_up_to(cue: re.Pattern[str], operand: Operand, reading: Reading) -> bool:
    """Whether the cue leads up to this operand."""
    place = reading.places[operand.start]
    return any(match.end() == place + 1 for match in cue.finditer(reading.words))


def _without(fact: Passage, limit: Operand, reading: Reading) -> Passage:
    """The fact goes whole if the limit is its only number; else the limit goes, with its unit."""
    if limit.start not in fact.origins:
        return fact
    start, end = fact.locate(limit.start, limit.end)
    if not has_number(fact.text[:start] + fact.text[end:]):
        return fact[:0]
    unit = (_CHINESE_MEASURE if reading.is_chinese else _ENGLISH_MEASURE).match(fact.text, end)
    before = fact[:start].sub(
        re.compile(r"(?:[带有付拿用在][了着]?|\b(?:with|has|in) )?[$£]?$"), ""
    )
    has_sign = fact.text[start - 1 : start] in ("$", "£")
    return Passage.join([before, fact[end if has_sign or not unit else unit.end() :]])


def _as_fact(question: Passage, chinese: bool) -> Passage:
    """What the question tells: 买4个, from 够买4个吗."""
    if chinese:
        told = question.sub(_CHINESE_FRAME, "").strip(STOPS)
        return Passage.join([told, "，"]) if len(told) > 1 else told[:0]
    condition, _, _ = question.text.rpartition(", ")
    purpose = _ENGLISH_PURPOSE.search(question.text, len(condition))
    pieces: list[Passage | str] = (
        [question[: len(condition)], ". "] if has_number(condition) else []
    )
    if purpose and has_number(purpose[1]):
        pieces += (
            "They buy "
            if re.search("(?i)buy|afford|pay|purchase", question.text)
            else "There are ",
            question.group(purpose, 1).strip(STOPS),
            ". ",
        )
    return Passage.join(pieces)
