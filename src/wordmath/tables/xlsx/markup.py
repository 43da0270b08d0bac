"""Small changes to a part's XML, made in its text.

A parser would write the part anew, and lose the namespace prefixes that Excel refers to by name.
"""

import codecs
import re

ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))*+\s*"""


class Markup:
    def __init__(self, content: bytes) -> None:
        is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", content)
        text = content.decode(
            "utf-16" if is_wide else declared[1].decode() if declared else "utf-8"
        )
        self.text = re.sub(
            r"""^(\ufeff?<\?xml[^>]*encoding=["'])[\w-]+""", r"\1UTF-8", text, count=1
        )
        root = re.search(r"<(?:([\w.-]+:)|\w)", self.text)
        self.prefix = (root and root[1]) or ""
        """That of the root element, which our elements need too."""

    def content(self) -> bytes:
        return self.text.encode()

    def own(self, xml: str) -> str:
        """Our XML, with the part's prefix."""
        return re.sub("<(/?)", rf"<\1{self.prefix}", xml) if self.prefix else xml

    def element(self, name: str) -> re.Pattern[str]:
        """Matches an element: group 1 has its attributes, and group 2 its content, if any."""
        tag = re.escape(self.prefix + name)
        return re.compile(rf"<{tag}({ATTRIBUTES})(?:/>|>(.*?)</{tag}\s*>)", re.DOTALL)

    def append(self, name: str, children: str, count: int | None = None) -> None:
        """Add children to the first element of this name."""

        def extended(match: re.Match[str]) -> str:
            attributes = with_attribute(match[1], "count", count)
            return self.wrap(name, attributes, (match[2] or "") + self.own(children))

        self.text = self.element(name).sub(extended, self.text, count=1)

    def remove(self, name: str, containing: str) -> None:
        """Drop the elements of this name whose attributes contain some text."""
        self.text = self.element(name).sub(lambda m: "" if containing in m[1] else m[0], self.text)

    def wrap(self, name: str, attributes: str, content: str) -> str:
        return f"<{self.prefix}{name}{attributes}>{content}</{self.prefix}{name}>"


def attribute_in(attributes: str, name: str) -> str | None:
    found = re.search(rf"""\s{name}\s*=\s*["']([^"']*)""", attributes)
    return found[1] if found else None


def with_attribute(attributes: str, name: str, value: object) -> str:
    """None takes the attribute out."""
    others = re.sub(rf"""\s{name}\s*=\s*(?:"[^"]*"|'[^']*')""", "", attributes).rstrip()
    return others if value is None else f'{others} {name}="{value}"'
