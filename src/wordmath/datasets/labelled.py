"""A labelled problem, and how one is made from a file's record."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import Expression, ExpressionError, evaluate
from wordmath.tables.records import Record
from wordmath.text.keys import read_key

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LabelledProblem:
    id: str
    text: str
    equation: Expression | None
    answer: Fraction | None
    answer_only: bool = False
    """Its record has no equation, rather than one that cannot be read."""


def make_problems(
    records: Iterable[Record], source: str, published: bool = False
) -> list[LabelledProblem]:
    """Report each bad record by its id, and load the rest.

    A published set keeps even its bad records, since each counts when a model is scored.
    """
    problems = []
    level = logging.DEBUG if published else logging.WARNING
    for record in records:
        faults = [record.fault] if record.fault else []
        equation = answer = None
        try:
            equation = parse(record.equation) if record.equation else None
        except ExpressionError as error:
            faults.append(f"its equation cannot be read ({error})")
        try:
            if record.answer:
                answer = read_key(record.answer).value
            elif equation:
                answer = evaluate(equation)
            elif not faults:
                faults.append("it has no equation and no answer")
        except ExpressionError as error:
            faults.append(f"its answer cannot be read ({error})")
        keep = published or (not record.fault and answer is not None)
        if keep:
            problems.append(
                LabelledProblem(record.id, record.text, equation, answer, not record.equation)
            )
        if faults:
            outcome = "it is kept for scoring only" if keep else "it is left out"
            log.log(
                level, "%s, record %s: %s; %s", source, record.id, " and ".join(faults), outcome
            )
    return problems
