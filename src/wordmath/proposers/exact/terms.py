"""One term for each unknown, measure and π of a calculation that a problem spells out."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, ParseError, Unknown, chained
from wordmath.arithmetic.units import UNIT_NAME, converted
from wordmath.patterns import regex
from wordmath.proposers.exact.phrases import IT, TERM, Phrases, is_share
from wordmath.text.english import ORDINALS
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

ASKED = Unknown(name="?")
"""What a blank or a question word stands for."""
MEASURE = rf"[$£] {Q}|{Q} ?(?:个(?=小时))?(?:{UNIT_NAME})(?<!倍)"
LETTER = regex(
    r"(?<![a-z'])(?![ai] (?!(?:i[nfs]|when|where|equals?|makes|that|and)\b)[a-z']{2})[a-z](?![a-z])"
)
"""Any letter that stands alone, but for the words "a" and "I"."""
_MEASURES = regex(rf"(?:{MEASURE})(?:(?: ?|零| and )(?:{MEASURE}))*")
_SLOT = regex(
    r"(?P<percent>百分之(?:几|多少)|多少%|\bwhat percent(?:age)?\b|\( \) %)"
    r"|(?P<share>几分之几|\bwhat fraction\b)"
    r"|(?:多少|几|什么数|\b(?:what|which) number\b|\bwhat\b|\( \)|\bhow (?:many|much)\b)"
    rf"(?: ?[万亿]?(?!in\b)(?:{UNIT_NAME})(?<!倍)|[万亿])?"
)
_THE_NUMBER = regex(
    r"一个数|某个?数|这个数|原来的数|它|被?除数(?=是多少)"
    r"|\b(?:an?|the|my|his|her|that|this)(?: (?:certain|missing|unknown|original|starting|mystery"
    r"|secret|same))? number\b(?! sentence)(?: itself)?|(?<=[,.] )it$|(?<=what is )it$"
    r"|(?<= of )it\b"
)
_ORDINAL_POWER = regex(rf"to the (?:({'|'.join(ORDINALS)})|({Q}) (?:st|nd|rd|th))(?: power)?")


def with_terms(words: str, question: Question, terms: Phrases) -> str:
    def slot(match: re.Match[str]) -> str:
        spelling = "%" if match["percent"] else "/" if match["share"] else None
        return terms.term(Unknown(name=ASKED.name, spelling=spelling))

    def letter(match: re.Match[str]) -> str:
        return terms.term(Unknown(name=match[0]))

    def measures(match: re.Match[str]) -> str:
        """ "3 m and 20 cm" is one measure, but "3 m and 5 m" are two."""
        units = [*map(question.reading.unit, question.reading.operands_in(match[0]))]
        one = MEASURE if len(set(units)) < len(units) else ".+"
        return re.sub(one, lambda own: terms.term(_measure(own[0], question)), match[0])

    def power(match: re.Match[str]) -> str:
        exponent = match[2] or terms.term(Number(Fraction(ORDINALS.index(match[1]) + 1)))
        return f"to the power of {exponent}"

    words = re.sub(rf"(?:(?<={Q})|(?<=\))) ?x ?(?={Q}|\( ?(?:\)|{Q}))", " * ", words)
    words = re.sub(r"(\b(?:for|of|variable|find) [a-z]|[a-z]{2}) :", r"\1 ,", words)  # no ratio
    if "=" in words and not re.search(r"\( \)|多少|几|how many", words):  # 4h is no measure
        words = LETTER.sub(letter, words)
    words = re.sub(f"(?<={Q})(?=这个数|某数|它)", ",", words)  # no product
    words = _ORDINAL_POWER.sub(power, _SLOT.sub(slot, words))
    words = _MEASURES.sub(measures, words)
    words = LETTER.sub(letter, _THE_NUMBER.sub(lambda _: terms.term(Unknown()), words))
    words = re.sub(r"π|\bpi\b", lambda _: terms.term(Number(question.wanted.pi, symbol="π")), words)
    for mask, operand in question.reading.masks.items():
        if operand.text.lower() in ("doubled", "tripled"):
            words = words.replace(mask, f"multiply by {mask}")
        elif operand.text.lower() in ("twice", "double", "triple", "thrice"):
            words, is_step = re.subn(rf"{mask} {IT}\b(?! of)", f"multiply by {mask}", words)
            words = words if is_step else words.replace(f"{mask} ", f"{mask} * ")
        elif operand.text.lower() == "half":
            words = re.sub(f"{mask} (?={TERM}|the)", f"{mask} of ", words)
    return words


def _measure(words: str, question: Question) -> Expression:
    """3米20厘米, in the unit that is asked for, or else in the first that the text names."""
    reading = question.reading
    target = question.wanted.unit or next(filter(None, map(reading.unit, reading.operands)), None)
    parts = []
    for operand in reading.operands_in(words):
        leaf = operand.leaf
        if is_share(leaf):  # 1/4米 is no share of anything
            leaf = Number(leaf.value, None, leaf.start)
        if not (part := converted(leaf, reading.unit(operand), target)):
            raise ParseError("the units do not convert")
        parts.append(part)
    return chained("+", parts)
