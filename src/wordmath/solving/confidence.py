"""The chance that the best candidate is right: a logistic model over signs of trouble."""

import math
from collections.abc import Mapping, Sequence

from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Candidate
from wordmath.text.question import asks_for_count, asks_roughly
from wordmath.text.reader import Reading
from wordmath.text.units import conversions

UNCALIBRATED = {"log_odds": 1.0}
_SURE = 1e-4


def signs(
    candidates: Sequence[Candidate], reading: Reading, vocabulary: Vocabulary
) -> dict[str, float]:
    """Stored models weigh these by name: add new ones, and keep the meaning of the old."""
    best = candidates[0]
    amounts = [operand.amount for operand in reading.operands]
    first = len(vocabulary.operators) + len(vocabulary.constants)
    used = [amounts[symbol - first] for symbol in best.symbols if symbol >= first]
    needed = {o.amount for o in reading.operands if not o.ordinal and any(map(str.isdigit, o.text))}
    unknown = sum(token not in vocabulary.word_ids for token in reading.tokens)
    return {
        "bias": 1.0,
        "log_odds": _log_odds(best.probability),
        "least_log_odds": 0.0 if best.least is None else _log_odds(best.least),
        "runner_up": max((other.probability for other in candidates[1:]), default=0.0),
        "unknown_words": min(10 * unknown / len(reading.tokens), 5),
        "unused_quantities": min(len(needed.difference(used)), 3),
        "reused_quantities": min(sum(used.count(a) > amounts.count(a) for a in set(used)), 3),
        "operators": math.log1p(len(best.symbols) // 2),
        "length": math.log(len(reading.tokens) / 30),
        "quantities": math.log(len(amounts) / 3),
        "no_operator": len(best.symbols) == 1,
        "not_positive": best.answer <= 0,
        "not_whole": best.answer.denominator > 1 and all(a.denominator == 1 for a in amounts),
        "not_decimal": 10**4 % best.answer.denominator != 0,
        "split_count": best.value.denominator > 1 and asks_for_count(reading),
        "rounded": best.answer != best.value,
        "estimate": asks_roughly(reading),
        "mixed_units": bool(conversions(reading)),
    }


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, _SURE), 1 - _SURE)
    return math.log(bounded / (1 - bounded))


def confidence(found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    score = sum(weights.get(name, 0.0) * value for name, value in found.items())
    return (1 + math.tanh(score / 2)) / 2
