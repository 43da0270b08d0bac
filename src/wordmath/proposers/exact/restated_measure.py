"""A story's one measure, asked for again in another unit and in no new words."""

import re

from wordmath.arithmetic.tree import chained
from wordmath.arithmetic.units import UNIT_NAME, converted
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.problem import Question
from wordmath.text.unnumbered import UNNUMBERED

_RESTATES = regex(
    r"\b(?:how|what|many|much|long|tall|heavy|far|is|are|was|that|this|it|does|did|do|in|the|he|she)\b"
    r"|[合是即约这]|等于|也就是|相当于|多少|几"
)
_MORE_TO_IT = regex(r"每|正方|\b(?:each|per|every|square|cube|a (?:day|week|month|year))\b")


def restated_measure(question: Question) -> Candidate | None:
    reading, unit = question.reading, question.wanted.unit
    if not unit or len(question.joined.operands) != 1 or _MORE_TO_IT.search(reading.words):
        return None
    if UNNUMBERED.search(reading.words):
        return None
    story = reading.story(question.asked)
    new = _RESTATES.sub("", question.asked.replace(unit, ""))
    if any(word not in story for word in (new if reading.is_chinese else new.split())):
        return None
    if len(re.findall(rf"(?<![a-z]){UNIT_NAME}", re.sub(r"\bin\b", "", story))) > len(
        reading.operands
    ):
        return None
    parts = [converted(operand.leaf, reading.unit(operand), unit) for operand in reading.operands]
    trees = [part for part in parts if part]
    if len(trees) < len(parts) or trees == [reading.operands[0].leaf]:
        return None
    return found(chained("+", trees))


RULE = ExactRule(
    "restated_measure",
    restated_measure,
    {
        "A puppy weighs 4 pounds 6 ounces. How many ounces does it weigh?": "4 * 16 + 6",
        "A film lasts 2 hours. How many minutes is that?": "2 * 60",
        "一根绳子长3米20厘米，合多少厘米？": "3 * 100 + 20",
        "A square has sides of 3 m. What is its perimeter in cm?": None,
        "一根绳子长3米，对折后长多少厘米？": None,
    },
)
