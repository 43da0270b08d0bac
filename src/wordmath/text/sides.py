"""Which is cheaper or faster? Each side of the story is asked the same thing."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, YES_OR_NO, has_number
from wordmath.text.cutting import Cut, cut, names_of
from wordmath.text.markup import BLANK
from wordmath.text.passage import Passage
from wordmath.text.problem import Option
from wordmath.text.qualities import ask_in_chinese, ask_in_english, find_quality

_ASKS_WHICH = regex(
    r"(?i)哪|谁|还是|什么时候|怎[样么]买"
    r"|\b(?:which|who|whose|where|the be(?:tter|st) (?:buy|deal))\b"
    r"|^\W*(?:is|does|did|would|was|should|are)\b.* or "
)
_COMPARES_NAMES = regex(r"比[^\d]{1,12}$|\bthan [^\d]+$")
"""A yes or a no on two sides: "Does Al have more than Bo?"."""
_NO_CONTEST = regex(r"(?i)说法|\b(?:equation|statement)")
_COMPARED_WITH = regex("相比较?|比较|谁")
_NAMES_BOTH = regex(r"([^\d和与]{1,6})[和与]([^\d和与]{1,6}?)(?=哪|谁|相比)")
_NAME_GAP = regex(BLANK)
_ALTERNATIVES = regex(
    r"(?i)(?:[:,，?—-] ?"
    r"|\b(?:to buy|rather have|to have) )(?P<listed>[^:]*?\d.*(?: or |还是).*\d.*)"
)
_LISTED_FIRST = regex(r"(?:比较|比一比:?)?(?P<listed>.*\d[^哪谁]*?)(?:相比|比较|中)?(?=哪|谁)")
_LEANS_ON_ANOTHER = regex(r"比(?![赛较一])|倍|其余|\b(?:than|as (?:many|much|long|far)|the rest)\b")
_MAX_LENGTH = 200


class Sides(NamedTuple):
    posed: list[tuple[Passage, Passage]]
    """Each side's story, with what holds for all, and the question to ask of it."""
    own: list[Passage]
    """The words of each side alone."""
    names: tuple[str, ...]
    quality: str
    """As `find_quality` names it."""
    story: str
    asked: str
    is_guess: bool
    """A network's answers to these questions may not be what the sides are compared by."""
    claimed: int | None
    """The side that is said to win, where the question asks yes or no."""

    @property
    def winner(self) -> Literal["least", "most"]:
        return "least" if self.quality in ("cheaper", "slower", "sooner", "less") else "most"

    @property
    def is_of_price(self) -> bool:
        return self.quality in ("cheaper", "dearer")


def find_sides(
    facts: list[Passage],
    question: Passage,
    chinese: bool,
    options: Sequence[Option],
    is_judged: bool,
) -> Sides | None:
    """`is_judged` says that the question is a statement, to be called true or false."""
    if len(question) > _MAX_LENGTH:
        return None
    if options and not any(option.values for option in options):  # ( )跑得快 A.甲 B.乙
        question = question.sub(_NAME_GAP, "谁" if chinese else "who")
        offered = find_quality(options[0].text)
        if chinese and offered and not find_quality(question.text):  # …相比，( )。A.甲重 B.乙重
            about = question.sub(_COMPARED_WITH, "").strip(STOPS)
            question = Passage.join([about, "哪个", offered[0]])
    which = _ASKS_WHICH.search(question.text)
    is_claim = not which and (is_judged or YES_OR_NO.search(question.text))
    if not (which or (is_claim and _COMPARES_NAMES.search(question.text))):
        return None
    if _NO_CONTEST.search(question.text):
        return None
    found, question = _find_cut(facts, question.strip(STOPS))
    if not found and options and all(len(option.values) > 1 for option in options):
        found = Cut(facts, [option.words for option in options if option.words])
    if not found or not (quality := find_quality(question.text)):
        return None
    names = _names_in(question.text, found.sides) or names_of(found.sides, chinese)
    stop = "，" if chinese else ". "
    places = [question.text.find(name) for name in names]
    if is_claim and (len(names) > 2 or min(places) < 0):
        return None
    posed, is_any_a_guess = [], False
    for place, side in enumerate(found.sides):
        leans = _LEANS_ON_ANOTHER.search(side.text) and any(n in side.text for n in names[:place])
        if re.fullmatch(r"[A-Z][a-z]+ \d+", names[place]) and not leans:  # its 3 counts nothing
            side = side.sub(re.compile(rf"\b{names[place]}\b"), names[place].split()[0])
        told = [*found.shared, *(found.sides[:place] if leans else []), side]
        name = names[place] if leans and not re.search(r"\d", names[place]) else ""
        if chinese:
            own, is_guess = ask_in_chinese(question, quality, name, names)
        else:
            own, is_guess = ask_in_english(question, quality, name)
        is_any_a_guess = is_any_a_guess or is_guess or bool(leans and not name)
        posed.append((Passage.join(piece for fact in told for piece in (fact, stop)), own))
    claimed = places.index(min(places)) if is_claim else None
    kind = quality.lastgroup or ""
    story = " ".join(told.text for told in (*facts, *found.sides))
    return Sides(posed, found.sides, names, kind, story, question.text, is_any_a_guess, claimed)


def _names_in(question: str, sides: list[Passage]) -> tuple[str, ...]:
    """梨树和桃树哪种多 names the sides itself."""
    pair = _NAMES_BOTH.match(question)
    names = pair.groups() if pair and len(sides) == 2 else ()
    told = [[name for name in names if name in side.text] for side in sides]
    is_clear = all(len(own) == 1 for own in told) and told[0] != told[1]
    return tuple(own[0] for own in told) if is_clear else ()


def _find_cut(facts: list[Passage], question: Passage) -> tuple[Cut | None, Passage]:
    """The sides are listed in the question, or else told in the story; and the bare question."""
    offered = _ALTERNATIVES.search(question.text)
    if offered and (found := cut([question.group(offered, "listed")])):
        shared = [fact.strip(STOPS) for fact in facts if has_number(fact.text)]
        return found._replace(shared=shared + found.shared), question[: offered.start()]
    if listed := _LISTED_FIRST.match(question.text):
        facts, question = [*facts, question.group(listed, "listed")], question[listed.end() :]
    return cut(facts), question
