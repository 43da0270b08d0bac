"""One spelling for each character, with a map back to the text as it was given."""

import html
import re
import unicodedata
from functools import cache, lru_cache

import opencc

from wordmath.patterns import regex
from wordmath.text.passage import Passage

HAN = r"\u3400-\u9fff"
ITEM_MARK = "\x1e"
"""It stands for ①, ② and their like. It counts as white space, as a line break does."""
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPELLINGS = {
    **dict.fromkeys("−–‐‑﹣", "-"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("\u00a0\u2009\u202f", "\u202f"),  # spaces that can group digits
    "\n": "\n",
    "，": "，",  # unlike ",", it seldom groups digits
    "．": "．",
    "∶": ":",
    "×": "*",
    "〇": "零",
    "’": "'",
    "㎡": "m^2",
    "㎥": "m^3",
    "㎠": "cm^2",
    "㎤": "cm^3",
    "㎢": "km^2",
}
_MARKUP = regex(
    r"""(?P<entity>&(?:\#\d{2,5}|\#x[\da-f]{2,4}|[a-z]{2,6}\d{0,2});)
      | (?P<block></?(?:p|br|div|li|td|tr|h\d|img)(?:\ [a-z-]+=[^<>]*)?\ ?/?>)
      | </?(?:span|font|strong|em|sup|sub|[biu])(?:\ [a-z-]+=[^<>]*)?>
      | \x1b\[[\d;]*m""",
    re.VERBOSE | re.IGNORECASE,
)
_READ_TOGETHER = regex(rf"[&<\x1b{_SUPERSCRIPTS}]")
"""Without markup and superscripts, each character is spelt by itself."""
_FULL_WIDTH_MARK = regex("(?<=[０-９])，(?=[０-９]{3}(?![０-９]))")


def normalize(text: str) -> Passage:
    """Full-width forms to ASCII, traditional to simplified, `½` to `(1/2)`, `m²` to `m^2`.

    HTML's common tags and a terminal's colour codes are dropped: their digits are no quantities.
    """
    text = _FULL_WIDTH_MARK.sub(",", text)
    if not _READ_TOGETHER.search(text):
        pieces = list(map(_character, text))
        return Passage("".join(pieces), [i for i, piece in enumerate(pieces) for _ in piece])
    numerators = {
        i for m in re.finditer(f"[{_SUPERSCRIPTS}]+[⁄/](?=[₀-₉])", text) for i in range(*m.span())
    }
    pieces, origins = [], []
    characters = list(text)
    for markup in _MARKUP.finditer(text):
        meaning = html.unescape(markup[0]) if markup["entity"] else " " * bool(markup["block"])
        if len(meaning) <= 1:
            characters[markup.start() : markup.end()] = [meaning] + [""] * (len(markup[0]) - 1)
    for index, char in enumerate(characters):
        piece = char and _character(char)
        if piece and char in _SUPERSCRIPTS and (not index or text[index - 1] not in _SUPERSCRIPTS):
            piece = (" " if index in numerators else "^") + piece
        pieces.append(piece)
        origins += [index] * len(piece)
    return Passage("".join(pieces), origins)


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


@lru_cache(maxsize=20_000)
def _character(char: str) -> str:
    category = unicodedata.category(char)
    if char in _SPELLINGS:
        return _SPELLINGS[char]
    if char.isspace():
        return " "
    if category[0] == "C":  # zero-width, control, private use, lone surrogate
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if "①" <= char <= "⒛" or "❶" <= char <= "➓" or "㈠" <= char <= "㈩":
        return ITEM_MARK
    plain = unicodedata.normalize("NFKC", char)
    if "⁄" in plain:
        return f"({plain.replace('⁄', '/')})"
    return str(_simplifier().convert(plain)) if category == "Lo" else plain
