"""Signs that a story lacks what its question needs."""

import re

from wordmath.arithmetic.units import is_money, length_unit, meanings
from wordmath.patterns import regex
from wordmath.text.measures import COUNTERS, counts_things
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Reading
from wordmath.text.shapes import measurements

_MONEY = (
    r"[元钱角分块毛价款费$£€₹¢¥]"
    r"|\b(?:dollar|cent|p\b|pence|penn|pound|euro|rs\b|rupee|nickel|dime|quarter|cost|money"
    r"|pay|paid|price|earn|spen|buck|charg|fee|fare|sold|sell|sav|wage)"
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
    regex(r"\bhow much (?:did|does|do|will) [a-z ]+ (?:spend|pay|cost)\b"): (
        rf"{_MONEY}|(?:for|at|is) {Q}"
    ),
    regex(r"\b(?:what is|find) the (?:total )?(?:cost|price) of\b"): rf"{_MONEY}|(?:for|at|is) {Q}",
    regex(r"\bhow long (?:does|did|will) [a-z ]+ (?:last|take)\b"): (
        r"second|minute|min\b|hour|\bh(?:rs?)?\b|day|night|week|month|year|time"
        r"|ph\b|speed|:|clock|[ap]m\b"
    ),
    regex(r"\bhow fast (?:did|does|is|was) [a-z ]+ (?:driv|go|travel|r[ui]|walk|cycl)"): (
        rf"{_LENGTH}|speed"
    ),
    regex(r"(?<=重)[是有]?多少(?:千?克|吨)$|\bhow heavy\b|\bweigh$"): (
        rf"{_BARE}|[克吨斤两磅]|\b(?:k?g|mg|[a-z]*gram|kilo|pound|lb|ounce|oz|ton|stone|weigh(?!$)|heav|light|mass)"
    ),
    regex(r"(?<=[高长])[是有]?多少厘?米$|\bhow (?:tall|far (?:do|did|does|will|is it))\b"): _LENGTH,
}
"""An age cannot come from a story that tells of none, and nor can money, a weight or a length."""
_LABEL = regex(
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:星期|周)[一二三四五六日]|[一二三四五六]年级"
    r"|\b(?:red|blue|green|yellow|white|black|purple|pink)\b"
    r"|[红黄蓝绿白黑](?=[气花球旗])"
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
_PRICED_ALIKE = regex(
    r"都|同|一样|倍|一半|\b(?:same|both|(?<!in )all|item|free|twice|half|double|times)"
)
_VAGUE_COMPARISON = regex(
    rf"(?:^|[,.])([^,.{Q[1:-1]}]{{2,6}}?)(?:的[^,.]{{1,3}})?比[^,.]{{1,6}}(?:一些|一点|很多|得多|许多)(?=[,.])"
    r"|(?:^|\. )([a-z]+) [a-z]+ (?:a few |some |many |a lot )?(?:more|fewer"
    r"|less)(?: [a-z]+)? than [a-z]+ \."
)
_ASKS_FOR_A_KIND = regex(
    r"([一-鿿]{2,3})有多少."
    r"|how many ([a-z]+[^su]s) "
    r"(?:are there|are in the [a-z]+|does [a-z]+ have|did [a-z]+ (?:bake|sell|buy))"
)
ANY_KIND = regex(
    r"[共总这两全还又男女]|^[果图学]|animals|pets|fruits|students|pupils|kids|items|things|birds|flowers"
    r"|trees|plants|vehicles|coins|books|toys|pieces|legs|wheels|vegetables|insects|shapes|sides"
    r"|players|members|passengers|guests|sweets|candies|treats|cents|dollars|ways|outfits|pairs"
    r"|combinations|choices|boys|girls|balls|drinks|snacks|desserts|siblings"
    r"|points|marks|seats|places|creatures|adults|times|trips|groups|objects|containers|corners"
    r"|people|children|persons"
)
"""Words that may cover the kinds that a story counts, or that follow from them."""
_HOUR = ("hour", "小时")
_ASKS_FOR_STUFF = regex(
    r"how much (?!more|less|time|money|[a-z]+er )([a-z]+) (?:does|did|do|will) "
)
_TWO_UNKNOWNS = regex(
    rf"{Q}个数的[和积差]是{Q}[,.]|the (?:sum|product|difference) of {Q} numbers is {Q} \."
)
_AT_THE_END = regex(r"剩|现在|还有|\b(?:now|left|remain\w*)\b")
_SOME_CHANGE = regex(
    r"[吃用卖走借送看去][了掉出去]+(?:一些|一部分|若干)"
    r"|\b(?:some|a few|several) (?:[a-z]+ ){0,2}"
    r"(?:g[eo]t o(?:ff|n)|fl(?:y|ew) away|leave|arrived?)\b"
    r"|\b(?:eats|ate|gives|gave|sells|sold|spends|spent|loses|lost|takes|took|uses|used) (?:away )?"
    rf"(?:some|a few|several|a lot|a handful|most)\b[^.{Q[1:-1]}]*\."
)
_ASKS_A_PRICE = regex(
    r"一[^套共份]([^,和与共]{1,4}?)(?:是|要)?多少[元钱]"
    r"|how much (?:does|is) an? (?!set|outfit|meal|pair|suit|kit|lunch)([a-z]+)(?: cost)?"
)
_PRICE_LIST = regex(
    rf"(?:一[^,.{Q[1:-1]}]{{2,6}}{Q}元[,.]|an? [a-z]+ costs (?:[$£] )?{Q}(?: [a-z]+)? (?:and"
    r"|[,.]) )+"
)
_SLANTING = regex(
    r"(?:平行四边形|三角形|梯形|parallelogram|triangle|trapez).*(?:边长|邻边|底|sides|base)"
)
_GIVES_A_WIDTH = regex(
    r"正方|[圆径倍等边棱每针圈]|射程|拴|\b(?:square|cube|circ|round|radi|diam|times|each|side"
    r"|rope|hand|twice|half|height)"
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
        _lacks_a_width,
        _lacks_the_hours,
        _lacks_the_stuff,
        _lacks_a_second_fact,
        _changes_by_some,
        _asks_about_another_kind,
    )
    return any(check(reading, asked) for check in checks)


def _asks_about_another_label(reading: Reading, asked: str) -> bool:
    """The story tells of Monday and Tuesday, and the question of Friday; or of other grades."""
    if not (labels := _LABEL.findall(asked)):
        return False
    story = reading.story(asked)
    told = _LABEL.findall(story)
    is_new = bool(told) and set(labels).isdisjoint(told) and not re.search(Q, asked)
    return (
        is_new
        and not _RELATES_THEM.search(_LABEL.sub("", reading.words))
        and len(reading.operands) > 1
    )


def _asks_about_another_kind(reading: Reading, asked: str) -> bool:
    """The story only counts cats and dogs, and the question asks for the rabbits."""
    if not (found := _ASKS_FOR_A_KIND.fullmatch(asked)):
        return False
    kind, story = found[1] or found[2], reading.story(asked)
    if not story or ANY_KIND.search(kind) or meanings(kind) or _RELATES_THEM.search(reading.words):
        return False
    if reading.is_chinese:  # 故事书, 科技书 and 漫画书
        return kind not in story and story.count(kind[-1]) > 1 and not re.search("其|全|是", story)
    return kind[:3] not in story and not re.search(r"\b(?:other|both|combined|altogether)", story)


def _lacks_the_stuff(reading: Reading, asked: str) -> bool:
    """It asks how much wool, and the story has no wool and no measure of anything."""
    if not (found := _ASKS_FOR_STUFF.match(asked)) or reading.words.count(found[1][:4]) > 1:
        return False
    return all(counts_things(reading.unit(operand) or "") for operand in reading.operands)


def _lacks_a_second_fact(reading: Reading, asked: str) -> bool:
    """Two unknown numbers, and only their sum or their product."""
    if len(reading.operands) != 2 or not _TWO_UNKNOWNS.match(reading.words):
        return False
    return not re.search(
        r"[平最质相连]|\b(?:mean|average|prime|equal|same|possible)", reading.words
    )


def _lacks_the_hours(reading: Reading, asked: str) -> bool:
    """A wage for an hour tells nothing of a week."""
    only, *others = reading.operands
    is_wage = not others and is_money(reading.unit(only) or "") and reading.per(only) in _HOUR
    return is_wage and bool(re.search(r"[天周月]|星期|\b(?:day|week|month|year)\b", asked))


def _asks_for_another_price(reading: Reading, asked: str) -> bool:
    """The story is only a list of prices, and the thing that is asked about is not on it."""
    if not (item := _ASKS_A_PRICE.fullmatch(asked)):
        return False
    story = reading.story(asked)
    return bool(_PRICE_LIST.fullmatch(story)) and (item[1] or item[2]) not in story


def _lacks_a_height(reading: Reading, asked: str) -> bool:
    """A volume is asked for from a length and a width, or a slanting shape's area from sides."""
    if re.search("面积|area", asked) and _SLANTING.search(reading.words):
        return not re.search(
            "高|直角|面积.*面积|height|high|tall|right|perp|alti|apart|area.*area", reading.words
        )
    if len(reading.operands) != 2 or not re.search("[体容]积|volume", asked):
        return False
    named = measurements(reading.words, reading.is_chinese)[0].keys()
    is_implied = re.search("正方|[圆高深]|square|cub(?:e|ical)|cylind|high|height", reading.words)
    return named == {"length", "width"} and not is_implied


def _lacks_a_width(reading: Reading, asked: str) -> bool:
    """An area is asked for, and the story has one length; its other numbers count things."""
    if not re.search("面积|area", asked) or _GIVES_A_WIDTH.search(reading.words):
        return False
    units = [reading.unit(operand) or "" for operand in reading.operands]
    measures = [unit for unit in units if not counts_things(unit)]
    return len(measures) == 1 and (own := length_unit(measures[0])) is not None and own.power == 1


def _changes_by_some(reading: Reading, asked: str) -> bool:
    """ "Some get off", and only the question speaks of what there is in the end."""
    if not _AT_THE_END.search(asked):
        return False
    story = reading.story(asked)
    return bool(_SOME_CHANGE.search(story)) and not _AT_THE_END.search(story)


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
    mask = reading.mask(prices[0])
    clause = next(own for own in re.split("[,.]", reading.words) if mask in own)
    return sum(name.removesuffix("s") in clause for name in bought.groups()) == 1
