"""Problems that are labelled `none`, from the file to the confidence."""

import json
from random import Random

import pytest
import toy

from recipes.mixtures import written
from recipes.mixtures.labels import labelled
from wordmath import Solver, reasons
from wordmath.datasets.labelled import make_problems
from wordmath.tables.records import Record
from wordmath.text.posing import first_question
from wordmath.training.run import train

WHOLE, LACKING = "每盒有{}支笔，买了{}盒，一共多少支？", "每盒重{}克，买了{}盒，一共多少支？"


@pytest.mark.parametrize(
    ("equation", "answer", "is_unanswerable"),
    [("none", "", True), ("None", "None", False), ("None", "12", False), ("0/0", "0", False)],
)
def test_none_as_the_equation_means_no_answer(equation, answer, is_unanswerable):
    (problem,) = make_problems([Record(1, "3和4", equation=equation, answer=answer)], "mine")
    assert problem.is_unanswerable == is_unanswerable


def test_a_network_learns_to_withhold_an_answer(cli, tmp_path):
    pairs = [(a, b) for a in range(11, 19) for b in range(3, 9)]
    rows = [{"text": WHOLE.format(a, b), "equation": f"{a}*{b}"} for a, b in pairs]
    rows += [{"text": LACKING.format(a, b), "equation": "none"} for a, b in pairs]
    for split in ("train", "valid"):
        toy.write(tmp_path / f"{split}.jsonl", rows)
    options = {"epochs": 12, "validate_every": 12, "dropout": 0.0, "min_constant_count": 999}
    assert train("gts-compact", str(tmp_path), tmp_path / "run", toy.TINY | options)
    whole, lacking = Solver.load(tmp_path / "run").solve_many(
        text.format(25, 4) for text in (WHOLE, LACKING)
    )
    assert (whole.answer, whole.status) == (100, "solved")
    assert lacking.status != "solved"

    unseen = [{"text": text.format(25, 4), "equation": "none"} for text in (WHOLE, LACKING)]
    bank, output = toy.write(tmp_path / "unseen.jsonl", unseen), tmp_path / "result.json"
    cli("evaluate", tmp_path / "run", "--dataset", bank, "--output", output)
    assert json.loads(output.read_text("utf-8"))["right"] == "01"


@pytest.mark.parametrize(
    ("text", "label", "cut"),
    [
        ("有96个梨，吃了6个，每盘放9个，能放几盘？", "(96-6)/9", ["有96个梨，吃了6个，能放几盘？"]),
        ("有96个梨，吃了6个，又买了9个，有几个？", "96-6+9", []),
        ("有96个梨，吃了5个，每周有7天，每天几个？", "(96-5)/7", []),
    ],
)
def test_only_the_loss_of_an_unknown_factor_leaves_no_answer(text, label, cut):
    problems = list(written.without_a_factor(labelled(text, label), Random(0)))
    assert [problem.text for problem in problems if problem.is_unanswerable] == cut


@pytest.mark.parametrize(
    ("text", "is_impossible"),
    [
        ("妈妈带了20元，买了一个35元的书包，应找回多少元？", True),
        ("Al has $20. He buys a bag for $35. How much change does he get?", True),
        ("Al has $50. He buys a bag for $35. How much change does he get?", False),
        ("Al has $20. He buys 35 of them. How much is left?", False),
    ],
)
def test_a_purchase_cannot_cost_more_than_there_is(text, is_impossible):
    assert (first_question(text).doubt == reasons.IMPOSSIBLE) == is_impossible


def test_the_bundled_models_leave_most_such_problems_open():
    for language in ("zh", "en"):
        path = toy.STORED.parents[2] / f"benchmarks/sets/lacking-{language}.tsv"
        texts = [line.split("\t")[1] for line in path.read_text("utf-8").splitlines()[1:]]
        solved = sum(found.status == "solved" for found in Solver.load().solve_many(texts))
        assert solved < len(texts) / 5, solved
