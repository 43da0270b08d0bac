"""The second opinion against a real server on loopback. It needs `transformers[serving]`.

The model is far too small to help. This shows that the protocol works and what nonsense does.
"""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import WORDMATH, publish, write_rows

import wordmath

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROBLEMS = Path(__file__).with_name("sets")
OPEN_ROWS = {"en": 8, "zh": 2}
_MAX_TOKENS = 480
"""For the prompt and the reply together, so that a reply which rambles is soon cut off."""


@contextmanager
def real_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [str(Path(sys.executable).with_name("transformers")), "serve", MODEL]
    options = f"--host 127.0.0.1 --port {port} --dtype float32 --max-model-len {_MAX_TOKENS}"
    with subprocess.Popen([*command, *options.split()]) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None, "the server has stopped"
                time.sleep(1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
    with TemporaryDirectory() as folder, real_server() as url:
        os.environ["WORDMATH_CACHE"] = folder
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
    publish(
        "A second opinion from a real server",
        f"`transformers serve` on loopback, with `{MODEL}`, on {len(rows)} of our validation "
        f"problems with right keys, {sum(OPEN_ROWS.values())} of which `check` leaves open. That "
        "model is too small to help, and no larger one was run.",
        results,
    )


if __name__ == "__main__":
    main()
