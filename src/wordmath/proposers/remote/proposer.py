"""Problems to a language model, and its replies back as candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordmath.arithmetic.tree import ExpressionError
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.remote.client import Reply
from wordmath.proposers.remote.endpoint import Endpoint
from wordmath.proposers.remote.prompt import messages_for
from wordmath.proposers.remote.replies import read_reply
from wordmath.proposers.remote.tying import as_candidate
from wordmath.text.problem import Problem


@dataclass(frozen=True)
class RemoteProposer:
    """Unlike the other proposers it takes whole problems, to send them as they were typed."""

    endpoint: Endpoint

    def propose(self, problems: Sequence[Problem]) -> list[list[Candidate] | None]:
        """For each problem, one candidate for each of its questions; None if there is not."""
        replies = self.endpoint.replies([messages_for(problem) for problem in problems])
        return [
            self._candidates(problem, reply) if reply else None
            for problem, reply in zip(problems, replies, strict=True)
        ]

    def _candidates(self, problem: Problem, reply: Reply) -> list[Candidate] | None:
        if reply.is_cut_off:  # `8 * 6` may be the start of `8 * 6 + 2`
            self.endpoint.tally.add("cut_off")
            return None
        try:
            answers = read_reply(reply.text, len(problem.questions))
            return [as_candidate(*pair) for pair in zip(answers, problem.questions, strict=True)]
        except (ExpressionError, RecursionError):
            self.endpoint.tally.add("unusable")
            return None
