"""Practice problems: the same problem with other numbers, answered by the original's tree."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from wordmath.errors import WordmathError
from wordmath.proposers.exact import ExactProposer
from wordmath.solving.analysis import Analysis
from wordmath.solving.finishing import finish
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver
from wordmath.teaching.goals import Expected, Goal, settle
from wordmath.teaching.options import can_be_renewed, with_new_options
from wordmath.teaching.template import Template

DEFAULT_COUNT = 5
MAX_COUNT = 100
_MIN_RIVAL = 0.05
_TRIES_EACH = 20
_PATIENCE = 40
"""After this many fruitless tries in a row, the next round begins."""


class _Round(NamedTuple):
    """Each round asks for less than the one before."""

    choices: int
    """How many values each number chooses from; the more, the less round they are."""
    keep: float = 0.0
    """Each number's chance to stay as it is."""
    needs_new_answer: bool = False


_ROUNDS = (
    _Round(6, needs_new_answer=True),
    _Round(6, 0.3, needs_new_answer=True),
    _Round(40, needs_new_answer=True),
    _Round(40, 0.3),
    _Round(200, 0.6),
)


@dataclass(frozen=True, kw_only=True)
class PracticeProblem(Solution):
    text: str

    def __str__(self) -> str:
        text = "".join(filter(str.isprintable, " ".join(self.text.split())))
        return f"{f'Problem {self.id}:':<12}{text}\n{super().__str__()}"


def practice(
    text: str,
    count: int = DEFAULT_COUNT,
    seed: int = 0,
    expected: Expected = None,
    *,
    solver: Solver | None = None,
) -> list[PracticeProblem]:
    """Up to `count` different problems like `text`, the same ones for the same seed.

    There are fewer only where no more numbers fit. A `WordmathError` says why there are none.
    """
    if not isinstance(count, int) or not 1 <= count <= MAX_COUNT:
        raise WordmathError(f"the count must be from 1 to {MAX_COUNT}, not {count}")
    solver = solver or Solver.load()
    goal = settle(solver, text, expected)
    _refuse_unless_known(goal)
    rng = random.Random(seed)
    found: list[PracticeProblem] = []
    tried, tries_left = {text}, _PATIENCE * len(_ROUNDS) + _TRIES_EACH * count
    for choices, keep, needs_new_answer in _ROUNDS:
        template, failures = Template(goal.analysis, choices), 0
        while template.has_slots and len(found) < count and failures < _PATIENCE and tries_left:
            failures, tries_left = failures + 1, tries_left - 1
            amounts = template.draw(rng, keep)
            if not amounts or not (new := template.text_with(amounts)) or new in tried:
                continue
            problem = _solved(new, amounts, template, goal, solver, rng)
            answers = [own.answer for own in (goal.solution, *found)]
            if problem and needs_new_answer and problem.answer in answers:
                continue
            tried.add(new)
            if problem:
                found.append(replace(problem, id=len(found) + 1))
                failures = 0
        if len(found) == count:
            break
    if not found:
        message = "no other numbers fit this problem: its own are facts, or nothing else comes out"
        raise WordmathError(f"{message} evenly", code="no_other_numbers")
    return found


def _refuse_unless_known(goal: Goal) -> None:
    solution = goal.solution
    if solution.reason_code not in (None, "low_confidence"):
        raise WordmathError(f"the problem is not solved: {solution.reason}", code="not_solved")
    if not goal.is_sure:
        message = f"the problem is not solved: {solution.reason}; give its expected answer"
        raise WordmathError(message, code="not_solved")
    is_confirmed = len(goal.targets) == len(solution.parts) and all(
        target.candidate and finish(target.candidate, target.question).answer == target.answer
        for target in goal.targets
    )
    if not is_confirmed or goal.is_hunch or _is_ambiguous(goal):
        message = "the expected answer confirms no one way of solving the problem"
        raise WordmathError(message, code="not_confirmed")
    if not can_be_renewed(goal.problem):
        raise WordmathError("its options are no plain numbers", code="no_other_numbers")


def _is_ambiguous(goal: Goal) -> bool:
    """A key cannot choose between `96 ÷ 8` and `(96 + 4) ÷ 8`, where both are rounded to 12."""
    return goal.solution.status != "solved" and any(
        finish(other, target.question).answer == target.answer and other.confidence >= _MIN_RIVAL
        for part, target in enumerate(goal.targets)
        for other in goal.analysis.candidates(part)[1:]
    )


def _solved(
    text: str,
    amounts: dict[int, Fraction],
    template: Template,
    goal: Goal,
    solver: Solver,
    rng: random.Random,
) -> PracticeProblem | None:
    """None if anything speaks against the new problem."""
    solution = _explained(text, amounts, template, solver)
    old, letter = goal.solution.answer, goal.solution.choice
    if solution and letter and old and solution.answer:
        text = with_new_options(text, goal.problem, letter, solution.answer / old, rng) or ""
        solution = _explained(text, amounts, template, solver) if text else None
    is_solved = solution and solution.status == "solved"
    return PracticeProblem(**vars(solution), text=text) if is_solved else None


def _explained(
    text: str, amounts: dict[int, Fraction], template: Template, solver: Solver
) -> Solution | None:
    problem = solver.read(text)
    if not (candidates := template.candidates_for(problem, amounts)):
        return None
    for candidate, question in zip(candidates, problem.questions, strict=True):
        if candidate.source == "rule":  # its tree may hold for the old numbers alone
            [again] = ExactProposer().propose([question])
            if not isinstance(again, list) or [own.value for own in again] != [candidate.value]:
                return None
    proposals = tuple([candidate] for candidate in candidates)
    return Analysis(problem, proposals, min_confidence=0).solution()
