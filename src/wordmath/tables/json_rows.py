"""Rows from JSON: an array, one object a line, or objects one after another as in Math23K."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from wordmath.tables.columns import UNREAD, Layout, Row, find_columns

MAX_NESTING = 32
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None, strict=False)
_RECORD_START = re.compile(r"^[ \t]*\{", re.MULTILINE)
_LINE_START = re.compile("^", re.MULTILINE)
_SPANS_LINES = re.compile(r"\{[ \t]*\n|\{.*,[ \t]*\n")
_NEXT_RECORD = re.compile(r"[^\s,\]\ufeff\x1a]")
_TOO_DEEP = f"is nested more than {MAX_NESTING} deep"


def json_rows(text: str, layout: Layout) -> Iterator[Row]:
    """A broken record costs only itself."""
    position = array.end() if (array := re.match(r"\s*\[", text)) else 0
    line, start, first = 1, 0, not array
    while found := _NEXT_RECORD.search(text, position):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, position = _decode(text, start)
            if not isinstance(value, dict) and not array:
                raise ValueError("a line of JSONL holds an object")
        except (ValueError, ArithmeticError, RecursionError) as error:
            position = _past_broken(text, start)
            fault = _TOO_DEEP if isinstance(error, RecursionError) else "is not a valid JSON object"
            yield Row({UNREAD: text[start:position].strip()}, f"line {line} {fault}")
            continue
        for record in _unwrapped(value, layout) if first else [value]:
            yield _row(record, line)
        first = False


def _row(record: Any, line: int) -> Row:
    level = [record]
    for _ in range(MAX_NESTING + 1):
        level = [
            inner
            for value in level
            if isinstance(value, dict | list)
            for inner in (value.values() if isinstance(value, dict) else value)
        ]
        if not level:
            break
    else:
        return Row({}, f"line {line} {_TOO_DEEP}")
    if isinstance(record, dict | str):
        return Row(record if isinstance(record, dict) else {"text": record})
    return Row({UNREAD: record}, f"line {line} holds no JSON object")


def _unwrapped(value: dict[str, Any], layout: Layout) -> list[Any]:
    """The records of `{"data": [...]}`, or else the object itself."""
    lists = [inner for inner in value.values() if isinstance(inner, list)]
    texts = find_columns(tuple(value), layout).get("text", ())
    wraps = len(lists) == 1 and all(value[name] is lists[0] for name in texts)
    return lists[0] if wraps and lists[0] else [value]


def _past_broken(text: str, start: int) -> int:
    """The next line; or, after an object that spans lines, the next line that opens one."""
    pattern = _RECORD_START if _SPANS_LINES.match(text, start) else _LINE_START
    following = pattern.search(text, start + 1)
    return following.start() if following else len(text)


def _decode(text: str, start: int) -> tuple[Any, int]:
    """Decode the value at `start`. Python's errors cost time in proportion to the text before them,
    so a window is tried, and widened while the value runs past its end."""
    size = 4096
    while True:
        try:
            value, end = _DECODER.raw_decode(text[start : start + size])
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos > size - 8
            if not cut_short or start + size >= len(text):
                raise
            size *= 4
        else:
            return value, start + end
