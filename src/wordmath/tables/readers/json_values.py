"""One value in a JSON text: decoding it, or else finding where it ends and what is wrong."""

import json
import re
from decimal import Decimal
from typing import Any

MAX_NESTING = 32
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None, strict=False)
ERRORS = (ValueError, ArithmeticError, RecursionError)
MEMBER = re.compile(r'[\s,]*("(?:[^"\\\n]|\\.)*+")\s*:\s*')
_SPANS_LINES = re.compile(r"[\[{][ \t]*\n|[\[{].*[,\[{][ \t]*\n")
_BRACKET = re.compile(r"[][{}]")
_AFTER_VALUE = re.compile(r'[ \t]*(?:[]{}\n]|,\s*[][{"]|\Z)')
TOO_DEEP = f"is nested more than {MAX_NESTING} deep"


def decode(text: str, start: int, most: float = float("inf")) -> tuple[Any, int]:
    """Decode the value at `start`. Python's errors cost time in proportion to the text before them,
    so a window is tried, and widened while the value runs past its end."""
    size = 4096
    while True:
        try:
            value, end = _DECODER.raw_decode(text[start : start + size])
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos > size - 8
            if not cut_short or start + size >= len(text) or size >= most:
                raise
            size *= 4
        else:
            return value, start + end


def end_of_broken(text: str, start: int, depth: int) -> int:
    """Where its brackets close, or the next record starts. Its quotes cannot be trusted."""
    if text[start] not in "[{":
        stop = re.compile(r"\n|\{|\Z" if not depth else r'\n|\{|(?<=")\s*(?=[],])|\Z')
        found = stop.search(text, start + 1)
        return found.start() if found else len(text)
    is_one_line = not depth and not _SPANS_LINES.match(text[start : start + 2000])
    first_key = MEMBER.match(text, start + 1)
    indent = _indent(text, start)
    open_brackets, previous = 0, start
    for bracket in _BRACKET.finditer(text, start):
        at = bracket.start()
        if is_one_line and (line_end := text.find("\n", previous, at)) >= 0:
            return line_end
        if bracket[0] == "{" and at > start:
            key = MEMBER.match(text, at + 1)
            is_twin = open_brackets == 1 and key and first_key and key[1] == first_key[1]
            is_member = text[max(start, at - 9) : at].rstrip().endswith(":")
            if not is_member and (is_twin or 0 <= _indent(text, at) <= indent):
                return at
        open_brackets += 1 if bracket[0] in "[{" else -1
        if open_brackets <= 0 and _AFTER_VALUE.match(text, bracket.end()):
            return bracket.end()
        previous = at
    line_end = text.find("\n", previous) if is_one_line else -1
    return len(text) if line_end < 0 else line_end


def _indent(text: str, position: int) -> int:
    """-1 if something else starts the line."""
    before = text[max(0, position - 200) : position].rpartition("\n")[2]
    return -1 if before.strip() else len(before)


def cause(error: Exception, raw: str, line: int) -> str:
    if isinstance(error, RecursionError):
        return f"line {line} {TOO_DEEP}"
    if not isinstance(error, json.JSONDecodeError):
        return f"line {line} is not valid JSON: a number in it is too large"
    line += raw.count("\n", 0, error.pos)
    if error.pos >= len(raw) or error.msg.startswith("Unterminated"):
        return (
            f"line {line} is not valid JSON: the record is cut short, or a quotation is not closed"
        )
    if error.msg.startswith("Expecting ','") and raw[error.pos - 1] == '"':
        return f"line {line} is not valid JSON: it has a stray quotation mark"
    return f"line {line} is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"


def is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return bool(level)
