"""A cell's value as text, and keeping text from being taken for a formula or a date."""

import datetime
import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from wordmath.tables.number_formats import show_number

OBJECT = "\ufffc"
"""Stands, in the text that is solved, for a picture or an object that cannot be read."""
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@]")
_NEGATIVE = re.compile(r"-\d+(?:\.\d+)?")
_DATE = re.compile(r"(?:\d+ )?\d{1,4}(?: ?[-/:] ?\d{1,4}){1,2}")
_SUPERSCRIPTS = str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, slots=True)
class Formatted:
    """A workbook's number or date, with the format that it is shown in."""

    value: Any
    number_format: str


class Rich(str):
    """Text that is written back as it is, but solved as `reading`."""

    reading: str

    def __new__(cls, written: str, reading: str) -> Self:
        text = super().__new__(cls, written)
        text.reading = reading
        return text


class UnsavedFormula(str):
    """A formula whose value the workbook does not hold."""


def with_objects(text: str) -> str:
    """A cell for text in which a reader has marked objects: the marks are never written back."""
    return Rich(text.replace(OBJECT, ""), text) if OBJECT in text else text


def raised(text: str) -> str:
    """Superscript as plain text: 5², 2^(x+1), but 1st."""
    if re.fullmatch(r"[\d\s+n-]*", text, re.ASCII):
        return text.translate(_SUPERSCRIPTS)
    return text if re.fullmatch(r"st|nd|rd|th|\W+", text.strip()) else f"^({text})"


def lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS)


def at_height(text: str, height: str) -> str:
    """A run of text whose height is `superscript`, `subscript` or anything else."""
    return (
        raised(text)
        if height == "superscript"
        else lowered(text)
        if height == "subscript"
        else text
    )


def reading(value: Any) -> str:
    """A cell as the solver should see it."""
    return value.reading if isinstance(value, Rich) else shown(value)


def shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Formatted):
        if isinstance(value.value, int | float):
            return show_number(value.value, value.number_format)
        if isinstance(value.value, datetime.time) and re.fullmatch(
            "h+:mm;?@?", value.number_format
        ):
            return f"{value.value.hour}:{value.value.minute:02}"
        return shown(value.value)
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet keeps
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, dict | list | bool):
        return to_json(value)
    return "" if value is None else str(value)


def in_full(value: Any) -> str:
    """A cell for CSV: 12.50 and 75% as they are shown, but with no digit lost to a format."""
    text = shown(value)
    if not isinstance(value, Formatted) or not isinstance(value.value, int | float):
        return text
    percent = "%" * text.endswith("%")
    whole = shown(value.value * (100.0 if percent else 1))
    digits = text.removesuffix("%")
    is_exact = re.fullmatch(r"-?\d+(\.\d+)?", digits) and Decimal(digits) == Decimal(whole)
    return text if is_exact else whole + percent


def to_json(value: Any) -> str:
    return _ENCODER.encode(value)


def _jsonable(value: Any) -> Any:
    """A number that a float would change is written as text."""
    if isinstance(value, Formatted) and isinstance(value.value, int | float):
        return value.value
    if isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
        return float(value)
    return shown(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=_jsonable)


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NEGATIVE.fullmatch(text)


def guarded(text: str) -> str:
    """For CSV, which has no other way to say that a cell is text."""
    return f"'{text}" if looks_like_formula(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def guarded_from_dates(text: str) -> str:
    """For what we put into a CSV file: a spreadsheet would open 2/3 as a day in February."""
    return f"'{text}" if _DATE.fullmatch(text) else guarded(text)


def unguarded_from_dates(text: str) -> str:
    return text[1:] if text.startswith("'") and _DATE.fullmatch(text, 1) else text
