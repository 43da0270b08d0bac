"""No command loses a model or a dataset, and a damaged model says which file is at fault."""

import errno
import json
import os
import shutil
import subprocess
import sys

import pytest
import toy

from wordmath import Solver, WordmathError
from wordmath.files import read_json, write_json
from wordmath.text import reader
from wordmath.training import packing, run

PENS = "每盒有8支笔，买了6盒，一共多少支？"


@pytest.fixture
def model(toy_run, tmp_path):
    return shutil.copytree(toy_run, tmp_path / "model")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("dataset", "option", "output"),
    [
        ("own.jsonl:fold0", "--predictions", "own.jsonl"),
        ("other.jsonl+own.jsonl:80-10-10", "--output", "./own.jsonl"),
        ("own.jsonl", "--output", "model/model.json"),
        ("own.jsonl", "--predictions", "model/best.safetensors"),
    ],
)
def test_evaluate_overwrites_no_input(dataset, option, output, model, cli, monkeypatch):
    monkeypatch.chdir(model.parent)
    for name in ("own.jsonl", "other.jsonl"):
        toy.write(model.parent / name, toy.rows(60))
    before = contents(model.parent)
    outcome = cli("evaluate", "model", "--dataset", dataset, option, output)
    assert (outcome.status, contents(model.parent)) == (2, before)
    assert "would overwrite" in outcome.err


def test_a_result_may_lie_in_the_models_folder_and_is_safe_from_plot(model, toy_file, cli):
    result = model / "result.json"
    for _ in range(2):
        assert cli("evaluate", model, "--dataset", toy_file, "--output", result).status == 0
    (model / "link.svg").symlink_to(result)
    assert "would overwrite" in cli("plot", result, "--output", model / "link.svg").err


def test_a_full_disk_leaves_a_finished_runs_model(model, toy_file, monkeypatch):
    def export(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(model)
    monkeypatch.setattr("torch.onnx.export", export)
    with pytest.raises(WordmathError, match=r"model.encode\.onnx .* the disk is full"):
        run.train("gts-compact", str(toy_file), model, toy.TINY)
    assert contents(model) == before


def test_an_interrupted_pack_can_be_run_again(toy_run, toy_file, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    arguments = [str(toy_run)], str(toy_file), tmp_path / "packed"
    with monkeypatch.context() as patch:
        patch.setattr(packing, "save_ensemble", interrupt)
        with pytest.raises(KeyboardInterrupt):
            packing.pack(*arguments)
        assert not list(tmp_path.iterdir())
        patch.setattr(shutil, "rmtree", lambda *_, **__: None)  # killed, it could not tidy up
        with pytest.raises(KeyboardInterrupt):
            packing.pack(*arguments)
    packing.pack(*arguments)
    assert not list(tmp_path.rglob(".*"))
    assert Solver.load(tmp_path / "packed").solve(PENS).answer is not None


def test_pack_refuses_data_in_another_language(toy_run, tmp_path):
    rows = [{"text": f"Al has 3 {noun} and 5 more.", "equation": "3+5"} for noun in ("ox", "cod")]
    english = toy.write(tmp_path / "english.jsonl", rows)
    with pytest.raises(WordmathError, match="language is Chinese"):
        packing.pack([str(toy_run)], str(english), tmp_path / "packed")
    assert not (tmp_path / "packed").exists()


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize(
    ("name", "replacement"),
    [
        ("vocabulary.json", lambda old: old | {"words": old["words"][:-1]}),
        ("vocabulary.json", lambda old: old | {"words": [*old["words"], "梨"]}),
        ("vocabulary.json", lambda old: old | {"constants": [*old["constants"], "7"]}),
        ("vocabulary.json", lambda old: []),
        ("model.json", lambda old: old | {"calibration": None}),
        ("twins.npy", b""),
        ("encode.onnx", toy.STORED / "nums2t/step.onnx"),
        ("step.onnx", toy.STORED / "nums2t/step.onnx"),
        ("split.onnx", b"<html>"),
    ],
)
def test_a_damaged_file_is_named(
    name, replacement, has_checksums, toy_run, toy_model, toy_file, tmp_path, cli
):
    path = shutil.copytree(toy_run if has_checksums else toy_model, tmp_path / "model") / name
    if callable(replacement):
        write_json(path, replacement(read_json(path)))
    elif isinstance(replacement, bytes):
        path.write_bytes(replacement)
    else:
        shutil.copy(replacement, path)
    outcome = cli("evaluate", path.parent, "--dataset", toy_file)
    assert outcome.status == 2
    assert name in outcome.err
    assert ("checksum" in outcome.err) == (has_checksums and name != "model.json")


def test_only_a_newer_readers_model_is_refused(model, monkeypatch):
    trained_with = reader.VERSION
    monkeypatch.setattr(reader, "VERSION", trained_with + 1)
    assert Solver.load(model).solve(PENS).answer is not None
    monkeypatch.setattr(reader, "VERSION", trained_with - 1)
    with pytest.raises(WordmathError, match=r"text reader.*upgrade"):
        Solver.load(model)


def test_a_solve_writes_nothing_in_the_home_folder(tmp_path):
    """The environment is bare, since ONNX Runtime keeps quiet by itself where it sees CI."""
    kept = {name: os.environ[name] for name in ("PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    solved = subprocess.run(
        [sys.executable, "-m", "wordmath", "solve", PENS, "--json"],
        env=kept | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert json.loads(solved.stdout)["answer"] == "48"
    assert not list(tmp_path.iterdir())
