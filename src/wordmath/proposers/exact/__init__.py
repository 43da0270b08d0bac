"""Rules that answer with no network, where the text itself says what to calculate."""

from collections.abc import Sequence

from wordmath.proposers.candidate import Proposal
from wordmath.text.problem import Question


class ExactProposer:
    def propose(self, questions: Sequence[Question]) -> list[Proposal]:
        return [question.reading.fault or [] for question in questions]
