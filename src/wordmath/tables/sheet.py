"""A table whose columns have been chosen, and its rows as records."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from wordmath.errors import TooLargeError, WordmathError
from wordmath.tables import options
from wordmath.tables.asking import column_error
from wordmath.tables.cells import (
    OBJECT,
    Rich,
    UnsavedFormula,
    reading,
    shown,
    unguarded_from_dates,
)
from wordmath.tables.choosing import choose
from wordmath.tables.columns import MAX_COLUMNS, UNREAD, Layout, OptionKeys
from wordmath.tables.floating import with_floating
from wordmath.tables.rows import SAMPLE, Record, Row, Table

_KEPT_CELLS = 200_000
"""A table with no more cells is parsed only once."""
_NO_PICTURE = ("", "[]", "{}", "0", "-", "/", "false", "no", "none", "n/a", "无", "否")
_DECIMAL = re.compile(r"-?\d{1,30}(\.\d{1,30})?")
_UNDECODED = re.compile("[\udc80-\udcff]")


class Sheet:
    """The first rows say whether it holds problems. `survey` then goes through all of them."""

    def __init__(self, table: Table, layout: Layout, file: str) -> None:
        self.table, self.name, self.layout, self.file = table, table.name, layout, file
        self.rows = table.rows
        self._sample = list(islice(self.rows(), SAMPLE))
        self.size = len(self._sample)
        self.columns = tuple(dict.fromkeys(name for row in self._sample for name in row.cells))
        self.choice = choose(self.columns, self._sample, lambda: self._sample, layout)
        self._meanings: list[OptionKeys] = ["values"]

    @property
    def holds_problems(self) -> bool:
        return bool(self.choice.text or "text" in self.choice.open)

    def survey(self, max_rows: int) -> None:
        """Count the rows, though no further than one past `max_rows`, and settle the columns."""
        columns: dict[str, Any] = dict.fromkeys(self.table.places)
        self.size, faults = 0, []
        kept, cells = [], 0
        for row in islice(self.rows(), max_rows + 1):
            self.size += 1
            if (cells := cells + len(row.cells)) <= _KEPT_CELLS:
                kept.append(row)
            columns.update(row.cells)
            if row.fault and row.cells.keys() == {UNREAD}:
                faults.append(row.fault)
            if len(columns) > MAX_COLUMNS:
                raise TooLargeError(f"it has more than {MAX_COLUMNS:,} columns")
        if faults and len(faults) == self.size:
            raise WordmathError(faults[0], code="damaged")
        if self.size > max_rows:
            return
        if cells <= _KEPT_CELLS:
            self.rows = lambda: kept
        self.columns = tuple(columns)
        self.choice = choose(self.columns, self._sample, self.rows, self.layout)
        if self.layout.option_keys:
            self._meanings = [self.layout.option_keys]
        elif self.choice.options or self.choice.option_columns:
            rows = self.rows()
            keyed = ((self._key(row.cells), self._options(row.cells)) for row in rows)
            self._meanings = options.meanings_of_keys(keyed)

    @property
    def chosen(self) -> dict[str, str | None]:
        """The columns, as a `Layout` would name them."""
        text = self.choice.text and "+".join([*self.choice.story, self.choice.text[0]])
        answer, identifier = self.choice.answer, self.choice.id
        return {
            "text": text or None,
            "answer": answer[0] if answer else None,
            "id": identifier[0] if identifier else None,
        }

    @property
    def has_keys(self) -> bool:
        marked = (o.is_right for row in self._sample for o in self._options(row.cells))
        return bool(self.choice.answer) or any(marked)

    def first_rows(self, count: int) -> list[list[str]]:
        return [[shown(row.cells.get(n)) for n in self.columns] for row in self._sample[:count]]

    def error(self, keys: bool) -> WordmathError | None:
        """What the user must settle before it is solved, or checked if `keys` are needed."""
        error = None
        if self.size and not self.choice.text:
            error = column_error("text", self.columns, self.choice.open.get("text", ()))
        elif self.size and keys and not self.has_keys:
            error = column_error("answer", self.columns, self.choice.open.get("answer", ()))
        elif keys and len(self._meanings) > 1:
            error = WordmathError(
                "the file leaves open whether a key counts the options from 0, counts them from 1 "
                f"or is a value; choose with --option-keys {' or '.join(self._meanings)}",
                code="ambiguous_option_keys",
                candidates=self._meanings,
            )
        return error and self.placed(error)

    def placed(self, error: WordmathError) -> WordmathError:
        return type(error)(f"{self}: {error}", code=error.code, sheet=self.name, **error.details)

    def __str__(self) -> str:
        return f"{self.file}, sheet {self.name}" if self.name else self.file

    def records(self, first_number: int) -> Iterator[Record]:
        for number, row in enumerate(self.rows(), first_number):
            yield self._record(row, number)

    def _record(self, row: Row, number: int) -> Record:
        cells, marks = with_floating(row, self.choice) if row.floating else (row.cells, "")
        if (row.places or self.choice.picture) and self._has_picture(cells):
            marks = OBJECT
        identifier = _first(cells, self.choice.id)
        if type(identifier) is not int:
            identifier = shown(identifier).strip() or str(number)
        text, fault = self._text(cells)
        key, key_fault = self._key(cells), None
        if (self.choice.options or self.choice.option_columns) and (
            choices := self._options(cells)
        ):
            text += options.as_lines(choices)
            key = options.as_letter(key, choices, self._meanings[0])
        if isinstance(_first(cells, self.choice.answer), UnsavedFormula):
            key, key_fault = "", "unsaved_formula"
        elif OBJECT in key:
            key, key_fault = "", "picture_key"
        if _UNDECODED.search(text) or _UNDECODED.search(key):
            fault = f"line {row.line} has bytes that the file's encoding does not allow"
        return Record(
            id=identifier,
            text=text + marks,
            equation=_label(_first(cells, self.choice.equation)),
            answer=key,
            fault=row.fault or fault,
            cells=cells,
            sheet=self.name,
            line=row.line,
            key_fault=key_fault,
            tolerance=self._tolerance(cells, key) if self.choice.tolerance else None,
            places=row.places,
        )

    def _has_picture(self, cells: dict[str, Any]) -> bool:
        """In a cell of its own, or named in a column such as `image`."""
        for name, cell in cells.items():
            if isinstance(cell, Rich) and OBJECT in cell.reading and name not in self._read:
                return True
        named = shown(_first(cells, self.choice.picture)).strip().casefold()
        return named not in _NO_PICTURE

    @property
    def _read(self) -> list[str]:
        return [*self.choice.story, *self.choice.text, *self.choice.answer]

    def _tolerance(self, cells: dict[str, Any], key: str) -> Fraction | None:
        size = _label(_first(cells, self.choice.tolerance))
        return Fraction(size) if _DECIMAL.fullmatch(size) and _DECIMAL.fullmatch(key) else None

    def _text(self, cells: dict[str, Any]) -> tuple[str, str | None]:
        value = _first(cells, self.choice.text) or ""
        if isinstance(value, UnsavedFormula):
            return "", "the text is a formula with no saved value; save the workbook again"
        if not isinstance(value, str):
            return "", "the text is not a string"
        text = reading(value)
        for name in reversed(self.choice.story):
            if (story := reading(cells.get(name)).strip()) not in text:
                text = story + (" " if story[-1] < "\u3000" else "") + text
        return text, None if text.strip() else "the text is empty"

    def _key(self, cells: dict[str, Any]) -> str:
        return unguarded_from_dates(_label(_first(cells, self.choice.answer)))

    def _options(self, cells: dict[str, Any]) -> list[options.Option]:
        if self.choice.option_columns:
            columns = self.choice.option_columns.items()
            found = [options.Option(reading(cells.get(name)), label) for label, name in columns]
            while found and not found[-1].text.strip():
                found.pop()
            if found:
                return found
        return options.options_in(_first(cells, self.choice.options))

    def key_column(self, record: Record) -> str:
        """Where a record's key is, or would be."""
        present = [name for name in self.choice.answer if name in record.cells]
        filled = [name for name in present if shown(record.cells[name]).strip()]
        return [*filled, *present, *self.choice.answer, "answer"][0]

    def as_filed(self, record: Record, key: str) -> str:
        """A new key as this sheet gives its keys: an option's letter may become its index."""
        if re.fullmatch("[A-Za-z]", self._key(record.cells)):
            return key
        return options.as_filed(key, self._options(record.cells), self._meanings[0])


def _first(cells: dict[str, Any], names: Sequence[str]) -> Any:
    """The first of these cells that is not empty."""
    for name in names:
        value = cells.get(name)
        if value is not None and (type(value) is not str or value.strip()):
            return value
    return None


def _label(value: Any) -> str:
    """A key or an equation. It may be a list, or an object such as {"value": 36, "unit": "kg"}."""
    if isinstance(value, list):
        return ";".join(map(_label, value))
    if isinstance(value, dict) and (inner := _first(value, ("value", "text"))) is not None:
        return f"{shown(inner)} {shown(value.get('unit'))}".strip()
    return reading(value).strip()
