"""Rows from JSON: an array, one object a line, or records nested in units, chapters and papers."""

import re
from collections.abc import Generator, Iterator
from typing import Any

from wordmath.tables import looks, ours
from wordmath.tables.columns import UNREAD, Layout, role_of
from wordmath.tables.readers.json_nesting import Nesting
from wordmath.tables.readers.json_values import (
    ERRORS,
    MAX_NESTING,
    MEMBER,
    TOO_DEEP,
    cause,
    decode,
    end_of_broken,
    is_too_deep,
)
from wordmath.tables.rows import Row

_NEXT = re.compile(r"[^\s,\ufeff\x1a]")
_MAY_HOLD_RECORDS = re.compile(r'\{|\[\s*[\[{"]')
_UP_TO_A_LIST = re.compile(r'[^][{}]{1,500}?(?="[^"]{1,50}"\s*:\s*\[\s*\{)')
_CLOSING = re.compile(r"[\s,]*\}")

Rows = Generator[Row, None, int]
"""Yields rows, and returns the position after the text that they came from."""


def json_rows(text: str, layout: Layout) -> Iterator[Row]:
    """A broken record costs only itself."""
    reader, position = _Reader(text, layout), 0
    while found := _NEXT.search(text, position):
        position = found.end()
        if found[0] not in "]}":
            position = yield from reader.value(found.start(), {}, 0)


class _Reader:
    def __init__(self, text: str, layout: Layout) -> None:
        self.text, self.nesting = text, Nesting(layout)
        self._counted, self._line = 0, 1

    def line(self, position: int) -> int:
        """Positions are asked for in order, so each line is counted once."""
        self._line += self.text.count("\n", self._counted, position)
        self._counted = max(self._counted, position)
        return self._line

    def value(self, start: int, inherited: dict[str, Any], depth: int) -> Rows:
        """The records in the value at `start`, with what the objects around them pass down."""
        text = self.text
        if text[start] == "[" and depth < MAX_NESTING and not (depth and self._is_row(start)):
            return (yield from self._array(start, inherited, depth))
        try:
            value, end = decode(text, start)
            if not depth and not isinstance(value, dict):
                end = end_of_broken(self.text, start, depth)
        except ERRORS as error:
            return (yield from self._broken(start, inherited, depth, error))
        if isinstance(value, dict):
            value = ours.restored(value)
            if (records := self.nesting.from_columns(value)) and not is_too_deep(value):
                yield from (self._row(record, start, start, inherited, depth) for record in records)
                return end
            if depth < MAX_NESTING and (nested := self.nesting.members(value, not depth)):
                yield from self._members(start, value, nested, inherited, depth)
                return end
        yield self._row(value, start, end, inherited, depth)
        return end

    def _is_row(self, start: int) -> bool:
        """A list such as ["How many...?", 36], among others like it."""
        try:
            value, _ = decode(self.text, start, 4096)
        except ERRORS:
            return False
        is_flat = not any(isinstance(item, dict | list) for item in value)
        return is_flat and self.nesting.is_problem_with_key(value)

    def _array(self, start: int, inherited: dict[str, Any], depth: int) -> Rows:
        position = start + 1
        while found := _NEXT.search(self.text, position):
            if found[0] in "]}":
                return found.end() if found[0] == "]" else found.start()
            position = yield from self.value(found.start(), inherited, depth + 1)
        return len(self.text)

    def _members(
        self,
        start: int,
        value: dict[str, Any],
        nested: list[str],
        inherited: dict[str, Any],
        depth: int,
    ) -> Iterator[Row]:
        position = start + 1
        passed_down = self.nesting.passed_down(value, nested, inherited)
        while member := MEMBER.match(self.text, position):
            if (name := decode(self.text, member.start(1))[0]) in value and name in passed_down:
                position = yield from self.value(member.end(), passed_down[name], depth + 1)
            else:
                _, position = decode(self.text, member.end())

    def _row(self, value: Any, start: int, end: int, inherited: dict[str, Any], depth: int) -> Row:
        line = self.line(start)
        brackets = self.text.count("[", start, end) + self.text.count("{", start, end)
        if brackets > MAX_NESTING and is_too_deep(value):
            members = value.items() if isinstance(value, dict) else ()
            flat = {name: cell for name, cell in members if not isinstance(cell, dict | list)}
            return Row(flat | {UNREAD: self.text[start:end]}, line, f"line {line} {TOO_DEEP}")
        if isinstance(value, list):
            value = {f"column {number}": cell for number, cell in enumerate(value, 1)}
        elif isinstance(value, str) and depth:
            value = {"text": value}
        elif not isinstance(value, dict):
            return Row(
                {UNREAD: self.text[start:end].strip()}, line, f"line {line} holds no JSON object"
            )
        for name, cell in inherited.items():
            if not (name == "id" and any(role_of(own) == "id" for own in value)):
                value.setdefault(name, cell)
        return Row(value, line)

    def _broken(self, start: int, inherited: dict[str, Any], depth: int, error: Exception) -> Rows:
        """An object around a broken record is taken apart, so that its other records are read."""
        if self.text[start] == "{" and depth < MAX_NESTING:
            end = yield from self._broken_container(start, inherited, depth)
            if end > start:
                return end
        end = end_of_broken(self.text, start, depth)
        line = self.line(start)
        raw = self.text[start:end].strip().removesuffix(",")
        yield Row({UNREAD: raw}, line, cause(error, raw, line))
        return end

    def _broken_container(self, start: int, inherited: dict[str, Any], depth: int) -> Rows:
        """Returns `start`, and yields nothing, if the object is itself the broken record."""
        seen: dict[str, Any] = {}
        places: dict[str, int] = {}
        position, is_container = start + 1, False
        while member := self._next_member(position, seen):
            name = member[1][1:-1]
            try:
                seen[name], position = decode(self.text, member.end())
                places[name] = member.end()
            except ERRORS:
                nested = self.nesting.members(seen, is_top=False)
                if not (nested or self.nesting.may_hold_records(seen, name)):
                    break
                if not _MAY_HOLD_RECORDS.match(self.text, member.end()):
                    break
                seen[name], places[name], is_container = [], member.end(), True
                position = yield from self._nested(seen, [*nested, name], places, inherited, depth)
        if nested := self.nesting.members(seen, is_top=False):
            yield from self._nested(seen, nested, places, inherited, depth)
        elif not is_container:
            return start
        closing = _CLOSING.match(self.text, position)
        return closing.end() if closing else position

    def _next_member(self, position: int, seen: dict[str, Any]) -> re.Match[str] | None:
        """A stray quotation mark in a unit's title must not cost the list of problems after it."""
        if member := MEMBER.match(self.text, position):
            return member
        rest = _UP_TO_A_LIST.match(self.text, position)
        if not rest or not seen or role_of(next(reversed(seen))) in ("text", "answer"):
            return None
        return None if looks.asks(rest[0]) else MEMBER.match(self.text, rest.end())

    def _nested(
        self,
        seen: dict[str, Any],
        nested: list[str],
        places: dict[str, int],
        inherited: dict[str, Any],
        depth: int,
    ) -> Rows:
        """Read these members of a broken object, and take them out of `seen`."""
        for name, cells in self.nesting.passed_down(seen, nested, inherited).items():
            end = yield from self.value(places[name], cells, depth + 1)
            del seen[name]
        return end
