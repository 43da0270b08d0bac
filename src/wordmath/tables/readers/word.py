"""The paragraphs and tables of a Word document, with the numbers that its lists show."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx

from wordmath.errors import WordmathError
from wordmath.tables.cells import OBJECT, at_height
from wordmath.tables.readers.omml import equation_text
from wordmath.tables.readers.paper import Block, Grid, Paragraph
from wordmath.tables.readers.word_lists import Lists
from wordmath.tables.rows import damaged
from wordmath.tables.xlsx.package import Package, attribute, local

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = ("drawing", "pict", "object", "AlternateContent", "altChunk")
_SYMBOLS = {"B4": "×", "B8": "÷", "70": "π", "B0": "°", "D6": "√", "2D": "-", "2B": "+", "3D": "="}
"""Characters of the Symbol font."""


def word_blocks(content: bytes, package: Package) -> Iterator[Block]:
    if b"purl.oclc.org/ooxml" in package.read("_rels/.rels"):
        raise WordmathError(
            "it is a Strict Open XML document; save it as an ordinary Word document (.docx)",
            code="unsupported_format",
            kind="a Strict Open XML document",
        )
    with damaged("Word document"):
        body, lists = docx.Document(io.BytesIO(content)).element.body, Lists(package)
        for number, element in enumerate(_blocks(body), 1):
            if local(element.tag) == "tbl":
                rows = [list(_cells(row, lists)) for row in element.iterfind("{*}tr")]
                yield Grid(number, rows)
                continue
            is_heading = lists.is_heading(element)
            for text in _paragraph(element, lists).split("\n"):
                yield Paragraph(number, text, is_heading)


def _blocks(parent: Any) -> Iterator[Any]:
    for child in parent:
        if local(child.tag) in ("p", "tbl"):
            yield child
        elif local(child.tag) in ("sdt", "sdtContent", "customXml", "ins"):
            yield from _blocks(child)


def _cells(row: Any, lists: Lists) -> Iterator[str]:
    for cell in row.iterfind("{*}tc"):
        texts = [_paragraph(b, lists) if local(b.tag) == "p" else OBJECT for b in _blocks(cell)]
        yield "\n".join(texts).strip()
        span = int(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val", "1"))
        yield from [""] * min(span - 1, 63)


def _paragraph(paragraph: Any, lists: Lists) -> str:
    """A field's code is put between \\x13 and \\x14, as Word itself does, and then resolved."""
    text = re.sub("\x13([^\x13\x14]*)\x14", lambda field: _field(field[1]), _text(paragraph))
    return lists.label(paragraph) + text.replace("\x13", OBJECT).replace("\x14", "")


def _text(element: Any) -> str:
    tag = local(element.tag)
    if tag in ("t", "instrText"):
        return str(element.text or "")
    if tag in ("oMath", "oMathPara"):
        return equation_text(element)
    if tag in _OBJECTS:
        return OBJECT
    if tag == "sym":
        is_symbol = attribute(element, "font") == "Symbol"
        return (
            _SYMBOLS.get(attribute(element, "char")[-2:].upper(), OBJECT) if is_symbol else OBJECT
        )
    if tag == "fldChar":
        return "\x13" if attribute(element, "fldCharType") == "begin" else "\x14"
    if tag == "fldSimple":
        return _field(attribute(element, "instr")) or "".join(map(_text, element))
    if tag.endswith("Pr") or tag in ("del", "moveFrom", "rt"):
        return ""
    text = _CHARACTERS.get(tag) or "".join(map(_text, element))
    return _as_shown(text, element.find("{*}rPr")) if tag == "r" else text


def _as_shown(text: str, look: Any) -> str:
    if look is None or re.search("[\x13\x14]", text):
        return text
    for strike in (look.find("{*}strike"), look.find("{*}dstrike")):
        if strike is not None and attribute(strike, "val") not in ("0", "false"):
            return ""
    if text.isspace() and attribute(look.find("{*}u"), "val", "none") != "none":
        return "____"  # a blank to fill in
    height = attribute(look.find("{*}vertAlign"), "val")
    return at_height(text, height)


def _field(code: str) -> str:
    """Older papers type fractions as `EQ \\f(3,4)`. Other fields are followed by their result."""
    if not re.match(r"\s*eq\b", code, re.IGNORECASE):
        return ""
    fraction = re.fullmatch(
        r"\s*eq\s*([\d.]*)\\f\s*\(([\d.]+)[,，;]([\d.]+)\)\s*", code, re.IGNORECASE
    )
    return f"{fraction[1]}({fraction[2]}/{fraction[3]})" if fraction else OBJECT
