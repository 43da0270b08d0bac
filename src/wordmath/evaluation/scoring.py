"""Scores for the solutions of any solver. Every problem is in the denominator."""

import hashlib
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import ExpressionError, Operation, evaluate
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.twins import fingerprints
from wordmath.evaluation.correctness import answers, same_equation
from wordmath.evaluation.statistics import score
from wordmath.evaluation.topics import TOPICS, topic
from wordmath.features.targets import align, preorder
from wordmath.solving.solution import Solution
from wordmath.text.posing import read_problem

BREAKDOWNS = {
    "topic": TOPICS,
    "numerals": ("≤1", "2", "3", "4", "5", "6", "≥7"),
    "length": ("≤3", "5", "7", "9", "≥11", "unknown"),
}
_THRESHOLDS = (*(step / 10 for step in range(8)), 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.99)


@dataclass(frozen=True)
class Outcome:
    problem: LabelledProblem
    solution: Solution
    right: bool
    equation_right: bool
    has_twin: bool
    filtered: bool
    """It passes NumS2T's filter: its equation calculates something, and gives its answer."""
    groups: dict[str, str]

    def to_dict(self) -> dict[str, Any]:
        problem = self.problem
        return self.solution.to_dict() | {
            "id": problem.id,
            "text": problem.text,
            "gold_answer": None if problem.answer is None else str(problem.answer),
            "gold_equation": problem.equation and infix(problem.equation),
            "right": self.right,
            "equation_right": self.equation_right,
            "has_twin": self.has_twin,
            **self.groups,
        }


def judge(problem: LabelledProblem, solution: Solution, trained_on: Container[int]) -> Outcome:
    """`trained_on` has the fingerprints of the training problems."""
    operands = read_problem(problem.text).operands
    tree = parse(solution.expression) if solution.expression else None
    values = (solution.answer, evaluate(tree)) if tree and solution.answer is not None else ()
    right = solution.status != "solved" if problem.is_unanswerable else answers(problem, *values)
    length, equation_right, filtered = "unknown", False, False
    if (gold := problem.equation) and not problem.is_unanswerable:
        try:
            symbols = len(preorder(align(gold, operands)))
            length = BREAKDOWNS["length"][min(max(symbols // 2 - 1, 0), 4)]
            filtered = (
                isinstance(gold, Operation) and symbols > 1 and answers(problem, evaluate(gold))
            )
            equation_right = bool(tree and same_equation(tree, gold, operands))
        except ExpressionError:
            pass
    numerals = BREAKDOWNS["numerals"][min(max(sum(not o.ordinal for o in operands) - 1, 0), 6)]
    groups = {"topic": topic(problem.text), "numerals": numerals, "length": length}
    return Outcome(
        problem,
        solution,
        right,
        equation_right,
        any(mark in trained_on for mark in fingerprints(problem.text)),
        filtered,
        groups,
    )


def summarize(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    texts = ascii([outcome.problem.text for outcome in outcomes])
    has_equations = any(o.problem.equation and not o.problem.is_unanswerable for o in outcomes)
    return {
        **score([o.right for o in outcomes]),
        "equation": score([o.equation_right for o in outcomes if has_equations]),
        "without_twins": score([o.right for o in outcomes if not o.has_twin]),
        "filtered": score([o.right for o in outcomes if o.filtered]),
        "solved": score([o.right for o in outcomes if o.solution.status == "solved"]),
        "breakdowns": {
            name: {
                group: score([o.right for o in outcomes if o.groups[name] == group])
                for group in groups
            }
            for name, groups in BREAKDOWNS.items()
        },
        "coverage": [_confident(outcomes, threshold) for threshold in _THRESHOLDS],
        "problems_digest": hashlib.sha256(texts.encode()).hexdigest()[:16],
        "right": "".join("01"[outcome.right] for outcome in outcomes),
    }


def _confident(outcomes: Sequence[Outcome], threshold: float) -> tuple[float, int, int]:
    """The threshold, how many problems reach it, and how many of those are right."""
    reached = (outcome for outcome in outcomes if outcome.solution.confidence >= threshold)
    right = [outcome.right and not outcome.problem.is_unanswerable for outcome in reached]
    return threshold, len(right), sum(right)
