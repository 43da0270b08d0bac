"""Bytes to text."""

import codecs

from wordmath.errors import WordmathError

_CANDIDATES = [
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1252"),
]
_WINDOWS = {"big5hkscs": "cp950"}
_NAMES = {"cp950": "Big5 (cp950)", "cp1252": "Windows-1252"}


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text with `\\n` for every line end, and a note if its encoding was guessed.

    A stray byte becomes a lone surrogate, which costs only the record that holds it.
    """
    notes = []
    try:
        if encoding:
            text = content.decode(encoding)
        elif not _is_utf8(text := content.decode(errors="surrogateescape")):
            encoding = _guess(content)
            text = content.decode(encoding, "surrogateescape")
            notes.append(
                f"the text was read as {_NAMES.get(encoding, encoding.upper())}, which is a guess; "
                "if it looks wrong, name the encoding with --encoding"
            )
    except LookupError:
        raise WordmathError(f"there is no encoding {encoding}", code="encoding") from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"line {line} is not valid {encoding}; name the right encoding with --encoding"
        raise WordmathError(message, code="encoding") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff"), notes


def _is_utf8(text: str) -> bool:
    """Valid UTF-8, or so nearly that it is damaged UTF-8 and nothing else."""
    if text.count("\0", 0, 1000) * 4 > min(len(text), 1000):  # UTF-16 or UTF-32 with no mark
        return False
    stray = len(text) - len(text.encode(errors="ignore").decode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return stray * 10 <= beyond_ascii


def _guess(content: bytes) -> str:
    import chardet

    if b"\0" not in content:  # lines of ASCII say nothing
        content = b"".join(line for line in content.splitlines(True) if not line.isascii())
    if not (found := chardet.detect(content, include_encodings=_CANDIDATES)["encoding"]):
        message = "it is not text in a known encoding; save it as UTF-8, or use --encoding"
        raise WordmathError(message, code="encoding")
    name = codecs.lookup(found).name
    return _WINDOWS.get(name, name)
