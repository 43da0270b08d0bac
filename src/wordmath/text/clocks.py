"""Times of day: 14:20, 下午3点半, "9:40 am" and "quarter past 3"."""

import re
from fractions import Fraction
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

HALF_A_DAY = 12 * 60
_CHINESE = regex(
    rf"""(?:(?P<am>[上早]午|早[上晨]?|凌晨|清晨)|(?P<noon>中午)|(?P<pm>下午|傍晚|晚上?|夜[里间]))?的?
        (?P<hour>{Q})(?::(?P<minute>{Q})|[时点]钟?(?:零?(?P<minutes>{Q})分?(?!钟)|(?P<half>半)|整)?)""",
    re.VERBOSE,
)
_ENGLISH = regex(
    rf"""(?:(?:(?P<offset>{Q})(?:\ minutes)?|(?P<quarter>quarter))\ past\ (?P<past>{Q})
          |(?:(?P<early>{Q})(?P<counted>\ minutes)?|(?P<quarter_to>quarter))\ to\ (?P<to>{Q})
          |(?P<hour>{Q})(?:\ :\ (?P<minute>{Q})|(?=\ (?:[ap]m\b|o\ 'clock|noon|midnight))))
        (?:\ o\ 'clock)?
        (?:\ (?:(?P<am>am|in\ the\ morning|midnight)|(?P<pm>pm|in\ the\ (?:afternoon|evening)
          |at\ night|noon))\b)?
      | \b(?:(?P<midday>noon|midday)|midnight)\b""",
    re.VERBOSE,
)
_IN_WORDS = regex("(?i)five|ten|twenty(?:.five)?")


class Clock(NamedTuple):
    minutes: int
    """After midnight."""
    is_certain: bool
    """False where it could be twelve hours later."""
    operands: tuple[Operand, ...]
    span: tuple[int, int]
    """In the reading's words."""


def find_clocks(reading: Reading) -> list[Clock]:
    pattern = _CHINESE if reading.is_chinese else _ENGLISH
    clocks, place = [], 0
    while match := pattern.search(reading.words, place):
        if clock := _clock(match, reading):
            clocks.append(clock)
        place = match.start() + 1 if not clock and match.groupdict().get("early") else match.end()
    return clocks


def time_unit(operand: Operand, reading: Reading) -> str | None:
    """Its unit, which is also the hour in "half an hour" and "an hour and a half"."""
    mask = reading.mask(operand)
    in_hours = re.search(f"{mask} (?:of )?an hour|an hour and {mask}(?! min)", reading.words)
    return "hour" if in_hours else reading.unit(operand)


def _clock(match: re.Match[str], reading: Reading) -> Clock | None:
    parts = {name: part for name, part in match.groupdict().items() if part}
    numbers = {name: reading.masks[part] for name, part in parts.items() if part in reading.masks}
    operands = tuple(reading.operands_in(match[0]))
    if not operands:
        return Clock(HALF_A_DAY * ("midday" in parts), True, (), match.span())
    if (
        "early" in parts
        and "counted" not in parts
        and not _IN_WORDS.fullmatch(numbers["early"].text)
    ):
        return None  # "9 to 5" is no time, but "ten to five" is
    hour = next(numbers[name] for name in ("hour", "past", "to") if name in numbers).amount
    if "minute" in numbers and len(numbers["minute"].text) != 2:  # 3:4 is a ratio
        return None
    minute = Fraction(
        30 * ("half" in parts) + 15 * ("quarter" in parts) - 15 * ("quarter_to" in parts)
    )
    for name in numbers.keys() - {"hour", "past", "to"}:
        amount = numbers[name].amount
        minute = -amount if name == "early" else 60 * amount if amount == Fraction(1, 2) else amount
    if hour.denominator > 1 and not reading.is_chinese:  # 9.40 am
        hour, minute = hour // 1 + Fraction(0), 100 * (hour % 1)
    if hour.denominator > 1 or minute.denominator > 1 or not 0 <= hour <= 24 or abs(minute) > 59:
        return None
    is_late = "pm" in parts or ("noon" in parts and hour < 3)
    if hour <= 12 and (is_late or "am" in parts):
        is_midnight = hour == 12 and parts.get("pm", "").startswith(("晚", "夜"))
        hour = Fraction(24) if is_midnight else hour % 12 + 12 * is_late
    is_certain = hour > 12 or not parts.keys().isdisjoint(("am", "pm", "noon"))
    return Clock(int(60 * hour + minute), is_certain, operands, match.span())
