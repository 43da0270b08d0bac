"""What is known to be right: the solver's answer, or the candidate that the caller's key picks."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, ExpressionError, evaluate
from wordmath.arithmetic.units import factor
from wordmath.errors import WordmathError
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.estimating import estimate
from wordmath.solving.finishing import finish
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver
from wordmath.tables.cells import shown
from wordmath.teaching.conclusions import Conclusion, read_conclusion
from wordmath.teaching.written import read_working
from wordmath.text.clocks import HALF_A_DAY, find_clocks
from wordmath.text.keys import Key, read_key
from wordmath.text.problem import Problem, Question

Expected = str | int | float | Fraction | None
_Keyed = tuple[Key, Fraction | None]
"""A key and its remainder."""


@dataclass(frozen=True)
class Target:
    """The answer to one of the things asked."""

    question: Question
    answer: Fraction
    candidate: Candidate | None
    """None where the caller's key fits none of ours."""
    remainder: Fraction | None = None
    unit: str | None = None
    rivals: tuple[Candidate, ...] = ()
    """Our other candidates, unless the caller has ruled them out."""

    @property
    def tree(self) -> Expression | None:
        return self.candidate.tree if self.candidate else None

    @property
    def exact(self) -> Fraction:
        """Before any rounding."""
        return self.candidate.value if self.candidate else self.answer


@dataclass(frozen=True)
class Goal:
    analysis: Analysis
    """With the candidates that the key picks first."""
    solution: Solution
    targets: tuple[Target, ...]
    conclusion: Conclusion | None
    """The letter, the yes or no, or the winner, where one is asked for."""
    is_sure: bool
    """The problem is solved, or the caller knows its answer."""
    is_hunch: bool = False
    """The caller gave a yes or a no, which confirms none of our numbers behind it."""

    @property
    def problem(self) -> Problem:
        return self.analysis.problem

    @property
    def has_clocks(self) -> bool:
        """Whether `8:30` in a working is a time of day."""
        return any(find_clocks(question.reading) for question in self.problem.questions)


def settle(solver: Solver, text: str, expected: Expected) -> Goal:
    """A second opinion, if the solver has one, is asked only where the caller gives no key."""
    analysis = next(solver.analyse([text]))
    written = "" if expected is None else shown(expected).strip()
    goal = _our_own(analysis)
    if written:
        return _with_key(goal, written)
    return goal if goal.is_sure or not solver.endpoint else _our_own(*solver.consult([analysis]))


def _with_key(own: Goal, written: str) -> Goal:
    """A key to the first part alone leaves the others to us."""
    problem, analysis = own.problem, own.analysis
    conclusion = read_conclusion(written, problem)
    option = next((o for o in problem.options if o.letter == conclusion), None)
    if option and option.clock and problem.questions[0].wanted.form == "clock":
        keys: list[_Keyed] = [(Key(Fraction(option.clock.minutes)), None)]
    elif option and len(option.values) == len(problem.questions):
        keys = [(Key(value, unit=option.unit), None) for value in option.values]
    elif conclusion is not None:
        targets = own.targets if own.conclusion == conclusion else ()
        is_hunch = not (targets and own.is_sure)
        return replace(own, targets=targets, conclusion=conclusion, is_sure=True, is_hunch=is_hunch)
    else:
        keys = _keys(written, problem)
    targets = tuple(_picked(analysis, part, *key) for part, key in enumerate(keys))
    for part, target in enumerate(targets):
        analysis = analysis.preferring(target.candidate, part) if target.candidate else analysis
    solution, count = analysis.solution(), len(targets)
    targets += own.targets[count:]
    if conclusion is None and all(target.candidate for target in targets):
        conclusion = _conclusion(solution, problem)
    is_sure = len(targets) == len(problem.questions) and all(
        part.status == "solved" for part in solution.parts[count:]
    )
    return Goal(analysis, solution, targets, conclusion, is_sure)


def _our_own(analysis: Analysis) -> Goal:
    solution = analysis.solution()
    targets = []
    for place, part in enumerate(solution.parts):
        best, *rivals = analysis.candidates(place)
        question = analysis.problem.questions[place]
        targets.append(Target(question, part.answer, best, part.remainder, part.unit, (*rivals,)))
    conclusion = _conclusion(solution, analysis.problem)
    return Goal(analysis, solution, tuple(targets), conclusion, solution.status == "solved")


def _conclusion(solution: Solution, problem: Problem) -> Conclusion | None:
    if problem.contest and not solution.choice and solution.answer_text:
        return re.split("；|; ", solution.answer_text)[-1]
    return solution.choice or solution.truth


def _keys(written: str, problem: Problem) -> list[_Keyed]:
    """One for each thing asked, or for the first alone."""
    clocks = any(question.wanted.form == "clock" for question in problem.questions)
    failure = "it does not have one number for each thing asked"
    if not clocks:
        try:
            return [(read_key(written), None)]
        except ExpressionError as error:
            failure = str(error) if len(problem.questions) == 1 else failure
    with suppress(ExpressionError):
        lines = read_working(written, clocks)
        sides = [chain[-1] for line in lines for chain in line.chains]
        keys = [(Key(evaluate(side.tree), unit=side.unit or ""), side.remainder) for side in sides]
        if len(keys) == 2 and len(problem.questions) == 1 and problem.questions[0].wanted.remainder:
            return [(keys[0][0], keys[1][0].value)]
        if len(keys) == len(problem.questions):
            return keys
    raise WordmathError(f"the expected answer cannot be read: {failure}", code="unreadable_key")


def _picked(analysis: Analysis, part: int, key: Key, remainder: Fraction | None) -> Target:
    """The likeliest candidate that gives the key, as it is or in another unit or rounding."""
    question = analysis.problem.questions[part]
    wanted, candidates = question.wanted, analysis.candidates(part)
    unit = wanted.unit or (key.unit if key.unit not in "%:" else None)
    for candidate in candidates:
        final = finish(candidate, question)
        is_same = any(key.matches(value) for value in _readings(final.answer, key, question))
        is_same = is_same or (wanted.is_estimate and key.value == estimate(candidate.tree))
        if is_same and remainder in (None, final.remainder):
            return Target(question, final.answer, candidate, final.remainder, unit)
    for candidate in candidates:
        is_rounded = key.value in (math.floor(candidate.value), math.ceil(candidate.value))
        if key.matches(candidate.value) or (is_rounded and (wanted.is_count or wanted.rounding)):
            return Target(question, key.value, candidate, remainder, unit)
    size = factor(key.unit, unit or "") or 1
    return Target(question, key.value * size, None, remainder, unit)


def _readings(answer: Fraction, key: Key, question: Question) -> Iterator[Fraction]:
    """The answer as a key may give it: 75 for 75%, 35000 for 3.5万, or 2千米 for 2000米."""
    wanted = question.wanted
    yield answer * key.scale if (wanted.unit or "")[:1] in ("万", "亿") else answer
    if size := factor(wanted.unit or "", key.unit):
        yield answer * size
    if wanted.form == "percent" and key.unit != "%":
        yield answer * 100
    if wanted.in_tenths:
        yield answer / 10
    if wanted.form == "clock":
        yield from (answer - HALF_A_DAY, answer / 60, (answer - HALF_A_DAY) / 60)
