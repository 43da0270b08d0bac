"""Signs that a story's facts cannot all be true."""

import re

from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Reading

_OF_THEM = regex(
    rf"^[^.]*?({Q}) ([a-z]+) [,.] ({Q}) of (?:them|the \2) (?:are|is)\b"
    rf"|^[^,.]*?({Q})([人名]),其中[男女]生有?({Q})[人名]"
)
_LEAVES = regex(rf"(?:除以|divided by) ?({Q})[^.]*(?:余数?[是为]?|remainder(?: of| is)? )({Q})")
_PAYS = regex(rf"(?:付[了给出]?(?:售货员)?|(?:pays|paid) with an? [$£] )({Q})")


def is_impossible(reading: Reading) -> bool:
    """A part is greater than its whole, a remainder than its divisor, or a price than what is paid
    for it; a side is negative; or three sides make no triangle."""
    words, amounts = reading.words, sorted(operand.amount for operand in reading.operands)
    if amounts[0] < 0 and re.search(
        rf"(?:边长|[半直]径|side|radius|length|width)[是为 ofis]*{Q}", words
    ):
        return True
    if (left := _LEAVES.search(words)) and words.count("除以") + words.count("divided") == 1:
        return reading.masks[left[2]].amount >= reading.masks[left[1]].amount
    if len(amounts) == 2 and re.search("找|change", words) and (paid := _PAYS.search(words)):
        units = {reading.unit(operand) for operand in reading.operands}
        asks_change = re.search("找回?(?:多少|几)|(?:much|the|his|her) change(?! is| was)", words)
        return bool(asks_change) and len(units) == 1 and reading.masks[paid[1]].amount < amounts[1]
    if len(amounts) == 2 and (part := _OF_THEM.search(words)):
        whole, own = reading.operands_in(part[0])
        return own.amount > whole.amount
    sides = (
        re.search(
            rf"(?:三角形的?(?:{Q}|三)条?边长?分别[是为长]|triangle (?:has|with) sides (?:of )?)"
            rf"{Q}[^.]{{1,14}}{Q}[^.]{{1,18}}{Q}",
            words,
        )
        if "三角" in words or "triangle" in words
        else None
    )
    if not sides:
        return False
    lengths = reading.operands_in(sides[0])[-3:]
    short, middle, long = sorted(length.amount for length in lengths)
    return short + middle <= long and len(set(map(reading.unit, lengths))) == 1
