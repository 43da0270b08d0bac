"""One model for each language."""

import pytest

from wordmath import Solver, WordmathError

CHINESE = "每盒有8支笔，买了6盒，一共多少支？"
ENGLISH = "Ann has 3 figs and buys 5 more. How many figs does she have now?"


def test_a_folder_leaves_the_other_language_its_bundled_model(toy_model):
    chinese, english = Solver.load(toy_model).solve_many([CHINESE, ENGLISH])
    assert english == Solver.load().solve(ENGLISH)
    assert chinese == Solver.load([toy_model, "en"]).solve(CHINESE) != Solver.load().solve(CHINESE)


def test_a_bundled_name_alone_is_the_only_model():
    assert Solver.load("zh").solve(ENGLISH).reason_code == "no_model"
    assert Solver.load(["en", "zh"]).solve(ENGLISH).answer == 8


def test_two_models_for_one_language_are_refused(cli, toy_model):
    with pytest.raises(WordmathError, match="both for Chinese"):
        Solver.load([toy_model, "zh"])
    assert cli("solve", CHINESE, "--model", "zh", "--model", toy_model).status == 2
    assert cli("solve", CHINESE, "--model", toy_model, "--model", "en").status == 0
