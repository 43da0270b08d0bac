"""No text makes the reader or the rules fail, or slow."""

import json
import random
import time
import tracemalloc
from pathlib import Path

import pytest

import wordmath
from wordmath.proposers.exact import ExactProposer
from wordmath.text.posing import read_problem

CASES = Path(__file__).parent / "cases"
PIECES = [
    *" \n几x(。?$*…、①<{A1和各是够的",
    *("how many ", "round up ", "多少,", "a.", "A.", "(1)", "( )", "3+", "1:05", "\\frac{", "<mn>"),
    *("and ", "Al ", "3米", "的和", "判断", "** ", "out of 4 ", "每", "3 of ", "求", "吗"),
    *("if each ", "of the side ", "as many "),
]


@pytest.mark.parametrize("piece", PIECES)
def test_no_text_makes_the_patterns_slow(piece):
    for start, end in ("3+5是", "多少"), ("有3个和5个，", "够吗？"), ("What is 3 + 5 (", "x?"):
        ExactProposer().propose(read_problem(start + piece + end).questions)  # compiles them
        started = time.process_time()
        ExactProposer().propose(read_problem(start + piece * (1970 // len(piece)) + end).questions)
        assert time.process_time() - started < 0.5


def test_shuffled_problems_are_answered_or_refused():
    lines = (CASES / "problems.jsonl").read_text("utf-8").splitlines()
    texts, rng = [json.loads(line)["text"] for line in lines], random.Random(0)

    def shuffled():
        first, second = rng.sample(texts, 2)
        start, end = sorted(rng.randrange(len(first)) for _ in range(2))
        patch = rng.choice([second[rng.randrange(len(second)) :][:12], rng.choice(PIECES), "0", ""])
        return first[:start] + patch + first[min(end, start + 4) :]

    mixed = [shuffled() for _ in range(150)]
    for text, solution in zip(mixed, wordmath.Solver.load().solve_many(mixed), strict=True):
        assert json.dumps(solution.to_dict(), allow_nan=False) and str(solution)
        assert (solution.status == "refused") == (not solution.parts)
        assert all(text[q.start : q.end] == q.text for q in solution.quantities)


@pytest.mark.parametrize(
    "text", ["…" * 1990 + "3个和5个", "ﷺ" * 1990 + "有3个", "有3个" + "…，" * 990]
)
def test_characters_that_stand_for_many_take_little_memory(text):
    wordmath.solve("有3个和5个，共几个？")
    tracemalloc.start()
    wordmath.solve(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * 2**20
