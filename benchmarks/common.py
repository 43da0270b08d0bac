"""What the benchmarks share.

Run each from the project's root on an idle machine, with GNU time, and the data in WORDMATH_DATA.
"""

import csv
import json
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import load_dataset
from wordmath.files import write_json

WORDMATH = [sys.executable, "-m", "wordmath"]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int
    messages: str


def timed(*command: str | Path) -> Usage:
    """GNU time reports the memory: a child of this process would count our own as its peak."""
    started = time.perf_counter()
    done = subprocess.run(["time", "-f", "%U %S %M", *command], capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert done.returncode < 2 and "Traceback" not in done.stderr, done.stderr
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Usage(seconds, user + system, round(kilobytes * 1024 / 1e6), done.stderr)


def write_rows(path: Path, columns: list[str], rows: Iterable[Iterable[Any]]) -> Path:
    """As CSV or JSONL."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([columns, *rows])
        else:
            records = (dict(zip(columns, row, strict=True)) for row in rows)
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def problems() -> list[LabelledProblem]:
    return load_dataset("math23k").split("valid")


def publish(title: str, method: str, rows: list[dict[str, Any]]) -> None:
    """Write the file from which `wordmath report` makes a section of the results page."""
    name = Path(sys.argv[0]).stem
    result = {"title": title, "command": f"python benchmarks/{name}.py", "method": method}
    write_json(Path(f"results/benchmarks/{name}.json"), result | {"rows": rows})
    print(*rows, sep="\n")
