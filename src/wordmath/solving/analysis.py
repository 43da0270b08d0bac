"""A problem with all its candidates, for callers that know more than the solver did."""

from dataclasses import dataclass, replace

from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.reasons import Reason
from wordmath.solving.explaining import explain
from wordmath.solving.solution import Solution
from wordmath.text.problem import Problem


@dataclass(frozen=True)
class Analysis:
    problem: Problem
    proposals: tuple[Proposal, ...]
    """For each of the problem's questions, its candidates with their confidence, best first."""
    min_confidence: float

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
        return explain(self.problem, self.proposals, self.min_confidence)
