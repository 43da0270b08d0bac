"""The second opinion against a real server on loopback.

It needs `llama-server` on the PATH, as conda-forge's `llama.cpp` has it, and `pip install gguf`.
The model is far too small to help. This shows that the protocol works and what nonsense does.
"""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from common import WORDMATH, publish, write_rows
from llama_file import write_gguf

import wordmath

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROBLEMS = Path(__file__).with_name("sets")
OPEN_ROWS = {"en": 8, "zh": 2}
KEY = "the-key-of-this-benchmark"
_CONTEXT = 512
"""Tokens for the prompt and the reply together, so that a reply which rambles is soon cut off."""


@contextmanager
def real_server(folder: Path) -> Iterator[str]:
    write_gguf(MODEL, weights := folder / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --threads 1 --parallel 1"
    options += f" --ctx-size {_CONTEXT} --no-webui"
    with subprocess.Popen(["llama-server", "--model", weights, *options.split()]) as server:
        try:
            while not is_ready(url):
                assert server.poll() is None, "the server has stopped"
                time.sleep(1)
            yield url
        finally:
            server.terminate()


def is_ready(url: str) -> bool:
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def bank_rows() -> Iterator[tuple[str, str]]:
    """For each language, one row that we settle alone, and some that stay open."""
    for language, count in OPEN_ROWS.items():
        lines = (PROBLEMS / f"irrelevant-{language}.jsonl").read_text("utf-8").splitlines()
        wanted = {"agrees": 1, "unsure": count}
        for row in map(json.loads, lines):
            verdict = wordmath.check(row["text"], row["answer"]).verdict
            if wanted.get(verdict):
                wanted[verdict] -= 1
                yield row["text"], row["answer"]
            if not any(wanted.values()):
                break


def run(name: str, arguments: list[str | Path], output: Path, keys: list[str]) -> dict[str, Any]:
    output.unlink(missing_ok=True)
    done = subprocess.run(
        [*WORDMATH, *arguments, "--output", output], capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    lines = output.read_text("utf-8").splitlines() if output.exists() else []
    rows = list(map(json.loads, lines))
    solved = [
        row["answer"] == key
        for row, key in zip(rows, keys, strict=False)
        if row["status"] == "solved"
    ]
    said = [line for line in done.stderr.splitlines() if line.startswith("second opinion:")]
    return {
        "run": name,
        "exit status": done.returncode,
        "rows written": len(rows),
        "answers from it": sum(row["source"] == "second_opinion" for row in rows),
        "`solved`": len(solved),
        "`solved` wrongly": solved.count(False),
        "`disagrees`": sum(row.get("verdict") == "disagrees" for row in rows),
        "its summary": said[0].partition(": ")[2] if said else "",
    }


def main() -> None:
    rows = list(bank_rows())
    with TemporaryDirectory() as folder, real_server(Path(folder)) as url:
        os.environ |= {"WORDMATH_CACHE": folder, "WORDMATH_SECOND_OPINION_KEY": KEY}
        bank = write_rows(Path(folder, "bank.csv"), ["text", "answer"], rows)
        asking = ["--second-opinion-model", MODEL, "--second-opinion-timeout", "900"]
        asking += ["--second-opinion-parallel", "2", "--second-opinion"]
        runs: dict[str, list[str | Path]] = {
            "`check` alone": ["check", bank],
            "`check`": ["check", bank, *asking, f"{url}/v1"],
            "`check` again": ["check", bank, *asking, f"{url}/v1"],
            "`solve`": ["solve", "--input", bank, *asking, f"{url}/v1"],
            "`check`, with a wrong path in the URL": ["check", bank, *asking, f"{url}/v2"],
        }
        keys, output = [key for _, key in rows], Path(folder, "out.jsonl")
        results = [run(name, arguments, output, keys) for name, arguments in runs.items()]
        os.environ |= {"WORDMATH_CACHE": f"{folder}/new", "WORDMATH_SECOND_OPINION_KEY": "wrong"}
        results.append(run("`check`, with a wrong key", runs["`check`"], output, keys))
    publish(
        "A second opinion from a real server",
        f"llama.cpp's server on loopback, with `{MODEL}`, on {len(rows)} of our validation "
        f"problems with right keys, {sum(OPEN_ROWS.values())} of which `check` leaves open. That "
        "model is too small to help, and no larger one was run.",
        results,
    )


if __name__ == "__main__":
    main()
