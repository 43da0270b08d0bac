"""Solving or checking banks, from file to file."""

import logging
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import BinaryIO

from wordmath.banks.entries import Entry
from wordmath.banks.findings import findings_in
from wordmath.banks.journal import Journal
from wordmath.banks.judging import OnRows, judge, solved_chunks
from wordmath.banks.planning import Task
from wordmath.banks.results import Results
from wordmath.banks.writing import refuse_unfit, write_bank, write_jsonl
from wordmath.files import STANDARD, atomic, require_writable
from wordmath.solving.solver import Solver
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank, read_file

log = logging.getLogger(__name__)

_ALLOWANCE = 256 * 2**20
"""An output file may be this large, however small its input."""


def process(
    solver: Solver,
    bank: Bank,
    file: BinaryIO,
    kind: str,
    checking: bool,
    on_rows: OnRows = lambda *_: None,
) -> dict[str, int]:
    """Write a row for each record, in order, and count the verdicts or else the statuses."""
    bank.require(keys=checking)
    refuse_unfit(bank, kind)
    results = Results(checking)
    judge(solver, bank, results, on_rows)
    write_bank(file, kind, bank, results)
    return results.counts


@dataclass
class Run:
    """Each output appears whole or not at all. The journals stay until the caller removes them."""

    solver: Solver
    layout: Layout
    checking: bool
    settings: str
    """All else that the results depend on. A run is resumed only if it is the same."""
    resume: bool = False
    jobs: int = 1
    """The most processes that solve a large bank."""
    journals: list[Journal] = field(default_factory=list)

    def do(self, task: Task, on_rows: OnRows) -> Results:
        files = [read_file(source) for source in task.sources]
        bank = self._bank(files)
        refuse_unfit(bank, task.kind, _ALLOWANCE)
        results = Results(self.checking)
        if task.target == STANDARD:
            self._stream(bank, results, on_rows)
            return results
        require_writable(task.target)
        settings = repr((self.layout, self.checking, self.settings)).encode()
        journal = Journal(task.target, settings, *(content for content, _ in files))
        self.journals.append(journal)
        if self.resume:
            journal.restore(results)
            log.info("%s: %s", task.target, _resumed(len(results)))
        judge(
            self.solver,
            bank,
            results,
            on_rows,
            lambda block: journal.add(block, len(results)),
            self.jobs,
        )
        with atomic(task.target, task.sources) as partial, partial.open("wb") as file:
            write_bank(file, task.kind, bank, results)
        return results

    def _bank(self, files: Sequence[tuple[bytes, str]]) -> Bank:
        banks = [Bank(content, name, self.layout) for content, name in files]
        for bank in banks:
            for note in bank.notes:
                log.info("%s: %s", bank.name, note)
            bank.require(keys=self.checking)
        return banks[0] if len(banks) == 1 else Bank.joined(banks)

    def _stream(self, bank: Bank, results: Results, on_rows: OnRows) -> None:
        """Standard output gets JSONL, as it is solved."""
        sheets = (sheet for sheet in bank.sheets for _ in range(sheet.size))
        on_rows(0, bank.size)
        with closing(solved_chunks(self.solver, bank, 0, self.checking, self.jobs)) as solved:
            for records, solutions in solved:
                results.add(solutions)
                entries = [
                    Entry(next(sheets), *row) for row in zip(records, solutions, strict=True)
                ]
                write_jsonl(sys.stdout.buffer, bank, entries)
                sys.stdout.buffer.flush()
                on_rows(len(results), bank.size)
        results.findings = findings_in(bank, results)


def _resumed(rows: int) -> str:
    if rows:
        return f"resuming after {rows} rows that were solved before"
    return "no interrupted run had this input and these settings, so it starts from the first row"
