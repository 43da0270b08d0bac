"""GSM8K's worked solutions as expressions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from wordmath.arithmetic.parsing import parse, parse_value
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
)
from wordmath.datasets.labelled import LabelledProblem
from wordmath.tables.records import Record
from wordmath.text.reader import Operand, read

_MARK = re.compile(r"<<([^=<>]+)=[^<>]+>>")


def problem(record: Record) -> LabelledProblem:
    """Its equation is None where the marks do not lead to its answer."""
    answer = tree = None
    with suppress(ExpressionError):
        answer = parse_value(record.answer.rpartition("####")[2])
        chain = chain_marks(record, read(record.text).operands)
        tree = next((t for _, t in chain[::-1] if evaluate(t) == answer), None)
    return LabelledProblem(record.id, record.text, tree, answer, published=True)


def chain_marks(record: Record, operands: Sequence[Operand]) -> list[tuple[str, Expression]]:
    """Each mark's line and expression, with earlier results replaced by their own expressions."""
    given = {operand.amount for operand in operands}
    results: dict[Fraction, Expression] = {}
    unused: set[Fraction] = set()

    def expand(tree: Expression) -> Expression:
        if isinstance(tree, Negation):
            return Negation(expand(tree.operand))
        if isinstance(tree, Operation):
            return Operation(tree.operator, expand(tree.left), expand(tree.right))
        if tree.value in unused or (tree.value in results and tree.value not in given):
            unused.discard(tree.value)
            return results[tree.value]
        return tree

    chain = []
    for line in record.answer.splitlines():
        for mark in _MARK.findall(line):
            with suppress(ExpressionError):
                if not isinstance(tree := parse(mark), Number):
                    tree = expand(tree)
                    results[value := evaluate(tree)] = tree
                    unused.add(value)
                    chain.append((line, tree))
    return chain
