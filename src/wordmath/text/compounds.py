"""Measures written in several units, as 4元5角 and "2 hours and 15 minutes" are."""

import re
from dataclasses import replace
from fractions import Fraction

from wordmath.text.numeral import plain_kind
from wordmath.text.reader import NUMBER, Operand, Reading
from wordmath.text.units import SCALES
from wordmath.text.words import cut

Parts = dict[int, int]
"""The places of a measure's operands, each with how many of its unit make the first one's."""

_SCALES = [
    *SCALES.values(),
    SCALES["money"] | {"块": 100, "毛": 10, "分": 1},
    SCALES["time"] | {"分": 60},
]
_NAMES = sorted({name for scale in _SCALES for name in scale}, key=len, reverse=True)
_UNIT = re.compile(rf"(?:个(?=小时))?({'|'.join(_NAMES)})(?:e?s)?(?![a-z级])")
_LINKS = ("", "零", "又", "and")


def joined(reading: Reading) -> tuple[Reading, list[Parts]]:
    """The reading with 4.5元 for 4元5角, and the parts of each of its operands."""
    starts = [operand.token for operand in reading.operands]
    ends = [*starts, len(reading.tokens)]
    after = [reading.tokens[start + 1 : end] for start, end in zip(starts, ends[1:], strict=True)]
    glue = "" if reading.language == "zh" else " "
    units = [_UNIT.match(glue.join(words)) for words in after]
    measures: list[Parts] = []
    for place in range(len(starts)):
        if measures and (divisor := _divisor(measures[-1], place, units, reading.operands)):
            measures[-1][place] = divisor
        else:
            measures.append({place: 1})
    if len(measures) == len(starts):
        return reading, measures
    tokens, operands = list(reading.tokens[: starts[0]]), []
    for parts in measures:
        first, last = min(parts), max(parts)
        operand, words = replace(reading.operands[first], token=len(tokens)), list(after[first])
        if first != last and (unit := units[first]) and (rest := units[last]):
            total = sum((reading.operands[p].amount / d for p, d in parts.items()), Fraction())
            operand = replace(operand, value=total, amount=total, kind=plain_kind(total))
            words = cut(unit[0] + rest.string[rest.end() :], reading.language or "en")
        tokens += [NUMBER, *words]
        operands.append(operand)
    return replace(reading, tokens=tuple(tokens), operands=tuple(operands)), measures


def _divisor(
    parts: Parts, place: int, units: list[re.Match[str] | None], operands: tuple[Operand, ...]
) -> int | None:
    """The operand's entry among the parts before it, if it continues their measure."""
    first, last, own = units[min(parts)], units[place - 1], units[place]
    if not (first and last and own) or last.string[last.end() :].strip() not in _LINKS:
        return None
    before, amount = operands[place - 1], operands[place].amount
    if before.ordinal or before.kind != "integer" or before.amount < 0:
        return None
    for scale in _SCALES:
        if {first[1], last[1], own[1]} <= scale.keys():
            size = scale[own[1]]
            if size < scale[last[1]] and 0 < amount * size < scale[last[1]]:
                return scale[first[1]] // size
    return None
