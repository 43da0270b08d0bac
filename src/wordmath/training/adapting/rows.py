"""A bank's rows as labelled problems, each with the reason if it cannot be learnt from."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import Expression, ExpressionError, evaluate
from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import answers
from wordmath.proposers.candidate import Candidate
from wordmath.solving.finishing import finish
from wordmath.tables import ours
from wordmath.tables.cells import shown
from wordmath.tables.records import Bank, Record
from wordmath.text.keys import Key, read_key
from wordmath.text.posing import read_problem
from wordmath.text.problem import Problem, Question


@dataclass
class Row:
    record: Record
    question: Question
    problem: LabelledProblem | None = None
    """None if it cannot even be scored. It has an equation once its working is known."""
    fault: str | None = None
    """Why it cannot be learnt from."""

    @property
    def language(self) -> str | None:
        return self.question.reading.language

    def place(self) -> dict[str, object]:
        return {"id": self.record.id, "sheet": self.record.sheet or None, "line": self.record.line}


def read_rows(bank: Bank) -> list[Row]:
    return [_row(record) for record in bank]


def _row(record: Record) -> Row:
    posed = read_problem("" if record.fault else record.text)
    question = posed.questions[0]
    if fault := record.fault or record.key_fault or _unfit(record, posed):
        return Row(record, question, fault=fault)
    try:
        key = _key(record, posed)
    except ExpressionError as error:
        return Row(record, question, fault=f"its key cannot be read: {error}")
    keyed = LabelledProblem(str(record.id), record.text, None, key.value, True, key)
    for tree, value in _given_workings(record):
        if answers(keyed, value, finish(Candidate(tree, value), question).answer):
            return Row(record, question, with_working(keyed, tree))
    return Row(record, question, keyed)


def with_working(problem: LabelledProblem, tree: Expression) -> LabelledProblem:
    return LabelledProblem(problem.id, problem.text, tree, problem.answer, False, problem.key)


def _unfit(record: Record, posed: Problem) -> str | None:
    question = posed.questions[0]
    if reason := question.reading.fault or question.obstacle:
        return reason.text
    if len(posed.questions) > 1:
        return "it asks several things"
    if question.claim:
        return "its key is a yes or a no, which does not show the amount"
    if record.cells.get(ours.PREFIX + "verdict") == "disagrees":
        return "the check disagrees with its key; if the key is right, empty its verdict"
    return None


def _key(record: Record, posed: Problem) -> Key:
    for option in posed.options:
        if option.letter.upper() == record.answer.strip().upper() and len(option.values) == 1:
            return Key(option.values[0])
    if record.equation and not record.answer:
        return Key(evaluate(parse(record.equation)))
    return read_key(record.answer)


def _given_workings(record: Record) -> Iterator[tuple[Expression, Fraction]]:
    """The bank's own, and then the one that a check found, by our model or a second opinion."""
    for text in (record.equation, shown(record.cells.get(ours.PREFIX + "expression"))):
        with suppress(ExpressionError):
            tree = parse(text.removeprefix("'"))
            yield tree, evaluate(tree)
