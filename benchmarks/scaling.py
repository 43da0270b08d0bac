"""The time and memory that `check` needs as a bank grows. For Linux."""

import csv
import json
import os
import subprocess
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import WORDMATH, problems, publish

SIZES = 20_000, 200_000
METHOD = (
    "`wordmath check` from file to file in one format, with the bundled model, on Math23K's "
    "validation problems repeated. Every row is solved anew. Seconds include starting the program, "
    "and memory is its peak resident size."
)


def write_bank(path: Path, bank: list[tuple[str, str]], size: int) -> None:
    rows = ({"id": i, "text": t, "answer": a} for i, (t, a) in enumerate(islice(cycle(bank), size)))
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, ["id", "text", "answer"])
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def measure(bank: list[tuple[str, str]], kind: str, size: int) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        source, target = Path(folder, f"bank.{kind}"), Path(folder, f"checked.{kind}")
        write_bank(source, bank, size)
        started = time.perf_counter()
        process = subprocess.Popen([*WORDMATH, "check", source, "--output", target])
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - started
        with target.open("rb") as written:
            assert sum(1 for _ in written) >= size
    return {
        "format": kind,
        "rows": size,
        "seconds": round(seconds),
        "CPU seconds": round(usage.ru_utime + usage.ru_stime),
        "MB": round(usage.ru_maxrss * 1024 / 1e6),
    }


def main() -> None:
    bank = [(problem.text, str(problem.answer)) for problem in problems()]
    rows = [measure(bank, kind, size) for kind in ("csv", "jsonl") for size in SIZES]
    publish("Large banks", METHOD, rows)


if __name__ == "__main__":
    main()
