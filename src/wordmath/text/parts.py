"""The things that a problem asks, each with the facts that it needs, and with its facts first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Literal

from wordmath.arithmetic.units import UNIT_NAME, factor
from wordmath.patterns import regex
from wordmath.text.asking import FILLS_A_GAP
from wordmath.text.clauses import SLOT, STOPS, Clause, asks, clauses, has_number
from wordmath.text.coordination import one_by_one
from wordmath.text.ellipses import completed
from wordmath.text.instructions import Instructions, take_instructions
from wordmath.text.markup import BLANK
from wordmath.text.measures import ANY_CHINESE_UNIT
from wordmath.text.passage import Passage
from wordmath.text.segments import is_bare, is_remark, segments_of

_LEFT_OVER = regex(
    rf"""^[\s(]*(?:还|最后|这时)?(?:剩下?|剩?余下?|余数[是为]?|多出?|找回
          |…)(?:{SLOT})(?!分之)[^\d]{{0,6}}$
      | ^(?:and\ )?(?:how\ (?:many|much)\ (?:[a-z]+\ ){{0,6}}
            (?:left(?:\ ?over|\ out)?|remain(?:s|ing)?)
          |what\ is\ (?:the\ remainder|left(?:\ over)?))\W*$""",
    re.VERBOSE | re.IGNORECASE,
)
_DIVIDES = regex(
    r"可|能|够|最多|平均|每|商|÷|除以|[装分剪放][满成给]"
    r"|(?i:\b(?:can|could|each|full|complete|fill\w*|whole|teams|groups|quotient|÷)\b)"
)
_ADDS_UP = regex(r"共|哪|谁|了(?:多少|几)|(?i:\b(?:in all|altogether|total)\b)")
_SUPPOSES = regex(r"如果|假[如设]|若|要是|(?i:\b(?:if|suppose)\b)")
_LOOKS_BACK = regex(
    r"剩|找|再买|这些|还[要差需]|够|平均"
    r"|(?i:\b(?:left|remain\w*|change|them|these|those|that|this|enough)\b)"
)
_NEXT_QUESTION = regex(
    rf"(?i)(?:,? and|[,;]) (?=(?:by )?how (?:many|much|long|far)|what (?:is|fraction|percent)"
    rf"|(?:then )?(?:find|calculate|work out) )"
    rf"|(?<=\))(?= ?… ?{BLANK})|(?<==) +(?=\(?\d[^=]*[-+*/÷][^=]*=(?: |$))"
    rf"|(?P<blanks>(?:,? and|[,;]) )"
)
_FURTHER_REQUEST = regex(
    r"(?i)[ -~£]*\?|\W*(?:also|next|finally|hence|second),? (?:find|calculate|work out)\b"
    r"|\W*(?:express|state|give) (?:the|its|this|his|her) (?!answer|result|unit|reason)"
)
_GIVEN = regex(r"^[\s(]*(?:已知|条件是?|其中|(?i:given(?: that)?|note(?: that)?))?[:,，\s]*")
_UNIT = f"({ANY_CHINESE_UNIT}|{UNIT_NAME})"
_TWO_UNITS = regex(rf"(?P<slot>{SLOT}) ?{_UNIT}(?: and|,)? ?零?(?P<rest>(?:{SLOT}) ?{_UNIT})")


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
    story, *segments = segments_of(passage)
    if not segments and len(re.findall("[<>]", story.text)) == 1 and FILLS_A_GAP.search(story.text):
        return [Part([], story, story)]  # its gap and its request are one question
    if not segments:
        story, segments = story[:0], [story]
    story, shared = take_instructions(story)
    opening = clauses(story, chinese)
    facts = [clause.passage for clause in opening if not clause.asks or has_number(clause.text)]
    if facts and chinese and re.search(r"\w\s*$", facts[-1].text):  # a price list has no full stop
        facts[-1] = Passage.join([facts[-1], "。"])
    parts: list[Part] = []
    earlier: list[Passage] = []
    carried: list[Passage] = []
    for segment in segments:
        segment, instructions = take_instructions(segment)
        for own, question, remainder in _questions(clauses(segment, chinese)):
            if not parts and len(segments) == 1:
                shared_count = _story_length(own)
                facts, own = facts + own[:shared_count], own[shared_count:]
            if not is_bare(question):
                earlier = [fact for fact in earlier if not any(_replaces(new, fact) for new in own)]
            looks_back = parts and _LOOKS_BACK.search(Passage.join([*own, question]).text)
            carried = [*carried, *_carried(parts[-1].question, chinese)] if looks_back else []
            between = sorted([*earlier, *carried], key=lambda fact: fact.span(0, len(fact)))
            told, asked = [*facts, *between, *own], question
            if parts:
                told, asked = completed(told, question, parts[-1].question)
            is_alone = not parts and len(segments) == 1
            typed = Passage.join([*([] if is_alone else own), question, remainder or ""])
            part = Part(told, asked, typed, shared.then(instructions), remainder)
            story_words = "".join(fact.text for fact in part.facts)
            for single in one_by_one(asked, story_words, chinese):
                parts += _by_unit(replace(part, question=single))
            earlier += own
    return parts or [Part([], passage, passage)]


def _questions(found: list[Clause]) -> Iterator[tuple[list[Passage], Passage, Passage | None]]:
    """Each question, with the facts since the one before, and the remainder that it may ask for."""
    found = [
        Clause(c.passage, c.asks or _goes_on_asking(c, found[:i])) for i, c in enumerate(found)
    ]
    found = [piece for clause in found for piece in _two_questions(clause)]
    if found and found[-1].asks and is_bare(found[-1].passage):  # 求面积：边长11米。11×11=?
        found = [Clause(c.passage, False) if c.text.lstrip().startswith("求") else c for c in found]
    first = next(
        (i for i, clause in enumerate(found) if clause.asks and not is_remark(clause)), None
    )
    if first is None:
        while len(found) > 1 and is_remark(found[-1]):
            found.pop()
        found[-1:], first = [Clause(c.passage, True) for c in found[-1:]], len(found) - 1
    found = [
        c for i, c in enumerate(found) if i == first or not (is_remark(c) and (i > first or c.asks))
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


def _goes_on_asking(clause: Clause, before: list[Clause]) -> bool:
    """After a question, "Their sum?" and "Also find the area." ask too."""
    return bool(before and _FURTHER_REQUEST.match(clause.text)) and any(c.asks for c in before)


def _two_questions(clause: Clause) -> list[Clause]:
    """Questions that share a sentence, as in "How many are full, and how many are left?"."""
    links = _NEXT_QUESTION.finditer(clause.text) if clause.asks or clause.text.endswith("=") else ()
    for link in links:
        before, after = clause.passage[: link.start()], clause.passage[link.end() :]
        is_a_pair = re.search(
            r"(?i)how m\w+ (?!remain)\w+(?<!ed)$", before.text
        )  # "How many boys and how many…"
        is_between_blanks = all(re.search(BLANK, own.text) for own in (before, after))
        if link["blanks"] and not (is_between_blanks and re.search("[a-z]{2}.* .* ", after.text)):
            continue
        if (
            asks(before.text) or re.search("(?i)^(?:wh[io]|state )|=$", before.text)
        ) and not is_a_pair:
            return [Clause(before, True), *_two_questions(Clause(after, True))]
    return [clause]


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


def _carried(before: Passage, chinese: bool) -> list[Passage]:
    """An earlier question's number, where this one builds on it: 买3本, then 找回多少."""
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
    size = match and factor(match[2].removeprefix("个"), match[4].removeprefix("个"))
    if not match or not size or size <= 1:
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
