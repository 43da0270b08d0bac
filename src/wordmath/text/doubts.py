"""What a question's own words say against any answer to it, or against some of its numbers."""

import re
from fractions import Fraction

from wordmath import reasons
from wordmath.arithmetic.units import UNIT_NAME, factor, is_money, length_unit, meanings, same_unit
from wordmath.patterns import regex
from wordmath.reasons import Reason
from wordmath.text.clocks import find_clocks
from wordmath.text.contradictions import is_impossible
from wordmath.text.gaps import lacks_what_is_asked
from wordmath.text.measures import ANY_CHINESE_UNIT, CHINESE_UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Wanted
from wordmath.text.reader import Operand, Reading
from wordmath.text.totals import is_a_rate

PICTURE_WORDS = regex(
    r"如[下右左上]?[图表]|(?<![以一])[下右左]图(?![书画])|(?<![地幅])图中|[看见]图(?![书画作])|[下右]表(?![面演示])"
    r"|阴影部分|(?i:\b(?:(?:figure|diagram|picture|graph|chart|table|shape) (?:below|above|shown"
    r"|shows)"
    r"|(?:shown|given|pictured) (?:below|above)|shaded"
    r"|(?:use|see|using|at) the (?:figure|diagram|graph|chart|picture)"
    r"|in the (?:figure|diagram|graph))\b)"
)
_SEVERAL = regex(
    rf"(?:各|分别)[^,.?种个自地一共]{{0,8}}(?:多少|几)|求(?:出)?这?(?:{Q}|[两三各])个?数$|(?:多少|(?<![这那好十前后之])几)(?!分之)[^,]*[^之]多少"
    r"|\b(?:of each (?:kind|type|[a-z]+ (?:did|were|are|does|do))|how many of each|respectively"
    rf"|(?:find|what are) (?:the|both|all) (?:{Q} )?(?:numbers|integers|ages|dimensions))\b"
    r"|\bhow many [a-z]+ and how many\b"
)
_CONCEPT = regex(
    "[计分]数单位|读作|写作|叫做|数位|[个十百千万分]位上|位数$|[质合奇偶]数|[因约倍]数有|对称轴|众数|中位数|规律|余数最[大小]"
    "|哪|谁|为什么|怎[样么]|最[大小]能填|什么(?!数|时)|(?:小数点).*移动"
    r"|\b(?:place value|digits?|primes?|factors|multiples|numerator|denominator|median|mode"
    r"|symmetry|next number|sequence|roman|what colou?r|the name of)\b"
    r"|^(?:which|who|whose|why|explain|draw"
    r"|list|name|describe|(?:write|make up) a (?:word|story))\b"
    r"|^请?[画编][一出]"
)
_REQUEST = regex(
    r"多少|几|[求算问=]|\( \)|什么数|多[长远高大重久深宽]|[是为得于有剩需要约]$"
    r"|[a-z]\b(?<![a-z]{2})(?<!\ba)"
    r"|\b(?:how|what|find|calculate|determine|compute|solve|work out|give|convert|estimate|write)\b"
)
_UNREAD = regex(
    rf"[√<>≤≥≠±∞∑|…]|[○△☆◇口] ?[-+*/=]|[-+*/=] ?[○△☆◇口]|{Q} ?(?:! ?(?:[-+*/=]|$)|'(?! ?s\b))"
    r"|个百分点|[平立]方根|绝对值|相反数"
    rf"|{Q} (?:percentage points?|gross|score|grand|bn|mn|mil|factorial|k)\b|\b(?:square|cube) root"
    rf"|{Q}.*(?<![a-z])[xy](?![a-z])[^,.=]*=|方程组"
)
_SHARED_SCALE = regex(r"(?i)\b\d+ (?:and|or|to) \d+ (?:hundred|thousand|[mb]illion)\b")
_GLUED = regex(r"[a-zA-Z]+")
_HARMLESS_ENDING = regex(rf"{UNIT_NAME}|st|nd|rd|ths?|x|[cf]|s|kw|kwh|[mgk]b")
_VAGUE = regex(
    rf"(?P<a>{Q})(?:(?:多|余|来)(?={CHINESE_UNIT})(?!少)|{ANY_CHINESE_UNIT}(?:多(?=[,.]|$)|左右))"
    rf"|(?:不到|将近|大约有?)(?P<b>{Q})"
    r"|\b(?:has|have|had|are|is|were|was|costs?|weighs?|holds?) (?:just )?(?:over|more than"
    r"|less than|fewer than"
    rf"|nearly|almost|under|about|around|roughly|approximately) (?:[$£] )?(?P<c>{Q})(?! times)"
    rf"|(?P<d>{Q}) (?:- odd|or so|or more|or {Q})"
)
_UNCOUNTED_AMOUNT = regex(
    rf"(?:十几|几十|好几|数[十百千]|[二三四五六七八]{{2}}十?)[个人名只本元页米岁棵张]|{Q}~{Q}[个人名只本元页米]"
)
_LEFT_OUT = regex(
    r"(?:不算|不包[括含]|除了|除去|不计|不含)(?P<zh>[^,.]{1,10}?)(?:的|以?外|在内)?(?=[,.]|一?共)"
    r"|\b(?:not counting|not including|excluding|except(?: for)?|other than|apart from"
    r"|without counting"
    r"|ignoring|leaving out) (?:the |those |any )?(?:on |in |from )?(?P<en>[a-z]+)"
)
_ASKS_LEFT = regex(r"剩|还有|现在.{0,4}有|\b(?:left|remain\w*|now|change)\b|找回")
LOSS = regex(
    r"吃[了掉]|[用剪借运拿飞游开取减送分寄][了去掉走出给]|卖[了出掉]|[看读花修做喝]了|下[车去]|走了"
    r"|\b(?:eats?|ate|gives?|gave|sells?|sold|spends?|spent|loses?|lost|uses?|used|reads?|cuts?"
    r"|takes?|removes?|removed"
    r"|took|fl[yei]\w* away|gets? off|got off|drinks?|drank|breaks?|broke)\b"
)
_BUYS = regex(r"买了|\b(?:buys|bought)\b")
_NO_PLAIN_LOSS = regex(
    rf"比|[给借][他她我]|\b(?:than|more|g[ai]ves? (?:her|him|them|me|us) {Q}|to (?:her|him)$)"
)
_STOCK = regex(r"^一|有|带|长|重|\b(?:has|have|had|are|were|is|was|holds?|contains?)\b")
_MAY_BE_NEGATIVE = regex(
    r"温|°|度|海拔|盈|亏|正|负|\b(?:temperature|degrees?|sea level|elevation|altitude|depth|balance"
    r"|account"
    r"|profit|loss|net|change|score|points|integers?|below|negative|position)\b"
)
_TELLS_OF_A_REST = regex(r"剩|\b(?:is|are) left\b")
_PERSON = regex(
    r"爸爸|妈妈|哥哥|姐姐|弟弟|妹妹|爷爷|奶奶|小[明红华刚丽军芳强亮英]"
    r"|\b(?:brother|sister|mother|father|aunt|uncle|cousin)\b"
    r"|(?<=[a-z] )(?!(?:He|She|It|They?|There|Each|If|In|On|At|An|His|Her"
    r"|[A-Z][a-z]+days?)\b)[A-Z][a-z]+\b"
)
_ABOUT_SOMEONE = regex(r"\s*(?:[^\d]{2,}(?:多少|几)|How (?:many|much|old|tall) )[^\d,]*")
_NEEDS_TWO_SIDES = regex(
    r"^(?!.*(?:正方|等|圆|最|square|equilateral|circle))[^,]*(?:长方形|rectang).*(?:面积|周长|area|perimeter)"
    r"(?!.*(?:长|宽|side))"
    r"|^[^,]*(?:三角形|平行四边形|梯形|圆[柱锥]|triangle|cylinder|cone)(?!.*(?:等|最|正方|倍))"
    r"[^,]*(?:[底高]是?|半径是?|直径是?|base|height|radius|diameter)[^积]*(?:[面体]积|area|volume)"
)
_SOME = regex(r"^(?!.*(?:同样|一样|相[同等]|正方|倍|平均|same)).*(?:一些|若干|\bsome (?:more|of))")
_IMPLIES_A_NUMBER = regex(
    r"[方圆角形长宽径积倍半折周天日月年时分秒午楼层锯剪段两双对数位比率腿脚轮米克吨升顷]|星期|来回|往返|一[家起]|同样|相[同等]"
    r"|又.{1,2}一|\b(?:square|cube|circle|triangle|\w+gon|minute|hour|day|week|month|year|second|feet|foot"
    r"|inch|yard|\w*met(?:er|re)|\w*gram|\w*lit(?:er|re)|pound|ounce|gallon|cent|dime|nickel|quarter|penn|pair"
    r"|couple|dozen|leg|wheel|same|both|number|round trip|another|circular|radius|diameter)"
)


def doubt(reading: Reading, asked: str, wanted: Wanted, story: str, question: str) -> Reason | None:
    """Why a model cannot be trusted here. `story` and `question` keep their capitals."""
    if _SEVERAL.search(asked):
        return reasons.SEVERAL_ANSWERS
    if _CONCEPT.search(asked):
        return reasons.NOT_ARITHMETIC
    if wanted.form == "clock" or _has_odd_time(reading) or _is_misfit_unit(asked, wanted.unit):
        return reasons.UNREAD_FORM
    if not _REQUEST.search(reading.words) and "?" not in question:
        return reasons.NO_QUESTION
    if _UNCOUNTED_AMOUNT.search(reading.words):
        return reasons.VAGUE
    if (
        _lacks_a_number(reading)
        or lacks_what_is_asked(reading, asked)
        or _asks_about_a_stranger(story, question)
    ):
        return reasons.MISSING_NUMBER
    if _takes_more_than_there_is(reading, asked):
        return reasons.IMPOSSIBLE
    if is_impossible(reading):
        return reasons.CONTRADICTORY
    is_unread = _UNREAD.search(reading.words) or _SHARED_SCALE.search(story)
    return reasons.UNREAD_NOTATION if is_unread or _has_unread_ending(reading) else None


def vague_quantities(reading: Reading, wanted: Wanted) -> frozenset[int]:
    """ "About 200" is exact enough where the question, too, asks about how many."""
    return frozenset(
        reading.masks[match["a"] or match["b"] or match["c"] or match["d"]].start
        for match in _VAGUE.finditer(reading.words)
        if not (wanted.is_estimate or wanted.rounding) or (match["a"] and "左右" not in match[0])
    )


def excluded_quantities(reading: Reading) -> frozenset[int]:
    """Friday's, in "Not counting Friday, how many in all?"."""
    if not (match := _LEFT_OUT.search(reading.words)):
        return frozenset()
    name = match["zh"] or match["en"]
    named = [
        o
        for o in reading.operands
        if name in reading.clause(o) and match[0] not in reading.clause(o)
    ]
    return frozenset(operand.start for operand in named)


def stated_answer(reading: Reading, asked: str) -> Operand | None:
    """18, in 用去了18米，用去了多少米."""
    slot = re.search("多少|几", asked)
    if not slot or slot.start() < 2 or re.search("如果|若|每|现在|照|[比是又再也]", reading.words):
        return None
    verb = asked[: slot.start()].replace("了", "")[-2:]
    told = [o for o in reading.operands if verb in reading.clause(o).replace("了", "")]
    if len(told) != 1 or verb.endswith("有"):
        return None
    return told[0] if re.sub(Q, slot[0], reading.clause(told[0])) == asked else None


def allows_negative(reading: Reading) -> bool:
    """Bare numbers may go below zero, and so may temperatures. Apples may not."""
    if _MAY_BE_NEGATIVE.search(reading.words) or any(o.amount < 0 for o in reading.operands):
        return True
    return not _TELLS_OF_A_REST.search(reading.words) and not any(
        reading.unit(operand) for operand in reading.operands
    )


def _is_misfit_unit(asked: str, unit: str | None) -> bool:
    """An area in 厘米, as a false statement may have it."""
    measure, own = re.search("(周长|面积|体积)[是为]多少", asked), length_unit(unit)
    return bool(measure and own and own.power != ("周长", "面积", "体积").index(measure[1]) + 1)


def _has_odd_time(reading: Reading) -> bool:
    """A network would take the 9 and the 40 of 9:40 for two numbers."""
    is_about_time = re.search(r"[:点].*(?:小时|分钟|时间|minute|hour|how long)", reading.words)
    return (
        bool(is_about_time)
        and "比" not in reading.words
        and any(c.minutes % 60 for c in find_clocks(reading))
    )


def _has_unread_ending(reading: Reading) -> bool:
    """Letters that touch a number and are no unit, as in 18k or 3a."""
    endings = (_GLUED.match(reading.text, operand.end) for operand in reading.operands)
    return any(ending and not _HARMLESS_ENDING.fullmatch(ending[0].lower()) for ending in endings)


def _takes_more_than_there_is(reading: Reading, asked: str) -> bool:
    """A stock, then only losses, which add up to more."""
    stock, *losses = reading.operands
    if (
        not losses
        or not _ASKS_LEFT.search(asked)
        or re.search(r"原来|\b(?:start|first|begin)", asked)
    ):
        return False
    own, unit = reading.clause(stock), reading.unit(stock) or ""
    if (
        not _STOCK.search(own)
        or LOSS.search(own)
        or _ASKS_LEFT.search(own)
        or is_a_rate(stock, reading)
    ):
        return False
    total = Fraction(0)
    for loss in losses:
        clause, other = reading.clause(loss), reading.unit(loss) or unit
        is_bought = is_money(reading.unit(loss) or "") and _BUYS.search(clause)
        if (
            not (LOSS.search(clause) or is_bought)
            or loss.kind in ("percent", "fraction")
            or _NO_PLAIN_LOSS.search(clause)
        ):
            return False
        if (
            not same_unit(unit, other)
            and (meanings(unit) or meanings(other))
            and not factor(other, unit)
        ):
            return False
        total += loss.amount * (factor(other, unit) or 1)
    return total > stock.amount and not _MAY_BE_NEGATIVE.search(reading.words.replace("change", ""))


def _lacks_a_number(reading: Reading) -> bool:
    """One plain number, and no word that stands for another, as "square" does for 4."""
    first, *others = reading.operands
    story = re.sub("多少.*", "", reading.words) + " " + first.text
    is_plain = not others and first.kind in ("integer", "decimal")
    if not others and first.kind == "percent":  # a share of an amount that is not given
        return bool(re.search(r"\bhow many\b|多少[人元个本只]$", reading.words))
    return is_plain and bool(
        _NEEDS_TWO_SIDES.search(story) or _SOME.search(story) or not _IMPLIES_A_NUMBER.search(story)
    )


def _asks_about_a_stranger(story: str, question: str) -> bool:
    """The story names people, and the question names only someone else."""
    asked = _PERSON.findall(question) if _ABOUT_SOMEONE.fullmatch(question[:200]) else []
    return bool(asked and _PERSON.search(f"a {story}")) and not any(p in story for p in asked)
