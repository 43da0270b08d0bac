"""Finding the working of rows that have only a key, from what the bank's other rows show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Operation, evaluate, leaves
from wordmath.config import Config
from wordmath.datasets.twins import twin_groups
from wordmath.training.adapting.constants import find_constants
from wordmath.training.adapting.rows import Row, with_working
from wordmath.training.examples import make_example
from wordmath.training.guessing import guess

MIN_TWINS = 3
MIN_TWIN_SHARE = 0.7
MIN_CONSTANT_USES = 3


def find_workings(rows: Sequence[Row], known: Sequence[Fraction]) -> None:
    """Give each row its working where that is certain, or its fault. `known` has the model's
    constants. The other rows keep their key alone, and training picks among their guesses."""
    _drop_unwritable(rows, known)
    keyed = [(row, row.problem) for row in rows if row.problem and row.problem.answer is not None]
    cases = [(row.question.reading, problem.answer or Fraction(0)) for row, problem in keyed]
    guesses = []
    for (row, problem), (_, answer), own in zip(keyed, cases, find_constants(cases), strict=True):
        if problem.equation:
            guesses.append([problem.equation])
            continue
        found = guess(row.question, answer, own)
        if certain := [tree for tree in found if any(leaf.value in own for leaf in leaves(tree))]:
            row.problem = with_working(problem, certain[0])
        row.fault = None if found else "no short expression reaches its key"
        guesses.append(found)
    for places in twin_groups([problem.text for _, problem in keyed]):
        _settle_template([(keyed[place][0], guesses[place]) for place in places])


def _drop_unwritable(rows: Sequence[Row], known: Sequence[Fraction]) -> None:
    """A given working is of no use if it has a number that neither its text nor other rows have."""
    given = [(row, row.problem) for row in rows if row.problem and row.problem.equation]
    examples = [make_example(problem, Config()) for _, problem in given]
    needs = [None if isinstance(e, str) else e.constants(e.targets[0]) for e in examples]
    uses = Counter(number for numbers in needs for number in numbers or ())
    for (row, problem), numbers in zip(given, needs, strict=True):
        if numbers is None or any(uses[n] < MIN_CONSTANT_USES for n in numbers.difference(known)):
            row.problem = replace(problem, equation=None, answer_only=True)


def _settle_template(twins: list[tuple[Row, list[Expression]]]) -> None:
    """A working that fits most twins, with their different numbers, is no coincidence."""
    shapes = [{_shape(tree, row): tree for tree in trees} for row, trees in twins]
    numbers = [tuple(o.amount for o in row.question.reading.operands) for row, _ in twins]
    distinct = dict(zip(numbers, shapes, strict=True))
    for shape, count in Counter(s for own in distinct.values() for s in own).most_common(1):
        if count >= max(MIN_TWINS, MIN_TWIN_SHARE * len(distinct)):
            for (row, _), own in zip(twins, shapes, strict=True):
                if row.problem and shape in own:
                    row.problem = with_working(row.problem, own[shape])
                elif row.problem and not row.problem.equation and _are_distinct(row):
                    row.fault = "its key does not follow the working of the rows with its words"


def _shape(tree: Expression, row: Row) -> str:
    """The tree with each of the text's numbers as its place."""
    if isinstance(tree, Operation):
        return f"({_shape(tree.left, row)} {tree.operator} {_shape(tree.right, row)})"
    amounts, value = [operand.amount for operand in row.question.reading.operands], evaluate(tree)
    return f"#{amounts.index(value)}" if value in amounts else str(value)


def _are_distinct(row: Row) -> bool:
    """Equal numbers would hide which is which."""
    operands = row.question.reading.operands
    return len({operand.amount for operand in operands}) == len(operands)
