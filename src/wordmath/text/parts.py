"""The things that a problem asks, each with the facts that it needs, and with its facts first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Literal

from wordmath.arithmetic.units import factor
from wordmath.patterns import regex
from wordmath.text.clauses import SLOT, STOPS, Clause, asks, clauses, has_number
from wordmath.text.coordination import one_by_one
from wordmath.text.instructions import Instructions, take_instructions
from wordmath.text.markup import BLANK
from wordmath.text.measures import CHINESE_UNIT
from wordmath.text.normalizing import ITEM_MARK
from wordmath.text.passage import Passage

_MARKERS = (
    (
        "12345678",
        regex(
            r"(?<![\d一二三四五六级])[(\[](\d)[)\]](?!班|中队| ?[-+*/÷])|(?<![\d(.])(?<!\S)(\d)\)"
        ),
    ),
    ("abcdefgh", regex(r"(?i)(?<![a-z])\(([a-h])\)|(?<!\S)(?:part )?([a-h])(?:\)|[.:](?= ))")),
    (["i", "ii", "iii", "iv", "v"], regex(r"\((i{1,3}|i?v)\)")),
    ("12345678", regex(r"(?:(?<=[\n?:])|(?<=[。.?] ))\ *(?:问题|Q)?(\d)[.．、:](?!\d)")),
    (ITEM_MARK * 8, regex(f"({ITEM_MARK})")),
)
_REMARK = regex(
    rf"""^[\s(]*(?:{BLANK}(?:[里内中应]|代表|表示)|[\s()]*$|口?[答解]:|列?算?式:
      | (?:请|先|再|并|要求|试|下[面列]|其中)*(?:用.{{1,8}}(?:解答?|计算|做|算)|列[式出方综竖]|只列
          |不[用必]?计?算|写出|画|说[一说明]
          |验算|估一估|算一算|想一想|填一填|为什么|你是怎|怎[样么]|正确的[算列是答选]|的?(?:列式|算式)|可以?列|应?选(?!择?哪))
      | (?:explain|show|justify|draw|check|use\ an?|write(?!\ (?:its|the\ (?:area|vol|per|circ)))
          |why|answer:|ans\b|simplify\ (?:your|if)
          |tick|circle|choose|select|hint
          |which\ (?:expression|calculation|equation|number\ sentence)|how\ (?:do|did|can)\ you\b
          |thank
          |(?:what\ is|find)\ the\ missing\ number|what\ number\ (?:goes|belongs))
      | (?:can|could|will)\ you\ (?:help|solve|work|figure)(?!.*\b(?:how|what)\b))""",
    re.VERBOSE | re.IGNORECASE,
)
_LEFT_OVER = regex(
    rf"""^[\s(]*(?:还|最后|这时)?(?:剩下?|剩?余下?|余数[是为]?|多出?|找回|…)(?:{SLOT})(?!分之)[^\d]{{0,6}}$
      | ^(?:and\ )?(?:how\ (?:many|much)\ (?:[a-z]+\ ){{0,6}}(?:left(?:\ ?over)?|remain(?:s|ing)?)
          |what\ is\ (?:the\ remainder|left(?:\ over)?))\W*$""",
    re.VERBOSE | re.IGNORECASE,
)
_DIVIDES = regex(
    r"可|能|够|最多|平均|每|商|÷|除以|[装分剪放][满成给]|(?i:\b(?:can|could|each|full|complete|fill\w*|whole|quotient|÷)\b)"
)
_ADDS_UP = regex(r"共|了(?:多少|几)|(?i:\b(?:in all|altogether|total)\b)")
_SUPPOSES = regex(r"如果|假[如设]|若|要是|(?i:\b(?:if|suppose)\b)")
_LOOKS_BACK = regex(
    r"剩|找|这些|还[要差需]|够|平均|(?i:\b(?:left|remain\w*|change|them|these|those|that|this|enough)\b)"
)
_SUBJECT = regex(r"[^的]{0,12}\d[^的]{0,4}的")
"""12和18的, which a later clause leaves out."""
_GIVEN = regex(r"^[\s(]*(?:已知|条件是?|其中|(?i:given(?: that)?|note(?: that)?))?[:,，\s]*")
_UNIT = CHINESE_UNIT.replace("?P<unit>", "")
_TWO_UNITS = regex(rf"(?P<slot>{SLOT}) ?{_UNIT} ?零?(?P<rest>(?:{SLOT}) ?{_UNIT})")


@dataclass(frozen=True)
class Part:
    facts: list[Passage]
    question: Passage
    typed: Passage
    """All the words that belong to this part alone."""
    instructions: Instructions = field(default_factory=Instructions)
    remainder: Passage | None = None
    """A second question, which asks what the division leaves."""
    measure: Literal["whole"] | int | None = None
    """In `3.5 m = _ m _ cm`: "whole" for the first blank, and 100 for the second."""


def find_parts(passage: Passage, chinese: bool) -> list[Part]:
    """At least one. Where nothing asks, the last clause stands as the question."""
    story, *segments = _segments(passage)
    if not segments:
        story, segments = story[:0], [story]
    story, shared = take_instructions(story)
    opening = clauses(story, chinese)
    facts = [clause.passage for clause in opening if not clause.asks or has_number(clause.text)]
    parts: list[Part] = []
    earlier: list[Passage] = []
    for segment in segments:
        segment, instructions = take_instructions(segment)
        for own, question, remainder in _questions(clauses(segment, chinese)):
            if not parts and len(segments) == 1:
                shared_count = _story_length(own)
                facts, own = facts + own[:shared_count], own[shared_count:]
            if parts and not facts and (subject := _SUBJECT.match(parts[-1].question.text)):
                lent = "" if has_number(question.text) else parts[-1].question.group(subject)
                question = Passage.join([lent, question])
            if not _is_bare(question):
                earlier = [fact for fact in earlier if not any(_replaces(new, fact) for new in own)]
            carried = _carried(parts[-1].question, question, chinese) if parts else []
            part = Part(
                [*facts, *earlier, *carried, *own],
                question,
                Passage.join(
                    [*own, question, remainder or ""]
                    if parts or len(segments) > 1
                    else [question, remainder or ""]
                ),
                shared.then(instructions),
                remainder,
            )
            story_words = "".join(fact.text for fact in part.facts)
            for single in one_by_one(question, story_words, chinese):
                parts += _by_unit(replace(part, question=single))
            earlier += own
    return parts or [Part([], passage, passage)]


def _segments(passage: Passage) -> list[Passage]:
    """The story, then each numbered part; or the whole passage, if it has no such parts."""
    for labels, pattern in _MARKERS:
        markers: list[re.Match[str]] = []
        for marker in pattern.finditer(passage.text):
            if (
                len(markers) < len(labels)
                and marker[marker.lastindex or 0].lower() == labels[len(markers)]
            ):
                markers.append(marker)
        if len(markers) < 2:
            continue
        ends = [*(marker.start() for marker in markers[1:]), len(passage)]
        parts = [passage[m.end() : end] for m, end in zip(markers, ends, strict=True)]
        if all(asks(part.text) or _is_bare(part) for part in parts):
            return [passage[: markers[0].start()], *parts]
    return [passage]


def _is_bare(passage: Passage) -> bool:
    """A calculation with no words."""
    return bool(
        re.fullmatch(
            r"[\d\s.+*/÷=()%^x,，;。-]*[-+*/÷=][\d\s.+*/÷=()%^x,，;。-]*", passage.text[:200]
        )
    )


def _questions(found: list[Clause]) -> Iterator[tuple[list[Passage], Passage, Passage | None]]:
    """Each question, with the facts since the one before, and the remainder that it may ask for."""
    found = [piece for clause in found for piece in _two_questions(clause)]
    if found and found[-1].asks and _is_bare(found[-1].passage):  # 求面积：边长11米。11×11=?
        found = [Clause(c.passage, False) if c.text.lstrip().startswith("求") else c for c in found]
    first = next(
        (i for i, clause in enumerate(found) if clause.asks and not _is_remark(clause)), None
    )
    if first is None:
        while len(found) > 1 and _is_remark(found[-1]):
            found.pop()
        found[-1:], first = [Clause(c.passage, True) for c in found[-1:]], len(found) - 1
    found = [
        c
        for i, c in enumerate(found)
        if i == first or not (_is_remark(c) and (i > first or c.asks))
    ]
    last = max((i for i, clause in enumerate(found) if clause.asks), default=0)
    after = [c for c in found[last + 1 :] if has_number(c.text) or not c.text.isascii()]
    afterwards = [_as_fact(clause.passage) for clause in after]
    found, facts = found[: last + 1], []
    while found:
        clause = found.pop(0)
        if not clause.asks:
            facts.append(clause.passage)
            continue
        divides = _DIVIDES.search(clause.text) and not _ADDS_UP.search(clause.text)
        asks_rest = divides and found and _LEFT_OVER.search(found[0].text.strip(STOPS))
        yield [*facts, *afterwards], clause.passage, found.pop(0).passage if asks_rest else None
        facts, afterwards = [], []


def _two_questions(clause: Clause) -> list[Clause]:
    """Questions that share a sentence, as in "How many are full, and how many are left?"."""
    link = re.search(
        rf"(?i)(?:,? and|,) (?=how (?:many|much)|what is)|(?<=\))(?= ?… ?{BLANK})", clause.text
    )
    if not clause.asks or not link or not asks(before := clause.text[: link.start()]):
        return [clause]
    if re.search(r"(?i)how many \w+$", before):  # "How many boys and how many girls came?"
        return [clause]
    return [
        Clause(clause.passage[: link.start()], True),
        Clause(clause.passage[link.end() :], True),
    ]


def _is_remark(clause: Clause) -> bool:
    """Words on how to answer, which neither tell nor ask anything: （列式计算）, "Explain."."""
    text = clause.text.strip(STOPS)
    return text == "多少" or (
        bool(_REMARK.search(text)) and not re.search(r"\d|多少|\)/\(|(?i:how m)", text)
    )


def _as_fact(passage: Passage) -> Passage:
    """What follows the question, made fit to stand before it."""
    passage = passage.sub(_GIVEN, "").strip(STOPS)
    if passage.text.count(")") > passage.text.count("("):
        passage = passage.strip(STOPS + ")")
    return Passage.join([passage, ". " if passage.text.isascii() else "，"])


def _story_length(facts: list[Passage]) -> int:
    """How many of the facts before the first question hold for later ones, whatever these say."""
    return next(
        (i for i, fact in enumerate(facts) if i and _SUPPOSES.search(fact.text)), len(facts)
    )


def _replaces(new: Passage, old: Passage) -> bool:
    """如果每天看30页 takes the place of an earlier part's 如果每天看20页."""
    if not has_number(new.text):
        return False
    first, second = (re.sub(r"[\d.]+", "0", fact.text)[:200] for fact in (new, old))
    return SequenceMatcher(None, first, second).ratio() > 0.6


def _carried(before: Passage, question: Passage, chinese: bool) -> list[Passage]:
    """An earlier question's number, where this one builds on it: 买3本, then 找回多少."""
    if not _LOOKS_BACK.search(question.text):
        return []
    if chinese:
        told = re.match(
            rf"(.*?\d.*?)(?:一?共|总共|需?要|应?[用花付是有]|能|可以)*(?:{SLOT})", before.text
        )
        return [Passage.join([before.group(told, 1), "，"])] if told else []
    if condition := re.match(r"(?i)\s*if ([^,]*\d[^,]*),", before.text):
        return [Passage.join([before.group(condition, 1), ". "])]
    told = re.search(r"(?<![$£\d.])\d+ [a-z]+", before.text)
    return [Passage.join(["There are ", before.group(told), ". "])] if told else []


def _by_unit(part: Part) -> list[Part]:
    """`_ m _ cm` asks for two numbers, and 几元几角 for one."""
    question = part.question
    match = _TWO_UNITS.search(question.text)
    if not match or not (size := factor(match[2], match[4])) or size <= 1:
        return [part]
    larger = Passage.join([question[: match.start("rest")], question[match.end() :]])
    smaller = Passage.join([question[: match.start()], question[match.start("rest") :]])
    if match[2] == "时" and "=" not in question.text:  # a time of day
        return [part]
    if size == 7 and not match["slot"].startswith("("):  # 几个星期零几天
        return [replace(part, question=larger, remainder=question.group(match, "rest"))]
    if match["slot"].startswith("("):
        return [
            replace(part, question=larger, measure="whole"),
            replace(part, question=smaller, measure=int(size)),
        ]
    return [replace(part, question=smaller if size == 60 else larger)]
