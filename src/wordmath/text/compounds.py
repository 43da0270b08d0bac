"""Measures written in several units, as 4元5角 and "2 hours and 15 minutes" are."""

import re
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.units import UNIT_NAME, factor
from wordmath.patterns import regex
from wordmath.text.numeral import plain_kind
from wordmath.text.reader import NUMBER, Operand, Reading
from wordmath.text.words import cut

_UNIT = regex(rf"(?:个(?=小时))?({UNIT_NAME})(?!级)")
_LINKS = ("", "零", "又", "and")
_DATE_UNITS = ("月", "日")

_Parts = dict[int, int]
"""The places of a measure's operands, each with how many of its unit make the first one's."""


def joined(reading: Reading) -> Reading:
    """The reading with 4.5元 for 4元5角. Such an operand keeps its `parts`."""
    starts = [operand.token for operand in reading.operands]
    ends = [*starts, len(reading.tokens)]
    after = [reading.tokens[start + 1 : end] for start, end in zip(starts, ends[1:], strict=True)]
    glue = "" if reading.is_chinese else " "
    units = [_UNIT.match(glue.join(words)) for words in after]
    measures: list[_Parts] = []
    for place in range(len(starts)):
        if measures and (divisor := _divisor(measures[-1], place, units, reading.operands)):
            measures[-1][place] = divisor
        else:
            measures.append({place: 1})
    if len(measures) == len(starts):
        return reading
    tokens, operands = list(reading.tokens[: starts[0]]), []
    for measure in measures:
        first, last = min(measure), max(measure)
        operand, words = replace(reading.operands[first], token=len(tokens)), list(after[first])
        if first != last and (unit := units[first]) and (rest := units[last]):
            parts = tuple((reading.operands[place], divisor) for place, divisor in measure.items())
            total = sum((part.amount / divisor for part, divisor in parts), Fraction())
            kind = plain_kind(total)
            operand = replace(operand, value=total, amount=total, kind=kind, parts=parts)
            words = cut(unit[0] + rest.string[rest.end() :], "zh" if reading.is_chinese else "en")
        tokens += [NUMBER, *words]
        operands.append(operand)
    return replace(reading, tokens=tuple(tokens), operands=tuple(operands))


def _divisor(
    measure: _Parts, place: int, units: list[re.Match[str] | None], operands: tuple[Operand, ...]
) -> int | None:
    """The operand's entry in the measure before it, if it continues that measure."""
    first, last, own = units[min(measure)], units[place - 1], units[place]
    if not (first and last and own) or last.string[last.end() :].strip() not in _LINKS:
        return None
    before, amount = operands[place - 1], operands[place].amount
    if before.ordinal or before.kind != "integer" or before.amount < 0:
        return None
    if own[1] in _DATE_UNITS or first[1] == "时":  # 2020年3月 and 8时30分 are no lengths of time
        return None
    in_last, in_first = factor(last[1], own[1]), factor(first[1], own[1])
    if in_last and in_first and in_last > 1 and 0 < amount < in_last:
        return int(in_first)
    return None
