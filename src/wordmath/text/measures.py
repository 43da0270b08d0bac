"""What a number counts or measures, from the words beside it."""

import re

from wordmath.arithmetic.units import CHINESE_UNIT_NAME, UNIT_NAME, is_money, meanings
from wordmath.patterns import regex

QUANTITY = "[\ue000-\ue0ff]"
"""In masked words, each quantity is one of these characters."""
COUNTERS = (
    "[个只本支枝张条块件台辆棵株朵根头匹名位人次份页箱盒袋包瓶杯桶筐篮盘碗盆捆束串堆组排行列层间座套双副"
    "把颗粒片段节道题篇封幅面盏枚架艘圈趟场步种户册字级票顶桌车船罐卷队班首下对扇部门栋口筒板笼]"
)
CHINESE_UNIT = (
    rf"(?:个(?=小时|星期|钟头|世纪|季度))?(?P<unit>(?:[万亿]?(?:{CHINESE_UNIT_NAME})(?![级间珠巾饼数])|[万亿]?{COUNTERS})"
    r"(?:/(?:小?时|分钟?|秒|h|s))?|[万亿])"
)
ANY_CHINESE_UNIT = CHINESE_UNIT.replace("?P<unit>", "?:")
"""The same with no group, for patterns that have it twice."""
NO_NOUN = frozenset(
    "a an the of to in on at for from by with and or but if as than then is are was were be has "
    "have had do does did will would can could each every per more less fewer times it he she they "
    "we i you his her their this that these those left altogether total so when while which who "
    "are out off away all there into among between after before now x minus plus less".split()
)
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "₹": "rupees", "rs": "rupees"}
_CHINESE_AFTER = regex(f"多?{CHINESE_UNIT}")
_CHINESE_PER = regex(rf"(?:每一?|(?<![第之周])一){CHINESE_UNIT}")
_CHINESE_PER_AFTER = regex(rf"钱?[一/]{CHINESE_UNIT}")
_ENGLISH_UNIT = regex(
    rf" (?:- )?(?:(?:more|fewer|less|extra) )?(?!in (?:[a-z]|{QUANTITY}))({UNIT_NAME})"
)
_ENGLISH_NOUN = regex(r" (?:(?:more|fewer|less|extra) )?([a-z]+)(?: ([a-z]+))?(?: ([a-z]+))?")
_ENGLISH_PER = regex(
    r"\b(?:each|every|per)\b(?: ([a-z]+))?|(?:\ban?|/) (hour|h|minute|day|week|month|year)\b"
)
PLURAL = regex("[a-z]+[^su]s|people|children|men|women|feet|fish|sheep|mice|geese|teeth")
_CLAUSE_END = regex(r"[,.?;]|\b(?:and|but|while)\b")


def unit_at(words: str, place: int, chinese: bool) -> str | None:
    """The unit of the quantity at `place` in masked words: 千克, 支, `cm` or `apples`."""
    if chinese:
        match = _CHINESE_AFTER.match(words, place + 1)
        return match["unit"] if match else None
    if currency := currency_before(words, place):
        return currency
    if match := _ENGLISH_UNIT.match(words, place + 1):
        return match[1]
    nouns = []
    for word in match.groups() if (match := _ENGLISH_NOUN.match(words, place + 1)) else ():
        if not word or word in NO_NOUN:
            break
        nouns.append(word)
    return next(filter(PLURAL.fullmatch, nouns), None)


def currency_before(words: str, place: int) -> str | None:
    before = words[max(place - 6, 0) : place].removesuffix(". ").split()
    return _CURRENCIES.get(before[-1]) if before else None


def per_at(words: str, place: int, chinese: bool) -> str | None:
    """What the quantity is a rate of: 盒 in 每盒8支. It is empty for a bare "each"."""
    start, end = clause_at(words, place)
    if chinese:
        own = _CHINESE_AFTER.match(words, place + 1)
        after = _CHINESE_PER_AFTER.match(words, own.end()) if own else None
        before = [*_CHINESE_PER.finditer(words, start, place)]
        if before and not re.search(QUANTITY, words[before[-1].end() : place]):
            return before[-1]["unit"]
        return (
            after["unit"]
            if after
            else ""
            if re.search("(?:每|[辆条艘](?:限乘|可坐|能坐))$", words[:place])
            else None
        )
    for match in _ENGLISH_PER.finditer(words, start, end):
        between = words[min(match.end(), place + 1) : max(match.start(), place)]
        is_for_a_later_one = (
            match[0].startswith("e")
            and match.start() > place
            and re.search(QUANTITY, words[match.end() : end])
        )
        if (
            not re.search(QUANTITY, between)
            and not is_for_a_later_one
            and not (match[2] and match.start() < place)
        ):
            noun = match[1] or match[2] or ""
            return "" if noun in NO_NOUN else noun
    return None


def clause_at(words: str, place: int) -> tuple[int, int]:
    """The start and the end of the clause around a place."""
    start = 0
    for mark in _CLAUSE_END.finditer(words):
        if mark.start() > place:
            return start, mark.start()
        start = mark.end()
    return start, len(words)


def counts_things(unit: str) -> bool:
    """Whether an answer in this unit is a whole number of things, days or weeks."""
    if unit in ("块", "天", "周", "年"):
        return True
    if is_money(unit) and unit.isascii():
        return unit in ("pennies", "nickels", "dimes", "quarters")
    if unit.isascii():
        return unit in ("days", "weeks", "months", "stones") or bool(unit and not meanings(unit))
    return bool(re.fullmatch(COUNTERS, unit))
