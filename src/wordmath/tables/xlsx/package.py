"""The zip archive of an Office file: its parts, and the links between them (ECMA-376, part 2).

XML is matched by local names, so Strict and Transitional files are read alike.
"""

import io
import posixpath
import zipfile
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from wordmath.tables.rows import damaged

WHAT = "workbook or document"


class Link(NamedTuple):
    kind: str
    """The end of its type, such as `worksheet`."""
    part: str


class Package:
    def __init__(self, content: bytes) -> None:
        with damaged(WHAT):
            archive = zipfile.ZipFile(io.BytesIO(content))
        self._archive = archive
        self._entries = {_key(e.filename): e for e in archive.infolist() if not e.is_dir()}
        self.unpacked_size = sum(entry.file_size for entry in archive.infolist())

    @property
    def parts(self) -> list[str]:
        return [entry.filename for entry in self._entries.values()]

    def name_of(self, part: str) -> str | None:
        """The archive's own spelling of a part's name, if it has that part."""
        entry = self._entries.get(_key(part))
        return entry.filename if entry else None

    def read(self, part: str) -> bytes:
        """Empty if there is no such part."""
        with damaged(WHAT):
            return self._archive.read(name) if (name := self.name_of(part)) else b""

    def tree(self, part: str) -> ElementTree.Element:
        with damaged(WHAT):
            return ElementTree.fromstring(self.read(part) or b"<absent/>")

    def links(self, part: str) -> dict[str, Link]:
        """What a part refers to, by the ids that it uses."""
        links = {}
        for link in self.tree(links_part(part)):
            path = posixpath.join("/", posixpath.dirname(part), unquote(link.get("Target", "")))
            target = posixpath.normpath(path).lstrip("/")
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id", "")] = Link(kind, self.name_of(target) or target)
        return links

    def linked(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind == kind]

    def main_part(self) -> str:
        return next(iter(self.linked("", "officeDocument")), "")


def links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _key(part: str) -> str:
    return part.replace("\\", "/").lstrip("/").lower()


@lru_cache(maxsize=1024)
def local(tag: object) -> str:
    """A tag or an attribute's name without its namespace."""
    return str(tag).rpartition("}")[2]


def attribute(element: ElementTree.Element | None, name: str, default: str = "") -> str:
    """An attribute in any namespace."""
    pairs = () if element is None else element.attrib.items()
    return next((value for key, value in pairs if local(key) == name), default)
