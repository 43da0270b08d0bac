import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from proposing import analysed, solved

from wordmath import Solver, solve

WORK = "一项工程，甲队单独做10天完成，乙队单独做15天完成，合作几天完成？"
CAR = "一辆汽车3小时行210千米，5小时行多少千米？"


@pytest.mark.parametrize(
    ("text", "expression", "hints"),
    [
        (CAR, "210/3*5", "先求每小时行多少千米 | 最后求5小时行多少千米"),
        (
            "两筐共78个，甲比乙多14个，乙有几个？",
            "(78-14)/2",
            "先求78个和14个相差多少个 | 最后求乙有几个",
        ),
        ("每盒8支，6盒一共多少支？", "8*6", "用8支和6盒，求6盒一共多少支"),
        ("一圈400米，5圈是多少千米？", "400*5", "先把400米换算成千米 | 最后求5圈是多少千米"),
        (
            "书有120页，看了25%，还剩多少页？",
            "120-120*25%",
            "先求120页的25%是多少页 | 最后求还剩多少页",
        ),
        ("小明有8本，小红比小明多3本，共多少本？", "8+(8+3)", "先求小红是多少本 | 最后求共多少本"),
        ("小明有8本，小明比小红多3本，共多少本？", "8+(8-3)", "先求小红是多少本 | 最后求共多少本"),
        (
            "A car goes 210 miles in 3 hours. How far does it go in 5 hours?",
            "210/3*5",
            "First find how many miles there are per hour. | "
            "Last, answer the question: how far does it go in 5 hours?",
        ),
        (
            "Pens cost $2 each. Al buys 6 pens with $20. What is his change?",
            "20-2*6",
            "First find the total for 6 pens, at $2 each. | "
            "Last, answer the question: what is his change?",
        ),
    ],
)
def test_a_hint_says_what_to_find(text, expression, hints):
    assert [step.hint for step in solved(text, expression).steps] == hints.split(" | ")


def test_bare_notation_gets_the_language_of_its_signs():
    assert solve("(12 + 8) * 3").steps[0].hint == "First use 12 and 8."
    assert solve("（12＋8）×3").steps[0].hint == "先用12和8来算"


def test_no_hint_holds_its_steps_result():
    lines = (
        Path(__file__).parents[1] / "benchmarks/sets/whole-problems-development.jsonl"
    ).read_bytes()
    texts = [
        "4个苹果分给2人，每人几个？",
        *(json.loads(n)["text"] for n in lines.splitlines()[::3]),
    ]
    solutions = Solver.load().solve_many(texts)
    steps = [step for solution in solutions for part in solution.parts for step in part.steps]
    assert len(steps) > 100
    for step in steps:
        assert step.hint and str(step.result) not in re.findall(r"[\d./:]*\d%?", step.hint)


@pytest.mark.parametrize(
    ("text", "proposed", "shown"),
    [
        (WORK, "10*15/(10+15)", "1 / (1 / 10 + 1 / 15)"),
        (WORK, "15/(10+15)*10", "1 / (1 / 10 + 1 / 15)"),
        ("合作6天完成，甲独做10天完成，乙独做几天？", "6*10/(10-6)", "1 / (1 / 6 - 1 / 10)"),
        (CAR, "210*5/3", "210 / 3 * 5"),
        (CAR, "5/(3/210)", "210 / 3 * 5"),
        ("8人做15天完成，10人做几天完成？", "8*15/10", "8 * 15 / 10"),
        ("车上有5人，下去8人前上来10人，还有几人？", "5-8+10", "5 + 10 - 8"),
    ],
)
def test_of_equal_expressions_the_one_that_school_teaches(text, proposed, shown):
    analysis = analysed(text, proposed)
    taught, own = analysis.solution(), replace(analysis, as_proposed=True).solution()
    assert taught.expression == shown
    assert own.expression.replace(" ", "") == proposed
    assert (taught.answer, taught.confidence) == (own.answer, own.confidence)
