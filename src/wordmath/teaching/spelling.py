"""Another number, written the way that a quantity of the text is written."""

import re
import unicodedata
from fractions import Fraction

from wordmath.arithmetic.printing import decimal
from wordmath.patterns import regex
from wordmath.text.reader import Operand

_DIGITS = regex(r"\d+(?:[,，]\d{3})*(?:[.．]\d+)?")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_CHINESE = "零一二三四五六七八九"
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_PARTS = dict(enumerate("third quarter fifth sixth seventh eighth ninth tenth".split(), 3))
_WORD = "|".join((*_ONES, *_TENS, "hundred"))
_ENGLISH_NUMBER = regex(rf"(?:{_WORD})(?:(?:[ -]| and )(?:{_WORD}))*\b", re.IGNORECASE)
_ENGLISH_FRACTION = regex(rf"\w+([ -])(?:fourth|{'|'.join(_PARTS.values())})s?", re.IGNORECASE)


def respell(operand: Operand, value: Fraction) -> str | None:
    """None where it cannot be written alike: there is no other number like "half" or "twice"."""
    runs = list(_DIGITS.finditer(operand.text))
    if not runs:
        words = _in_english if operand.text.isascii() else _in_chinese
        return words(operand, value)
    if operand.kind == "fraction":
        whole, rest = divmod(abs(value), 1) if len(runs) == 3 else (0, abs(value))
        if len(runs) not in (2, 3) or rest.denominator == 1 or (len(runs) == 3 and not whole):
            return None
        numbers = [str(n) for n in (whole, rest.numerator, rest.denominator)[-len(runs) :]]
        numbers = numbers[::-1] if "分之" in operand.text else numbers
    elif len(runs) == 1 and (digits := _like(runs[0][0], value / operand.value)):
        numbers = [digits]
    else:
        return None
    is_full_width = "０" <= runs[0][0][0] <= "９"
    new = iter(number.translate(_FULL_WIDTH) if is_full_width else number for number in numbers)
    return _DIGITS.sub(lambda _: next(new), operand.text)


def written_number(operand: Operand) -> Fraction:
    """The number that the eye sees: 25 of 25%, 3.5 of 3.5万 and 3 of "3 dozen"."""
    runs = _DIGITS.findall(operand.text)
    if len(runs) == 1 and operand.kind != "fraction" and "折" not in operand.text:
        return _value(runs[0])
    return abs(operand.value) * (100 if operand.kind == "percent" else 1)


def _value(digits: str) -> Fraction:
    return Fraction(unicodedata.normalize("NFKC", digits).replace(",", ""))


def _like(digits: str, ratio: Fraction) -> str | None:
    """These digits times the ratio, with as many places and the same grouping."""
    places = len(re.split("[.．]", digits)[1]) if re.search("[.．]", digits) else 0
    if (plain := decimal(_value(digits) * ratio, max_places=places)) is None:
        return None
    whole, _, decimals = plain.partition(".")
    whole = f"{int(whole):,}" if re.search("[,，]", digits) else whole
    return f"{whole}.{decimals.ljust(places, '0')}" if places else whole


def _in_chinese(operand: Operand, value: Fraction) -> str | None:
    text, percent = operand.text, value * 100
    if re.fullmatch(".{1,2}折|.成.?", text) and "对" not in text:
        if percent.denominator > 1 or not 10 <= percent < 100:
            return None
        tenths, rest = _CHINESE[int(percent) // 10], _CHINESE[int(percent) % 10].strip("零")
        return f"{tenths}{rest}折" if "折" in text else f"{tenths}成{rest}"
    if text.startswith("百分之"):
        return (number := _chinese(percent)) and f"百分之{number}"
    if re.fullmatch("[^又]+分之.+", text):
        top, bottom = (_chinese(Fraction(n)) for n in value.as_integer_ratio())
        return f"{bottom}分之{top}" if top and bottom and value.denominator > 1 else None
    is_plain = re.fullmatch("[一二两三四五六七八九十百千零]+", text)
    return _chinese(value) if is_plain and value > 2 else None


def _chinese(value: Fraction) -> str | None:
    if value.denominator > 1 or not 0 < value < 10_000:
        return None
    places = zip(str(value).zfill(4), ("千", "百", "十", ""), strict=True)
    words = "".join("零" if digit == "0" else _CHINESE[int(digit)] + unit for digit, unit in places)
    return re.sub("^一十", "十", re.sub("零+", "零", words.strip("零")))


def _in_english(operand: Operand, value: Fraction) -> str | None:
    text = operand.text
    if fraction := _ENGLISH_FRACTION.fullmatch(text):
        top, part = _english(Fraction(value.numerator)), _PARTS.get(value.denominator)
        words = top and part and f"{top}{fraction[1]}{part}{'s' * (value.numerator > 1)}"
    elif (number := _ENGLISH_NUMBER.match(text)) and operand.kind in ("integer", "percent"):
        rest = text[number.end() :]
        scale = Fraction(1, 100) if operand.kind == "percent" else 12 if rest == " dozen" else 1
        spelt = _english(value / scale) if scale != 1 or not rest else None
        words = spelt and spelt + rest
    else:
        return None
    return words.capitalize() if words and text[0].isupper() else words


def _english(value: Fraction) -> str | None:
    if value.denominator > 1 or not 0 < value < 1000:
        return None
    hundreds, rest = divmod(int(value), 100)
    tens, ones = divmod(rest, 10)
    below = _ONES[rest] if rest < 20 else _TENS[tens - 2] + (f"-{_ONES[ones]}" if ones else "")
    if not hundreds:
        return below
    return f"{_ONES[hundreds]} hundred" + (f" {below}" if rest else "")
