"""What the benchmarks share. Run each from the project's root, with Math23K in WORDMATH_DATA."""

import sys
from pathlib import Path
from typing import Any

from wordmath.data.datasets import load_dataset
from wordmath.data.problem import Problem
from wordmath.files import write_json

WORDMATH = [sys.executable, "-m", "wordmath"]


def problems() -> list[Problem]:
    return load_dataset("math23k").split("valid")


def publish(title: str, method: str, rows: list[dict[str, Any]]) -> None:
    """Write the file from which `wordmath report` makes a section of the results page."""
    name = Path(sys.argv[0]).stem
    result = {"title": title, "command": f"python benchmarks/{name}.py", "method": method}
    write_json(Path(f"results/benchmarks/{name}.json"), result | {"rows": rows})
    print(*rows, sep="\n")
