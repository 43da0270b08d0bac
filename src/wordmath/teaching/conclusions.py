"""A letter, a yes or a no, or a winner, as a pupil or a key gives it."""

import re

from wordmath.patterns import regex
from wordmath.text.normalizing import normalize
from wordmath.text.problem import Problem

Conclusion = str | bool
"""An option's letter, a yes or a no, or the name of a winner."""

_LETTER = regex(
    r"(?:^|选择?|答案?[是为:]?|[(,，:]|\b(?i:answer|is|option|choice|choose|so)\b) *"
    r"\(?([A-H]|(?<![a-z] )[a-h](?=\W*$))(?![A-Za-z']| ?[=:+*]|(?<=A) [a-z]{2})"
)
_NO = regex(
    r"不(?:够|能|可以|对|正确|是|行|会)|没有|错|[✗✘]|(?:^|[(:，,]) *\* *\)?\W*$"
    r"|(?i:\b(?:no|not|false|cannot|wrong|incorrect)\b|n't)"
)
_YES = regex(r"够|能|可以|对|正确|[√✓]|(?i:\b(?:yes|true|enough|can|correct|right)\b)")
_COMPARATIVE = regex(
    r"[贵快慢多少大小长短高低不]|便宜|\b(?:cheap|dear|fast|slow|big|larg|small|long|short|wors)"
    r"|\b(?:more|less|fewer|not)\b"
)
"""The loser may be named as well as the winner: "B is dearer"."""


def asks_for_conclusion(problem: Problem) -> bool:
    return bool(problem.options or problem.contest or any(q.claim for q in problem.questions))


def read_conclusion(written: str, problem: Problem) -> Conclusion | None:
    """None where the problem asks for none, or the words do not clearly give one."""
    text = normalize(written).text.strip()
    letters = {letter.upper() for letter in _LETTER.findall(text)}
    if len(offered := letters & {option.letter for option in problem.options}) == 1:
        return offered.pop()
    if problem.contest:
        named = [name for name in problem.contest.names if name.lower() in text.lower()]
        asked = normalize(problem.text).text.lower()
        is_as_asked = all(word in asked for word in _COMPARATIVE.findall(text.lower()))
        return named[0] if len(named) == 1 and is_as_asked else None
    truth = _truth(text) if any(question.claim for question in problem.questions) else None
    if truth is None:
        return None
    return next((option.letter for option in problem.options if option.truth == truth), truth)


def _truth(text: str) -> bool | None:
    """None where its clauses seem to say both, unless it begins with the word itself."""
    if word := re.match(r"(?i)(?:answer:? *)?(?:(yes)|no)\b", text):
        return bool(word[1])
    clauses = [own for own in re.split("[，,;。]", text) if _NO.search(own) or _YES.search(own)]
    said = {not _NO.search(clause) for clause in clauses}
    return said.pop() if len(said) == 1 else None
