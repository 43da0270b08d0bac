"""Solves a large bank on a Dask cluster.

python examples/solve_with_dask.py 'bank/*.jsonl' solved [SCHEDULER]

Each line of the input is a JSON object with a `text`. Without a scheduler's address, it starts a
cluster on this machine.
"""

import json
import sys
from collections.abc import Iterable
from typing import Any

import dask.bag
from dask.distributed import Client, LocalCluster

from wordmath import Solver

BLOCK_BYTES = 200_000
"""About a thousand problems. A worker solves one block at a time."""


def solve_block(lines: Iterable[str], solver: Solver) -> list[str]:
    rows: list[dict[str, Any]] = [json.loads(line) for line in lines if line.strip()]
    solutions = solver.solve_many(row["text"] for row in rows)
    return [
        json.dumps(row | {"solution": solution.to_dict()}, ensure_ascii=False)
        for row, solution in zip(rows, solutions, strict=True)
    ]


def main(pattern: str, folder: str, scheduler: str | None = None) -> None:
    cluster = scheduler or LocalCluster(threads_per_worker=1, dashboard_address=None)
    with Client(cluster):
        lines = dask.bag.read_text(pattern, blocksize=BLOCK_BYTES, encoding="utf-8")
        solved = lines.map_partitions(solve_block, Solver.load())
        solved.to_textfiles(f"{folder}/*.jsonl", encoding="utf-8", last_endline=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
