"""Which is cheaper or faster? The story is cut into its sides, each asked the same thing."""

import re
from difflib import SequenceMatcher
from itertools import combinations
from typing import Literal, NamedTuple

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.passage import Passage

_ASKS_WHICH = regex(r"(?i)哪|谁|\b(?:which|who|whose|where)\b")
_NO_CONTEST = regex(
    r"(?i)算式|说法|\b(?:expression|calculation|equation|statement|of these|of the following)"
)
_QUALITIES = {
    "cheaper": (
        r"便宜|[划合]算|[实优]惠|省钱|价格?[更最较]?低"
        r"|\b(?:cheap|(?:better|best) (?:buy|deal|value|price|offer)|costs? less|less expensive"
        r"|lowe\w+ (?:unit )?(?:price|cost))"
    ),
    "dearer": r"贵|\b(?:more expensive|dearer|costs? more)",
    "faster": r"快|效率[更最]?高|\b(?:fast|quick)(?:er|est)",
    "slower": r"慢|\bslow(?:er|est)",
    "more": (
        r"(?:[更最较]|比较)?[多远高重长大好](?:一?[些点])?(?=\W*$)|\b(?:more|most|f[au]rther|longer"
        r"|taller|heavier|greater|larger|bigger|higher|better)\b"
    ),
    "less": (
        r"(?:[更最较]|比较)?[少近矮轻短小低](?:一?[些点])?(?=\W*$)"
        r"|\b(?:less|fewer|least|shorter|lighter|smaller|lower)\b"
    ),
}
_QUALITY = regex("(?i)" + "|".join(f"(?P<{name}>{words})" for name, words in _QUALITIES.items()))
_WHO = regex(
    r"^.*(?:谁的?|哪一?[个种块根辆家位条台所]?(?:[^的平每剩用]{0,3}?(?:的|里|(?=[平每剩用]))|))"
)
_ALTERNATIVES = regex(r"(?i)[:,，] ?(?P<first>[^:]*?\d.*?),?(?: or |还是)(?P<second>.*\d.*)")
_SPLIT = regex(
    r"(?i),? (?:or|while|but|whereas|and(?= (?-i:[A-Z])| \d+ out of)|(?<=, )and) (?=[^.]*\d)"
)
_CHINESE_NAME = regex(
    r"\s*(方案.|第?[一二三][^\d，,:]{1,4}?(?=[\d:的有共每])|.{1,8}?(?=的|里|[买卖每用跑打做行走有是写看骑加投满长边:\d]))"
)
_ENGLISH_NAME = regex(
    r"(?:[A-Z][a-z]+ (?:[A-Z]|\d)\b|(?!(?:An?|The|One|Another|At|In) )[A-Z][a-z]+)"
)
_MAX_PIECES = 8
_MIN_LIKENESS = 0.35


class Sides(NamedTuple):
    posed: list[tuple[Passage, Passage]]
    """Each side's story, with what holds for all, and the question to ask of it."""
    names: tuple[str, ...]
    quality: str
    """A key of `_QUALITIES`."""

    @property
    def winner(self) -> Literal["least", "most"]:
        return "least" if self.quality in ("cheaper", "slower", "less") else "most"


def find_sides(facts: list[Passage], question: Passage, chinese: bool) -> Sides | None:
    if (
        not _ASKS_WHICH.search(question.text)
        or _NO_CONTEST.search(question.text)
        or len(question) > 200
    ):
        return None
    shared, sides = facts, None
    if offered := _ALTERNATIVES.search(question.text):
        sides = [[question.group(offered, name).strip(STOPS)] for name in ("first", "second")]
        question = question[: offered.start()]
    elif cut := _cut([piece for fact in facts for piece in _pieces(fact)]):
        shared, sides = cut
    if not sides or not (quality := _QUALITY.search(question.text)) or not quality.lastgroup:
        return None
    stop = "，" if chinese else ". "
    stories = [Passage.join([*shared, Passage.join(side).strip(STOPS), stop]) for side in sides]
    names = tuple(_name(Passage.join(side).text, chinese) for side in sides)
    if len(set(names)) < len(names):
        names = tuple(Passage.join(side).text.strip(STOPS) for side in sides)
    asked = (_chinese_question if chinese else _english_question)(question.strip(STOPS), quality)
    if (
        offered
        and not shared
        and quality.end() == len(question)
        and quality.lastgroup in ("more", "less")
    ):
        lead, end = ("", "是多少?") if chinese else ("What is ", "?")  # Which is greater, … or …?
        posed = [(question[:0], Passage.join([lead, *side, end])) for side in sides]
        return Sides(posed, names, quality.lastgroup)
    return Sides([(story, asked) for story in stories], names, quality.lastgroup)


def _pieces(fact: Passage) -> list[Passage]:
    link = _SPLIT.search(fact.text)
    if link and has_number(fact.text[: link.start()]):
        return [Passage.join([fact[: link.start()], ". "]), fact[link.end() :]]
    return [fact]


def _cut(pieces: list[Passage]) -> tuple[list[Passage], list[list[Passage]]] | None:
    """What holds for all, then the two or three runs of facts that are most alike."""
    pieces = [piece for piece in pieces if has_number(piece.text)]
    if not 2 <= len(pieces) <= _MAX_PIECES:
        return None
    shapes = [re.sub(r"[\d./]+|[A-D甲乙丙一二三]", "0", piece.text)[:120] for piece in pieces]

    def likeness(starts: tuple[int, ...]) -> float:
        runs = [
            "".join(shapes[a:b]) for a, b in zip(starts, [*starts[1:], len(shapes)], strict=True)
        ]
        least = min(SequenceMatcher(None, a, b).ratio() for a, b in combinations(runs, 2))
        heads = {shapes[start].strip()[:3] for start in starts}  # A商场 and B商场
        return least + 0.3 * (len(heads) == 1) - 0.12 * starts[0] - 0.02 * len(starts)

    best = max((c for n in (2, 3) for c in combinations(range(len(pieces)), n)), key=likeness)
    if likeness(best) < _MIN_LIKENESS and len(pieces) > 2:
        return None
    return pieces[: best[0]], [
        pieces[a:b] for a, b in zip(best, [*best[1:], len(pieces)], strict=True)
    ]


def _name(side: str, chinese: bool) -> str:
    """甲店 or "Shop A"; or else the side's own words."""
    name = _CHINESE_NAME.match(side) if chinese else _ENGLISH_NAME.search(side, 0, 20)
    return name[0].strip() if name else side.strip(STOPS)


def _chinese_question(question: Passage, quality: re.Match[str]) -> Passage:
    if quality.lastgroup in ("cheaper", "dearer"):
        return Passage.join(["一共需要多少元?"])
    about = question[: quality.start()].sub(_WHO, "").strip("的得")
    return Passage.join(
        [
            about,
            "是多少?"
            if re.search("[积率量长数]$", about.text)
            else "多少?"
            if about.text
            else "一共多少?",
        ]
    )


def _english_question(question: Passage, quality: re.Match[str]) -> Passage:
    rest = question[quality.end() :]
    if quality.lastgroup in ("cheaper", "dearer"):
        return Passage.join(["How much does it cost", rest if has_number(rest.text) else "", "?"])
    if re.match(" (?:area|perimeter|volume|mean|average)", rest.text):
        return Passage.join(["What is the", rest, "?"])
    if re.match(" (?:per|an?|each) ", rest.text):
        return Passage.join(["How much", rest, "?"])
    return Passage.join(
        ["How many", rest, "" if re.search("left|per", rest.text) else " in all", "?"]
    )
