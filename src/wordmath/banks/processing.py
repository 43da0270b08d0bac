"""Solving or checking every record of a bank, from file to file."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from wordmath.banks.checking import VERDICTS, CheckedSolution, compare
from wordmath.banks.writing import FORMATS, write_bank
from wordmath.errors import WordmathError
from wordmath.files import STANDARD, atomic, refuse_overwriting
from wordmath.solving.solution import STATUSES, Solution
from wordmath.solving.solver import Solver
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank, Record, read_records

_CHUNK = 512
OnRows = Callable[[int, int], None]
"""Told the rows done and the rows in all."""


def process_file(
    solver: Solver, source: Path, target: Path, layout: Layout, checking: bool, on_rows: OnRows
) -> dict[str, int]:
    """`target` appears whole or not at all. Standard output gets JSONL."""
    if target == STANDARD:
        bank = read_records(source, layout)
        return process(solver, bank, sys.stdout.buffer, "jsonl", checking, on_rows)
    if (kind := target.suffix[1:].lower()) not in FORMATS or target.is_dir():
        raise WordmathError(f"the output must be a .jsonl, .csv or .xlsx file, not {target}")
    refuse_overwriting([target], [source])
    bank = read_records(source, layout)
    with atomic(target, [source]) as partial, partial.open("wb") as file:
        return process(solver, bank, file, kind, checking, on_rows)


def process(
    solver: Solver,
    bank: Bank,
    file: BinaryIO,
    kind: str,
    checking: bool,
    on_rows: OnRows = lambda *_: None,
) -> dict[str, int]:
    """Write a row for each record, in order, and count the verdicts or else the statuses."""
    if checking and not bank.size:  # a failed export must not pass as a good bank
        raise WordmathError(f"{bank.name} has no rows")
    if checking:
        bank.require("answer")
    counts = Counter[str](dict.fromkeys(VERDICTS if checking else STATUSES, 0))

    def rows() -> Iterator[tuple[Record, Solution]]:
        records = iter(bank)
        while chunk := list(islice(records, _CHUNK)):
            on_rows(counts.total(), bank.size)
            for record, found in zip(chunk, solver.solve_many(r.text for r in chunk), strict=True):
                solution = (
                    Solution(status="refused", reason=record.fault) if record.fault else found
                )
                solution = replace(solution, id=record.id)
                if checking:
                    solution = compare(solution, record.answer)
                checked = isinstance(solution, CheckedSolution) and solution.verdict
                counts[checked or solution.status] += 1
                yield record, solution

    write_bank(file, kind, bank, rows(), checking)
    return dict(counts)
