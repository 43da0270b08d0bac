"""Telling a JSON record from an object around records, such as a unit or a paper."""

import re
from typing import Any

from wordmath.tables import looks
from wordmath.tables.columns import Layout, is_answer_name, is_text_name, role_of

_LOOKED_AT = 20
_MAX_DEPTH = 32


class Nesting:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def members(self, value: dict[str, Any], is_top: bool) -> list[str]:
        """The members that hold records. A record has none."""
        inner = [
            name
            for name, member in value.items()
            if type(member) in (dict, list) and not self._is_part_of_a_record(name, member)
        ]
        if not inner or self._is_whole_problem(value):
            return []
        if nested := [name for name in inner if self._holds_problems(name, value[name], 0)]:
            has_keys = any(self._has_keys(value[name], 0) for name in nested)
            has_key = any(is_answer_name(name, self.layout) for name in value)
            is_record = any(map(looks.asks, value.values())) and not has_keys
            are_fragments = has_key and all(_is_list_of(value[name], str) for name in nested)
            return [] if is_record or are_fragments else nested
        if self._text_of(value) is not None or any(map(looks.is_problem, value.values())):
            return []
        lists = [name for name in inner if isinstance(value[name], list)]
        if is_top and len(lists) == 1 and not any(is_answer_name(n, self.layout) for n in value):
            return lists
        return [name for name in lists if role_of(name) == "text" and not value[name]]

    def from_columns(self, value: dict[str, Any]) -> list[dict[str, Any]]:
        """The records of `{"questions": [...], "answers": [...]}`, or of a data frame's columns."""
        columns = {
            name: list(member.values()) if isinstance(member, dict) else member
            for name, member in value.items()
            if type(member) in (dict, list)
        }
        if len(columns) < 2:
            return []
        texts = next((c for name, c in columns.items() if is_text_name(name, self.layout)), [])
        columns = {name: cells for name, cells in columns.items() if len(cells) == len(texts)}
        has_keys = any(is_answer_name(name, self.layout) for name in columns)
        if not (has_keys and _is_list_of(texts, str) and sum(map(looks.is_problem, texts)) > 1):
            return []
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def may_hold_records(self, seen: dict[str, Any], name: str) -> bool:
        """Whether the member `name` may, which follows those `seen` and cannot be decoded."""
        is_record = self._is_whole_problem(seen) or any(map(looks.asks, seen.values()))
        return not is_record and not self._is_part_of_a_record(name, None)

    def is_problem_with_key(self, cells: list[Any]) -> bool:
        return sum(map(looks.is_problem, cells)) == 1 and any(map(looks.is_key, cells))

    def passed_down(
        self, value: dict[str, Any], nested: list[str], inherited: dict[str, Any]
    ) -> dict[str, dict[str, Any]]:
        """For each nested member, the cells that its records get from the objects around them."""
        own = dict(value)
        for name in nested:
            del own[name]
        if len(nested) == 1 and self._is_one_problem(value[nested[0]]):
            return {nested[0]: inherited | own}  # {"id": 1, "question": {"text": ...}, "key": 36}
        cells = dict(inherited)
        for name, member in own.items():
            if isinstance(member, dict | list):
                continue
            is_story = is_text_name(name, self.layout) or role_of(name) == "story"
            if is_story and looks.is_statement(member) and re.search("[。.，,：:]", member):
                cells["body"] = f"{cells.get('body', '')} {member}".lstrip()
                continue
            is_field = is_story or role_of(name) not in (None, "other")
            while is_field or name in cells:
                name, is_field = f"parent_{name}", False
            cells[name] = member
        if len(nested) == 1:
            return {nested[0]: cells}
        return {
            name: cells | {"id" if self._is_one_problem(value[name]) else "section": name}
            for name in nested
        }

    def _is_part_of_a_record(self, name: str, member: Any) -> bool:
        if role_of(name) in ("options", "equation", "answer"):
            return True
        return is_answer_name(name, self.layout) and not self._holds_problems(name, member, 0)

    def _text_of(self, value: dict[str, Any]) -> str | None:
        texts = (v for n, v in value.items() if isinstance(v, str) and is_text_name(n, self.layout))
        return next(texts, None)

    def _is_one_problem(self, value: Any) -> bool:
        if not isinstance(value, dict):
            return False
        return self._text_of(value) is not None or any(map(looks.asks, value.values()))

    def _is_whole_problem(self, value: dict[str, Any]) -> bool:
        text = self._text_of(value)
        has_key = any(
            is_answer_name(n, self.layout) and v not in (None, "") for n, v in value.items()
        )
        return has_key and (looks.is_problem(text) or looks.is_statement(text))

    def _holds_problems(self, name: str, value: Any, depth: int) -> bool:
        if isinstance(value, str):
            return looks.asks(value) or (is_text_name(name, self.layout) and looks.is_sum(value))
        if depth > _MAX_DEPTH or not isinstance(value, dict | list):
            return False
        if isinstance(value, list):
            return any(self._holds_problems(name, item, depth + 1) for item in value)
        if self._text_of(value) and any(is_answer_name(n, self.layout) for n in value):
            return True
        if is_text_name(name, self.layout) and self._text_of(value):
            return True
        return any(self._holds_problems(n, member, depth + 1) for n, member in value.items())

    def _has_keys(self, value: Any, depth: int) -> bool:
        if depth > _MAX_DEPTH or not isinstance(value, dict | list):
            return False
        if isinstance(value, dict) and any(is_answer_name(n, self.layout) for n in value):
            return True
        items = list(value.values()) if isinstance(value, dict) else value
        return any(self._has_keys(item, depth + 1) for item in items[:_LOOKED_AT])


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
