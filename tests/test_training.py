import json

import numpy as np
import pytest
import torch
import toy
from safetensors.torch import load_file

from wordmath import Solver, WordmathError
from wordmath.presets import load_config
from wordmath.training.calibrating import fit
from wordmath.training.checkpoints import BEST, LATEST
from wordmath.training.examples import training_batch
from wordmath.training.optimizing import epoch_batches, rate_factor
from wordmath.training.run import train

PRESET = "c-mwp-compact"
OPTIONS = {"epochs": 4, "hidden_size": 32, "decoder_size": 32}


def run(toy_file, folder, **options):
    return train(PRESET, str(toy_file), folder, toy.TINY | OPTIONS | options)


@pytest.fixture(scope="module")
def unbroken(toy_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run(toy_file, folder)
    return folder


def metrics(folder):
    return [
        json.loads(line) | {"seconds": 0}
        for line in (folder / "metrics.jsonl").read_text().splitlines()
    ]


def assert_same_run(first, second):
    for name in (LATEST, BEST):
        torch.testing.assert_close(
            load_file(first / name), load_file(second / name), rtol=0, atol=0
        )
    assert metrics(first) == metrics(second)


def test_a_killed_run_resumes_to_the_same_weights(toy_file, unbroken, tmp_path, cli):
    arguments = [
        "train",
        PRESET,
        "--dataset",
        toy_file,
        "--output",
        tmp_path,
        *toy.flags(**OPTIONS, checkpoint_seconds=0),
    ]
    options = toy.TINY | OPTIONS | {"checkpoint_seconds": 0}
    toy.kill_at(tmp_path / BEST, toy.start_training(PRESET, str(toy_file), tmp_path, options))
    assert not (tmp_path / "model.json").exists()
    outcome = cli(*arguments)
    assert outcome.status == 0
    assert "resuming at step" in outcome.err
    assert_same_run(tmp_path, unbroken)


def test_a_time_limit_leaves_a_model_and_a_run_that_goes_on(toy_file, unbroken, tmp_path):
    assert not run(toy_file, tmp_path, time_limit=1e-9)
    assert Solver.load(tmp_path).solve("有3个和5个").answer is not None
    assert run(toy_file, tmp_path)
    assert_same_run(tmp_path, unbroken)


def test_the_seed_matters(toy_file, unbroken, tmp_path):
    run(toy_file, tmp_path, seed=2, epochs=1)
    assert metrics(tmp_path)[0]["loss"] != metrics(unbroken)[0]["loss"]


def test_a_folder_in_use_is_left_alone(toy_file, unbroken, tmp_path):
    with pytest.raises(WordmathError, match="holds a run with epochs=4"):
        run(toy_file, unbroken, epochs=5)
    with pytest.raises(WordmathError, match="other data"):
        run(toy.write(tmp_path / "other.jsonl", toy.rows(120, seed=1)), unbroken)
    swapped = [row | {"equation": f"({row['equation']})*1"} for row in toy.rows(120)]
    with pytest.raises(WordmathError, match="other data"):
        run(toy.write(tmp_path / "toy.jsonl", swapped), unbroken)
    with pytest.raises(WordmathError, match="not empty"):
        run(toy_file, tmp_path)


def test_the_toy_problems_are_learnt(toy_file, tmp_path):
    train(str(toy.STORED / "c-mwp.toml"), str(toy_file), tmp_path, {"threads": 1})
    log = metrics(tmp_path)
    assert log[-1]["loss"]["expression"] < log[0]["loss"]["expression"] / 5
    assert Solver.load(tmp_path).solve("一桶油重50千克，用去25%，还剩多少千克？").value == 37.5


@pytest.mark.parametrize("preset", ["graph2tree-compact", "c-mwp", "nums2t", "c-mwp-plm"])
def test_mixed_precision_gives_nearly_the_same_loss(preset, knowledge, tiny_bert):
    options = {"knowledge": knowledge, "pretrained": tiny_bert * preset.endswith("plm")}
    losses = []
    for mixed in (False, True):
        setup = toy.setup(preset, mixed_precision=mixed, **options)
        network = setup.network.train()
        batch = network.tensors(training_batch(setup.examples, np.random.default_rng(0)))
        losses.append(network.total(network(batch)))
        losses[-1].backward()
        assert all(w.grad.isfinite().all() for w in network.parameters() if w.grad is not None)
    assert losses[0] != losses[1]
    torch.testing.assert_close(*losses, rtol=0.02, atol=0)


def test_schedules():
    assert [rate_factor(load_config("c-mwp"), step, 10) for step in (0, 299, 300, 600)] == [
        1,
        1,
        0.5,
        0.25,
    ]
    linear = load_config("gts", {"schedule": "linear", "warmup_steps": 10, "epochs": 10})
    assert [rate_factor(linear, step, 10) for step in (0, 9, 30, 65)] == pytest.approx(
        [0.1, 1, 1, 0.5]
    )


def test_an_epoch_has_each_problem_once():
    batches = epoch_batches([index % 37 for index in range(500)], load_config("gts"), 0)
    assert sorted(index for batch in batches for index in batch) == list(range(500))


def test_calibration_recovers_known_odds():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(0, 3, 4000)
    right = rng.random(4000) < 1 / (1 + np.exp(1 - log_odds / 2))
    weights = fit([{"bias": 1.0, "log_odds": value} for value in log_odds], right)
    assert weights == pytest.approx({"bias": -1, "log_odds": 0.5}, abs=0.1)
