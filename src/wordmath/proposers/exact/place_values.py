"""A number from its places, as in 3个百和5个一, and what one of its digits is worth."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, Operation, chained
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact import frames
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_POWERS = {
    **{
        "一": 0,
        "个": 0,
        "十": 1,
        "百": 2,
        "千": 3,
        "万": 4,
        "十万": 5,
        "百万": 6,
        "千万": 7,
        "亿": 8,
    },
    **{"十分": -1, "百分": -2, "千分": -3},
    **{"one": 0, "unit": 0, "ten": 1, "hundred": 2, "thousand": 3, "million": 6},
    **{"tenth": -1, "hundredth": -2, "thousandth": -3},
}
_PLACE = "|".join(sorted(_POWERS, key=len, reverse=True))
_MAY_HAVE_PLACES = regex(r"组成|位上?的?数?字?[是为]|个[十百千]|\b(?:ones|tens|hundreds|digit)\b")
_PART = regex(
    rf"(?P<place>{_PLACE})(?:位上?的?(?:数字?)?[是为]|s (?:digit|place) is )(?P<digit>{Q})"
    rf"|(?P<count>{Q})(?:(?:个| )(?P<size>{Q})(?: (?P<scale>thousand)s)?"
    rf"|(?:个| in the | )(?P<name>{_PLACE})(?:s?(?: place| column)?\b|(?![a-z])))?"
)
_CHINESE_FRAME = regex(
    r"(?:[一这]个|[两三四五六]位|最高位|[它是由和与的有了个]|[小整]?数|组成|合起来|写作|多少|里面|[,.、:])*"
)
_ENGLISH_FRAME = frames.ENGLISH | set(
    "what is am are made makes make composed consists formed equal equals same digit".split()
)
_DIGIT = regex(
    rf"^what (?:is the value of|does) (?:the )?(?:digit )?({Q}) (?:(?:represent|stand for) )?"
    rf"in (?:the number )?({Q})$"
)


def place_values(question: Question) -> Candidate | None:
    reading = question.reading
    if digit := _DIGIT.match(reading.words):
        return _worth(digit[1], digit[2], reading)
    if not _MAY_HAVE_PLACES.search(reading.words) or "多少个" in reading.words:
        return None
    words = re.sub(f"{Q}(?=位小?数| - digit)", "", reading.words)
    rest, parts = _PART.sub("", words), [_part(m, reading) for m in _PART.finditer(words)]
    if reading.is_chinese:
        is_understood = bool(_CHINESE_FRAME.fullmatch(rest))
    else:
        is_understood = set(re.findall(r"[^ ,.+=()]+", rest)) <= _ENGLISH_FRAME
    terms = [part for part in parts if part]
    if not is_understood or len(terms) < max(len(parts), 1):
        return None
    candidate = found(chained("+", terms))
    if length := re.search(f"({Q})(?:位数| - digit)", reading.words):  # no place may be missing
        return candidate if reading.masks[length[1]].amount == len(terms) else None
    return candidate


def _part(match: re.Match[str], reading: Reading) -> Expression | None:
    """The reader takes "4 tenths" and "1 hundred" for one number."""
    count = reading.masks[match["count"] or match["digit"]]
    if name := match["name"] or match["place"]:
        return Operation("*", count.leaf, Number(Fraction(10) ** _POWERS[name]))
    if match["size"]:
        size = reading.masks[match["size"]].amount * (1000 if match["scale"] else 1)
        is_place = re.fullmatch("10*|1/10+", str(size))
        return Operation("*", count.leaf, Number(size)) if is_place else None
    return Number(count.amount, start=count.start) if re.search(_PLACE, count.text) else None


def _worth(digit: str, number: str, reading: Reading) -> Candidate | None:
    own, written = reading.masks[digit], reading.masks[number].text.replace(",", "")
    if len(own.text) != 1 or written.count(own.text) != 1 or not re.fullmatch(r"[\d.]+", written):
        return None
    size = Fraction(re.sub(r"\d", lambda other: str(int(other[0] == own.text)), written))
    return found(Operation("*", own.leaf, Number(size)))


RULE = ExactRule(
    "place_values",
    place_values,
    {
        "由5个千和6个十组成的数是（ ）。": "5 * 1000 + 6 * 10",
        "一个数由3个一和2个十分之一组成，这个数是多少？": "3 * 1 + 2 * 0.1",
        "一个两位数，十位上是4，个位上是7，这个数是（ ）。": "4 * 10 + 7 * 1",
        "What number is made of 3 hundreds, 2 ones and 4 tenths?": "3 * 100 + 2 * 1 + 0.4",
        "What is the value of the digit 7 in 4,732?": "7 * 100",
        "一个两位数，十位上是4，个位上的数比十位大3，这个数是多少？": None,
        "What is 3 hundreds minus 5 tens?": None,
    },
)
