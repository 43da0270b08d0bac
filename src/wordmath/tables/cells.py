"""A cell's value as text, and keeping text from being taken for a formula."""

import datetime
import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

_FORMULA = re.compile(r"[\t\r]|\s*[-=+@]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Formatted:
    """A workbook's number or date, with the format that it is shown in."""

    value: Any
    number_format: str


def shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Formatted):
        percent = "%" in re.sub(r'"[^"]*"|\\.', "", value.number_format)
        if percent and isinstance(value.value, int | float):
            return f"{shown(100.0 * value.value)}%"
        return shown(value.value)
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet keeps
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, dict | list | bool):
        return to_json(value)
    return "" if value is None else str(value)


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_jsonable)


def _jsonable(value: Any) -> Any:
    """A number that a float would change is written as text."""
    if isinstance(value, Formatted) and isinstance(value.value, int | float):
        return value.value
    if isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
        return float(value)
    return shown(value)


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)


def guarded(text: str) -> str:
    """For CSV, which has no other way to say that a cell is text."""
    return f"'{text}" if looks_like_formula(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
