"""A question's own words as the sentence that answers it, with a gap for the answer."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import SLOT, STOPS
from wordmath.text.measures import CHINESE_UNIT

_CHINESE_LEAD = regex(r"^(?:[\s:]|那么?|请?问|请?你?(?:知道|算一?算|计算)|则|试|求出?)*")
_CHINESE_GAP = regex(
    r"(?:(?:百|几)分之(?:几|多少)|几[时点](?:几分)?|什么时[候间刻]"
    rf"|(?:{SLOT}) ?(?:%|折|成|钱|时间|{CHINESE_UNIT})?"
    "|多[长远高大重久深宽](?:时间)?)"
)
_HOW_MANY = regex(
    r"(?:^|, )how many (?P<more>more |fewer )?[a-z]+(?: [a-z]+)? "
    r"(?:(?P<be>are|were) (?:there\b)?|(?:(?P<verb>will|can|must|should|would|could)"
    r"|(?P<do>does|do)) "
    r"(?P<who>(?-i:[A-Z][a-z]+)|he|she|they|it|we|you) (?P<action>[a-z]+))(?P<rest>[^\d,]*)$",
    re.IGNORECASE,
)
_WHAT_IS = regex(
    r"(?i)^(?:what (?P<be>is|was)|find|calculate|work out) (?P<thing>(?:the|its|his|her) [^,]*)$"
)


def sentence_around_answer(question: str, chinese: bool) -> tuple[str, str] | None:
    """The words before and after the answer with its unit; None where they are not plain."""
    question = question.strip(STOPS)
    if not chinese:
        return _english(question[:200])
    question = _CHINESE_LEAD.sub("", question).rstrip("吗呢啊")
    if re.search(r"[=…≈*÷+]|^把", question):
        return None
    if gaps := list(_CHINESE_GAP.finditer(question)):
        return question[: gaps[0].start()], question[gaps[-1].end() :]
    if not re.search("[一-鿿]$", question):
        return None
    return question if question.endswith(tuple("是为有剩得于要")) else f"{question}是", ""


def _english(question: str) -> tuple[str, str] | None:
    if what := _WHAT_IS.match(question):
        return None if " if " in question else (f"{what['thing']} {what['be'] or 'is'} ", "")
    if not (match := _HOW_MANY.search(question)) or match["more"] or " if " in match["rest"]:
        return None
    rest = f" {match['rest'].strip()}".rstrip()
    if match["be"]:
        is_place = re.match(r"$| (?:left|in|on|at|now|altogether)\b", rest)
        return (f"there {match['be']} ", rest) if is_place else ("", f" {match['be']}{rest}")
    action = match["action"]
    if match["do"] == "does":
        action = "has" if action == "have" else re.sub("(?<=[^aeiou])y$", "ie", action)
        action += "" if action == "has" else "es" if re.search("(?:[cs]h|[sxo])$", action) else "s"
    return " ".join(filter(None, (match["who"], match["verb"], action))) + " ", rest
