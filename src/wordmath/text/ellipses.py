"""A follow-up that leaves out what it asks: 5盒呢？, "What about 32 people?", "Their product?"."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, has_number
from wordmath.text.markup import BLANK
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
_OF_NUMBERS = regex(r"[^的]{0,12}\d[^的]{0,4}的")
"""12和18的, which a later clause leaves out."""
_CHANGES_IT = regex(r"扩大|缩小|去掉|比\d")
_CHINESE_SUBJECT = regex(r"\s*[^\d多几]{1,6}?(?=[有是比占]|.了)")
_OWNER = regex(r" of (an? .*\d.*)")
_WERE_THERE = regex(
    r",? ?\b[Ii]f there (?:were|are|was|had been) (?:only )?(?P<new>\d+ [a-z]+)(?: instead)?,?"
)
_WERE_OTHER = regex(
    r",? ?\b[Ii]f (?:the|its) (?P<what>[a-z]+) (?:were"
    r"|was) (?P<new>[$£]?\d+(?:\.\d+)?)(?: [a-z]+)?(?:,|(?=\W*$))"
)
_MEASURED = regex("周长|[表侧底]?面积|[体容]积|[直半]径")
_CHINESE_NAME = regex("(?!.*[明去后前][年天]|.*[后前]$)[一-鿿]+")
_DO_NOT = regex(r"(?i)how many (?:do|did|are)(?: not|n't)")
_DO = regex(r"(?i)how many (?:are )?([a-z ]+)")
_RELATIVE = regex(r"再|又|增加|减少|\b(?:more|fewer|less|another|extra)\b")


def completed(
    facts: list[Passage], question: Passage, before: Passage
) -> tuple[list[Passage], Passage]:
    """The story and the question in full. A follow-up's number takes the place of an old one."""
    words = question.strip(STOPS)
    if lent := _subject_of(before, words, has_story=bool(facts)):
        return facts, Passage.join([lent, question])
    owner = None if facts or has_number(words.text) else _OWNER.search(before.text)
    if owner:  # "What is its area?"
        facts = [Passage.join(["There is ", before.group(owner, 1).strip(STOPS), ". "])]
    if supposed := _WERE_THERE.search(words.text):
        changed = _with_number(facts, words.group(supposed, "new"))
        return (changed, question.sub(_WERE_THERE, "")) if changed else (facts, question)
    if (supposed := _WERE_OTHER.search(words.text)) and (
        changed := _with_measure(facts, words, supposed)
    ):
        return changed, question.sub(_WERE_OTHER, "")
    if _DO_NOT.fullmatch(words.text) and (told := _DO.fullmatch(before.text.strip(STOPS))):
        return facts, Passage.join([words, " ", told[1], "?"])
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
    return facts, _with_name(before, new) or question


def _with_name(before: Passage, new: Passage) -> Passage | None:
    """The question before, on another thing: 面积呢, "Their product?", "What about Cara?"."""
    if same := re.search(f" (?i:{re.escape(new.text.split()[0])}) [a-z ]+", before.text):
        return Passage.join([before[: same.start() + 1], new, "?"])
    if _MEASURED.fullmatch(new.text):
        old = _MEASURED.search(before.text)
        return Passage.join([before[: old.start()], new, "是多少?"]) if old else None
    names = list(_NAME.finditer(before.text))
    if len(names) != 1 or not (new.text.istitle() or _CHINESE_NAME.fullmatch(new.text)):
        return None
    return Passage.join([before[: names[0].start()], new, before[names[0].end() :]])


def _with_measure(facts: list[Passage], words: Passage, supposed: re.Match[str]) -> list[Passage]:
    """The story with a height of 9, for "if the height were 9". Empty if it names no height."""
    for place, fact in enumerate(facts):
        if old := re.search(rf"\b{supposed['what']} (?:of|is) ([$£]?\d+(?:\.\d+)?)", fact.text):
            changed = [fact[: old.start(1)], words.group(supposed, "new"), fact[old.end(1) :]]
            return [*facts[:place], Passage.join(changed), *facts[place + 1 :]]
    return []


def _subject_of(before: Passage, question: Passage, has_story: bool) -> Passage | None:
    """The words that open the question before, where this one has left them out."""
    subject = None
    if not has_story and re.match(rf"{BLANK}个", question.text):  # 48里有( )个6，( )个8
        subject = re.match(rf".*?(?={BLANK})", before.text)
    elif not has_story and _CHANGES_IT.match(question.text):
        subject = re.match(r"\s*[把将]?\d[\d.]*", before.text)
    elif not has_story and not has_number(question.text):
        subject = _OF_NUMBERS.match(before.text)
    elif re.match("比|是.{1,8}的|占", question.text):
        subject = _CHINESE_SUBJECT.match(before.text)
    return before.group(subject) if subject else None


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
    is_alike = first[0].endswith("%") == second[0].endswith("%")
    return 1 + is_alike + second.string.endswith(lead, 0, second.start())
