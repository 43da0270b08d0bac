"""Solving or checking a bank's records, some at a time."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from functools import partial
from itertools import islice

from wordmath.banks.checking import check_many
from wordmath.banks.findings import findings_in
from wordmath.banks.notes import NO_NOTE, Note
from wordmath.banks.results import Results, Solved, mark_of
from wordmath.solving.solver import Solver
from wordmath.tables.records import Bank, Record

CHUNK = 256
MIN_ROWS_A_PROCESS = 500
"""Fewer would not repay its start."""
OnRows = Callable[[int, int], None]
"""Told the rows done and the rows in all. To cancel the work, raise an exception from it."""


def judge(
    solver: Solver,
    bank: Bank,
    results: Results,
    on_rows: OnRows = lambda *_: None,
    on_block: Callable[[bytes], None] = lambda _: None,
    jobs: int = 1,
) -> None:
    """Add the rows that `results` lacks."""
    on_rows(len(results), bank.size)
    with closing(solved_chunks(solver, bank, len(results), results.checking, jobs)) as solved:
        for _, solutions in solved:
            on_block(results.add(solutions))
            on_rows(len(results), bank.size)
    results.findings = findings_in(bank, results)


def solved_chunks(
    solver: Solver, bank: Bank, start: int, checking: bool, jobs: int
) -> Generator[tuple[list[Record], list[Solved]], None, None]:
    """The records from `start` on with their solutions, in order, from up to `jobs` processes."""
    waiting = chunks(islice(bank, start, None))
    processes = min(jobs, (bank.size - start) // MIN_ROWS_A_PROCESS)
    if processes < 2:
        yield from ((records, solutions_of(solver, records, checking)) for records in waiting)
        return
    from wordmath.banks.parallel import in_processes

    work = partial(solutions_of, Solver(solver.lineup, solver.min_confidence), checking=checking)
    with closing(in_processes(work, waiting, processes)) as solved:
        for records, solutions in solved:
            if solver.endpoint:
                _ask_second_opinion(solver, records, solutions, checking)
            yield records, solutions


def _ask_second_opinion(
    solver: Solver, records: Sequence[Record], solutions: list[Solved], checking: bool
) -> None:
    """This process does the open rows again, so that it alone keeps the endpoint's limits."""
    rows = [row for row, own in enumerate(solutions) if mark_of(own) in ("unsure", "refused")]
    again = solutions_of(solver, [records[row] for row in rows], checking)
    for row, solution in zip(rows, again, strict=True):
        solutions[row] = solution


def chunks(records: Iterable[Record]) -> Iterator[list[Record]]:
    remaining = iter(records)
    while chunk := list(islice(remaining, CHUNK)):
        yield chunk


def solutions_of(solver: Solver, records: Sequence[Record], checking: bool) -> list[Solved]:
    texts = ["" if record.fault else record.text for record in records]
    keys = [record.answer for record in records]
    found = check_many(solver, texts, keys) if checking else solver.solve_many(texts)
    solutions = [solution.to_dict() for solution in found]
    for record, solution in zip(records, solutions, strict=True):
        solution["id"] = record.id
        if record.fault:
            solution |= {"reason": record.fault, "reason_code": "bad_record"}
        if checking:
            solution |= _from_the_file(record, solution)
    return solutions


def _from_the_file(record: Record, solution: Solved) -> Solved:
    """What the file knows about a verdict, and the text and the key alone do not."""
    if record.fault:
        return NO_NOTE | {"note": record.fault, "note_code": "bad_record"}
    if record.key_fault:
        return Note(record.key_fault).fields()
    if record.tolerance and solution["answer"] is not None and solution["verdict"] != "agrees":
        distance = abs(Fraction(solution["answer"]) - Fraction(record.answer))
        if distance <= record.tolerance:
            return NO_NOTE | {"verdict": "agrees", "wrong_key_chance": None}
    return {}
