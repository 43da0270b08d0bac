"""What a spreadsheet shows for a number (ECMA-376, part 1, section 18.8.31).

Only what changes a key's meaning is followed: decimals, percentages, fractions and units.
"""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

CHINESE_DATES = {
    **dict.fromkeys((27, 36, 50, 52, 57), 'yyyy"年"m"月"'),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), 'm"月"d"日"'),
    30: "m-d-yy",
    31: 'yyyy"年"m"月"d"日"',
    **dict.fromkeys((32, 34, 55), 'h"时"mm"分"'),
    **dict.fromkeys((33, 35, 56), 'h"时"mm"分"ss"秒"'),
}
"""Formats that a workbook names by their number alone."""
_TOKEN = re.compile(
    r"""(?P<fraction>(?:[#0?]+\\?\ +)?[#0?]+/(?:[1-9]\d*|[#0?]+))
      | (?P<digits>[#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+|General|G/通用格式)
      | "(?P<quoted>[^"]*)" | [\\!](?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
      | (?P<padding>[_*].|\[[^]]*\]|[()])
      | (?P<plain>.)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


class _Pattern(NamedTuple):
    before: str = ""
    digits: str = "General"
    after: str = ""
    is_percent: bool = False


def show_number(value: int | float, number_format: str) -> str:
    if not math.isfinite(value):
        return str(value)
    pattern = _parse(number_format)
    size = abs(Decimal(f"{value:.15g}")) * (100 if pattern.is_percent else 1)
    if "/" in pattern.digits:
        digits = _fraction(Fraction(size), pattern.digits)
    elif pattern.digits == "General":
        digits = f"{float(size):.15g}"
    else:
        digits = _decimal(size, pattern.digits)
    return f"{'-' * (value < 0)}{pattern.before}{digits}{pattern.after}".strip()


@lru_cache(maxsize=1024)
def _parse(number_format: str) -> _Pattern:
    """The format's first section. One that we cannot follow shows the plain number."""
    texts, numbers, is_percent = [""], [], False
    for token in _TOKEN.finditer(number_format[:255]):
        if token["plain"] == ";":
            break
        if token["plain"] == "@" or re.match(r"\[[<>=]|\[DBNum", token[0], re.IGNORECASE):
            return _Pattern()
        if token["fraction"] or token["digits"]:
            numbers.append("General" if token[0][0] in "Gg" else token[0].replace("\\", ""))
            texts.append("")
        elif not token["padding"]:
            texts[-1] += token[token.lastgroup or 0]
            is_percent |= token["plain"] == "%"
    if len(numbers) != 1 or numbers[0].endswith(","):  # exponents, telephone numbers, thousands
        return _Pattern()
    return _Pattern(texts[0], numbers[0], texts[1], is_percent)


def _decimal(size: Decimal, digits: str) -> str:
    whole_digits, _, decimal_digits = digits.partition(".")
    rounded = _WIDE.quantize(size, Decimal(1).scaleb(-len(decimal_digits)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(decimal_digits.count("0"), "0")
    return f"{whole.zfill(whole_digits.count('0'))}.{decimals}".removesuffix(".")


def _fraction(size: Fraction, digits: str) -> str:
    whole = int(size) if " " in digits else 0
    below = digits.partition("/")[2]
    if below[0] in "123456789":
        denominator = int(below)
        numerator = int((size - whole) * denominator + Fraction(1, 2))
    else:
        nearest = (size - whole).limit_denominator(10 ** len(below) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    if numerator % denominator == 0:
        return str(whole + numerator // denominator)
    return f"{whole or ''} {numerator}/{denominator}".strip()
