"""The chance that a key is wrong, from which candidates give it and which slips would.

The weights in evidence.json are fitted by benchmarks/keys.py.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal

from wordmath.arithmetic.printing import for_people, infix, typeset
from wordmath.arithmetic.tree import evaluate, leaves, operations
from wordmath.banks.keys.mistaking import chance_of_copying, chance_of_writing
from wordmath.banks.keys.reaching import MAX_NUMBERS, expression_for, ways_to_use
from wordmath.banks.notes import Note
from wordmath.files import read_json
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.confidence import Features, confidence
from wordmath.solving.dimensions import Dimensions, unlike
from wordmath.solving.finishing import finish
from wordmath.teaching.slips import Slip, find_slip
from wordmath.text.problem import Question

FITS = Path(__file__).with_name("evidence.json")
WRONG_SHARE = 0.1
"""A chance is that in a bank where this share of the keys is wrong."""
_PEN_SLIPS = ("digit", "swapped_digits", "decimal_point")
_WEIGHED = 5
"""So many candidates are asked which wrong keys they would lead to."""

Case = Literal["first", "runner_up", "none"]
"""Which candidate gives the key."""


@dataclass(frozen=True)
class Evidence:
    """On the key to one part of a problem."""

    part: int
    case: Case
    candidate: Candidate | None = None
    features: Features = field(default_factory=dict)
    """Empty where no fit applies, and `chance` holds."""
    chance: float = WRONG_SHARE
    explanation: Note | None = None
    """How the key may have come about, if it is wrong."""


Remark = Evidence | Note
"""A note keeps the key from agreeing."""


@dataclass(frozen=True)
class Fit:
    weights: dict[str, dict[str, float]]
    """Of a logistic model for each case."""
    agrees_below: float
    disagrees_above: float

    def chance(self, evidence: Evidence) -> float:
        if not evidence.features:
            return evidence.chance
        return confidence(evidence.features, self.weights[evidence.case])


@cache
def bundled_fit(language: str) -> Fit:
    return Fit(**read_json(FITS)[language])


def among_few(
    analysis: Analysis, part: int, gives_key: Callable[[Candidate], bool], wrong_keys: int
) -> Evidence:
    """For the kinds of key that the fit has not seen: Bayes' rule on the candidates' confidences,
    where a wrong key is any of `wrong_keys` others."""
    candidates = analysis.candidates(part)
    giving = [candidate for candidate in candidates if gives_key(candidate)]
    unreached = max(1 - sum(candidate.confidence for candidate in candidates), 0.001)
    is_right = sum(candidate.confidence for candidate in giving) + unreached / (10 * wrong_keys)
    case: Case = "none" if not giving else "first" if giving[0] is candidates[0] else "runner_up"
    right, wrong = (1 - WRONG_SHARE) * is_right, WRONG_SHARE * max(1 - is_right, 0) / wrong_keys
    return Evidence(part, case, giving[0] if giving else None, chance=wrong / (right + wrong))


def on_value(
    part: int,
    question: Question,
    candidates: Sequence[Candidate],
    reached: Candidate | None,
    value: Fraction,
) -> Evidence:
    """`value` is the key in the answer's unit, and `reached` the candidate that gives it."""
    first = candidates[0]
    features = {
        "bias": 1.0,
        "first_confidence": _log_odds(first.confidence),
        "first_probability": _log_odds(first.probability),
        "as_wrong_key": math.log(_as_wrong_key(value, candidates, reached)),
    }
    if reached:
        features |= _of_candidate(reached, question)
    if reached is first:
        return Evidence(part, "first", first, features)
    answer = finish(first, question).answer
    numbers = [operand.leaf for operand in question.joined.operands]
    slip = find_slip(first.tree, value, numbers, answer)
    features |= _of_key(value, answer, slip, question)
    explanation = explained(slip)
    if reached:
        features["confidence"] = _log_odds(reached.confidence)
        features["probability"] = _log_odds(reached.probability)
        features["rank"] = math.log(candidates.index(reached))
        features["fewer_steps"] = _steps(reached) < _steps(first)
        return Evidence(part, "runner_up", reached, features, explanation=explanation)
    way = next((way for way, used in ways_to_use(question) if expression_for(value, used)), None)
    is_searched = len(numbers) <= MAX_NUMBERS
    features |= {
        "from_all_numbers": way == "all",
        "from_one_more": way == "one_more",
        "from_some_numbers": way == "some",
        "many_numbers": len(numbers) >= MAX_NUMBERS - 1,
        "unsearched": _log_odds(max(1 - sum(c.probability for c in candidates), 1e-3)),
        "first_steps": math.log1p(_steps(first)),
        "first_unused": _unused(first, question),
        "distance": min(abs(math.log(abs(value / answer))), 4) if value and answer else 4,
    }
    if not explanation and is_searched and not way:
        explanation = Note("no_way")
    return Evidence(part, "none", None, features, explanation=explanation)


def explained(slip: Slip | None) -> Note | None:
    """Any two numbers below 10 differ in one digit, so that explains nothing."""
    if not slip or (slip.code == "digit" and len(str(evaluate(slip.right))) == 1):
        return None
    if slip.code in (*_PEN_SLIPS, "not_rounded"):
        return Note(f"slip_{slip.code}", (for_people(evaluate(slip.right), "decimal"),))
    return Note(f"slip_{slip.code}", (typeset(infix(slip.right)), typeset(infix(slip.wrong))))


def _as_wrong_key(
    value: Fraction, candidates: Sequence[Candidate], reached: Candidate | None
) -> float:
    """The chance that a wrong key would be this value. Any of the likeliest may be right."""
    first, *others = (own for own in candidates[:_WEIGHED] if not own.is_far_fetched)
    spread = [math.sqrt(other.probability) for other in others]  # networks are too sure
    chances = [
        first.confidence,
        *((1 - first.confidence) * s / (sum(spread) + 1e-9) for s in spread),
    ]
    return chance_of_copying(value) + sum(
        chance * chance_of_writing(value, candidate.tree)
        for chance, candidate in zip(chances, [first, *others], strict=True)
        if candidate is not reached
    )


def _of_candidate(candidate: Candidate, question: Question) -> Features:
    dimensions = Dimensions(question.reading)
    used = [leaf.start for leaf in leaves(candidate.tree) if leaf.start is not None]
    return {
        "least_vote": _log_odds(min(candidate.votes)),
        "reused": min(len(used) - len(set(used)), 2),
        "adds_unlike_units": any(map(dimensions.clashes, operations(candidate.tree))),
        "wrong_unit": unlike(dimensions.of(candidate.tree).unit, question.wanted.unit),
        "unused": _unused(candidate, question),
        "steps": math.log1p(_steps(candidate)),
        "constants": min(sum(leaf.start is None for leaf in leaves(candidate.tree)), 2),
        "size": min(math.log10(1 + abs(candidate.value)), 3),
        "not_whole": _is_broken(finish(candidate, question).answer, question),
    }


def _of_key(value: Fraction, answer: Fraction, slip: Slip | None, question: Question) -> Features:
    code = slip.code if slip else None
    return {
        "slip_of_the_pen": code in _PEN_SLIPS,
        "step_missing": code in ("step_missing", "conversion"),
        "wrong_operation": code == "wrong_operation",
        "not_whole": _is_broken(value, question),
        "first_not_whole": _is_broken(answer, question),
        "size": min(math.log10(1 + abs(value)), 3),
    }


def _is_broken(value: Fraction, question: Question) -> bool:
    """Whole numbers seldom make a problem whose answer is not whole."""
    is_plain = question.wanted.form is None and value.denominator > 1
    return is_plain and all(o.amount.denominator == 1 for o in question.reading.operands)


def _unused(candidate: Candidate, question: Question) -> int:
    operands = question.joined.operands
    needed = {o.amount for o in operands if not o.ordinal and any(map(str.isdigit, o.text))}
    return min(len(needed.difference(leaf.value for leaf in leaves(candidate.tree))), 2)


def _steps(candidate: Candidate) -> int:
    return sum(1 for _ in operations(candidate.tree))


def _log_odds(chance: float) -> float:
    bounded = min(max(chance, 1e-6), 1 - 1e-3)
    return math.log(bounded / (1 - bounded))
