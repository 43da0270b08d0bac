"""A follow-up that leaves out what it asks: 5盒呢？, "What about 32 people?", "Their product?"."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS
from wordmath.text.passage import Passage

_FOLLOW_UP = regex(
    r"(?:那么?|如果是?)?(?P<zh>[^多几]{1,16})呢"
    r"|(?i:(?:and )?(?:(?:what|how) about|what if|and"
    r"|(?=(?:in|for|after|of|on|at|the|their|its) |\d)))"
    r" ?(?P<en>[!-~£]+(?: [!-~£]+){0,5})"
)
_NUMBER = regex(r"[$£]?\d[\d.,/]*%?(?<![.,])")
_OLD_NUMBER = regex(rf"{_NUMBER.pattern}|(?i:\b(?:two|three|four|five|six|seven|eight|nine|ten)\b)")
_NAME = regex(r"^\s*[^有是的\da-zA-Z]{1,5}?(?=[有是的一共]|[^\d]了)|(?<= )[A-Z][a-z]+")
_NO_VERB = regex(r"(?i)how many(?: \d[\w.]* [a-z]+)? [a-z]+s")
_VERB = regex(r" (?:are|is|were|was|can|could|do|does|did|will|would|has|have)\b.*")
_OWN_QUESTION = regex(r"\b(?:more|fewer|left|remain|all|altogether|total|in|for|each|[a-z]+ed)\b")
_WERE_THERE = regex(
    r",? ?\b[Ii]f there (?:were|are|was|had been) (?:only )?(?P<new>\d+ [a-z]+)(?: instead)?,?"
)
_RELATIVE = regex(r"再|又|增加|减少|\b(?:more|fewer|less|another|extra)\b")


def completed(
    facts: list[Passage], question: Passage, before: Passage
) -> tuple[list[Passage], Passage]:
    """The story and the question in full. A follow-up's number takes the place of an old one."""
    words = question.strip(STOPS)
    if supposed := _WERE_THERE.search(words.text):
        changed = _with_number(facts, words.group(supposed, "new"))
        return (changed, question.sub(_WERE_THERE, "")) if changed else (facts, question)
    if _NO_VERB.fullmatch(words.text) and not _VERB.search(words.text):
        verb = _VERB.search(before.text)
        is_alike = verb and not re.search(r"\d", verb[0]) and not _OWN_QUESTION.search(words.text)
        return facts, Passage.join([words, before.group(verb)]) if verb and is_alike else question
    follow_up = _FOLLOW_UP.fullmatch(words.text)
    if not follow_up or re.search(r"(?i)\b(?:how m|what is)|\( *\)|=", words.text):
        return facts, question
    new = words.group(follow_up, "zh" if follow_up["zh"] else "en")
    if _NUMBER.search(new.text):
        if asked := _with_number([before], new):
            return facts, asked[0]
        changed = _with_number(facts, new)
        return (changed, before) if changed else (facts, question)
    if same := re.search(f" (?i:{re.escape(new.text.split()[0])}) [a-z ]+", before.text):
        return facts, Passage.join([before[: same.start() + 1], new, "?"])
    names = list(_NAME.finditer(before.text))
    if len(names) == 1 and (follow_up["zh"] or new.text.istitle()):
        return facts, Passage.join([before[: names[0].start()], new, before[names[0].end() :]])
    return facts, question


def _with_number(passages: list[Passage], new: Passage) -> list[Passage] | None:
    """With the new number in the place of the one old number whose words are most like its own."""
    numbers = list(_NUMBER.finditer(new.text))
    if len(numbers) != 1 or _RELATIVE.search(new.text):
        return None
    number = numbers[0]
    old = [(i, m) for i, own in enumerate(passages) for m in _OLD_NUMBER.finditer(own.text)]
    likeness = [_likeness(number, other) for _, other in old]
    if not any(likeness) or likeness.count(max(likeness)) > 1:
        return None
    place, match = old[likeness.index(max(likeness))]
    own = passages[place]
    changed = Passage.join([own[: match.start()], new.group(number), own[match.end() :]])
    return [*passages[:place], changed, *passages[place + 1 :]]


def _likeness(first: re.Match[str], second: re.Match[str]) -> int:
    """It is 0 unless their units are the same, and more if the word before them is too."""
    width = 4 if first.string.isascii() else 1
    unit, lead = first.string[first.end() :][:width], first.string[: first.start()][-width:]
    if not second.string.startswith(unit, second.end()):
        return 0
    return 1 + second.string.endswith(lead, 0, second.start())
