"""Which of a problem's numbers are in another unit than the one that it works in."""

import re
from collections import defaultdict
from fractions import Fraction

from wordmath.arithmetic.units import MONEY, UNIT_NAME, Unit, meanings
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY
from wordmath.text.reader import Reading

_MENTION = regex(
    rf"(?P<sign>[$£]) (?P<price>{QUANTITY})"
    rf"|(?:(?P<number>{QUANTITY}) ?|每"
    rf"|\b(?:per|each|every|an?) )(?:个(?=小时|星期))?(?!in\b)(?P<unit>{UNIT_NAME})(?![级长])"
)
_SOLID = regex(r"圆[柱锥]|方体|[容体]积|[棱底]|立方|深|\b(?:volume|cubic|cuboid)")
_STERLING = regex(rf"£|pence|{QUANTITY} p\b")
_ALSO_PLAIN_WORDS = regex(
    "[分时月日块毛圆两斤]|季度|in|c|h|t|(?:quarter|nickel|dime|penn|stone|cup|ton|mile|fortnight).*"
)
_DAY = 86_400


def conversions(reading: Reading, asked_in: str | None) -> dict[int, Fraction]:
    """For each such operand, by its start, the factor that converts it.

    A problem works in the unit of its question and its rates, or else in the first that it names.
    """
    words = reading.words
    given: dict[int, Unit] = {}
    wanted: dict[str, set[int]] = defaultdict(set)
    in_clauses: dict[tuple[str, int], set[tuple[bool, int]]] = defaultdict(set)
    if asked_in and (unit := _meaning(asked_in, words)):
        wanted[unit.kind].add(unit.size)
    for mention in _MENTION.finditer(words):
        if not (unit := _meaning(mention["sign"] or mention["unit"], words)):
            continue
        if mask := mention["price"] or mention["number"]:
            given[reading.masks[mask].start] = unit
        else:
            wanted[unit.kind].add(unit.size)
        clause = sum(words.count(end, 0, mention.start()) for end in ",.?")
        in_clauses[unit.kind, clause].add((bool(mask), unit.size))
    for (kind, _), mentions in in_clauses.items():  # "5 days a week" is no number of weeks
        if all(len(set(part)) > 1 for part in zip(*mentions, strict=True)):
            wanted[kind] = {size for _, size in mentions}
    factors = {}
    for start, (kind, size, power) in given.items():
        if not reading.is_chinese and kind in MONEY and kind not in wanted:
            wanted[kind] = {max(unit.size for unit in given.values() if unit.kind == kind)}
        first, *others = wanted.setdefault(kind, {size})
        if not others and first != size:
            factors[start] = Fraction(size, first) ** power
    return factors


def _meaning(name: str, words: str) -> Unit | None:
    """The unit, with a kind that holds only what is safe to convert unasked.

    Hours seldom make whole days in a story, and litres are no lengths unless it is about a solid.
    """
    units = meanings(name)
    if not units or _ALSO_PLAIN_WORDS.fullmatch(name):
        return None
    is_sterling = name.startswith("pound") and _STERLING.search(words)
    unit = units[-1] if is_sterling else units[0]
    if unit.kind == "time" and unit.size >= _DAY:
        return unit._replace(kind="days")
    if unit.power == 3 and re.fullmatch("[毫公]?升|m?l|.*lit.*", name) and not _SOLID.search(words):
        return unit._replace(kind="capacity")
    return unit
