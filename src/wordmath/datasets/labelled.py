"""A labelled problem, and how one is made from a file's record."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import Expression, ExpressionError, Number, Operation, evaluate
from wordmath.datasets.twins import short_hash
from wordmath.tables.records import Record
from wordmath.text.keys import Key, read_key

log = logging.getLogger(__name__)
NO_ANSWER = "none"
"""Stands for the equation of a problem that cannot be answered, as when it lacks a fact."""
NO_VALUE = Operation("/", Number(Fraction(0)), Number(Fraction(0)))
"""What a network learns for such a problem. The search drops it, with its share of probability."""


@dataclass(frozen=True)
class LabelledProblem:
    id: str
    text: str
    equation: Expression | None
    answer: Fraction | None
    answer_only: bool = False
    """Its record has no equation, rather than one that cannot be read."""
    key: Key | None = None
    """The answer as a user's file writes it, which may be rounded."""
    published: bool = False
    """It is from a public set, whose ids never change."""

    @property
    def is_unanswerable(self) -> bool:
        return self.answer is None and self.equation == NO_VALUE

    @property
    def identity(self) -> int:
        """A published split may hold a copy of a training problem, and then only its id differs."""
        return short_hash(f"{self.id} {self.text}" if self.published else self.text)


def make_problems(
    records: Iterable[Record], source: str, published: bool = False
) -> list[LabelledProblem]:
    """Report each bad record by its id. It is kept, since each counts when a model is scored."""
    problems = []
    level = logging.DEBUG if published else logging.WARNING
    for record in records:
        if not record.fault and _says_no_answer(record):
            problems.append(LabelledProblem(record.id, record.text, NO_VALUE, None))
            continue
        faults = [record.fault] if record.fault else []
        equation = answer = key = None
        try:
            equation = parse(record.equation) if record.equation else None
        except ExpressionError as error:
            faults.append(f"its equation cannot be read ({error})")
        try:
            if record.answer:
                key = read_key(record.answer)
                answer = key.value
            elif equation:
                answer = evaluate(equation)
            elif not faults:
                faults.append("it has no equation and no answer")
        except ExpressionError as error:
            faults.append(f"its answer cannot be read ({error})")
        if published:
            key = None  # scored as the papers score them
        elif record.fault:
            answer = key = None
        answer_only = not record.equation
        problems.append(
            LabelledProblem(record.id, record.text, equation, answer, answer_only, key, published)
        )
        if faults:
            outcome = "it counts as wrong" if answer is None else "it is kept for scoring only"
            log.log(
                level, "%s, record %s: %s; %s", source, record.id, " and ".join(faults), outcome
            )
    return problems


def _says_no_answer(record: Record) -> bool:
    """A file may have `None` for every empty cell, so the answer's cell must be really empty."""
    return (record.equation or "").lower() == NO_ANSWER and not record.answer
