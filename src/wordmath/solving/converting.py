"""Putting into an expression the changes of unit that a model left out or never saw."""

from dataclasses import replace
from fractions import Fraction

from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Candidate
from wordmath.solving.rewriting import Symbols, rewritten
from wordmath.text.compounds import Parts
from wordmath.text.reader import Reading
from wordmath.text.units import conversions

FACTORS = frozenset(map(Fraction, (3, 7, 12, 36, 60, 3600, *(10**n for n in range(1, 7)))))
"""A vocabulary needs these among its constants."""
_CONVERTS = FACTORS - {3}


def convert(
    candidates: list[Candidate], reading: Reading, vocabulary: Vocabulary
) -> list[Candidate]:
    """400 米 becomes `400 / 1000` where 千米 are asked for, unless a factor is there already."""
    operators, constants = vocabulary.operators, vocabulary.constants
    rewrites = {}
    for place, factor in conversions(reading).items():
        if (size := max(factor, 1 / factor)) in FACTORS:
            leaf = len(operators) + len(constants) + place
            operator = operators.index("*" if factor > 1 else "/")
            rewrites[leaf] = operator, leaf, len(operators) + constants.index(size)
    if not rewrites:
        return candidates
    own = {len(operators) + constants.index(factor) for factor in _CONVERTS}

    def rule(symbols: Symbols) -> Symbols:
        if not own.isdisjoint(symbols):
            return symbols
        return tuple(new for s in symbols for new in rewrites.get(s, (s,)))

    return rewritten(candidates, rule, reading, vocabulary)


def take_apart(candidate: Candidate, measures: list[Parts], vocabulary: Vocabulary) -> Candidate:
    """A candidate for a joined reading, in the text's own numbers: 4.5 becomes `4 + 5 / 10`."""
    operators, constants = vocabulary.operators, vocabulary.constants
    first = len(operators) + len(constants)

    def written(parts: Parts) -> list[int]:
        symbols = [operators.index("+")] * (len(parts) - 1)
        for place, divisor in parts.items():
            if divisor == 1:
                symbols.append(first + place)
            else:
                factor = len(operators) + constants.index(Fraction(divisor))
                symbols += operators.index("/"), first + place, factor
        return symbols

    groups = ([s] if s < first else written(measures[s - first]) for s in candidate.symbols)
    return replace(candidate, symbols=tuple(symbol for group in groups for symbol in group))
