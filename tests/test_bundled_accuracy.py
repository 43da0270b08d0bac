"""The bundled models on whole problems, so that a fall is caught with no public data at hand."""

import json
from pathlib import Path

import pytest

from wordmath import Solver
from wordmath.evaluation.whole import holds
from wordmath.files import read_json

ROOT = Path(__file__).parent.parent
TOLERANCE = 0.6
"""In points: CPUs round differently."""


def read_cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


CASES = read_cases(ROOT / "tests/cases/problems.jsonl")


@pytest.fixture(scope="module")
def solutions():
    texts = [case["text"] for case in CASES]
    return dict(zip(texts, Solver.load().solve_many(texts), strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_problem_that_was_once_answered_wrongly(case, solutions):
    solution = solutions[case["text"]]
    assert holds(case, solution), solution


def test_whole_problems_score_as_published():
    cases = read_cases(ROOT / "benchmarks/sets/whole-problems.jsonl")
    found = Solver.load().solve_many(case["text"] for case in cases)
    right = [holds(case, solution) for case, solution in zip(cases, found, strict=True)]
    misled = sum(s.status == "solved" and not ok for s, ok in zip(found, right, strict=True))
    published = read_json(ROOT / "results/benchmarks/whole_problems.json")["rows"][-1]
    assert 100 * sum(right) / len(cases) >= published["right"] - TOLERANCE
    assert 100 * misled / len(cases) <= published["wrong and `solved`"] + TOLERANCE
