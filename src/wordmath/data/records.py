"""Records from JSON, JSONL and CSV files, as datasets publish them and as people save them."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer

from wordmath.errors import WordmathError

MAX_BYTES = 512 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp1252"]
_FIELDS = {
    "id": ("id", "iindex", "编号", "序号", "题号"),
    "text": ("text", "originaltext", "squestion", "question", "problem", "题目", "题干", "问题"),
    "equation": ("equation", "lequations", "expression", "算式", "方程"),
    "answer": ("answer", "ans", "lsolutions", "答案"),
}
_NO_TEXT = "no column or key is named text, question or 题目"
_HEADER_WITHIN = 30
_RECORD_START = re.compile(r"^[ \t]*\{", re.MULTILINE)
_LINE_START = re.compile("^", re.MULTILINE)
_SPANS_LINES = re.compile(r"\{[ \t]*\n|\{.*,[ \t]*\n")
_BETWEEN_RECORDS = re.compile(r"[\s,\]\ufeff\x1a]*")


@dataclass(frozen=True)
class Record:
    id: Any
    """As the file has it, or else the record's number."""
    text: str = ""
    equation: str = ""
    answer: str = ""
    fault: str | None = None


class _Literal(str):
    """A JSON number, kept as it was written so that no digit is lost."""


def read_records(path: Path) -> list[Record]:
    if path.stat().st_size > MAX_BYTES:
        raise WordmathError(f"{path} is larger than {MAX_BYTES // 2**20} MiB; split it")
    return parse_records(path.read_bytes(), str(path))


def parse_records(content: bytes, name: str) -> list[Record]:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise WordmathError(f"{name} is a workbook or an archive; save it as CSV")
    decoded = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None:
        raise WordmathError(f"{name} is not text in a known encoding; save it as UTF-8")
    text = re.sub(r"\r\n?", "\n", str(decoded)).lstrip("\ufeff")
    is_json = name.lower().endswith((".json", ".jsonl", ".ndjson")) or re.match(r"[\s\[]*\{", text)
    rows = list(_json_rows(text) if is_json else _csv_rows(text, name)) if text.strip() else []
    records = [_record(row, number) for number, row in enumerate(rows, 1)]
    if records and not any(isinstance(row, dict) and "text" in _named(row) for row in rows):
        raise WordmathError(f"{name}: {records[0].fault if isinstance(rows[0], str) else _NO_TEXT}")
    return records


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _named(row: dict[str, Any]) -> dict[str, Any]:
    """The row's values under our names for them."""
    cells = {_key(key): value for key, value in row.items()}
    return {
        field: cells[name]
        for field, names in _FIELDS.items()
        for name in names[::-1]
        if name in cells
    }


def _record(row: dict[str, Any] | str, number: int) -> Record:
    """`row` is text where the file was broken at that place."""
    if isinstance(row, str):
        return Record(str(number), fault=row)
    cells = _named(row)
    identifier = cells.pop("id", None)
    if isinstance(identifier, _Literal) and re.fullmatch(r"-?\d{1,40}", identifier):
        identifier = int(identifier)
    elif isinstance(identifier, str):
        identifier = identifier.strip() or str(number)
    else:
        identifier = str(number)
    text = cells.get("text") or ""
    if type(text) is not str:
        return Record(identifier, fault="the text is not a string")
    fault = None if text.strip() else "the text is empty"
    return Record(
        identifier, text, _label(cells.get("equation")), _label(cells.get("answer")), fault
    )


def _label(value: Any) -> str:
    """MAWPS gives its equations and solutions as lists."""
    parts = value if isinstance(value, list) else [] if value is None else [value]
    return ";".join(map(str, parts)).strip()


def _json_rows(text: str) -> Iterator[dict[str, Any] | str]:
    """An array, one object a line, or objects one after another as in Math23K."""
    decoder = json.JSONDecoder(parse_float=_Literal, parse_int=_Literal, strict=False)
    position = opening.end() if (opening := re.match(r"\s*\[", text)) else 0
    line, counted = 1, 0
    while (position := _BETWEEN_RECORDS.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = _decode(decoder, text, position)
        except (ValueError, RecursionError):
            yield f"line {line} is not valid JSON"
            position = _past_broken(text, position)
            continue
        if not isinstance(value, dict) and not opening:
            position = _past_broken(text, counted)
        lists = (
            [v for v in value.values() if isinstance(v, list)] if isinstance(value, dict) else []
        )
        wrapped = len(lists) == 1 and "text" not in _named(value) and not counted  # {"data": [...]}
        for row in lists[0] if wrapped else [value]:
            yield row if isinstance(row, dict) else f"line {line} holds no JSON object"


def _past_broken(text: str, start: int) -> int:
    """The next line; or, after an object that spans lines, the next line that opens one."""
    following = (_RECORD_START if _SPANS_LINES.match(text, start) else _LINE_START).search(
        text, start + 1
    )
    return following.start() if following else len(text)


def _decode(decoder: json.JSONDecoder, text: str, start: int) -> tuple[Any, int]:
    """Decode the value at `start`. Python's errors cost time in proportion to the text before them,
    so a window is tried, and widened while the value runs past its end."""
    size = 4096
    while True:
        window = text[start : start + size]
        try:
            value, end = decoder.raw_decode(window)
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos > size - 8
            if not cut_short or start + size >= len(text):
                raise
            size *= 4
        else:
            return value, start + end


def _csv_rows(text: str, name: str) -> Iterator[dict[str, Any] | str]:
    """The header is the first row that names a text column, whatever stands above it."""
    csv.field_size_limit(MAX_BYTES)
    delimiter, skip, header = _header(text, name)
    if twice := [key for key in header if key and header.count(key) > 1 and _named({key: ""})]:
        raise WordmathError(f"{name}: two columns are named {twice[0]}")
    lines = io.StringIO(text).readlines()
    while skip < len(lines):
        rest = (lines[index] for index in range(skip, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            row = next(reader)
        except csv.Error:
            skip += 1
            yield f"line {skip} has a stray quotation mark"
            continue
        skip += reader.line_num
        if any(cell.strip() for cell in row[len(header) :]):
            yield f"line {skip} has more cells than the header; quote text that has {delimiter!r}"
        elif any(cell.strip() for cell in row) and [_key(cell) for cell in row] != header:
            yield dict(zip(header, row, strict=False))


def _header(text: str, name: str) -> tuple[str, int, list[str]]:
    """The delimiter, the number of lines up to the first record, and the columns."""
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for row in islice(reader, _HEADER_WITHIN):
            if "text" in (named := _named(dict.fromkeys(row))):
                found.append(
                    ((len(named), len(row), -reader.line_num), delimiter, reader.line_num, row)
                )
    if not found:
        raise WordmathError(f"{name}: {_NO_TEXT}")
    _, delimiter, line, row = max(found, key=lambda candidate: candidate[0])
    return delimiter, line, [_key(cell) for cell in row]
