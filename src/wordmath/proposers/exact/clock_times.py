"""From two times of day to the time between them, and from one and a duration to the other."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, Operation, chained, evaluate
from wordmath.arithmetic.units import converted, factor, same_unit, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.clock_order import moment_of, sign_of
from wordmath.proposers.exact.divisors import comes_again
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.clocks import HALF_A_DAY, Clock, find_clocks, time_unit
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading
from wordmath.text.unnumbered import UNNUMBERED

_SHORT = 10
"""So few tokens only ask for a time of day in another style."""
_HOURLY = r"每小?时|/小?时|\b(?:(?:per|an|each) hour|[mk]ph)\b"
_A_DAY = 2 * HALF_A_DAY
_MAY_HAVE_CLOCK = regex(
    r"[:时点]|[ap]m\b|clock|past|noon|midnight|quarter to|minutes to|morning|evening"
)
_BREAK = regex(r"休息|停[了留车]|\b(?:break|rest|stop)")
_ASKS_HOW_LONG = regex(r"多[长久]|多少时间|\bhow (?:long|much time)\b|duration")
_ASKS_ANOTHER_SPAN = regex(
    r"星期(?![一二三四五六日天])|一周|[个本]月|[不没]|\b(?:week|month|closed|shut)\b"
)
_ASKS_OF_ONE_SPAN = regex(
    r"\b(?:first|second|next|gap|between|break|lunch|longer|shorter|more|less|morning|afternoon"
    r"|how long (?:is|was) (?!s?he|it))"
)
_WEEKDAYS = [*"一二三四五六日", *"mon tues wednes thurs fri satur sun".split()]
_WEEKDAY = regex(r"(?:星期|周)([一二三四五六日])|\b(mon|tues|wednes|thurs|fri|satur|sun)day")
_NEXT_DAY = regex(r"次日|第二天|\b(?:next|following) (?:day|morning)\b")
_AN_HOUR = regex(rf"一个?小时|(?<!{Q} )(?<!of )\ban hour\b")
_DURATION = regex(rf"{Q}(?: -| an| of an| more| extra)? ?个?(?:小时|分钟|hours?|minutes?)")
_NAME = "{0}[年月日号路]|[a-z]{0}|(?:flight|route|number|platform|gate) (?:[a-z]{{1,2}} )?{0}"
"""A number that is a date or names something, as in "flight 212"."""
_HALVES = regex(rf"上、?下半场各(?={Q})|{Q} halves of (?={Q})|{Q} (?={Q} - minute halves)")
_WRONG_BY = regex(rf"[快慢]了?{Q}分|{Q} minutes (?:fast|slow)\b")
_SHOWS = regex(r"显示|[表钟]上|指[向着]|\b(?:shows?|says?|reads?)\b")
_PERIOD = regex(rf"(?:每隔?|every ){Q} ?(?:分|minutes)")
_OTHER_TIME_WORDS = regex(
    r"小时|分钟|(?<![时一])刻|[时点]一刻|各|每(?!天)|倍|比(?!赛)|时差"
    r"|少用|缩短|第一.*第[二三四]"
    r"|\b(?:hours?|minutes?|each|per|than|fast(?:er)?|slow|ahead|behind|less|fewer|sooner|quicker"
    r"|shorter|not|first .* (?:second|third))\b"
)


def clock_times(question: Question) -> Candidate | None:
    reading = question.reading
    clocks = find_clocks(reading) if _MAY_HAVE_CLOCK.search(reading.words) else []
    if clocks and UNNUMBERED.search(reading.words):
        return None
    for special in (_with_a_rate, _on_a_wrong_clock, _together_again) if clocks else ():
        if candidate := special(clocks, question):
            return candidate
    if not clocks or (durations := _durations(reading, clocks, question.asked)) is None:
        return None
    if question.wanted.form == "clock" and len(clocks) == 1:
        if durations:
            return _other_time(clocks[0], durations, question)
        is_restated = clocks[0].is_certain and not re.search(
            r"[前后]|\b(?:before|after)", reading.words
        )
        return found(_leaf(clocks[0])) if is_restated and len(reading.tokens) < _SHORT else None
    unit = question.wanted.unit
    asks_duration = factor(unit, "minute") if unit else _ASKS_HOW_LONG.search(question.asked)
    if (
        not asks_duration
        or len(clocks) not in (2, 4)
        or (durations and not _are_breaks(reading))
        or (durations and re.search(r"[连含]|包括|\bincluding\b", question.asked))
    ):
        return None
    if _ASKS_ANOTHER_SPAN.search(question.asked):
        return None
    if len(clocks) == 4 and not _adds_spans(question):
        return None
    if len(clocks) == 2 and len(_WEEKDAY.findall(reading.words)) > 2:  # it is on several days
        return None
    spans = [_between(*pair, reading) for pair in zip(clocks[::2], clocks[1::2], strict=True)]
    if len(clocks) == 2 and re.search(r"等|\b(?:wait|early|late)\b", question.asked):
        early, late = sorted(clocks, key=lambda clock: clock.minutes)  # told in either order
        spans = [min(spans[0], Operation("-", _leaf(late), _leaf(early)), key=evaluate)]
    tree = chained("-", [chained("+", spans), *durations])
    if not unit and evaluate(tree) % 60 == 0:
        unit = "hour"
    return found(converted(tree, "minute", unit) or tree)


def _are_breaks(reading: Reading) -> bool:
    """Each duration stands in a clause on a break."""
    clauses = [own for own in re.split("[,.]", reading.words) if _DURATION.search(own)]
    return bool(_BREAK.search(reading.words)) and all(map(_BREAK.search, clauses))


def _adds_spans(question: Question) -> bool:
    """Of two spans, it may also ask for one, for their difference or for the gap between them."""
    if question.reading.is_chinese:
        return bool(re.search("[共总]|[一全每这]天", question.asked))
    return not _ASKS_OF_ONE_SPAN.search(question.asked)


def _with_a_rate(clocks: list[Clock], question: Question) -> Candidate | None:
    """Two times of day and a speed or a wage; or one, with a distance and a speed."""
    reading, wanted = question.reading, question.wanted
    in_clocks = {operand.start for clock in clocks for operand in clock.operands}
    others = [operand for operand in reading.operands if operand.start not in in_clocks]
    if _BREAK.search(reading.words) or any(factor(reading.unit(o) or "", "hour") for o in others):
        return None
    if re.search(r"不[足满]|\bpart\b", reading.words):  # a part of an hour costs a whole one
        return None
    rates = [operand for operand in others if re.search(_HOURLY, reading.clause(operand))]
    if len(clocks) == 1 and wanted.form == "clock" and len(others) == 2:
        speeds = [
            o for o in others if reading.per(o) or (reading.unit(o) or "").endswith(("ph", "时"))
        ]
        if len(speeds) != 1 or speeds[0] not in rates or moment_of(clocks[0], reading) != "start":
            return None
        (distance,) = (operand for operand in others if operand is not speeds[0])
        own, unit = (reading.unit(o) or "" for o in (distance, speeds[0]))
        if unit not in ("mph", "kph") and not same_unit(own, unit.partition("/")[0]):
            return None
        hours = Operation("/", distance.leaf, speeds[0].leaf)
        return _other_time(clocks[0], [scaled(hours, Fraction(60))], question)
    if len(clocks) != 2 or len(others) != 1 or wanted.form or factor(wanted.unit or "", "hour"):
        return None
    span = scaled(_between(clocks[0], clocks[1], reading), Fraction(1, 60))
    asks_rate = bool(re.search(f"{_HOURLY}|速度|speed", question.asked))
    own = reading.unit(others[0]) or ""
    if asks_rate == bool(rates) or (
        wanted.unit and not same_unit(*(u.partition("/")[0] for u in (own, wanted.unit)))
    ):
        return None
    return found(Operation("/" if asks_rate else "*", others[0].leaf, span))


def _on_a_wrong_clock(clocks: list[Clock], question: Question) -> Candidate | None:
    """A clock that is some minutes fast or slow: from what it shows to the time, or back."""
    reading = question.reading
    error = _WRONG_BY.search(reading.words)
    if not error or question.wanted.form != "clock" or len(clocks) != 1:
        return None
    if (
        len(reading.operands) - len(clocks[0].operands)
        != len(re.findall(r"(?i)\bone\b", reading.text)) + 1
    ):
        return None
    is_shown = bool(_SHOWS.search(reading.clause_at(clocks[0].span[0])))
    if is_shown == bool(_SHOWS.search(question.asked)) or re.search(
        r"每|\b(?:each|every|per)\b", reading.words
    ):
        return None
    sign = "-" if bool(re.search("快|fast", error[0])) == is_shown else "+"
    return _within_a_day(Operation(sign, _leaf(clocks[0]), reading.operands_in(error[0])[0].leaf))


def _together_again(clocks: list[Clock], question: Question) -> Candidate | None:
    """Buses that leave every 6 and every 8 minutes, and have left together."""
    reading = question.reading
    if question.wanted.form != "clock" or len(clocks) != 1 or not comes_again(question):
        return None
    periods = reading.operands_in("".join(_PERIOD.findall(reading.words)))
    numbers = reading.operands_in(re.sub(f"{Q}路", "", reading.words))
    others = [o for o in numbers if o not in (*periods, *clocks[0].operands) and o.text.isdigit()]
    if len(periods) not in (2, 3) or others:
        return None
    return _within_a_day(
        Operation("+", _leaf(clocks[0]), chained("lcm", [period.leaf for period in periods]))
    )


def _durations(reading: Reading, clocks: list[Clock], asked: str) -> list[Expression] | None:
    """In minutes; None if the text has any other number or word about time."""
    in_clocks = {operand.start for clock in clocks for operand in clock.operands}
    story = reading.story(asked) + re.sub(r"(?:多少|几|how many|\bin(?= [a-z]+s$)) ?\w+", "", asked)
    durations: list[Expression] = [Number(Fraction(60)) for _ in _AN_HOUR.finditer(story)]
    durations += [Number(Fraction(15))] * story.count("一刻钟")
    twice = ""
    if (halves := _HALVES.search(story)) and all(
        o.amount == 2 for o in reading.operands_in(halves[0])
    ):
        twice, story = story[halves.end()], story.replace(halves[0], "")
        in_clocks |= {operand.start for operand in reading.operands_in(halves[0])}
    for mask, operand in reading.masks.items():
        if operand.start in in_clocks or re.search(_NAME.format(mask), story):
            continue
        if not (tree := converted(operand.leaf, time_unit(operand, reading), "minute")):
            return None
        durations.append(scaled(tree, Fraction(2)) if mask == twice else tree)
    return (
        None if _OTHER_TIME_WORDS.search(_DURATION.sub("", _AN_HOUR.sub("", story))) else durations
    )


def _leaf(clock: Clock, later_by: int = 0) -> Number:
    hours, minutes = divmod((clock.minutes + later_by) % _A_DAY, 60)
    start = clock.operands[0].start if clock.operands else None
    return Number(Fraction(clock.minutes + later_by), start=start, symbol=f"{hours}:{minutes:02}")


def _between(start: Clock, end: Clock, reading: Reading) -> Expression:
    if (moment_of(start, reading), moment_of(end, reading)) == ("end", "start"):
        start, end = end, start
    is_next_day = end.is_certain or re.search(r"次日|第二天|\bnext\b", reading.words)
    later_by = _A_DAY * _days_between(start, end, reading) if end.is_certain else 0
    while end.minutes + later_by <= start.minutes:
        later_by += _A_DAY if is_next_day else HALF_A_DAY
    return Operation("-", _leaf(end, later_by), _leaf(start))


def _days_between(start: Clock, end: Clock, reading: Reading) -> int:
    """From the weekday in each time's clause, or else from "the next day"."""
    clauses = [reading.clause_at(c.span[0]) for c in (start, end)]
    days = [_WEEKDAYS.index(zh or en) for own in clauses for zh, en in _WEEKDAY.findall(own)]
    return (days[-1] - days[0]) % 7 if len(days) > 1 else int(bool(_NEXT_DAY.search(clauses[1])))


def _other_time(clock: Clock, durations: list[Expression], question: Question) -> Candidate | None:
    sign = sign_of(clock, len(durations), question)
    return _within_a_day(chained(sign, [_leaf(clock), *durations])) if sign else None


def _within_a_day(tree: Expression) -> Candidate:
    if days := evaluate(tree) // _A_DAY:
        whole_days = Number(Fraction(abs(days) * _A_DAY))
        tree = Operation("-" if days > 0 else "+", tree, whole_days)
    return found(tree)


RULE = ExactRule(
    "clock_times",
    clock_times,
    {
        "一场球赛14:20开始，15:55结束，一共进行了多少分钟？": "955 - 860",
        "商店上午8时开门，晚上9时关门，一天营业几小时？": "(1260 - 480) / 60",
        "小丽7:25从家出发，走了18分钟到校，她几时几分到校？": "445 + 18",
        "电影下午4:10结束，放映了1小时30分，是什么时候开始的？": "970 - 1 * 60 - 30",
        "A class starts at 9:40 a.m. and lasts 50 minutes. What time does it end?": "580 + 50",
        "Al sleeps from 9:30 pm until 6:45 am. How long does he sleep?": "1845 - 1290",
        "It is quarter past 3. What time was it 20 minutes ago?": "195 - 20",
        "汽车上午8时出发，11时到达，每小时行60千米，行了多少千米？": "60 * (660 - 480) / 60",
        "Al leaves at 06:20 to go 150 km at 50 kph. When does he arrive?": "380 + 150 / 50 * 60",
        "Write 7:42 pm using the 24-hour clock.": "1182",
        "球赛3时30分开始，上、下半场各45分钟，几时几分结束？": "210 + 45 * 2",
        "A clock is 8 minutes fast. It shows 7:05. What is the correct time?": "425 - 8",
        "1路车每6分钟一班，2路车每8分钟一班，6:00同时发车，下次同时发车是几时？": "360 + lcm(6, 8)",
        "商店9时开门，王阿姨8时35分就到了，她还要等几分钟？": "540 - 515",
        "Al arrives at 9:15 and stays for 50 minutes. When does he leave?": "555 + 50",
        "A bus came at 9:05, 15 minutes late. What time was it due?": "545 - 15",
        "第一节课9:30下课，休息10分钟，下一节课几时几分开始？": "570 + 10",
        "A race runs from 9 am to 10 am the next day. How many hours is that?": "(2040 - 540) / 60",
        "Al reads from 7:00 to 7:45, Bo from 7:10 to 7:40. How many minutes longer is Al?": None,
        "A shop opens from 9 am to 4 pm, Monday to Friday. How many hours is it open?": None,
        "球赛3时30分开始，每节10分钟，几时几分结束？": None,
        "男生和女生的比是3:4，共70人，男生多少人？": None,
    },
)
