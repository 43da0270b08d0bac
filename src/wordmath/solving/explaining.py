"""A candidate as a solution. All of it is derived from the tree and the text."""

from collections.abc import Container, Sequence
from fractions import Fraction

from wordmath.arithmetic.printing import for_people, infix, latex
from wordmath.arithmetic.tree import Expression, Operation, evaluate
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Candidate
from wordmath.solving.solution import Alternative, Node, Quantity, Solution
from wordmath.solving.steps import calculation, rounding_step, tenths_step
from wordmath.text.question import asked_form, asked_rounding, asked_unit
from wordmath.text.reader import Operand, Reading
from wordmath.text.scope import obstacle

_MIN_ALTERNATIVE = 0.05


def refusal(reading: Reading, reason: str) -> Solution:
    return Solution(
        status="refused",
        quantities=_quantities(reading, ()),
        language=reading.language,
        reason=reason,
    )


def explain(
    candidates: Sequence[Candidate],
    reading: Reading,
    vocabulary: Vocabulary,
    confidence: float,
    threshold: float,
) -> Solution:
    best, *others = candidates
    tree, origins = best.tree(reading, vocabulary), _origins(best, reading, vocabulary)
    style = "fraction" if any(o and o.kind == "fraction" for o in origins) else "decimal"
    steps = calculation(tree, iter(origins), reading.text, style)
    rounding, remainder = asked_rounding(reading), _remainder(tree, best.answer, reading)
    form = asked_form(reading) or ("decimal" if rounding or reading.instructions.tenths else style)
    if reading.instructions.tenths:
        steps.append(tenths_step(steps))
    if rounding and best.answer != steps[-1].result:
        steps.append(rounding_step(steps, rounding, form, remainder))
    reason = obstacle(reading)
    if reading.instructions.remainder and remainder is None:
        reason = "it asks for a remainder, and the expression is no division"
    if reason:
        confidence = 0.0
    elif confidence < threshold:
        reason = f"the confidence is below {threshold:g}"
    # The others share what the best leaves, as they and the unsearched rest share the model's own.
    rest = max(1 - best.probability, sum(other.probability for other in others), 1e-9)
    shares = [min((1 - confidence) * other.probability / rest, confidence) for other in others]
    step = rounding.step if rounding else None
    return Solution(
        status="unsure" if reason else "solved",
        answer=best.answer,
        answer_text=for_people(best.answer, form, step),
        expression=infix(tree),
        latex=latex(tree),
        tree=_node(tree, style),
        confidence=confidence,
        steps=tuple(steps),
        quantities=_quantities(reading, origins),
        unit=asked_unit(reading),
        remainder=remainder,
        alternatives=tuple(
            Alternative(
                other.answer,
                for_people(other.answer, form, step),
                infix(other.tree(reading, vocabulary)),
                round(share, 3),
            )
            for other, share in zip(others, shares, strict=True)
            if share >= _MIN_ALTERNATIVE and other.answer != best.answer
        ),
        language=reading.language or vocabulary.language,
        reason=reason,
    )


def _origins(
    candidate: Candidate, reading: Reading, vocabulary: Vocabulary
) -> list[Operand | None]:
    """Each leaf's operand, from left to right; None for a constant.

    The search treats equal numbers as one, so a second use counts for one not yet used.
    """
    leaves = [None] * len(vocabulary.constants) + list(reading.operands)
    origins: list[Operand | None] = []
    for symbol in candidate.symbols:
        if (index := symbol - len(vocabulary.operators)) >= 0:
            if (leaf := leaves[index]) and leaf in origins:
                equal = (o for o in reading.operands if o.amount == leaf.amount)
                leaf = next((o for o in equal if o not in origins), leaf)
            origins.append(leaf)
    return origins


def _remainder(tree: Expression, quotient: Fraction, reading: Reading) -> Fraction | None:
    if reading.instructions.remainder and isinstance(tree, Operation) and tree.operator == "/":
        return evaluate(tree.left) - quotient * evaluate(tree.right)
    return None


def _quantities(reading: Reading, used: Container[Operand | None]) -> tuple[Quantity, ...]:
    return tuple(
        Quantity(o.text, o.value, o.start, o.end, o.kind, o in used)
        for o in reading.operands
        if not o.ordinal
    )


def _node(tree: Expression, style: str) -> Node:
    if not isinstance(tree, Operation):
        return Node(infix(tree))
    operands = _node(tree.left, style), _node(tree.right, style)
    return Node(for_people(evaluate(tree), style), tree.operator, operands)
