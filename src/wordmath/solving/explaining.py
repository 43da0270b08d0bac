"""A candidate as a solution. All of it is derived from the tree and the text."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction

from wordmath.arithmetic.printing import decimal, infix, spell
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.features.vocabulary import Vocabulary
from wordmath.solving.search import Candidate
from wordmath.solving.solution import Alternative, Node, Quantity, Solution, Step
from wordmath.text.question import asked_form, asked_unit
from wordmath.text.reader import Reading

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
    tree = _tree(best, reading, vocabulary)
    first = len(vocabulary.operators) + len(vocabulary.constants)
    used = _used([symbol - first for symbol in best.symbols if symbol >= first], reading)
    style = "fraction" if any(reading.operands[i].kind == "fraction" for i in used) else "decimal"
    # The others share what the best leaves, as they and the unsearched rest share the model's own.
    rest = max(1 - best.probability, sum(other.probability for other in others), 1e-9)
    shares = [min((1 - confidence) * other.probability / rest, confidence) for other in others]
    form, solved = asked_form(reading) or style, confidence >= threshold
    return Solution(
        status="solved" if solved else "unsure",
        answer=best.value,
        answer_text=_for_people(best.value, form),
        expression=infix(tree),
        tree=_node(tree, style),
        confidence=confidence,
        steps=tuple(_steps(tree, style)) or (Step(infix(tree), best.value, infix(tree)),),
        quantities=_quantities(reading, used),
        unit=asked_unit(reading),
        alternatives=tuple(
            Alternative(
                other.value,
                _for_people(other.value, form),
                infix(_tree(other, reading, vocabulary)),
                round(share, 3),
            )
            for other, share in zip(others, shares, strict=True)
            if share >= _MIN_ALTERNATIVE
        ),
        language=reading.language or vocabulary.language,
        reason=None if solved else f"the confidence is below {threshold:g}",
    )


def _tree(candidate: Candidate, reading: Reading, vocabulary: Vocabulary) -> Expression:
    numbers = [
        *map(Number, vocabulary.constants),
        *(Number(o.amount, o.spelling) for o in reading.operands),
    ]
    stack: list[Expression] = []
    for symbol in reversed(candidate.symbols):
        if symbol < len(vocabulary.operators):
            stack.append(Operation(vocabulary.operators[symbol], stack.pop(), stack.pop()))
        else:
            stack.append(numbers[symbol - len(vocabulary.operators)])
    return stack.pop()


def _used(chosen: list[int], reading: Reading) -> set[int]:
    """The search treats equal numbers as one, so a second use counts for one not yet used."""
    used: set[int] = set()
    for index in chosen:
        amount = reading.operands[index].amount
        equal = [
            index,
            *(i for i, operand in enumerate(reading.operands) if operand.amount == amount),
        ]
        used.add(next((i for i in equal if i not in used), index))
    return used


def _quantities(reading: Reading, used: Container[int]) -> tuple[Quantity, ...]:
    return tuple(
        Quantity(o.text, o.value, o.start, o.end, o.kind, index in used)
        for index, o in enumerate(reading.operands)
        if not o.ordinal
    )


def _node(tree: Expression, style: str) -> Node:
    if not isinstance(tree, Operation):
        return Node(infix(tree))
    operands = _node(tree.left, style), _node(tree.right, style)
    return Node(_for_people(evaluate(tree), style), tree.operator, operands)


def _steps(tree: Expression, style: str) -> Iterator[Step]:
    if not isinstance(tree, Operation):
        return
    yield from _steps(tree.left, style)
    yield from _steps(tree.right, style)

    def written(form: str) -> str:
        left, right = (
            side
            if isinstance(side, Number)
            else Number(evaluate(side), _for_people(evaluate(side), form))
            for side in (tree.left, tree.right)
        )
        return infix(Operation(tree.operator, left, right))

    result = evaluate(tree)
    yield Step(written("fraction"), result, f"{written(style)} = {_for_people(result, style)}")


def _for_people(value: Fraction, form: str) -> str:
    return spell(value, form if decimal(value, max_places=8) else "fraction")
