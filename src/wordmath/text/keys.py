"""An answer as a question bank gives it: `3/4`, `75%`, `四分之三`, `48支` or `$1,200`."""

import re
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.parsing import parse_value
from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import ExpressionError, ParseError
from wordmath.text.normalizing import HAN, normalize
from wordmath.text.reader import read
from wordmath.text.words import cut

_MAX_LENGTH = 200
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)?\d\d)(?:[ T]\d+:[\d:]+)?"
    r"|(?:\d+年)?\d+月\d+日|\d{4}年\d+月"
    rf"|\d+[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+(?:, \d+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Key:
    value: Fraction
    step: Fraction = Fraction(0)
    """The size of its last decimal place; 0 if it is not rounded."""
    unit: str = ""
    """`%` for a percentage, and `:` for a ratio or a time of day."""
    scale: int = 1
    """10,000 for 3.5万."""

    def matches(self, value: Fraction) -> bool:
        """Whether it is the value, as far as it is written out: 0.67 matches 2/3."""
        if not self.step:
            return self.value == value
        return Rounding(self.step, "nearest").apply(value) == self.value or (
            abs(self.value - value) < self.step / 2  # it has more places than count
        )


def read_key(written: str) -> Key:
    if len(written) > _MAX_LENGTH:
        raise ParseError(f"it is longer than {_MAX_LENGTH} characters")
    text = re.split("[=≈]", normalize(written).text)[-1].strip()
    refuse_mangled(text)
    try:
        value = parse_value(text)
    except ExpressionError:
        return _in_words(text)
    return key_of(value, text, ":" if ":" in text else "%" * text.endswith("%"), 1)


def refuse_mangled(text: str) -> None:
    """Raise if a spreadsheet has lost what the key was, or it could be read in two ways."""
    if not text:
        raise ParseError("it is empty", code="empty_key")
    if text.startswith("#"):
        raise ParseError("it is a spreadsheet's error", code="spreadsheet_error")
    if _DATE.fullmatch(text):
        raise ParseError(
            "it is a date, as a spreadsheet makes of a fraction; format the column as text, "
            "and type it again",
            code="date",
        )
    if re.fullmatch(r"-?\d+,(?:\d\d?|\d{4,})%?|-?0,\d+%?", text):
        raise ParseError(
            "it has a decimal comma, or is two numbers; use a decimal point", code="decimal_comma"
        )


def _in_words(text: str) -> Key:
    text = ("是" if re.search(f"[{HAN}]", text) else "= ") + text  # so that 八 alone is a number
    text = re.sub(r"(?i)(?<=[a-z]) (?=quarters?\W*$)", "-", text)  # a share here, and no coin
    operands = read(text).operands or read(text, "all").operands
    if not operands:
        raise ParseError("it is no number")
    number, *others = operands
    after = "".join(cut(text[number.end :], "zh"))
    if others or re.search(r"\d|π", text[: number.start] + after):
        raise ParseError("it has several numbers")
    unit = re.match(r"\W*([^\W\d]*(?:/[^\W\d]+)?)", after)
    share = next((word for word in "折成" if word in number.text), "%")
    name = share if number.kind == "percent" else unit[1] if unit else ""
    return key_of(number.value, number.text, name, number.scale)


def key_of(value: Fraction, spelling: str, unit: str, scale: int) -> Key:
    """The spelling tells to how many places it may be rounded."""
    size = Fraction(1, 100) if unit == "%" else Fraction(scale)
    digits = re.fullmatch(r"[^/:*+()]*?\.(\d+)\D*", spelling)
    if re.search("[/:]|frac|(?<!百)分之", spelling) or (value / scale).denominator == 1:
        return Key(value, Fraction(0), unit, scale)
    if not digits and "点" not in spelling and unit != "%":
        return Key(value, Fraction(0), unit, scale)
    places = len(digits[1] if digits else (decimal(value / size) or "").partition(".")[2])
    return Key(value, size / 10 ** min(places, 10), unit, scale)  # past 10, floats are noise
