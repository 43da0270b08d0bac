"""Plain reasons not to trust an answer, however sure its proposer is."""

import re
from collections.abc import Container, Sequence

from wordmath import reasons
from wordmath.arithmetic.tree import Number, Operation, evaluate, leaves, operations
from wordmath.proposers.candidate import Candidate
from wordmath.reasons import Reason
from wordmath.solving.finishing import finish
from wordmath.solving.rules.units import SURE_FACTORS
from wordmath.text.problem import Problem, Question


def objection(candidates: Sequence[Candidate], question: Question) -> Reason | None:
    """To the first of the candidates."""
    best, wanted = candidates[0], question.wanted
    if reason := question.obstacle or (question.doubt if best.source != "rule" else None):
        return reason
    if wanted.remainder and not (isinstance(best.tree, Operation) and best.tree.operator == "/"):
        return reasons.NO_DIVISION
    if question.calculation and best.value != evaluate(question.calculation):
        return reasons.UNREAD_FORM
    likeliest = max(candidates, key=lambda candidate: candidate.probability)
    for candidate in (best, likeliest) if likeliest.probability > 0.8 else (best,):
        answer = finish(candidate, question).answer
        if wanted.is_whole and answer.denominator > 1:
            return reasons.SPLIT_COUNT
        if answer < 0 and not question.allows_negative:
            return reasons.IMPOSSIBLE
    used = {leaf.start for leaf in leaves(best.tree)}
    if used & question.vague:
        return reasons.VAGUE
    if used & question.excluded and all(node.operator != "-" for node in operations(best.tree)):
        return reasons.USES_EXCLUDED
    if best.source == "model" and _drops_a_unit(best, question, used):
        return reasons.UNREAD_NOTATION
    if best.source != "rule" and _is_echo(best, question):
        return reasons.NOT_ARITHMETIC
    counted = {o.start for o in question.reading.operands if o.text.isdigit() and not o.ordinal}
    if (
        question.claim
        and question.claim.holds_if != "equal"
        and question.claim.verdict is None
        and counted - used - {question.claim.operand.start}
    ):
        return reasons.UNREAD_FORM
    if question.stated and best.value != question.stated.amount:
        return reasons.IGNORES_STATED
    return None


def _is_echo(candidate: Candidate, question: Question) -> bool:
    """The answer is only the text's one number again."""
    only, *others = question.reading.operands
    is_repeated = isinstance(candidate.tree, Number) and not others
    return is_repeated and not re.search("[a-z打]", only.text) and not question.stated


def _drops_a_unit(candidate: Candidate, question: Question, used: Container[int | None]) -> bool:
    """半小时 or 1吨, among other units, is left out, and no constant stands for it.

    Any constant may stand for a half, but only a factor of conversion for a whole unit.
    """
    constants = {leaf.value for leaf in leaves(candidate.tree) if leaf.start is None}
    return any(
        operand.amount <= 1
        and operand.start in question.conversions
        and operand.start not in used
        and not (constants if operand.amount < 1 else constants & SURE_FACTORS)
        for operand in question.joined.operands
    )


def ignores_its_question(problem: Problem, chosen: Sequence[Candidate], part: int) -> bool:
    """A model that gives two parts one expression has not read at least one of them."""
    own = chosen[part]
    if own.source != "model" or problem.contest:
        return False
    wanted = problem.questions[part].wanted
    return any(
        other is not own and other.tree == own.tree and question.wanted.rounding == wanted.rounding
        for other, question in zip(chosen, problem.questions, strict=True)
    )
