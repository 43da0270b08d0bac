"""Solving or checking a bank's records, some at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from wordmath.banks.checking import check_many
from wordmath.banks.findings import findings_in
from wordmath.banks.notes import NO_NOTE, Note
from wordmath.banks.results import Results, Solved
from wordmath.solving.solver import Solver
from wordmath.tables.records import Bank, Record

CHUNK = 256
OnRows = Callable[[int, int], None]
"""Told the rows done and the rows in all. To cancel the work, raise an exception from it."""


def judge(
    solver: Solver,
    bank: Bank,
    results: Results,
    on_rows: OnRows = lambda *_: None,
    on_block: Callable[[bytes], None] = lambda _: None,
) -> None:
    """Add the rows that `results` lacks."""
    on_rows(len(results), bank.size)
    for records in chunks(islice(bank, len(results), None)):
        on_block(results.add(solutions_of(solver, records, results.checking)))
        on_rows(len(results), bank.size)
    results.findings = findings_in(bank, results)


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
