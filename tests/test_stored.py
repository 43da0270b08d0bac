"""What users stored with a release opens in every later one."""

import shutil

import pytest
import toy

from wordmath import Solver
from wordmath.datasets.loading import load_dataset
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


@pytest.mark.parametrize(
    ("spec", "first_ids"),
    [
        ("a.jsonl:fold1", [[58, 8, 36, 44, 9], [37, 30, 19, 11, 11]]),
        ("a.jsonl:80-10-10", [[59, 23, 34, 52, 51], [49, 9, 38, 31, 20]]),
        ("a.jsonl+b.jsonl", [[8, 36, 44, 26, "9"], [37, 30, 19, 11, "11"]]),
    ],
)
def test_the_splits_of_format_1_are_made_as_they_were(spec, first_ids, tmp_path, monkeypatch):
    """The ids are those that 590a87f gave: the first four and the last of train and of valid."""
    monkeypatch.chdir(tmp_path)
    toy.write(tmp_path / "a.jsonl", toy.rows(60))
    others = [
        {"text": f"有{n}个{chr(0x5B00 + i % 9)}", "equation": "3"} for i, n in enumerate("3三" * 15)
    ]
    toy.write(tmp_path / "b.jsonl", [*others, *toy.rows(6)])
    splits = load_dataset(spec, twins_together=False).splits
    ends = [splits[name][:4] + splits[name][-1:] for name in ("train", "valid")]
    assert [[problem.id for problem in end] for end in ends] == first_ids
