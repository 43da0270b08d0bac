"""Equations from Word's and Excel's editor (OMML; ECMA-376, part 1, section 22.1) as plain text."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from wordmath.tables.cells import OBJECT, lowered, raised
from wordmath.tables.xlsx.package import attribute, local

_GROUPS = frozenset("oMath oMathPara e num den sup sub deg r box borderBox ins func fName".split())
_ATOM = re.compile(r"[\d.]+|[^\W\d]|\([^()]*\)")


def equation_text(element: Element) -> str:
    """A fraction is `(3/4)`, so that it stays one number. What has no plain form is `OBJECT`."""
    tag = local(element.tag)
    if tag == "t":
        return re.sub("[\U0001d400-\U0001d7ff]", _upright, element.text or "")
    if tag.endswith("Pr") or tag in ("del", "bookmarkStart", "bookmarkEnd", "proofErr"):
        return ""
    if tag in _GROUPS or tag == "lastRenderedPageBreak":
        return "".join(map(equation_text, element))
    parts = {local(child.tag): equation_text(child) for child in element}
    base = parts.get("e", "")
    if tag == "f" and _setting(element, "type") != "noBar":
        return f"({_atom(parts.get('num', ''))}/{_atom(parts.get('den', ''))})"
    if tag == "sSup":
        return base + raised(parts.get("sup", ""))
    if tag == "sSub":
        return base + lowered(parts.get("sub", ""))
    if tag == "rad" and not parts.get("deg"):
        return f"√{_atom(base)}"
    if tag == "acc" and _setting(element, "chr") in ("\u0307", "\u02d9") and base.isdigit():
        return f"{base}\u0307"  # a recurring digit
    if tag == "d":
        inside = _setting(element, "sepChr", "|").join(map(equation_text, element.findall("{*}e")))
        return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
    return OBJECT


def without_brackets(text: str) -> str:
    """For a fraction that stands alone, as a key does."""
    return text[1:-1] if re.fullmatch(r"\([\d.]+/[\d.]+\)", text) else text


def _upright(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", letter[0])


def _atom(text: str) -> str:
    return text.strip() if _ATOM.fullmatch(text.strip()) else f"({text})"


def _setting(element: Element, name: str, default: str = "") -> str:
    return attribute(element.find(f"{{*}}{local(element.tag)}Pr/{{*}}{name}"), "val", default)
