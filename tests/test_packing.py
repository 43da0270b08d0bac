"""Starting from a run, and packing runs into one model."""

import json

import pytest
import toy

from wordmath import Solver, WordmathError
from wordmath.solving.folder import load_model
from wordmath.text.posing import first_question
from wordmath.training.packing import pack
from wordmath.training.run import train

SIZES = toy.TINY | {"hidden_size": 64, "decoder_size": 64, "epochs": 3}
TEXTS = [row["text"] for row in toy.rows(12, seed=5)]


@pytest.fixture(scope="module")
def runs(tmp_path_factory, toy_file):
    """The second has a constant and an operator that the first lacks."""
    folder = tmp_path_factory.mktemp("runs")
    square = {"text": "半径是5米的圆，面积是多少？", "equation": "0.5*5^2"}
    other = toy.write(folder / "other.jsonl", [*toy.rows(60), *[square] * 9])
    train("gts-compact", str(toy_file), folder / "a", SIZES)
    train("gts-compact", str(other), folder / "b", SIZES)
    return str(folder / "a"), str(folder / "b")


def probabilities(folder):
    outcomes = load_model(folder).engine.propose([first_question(text) for text in TEXTS])
    return [{c.value: c.probability for c in outcome} for outcome in outcomes]


def test_a_packed_model_is_smaller_and_answers_alike(runs, toy_file, tmp_path):
    pack(runs[:1], str(toy_file), tmp_path)
    before, after = (
        (folder / "split.onnx").stat().st_size
        for folder in (load_model(runs[0]).folder, tmp_path / "1")
    )
    assert after < before / 3
    for packed, whole in zip(probabilities(tmp_path), probabilities(runs[0]), strict=True):
        best = max(whole, key=whole.get)
        assert packed[best] == pytest.approx(whole[best], abs=0.03)


def test_an_ensemble_averages_its_members(cli, runs, toy_file, tmp_path):
    assert cli("pack", *runs, "--dataset", toy_file, "--output", tmp_path).status == 0
    for both, first, second in zip(
        *map(probabilities, (tmp_path, tmp_path / "1", tmp_path / "2")), strict=True
    ):
        assert both == pytest.approx(
            {value: (first.get(value, 0) + second.get(value, 0)) / 2 for value in first | second}
        )
    for solution in Solver.load(tmp_path).solve_many(TEXTS):  # its symbols were renumbered
        assert solution.steps[-1].result == solution.answer
    result = json.loads(cli("evaluate", tmp_path, "--dataset", toy_file, "--json").out)
    assert result["train_data"] == ["toy.jsonl", "other.jsonl"]
    with pytest.raises(WordmathError, match="not empty"):
        pack(runs, str(toy_file), tmp_path)
    with pytest.raises(WordmathError, match="packed already"):
        pack([str(tmp_path)], str(toy_file), tmp_path / "again")


def test_a_run_starts_where_another_ended(runs, toy_file, tmp_path):
    still = {"learning_rate": 0.0, "muon_learning_rate": 0.0, "epochs": 1}
    features = {"number_features": True, "question_features": True}
    train(
        "gts-compact", str(toy_file), tmp_path, SIZES | still | features | {"start_from": runs[1]}
    )
    for after, before in zip(probabilities(tmp_path), probabilities(runs[1]), strict=True):
        assert after == pytest.approx(before, abs=1e-5)
    assert load_model(tmp_path).card["train_data"] == ["other.jsonl", "toy.jsonl"]
    with pytest.raises(WordmathError, match="no network like c-mwp-compact"):
        train("c-mwp-compact", str(toy_file), tmp_path / "x", SIZES | {"start_from": runs[1]})
