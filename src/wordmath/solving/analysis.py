"""A problem with all its candidates, for callers that know more than the solver did."""

from dataclasses import dataclass, replace

from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.reasons import Reason
from wordmath.solving.explaining import explain
from wordmath.solving.schooling import as_taught
from wordmath.solving.solution import Solution
from wordmath.text.problem import Problem


@dataclass(frozen=True)
class Analysis:
    problem: Problem
    proposals: tuple[Proposal, ...]
    """For each of the problem's questions, its candidates with their confidence, best first."""
    min_confidence: float
    as_proposed: bool = False
    """A run's network is scored on its own expressions, so they are not put as school would."""

    def candidates(self, part: int = 0) -> list[Candidate]:
        proposal = self.proposals[part]
        return [] if isinstance(proposal, Reason) else proposal

    def preferring(self, candidate: Candidate, part: int = 0) -> "Analysis":
        """With this candidate first, in place of any of the same value."""
        others = [other for other in self.candidates(part) if other.value != candidate.value]
        proposals = list(self.proposals)
        proposals[part] = [candidate, *others]
        return replace(self, proposals=tuple(proposals))

    def solution(self) -> Solution:
        proposals = [
            proposal
            if isinstance(proposal, Reason) or self.as_proposed
            else [as_taught(proposal[0], question), *proposal[1:]]
            for question, proposal in zip(self.problem.questions, self.proposals, strict=True)
        ]
        return explain(self.problem, proposals, self.min_confidence)
