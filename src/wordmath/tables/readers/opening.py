"""Which kind of file it is. The content says; the name only where the content cannot."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordmath.errors import TooLargeError, WordmathError
from wordmath.tables.columns import Layout
from wordmath.tables.readers import paper
from wordmath.tables.readers.decoding import decode
from wordmath.tables.readers.delimited import delimited_table, plain_table
from wordmath.tables.readers.json_rows import json_rows
from wordmath.tables.rows import Table

if TYPE_CHECKING:
    from wordmath.tables.xlsx.reading import Workbook

MAX_BYTES = 256 * 2**20
SUFFIXES = (
    *(".xlsx", ".xlsm", ".xls", ".ods", ".docx", ".csv", ".tsv", ".txt"),
    *(".json", ".jsonl", ".ndjson", ".md", ".markdown", ".gift", ".xml"),
)
_UNSUPPORTED = {
    rb"%PDF": "a PDF file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"\{\\rtf": "an RTF document",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "a compressed archive",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table)": "a web page",
}
_JSON = re.compile(r'[\s\[]*\{\s*"|\s*\[[\s\[]*"')
_GIFT = re.compile(r"\{\s*(?:#[-=\s]*\d|[=~][^=~{}]*[=~}]|(?:T|F|TRUE|FALSE)\s*[#}])")
_LOOKED_AT = 20_000

LayoutOf = Callable[[str], Layout]
"""The user's choices for the sheet of this name; a file without sheets has the name ``""``."""


@dataclass(frozen=True)
class Opened:
    tables: Sequence[Table]
    notes: Sequence[str] = ()
    workbook: "Workbook | None" = None
    """An xlsx file that can be given back with more columns."""
    is_delimited: bool = False


def refuse_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise TooLargeError(f"{what} is larger than {MAX_BYTES // 2**20} MiB; split it")


def unsupported(kind: str) -> WordmathError:
    return WordmathError(
        f"it is {kind}, which cannot be read; save the problems as xlsx, docx or CSV",
        code="unsupported_format",
        kind=kind,
    )


def open_file(content: bytes, name: str, layout_of: LayoutOf) -> Opened:
    refuse_size(len(content), "it")
    for pattern, kind in _UNSUPPORTED.items():
        if re.match(pattern, content[:200], re.DOTALL):
            raise unsupported(kind)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return _open_compound_file(content, layout_of)
    if content.startswith(b"PK\x03\x04"):
        return _open_archive(content, layout_of)
    layout = layout_of("")
    text, notes = decode(content, layout.encoding)
    if tables := _structured_text(text, name.lower(), layout_of):
        return Opened(tables, notes)
    is_named_as_table = name.lower().endswith((".csv", ".tsv"))
    if table := delimited_table(text, layout, is_named_as_table):
        return Opened([table], notes, is_delimited=True)
    if paper.gives_answers(text):
        return Opened(_markdown(text, layout_of) or [plain_table(text, layout)], notes)
    return Opened([plain_table(text, layout)], notes)


def _open_compound_file(content: bytes, layout_of: LayoutOf) -> Opened:
    from wordmath.tables.readers.xls import xls_tables

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise WordmathError("it is protected by a password; save it without one", code="protected")
    if "WordDocument".encode("utf-16-le") in content and b"W\0o\0r\0k\0b\0o\0o\0k" not in content:
        raise unsupported("a Word document in the old .doc format")
    return Opened(xls_tables(content, layout_of))


def _open_archive(content: bytes, layout_of: LayoutOf) -> Opened:
    from wordmath.tables.xlsx.package import Package

    package = Package(content)
    refuse_size(package.unpacked_size, "unpacked, it")
    if package.read("mimetype").startswith(b"application/vnd.oasis.opendocument.spreadsheet"):
        from wordmath.tables.readers.ods import ods_tables

        return Opened(ods_tables(package, layout_of))
    main = package.main_part()
    if main.startswith("word/"):
        from wordmath.tables.readers.word import word_blocks

        return Opened(paper.paper_tables(word_blocks(content, package), layout_of))
    if main.endswith(".bin"):
        raise unsupported("a binary workbook (.xlsb)")
    if not main.startswith("xl/"):
        raise unsupported("an archive that holds no workbook and no Word document")
    from wordmath.tables.xlsx.reading import Workbook

    workbook = Workbook(package)
    return Opened(workbook.tables(layout_of), workbook=workbook if workbook.is_plain else None)


def _structured_text(text: str, name: str, layout_of: LayoutOf) -> Sequence[Table]:
    start = text[:_LOOKED_AT]
    if name.endswith((".json", ".jsonl", ".ndjson")) or _JSON.match(start):
        return [Table("", lambda: json_rows(text, layout_of("")))]
    if name.endswith(".xml") or re.match(r"\s*<(\?xml|quiz\b)", start):
        from wordmath.tables.readers.moodle_xml import moodle_rows

        if "<quiz" not in start:
            raise unsupported("XML, but no Moodle quiz")
        return [Table("", lambda: moodle_rows(text))]
    if name.endswith((".md", ".markdown")):
        return _markdown(text, layout_of)
    if name.endswith(".gift") or (not name.endswith((".csv", ".tsv")) and _GIFT.search(start)):
        from wordmath.tables.readers.gift import gift_rows

        return [Table("", lambda: gift_rows(text))]
    return []


def _markdown(text: str, layout_of: LayoutOf) -> Sequence[Table]:
    from wordmath.tables.readers.markdown import markdown_blocks

    return paper.paper_tables(markdown_blocks(text), layout_of)
