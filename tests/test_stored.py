"""What users stored with a release opens in every later one."""

import shutil

import pytest
import toy

from wordmath import Solver
from wordmath.files import read_json
from wordmath.training import examples, preparing
from wordmath.training.run import train

PENS = "每盒有8支笔，买了6盒，一共多少支？"


@pytest.mark.parametrize(
    ("name", "expression", "confidence"),
    [("c-mwp", "8 * 6", 0.999), ("nums2t", "6", 0.048), ("packed", "8 * 6", 0.995)],
)
def test_a_model_of_format_1_solves_as_it_did(name, expression, confidence):
    solution = Solver.load(toy.STORED / name).solve(PENS)
    assert solution.expression == expression
    assert solution.confidence == pytest.approx(confidence, abs=0.002)


def test_a_run_of_format_1_resumes(tmp_path, monkeypatch):
    copy = shutil.copytree(toy.STORED, tmp_path / "copy")
    monkeypatch.chdir(copy)
    steps = []
    assert train(
        "nums2t.toml", "toy.jsonl", copy / "nums2t", {}, lambda done, _: steps.append(done)
    )
    assert steps == [2]
    assert read_json(copy / "nums2t/model.json")["card"]["finished"]


@pytest.mark.parametrize("killed", [False, True])
def test_a_run_of_format_1_resumes_with_a_reader_that_finds_other_words(
    killed, tmp_path, monkeypatch
):
    def prepare(problems, *arguments):
        """As if the reader set aside the problems of one kind, and so lost their words."""
        return examples.prepare([p for p in problems if "甲" not in p.text], *arguments)

    run = shutil.copytree(toy.STORED, tmp_path / "copy") / "nums2t"
    before = read_json(run / "vocabulary.json")["words"]
    if killed:
        for name in ("vocabulary.json", "model.json"):
            (run / name).unlink()
    monkeypatch.chdir(run.parent)
    monkeypatch.setenv("WORDMATH_CACHE", str(tmp_path))
    monkeypatch.setattr(preparing, "prepare", prepare)
    assert train("nums2t.toml", "toy.jsonl", run, {})
    after = read_json(run / "vocabulary.json")["words"]
    assert len(after) == len(before)
    assert killed or after == before
    assert train("nums2t.toml", "toy.jsonl", run, {})  # now by the digest that it has stored anew
