"""wordmath and MWPToolkit, in turn, on the same problems and cores.

python benchmarks/peer.py [ENVIRONMENT]

The peer is installed into ENVIRONMENT, by default .venv-peer, unless it is there already.
"""

import compileall
import json
import os
import re
import subprocess
import sys
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

import operations
import torch
from common import WORDMATH, Usage, publish, timed, write_rows

import wordmath
from wordmath import Solver
from wordmath.datasets.loading import Dataset, load_dataset
from wordmath.datasets.sources import data_folder
from wordmath.features.targets import preorder
from wordmath.files import read_json, write_json
from wordmath.presets import load_config
from wordmath.solving.folder import load_model
from wordmath.text.posing import first_question
from wordmath.training.preparing import set_up
from wordmath.training.processes import ProcessGroup
from wordmath.training.run import train
from wordmath.training.trainer import Trainer

TRAINED, EPOCHS, SOLVED, BULK = 1024, 6, 128, 5000
PEER = Path(sys.argv[1] if sys.argv[1:] else ".venv-peer").absolute()
PEER_NEEDS = "torch==2.13.0 transformers stanza nltk gensim sympy word2number ray[tune]".split()
METHOD = (
    "Both train GTS at the published size on Math23K's first {trained:,} training problems, and "
    "solve its first {solved} validation problems with it. The peer has one epoch and we have "
    "{epochs}, so that the best expressions are about as long: {ours:.1f} symbols on average here "
    "and {theirs:.1f} in the peer. The peer starts from "
    "segmented text and we from raw text, and we prune unlikely hypotheses. "
    "Bulk solving is `solve --input` on {bulk:,} validation "
    "problems of Math23K or MAWPS, with the program's start, beside the peer's GTS. "
    "Its memory is that of the largest process. The limit is "
    "what the matrix products alone would allow, padding included, at the {rate:.0f} GFLOP/s that "
    "{cores} cores reach on large matrices."
)


def run_peer(data: Dataset, folder: Path) -> dict[str, float]:
    if not (PEER / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        for packages in (PEER_NEEDS, ["--no-deps", "mwptoolkit==0.0.6"]):
            subprocess.run([PEER / "bin/pip", "install", "-q", *packages], check=True)
        (PEER / "installed").touch()
    with zipfile.ZipFile(data_folder() / "math23k/Math_23K.zip") as archive:
        objects = archive.read("Math_23K.json").decode()
    records = {r["id"]: r for r in json.loads("[" + re.sub(r"}\s*{", "},{", objects) + "]")}
    valid = data.split("valid")[:SOLVED]
    parts = {"train": data.split("train")[:TRAINED], "valid": valid, "test": valid}
    for name, problems in parts.items():
        write_json(folder / f"dataset/math23k/{name}set.json", [records[p.id] for p in problems])
    script = Path(__file__).with_name("peer_side.py").absolute()
    subprocess.run([PEER / "bin/python", script], cwd=folder, check=True)
    return read_json(folder / "figures.json")


def per_second(solver: Solver, texts: list[str]) -> float:
    seconds = []
    for _ in range(5):
        started = time.perf_counter()
        solver.solve_many(texts)
        seconds.append(time.perf_counter() - started)
    return len(texts) / median(seconds)


def in_bulk(texts: list[str], folder: Path) -> Usage:
    bank = write_rows(folder / "in.jsonl", ["text"], zip(islice(cycle(texts), BULK)))
    return timed(*WORDMATH, "solve", "--input", bank, "--output", folder / "out.jsonl")


def one_at_a_time(texts: list[str]) -> float:
    """The median, in milliseconds."""
    solver, seconds = Solver.load(), []
    for text in texts:
        started = time.perf_counter()
        solver.solve(text)
        seconds.append(time.perf_counter() - started)
    return 1000 * median(seconds)


def cold_start(language: str, text: str) -> dict[str, str]:
    bare = [sys.executable, "-c", "import onnxruntime, rjieba"]
    pairs = [(timed(*WORDMATH, "solve", text), timed(*bare)) for _ in range(7)]
    ours, imports = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
    ours_text = f"{ours:.2f} s, {pairs[-1][0].megabytes} MB"
    against = f"{ours / imports:.1f} times the {imports:.2f} s to import ONNX Runtime and rjieba"
    return row(f"`wordmath solve TEXT` from a cold start, {language}", ours_text, "-", against, "-")


def row(*cells: str) -> dict[str, Any]:
    return dict(zip(("task", "wordmath", "MWPToolkit", "ratio", "limit"), cells, strict=True))


def main() -> None:
    if "OMP_NUM_THREADS" in os.environ:
        sys.exit("unset OMP_NUM_THREADS, so that both sides use every core")
    compileall.compile_dir(Path(wordmath.__file__).parent, quiet=1)  # as installing does
    data, rate = load_dataset("math23k"), operations.matrix_rate()
    valid = {"zh": data.split("valid"), "en": load_dataset("mawps:fold0of20").split("valid")}
    texts = {name: [problem.text for problem in problems] for name, problems in valid.items()}
    solved = texts["zh"][:SOLVED]
    options = {"epochs": EPOCHS, "validate_every": EPOCHS, "max_problems": TRAINED}

    def speeds(task: str, ours: float, theirs: float, needed: float) -> dict[str, str]:
        limit = f"{rate / needed:.0f}/s; we reach {ours * needed / rate:.0%}"
        return row(task, f"{ours:.0f}/s", f"{theirs:.1f}/s", f"{ours / theirs:.1f} times", limit)

    with TemporaryDirectory() as name:
        folder, ticks = Path(name), []
        peer = run_peer(data, folder)
        train("gts", "math23k", folder / "gts", options, lambda *_: ticks.append(time.monotonic()))
        gts = load_model(folder / "gts")
        setup = set_up(load_config("gts", options), data)
        steps = len(ticks) // EPOCHS  # an epoch's last tick follows a save, so it is left out
        seconds = sum(ticks[i + steps - 2] - ticks[i] for i in range(0, len(ticks), steps))
        trained = EPOCHS * len(setup.examples) * (steps - 2) / steps / seconds
        needed = operations.in_training(Trainer(setup, folder, ProcessGroup(torch.device("cpu"))))
        rows = [speeds("training GTS", trained, peer["training"], needed)]
        beam = per_second(Solver(gts), solved)
        rows.append(
            speeds("beam 5 with it", beam, peer["beam"], operations.in_solving(gts, solved))
        )
        outcomes = gts.engine.propose([first_question(text) for text in solved])
    symbols = mean(len(preorder(found[0].tree)) for found in outcomes if isinstance(found, list))
    for language, own in texts.items():
        needed = operations.in_solving(load_model(language), own[:256])
        with TemporaryDirectory() as name:
            bulk = in_bulk(own, Path(name))
        rows.append(speeds(f"bulk solving, {language}", BULK / bulk.seconds, peer["beam"], needed))
        rows[-1]["wordmath"] += f", {bulk.megabytes} MB"
        ours, theirs = one_at_a_time(own[:SOLVED]), peer["median_ms"]
        cells = f"{ours:.1f} ms", f"{theirs:.0f} ms", f"1/{theirs / ours:.0f}"
        rows.append(row(f"one problem, warm, {language}", *cells, f"{1000 * needed / rate:.1f} ms"))
        rows.append(cold_start(language, own[0]))
    sizes = {"trained": TRAINED, "epochs": EPOCHS, "solved": SOLVED, "bulk": BULK}
    method = METHOD.format(
        ours=symbols, theirs=peer["symbols"], rate=rate / 1e9, cores=os.cpu_count(), **sizes
    )
    publish("Against MWPToolkit 0.0.6", method, rows)


if __name__ == "__main__":
    main()
