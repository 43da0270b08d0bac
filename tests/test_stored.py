"""What users stored with a release opens in every later one."""

import shutil

import pytest
import toy

from wordmath import Solver
from wordmath.files import read_json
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
