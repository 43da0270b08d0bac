"""The one reader of files of problems, as datasets publish them and as people save them."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import charset_normalizer

from wordmath.errors import TooLargeError, WordmathError
from wordmath.files import STANDARD
from wordmath.tables.cells import shown
from wordmath.tables.columns import MAX_COLUMNS, UNREAD, Layout, Row, find_columns
from wordmath.tables.json_rows import json_rows
from wordmath.tables.table_rows import delimited, find_delimiter, plain_rows, table_rows

log = logging.getLogger(__name__)

MAX_BYTES = 256 * 2**20
USUAL = Layout()
_TOO_LARGE = f"it is larger than {MAX_BYTES // 2**20} MiB; split it"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp1252"]
_EXAMPLES = {"text": "text, question or 题目", "answer": "answer, key or 答案"}


@dataclass(frozen=True)
class Record:
    id: Any
    """As the file has it, or else the record's number."""
    text: str = ""
    equation: str = ""
    answer: str = ""
    fault: str | None = None
    cells: dict[str, Any] = field(default_factory=dict)
    """The whole row, under the file's own names."""


class Bank:
    """A file's records. A first pass counts them; each later one parses them as it goes."""

    def __init__(
        self, content: bytes, name: str, layout: Layout = USUAL, max_rows: int = sys.maxsize
    ) -> None:
        self.name, self.layout, self.size = name, layout, 0
        columns: dict[str, None] = {}
        fault = None
        try:
            self._rows = _open(content, name.lower(), layout)
            for row in self._rows():
                self.size += 1
                columns.update(dict.fromkeys(row.cells))
                fault = fault or row.fault
                if self.size > max_rows:
                    raise TooLargeError(f"it has more than {max_rows:,} rows")
                if len(columns) > MAX_COLUMNS:
                    raise TooLargeError(f"it has more than {MAX_COLUMNS:,} columns")
            if fault and set(columns) <= {UNREAD}:
                raise WordmathError(fault)
        except WordmathError as error:
            raise type(error)(f"{name}: {error}") from None
        self.columns = tuple(columns)
        for wanted in ("text", "answer", "id"):
            if wanted == "text" or getattr(layout, wanted):
                self.require(wanted)

    def require(self, wanted: str) -> None:
        """Make sure that there is a column for a field."""
        found = find_columns(self.columns, self.layout).get(wanted, [])
        if self.size and not found:
            raise WordmathError(f"{self.name}: {_missing(wanted, self.layout)}")
        if len(found) > 1:
            others = ", ".join(found[1:])
            log.warning("%s: the %s is taken from %s, not %s", self.name, wanted, found[0], others)

    def __iter__(self) -> Iterator[Record]:
        for number, (cells, fault) in enumerate(self._rows(), 1):
            found = find_columns(tuple(cells), self.layout)
            own = {wanted: cells[names[0]] for wanted, names in found.items()}
            identifier, text = own.get("id"), own.get("text") or ""
            if type(identifier) is not int:
                identifier = shown(identifier).strip() or str(number)
            if not isinstance(text, str):
                text, fault = "", fault or "the text is not a string"
            elif not text.strip():
                fault = fault or "the text is empty"
            labels = _label(own.get("equation")), _label(own.get("answer"))
            yield Record(identifier, text, *labels, fault, cells)


def read_records(path: Path, layout: Layout = USUAL) -> Bank:
    if path == STANDARD:
        return Bank(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input", layout)
    if path.stat().st_size > MAX_BYTES:
        raise TooLargeError(f"{path}: {_TOO_LARGE}")
    with path.open("rb") as file:
        return Bank(file.read(MAX_BYTES + 1), str(path), layout)


def _open(content: bytes, name: str, layout: Layout) -> Callable[[], Iterator[Row]]:
    """The content says what kind of file it is; the name only where the content cannot."""
    if len(content) > MAX_BYTES:
        raise TooLargeError(_TOO_LARGE)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise WordmathError("it is an old or password-protected workbook; save it as xlsx or CSV")
    if content.startswith(b"PK\x03\x04"):
        from wordmath.tables.workbook import read_sheet

        if not (sheet := read_sheet(content, layout, MAX_BYTES)):
            raise WordmathError(_missing("text", layout))
        return lambda: table_rows(sheet[1], sheet[0], layout)
    text = _decoded(content)
    if name.endswith((".json", ".jsonl", ".ndjson")) or re.match(r'[\s\[]*\{\s*"|\s*\[\s*"', text):
        return lambda: json_rows(text, layout)
    is_table = name.endswith((".csv", ".tsv", ".xlsx")) and not text.isspace() and text
    if (found := find_delimiter(text, layout)) and (is_table or found[0].width > 1):
        header, delimiter = found
        return lambda: table_rows(delimited(text, delimiter, header.width), header, layout)
    if is_table:
        raise WordmathError(_missing("text", layout))
    return lambda: plain_rows(text, layout)


def _decoded(content: bytes) -> str:
    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or str(match)[:1000].count("\0") > 8:
        raise WordmathError("it is not text in a known encoding; save it as UTF-8")
    return re.sub(r"\r\n?", "\n", str(match)).lstrip("\ufeff")


def _missing(wanted: str, layout: Layout) -> str:
    if chosen := getattr(layout, wanted):
        return f"no column or key is named {chosen}"
    return f"no column or key is named {_EXAMPLES[wanted]}; name it with --{wanted}-column"


def _label(value: Any) -> str:
    """MAWPS gives its equations and solutions as lists."""
    return ";".join(map(shown, value if isinstance(value, list) else [value])).strip()
