"""A story that tells of two or three things alike, cut into a run of facts for each, and named."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.measures import COUNTERS
from wordmath.text.passage import Passage

_LINK = regex(
    r"(?:[,;]? (?:or|while|but|whereas|and)|[,;]) (?=.*\d)|(?:还是|[和与、]|或者?|\n)(?=.*\d)"
)
_LABEL = regex(
    r"方案.|第[一二三]|[甲乙丙]|[一二三](?=[班组队号])|[A-D](?=[一-鿿:])|(?<=[a-z] )[A-DXYZ]\b"
    r"|\b[A-Z][a-z]+ \d+\b(?=:| [a-z]+(?:s|ed)\b)"
)
"""What names a side, though it may look like a number."""
_SETS_THE_SCENE = regex(
    r"\s*(?:在|去|到|方案|[A-D甲乙丙])[^\d折两]*(?<![赛中])[，,]\s*|[^\d折]*:\s*"
)
_COUNTS_THE_SIDES = regex(r"^\D*?(?:两|(?i:\btwo\b))\D*$")
_SHAPE = regex(r"[\d./]+|[五六七八九]+(?=折)|[A-Za-z']+|[^\s，,。;]")
_MAX_PIECES = 10
_MAX_SHARED_BEFORE = 4
_MAX_SHARED_AFTER = 2
_MIN_MERIT = 0.35
_OFFER = regex("折|满.*减|买.*送")
_FULL_STOP = regex(r"[。.;?\n]\s*$")

_VERB = (
    "[买卖每用跑打做行走有是写看骑加投满长边共重花收修摘读吃跳游存养栽售原现平从要还又]"
    "|[一-鿿][了去出]|[体身][重高]|一[分小天共周律]|全场|种[了植]|[上下]午"
)
_CHINESE_NAME = regex(
    rf"""\s*(?:已知|其中|如果|而|另?一{COUNTERS}|[^\d，,]*?(?:在|(?=[上下]午))|[^\d]*中[，,]|比一比|比较)*
      (方案.|[甲乙丙A-D][^\d]{{0,3}}?[社场店队班厂间组]
        |[一-鿿]{{1,2}}\(?\d\)?[班组队号]|\d[班组队号]|第?[一二三][^\d，,:]{{1,4}}?(?=[\d:的]|{_VERB})
        |[^\d，,:]*?[长正]方[形体]|[上下]午|(?!{_VERB})[^\d，,:]{{1,8}}?(?=的|里|中有|[:\d，,]|{_VERB}))""",
    re.VERBOSE,
)
_ENGLISH_NAME = regex(
    r"\b(?:[A-Za-z][a-z]+ [A-Z]\b|(?:M[rs]s?\.? |Miss )[A-Z][a-z]+|(?:Her|His|My|Their) [a-z]+"
    r"|(?!(?:An?|The|One|Another|At|In|On|It|He|She|They|There|Each|For|If|Last|This)\b)"
    r"[A-Z][a-z]+(?: [A-Z][a-z]+| \d+(?=:| [a-z]+(?:s|ed) (?!for|of|at|cost)| had| sold))?)"
)
_ENGLISH_THING = regex(r"(?i)\s*(?:an?|the) ((?:[a-z]+ ){1,3}?)(?=of |is |can |[a-z]+(?:s|ed) )")


class Cut(NamedTuple):
    shared: list[Passage]
    """What holds for all."""
    sides: list[Passage]


def cut(facts: list[Passage]) -> Cut | None:
    """The two or three runs that are most alike. What stands before or after them is shared."""
    pieces = [piece for fact in _with_numbers(facts) for piece in _pieces(fact)]
    if not 2 <= len(pieces) <= _MAX_PIECES:
        return None
    layout, count = _Layout(pieces), len(pieces)
    ways = [
        bounds
        for sides in (2, 3)
        for bounds in combinations(range(count + 1), sides + 1)
        if bounds[0] <= _MAX_SHARED_BEFORE and count - bounds[-1] <= _MAX_SHARED_AFTER
    ]
    best = max(ways, key=layout.merit)
    if layout.merit(best) < _MIN_MERIT and count > 2:
        return None
    sides = [_without_link(Passage.join(pieces[a:b])) for a, b in pairwise(best)]
    return Cut([_without_link(piece) for piece in pieces[: best[0]] + pieces[best[-1] :]], sides)


class _Layout:
    """The signs of where a side begins. The weights were set by hand, on written problems."""

    def __init__(self, pieces: list[Passage]) -> None:
        self._shapes = [_shape(piece.text) for piece in pieces]
        self._subjects = [_subject(_without_link(piece).text) for piece in pieces]
        self._opens_sentence = [True, *(bool(_FULL_STOP.search(piece.text)) for piece in pieces)]
        labelled = {
            place
            for place, subject in enumerate(self._subjects)
            if "#" in self._shapes[place][:4]
            or _has_a_twin(subject, self._subjects)
            or (subject and _OFFER.search(pieces[place].text))
        }
        self._labelled = labelled if len(labelled) > 1 else set()
        self._likeness = cache(self._compare)

    def merit(self, bounds: tuple[int, ...]) -> float:
        """`bounds` has the first piece of each side, and then the end of the last side."""
        starts, end, opens = bounds[:-1], bounds[-1], self._opens_sentence
        merit = min(self._likeness(*runs) for runs in combinations(pairwise(bounds), 2))
        if len(starts) == 3:
            merit += 0.05 if merit > 0.75 else -0.3
        if len({self._subjects[start] for start in starts} - {None}) == len(starts):
            merit += 0.25  # each side has a subject of its own
        if len({sum(opens[a + 1 : b]) for a, b in pairwise(bounds)}) == 1:
            merit += 0.2  # and as many sentences as the others
        if all(opens[start] for start in starts[1:]):
            merit += 0.1 if opens[starts[0]] or self._labelled else -0.3
        if self._labelled:
            merit -= 0.3 * len(self._labelled ^ set(starts))
        if self._labelled and opens[end] and not opens[-1]:
            merit += 0.25  # what stands in the question's own sentence holds for all
        return merit - 0.15 * starts[0] - (len(self._shapes) - end) * (0.15 if opens[end] else 0.5)

    def _compare(self, first: tuple[int, int], second: tuple[int, int]) -> float:
        a, b = (list(chain(*self._shapes[start:end])) for start, end in (first, second))
        is_headed_alike = a[:2] == b[:2] or ("#" in a[:4] and "#" in b[:4])
        ratio = SequenceMatcher(None, a, b).ratio()
        return ratio + 0.3 * is_headed_alike + 0.1 * (a.count("0") == b.count("0"))


def names_of(sides: list[Passage], chinese: bool) -> tuple[str, ...]:
    """甲店 and 乙店, or "red car" and "blue car"; or else each side's own words."""
    if not all(":" in side.text for side in sides):  # a heading, and no name
        sides = [side[side.text.find(":", 0, 12) + 1 :] if chinese else side for side in sides]
    patterns = [_CHINESE_NAME] if chinese else [_ENGLISH_NAME, _ENGLISH_THING]
    for pattern in patterns:
        found = [
            (pattern.search if pattern is _ENGLISH_NAME else pattern.match)(s.text) for s in sides
        ]
        names = tuple(name[name.lastindex or 0].strip() for name in found if name)
        if len(set(names)) == len(sides):
            return names
    return tuple(side.text for side in sides)


def _subject(text: str) -> str | None:
    name = (_CHINESE_NAME if re.search("[一-鿿]", text) else _ENGLISH_NAME).match(text)
    return name[name.lastindex or 0] if name else None


def _has_a_twin(name: str | None, names: list[str | None]) -> bool:
    """As 小强 has in 小勇, and 东方商场 in 华联商场. A name that comes again heads no side."""
    if not name or name.isascii() or names.count(name) > 1:
        return False
    others = [other for other in names if other and other != name]
    return any(
        name[0] == other[0] or name[-2:] == other[-2:] or {name[-1], other[-1]} <= set("店市场")
        for other in others
    )


def _with_numbers(facts: list[Passage]) -> list[Passage]:
    """A clause with no number, such as 在甲店, goes with the rest of its sentence."""
    kept: list[Passage] = []
    waiting: list[Passage] = []
    for fact in facts:
        if has_number(_COUNTS_THE_SIDES.sub("", fact.text)):
            kept.append(Passage.join([*waiting, fact]))
        waiting = [fact] if _SETS_THE_SCENE.fullmatch(fact.text) else []
    return kept


def _pieces(fact: Passage) -> list[Passage]:
    """A sentence may go on to the next side at any link between two numbers."""
    starts = [0]
    for link in _LINK.finditer(fact.text):
        if re.search(r"\d", fact.text[starts[-1] : link.start()]):
            starts.append(link.start())
    return [fact[a:b] for a, b in pairwise([*starts, len(fact)])]


def _without_link(words: Passage) -> Passage:
    link = _LINK.match(words.text)
    return words[link.end() if link else 0 :].strip(STOPS)


def _shape(text: str) -> list[str]:
    """Its words, with 0 for each number, # for a label and X for a name."""
    link = _LINK.match(text)
    words = _SHAPE.findall(_LABEL.sub("#", text[link.end() if link else 0 :][:120]))
    return ["0" if has_number(w) else "X" if w.istitle() else w for w in words if w != "."]
