"""Signs that a story lacks what its question needs, or that its facts cannot all be true."""

import re

from wordmath.arithmetic.units import is_money
from wordmath.patterns import regex
from wordmath.text.measures import COUNTERS
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Reading
from wordmath.text.shapes import measurements

_MONEY = (
    r"[元钱角分块毛价款费$£€₹¢¥]"
    r"|\b(?:dollar|cent|p\b|pe|pound|euro|r|nickel|dime|quarter|cost|money|pa|price|earn|sp|buck)"
)
_BARE = rf"{Q}(?!{COUNTERS}|[岁元 ])"
"""A number with no unit may be any measure."""
_LENGTH = (
    rf"{_BARE}|[米里尺寸步]|m\b|\b(?:[a-z]*met|f[eo]{2}t|ft|in\b|inch|yard|yd|mi\b|mile|mph|kph|unit|block|step"
    r"|lap|long|tall|high|wide|far|hand|space|square|knot)"
)
_ASKED_AND_TOLD = {
    regex(r"(?:多少|几)岁|\bhow old\b"): (
        r"岁|(?<!今)年(?!级)|\b(?:old|age|years?|born|young|turn|birthday|month)"
    ),
    regex(r"(?:多少|几)[元钱]|\bhow much money\b"): _MONEY,
    regex(r"(?<=重)[是有]?多少(?:千?克|吨)$|\bhow heavy\b|\bweigh$"): (
        rf"{_BARE}|[克吨斤两磅]|\b(?:k?g|mg|[a-z]*gram|kilo|pound|lb|ounce|oz|ton|stone|weigh(?!$)|heav|light|mass)"
    ),
    regex(r"(?<=[高长])[是有]?多少厘?米$|\bhow (?:tall|far (?:do|did|does|will|is it))\b"): _LENGTH,
}
"""An age cannot come from a story that tells of none, and nor can money, a weight or a length."""
_LABEL = regex(
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:星期|周)[一二三四五六日]|[一二三四五六]年级"
)
_RELATES_THEM = regex(
    r"[每天后前周共余剩比倍]|\b(?:each|every|than|total|together|in all|now|left|days?|next|daily"
    r"|week[a-z]*|per|rest|morning|night)\b"
)
_ENGLISH_LIST = regex(
    rf"\b(?:buys?|bought) (?:{Q}|an?|some) (?:[a-z]+ )?([a-z]+) and (?:{Q}|an?"
    r"|some) (?:[a-z]+ )?([a-z]+) \."
)
_CHINESE_LIST = regex(
    rf"买了?(?:{Q}|一)(?:千克|.)([^,.]{{1,4}})和(?:{Q}|一)(?:千克|.)([^,.{Q[1:-1]}]{{1,4}})[,.]"
)
_ASKS_TOTAL_COST = regex(
    r"共[花用要付需应]*[了去]?多少[元钱]|how much (?:does|did|will) [a-z]+ (?:spend"
    r"|pay)(?: altogether| in all| in total)?$"
)
_PRICED_ALIKE = regex(r"都|同|一样|倍|一半|\b(?:same|both|all|item|free|twice|half|double|times)")
_VAGUE_COMPARISON = regex(
    rf"(?:^|[,.])([^,.{Q[1:-1]}]{{2,6}}?)(?:的[^,.]{{1,3}})?比[^,.]{{1,6}}(?:一些|一点|很多|得多|许多)(?=[,.])"
    r"|(?:^|\. )([a-z]+) [a-z]+ (?:a few |some |many |a lot )?(?:more|fewer"
    r"|less)(?: [a-z]+)? than [a-z]+ \."
)
_ASKS_A_PRICE = regex(
    r"一[^套共份]([^,和与共]{1,4}?)(?:是|要)?多少[元钱]"
    r"|how much (?:does|is) an? (?!set|outfit|meal|pair|suit|kit|lunch)([a-z]+)(?: cost)?"
)
_PRICE_LIST = regex(
    rf"(?:一[^,.{Q[1:-1]}]{{2,6}}{Q}元[,.]|an? [a-z]+ costs (?:[$£] )?{Q}(?: [a-z]+)? (?:and"
    r"|[,.]) )+"
)
_OF_THEM = regex(
    rf"^[^.]*?({Q}) ([a-z]+s) [,.] ({Q}) of (?:them|the \2) (?:are|is)\b"
    rf"|^[^,.]*?({Q})([人名]),其中[男女]生有?({Q})[人名]"
)


def lacks_what_is_asked(reading: Reading, asked: str) -> bool:
    for asks, tells in _ASKED_AND_TOLD.items():
        found = asks.search(asked)
        if found and not re.search(tells, reading.words.replace(found[0], "")):
            return True
    checks = (
        _asks_about_another_label,
        _asks_for_another_price,
        _lacks_a_price,
        _is_only_compared,
        _lacks_a_height,
    )
    return any(check(reading, asked) for check in checks)


def is_impossible(reading: Reading) -> bool:
    """A part is greater than its whole, or three sides make no triangle."""
    words, amounts = reading.words, sorted(operand.amount for operand in reading.operands)
    if len(amounts) == 2 and (part := _OF_THEM.search(words)):
        whole, own = reading.operands_in(part[0])
        return own.amount > whole.amount
    sides = (
        re.search(
            rf"(?:三角形的?(?:{Q}|三)条?边长?分别[是为长]|triangle (?:has|with) sides (?:of )?)"
            rf"{Q}[^.]{{1,14}}{Q}[^.]{{1,18}}{Q}",
            words,
        )
        if "三角" in words or "triangle" in words
        else None
    )
    if not sides:
        return False
    lengths = reading.operands_in(sides[0])[-3:]
    short, middle, long = sorted(length.amount for length in lengths)
    return short + middle <= long and len(set(map(reading.unit, lengths))) == 1


def _asks_about_another_label(reading: Reading, asked: str) -> bool:
    """The story tells of Monday and Tuesday, and the question of Friday; or of other grades."""
    if not (labels := _LABEL.findall(asked)):
        return False
    story = reading.words[: reading.words.rfind(asked)]
    told = _LABEL.findall(story)
    is_new = bool(told) and set(labels).isdisjoint(told) and not re.search(Q, asked)
    return (
        is_new
        and not _RELATES_THEM.search(_LABEL.sub("", reading.words))
        and len(reading.operands) > 1
    )


def _asks_for_another_price(reading: Reading, asked: str) -> bool:
    """The story is only a list of prices, and the thing that is asked about is not on it."""
    if not (item := _ASKS_A_PRICE.fullmatch(asked)):
        return False
    story = reading.words[: reading.words.rfind(asked)]
    return bool(_PRICE_LIST.fullmatch(story)) and (item[1] or item[2]) not in story


def _lacks_a_height(reading: Reading, asked: str) -> bool:
    """A volume is asked for, and the story has only a length and a width."""
    if len(reading.operands) != 2 or not re.search("[体容]积|volume", asked):
        return False
    named = measurements(reading.words, reading.is_chinese)[0].keys()
    is_implied = re.search("正方|[圆高深]|square|cub(?:e|ical)|cylind|high|height", reading.words)
    return named == {"length", "width"} and not is_implied


def _is_only_compared(reading: Reading, asked: str) -> bool:
    """All that the story tells of Ben is that he has "fewer than Mia"."""
    if not re.search("比|than", reading.words) or not (
        told := _VAGUE_COMPARISON.search(reading.words)
    ):
        return False
    name = told[1] or told[2]
    return name in asked and reading.words.count(name) == 2


def _lacks_a_price(reading: Reading, asked: str) -> bool:
    """Two things are bought, and the one price belongs to only one of them."""
    if not _ASKS_TOTAL_COST.search(asked) or _PRICED_ALIKE.search(reading.words):
        return False
    bought = (_CHINESE_LIST if reading.is_chinese else _ENGLISH_LIST).search(reading.words)
    prices = [o for o in reading.operands if is_money(reading.unit(o) or "")]
    if not bought or len(prices) != 1:
        return False
    mask = reading.words[reading.places[prices[0].start]]
    clause = next(own for own in re.split("[,.]", reading.words) if mask in own)
    return sum(name.removesuffix("s") in clause for name in bought.groups()) == 1
