"""A tree as steps that a pupil can follow, each number with the words that it came from."""

import re
from collections.abc import Iterator
from fractions import Fraction

from wordmath.arithmetic.printing import for_people, infix
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.solving.solution import Source, Step
from wordmath.text.question import Rounding
from wordmath.text.reader import Operand

_BREAK = re.compile(r"[，。；：？！、;?!\n]|[,.．:](?!\d)|\b(?:and|but|while)\b")
_REACH = 40
_FUNCTIONS = {"nearest": "round", "up": "ceil", "down": "floor"}


def calculation(
    tree: Expression, origins: Iterator[Operand | None], text: str, style: str
) -> list[Step]:
    """A step for each operation. `origins` has each leaf's operand, or None for a constant."""
    steps: list[Step] = []

    def visit(node: Expression) -> Source:
        if not isinstance(node, Operation):
            operand = next(origins)
            return Source(infix(node), _words(text, operand) if operand else None)
        sources, result = (visit(node.left), visit(node.right)), evaluate(node)
        shown = for_people(result, style)
        written = f"{_alone(node, style)} = {shown}"
        steps.append(Step(_alone(node, "fraction"), result, written, sources))
        return Source(shown, step=len(steps))

    root = visit(tree)
    return steps or [Step(root.text, evaluate(tree), root.text, (root,))]


def tenths_step(steps: list[Step]) -> Step:
    """85% is 8.5折."""
    share = for_people(steps[-1].result, "percent")
    tenths, sources = 10 * steps[-1].result, (Source(share, step=len(steps)), Source("10"))
    return Step(f"{share} * 10", tenths, f"{share} * 10 = {for_people(tenths, 'decimal')}", sources)


def rounding_step(steps: list[Step], rounding: Rounding, form: str, left: Fraction | None) -> Step:
    """The last step, where the question asks for a rounded answer or a remainder."""
    exact = steps[-1].result
    answer, before = rounding.apply(exact), for_people(exact, form)
    to = "" if rounding.step == 1 else f", {for_people(rounding.step, 'decimal')}"
    how = "" if rounding.direction == "nearest" else f" (rounded {rounding.direction})"
    after = for_people(answer, form, rounding.step)
    written = f"{before} ≈ {after}{how}"
    if left is not None:
        division = steps[-1].text.partition(" = ")[0]
        written = f"{division} = {after} remainder {for_people(left, form)}"
    expression = f"{_FUNCTIONS[rounding.direction]}({exact}{to})"
    return Step(expression, answer, written, (Source(before, step=len(steps)),))


def _alone(node: Operation, style: str) -> str:
    """The operation on its operands' values."""
    left, right = (
        side
        if isinstance(side, Number)
        else Number(evaluate(side), for_people(evaluate(side), style))
        for side in (node.left, node.right)
    )
    return infix(Operation(node.operator, left, right))


def _words(text: str, operand: Operand) -> str:
    """The clause around a number, as it was typed."""
    before = _BREAK.split(text[max(operand.start - _REACH, 0) : operand.start])[-1]
    after = _BREAK.split(text[operand.end : operand.end + _REACH])[0]
    if len(before) == _REACH:  # cut off, perhaps within a word
        before = re.sub(r"^[a-zA-Z']+", "", before)
    if len(after) == _REACH:
        after = re.sub(r"[a-zA-Z']+$", "", after)
    return " ".join(f"{before}{operand.text}{after}".split())
