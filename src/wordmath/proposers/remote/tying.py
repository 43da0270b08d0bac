"""A language model's answer as a candidate of ours: its numbers tied to the text's."""

from fractions import Fraction
from itertools import islice

from wordmath import reasons
from wordmath.arithmetic.tree import (
    PI,
    Expression,
    ExpressionError,
    Number,
    Operation,
    evaluate,
    leaves,
    replace_leaves,
)
from wordmath.features.targets import align
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.remote.replies import Answer
from wordmath.text.problem import Question
from wordmath.text.reader import Operand

_MAX_LEAVES = 100
_COMMON_NUMBERS = {
    *range(13),
    *(10**power for power in range(9)),
    *(14, 16, 24, 25, 28, 29, 30, 31, 36, 52, 60, 90, 144, 180, 360, 365, 366, 500),
    *(1760, 2000, 3600, 5280),
    *map(Fraction, ("0.01", "0.05", "0.1", "0.25", "0.5")),
    PI,
}
"""Those that a problem may need and not state: of units, coins, calendars and shapes."""


def as_candidate(answer: Answer, question: Question) -> Candidate:
    """Raises `ExpressionError` for what is no working of this question, such as a bare result."""
    if any(islice(leaves(answer.tree), _MAX_LEAVES, None)):
        raise ExpressionError("the expression is too long")
    ours = question.wanted.rounding.direction if question.wanted.rounding else None
    if answer.rounding not in (None, ours) and evaluate(answer.tree).denominator > 1:
        raise ExpressionError("it rounds in another way than we read the question")
    compared = question.claim.operand.start if question.claim else None
    tree = _tied(answer.tree, tuple(o for o in question.reading.operands if o.start != compared))
    if question.wanted.form == "percent":
        tree = _as_share(tree)
    constants = [leaf.value for leaf in leaves(tree) if leaf.start is None]
    if len(constants) == len(list(leaves(tree))):
        raise ExpressionError("it has none of the problem's numbers")
    if question.claim and question.claim.operand.amount in constants:
        raise ExpressionError("it works with the number that it is to be compared with")
    if isinstance(tree, Number) and not question.stated:
        raise ExpressionError("it calculates nothing")
    is_invented = not {*_COMMON_NUMBERS, question.wanted.pi}.issuperset(constants)
    doubt = reasons.INVENTED_NUMBER if is_invented else None
    return Candidate(tree, evaluate(tree), (0.0,), "second_opinion", answer.equations, doubt=doubt)


def _tied(tree: Expression, operands: tuple[Operand, ...]) -> Expression:
    """Of equal numbers in the text, each is used before any is used again."""
    queue = sorted(operands, key=lambda operand: operand.ordinal)

    def tie(leaf: Number) -> Number:
        operand = next((o for o in queue if o.amount == leaf.value), None)
        if not operand:
            return leaf
        queue.remove(operand)
        queue.append(operand)
        return operand.leaf

    return replace_leaves(align(tree, operands), tie)


def _as_share(tree: Expression) -> Expression:
    """A percentage is a share to us, so a last `* 100` goes, and so does `* 100%`."""
    if isinstance(tree, Operation) and tree.operator == "*" and isinstance(tree.right, Number):
        is_constant = tree.right.start is None or tree.right.value == 1
        if is_constant and tree.right.value in (1, 100):
            return tree.left
    return tree
