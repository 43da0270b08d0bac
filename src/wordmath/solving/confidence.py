"""The chance that a candidate is right: a logistic model over signs of trouble."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from wordmath.arithmetic.tree import evaluate, leaves, operations
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.candidate import Candidate
from wordmath.solving.dimensions import Dimensions, unlike
from wordmath.solving.finishing import finish
from wordmath.text.problem import Question

UNCALIBRATED = {"log_odds": 1.0}
MIN_RUNNER_UP_RATIO = 0.02
"""A candidate may win if it is at least so likely, beside the likeliest."""
_SURE = 1e-4

Features = dict[str, float]


def contenders(
    candidates: Sequence[Candidate], question: Question, vocabulary: Vocabulary, reranks: bool
) -> list[tuple[Candidate, Features]]:
    """The candidates that may win, with their features: the first, and perhaps its close rivals."""
    first, *others = candidates
    least = MIN_RUNNER_UP_RATIO * first.probability
    rivals = [other for other in others if reranks and other.probability > least]
    shared, dimensions = _question_features(question, vocabulary), Dimensions(question.reading)
    # A network that finds a fact lacking gives its probability to a tree with no value.
    shared["no_answer"] = max(1 - sum(candidate.votes[0] for candidate in candidates), 0.0)
    shared["one_network"] = len(first.votes) == 1
    return [
        (candidate, shared | _candidate_features(candidate, candidates, question, dimensions))
        for candidate in (first, *rivals)
    ]


def weigh(
    candidates: Sequence[Candidate],
    found: Sequence[tuple[Candidate, Features]],
    weights: Mapping[str, float],
) -> list[Candidate]:
    """The contender with the highest confidence, then the other candidates.

    The remaining `1 - confidence` is split among those, in proportion to their probabilities. Part
    of it goes to what the search did not reach.
    """
    chance, best = max(((confidence(f, weights), c) for c, f in found), key=lambda pair: pair[0])
    chance, others = round(chance, 3), [other for other in candidates if other is not best]
    rest = max(1 - best.probability, sum(other.probability for other in others), 1e-9)
    return [
        replace(best, confidence=chance),
        *(replace(c, confidence=min((1 - chance) * c.probability / rest, chance)) for c in others),
    ]


def confidence(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """Stored models weigh the features by name: add new ones, and keep the meaning of the old."""
    score = sum(weights.get(name, 0.0) * value for name, value in features.items())
    return (1 + math.tanh(score / 2)) / 2


def _question_features(question: Question, vocabulary: Vocabulary) -> Features:
    reading = question.reading
    unknown = sum(token not in vocabulary.word_ids for token in reading.tokens)
    return {
        "bias": 1.0,
        "unknown_words": min(10 * unknown / len(reading.tokens), 5),
        "length": math.log(len(reading.tokens) / 30),
        "quantities": math.log(len(reading.operands) / 3),
        "estimate": question.wanted.is_estimate,
        "mixed_units": bool(question.conversions),
    }


def _candidate_features(
    candidate: Candidate,
    candidates: Sequence[Candidate],
    question: Question,
    dimensions: Dimensions,
) -> Features:
    operands, answer = question.reading.operands, finish(candidate, question).answer
    amounts = [o.amount.as_integer_ratio() for o in operands]  # far quicker to compare and hash
    own = list(leaves(candidate.tree))
    used = [leaf.value.as_integer_ratio() for leaf in own if leaf.start is not None]
    needed = {
        amount
        for amount, operand in zip(amounts, operands, strict=True)
        if not operand.ordinal and any(map(str.isdigit, operand.text))
    }
    all_whole = all(denominator == 1 for _, denominator in amounts)
    steps = list(operations(candidate.tree))
    results = [evaluate(step) for step in steps[:-1]]
    starts = {leaf.start for leaf in own}
    is_sum = all(step.operator in "+-" for step in steps)
    others = (other.probability for other in candidates if other is not candidate)
    return {
        "log_odds": _log_odds(candidate.probability),
        "least_log_odds": _log_odds(min(candidate.votes)),
        "runner_up": max(others, default=0.0),
        "unused_quantities": min(len(needed.difference(used)), 3),
        "reused_quantities": min(sum(used.count(a) > amounts.count(a) for a in set(used)), 3),
        "operators": math.log1p(len(steps)),
        "no_operator": not steps,
        "not_positive": answer <= 0,
        "not_whole": answer.denominator > 1 and all_whole,
        "not_decimal": 10**4 % answer.denominator != 0,
        "split_count": candidate.value.denominator > 1 and question.wanted.is_count,
        "rounded": answer != candidate.value,
        "adds_unlike_units": any(map(dimensions.clashes, steps)),
        "leaves_out_named": bool(question.named - starts),
        "adds_unnamed": len(question.named) > 1
        and is_sum
        and bool(starts - question.named - {None}),
        "negative_step": any(result < 0 for result in results),
        "broken_step": any(r.denominator > 1 for r in results) and all_whole,
        "constants": min(len(own) - len(used), 3),
        "wrong_unit": unlike(dimensions.of(candidate.tree).unit, question.wanted.unit),
    }


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, _SURE), 1 - _SURE)
    return math.log(bounded / (1 - bounded))
