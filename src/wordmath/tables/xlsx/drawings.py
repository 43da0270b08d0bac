"""What is drawn over a sheet: pictures, charts, equations and embedded objects."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from wordmath.tables.cells import OBJECT, raised
from wordmath.tables.floating import Drawn, kind_of_shape
from wordmath.tables.readers.omml import equation_text, without_brackets
from wordmath.tables.xlsx.package import Package, attribute, local

_LINE_HEIGHT = 150_000
"""In EMU, a little less than a line of text."""
_EMBEDDED = re.compile(
    rb"""ObjectType=["']Pict["'](?:(?!ObjectType).){0,2000}?Anchor>([\d\s,]+)<""", re.DOTALL
)


def drawings_of(package: Package, sheet: str) -> list[Drawn]:
    """Within a cell, in the order of reading."""
    anchors = [a for part in package.linked(sheet, "drawing") for a in _anchors(package.tree(part))]
    anchors.sort(key=lambda a: (_at(a, "from", "rowOff") // _LINE_HEIGHT, _at(a, "from", "colOff")))
    found = [d._replace(right=_at(a, "to", "col")) for a in anchors if (d := _drawn(a))]
    for part in package.linked(sheet, "vmlDrawing"):  # such as those of Equation 3.0 and MathType
        for anchor in _EMBEDDED.findall(package.read(part)):
            column, _, top, _, _, _, bottom, offset = map(int, anchor.split(b","))
            found.append(Drawn(top + 1, max(top + 1, bottom + bool(offset)), column, "picture"))
    return found


def _anchors(root: Element) -> Iterator[Element]:
    for choice in root.findall(".//{*}AlternateContent"):
        for fallback in choice.findall("{*}Fallback"):  # a copy, for older programs
            choice.remove(fallback)
    return (e for e in root.iter() if local(e.tag) in ("twoCellAnchor", "oneCellAnchor"))


def _at(anchor: Element, corner: str, name: str) -> int:
    return int(anchor.findtext(f"{{*}}{corner}/{{*}}{name}") or 0)


def _drawn(anchor: Element) -> Drawn | None:
    top, column = _at(anchor, "from", "row") + 1, _at(anchor, "from", "col")
    bottom = max(top, _at(anchor, "to", "row") + bool(_at(anchor, "to", "rowOff")))
    tags = {local(element.tag) for element in anchor.iter()}
    if attribute(anchor.find(".//{*}cNvPr"), "hidden") in ("1", "true"):
        return None
    if "graphicFrame" in tags:
        return Drawn(top, bottom, column, "chart")
    body = anchor.find(".//{*}txBody")
    is_box = "oMath" in tags or attribute(anchor.find(".//{*}cNvSpPr"), "txBox") in ("1", "true")
    if body is None or tags & {"pic", "grpSp"}:
        return Drawn(top, bottom, column, "picture")
    text = "\n".join(_text(paragraph) for paragraph in body.iterfind("{*}p")).strip()
    if not is_box:
        return Drawn(top, bottom, column, kind_of_shape(len(text)))
    text = without_brackets(text) or OBJECT
    return Drawn(top, bottom, column, "equation" if "oMath" in tags else "text box", text)


def _text(element: Element) -> str:
    if local(element.tag) == "oMath":
        return equation_text(element)
    if local(element.tag) == "r":
        text = element.findtext("{*}t", "")
        baseline = attribute(element.find("{*}rPr"), "baseline", "0")
        return raised(text) if re.match("[1-9]", baseline) else text
    return "\n" if local(element.tag) == "br" else "".join(map(_text, element))
