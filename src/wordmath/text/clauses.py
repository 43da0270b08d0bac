"""A passage cut into clauses, and which of them ask something.

A Chinese clause ends at a comma too. An English one is a whole sentence.
"""

import re
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.markup import BLANK
from wordmath.text.passage import Passage

STOPS = " \n，,。．.?!;"
SLOT = (
    r"(?<!不知)(?<!不知道)(?<!无论)(?<!不管)多少|(?<![好十这那后了茶])(?<![^提]前)几(?!何|乎|十"
    rf"|.后)|{BLANK}"
)
"""Where the answer goes in a Chinese question."""
YES_OR_NO = regex(
    r"吗|是否|能否|可否|([够能对会是])不\1|有没有"
    r"|(?i:^(?:(?!\s*(?:how|what)\b).*, )?"
    r"(?:is|are|was|were|does|do|did|can|could|will|would|has|have)\b.*\?)"
)
_CHINESE_END = regex(
    r"\([^()]{4,}\)|(?P<end>(?:[，。?!;\n]|(?:(?<=多少.)|(?<=多少..)|(?<=几.)):(?![\d多(])|[,.．](?!\d)|(?<!\d)[,.．])[\s，。?!;]*)"
)
_ENGLISH_END = regex(
    r"\([^()]{4,}\)(?<![.?]\))|\b(?:Mrs?|Ms|Dr|St|Rs|No|Mt|vs|sq|cu|approx|e\.g|i\.e)\."
    r"|\b(?:ft|in|oz|lbs?|yd|mi|hrs?|min|sec|gal|qt|pt|doz)\.(?= *[a-z,?])"
    r"""|(?P<end>(?:[.!](?=[\s"”)]|[A-Z]|$)|[?\n])[\s"”).?!]*)"""
)
_CHINESE_ASKS = regex(
    rf"{SLOT}|多[长远高大重久深宽](?:时间)?[呢啊]?(?:$|[?。．.，,])|(?<![要需供追请力])求|什么|何时|[哪谁](?!知)"
)
_ENGLISH_ASKS = regex(
    rf"""(?ix) {BLANK}
      | (?:^|[,:;]\ |\b(?:then|now|so|please|and)\ )[\s(*]*
        (?:how\ (?:many|much|long|far|old|tall|wide|high|fast|heavy|deep)
          |what(?!\ (?:he|she|they|remain))
          |find|calculate|work\ out|determine|compute|estimate|evaluate|solve
          |simplify|convert|write\ its)\b"""
)
_NUMBER = regex(
    r"\d|[二两三四五六七八九十百半]|(?i:\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|\w+nty|[tfs]\w+ty|eighty|ninety|hundred|thousand|dozen|half|twice|double|thirds?|quarters?)\b)"
)
_QUESTION_WORD = regex(r"(?i)\b(?:how|what|which|who|when|why)\b")
_NEXT_STEP = regex(
    r"(?i)\s*(?:then|next|finally|after that),? (?:add|subtract|multiply|divide)\b.*"
    r"\b(?:it|(?:the|that|this|your) (?:result|answer))\b"
)
"""What comes before it asks for no answer of its own."""
_SETS_A_TASK = regex(
    r"\s*Find \w+ (?:consecutive )?(?:\w+ )?(?:numbers|integers) (?:whose|that|with)"
)
"""The question after it says which of the numbers is wanted."""
_STANDS_APART = regex("吗|够|^(?:如果|若|已知|其中)")
_FEW = regex("^几|[有来去的着它他余]几[个名位只天]..")


class Clause(NamedTuple):
    passage: Passage
    """With its closing punctuation."""
    asks: bool

    @property
    def text(self) -> str:
        return self.passage.text


def asks(text: str) -> bool:
    return "?" in text or bool(_CHINESE_ASKS.search(text) or _ENGLISH_ASKS.search(text))


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def clauses(passage: Passage, chinese: bool) -> list[Clause]:
    pieces, start = [], 0
    for mark in (_CHINESE_END if chinese else _ENGLISH_END).finditer(passage.text):
        if mark["end"] and not _is_wrapped_line(passage.text, mark, chinese):
            pieces.append(passage[start : mark.end()])
            start = mark.end()
    pieces = [piece for piece in (*pieces, passage[start:]) if piece.text.strip(STOPS)]
    found: list[Clause] = []
    for piece in reversed(pieces):
        is_asking = _asks_here(piece.text, found[-1] if found else None, chinese)
        found.append(Clause(piece, is_asking))
    return _with_endings(found[::-1]) if chinese else found[::-1]


def _asks_here(text: str, following: Clause | None, chinese: bool) -> bool:
    """Within a story, 几 means a few; a quoted question or a stray mark asks nothing."""
    if not following:
        return asks(text) or bool(chinese and YES_OR_NO.search(text))
    if not chinese:
        if "?" not in text and (_NEXT_STEP.match(following.text) or _SETS_A_TASK.match(text)):
            return False
        is_marked = "?" in text and (_QUESTION_WORD.search(text) or YES_OR_NO.search(text))
        request = _ENGLISH_ASKS.search(text)
        return bool(is_marked or (request and not _QUESTION_WORD.search(request[0])))
    if following.text.startswith("”") and not re.search(SLOT, text):
        return False
    if re.search(f"多少|[?求]|{BLANK}", text):
        return asks(text)
    return asks(text) and following.asks and not _FEW.search(text)


def _with_endings(found: list[Clause]) -> list[Clause]:
    """取出多少个，才能保证有白球？ is one question."""
    joined: list[Clause] = []
    for clause in found:
        goes_on = joined and joined[-1].asks and joined[-1].text.rstrip().endswith(("，", ","))
        if (
            goes_on
            and not _CHINESE_ASKS.search(clause.text)
            and not _STANDS_APART.search(clause.text)
        ):
            joined[-1] = Clause(Passage.join([joined[-1].passage, clause.passage]), True)
        else:
            joined.append(clause)
    return joined


def _is_wrapped_line(text: str, mark: re.Match[str], chinese: bool) -> bool:
    """A line break within a sentence ends nothing."""
    if not mark[0].startswith("\n") or mark[0].strip():
        return False
    if chinese:
        return not re.search(r"[\d)=]\s*$", text[max(mark.start() - 3, 0) : mark.start()])
    return text[mark.end() : mark.end() + 1].islower()
