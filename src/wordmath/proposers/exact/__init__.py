"""Rules that answer with no network, where the text itself says what to calculate."""

from collections.abc import Sequence
from contextlib import suppress

from wordmath.arithmetic.tree import ExpressionError
from wordmath.proposers.candidate import Proposal
from wordmath.proposers.exact import (
    calendar_days,
    clock_hands,
    clock_times,
    consecutive,
    divisors,
    equal_groups,
    formulas,
    heads_and_legs,
    inequality,
    left_over,
    place_values,
    ratio_shares,
    restated_measure,
    surplus,
    two_amounts,
    two_kinds,
    two_purchases,
    written_out,
)
from wordmath.proposers.exact.rule import found
from wordmath.reasons import NO_QUANTITY
from wordmath.text.problem import Question

RULES = (
    clock_hands.RULE,
    clock_times.RULE,
    calendar_days.RULE,
    place_values.RULE,
    inequality.RULE,
    written_out.RULE,
    restated_measure.RULE,
    left_over.RULE,
    equal_groups.RULE,
    formulas.RULE,
    consecutive.RULE,
    ratio_shares.RULE,
    divisors.RULE,
    two_amounts.RULE,
    heads_and_legs.RULE,
    two_kinds.RULE,
    two_purchases.RULE,
    surplus.RULE,
)


class ExactProposer:
    def propose(self, questions: Sequence[Question]) -> list[Proposal]:
        """The candidate of the first rule that applies; else none."""
        return [_propose(question) for question in questions]


def _propose(question: Question) -> Proposal:
    fault = question.reading.fault
    if fault not in (None, NO_QUANTITY) or question.reading.language not in ("zh", "en", None):
        return []
    with suppress(ExpressionError):
        if question.calculation:
            return [found(question.calculation)]
    for rule in (calendar_days.RULE,) if fault else RULES:  # the days of March need no number
        with suppress(ExpressionError):
            if candidate := rule.match(question):
                return [candidate]
    return []
