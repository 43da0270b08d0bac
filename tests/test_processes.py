"""Training with two processes on the loopback address."""

import multiprocessing
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
import toy
from safetensors.torch import load_file

from wordmath import Solver, WordmathError
from wordmath.presets import load_config
from wordmath.training.checkpoints import BEST, LATEST
from wordmath.training.examples import training_batch
from wordmath.training.processes import ProcessGroup, join
from wordmath.training.run import train
from wordmath.training.trainer import Trainer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the loopback is named lo")

PRESET = "c-mwp-compact"
PATIENCE = 180  # seconds
# Without chance in the network, sharing out a batch changes only the rounding. Of the 100
# problems, the batches of 99 leave one, which is too few for two processes.
EXACT = {"dropout": 0, "word_dropout": 0, "embedding_noise": 0, "weight_decay": 0}
EXACT |= {"optimizer": "adam", "clip_norm": 0, "learning_rate": 0, "batch_size": 99}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def meeting_place():
    """What torchrun would tell each of two processes, but for its rank."""
    address = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port())}
    return address | {"WORLD_SIZE": "2", "GLOO_SOCKET_IFNAME": "lo"}


def exit_codes(processes):
    """A process that hangs is killed, and its code says so."""
    for process in processes:
        process.join(PATIENCE)
        process.kill()
        process.join()
    return [process.exitcode for process in processes]


def torchrun(toy_file, folder, **options):
    """Train in two processes, and give their log."""
    launch = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    command = ["train", PRESET, "--dataset", toy_file, "--output", folder, *toy.flags(**options)]
    with subprocess.Popen(
        [sys.executable, "-m", "torch.distributed.run", *launch, "-m", "wordmath", *command],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""},
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as launcher:
        try:
            errors = launcher.communicate(timeout=PATIENCE)[1]
        finally:
            launcher.terminate()  # unlike a kill, this ends its processes too
    assert launcher.returncode == 0, errors
    return errors


def test_two_processes_give_the_gradients_of_one(toy_file, tmp_path):
    train(PRESET, str(toy_file), tmp_path / "one", toy.TINY | EXACT | {"device": "cpu"})
    said = torchrun(toy_file, tmp_path / "two", **EXACT)
    assert said.count("training on 100 of 100 problems on 2 processes") == 1
    # Adam's first moment is a weighted sum of the gradients.
    one, two = (
        {k: v for k, v in load_file(tmp_path / name / LATEST).items() if k.endswith("/exp_avg")}
        for name in ("one", "two")
    )
    assert sum(moment.abs().max() > 1e-3 for moment in one.values()) > 20
    torch.testing.assert_close(two, one, rtol=1e-4, atol=1e-6)


def test_a_run_resumes_after_one_process_is_killed(toy_file, tmp_path):
    options = toy.TINY | {"epochs": 3, "checkpoint_seconds": 0}
    broken, whole = tmp_path / "broken", tmp_path / "whole"

    def start(folder):
        arguments, shared = (PRESET, str(toy_file), folder, options), meeting_place()
        return [toy.start_training(*arguments, RANK=rank, **shared) for rank in "01"]

    leader, other = start(broken)
    toy.kill_at(broken / BEST, other)
    assert exit_codes([leader]) == [1]
    assert (broken / LATEST).exists()
    assert not (broken / "model.json").exists()
    assert exit_codes(start(broken)) == exit_codes(start(whole)) == [0, 0]
    torch.testing.assert_close(
        load_file(broken / LATEST), load_file(whole / LATEST), rtol=0, atol=0
    )
    assert Solver.load(broken).solve("有3个和5个").answer is not None


def test_the_groups_threads_end_with_it_though_the_trainer_lives(tmp_path):
    """Left to a trainer's end, or to Python's, they can hang or abort the process."""
    context = multiprocessing.get_context("spawn")  # what is imported by then matters
    shared = meeting_place()
    processes = [
        context.Process(target=train_and_leave, args=(tmp_path, shared | {"RANK": rank}))
        for rank in "01"
    ]
    for process in processes:
        process.start()
    assert exit_codes(processes) == [0, 0]


def train_and_leave(folder, environment):
    def has_threads():
        return any("gloo" in name.read_text() for name in Path("/proc/self/task").glob("*/comm"))

    os.environ.update(environment)
    with join(load_config(PRESET, toy.TINY)) as processes:
        trainer = Trainer(toy.setup(PRESET), folder, processes)
        trainer.step(next(trainer.batches()))
        assert has_threads()
    assert not has_threads()


@pytest.mark.parametrize("preset", ["nums2t-compact", "gts-compact"])
@pytest.mark.parametrize("size", [2, 5, 13])
def test_the_shares_losses_add_up_to_the_batchs(preset, size, knowledge):
    setup = toy.setup(preset, knowledge=knowledge, expression_loss="mean")
    network = setup.network.eval()
    batch = training_batch(setup.examples, np.random.default_rng(0))
    shares = [ProcessGroup(torch.device("cpu"), rank, size).share(batch) for rank in range(size)]
    total = sum(part * network.total(network(network.tensors(own))) for own, part in shares)
    torch.testing.assert_close(total, network.total(network(network.tensors(batch))))


def test_a_world_size_without_a_launcher_is_an_error(toy_file, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(WordmathError, match="WORLD_SIZE is 2"):
        train(PRESET, str(toy_file), tmp_path, toy.TINY)
