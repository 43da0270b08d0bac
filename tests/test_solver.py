import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import toy

from wordmath import Solver, WordmathError
from wordmath.arithmetic.parsing import parse_value

PENS = "每盒有8支笔，买了6盒，一共多少支？"
KEYS = {
    *("id", "status", "answer", "value", "expression", "confidence", "steps", "quantities"),
    *("unit", "remainder", "alternatives", "language", "reason"),
}


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


def test_a_solution_as_json(solver):
    text = "１．一桶油重５０千克，用去25%，还剩多少千克？"
    data = json.loads(json.dumps(solver.solve(text).to_dict()))
    assert set(data) >= KEYS
    assert (data["status"], data["answer"], data["value"]) == ("solved", "75/2", 37.5)
    assert (data["expression"], data["unit"], data["language"]) == ("50 * (1 - 25%)", "千克", "zh")
    assert [(step["expression"], step["result"], step["text"]) for step in data["steps"]] == [
        ("1 - 25%", "3/4", "1 - 25% = 0.75"),
        ("50 * 3/4", "75/2", "50 × 0.75 = 37.5（千克）"),
    ]
    assert [tuple(source.values()) for step in data["steps"] for source in step["operands"]] == [
        ("1", None, None),
        ("25%", "用去25%", None),
        ("50", "一桶油重５０千克", None),
        ("0.75", None, 1),
    ]
    assert data["latex"] == r"50 \times \left(1 - 25\%\right)"
    first, second = data["quantities"]
    assert (first["text"], first["value"], first["kind"]) == ("５０", "50", "integer")
    assert (text[second["start"] : second["end"]], second["value"]) == ("25%", "1/4")
    assert first["used"] and second["used"]


def test_the_expression_and_every_step_give_their_results(solver):
    texts = [row["text"] for row in toy.rows(30, seed=5)]
    texts += [text.replace("有", "有2/3又", 1).replace("6", "-6.5") for text in texts]
    for solution in solver.solve_many(texts):
        assert parse_value(solution.expression) == solution.answer == solution.steps[-1].result
        assert all(parse_value(step.expression) == step.result for step in solution.steps)
        assert all(parse_value(other.expression) == other.answer for other in solution.alternatives)
        assert solution.confidence + sum(o.confidence for o in solution.alternatives) < 1.01


@pytest.mark.parametrize(
    ("text", "reason", "quantities"),
    [
        ("", "empty", 0),
        (" \u200b\n", "empty", 0),
        ("今天天气怎么样？", "no quantity", 0),
        ("りんごが3こあります。5こもらうと、なんこですか。", "no model for Japanese", 2),
        ("У Ани 3 яблока, и она купила ещё 5.", "no model", 2),
        (PENS + "。" * 2000, "2,000 characters", 0),
        ("有" + "个和".join(map(str, range(33))) + "个", "32 quantities", 33),
        ("有5个和" + "9" * 41 + "个", "40 digits", 1),
        (None, "not text", 0),
    ],
)
def test_refusals(solver, text, reason, quantities):
    before, refused, after = solver.solve_many([PENS, text, PENS])
    assert before == after == solver.solve(PENS)
    assert reason in refused.reason
    data = refused.to_dict()
    assert set(data) >= KEYS
    assert (data["status"], data["answer"], data["value"]) == ("refused", None, None)
    assert len(data["quantities"]) == quantities


def test_text_at_the_limits_is_solved_and_far_past_them_is_refused_at_once(solver):
    numbers = "有" + "个和".join(str(10**39 + n) for n in range(32)) + "个"
    solution = solver.solve(numbers.ljust(1998, "的") + "多少")
    assert solution.status == "solved"
    assert json.dumps(solution.to_dict(), allow_nan=False)
    started = time.process_time()
    assert solver.solve("1" * 50_000_000).status == "refused"
    assert time.process_time() - started < 1


def test_below_the_threshold_the_best_answer_is_unsure(toy_model):
    solution = Solver.load(toy_model, min_confidence=1).solve("有7个梨和几个桃，9只猴，多少？")
    assert solution.status == "unsure"
    assert isinstance(solution.answer, Fraction)
    for wrong in (-0.1, 85, float("nan")):
        with pytest.raises(WordmathError, match="from 0 to 1"):
            Solver.load(toy_model, min_confidence=wrong)


def test_threads_can_share_a_solver(solver):
    texts = [row["text"] for row in toy.rows(24, seed=3)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.solve, texts)) == list(map(solver.solve, texts))


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.json", '{"format": 99}', "upgrade"),
        ("model.json", "{", "damaged"),
        ("model.json", "[]", "damaged"),
        ("vocabulary.json", "{}", "damaged"),
        ("step.onnx", "not a graph", "step.onnx is missing or damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_named(toy_model, tmp_path, file, content, message):
    folder = shutil.copytree(toy_model, tmp_path / "model")
    (folder / file).write_text(content)
    with pytest.raises(WordmathError, match=message):
        Solver.load(folder)


def test_solve_on_the_command_line(cli, toy_model):
    outcome = cli("solve", PENS, "--model", toy_model, "--min-confidence", 0)
    assert outcome.status == 0
    assert outcome.out.splitlines()[:3] == [
        "Answer:     48 支",
        "Expression: 8 * 6",
        "Step 1:     8 × 6 = 48（支）",
    ]
    outcome = cli("solve", "-5个和3个", "--json", "--model", toy_model)
    assert json.loads(outcome.out)["quantities"][0]["value"] == "-5"
    outcome = cli("solve", "", "--json", "--model", toy_model)
    assert (outcome.status, json.loads(outcome.out)["status"]) == (1, "refused")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give either"),
        ([PENS, "--output", "out.jsonl"], "give either"),
        (["--jsno"], "no option --jsno"),
        ([PENS, "--model", "absent"], "absent is neither"),
    ],
)
def test_a_wrong_call_exits_with_2(cli, arguments, message):
    outcome = cli("solve", *arguments)
    assert outcome.status == 2
    assert message in outcome.err
