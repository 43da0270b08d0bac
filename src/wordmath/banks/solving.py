"""Solving every record of a file."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from wordmath.data.records import read_records
from wordmath.errors import WordmathError
from wordmath.files import atomic
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver

_CHUNK = 1024


def solve_file(solver: Solver, source: Path, target: Path) -> Counter[str]:
    """Write one solution for each record, in order, and count the statuses."""
    if target.suffix.lower() != ".jsonl":
        raise WordmathError(f"the output must be a .jsonl file, not {target}")
    if target.exists() and target.samefile(source):
        raise WordmathError(f"the output would overwrite the input, {source}")
    records = read_records(source)
    statuses: Counter[str] = Counter()
    with (
        atomic(target) as partial,
        partial.open("w", encoding="utf-8", errors="backslashreplace") as file,
    ):
        for start in range(0, len(records), _CHUNK):
            chunk = records[start : start + _CHUNK]
            for record, found in zip(chunk, solver.solve_many(r.text for r in chunk), strict=True):
                solution = (
                    Solution(status="refused", reason=record.fault) if record.fault else found
                )
                statuses[solution.status] += 1
                file.write(
                    json.dumps(replace(solution, id=record.id).to_dict(), ensure_ascii=False) + "\n"
                )
    return statuses
