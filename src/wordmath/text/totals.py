"""The total that a question on enough compares with its limit, where the numbers settle it."""

import re
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression, Number, Operation, chained, evaluate
from wordmath.arithmetic.units import UNIT_NAME, converted, factor, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.mentions import named_quantities
from wordmath.text.reader import Operand, Reading
from wordmath.text.unnumbered import UNNUMBERED

_MULTIPLIES = regex(
    rf"每|单价|一[^,.]{{1,6}}{Q}|限[乘坐]"
    rf"|\b(?:each|every|per|an? [a-z]+|one|(?:of|at) (?:[$£] )?{Q})"
)
_MORE_TO_IT = regex(
    r"比(?!赛)|倍|已经?|剩|折|\b(?:than|already|more|left|off|twice|times|discount)\b"
)
_NO_SUM = regex(
    r"每|各|单价|倍|比(?!赛)|折|便宜|优惠|减|下[车去了]|走了|[长宽高]\w*[,、和].?[宽高]"
    r"|\b(?:each|every|per|(?<!no more )than|off|twice|times|by|discount|coupon|removes?|out"
    r"|wide)\b"
)
_ONE_SPAN = regex(
    rf"(?<![每第周期])一个?({UNIT_NAME})|\b(?:in|within|for|after|last) (?:an?|one) ({UNIT_NAME})"
)
"""A length of time that has no number: 一周, "in an hour"."""
_LEADS_TO_A_RATE = regex(rf"(?<!each) of $|\beach of [a-z ]*{Q} [a-z ]+$")
_PART_OF = regex(rf"(?: of)? an? ({UNIT_NAME})")
_ONCE_A_DAY = regex(r"每[晚日]|\b(?:an?|each|every|per) (?:night|morning|evening)\b|\bdaily\b")
_BUYS_THE_OTHERS = regex(
    r"[买花用]了|[剩再还]|\b(?:b[uo]\w+[st]|spen\w+|wants|too|also|well|all)\b"
)
_CLOSE_ENOUGH = 3
"""A question on enough has a total within so many times its limit."""


class Product(NamedTuple):
    tree: Expression
    rate: Operand
    times: Operand | None
    """None for a length of time that has no number."""


def quantities(reading: Reading) -> list[Operand]:
    """Without places, and without the 两 of 这两样 or "the two", which only counts the others."""
    counting = re.findall(rf"(?:这|(?:the|all|these) )({Q})|({Q})个(?:年级|班)", reading.words)
    idle = [reading.masks[a or b] for a, b in counting if reading.masks[a or b].text.isalpha()]
    if (
        not re.search(r"每|各|\b(?:each|every|per|of|at)\b", reading.words)
        and len(reading.operands) > 3
    ):
        idle += [o for o in reading.operands[:1] if o.text in ("两", "Two", "two")]
    return [o for o in reading.operands if not (o.ordinal or o.text.lower() == "one" or o in idle)]


def is_a_rate(operand: Operand, reading: Reading) -> bool:
    """一座桥限重10吨 speaks of one bridge, and not of each."""
    return reading.per(operand) is not None and (
        not reading.is_chinese or "每" in reading.clause(operand)
    )


def rate_times_count(reading: Reading) -> tuple[Product, Operand] | None:
    """3 buses of 45 against 130 people; 7 cakes of 3 eggs against 20 eggs."""
    operands = quantities(reading)
    words = reading.words.replace("no more than", "")
    if (
        "out of" in words
        or len(operands) not in (2, 3)
        or not _MULTIPLIES.search(words)
        or _MORE_TO_IT.search(words)
        or UNNUMBERED.search(words)
    ):
        return None
    for limit in (operand for operand in operands if operand.kind != "percent"):
        unit = reading.unit(limit) or ""
        rate, *counts = sorted(
            (o for o in operands if o is not limit), key=lambda o: _is_no_rate(o, unit, reading)
        )
        if counts and reading.per(limit) is not None and reading.per(rate) is None:
            continue
        product = _product(rate, counts[0] if counts else None, unit, reading)
        is_smaller = product and evaluate(_in_unit(rate, unit, reading) or rate.tree) < limit.amount
        if product and is_smaller and is_close(evaluate(product.tree), limit.amount):
            return product, limit
    return None


def two_products(reading: Reading) -> tuple[Product, Product] | None:
    """5 packs of 8 buns against 12 guests who each eat 3."""
    operands = quantities(reading)
    if len(operands) != 4 or _MORE_TO_IT.search(reading.words):
        return None
    rates = [o for o in operands if not all(_is_no_rate(o, "", reading)[::2])]
    if len(rates) != 2:
        return None
    unit = reading.unit(rates[0]) or ""
    counts = min(
        permutations(o for o in operands if o not in rates),
        key=lambda order: sum(_distance(*pair, reading) for pair in zip(rates, order, strict=True)),
    )
    first, second = (_product(*pair, unit, reading) for pair in zip(rates, counts, strict=True))
    are_close = first and second and is_close(evaluate(first.tree), evaluate(second.tree))
    return (first, second) if first and second and are_close else None


def plain_sum(reading: Reading, limit: Operand) -> Expression | None:
    """All the other numbers, where they measure what the limit does and nothing multiplies them."""
    others, unit = [o for o in quantities(reading) if o is not limit], reading.unit(limit) or ""
    others = _those_asked_for(others, reading)
    trees = [tree for o in others if o.kind != "percent" and (tree := _in_unit(o, unit, reading))]
    kinds = {_kind(reading.unit(o) or unit) for o in others}
    if not trees or len(trees) < len(others) or len(kinds) > 1 or _NO_SUM.search(reading.words):
        return None
    if UNNUMBERED.search(reading.words):
        return None
    total = chained("+", trees)
    return total if is_close(evaluate(total), limit.amount) else None


def _those_asked_for(prices: list[Operand], reading: Reading) -> list[Operand]:
    """Of a price list, the question may name only some things."""
    starts = named_quantities(reading)
    named = [price for price in prices if price.start in starts]
    is_a_list = all(is_money(reading.unit(price) or "") for price in prices)
    return named if named and is_a_list and not _BUYS_THE_OTHERS.search(reading.words) else prices


def _kind(unit: str) -> str:
    """The same for all that may be added up. Measures are checked when they are converted."""
    is_people = re.fullmatch(
        "[人名位]|people|pupils|students|children|adults|boys|girls|teachers", unit
    )
    return "" if meanings(unit) or is_people else unit


def is_close(total: Fraction, limit: Fraction) -> bool:
    return limit / _CLOSE_ENOUGH < total < limit * _CLOSE_ENOUGH


def _in_unit(operand: Operand, unit: str, reading: Reading) -> Expression | None:
    """Things that are counted are all alike: seats may be compared with pupils."""
    own = reading.unit(operand) or ""
    return converted(operand.tree, own, unit) if meanings(unit) or meanings(own) else operand.tree


def _product(rate: Operand, count: Operand | None, unit: str, reading: Reading) -> Product | None:
    per = "day" if _ONCE_A_DAY.search(reading.clause(rate)) else reading.per(rate) or ""
    times: Expression | None = None
    if count is None:
        spans = [factor(a or b, per) for a, b in _ONE_SPAN.findall(reading.words)]
        times = next((Number(span) for span in spans if span and span != 1), None)
    elif meanings(per) and meanings(own := _unit_of_count(count, reading)):
        times = converted(count.tree, own, per)
    elif _counts_the_rate(rate, count, reading):
        times = count.tree
    size = _in_unit(rate, unit, reading)
    return Product(Operation("*", size, times), rate, count) if size and times else None


def _counts_the_rate(rate: Operand, count: Operand, reading: Reading) -> bool:
    """Two numbers multiply only where the words say so: not 8 m and 6 m, nor 20 boys and 2 men."""
    own, counted = reading.unit(rate) or "", reading.unit(count) or ""
    if is_money(own) and is_money(counted):
        return False
    if not all(_is_no_rate(rate, "", reading)[::2]) and not factor(own, counted):
        return True
    if own and (same_unit(own, counted) or factor(own, counted)):
        return reading.is_chinese and own == "个"
    is_named_twice = not counted or len(re.findall(rf"\b{counted[:3]}", reading.words)) > 1
    is_size = abs(rate.token - count.token) < 2  # "three 750 ml bottles"
    return reading.is_chinese or is_money(own) or is_named_twice or is_size


def _unit_of_count(count: Operand, reading: Reading) -> str:
    """Also the hour of "a quarter of an hour"."""
    part_of = _PART_OF.match(reading.words, reading.places[count.start] + 1)
    return part_of[1] if part_of else reading.unit(count) or ""


def _is_no_rate(operand: Operand, unit: str, reading: Reading) -> tuple[bool, bool, bool]:
    """The rate is the one that says so, or else the one in the limit's unit."""
    own, place = reading.unit(operand) or "", reading.places[operand.start]
    is_content = bool(_LEADS_TO_A_RATE.search(reading.words[:place]))
    is_plain = reading.per(operand) is None or bool(
        operand.amount < 1 and _PART_OF.match(reading.words, place + 1)
    )
    is_plain = is_plain or bool(re.search("each of (?:[a-z]+ )?$", reading.words[:place]))
    return is_plain, not (own == unit or factor(own, unit)), not is_content


def _distance(rate: Operand, count: Operand, reading: Reading) -> int:
    """A count belongs to the rate that names its unit, or else to the nearer one."""
    per, unit = reading.per(rate), reading.unit(count)
    return 0 if per and unit and same_unit(per, unit) else abs(rate.token - count.token)
