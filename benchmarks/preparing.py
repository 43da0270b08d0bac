"""The time and memory that `train` needs before its first step, as the training set grows."""

import os
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import WORDMATH, publish, timed, write_rows

from wordmath.arithmetic.printing import infix
from wordmath.datasets.loading import load_dataset

SIZES = 20_000, 200_000
METHOD = (
    "`wordmath train c-mwp-compact` on a file of Math23K's training problems repeated, stopped "
    "after one step: it reads and prepares every problem, then exports and calibrates a model. "
    "The second run has another seed and folder, and finds the first one's cache."
)


def measure(rows: list[tuple[str, str]], size: int) -> dict[str, Any]:
    found = {"problems": size}
    with TemporaryDirectory() as folder:
        os.environ["WORDMATH_CACHE"] = folder
        data = Path(folder, "data.jsonl")
        write_rows(data, ["text", "equation"], islice(cycle(rows), size))
        for seed, name in enumerate(("first run", "cached")):
            options = f"--output={folder}/{seed}", f"--set=seed={seed}", "--set=time_limit=1e-9"
            usage = timed(*WORDMATH, "train", "c-mwp-compact", "--dataset", data, *options)
            found |= {f"{name}, seconds": round(usage.seconds), f"{name}, MB": usage.megabytes}
    return found


def main() -> None:
    problems = load_dataset("math23k").split("train")
    rows = [(problem.text, infix(problem.equation)) for problem in problems if problem.equation]
    publish("Large training sets", METHOD, [measure(rows, size) for size in SIZES])


if __name__ == "__main__":
    main()
