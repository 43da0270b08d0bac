"""Groups and what each holds, told in one phrase: "six boxes with a dozen eggs in each"."""

from wordmath.arithmetic.tree import Operation
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_GROUPS = regex(rf"({Q})(?: [a-z]+){{1,2}} with ({Q}) ([a-z]+) (?:in|on) each\b")
_ONLY_A_TOTAL = regex(
    r"(?:\b(?:how|many|there|are|is|that|do|they|hold|contain|make|have|in|all|altogether|total)\b"
    r"|[ .,])*"
)


def equal_groups(question: Question) -> Candidate | None:
    """No other word may stand in the text."""
    reading = question.reading
    if len(reading.operands) != 2 or not (told := _GROUPS.search(reading.words)):
        return None
    rest = reading.words.replace(told[0], "").replace(told[3], "")
    if question.wanted.unit != told[3] or not _ONLY_A_TOTAL.fullmatch(rest):
        return None
    return found(Operation("*", reading.masks[told[1]].leaf, reading.masks[told[2]].leaf))


RULE = ExactRule(
    "equal_groups",
    equal_groups,
    {
        "Six egg boxes with a dozen eggs in each hold ( ) eggs altogether.": "6 * 12",
        "There are 4 plates with 3 buns on each. How many buns are there?": "4 * 3",
        "There are 4 plates with 3 buns on each. Al eats a bun. How many buns are there?": None,
    },
)
