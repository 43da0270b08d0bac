"""Equations and pictures that lie over a sheet's cells, and the problems that they belong to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from wordmath.tables import looks, ours
from wordmath.tables.cells import OBJECT, Rich, reading, shown, with_objects
from wordmath.tables.choosing import Choice
from wordmath.tables.rows import SAMPLE, Floating, Line, Row

_GAP = re.compile(r"(?<![(（\s])(?:\s{2,}+|\u3000)(?![)）])")
_MAX_SPAN = 100


class Drawn(NamedTuple):
    """Something drawn on a sheet, from the row `top` to the row `bottom`."""

    top: int
    bottom: int
    column: int
    kind: Literal["picture", "chart", "equation", "text box"]
    text: str = OBJECT
    right: int = 0
    """The last column that it covers, if it stretches with the columns."""


def kind_of_shape(text_length: int) -> Literal["picture", "text box"]:
    """A shape with a few words in it is a note, and not a figure with a label such as 5cm."""
    return "text box" if text_length > 3 else "picture"


def attach(lines: Iterable[Line], drawings: Iterable[Drawn]) -> Iterator[Line]:
    """Give each line what lies over it, and a picture in the empty row just under it.

    Beside the table, a chart or a note belongs to no problem, and a picture only to its first row.
    """
    over: dict[int, list[Drawn]] = defaultdict(list)
    for drawn in drawings:
        last = drawn.bottom if drawn.text == OBJECT else drawn.top
        for number in range(drawn.top, min(last, drawn.top + _MAX_SPAN) + 1):
            over[number].append(drawn)
    if not over:
        yield from lines
        return
    by_number = {line.number: line for line in lines}
    last_column = _last_column(list(by_number.values()))
    for number, found in over.items():
        if number not in by_number and (typed := [d for d in found if looks.asks(d.text)]):
            by_number[number] = Line(number, {typed[0].column: with_objects(typed[0].text)})
            found.remove(typed[0])
    for number, line in sorted(by_number.items()):
        floating = [
            Floating(drawn.column, drawn.text)
            for drawn in over.get(number, ())
            if drawn.column <= last_column
            or (drawn.top == number and drawn.kind in ("picture", "equation"))
        ]
        if number + 1 not in by_number:
            below = [d for d in over.get(number + 1, ()) if d.kind in ("picture", "equation")]
            floating += [Floating(d.column, OBJECT) for d in below if d.column <= last_column]
        yield line._replace(floating=floating)


def _last_column(lines: list[Line]) -> int:
    """Of the table as its author made it: the columns of an earlier run may lie under a chart."""
    added = {
        column
        for line in lines[:SAMPLE]
        for column, cell in line.cells.items()
        if shown(cell).startswith(ours.PREFIX)
    }
    if not added and lines:
        added = set(ours.unnamed_columns(lines[0].cells))
    return max((max(line.cells.keys() - added, default=0) for line in lines), default=0)


def with_floating(row: Row, choice: Choice) -> tuple[dict[str, Any], str]:
    """The row's cells with the equations in place, and `OBJECT` if something has no sure place."""
    read = [*choice.story, *choice.text, *choice.answer, *choice.option_columns.values()]
    names = {row.places[name]: name for name in read if name in row.places}
    over = defaultdict(list)
    for column, text in row.floating:
        over[column].append(text)
    cells, mark = dict(row.cells), ""
    for column, texts in over.items():
        name = names.get(column, "")
        if not name or (merged := _merged(reading(cells.get(name)), texts)) is None:
            mark = OBJECT
        elif OBJECT in merged:
            cells[name] = Rich(shown(cells.get(name)), merged)
        else:
            cells[name] = merged
    return cells, mark


def _merged(text: str, objects: list[str]) -> str | None:
    """Authors leave a gap of spaces in a cell's text for each equation that they lay over it."""
    if not text.strip():
        return objects[0] if len(objects) == 1 else OBJECT
    if OBJECT in objects:
        return None
    for pieces in (_GAP.split(text), _GAP.split(text.strip())):
        if len(pieces) == len(objects) + 1:
            filled = zip(map(_bracketed, objects), pieces[1:], strict=True)
            return pieces[0] + "".join(f" {found} {piece}" for found, piece in filled).rstrip()
    if len(objects) == 1 and re.search(r"[:：]\s*$", text):
        return text + objects[0]
    return None


def _bracketed(text: str) -> str:
    """So that a fraction stays one number, whatever stands before it."""
    return f"({text})" if re.fullmatch(r"[\d.]+/[\d.]+", text) else text
