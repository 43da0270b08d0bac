"""Moodle's XML format (https://docs.moodle.org/en/Moodle_XML_format).

Each question is parsed by itself, so that a broken one costs no others.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring
from xml.parsers.expat import ErrorString

from wordmath.tables.columns import UNREAD
from wordmath.tables.readers.moodle import BLANK, as_number, html_text, question_row, right_letters
from wordmath.tables.rows import Row

_START = re.compile(r"<!--.*?(?:-->|\Z)|(<question[\s>])", re.DOTALL)
_EMBEDDED = re.compile(r"\{\d*:[A-Z_]+:([^{}]*)\}")
_RIGHT = re.compile(r"(?:^|~)(?:=|%100%)([^~#:]*)")


def moodle_rows(text: str) -> Iterator[Row]:
    starts = [found.start() for found in _START.finditer(text) if found[1]]
    line, counted = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start), start
        body, closing, _ = text[start:end].partition("</question>")
        try:
            question = fromstring((body + closing).encode(errors="surrogateescape"))
        except ParseError as error:
            fault = (
                f"line {line + error.position[0] - 1} is not valid XML: {ErrorString(error.code)}"
            )
            yield Row({UNREAD: (body + closing).strip()}, line, fault)
            continue
        if question.get("type") not in ("category", "description"):
            yield _row(question, line)


def _row(question: Element, line: int) -> Row:
    kind, name = question.get("type"), _text(question.find("name"))
    text = _text(question.find("questiontext"))
    if question.findtext("image", "").strip():  # as Moodle 1 attached a picture
        text += html_text("<img>")
    answers = question.findall("answer")
    weights = [float(as_number(answer.get("fraction", "0")) or 0) for answer in answers]
    if kind == "multichoice":
        return question_row(line, name, text, right_letters(weights), list(map(_text, answers)))
    if kind in ("cloze", "multianswer"):
        keys = [_RIGHT.search(embedded) for embedded in _EMBEDDED.findall(text)]
        key = "; ".join(found[1] for found in keys if found) if all(keys) else ""
        return question_row(line, name, _EMBEDDED.sub(BLANK, text), key)
    if kind not in ("numerical", "shortanswer", "truefalse") or max(weights, default=0) <= 0:
        return question_row(line, name, text)
    best = answers[weights.index(max(weights))]
    if kind == "truefalse":
        return question_row(line, name, text, "√" if _text(best).lower() == "true" else "×")
    return question_row(line, name, text, _text(best), tolerance=best.findtext("tolerance", ""))


def _text(element: Element | None) -> str:
    inner = None if element is None else element.find("text")
    if inner is None:
        return ""
    markup = (inner.text or "") + "".join(tostring(child, "unicode") for child in inner)
    return html_text(markup)
