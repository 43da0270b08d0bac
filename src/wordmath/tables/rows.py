"""A file on its way in: lines of cells, rows under the file's own names, and then records."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from wordmath.errors import WordmathError

SAMPLE = 200
"""The header and the columns are chosen by this many of the first rows that are not empty."""


class Floating(NamedTuple):
    """An equation, a text box or a picture that lies over a cell."""

    column: int
    text: str


class Line(NamedTuple):
    """A row of a grid that is not empty."""

    number: int
    cells: dict[int, Any]
    """By the column's index; an empty cell may be left out."""
    fault: str | None = None
    """Why it could not be split. Its text is then its first cell."""
    floating: Sequence[Floating] = ()
    is_banner: bool = False
    """It is one cell, merged across several columns."""


class Row(NamedTuple):
    cells: dict[str, Any]
    line: int
    """Where it starts in the file or the sheet, counted from 1."""
    fault: str | None = None
    places: Mapping[str, int] = {}
    """In a grid, the index of each column."""
    floating: Sequence[Floating] = ()


@dataclass(frozen=True)
class Record:
    id: Any
    """As the file has it, or else the record's number."""
    text: str = ""
    """What is solved: the story, the question and the options, with `OBJECT` for a picture."""
    equation: str = ""
    answer: str = ""
    """The key. One that names an option is its letter."""
    fault: str | None = None
    cells: dict[str, Any] = field(default_factory=dict)
    """The whole row, under the file's own names."""
    sheet: str = ""
    line: int = 0
    key_fault: str | None = None
    """Why the key's cell gave no key, as the code of a note."""
    tolerance: Fraction | None = None
    """How far the answer may be from the key, as Moodle allows. The key is then a plain number."""
    places: Mapping[str, int] = field(default_factory=dict)
    """In a grid, the index of each column."""


@dataclass(frozen=True)
class Table:
    """A sheet of a workbook, or all of a file that has no sheets."""

    name: str
    rows: Callable[[], Iterable[Row]]
    """Each call goes through them anew."""
    header_line: int | None = None
    """In a grid, the row that has room for the names of further columns."""
    places: Mapping[str, int] = field(default_factory=dict)
    hidden: bool = False


@contextmanager
def damaged(what: str) -> Iterator[None]:
    """For parsers of archives and XML, which raise errors of any kind."""
    try:
        yield
    except WordmathError:
        raise
    except Exception:
        raise WordmathError(
            f"it is a damaged {what}; open it, and save it again", code="damaged"
        ) from None
