"""Which of a problem's numbers are in another unit than the one that it works in."""

import re
from collections import defaultdict
from fractions import Fraction

from wordmath.text.reader import NUMBER, Reading

_METRIC = {"毫米": 1, "厘米": 10, "分米": 100, "米": 1000, "千米": 10**6}
_PREFIXES = {"milli": 1, "centi": 10, "": 1000, "kilo": 10**6}
_METERS = {
    name: size
    for prefix, size in _PREFIXES.items()
    for name in (f"{prefix}meter", f"{prefix}metre", f"{prefix[:1]}m")
}
SCALES = {
    "length": _METRIC | _METERS,
    "mass": {"克": 1, "千克": 1000, "吨": 10**6, "gram": 1, "g": 1, "kilogram": 1000, "kg": 1000},
    "liters": {"milliliter": 1, "millilitre": 1, "ml": 1, "liter": 1000, "litre": 1000, "l": 1000},
    "time": {"秒": 1, "分钟": 60, "小时": 3600, "second": 1, "minute": 60, "hour": 3600},
    "days": {"天": 1, "周": 7, "星期": 7, "day": 1, "week": 7},
    "months": {"个月": 1, "年": 12, "month": 1, "year": 12},
    "money": {"角": 10, "元": 100, "cent": 1, "dollar": 100},
    "inches": {"inch": 1, "foot": 12, "feet": 12, "yard": 36},
}
_UNITS = {
    **{name: (kind, size, 1) for kind, sizes in SCALES.items() for name, size in sizes.items()},
    **{f"平方{name}": ("length", size, 2) for name, size in _METRIC.items()},
    **{f"立方{name}": ("length", size, 3) for name, size in _METRIC.items()},
    **{"公顷": ("length", 10**5, 2), "升": ("length", 100, 3), "毫升": ("length", 10, 3)},
}
"""Each unit's kind, and its size as a power of a length: a litre is a decimetre cubed."""
_MENTION = re.compile(
    rf"({NUMBER} ?|每|多少|几|\b(?:many|per|each|every|an?) )"
    rf"(?:个(?=小时|星期))?({'|'.join(sorted(_UNITS, key=len, reverse=True))})(?:e?s)?"
    r"(?![a-z级长]| \^)"
)
_SOLID = re.compile("圆[柱锥]|方体|[容体]积|[棱底]|立方|深")


def conversions(reading: Reading) -> dict[int, Fraction]:
    """For each such operand, by its place, the factor that converts it.

    A problem works in the unit of its question and its rates, or else in the first that it names.
    """
    words, given, wanted = reading.words, {}, defaultdict(set)
    in_clauses: dict[tuple[str, int], set[tuple[bool, int]]] = defaultdict(set)
    for mention in _MENTION.finditer(words):
        kind, size, power = _UNITS[mention[2]]
        if mention[2].endswith("升") and not _SOLID.search(words):
            kind = "capacity"
        if is_given := mention[1].startswith(NUMBER):
            given[words.count(NUMBER, 0, mention.start())] = kind, size, power
        else:
            wanted[kind].add(size)
        if not re.match("多少|几|many", mention[1]):
            clause = sum(words.count(end, 0, mention.start()) for end in ",.?")
            in_clauses[kind, clause].add((is_given, size))
    for (kind, _), mentions in in_clauses.items():  # "5 days a week" is no number of weeks
        if all(len(set(part)) > 1 for part in zip(*mentions, strict=True)):
            wanted[kind] = {size for _, size in mentions}
    factors = {}
    for place, (kind, size, power) in given.items():
        first, *others = wanted.setdefault(kind, {size})
        if not others and first != size:
            factors[place] = Fraction(size, first) ** power
    return factors
