"""Dates, months and years: 7月10日, 第三季度, "the 6th of May" and "February 2024"."""

import re
from calendar import isleap
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Reading

_ENGLISH_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_CHINESE_MONTHS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split()
_MONTH = "|".join(_ENGLISH_MONTHS)
_ENDING = "(?: (?:st|nd|rd|th))?"
_CHINESE = regex(
    rf"(?P<month>{Q}|十[一二]?|[一二三四五六七八九])月份?(?:(?P<day>{Q})[日号])?"
    rf"|(?<=[到至])(?P<bare>{Q})[日号]"
    rf"|第(?P<quarter>[一二三四]|{Q})季度|(?P<half>[上下])半年"
)
_ENGLISH = regex(
    rf"(?:the )?(?:(?P<early>{Q}){_ENDING} (?:of )?)?\b(?P<month>{_MONTH})\b"
    rf"(?(early)|(?: (?:the )?(?P<day>{Q}){_ENDING}(?= |$))?)"
)
MENTIONS_A_DATE = regex(rf"[月年]|季度|\b(?:{_MONTH}|year)\b")


class Period(NamedTuple):
    months: range
    """One for a date or a month, and more for a quarter or half a year."""
    day: str | None = None
    """The mask of its number."""


def take_year(words: str, reading: Reading) -> tuple[str, bool | None]:
    """The words without the one year that they name, and whether that is a leap year."""
    masks = [m for m, o in reading.masks.items() if re.fullmatch(r"(?:1[89]|2[01])\d\d", o.text)]
    named = [
        m
        for m in masks
        if re.search(rf"{m}年|\b(?:in|year|of|,|{_MONTH}|{Q}) {m}(?! [a-z]+s\b)", words)
    ]
    years = {int(reading.masks[mask].amount) for mask in named}
    if len(years) == 1:
        return re.sub(f"[{''.join(named)}]年?", "", words), isleap(years.pop())
    kind = re.search(r"[平闰]年|\b(?:non - leap|leap|common|ordinary|normal) year", words)
    if not kind or years:
        return words, None
    return words.replace(kind[0], ""), kind[0].startswith(("闰", "leap"))


def take_periods(words: str, reading: Reading) -> tuple[str, list[Period]]:
    """The words with `@` for each date, month or part of a year; and those, in order."""
    periods: list[Period] = []

    def taken(match: re.Match[str]) -> str:
        parts = match.groupdict()
        if half := parts.get("half"):
            months = range(1, 7) if half == "上" else range(7, 13)
        elif quarter := parts.get("quarter"):
            months = range(3 * _number(quarter, reading) - 2, 3 * _number(quarter, reading) + 1)
        elif month := parts["month"]:
            months = range(_number(month, reading), _number(month, reading) + 1)
        else:  # 7月5日到20日
            months = periods[-1].months if periods else range(0)
        if not months or months[0] < 1 or months[-1] > 12:
            return match[0]
        periods.append(Period(months, parts["day"] or parts.get("early") or parts.get("bare")))
        return "@"

    return (_CHINESE if reading.is_chinese else _ENGLISH).sub(taken, words), periods


def _number(name: str, reading: Reading) -> int:
    if name in reading.masks:
        return int(reading.masks[name].amount)
    return (_CHINESE_MONTHS if reading.is_chinese else _ENGLISH_MONTHS).index(name) + 1
