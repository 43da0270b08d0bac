import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import toy

from wordmath import Solution, WordmathError
from wordmath.arithmetic.parsing import parse
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.twins import fingerprint
from wordmath.evaluation.correctness import same_equation
from wordmath.evaluation.scoring import judge, summarize
from wordmath.evaluation.statistics import compare, compare_seeds, interval
from wordmath.evaluation.topics import topic


def test_wilsons_interval():
    for bound in interval(81, 263):  # at each bound, 81 is 1.96 standard deviations from the mean
        p = bound / 100
        assert abs(81 - 263 * p) / (263 * p * (1 - p)) ** 0.5 == pytest.approx(1.96, abs=0.02)
    assert interval(0, 20) == [0, 16.1]


def test_mcnemars_test():
    first, second = (
        {"right": right, "problems_digest": "same"} for right in ("1111111101", "0000000011")
    )
    test = compare(first, second)
    assert (test["only_first"], test["only_second"], test["difference"]) == (8, 1, 70)
    assert test["p_value"] == pytest.approx(2 * (1 + 9) / 2**9)
    assert compare(first, first)["p_value"] == 1
    with pytest.raises(WordmathError, match="same problems"):
        compare(first, second | {"problems_digest": "other"})


@pytest.mark.parametrize("seed", range(20))
def test_the_test_over_seeds_equals_trying_every_sign(seed):
    random = Random(seed)
    models = [
        [[random.randrange(2) for _ in range(8)] for _ in range(random.randint(1, 3))]
        for _ in range(2)
    ]
    shares = ([Fraction(sum(marks), len(marks)) for marks in zip(*m, strict=True)] for m in models)
    leads = [first - second for first, second in zip(*shares, strict=True)]
    sums = [sum(signed) for signed in product(*((lead, -lead) for lead in leads))]
    test = compare_seeds(
        *([{"right": "".join(map(str, own)), "problems_digest": ""} for own in m] for m in models)
    )
    assert test["p_value"] == pytest.approx(sum(abs(s) >= abs(sum(leads)) for s in sums) / 2**8)
    assert test["difference"] == pytest.approx(float(100 * sum(leads) / 8), abs=0.006)


@pytest.mark.parametrize(
    ("found", "gold", "same"),
    [
        ("2*3+4", "4+3*2", True),
        ("8-(3-2)", "8+2-3", True),
        ("8/4*2", "8/(4/2)", True),
        ("2+2", "2*2", False),
        ("lcm(3,4)", "3*4", False),
        ("8-3", "3-8", False),
        ("2*(3+4)", "2*3+2*4", False),
    ],
)
def test_equation_accuracy(found, gold, same):
    assert same_equation(parse(found), parse(gold), ()) == same


def test_topics():
    assert [topic(t) for t in ("小明有5个苹果", "一个数的3倍是6", "3+5=?", "圆的半径是3")] == [
        "story",
        "algebra",
        "algebra",
        "knowledge",
    ]


def test_every_problem_is_in_the_denominator():
    problems = [
        LabelledProblem("rounded", "1个饼分给3人", parse("1/3"), Fraction("0.3333")),
        LabelledProblem("no equation", "有2个和5个", None, Fraction(7)),
        LabelledProblem("refused", "", None, Fraction(1)),
    ]
    solutions = [
        Solution(status="solved", answer=Fraction(1, 3), expression="1 / 3"),
        Solution(status="unsure", answer=Fraction("7.0002"), expression="7.0002"),
        Solution(status="refused"),
    ]
    result = summarize(
        [
            judge(p, s, {fingerprint("9个饼分给4人")})
            for p, s in zip(problems, solutions, strict=True)
        ]
    )
    parts = (
        result,
        result["equation"],
        result["without_twins"],
        result["filtered"],
        result["solved"],
    )
    assert [(part["correct"], part["total"]) for part in parts] == [
        (1, 3),
        (1, 3),
        (0, 2),
        (1, 1),
        (1, 1),
    ]
    assert result["breakdowns"]["length"]["unknown"]["total"] == 2
    assert summarize([judge(problems[1], solutions[1], set())])["equation"]["total"] == 0


def test_a_run_is_not_scored_on_its_training_problems(cli, toy_run, toy_file, tmp_path):
    def counts(dataset):
        result = json.loads(cli("evaluate", toy_run, "--dataset", dataset, "--json").out)
        return result["total"], result["left_out"]

    rows = list(toy.rows(120))
    assert counts(toy_file) == (20, 100)
    assert counts(toy.write(tmp_path / "renamed.jsonl", rows[::-1])) == (20, 100)
    assert counts(toy.write(tmp_path / "other.jsonl", [*toy.rows(30, 9), *rows[:6]])) == (36, 0)
    assert "left out: 100" in cli("evaluate", toy_run, "--dataset", toy_file).out


def test_a_users_file_is_scored_as_check_would(cli, toy_model, tmp_path):
    text = "6个班共有10个男生和12个女生，平均每班多少人？"  # 3.666...
    keys = ["3.67", "3.7人", "11/3", "3.66", "4", "不知道", ""]
    path = toy.write(tmp_path / "keys.jsonl", [{"text": text, "answer": key} for key in keys])
    path.write_bytes(path.read_bytes() + b'{"text": "cut')
    result = json.loads(cli("evaluate", toy_model, "--dataset", path, "--json").out)
    assert result["right"] == "11100000"


def test_evaluate_compare_and_plot(cli, toy_model, toy_file, tmp_path):
    saved, predictions, picture = tmp_path / "r.json", tmp_path / "p.jsonl", tmp_path / "p.png"
    arguments = "evaluate", toy_model, "--dataset", toy_file
    result = json.loads(
        cli(*arguments, "--json", "--output", saved, "--predictions", predictions).out
    )
    assert result == json.loads(saved.read_bytes())
    assert (result["preset"], result["train_data"], result["seed"]) == (
        "c-mwp-compact",
        ["toy.jsonl"],
        1,
    )
    assert (result["dataset"], result["split"], result["total"]) == ("toy.jsonl", "test", 12)
    assert result["left_out"] == 108
    assert result["accuracy"] == pytest.approx(result["correct"] / 0.12, abs=0.01)
    assert result["command"].startswith("wordmath evaluate")
    assert (
        sum(json.loads(line)["right"] for line in predictions.read_bytes().splitlines())
        == result["correct"]
        > 6
    )
    assert "of 100\n" in cli(*arguments, "--split", "train").out
    assert "p = 1" in cli("compare", saved, saved).out
    assert "not a result file" in cli("compare", saved, predictions).err
    assert "overwrite" in cli(*arguments, "--predictions", toy_file).err
    assert cli("plot", saved, "--output", picture).status == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
