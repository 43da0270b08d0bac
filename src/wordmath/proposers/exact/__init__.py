"""Rules that answer with no network, where the text itself says what to calculate."""

from collections.abc import Sequence
from contextlib import suppress

from wordmath.arithmetic.tree import ExpressionError
from wordmath.proposers.candidate import Proposal
from wordmath.proposers.exact import (
    clock_times,
    consecutive,
    divisors,
    formulas,
    heads_and_legs,
    left_over,
    ratio_shares,
    restated_measure,
    two_amounts,
    written_out,
)
from wordmath.proposers.exact.rule import found
from wordmath.text.problem import Question

RULES = (
    clock_times.RULE,
    written_out.RULE,
    restated_measure.RULE,
    left_over.RULE,
    formulas.RULE,
    consecutive.RULE,
    ratio_shares.RULE,
    divisors.RULE,
    two_amounts.RULE,
    heads_and_legs.RULE,
)


class ExactProposer:
    def propose(self, questions: Sequence[Question]) -> list[Proposal]:
        """The candidate of the first rule that applies; else none."""
        return [_propose(question) for question in questions]


def _propose(question: Question) -> Proposal:
    if question.reading.fault or question.reading.language not in ("zh", "en", None):
        return []
    with suppress(ExpressionError):
        if question.calculation:
            return [found(question.calculation)]
    for rule in RULES:
        with suppress(ExpressionError):
            if candidate := rule.match(question):
                return [candidate]
    return []
