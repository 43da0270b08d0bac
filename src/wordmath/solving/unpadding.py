"""Taking out of a division the ones with which a model rounds by hand.

A Chinese model that learnt from rounded answers may seat 45 people, 6 to a boat, by
`(45 + 1 + 1) / 6`. The solver rounds in a step of its own, so such padding would round twice.
"""

import re

from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Candidate
from wordmath.solving.rewriting import Symbols, rewritten
from wordmath.text.question import asked_rounding
from wordmath.text.reader import Reading

_UNCOUNTED = re.compile("(?<![位名个])老师[带和与]|一[位名]|和[他她]的")
"""Someone who comes along without a number, and so is a real one."""


def unpad(candidates: list[Candidate], reading: Reading, vocabulary: Vocabulary) -> list[Candidate]:
    rounding = asked_rounding(reading) if reading.language == "zh" else None
    if not rounding or rounding.direction == "nearest" or _UNCOUNTED.search(reading.words):
        return candidates
    if any(o.amount == 1 and o.text.isdigit() for o in reading.operands):
        return candidates
    operators = vocabulary.operators
    plus, minus, divide = map(operators.index, "+-/")
    amounts = [*vocabulary.constants, *(operand.amount for operand in reading.operands)]
    padding = {plus, *(len(operators) + i for i, amount in enumerate(amounts) if amount == 1)}
    towards = plus if rounding.direction == "up" else minus

    def operands(symbols: Symbols) -> tuple[Symbols, Symbols]:
        end, missing = 1, 1
        while missing:
            missing += 1 if symbols[end] < len(operators) else -1
            end += 1
        return symbols[1:end], symbols[end:]

    def bare(symbols: Symbols) -> Symbols:
        if symbols[0] not in (plus, minus):
            return symbols
        left, right = operands(symbols)
        if symbols[0] == towards and padding.issuperset(right):
            return bare(left)
        if symbols[0] == towards == plus and padding.issuperset(left):
            return bare(right)
        return symbols[0], *bare(left), *right

    def rule(symbols: Symbols) -> Symbols:
        if symbols[0] != divide:
            return symbols
        dividend, divisor = operands(symbols)
        return divide, *bare(dividend), *divisor

    return rewritten(candidates, rule, reading, vocabulary)
