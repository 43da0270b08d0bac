"""Questions that ask yes or no, as a number to work out and a claim about it."""

from dataclasses import replace

from wordmath.patterns import regex
from wordmath.text.claims import Read, ask_for_bound
from wordmath.text.clauses import SLOT, YES_OR_NO, has_number
from wordmath.text.descriptions import settle
from wordmath.text.enough import Enough, ask_for_total, yes_or_no
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim, Question, Wanted

_ASKS_A_NUMBER = regex(
    rf"{SLOT}|求|你(?:知道|能|会)|多[长远高大重久]"
    r"|(?i:\b(?:how (?:m|[a-z]+ (?:is|does|will))|what|find)\b|how m)"
)
_SAYS_ENOUGH = regex(r"够(?!\d[\d.]*.?吗)|[分装剪]完|\b(?:enough|afford|equally)\b")


def asks_yes_or_no(question: Passage) -> bool:
    """你能算出多少吗 and "Can you find…?" ask for a number."""
    return bool(YES_OR_NO.search(question.text)) and not _ASKS_A_NUMBER.search(question.text)


def settled_question(statement: Passage, read: Read, words: tuple[str, str]) -> Question | None:
    """A statement on bare numbers is checked as it is read. Its answer is its first value."""
    reading = read(statement)
    if not (found := settle(reading)):
        return None
    subject, verdict = found
    return Question(
        statement.as_typed(reading.text),
        reading,
        wanted=Wanted(unit=subject.unit or None),
        claim=Claim(reading.operands[-1], "equal", words, verdict=verdict),
        calculation=subject.tree,
    )


def judge(facts: list[Passage], question: Passage, read: Read) -> Question | Enough | None:
    """A question that is settled already, or else the number that has to be found."""
    words = yes_or_no(question.text, read(question).is_chinese)
    numbered = [fact for fact in facts if has_number(fact.text)]
    if settled := settled_question(Passage.join([*numbered, question]), read, words):
        return settled
    if not _SAYS_ENOUGH.search(question.text) and (bound := ask_for_bound(question, read)):
        return Enough(facts, bound[0], replace(bound[1], words=words))
    return ask_for_total(facts, question, read)
