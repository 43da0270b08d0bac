"""The days of months or of a year, or from one date to another; also times a daily amount."""

import re
from calendar import monthrange
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, ExpressionError, Number, Operation, chained
from wordmath.arithmetic.units import same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.dates import MENTIONS_A_DATE, Period, take_periods, take_year
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_ASKS_DAYS = regex(r"(?:多少|几)[天日]|\bhow many (?:more )?(?:days|nights)\b")
_ONLY_DAYS = regex(
    r"(?:[@,.、和与的有是共这]|一共|一年|全年|今年|个月|(?:多少|几)天"
    r"|\b(?:how|many|days|are|were|is|there|in|an?|the|months?|of|and|altogether|together|total|all"
    r"|does|do|did|have|has|whole|year|combined)\b| )*"
)
_DAILY = regex(
    rf"(?:平均)?每天[^,.]{{0,6}}?({Q})|({Q}) (?:[a-z]+ ){{0,3}}(?:each|every|a|per) day\b"
)
_MORE_TO_IT = regex(
    rf"{Q}|[周比倍剩除休半旬]|星期|工作日|每|平均|[前后]年|(?<![下个])个月"
    r"|\b(?:week\w*|than|left|except|half|rest|off|each|every|average|[a-z]+days?(?<!today)(?<!birthday)(?<!holiday)(?<!holidays)|between)\b"
)
_BOTH_ENDS = regex(
    r"结束|闭幕|完工|[截为]止|包[括含]|\b(?:inclusive|(?:includ|count)ing both|both (?:days|dates)"
    r"|through)\b"
)
_ONE_END = regex(r"还有|再过|距离?|相差|\b(?:until|later|after|nights|to go|to wait)\b")
_NOT_THE_LAST = regex("@.*@(?:开学|开工|上班|返校)")


def calendar_days(question: Question) -> Candidate | None:
    reading = question.reading
    if not MENTIONS_A_DATE.search(reading.words) or not re.search(
        "[天日]|day|night", reading.words
    ):
        return None
    words, is_leap = take_year(reading.words, reading)
    words, periods = take_periods(words, reading)
    words = re.sub(f"这?(?:{Q}|[两三])个月", "", words) if len(periods) > 1 else words
    daily = None if _ASKS_DAYS.search(words) else _DAILY.search(words)
    if daily:
        words = words.replace(daily[0], "")
    if not (daily or _ASKS_DAYS.search(words)) or _MORE_TO_IT.search(words):
        return None
    if any(period.day for period in periods):
        days = _between(periods, words, is_leap, reading)
    elif (
        daily and len(periods) == 1 and ("@" in words[-len(question.asked) :] or reading.is_chinese)
    ) or (not daily and _ONLY_DAYS.fullmatch(words)):
        days = _of_months(periods, is_leap)
    else:
        return None
    if not daily or not days:
        return found(days) if days else None
    amount = reading.masks[daily[1] or daily[2]]
    is_total = same_unit(question.wanted.unit or "?", reading.unit(amount) or "")
    return found(Operation("*", amount.leaf, days)) if is_total else None


def _of_months(periods: list[Period], is_leap: bool | None) -> Expression | None:
    """With no month, the year's."""
    if not periods:
        return None if is_leap is None else Number(Fraction(365 + is_leap))
    return chained("+", [_length(month, is_leap) for own in periods for month in own.months])


def _length(month: int, is_leap: bool | None) -> Number:
    if month == 2 and is_leap is None:
        raise ExpressionError("February's length depends on the year")
    return Number(Fraction(monthrange(2024 if is_leap else 2023, month)[1]))


def _between(
    periods: list[Period], words: str, is_leap: bool | None, reading: Reading
) -> Expression | None:
    """The text must show whether both ends count: they do from a start to an end."""
    days = [reading.masks[period.day] for period in periods if period.day]
    if len(periods) != 2 or len(days) != 2:
        return None
    both, one = (
        bool(_BOTH_ENDS.search(words)),
        bool(_ONE_END.search(words) or _NOT_THE_LAST.search(words)),
    )
    both = both or (
        reading.is_chinese and not one and bool(re.search("@(?:开始|起)?,?[到至]@", words))
    )
    if re.search(r"@.*(?:今天是|today is )@", words):
        periods, days = periods[::-1], days[::-1]
    first, last = (period.months[0] for period in periods)
    if both == one or (first, days[0].amount) >= (last, days[1].amount):
        return None
    if first == last:
        tree: Expression = Operation("-", days[1].leaf, days[0].leaf)
    else:
        rest = Operation("-", _length(first, is_leap), days[0].leaf)
        whole = [_length(month, is_leap) for month in range(first + 1, last)]
        tree = chained("+", [rest, *whole, days[1].leaf])
    return Operation("+", tree, Number(Fraction(1))) if both else tree


RULE = ExactRule(
    "calendar_days",
    calendar_days,
    {
        "第三季度一共有多少天？": "31 + 31 + 30",
        "2023年的2月有（ ）天。": "28",
        "书展从4月26日开始，到5月8日结束，一共展出多少天？": "30 - 26 + 8 + 1",
        "小明家每天用8度电，7月份一共用多少度电？": "8 * 31",
        "How many days are there in March and April altogether?": "31 + 30",
        "How many days are in a leap year?": "366",
        "Today is 5 May. How many days is it until 18 May?": "18 - 5",
        "How many days are there in February?": None,
        "How many days are there between May 5 and May 18?": None,
        "How many days did it rain in March?": None,
    },
)
