"""Is it enough? One number is the limit, and the total of the others is compared with it."""

import re
from dataclasses import replace
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression, Operation, evaluate
from wordmath.arithmetic.units import converted, is_money, meanings
from wordmath.patterns import regex
from wordmath.text.claims import Read
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.compounds import joined
from wordmath.text.limits import (
    Role,
    is_a_capacity,
    opposite,
    role_by_name,
    role_by_place,
    role_by_verb,
)
from wordmath.text.measures import CHINESE_UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim, Relation
from wordmath.text.reader import Operand, Reading
from wordmath.text.totals import (
    Product,
    is_a_rate,
    plain_sum,
    quantities,
    rate_times_count,
    two_products,
)

_ENOUGH = regex(
    r"够|能|可以|得[下完了及]|行(?:吗|不行)|完成|达[到标]"
    r"|\b(?:enough|afford|can|could|able|fit|sufficient|finish|complete|reach|meet|met|within|under"
    r"|cover|last|pass|possible|safe|allowed|make it|(?:time|room|space) (?:for|to)"
    r"|(?:on|in) time)\b"
)
_TOO_MUCH = regex(
    r"超[重载速员支]|超[过出](?:限|预算|载)|溢出|迟到|有危险|是不是不够|还需?要再"
    r"|\b(?:over(?:load|flow|weight|spen)\w*"
    r"|(?:over|exceed\w*|above|break\w*) (?:the|his|her|their|its|budget)"
    r"|too (?:heavy|much|many|long)|speeding|break$|run out|late|fails?|short of"
    r"|need (?:to [a-z]+ )?(?:any )?more(?! than))\b"
)
_TURNED_ROUND = regex(r"超过|(?<!够)不够|\b(?:not|too)\b|n 't")
_COMES_OUT_EVEN = regex(
    r"正好|恰好|刚好|整除|剩余|平均分"
    r"|\b(?:exactly|equal(?:ly)?|evenly|left over|remainder|none left|every \w+ (?:be )?full)\b"
)
_IS_EXACT = regex(r"正好|恰好|\b(?:exactly|(?:correct|right) (?:amount|total|price))\b")
_ANY_LEFT = regex(
    r"(?:有没有|(?<!没)有)剩余|^(?!.*\b(?:none|nothing|no|without)\b).*\b(?:left over|remainder)"
)
_RECTANGLE = regex(
    r"长.*宽|[边棱]长|[半直]径|\b(?:long .* wide|m by|f[et]+ by|sides? of|radius|diameter)\b"
)
_FINISHES = regex(r"[看读写做修走行打]完|完成|到达|\b(?:finish|complete|reach|pass)\b")
_IS_A_PRICE = regex(r"价|[元块]的|\b(?:costs?|priced|wants to buy)\b")
_GAINS = regex(
    r"又[给存攒得]|\b(?:earns?|earned|finds|found|receives?|gives (?:him|her)|saves|another|more)\b"
    rf"|有{Q}张|\bha(?:s|ve) {Q} [a-z ]{{1,15}} and {Q}"
)
_CHINESE_FRAME = regex(
    r"会?超[重载]了?|那么|请?问|你?算一算|估一估|(?:[他她]们?)?(?:带|这些)?的?钱|够不够|能不能"
    r"|是否|能否|可以|[够能吗呢]"
)
_ENGLISH_PURCHASE = regex(r"(?i)\b(?:buy|afford|pay for|purchase|for) (.*)")
_ENGLISH_VERB = regex(
    r"(?i)^(?:is|are|does|do|did|can|could|will|would|has|have) | (?:be )?enough\b"
)
_AFTER_LIMIT = regex(f"(?:{CHINESE_UNIT})?钱?")
_BEFORE_LIMIT = regex(r"(?:[带有付拿用][了着]?|\b(?:with|has) )?[$£]?$")


class Enough(NamedTuple):
    facts: list[Passage]
    question: Passage
    """It asks for the total."""
    claim: Claim
    total: Expression | None = None
    """Where the story's numbers settle it."""
    is_guess: bool = False


class _Balance(NamedTuple):
    """A total against a limit."""

    limit: Operand
    total: Expression | None
    role: Role
    """The total's."""
    is_guess: bool = False
    other: Expression | None = None
    """What stands in the limit's place, where that is a total too."""


def ask_for_total(facts: list[Passage], question: Passage, read: Read) -> Enough | None:
    reading, own = read(Passage.join([*facts, question])), read(question).words
    if reading.fault:
        return None
    reading, too_much = joined(reading), _TOO_MUCH.search(own)
    told, words = [*facts, question.strip(STOPS)], yes_or_no(own, reading.is_chinese)
    if (even := _COMES_OUT_EVEN.search(own)) and (divided := _division(reading)):
        is_even = evaluate(divided).denominator == 1
        verdict = is_even != bool(_ANY_LEFT.search(own))
        claim = Claim(reading.operands[0], "equal", words, verdict=verdict)
        return Enough(told, _asking(None, "supply", reading), claim, divided)
    balance = _of_a_product(reading) or _of_two_products(reading) or _of_a_sum(reading)
    if not balance:
        return None
    is_unread = not too_much and bool(even or _TURNED_ROUND.search(own) or not _ENOUGH.search(own))
    relations: tuple[Relation, Relation] = (
        ("more than", "less than") if too_much else ("at most", "at least")
    )
    unit = reading.unit(balance.limit) or ""
    claim = Claim(balance.limit, relations[balance.role == "supply"], words, unit)
    if _IS_EXACT.search(own) and balance.total and not balance.other:
        claim, is_unread = replace(claim, holds_if="equal"), bool(_TURNED_ROUND.search(own))
    if _ANY_LEFT.search(own) and balance.role == "need":
        claim, is_unread = replace(claim, holds_if="less than"), bool(_TURNED_ROUND.search(own))
    if balance.total and balance.other:
        claim = replace(
            claim, verdict=claim.holds(evaluate(balance.total), evaluate(balance.other))
        )
    asked, is_guess = _asking(balance.limit, balance.role, reading), balance.is_guess or is_unread
    rest = [_without(fact, balance.limit, reading.is_chinese) for fact in (*facts, question)]
    rest[-1] = _as_fact(rest[-1], reading.is_chinese, _is_money(balance.limit, reading))
    if balance.limit.kind == "percent" and not balance.total:
        asked = Passage.join(["是百分之几?" if reading.is_chinese else "What percentage is that?"])
    elif (
        not balance.total
        and _RECTANGLE.search(reading.words)
        and (measure := _measure_of_a_shape(unit, reading))
    ):
        asked = Passage.join([measure])
    kept = len(quantities(joined(read(Passage.join(rest)))))
    if balance.other or kept != len(quantities(reading)) - 1:  # a number would be lost
        return Enough(told, asked, claim, balance.total, is_guess) if balance.total else None
    return Enough(rest, asked.strip("。. "), claim, balance.total, is_guess)


def yes_or_no(question: str, chinese: bool) -> tuple[str, str]:
    """In the question's own word: 够 and 不够."""
    if not chinese:
        return "Yes", "No"
    if re.search("有剩余吗|有没有", question):
        return "有", "没有"
    word = re.search("超[重载速员支]|是(?=不是)|需要(?=再)", question) or re.search("够", question)
    word = word or re.search("能|会|可以|相等|是|行(?=吗|不)", question)
    yes = word[0] if word else "能"
    return yes, f"不{yes}"


def _asking(limit: Operand | None, role: Role, reading: Reading) -> Passage:
    unit = (reading.unit(limit) if limit else None) or ""
    if limit and _is_money(limit, reading):
        chinese, english = "一共需要多少元", "How much money does it cost in all"
        if role == "supply":
            chinese, english = "一共有多少元", "How much money is that in all"
    elif role == "need" and limit and role_by_place(limit, reading) == "supply":
        chinese, english = f"需要多少{unit}", f"How many {unit} are needed"
    else:
        chinese, english = f"一共有多少{unit}", f"How many {unit} is that in all"
    return Passage.join([f"。{chinese}?" if reading.is_chinese else f". {english}?"])


def _measure_of_a_shape(unit: str, reading: Reading) -> str | None:
    """A length is to go round a shape, and an area to cover it."""
    powers = {own.power for own in meanings(unit) if own.kind in ("length", "inches")}
    if not powers:
        return None
    chinese, english = [("周长", "perimeter"), ("面积", "area"), ("体积", "volume")][
        min(powers) - 1
    ]
    return f"{chinese}是多少{unit}?" if reading.is_chinese else f"What is the {english} in {unit}?"


def _division(reading: Reading) -> Expression | None:
    """The larger of two numbers over the smaller."""
    if len(operands := quantities(reading)) != 2:
        return None
    first, second = (operand.tree for operand in operands)
    units = [reading.unit(operand) or "" for operand in operands]
    if all(map(meanings, units)):
        if not (alike := converted(second, units[1], units[0])):
            return None
        second = alike
    elif any(map(meanings, units)):  # 7 metres can be shared among 2
        return None
    smaller, larger = sorted((first, second), key=evaluate)
    return Operation("/", larger, smaller) if evaluate(smaller) > 0 else None


def _is_money(operand: Operand, reading: Reading) -> bool:
    """块 also counts tiles and sweets, and pounds also weigh."""
    unit = reading.unit(operand) or ""
    is_ambiguous = unit.startswith(("块", "分", "pound"))
    return is_money(unit) and not (is_ambiguous and not re.search("[元钱价£]", reading.words))


def _role_of(product: Product, reading: Reading) -> Role | None:
    by_count = product.times and role_by_place(product.times, reading)
    return by_count or role_by_verb(product.rate, reading)


def _of_a_product(reading: Reading) -> _Balance | None:
    """What the limit is called counts most, then where the numbers stand, then the rate's verb."""
    if not (found := rate_times_count(reading)):
        return None
    product, limit = found
    named, by_verb = opposite(role_by_name(limit, reading)), role_by_verb(product.rate, reading)
    placed = opposite(role_by_place(limit, reading))
    if not placed and product.times and not _is_money(limit, reading):  # 买4个够吗 is on the money
        placed = role_by_place(product.times, reading)
    placed = placed or role_by_place(product.rate, reading)  # "Is £10 each enough?"
    role, second = [*filter(None, (named, placed, by_verb)), None, None][:2]
    is_guess = not role or (second == opposite(role) and not (named and not placed))
    if _is_money(limit, reading) and not (named or placed):  # it may be a price or a budget
        is_guess = is_guess or role == "need"
    return _Balance(limit, product.tree, role or "need", is_guess)


def _of_two_products(reading: Reading) -> _Balance | None:
    if not (products := two_products(reading)):
        return None
    first, second = products
    role, other = (_role_of(product, reading) for product in products)
    role_taken = role or opposite(other) or "supply"
    is_guess = not role or other != opposite(role)
    return _Balance(first.rate, first.tree, role_taken, is_guess, second.tree)


def _of_a_sum(reading: Reading) -> _Balance | None:
    """The one number that is named as what there is, or as a goal, against all the others."""
    amounts = [o for o in quantities(reading) if not is_a_rate(o, reading)]
    roles = [role_by_name(o, reading) or role_by_place(o, reading) for o in amounts]
    supplies = [o for o, role in zip(amounts, roles, strict=True) if role == "supply"]
    needs = [o for o, role in zip(amounts, roles, strict=True) if role == "need"]
    gains = bool(_GAINS.search(reading.words.replace("no more than", "")))
    prices = [o for o in amounts if _is_money(o, reading)]
    if len(supplies) == 1 and is_a_capacity(supplies[0], reading) and not prices:
        needs = []  # whatever is added fills it, and makes it no larger
    if gains and not needs:  # what is saved up for
        needs = [o for o in prices if _IS_A_PRICE.search(reading.clause(o))]
    if (
        len(needs) == 1
        and (gains or len(supplies) != 1)
        and not (prices and needs[0] not in prices)
    ):
        is_guess = not gains and not role_by_name(needs[0], reading)
        return _Balance(needs[0], plain_sum(reading, needs[0]), "supply", is_guess)
    supplies = [o for o in supplies if o in prices] or supplies
    if len(supplies) == 1 and len(quantities(reading)) > 1:
        is_guess = gains and supplies[0] in prices
        return _Balance(supplies[0], plain_sum(reading, supplies[0]), "need", is_guess)
    if len(amounts) < 2:
        return None
    largest = max(amounts, key=lambda o: (o in prices, o.amount))
    is_stock = largest is amounts[0] and not gains and not _FINISHES.search(reading.words)
    return _Balance(largest, plain_sum(reading, largest), "need" if is_stock else "supply", True)


def _without(fact: Passage, limit: Operand, chinese: bool) -> Passage:
    """The fact goes whole if the limit is its only number; else the limit goes, with its unit."""
    if limit.start not in fact.origins:
        return fact
    start, end = fact.locate(limit.start, (limit.parts[-1][0] if limit.parts else limit).end)
    if not has_number(fact.text[:start] + fact.text[end:]):
        return fact[:0]
    unit = _AFTER_LIMIT.match(fact.text, end) if chinese else None
    return Passage.join([fact[:start].sub(_BEFORE_LIMIT, ""), fact[unit.end() if unit else end :]])


def _as_fact(question: Passage, chinese: bool, is_purchase: bool) -> Passage:
    """What the question tells: 买4个, from 够买4个吗."""
    if chinese:
        told = question.sub(_CHINESE_FRAME, "").strip(STOPS)
        return Passage.join([told, "，"]) if len(told) > 1 else told[:0]
    condition = question.text.rpartition(", ")[0] if question.text.startswith("If") else ""
    purchase = _ENGLISH_PURCHASE.search(question.text, len(condition))
    pieces: list[Passage | str] = (
        [question[: len(condition)], ". "] if has_number(condition) else []
    )
    rest = question[len(condition) :].strip(STOPS)
    if purchase and not has_number(question.text[len(condition) : purchase.start()]):
        pieces += (
            "They buy " if is_purchase else "It is for ",
            question.group(purchase, 1).strip(STOPS),
            ". ",
        )
    elif has_number(rest.text):
        pieces += rest.sub(_ENGLISH_VERB, ""), ". "
    return Passage.join(pieces)
