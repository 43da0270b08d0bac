"""What Moodle's two formats share: a question as a row, and its HTML as text."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from html.parser import HTMLParser
from string import ascii_uppercase
from typing import Any

from wordmath.tables.cells import OBJECT, lowered, raised, with_objects
from wordmath.tables.rows import Row

BLANK = "____"
_UNREADABLE = ("img", "svg", "math", "table", "object", "embed", "video", "audio", "iframe")
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z\d]*(?:\s+[\w-]+=[^<>]*)?\s*/?>|&#?\w+;")


def question_row(
    line: int, name: str, text: str, key: str = "", options: Sequence[str] = (), tolerance: str = ""
) -> Row:
    cells: dict[str, Any] = {"id": name, "text": with_objects(text)}
    cells |= {
        c: with_objects(option) for c, option in zip(ascii_uppercase[:8], options, strict=False)
    }
    cells["answer"] = with_objects(key)
    if len(options) > 8:
        cells["options"] = [cells.pop(letter) for letter in ascii_uppercase[:8]] + list(options[8:])
    if (size := as_number(tolerance)) and as_number(key) is not None:
        cells["tolerance"] = size
    return Row(cells, line)


def right_letters(weights: Sequence[float]) -> str:
    """The options with full marks; else all that earn some, as where several must be ticked."""
    least = 100 if 100 in weights else 0.001
    return "".join(
        c for c, weight in zip(ascii_uppercase, weights, strict=False) if weight >= least
    )


def as_number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 100 else None


def html_text(html: str) -> str:
    if not _TAG.search(html):
        return html.strip()
    parser = _Text()
    parser.feed(html.replace("<![", "&lt;!["))  # the parser raises on some of these
    parser.close()
    return re.sub(r"\s*\n\s*", "\n", "".join(parser.pieces)).strip()


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNREADABLE:
            self.pieces.append(OBJECT)
        elif tag in ("p", "br", "div", "li", "tr"):
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag in ("sup", "sub", "style", "script"):
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside not in ("style", "script"):
            self.pieces.append({"sup": raised, "sub": lowered}.get(self._inside, str)(data))
