"""Solving in several processes: a user's pool, `--jobs`, and Dask."""

import json
import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import toy
from banks import BANK, as_csv, read_jsonl
from stand_in import stand_in

from wordmath import Solver, WordmathError
from wordmath.banks import judging
from wordmath.banks.parallel import in_processes
from wordmath.errors import WorkerError

TEXTS = [row["text"] for row in toy.rows(12)]


@pytest.fixture
def small_is_large(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # `--jobs 1` sets it
    monkeypatch.setattr(judging, "CHUNK", 2)
    monkeypatch.setattr(judging, "MIN_ROWS_A_PROCESS", 1)


def sent(solver):
    return pickle.loads(pickle.dumps(solver))  # noqa: S301


def test_a_loaded_solver_goes_to_a_pool(toy_model):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for solver in Solver.load("zh", min_confidence=1), Solver.load(toy_model):
            assert len(pickle.dumps(solver)) < 20_000
            assert pool.map(solver.solve, TEXTS) == list(map(solver.solve, TEXTS))


def test_a_model_that_is_gone_or_changed_fails_when_it_is_used(toy_model, tmp_path):
    solver = Solver.load(shutil.copytree(toy_model, tmp_path / "model"))
    manifest = tmp_path / "model/model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"calibration": {}}))
    arrived = sent(solver)
    with pytest.raises(WordmathError, match="is not the model that the solver was loaded from"):
        arrived.solve(TEXTS[0])
    manifest.unlink()
    with pytest.raises(WordmathError, match="neither a folder"):
        arrived.solve(TEXTS[0])


def test_a_second_opinion_goes_along_but_its_limit_cannot():
    with stand_in(lambda _: "OK") as seen:
        options = {"second_opinion": seen.url, "second_opinion_model": "helper"}
        assert sent(Solver.load(**options)).endpoint.settings.url == seen.url
        with pytest.raises(WordmathError, match="a share of the limit"):
            sent(Solver.load(**options, second_opinion_limit=5))


def test_results_come_in_order_and_errors_arrive():
    waits = [0.3, *[0] * 20]
    assert list(in_processes(time.sleep, waits, 2)) == [(seconds, None) for seconds in waits]
    with pytest.raises(ValueError, match="invalid literal"):
        list(in_processes(int, ["1", "x"], 1))
    with pytest.raises(WorkerError, match="fewer --jobs"):
        list(in_processes(os._exit, [1], 1))
    assert not multiprocessing.active_children()


def test_jobs_give_what_one_process_does(cli, toy_model, tmp_path, small_is_large):
    (tmp_path / "b.csv").write_bytes(as_csv([BANK[0], *BANK[1:] * 4]))
    command = "check", "b.csv", "--model", toy_model, "--output", "-", "--jobs"
    alone, shared = cli(*command, 1), cli(*command, 2)
    assert vars(shared) == vars(alone) and len(alone.out.splitlines()) == 4 * len(BANK[1:])
    assert cli(*command, 0).status == 2


def test_jobs_share_the_second_opinions_limit(cli, toy_model, tmp_path, small_is_large):
    (tmp_path / "b.txt").write_text("\n".join(f"小明和小红谁有{n}个多少？" for n in range(20, 28)))
    with stand_in(lambda _: "Expression: 1 + 1") as seen:
        outcome = cli(
            *("solve", "--input", "b.txt", "--output", "out.jsonl", "--jobs", 2),
            *("--model", toy_model, "--min-confidence", 1, "--second-opinion-limit", 3),
            *("--second-opinion", seen.url, "--second-opinion-model", "limited"),
        )
    assert "3 requests" in outcome.err and "5 not sent (past the limit)" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a group of processes")
def test_ctrl_c_ends_all_jobs_and_the_run_resumes(cli, toy_model, tmp_path):
    source, output = tmp_path / "b.csv", tmp_path / "out.jsonl"
    source.write_bytes(as_csv([["text"], *[[text] for text in TEXTS] * 100]))
    command = "solve", "--input", source, "--output", output, "--model", toy_model, "--jobs", "2"
    with subprocess.Popen(
        [sys.executable, "-m", "wordmath", *command],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job, as these tests may be, inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(path.stat().st_size for path in tmp_path.glob("*.resume")):
            assert process.poll() is None
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        said = process.stderr.read()  # it ends only when every process has
    assert process.returncode == 130 and "interrupted" in said and "Traceback" not in said
    assert cli(*command, "--resume").status == 0
    assert [row["text"] for row in read_jsonl(output)] == TEXTS * 100


def test_the_dask_example_runs_on_a_local_cluster(tmp_path):
    for name, texts in {"a": TEXTS[:5], "b": TEXTS[5:]}.items():
        lines = [json.dumps({"text": text}) + "\n" for text in texts]
        (tmp_path / f"{name}.jsonl").write_text("".join(lines))
    example = Path(__file__).parent.parent / "examples/solve_with_dask.py"
    subprocess.run([sys.executable, example, "*.jsonl", "solved"], cwd=tmp_path, check=True)
    rows = [row for path in sorted(tmp_path.glob("solved/*")) for row in read_jsonl(path)]
    assert [row["text"] for row in rows] == TEXTS
    expected = Solver.load().solve_many(TEXTS)
    assert [row["solution"]["answer_text"] for row in rows] == [s.answer_text for s in expected]
