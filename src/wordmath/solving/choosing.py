"""A problem's options as evidence: the likeliest candidate that is an option wins."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.tree import Operation
from wordmath.arithmetic.units import factor, meanings
from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.reasons import Reason
from wordmath.solving.dimensions import Dimensions
from wordmath.solving.estimating import estimate
from wordmath.solving.finishing import finish
from wordmath.text.clocks import HALF_A_DAY
from wordmath.text.problem import Option, Problem, Question

_DISTRACTOR_ODDS = 0.6
"""The chance that a wrong candidate is an option too. Wrong options are made of likely slips."""
_BAD_OPTIONS_ODDS = 0.05
"""The chance that the right answer is not among the options, as we read them."""
_NONE_OF_THEM_ODDS = 0.5
"""The same, where one option says so."""


def weigh_options(problem: Problem, proposals: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """Each part's candidates again, with their chances now that the options are known."""
    if not problem.options or problem.options[0].fits is not None:
        return proposals
    return tuple(
        proposal if isinstance(proposal, Reason) else _weighed(problem, part, proposal)
        for part, proposal in enumerate(proposals)
    )


def with_margin(problem: Problem, proposals: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """By how much one side wins is the difference of the two, whatever a network makes of it."""
    if not problem.contest or not problem.contest.asks_margin:
        return proposals
    first, second, _, *rest = proposals
    if isinstance(first, Reason) or isinstance(second, Reason):
        return proposals
    smaller, larger = sorted((first[0], second[0]), key=lambda side: side.value)
    margin = replace(
        min(smaller, larger, key=lambda side: side.confidence),
        tree=Operation("-", larger.tree, smaller.tree),
        value=larger.value - smaller.value,
    )
    return (first, second, [margin], *rest)


def matching(problem: Problem, chosen: Sequence[Candidate]) -> list[Option]:
    """The options that give the answer of every part."""
    return [
        option
        for option in problem.options
        if all(_gives(option, problem, part, candidate) for part, candidate in enumerate(chosen))
    ]


def _weighed(problem: Problem, part: int, candidates: list[Candidate]) -> list[Candidate]:
    offered = [any(_gives(o, problem, part, c) for o in problem.options) for c in candidates]
    if not any(offered):
        return candidates
    pairs = list(zip(candidates, offered, strict=True))
    may_lack_it = any(option.is_none_of_them for option in problem.options)
    lacking = _NONE_OF_THEM_ODDS if may_lack_it else _BAD_OPTIONS_ODDS
    odds = [c.confidence * (1 if is_offered else lacking) for c, is_offered in pairs]
    unreached = max(1 - sum(candidate.confidence for candidate in candidates), 0.001)
    total = sum(odds) + unreached * _DISTRACTOR_ODDS
    ranked = sorted(zip(pairs, odds, strict=True), key=lambda row: -row[1])
    if ranked[0][1] < total / 2:  # unless the options themselves are more likely wrong than not
        ranked.sort(key=lambda row: not row[0][1])
    return [replace(candidate, confidence=round(own / total, 3)) for (candidate, _), own in ranked]


def _gives(option: Option, problem: Problem, part: int, candidate: Candidate) -> bool:
    question = problem.questions[part]
    answer, remainder = finish(candidate, question)
    if question.wanted.form == "clock":
        clock = option.clock
        period = 2 * HALF_A_DAY if clock and clock.is_certain else HALF_A_DAY
        return clock is not None and (clock.minutes - answer) % period == 0
    if remainder is not None and len(problem.questions) == 1:
        return option.values == (answer, remainder)
    if len(option.values) != len(problem.questions):
        return False
    value = option.values[part]
    if option.expression:
        return value == candidate.value
    if len(option.values) == 1:
        if not (scale := _in_answers_unit(option.unit, candidate, question)):
            return False
        value *= scale
    rough = estimate(candidate.tree) if question.wanted.is_estimate else None
    return value in (answer, rough)


def _in_answers_unit(unit: str, candidate: Candidate, question: Question) -> Fraction | None:
    """What converts an option; None if it measures something else."""
    if question.wanted.in_tenths and unit == "%":
        return Fraction(10)
    own = question.wanted.unit or Dimensions(question.reading).of(candidate.tree).unit
    given = map(question.reading.unit, question.reading.operands)
    own = own or next((other for other in given if factor(unit, other or "")), None)
    return factor(unit, own) if own and meanings(unit) and meanings(own) else Fraction(1)
