"""What a side of a contest is judged by, where its numbers say: a price each, a speed, a total."""

import re
from typing import Literal, NamedTuple

from wordmath.arithmetic.units import factor, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.measures import currency_before
from wordmath.text.reader import Reading
from wordmath.text.sides import Sides
from wordmath.text.terms import Term, Terms
from wordmath.text.unnumbered import UNNUMBERED

_MORE_TO_IT = regex(
    r"比(?![赛较一])|折|满|送|赠|剩|其余|倍|[边棱]长|[半直]径"
    r"|\b(?:than|off|free(?! throw| kick)|discount|left|rest|plus|fee|as many|as much"
    r"|sides?|edges?|radius|diameter)\b"
)
_MEASURES_A_SHAPE = regex(r"(?<!单位)[面体容]积|周长|\b(?:area|perimeter|volume|circumference)")
_IS_A_SHARE = regex(r"率|\b(?:percent\w*|fraction|proportion|rate|record|chance|likely)\b")
_SCORE = regex(rf"{Q} (?:[a-z]+ ){{0,2}}out of {Q}|{Q} of (?:[a-z]+ )?{Q}")
_COUNTS_FAILURES = regex(r"错|不合格|[缺死未没]|请假|\b(?:miss\w*|wrong|lost|absent)\b")
_PLAIN_WATER = regex(rf"(?<![糖盐药])水{Q}|{Q}\w{{1,2}}(?<![糖盐药])水|water")
_FROM_TO = regex(rf"\bfrom (?:[$£] )?{Q}(?: [a-z]+)? to (?:[$£] )?{Q}")
_ASKS_A_CHANGE = regex(
    r"\b(?:more|most|less|least|further|longer|gr[eo]w\w*|(?:in|de)creas\w*|chang\w*|rise|drop|gain"
    r"|fall|improve\w*)\b(?!.*\b(?:now|end)\b)"
)
_IS_CONTENT = regex(rf"{Q} (?:[a-z]+s of )?$")
"""What stands before the 8 of "7 bags of 8", and the 330 of "four 330 ml cans"."""
_COINS = ("pennies", "penny", "nickel", "dime", "quarter")
PER = regex(
    r"每(?P<zh>\w\w?)|\b(?:per (?P<en>\w+)|(?:each|an?|to the(?= gallon| litre)) (?P<last>\w+)$)"
)
_ON_AVERAGE = regex(r"平均|人均|成绩|\b(?:on average|hourly)")


class Amount(NamedTuple):
    term: Term
    unit: str
    per: str | None
    """What it is a rate of, if it is one."""

    @property
    def is_time(self) -> bool:
        return any(meaning.kind == "time" for meaning in meanings(self.unit))


class Merit(NamedTuple):
    amounts: list[Amount]
    kind: Literal["plain", "total", "rate", "change", "share", "coins"] = "plain"
    """Of two amounts a and b: a × b, a ÷ b, a - b and a ÷ (a + b)."""

    @property
    def is_a_rate(self) -> bool:
        is_stated = self.kind == "plain" and self.amounts[0].per is not None
        return is_stated or self.kind in ("rate", "share")


def merit_of(reading: Reading, own: set[int], sides: Sides) -> Merit | None:
    """`own` has the places of the side's own words, without those that hold for all sides."""
    if reading.fault or _MORE_TO_IT.search(reading.words) or _MEASURES_A_SHAPE.search(sides.asked):
        return None
    if UNNUMBERED.search(reading.words):
        return None
    amounts = _amounts(reading)
    alone = [amount for amount in amounts if amount.term.operands[0].start in own]
    if sides.quality in ("faster", "slower", "sooner") and [a.is_time for a in alone] == [True]:
        return Merit(alone)  # the times of one race
    if amounts and all(amount.unit.startswith(_COINS) for amount in amounts):
        return Merit(amounts, "coins") if re.search(r"money|worth|more$", sides.asked) else None
    if len(amounts) == 1 and sides.quality not in ("stronger", "further", "crowded", "sooner"):
        is_a_rate = sides.is_of_price or meanings(amounts[0].per or "") or PER.search(sides.asked)
        return Merit(amounts if is_a_rate else [amounts[0]._replace(per=None)])
    if len(amounts) != 2:
        return None
    prices = [amount for amount in amounts if is_money(amount.unit) and amount.per == ""]
    if len(prices) == 1 and re.search(r"单价|\b(?:each|apiece|unit price)$", sides.asked):
        return Merit(prices)
    if _FROM_TO.search(reading.words):
        is_plain = sides.quality in ("more", "less") and not _IS_A_SHARE.search(sides.asked)
        is_plain = is_plain and bool(_ASKS_A_CHANGE.search(sides.asked))
        larger_first = sorted(amounts, key=lambda amount: -amount.term.value)
        return Merit(larger_first, "change") if is_plain else None
    return _total(amounts, sides) or _rate(amounts, alone, reading, sides)


def _amounts(reading: Reading) -> list[Amount]:
    """Without the numbers that name a side: 五(1)班, "One tap"."""
    terms, found = Terms(reading), []
    for term in terms.within(terms.words):
        first, last = term.operands[0], term.operands[-1]
        before = reading.words[: reading.places[first.start]]
        is_name = re.match(r"\)?[班号]", reading.words[reading.places[last.start] + 1 :])
        is_name = is_name or re.match(r"(?i)one\b|两[种家款]", reading.text[first.start :])
        if not (is_name or first.ordinal):
            per = reading.per(last)
            per = "" if per is None and _IS_CONTENT.search(before) else per
            found.append(Amount(term, term.unit or reading.unit(last) or "", per))
    return found


def _total(amounts: list[Amount], sides: Sides) -> Merit | None:
    """A rate, and a count of what it is a rate of."""
    rate, count = sorted(amounts, key=lambda amount: amount.per is None)
    if rate.per is None or count.per is not None or PER.search(sides.asked):
        return None
    if sides.quality not in ("more", "less") and not (sides.is_of_price and is_money(rate.unit)):
        return None
    if meanings(rate.per):
        is_counted = bool(factor(count.unit, rate.per))
    else:
        is_whole = count.term.value.denominator == 1 and not meanings(count.unit)
        is_counted = is_whole and (not rate.per or same_unit(count.unit, rate.per))
    return Merit([rate, count], "total") if is_counted else None


def _rate(both: list[Amount], alone: list[Amount], reading: Reading, sides: Sides) -> Merit | None:
    tops = [amount for amount in both if not _divides(amount, both, reading, sides)]
    if len(tops) != 1:
        return None
    top, bottom = tops[0], both[both[0] is tops[0]]
    if meanings(top.per or "") or (top.per == "" and not meanings(bottom.unit)):
        return None  # it is a rate already
    if sides.is_of_price and bottom not in alone:  # all sell the same amount
        return Merit([top]) if re.search(r"共|\b(?:in all|total|flat)\b", reading.words) else None
    is_mixed = sides.quality == "stronger" and _PLAIN_WATER.search(reading.words)
    return Merit([top, bottom], "share" if is_mixed else "rate")


def _divides(amount: Amount, both: list[Amount], reading: Reading, sides: Sides) -> bool:
    """The amount under a price, the time under a distance, and the whole under its part."""
    unit = amount.unit
    if sides.quality in ("faster", "slower"):
        return amount.is_time
    if sides.is_of_price:
        sign = currency_before(reading.words, reading.places[amount.term.operands[0].start])
        return (
            not sign if re.search("[$£]", reading.words) and "pound" in unit else not is_money(unit)
        )
    if sides.quality == "further":
        return bool(factor(unit, "gallon") or factor(unit, "l"))
    if sides.quality == "crowded" or "单位面积" in sides.asked:
        return unit == "亩" or any(meaning.power == 2 for meaning in meanings(unit))
    if per := PER.search(sides.asked):
        if name := per["en"] or per["last"]:
            return same_unit(unit, name) or bool(factor(unit, name))
        return bool(unit) and per["zh"].startswith(unit.replace("名", "人"))
    if _ON_AVERAGE.search(sides.asked):
        return amount.is_time or unit in ("人", "名")
    is_score = _SCORE.search(reading.words) and re.search("better|best|score", sides.asked)
    is_share = sides.quality == "stronger" or is_score or _IS_A_SHARE.search(sides.asked)
    is_whole = amount.term.value == max(other.term.value for other in both)
    return bool(is_share) and is_whole and not _COUNTS_FAILURES.search(reading.words)
