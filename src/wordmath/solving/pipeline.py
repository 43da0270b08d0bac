"""The way of a question through a model: propose, rewrite, vote and calibrate."""

from collections.abc import Mapping, Sequence

from wordmath.proposers.candidate import Candidate, Proposal, pool
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.reasons import Reason
from wordmath.solving.confidence import Features, contenders, weigh
from wordmath.solving.rules import rewritten
from wordmath.text.problem import Question

_NEGATIVE_ODDS = 0.01
"""How much less a negative answer is believed, where the text has no negative number."""


def ask_model(
    engine: Engine | Ensemble, calibration: Mapping[str, float], questions: Sequence[Question]
) -> list[Proposal]:
    """Each question's candidates with their confidence, best first."""
    return [
        proposal
        if isinstance(proposal, Reason)
        else weigh(proposal, may_win(engine, question, proposal), calibration)
        for question, proposal in zip(questions, vote(engine, questions), strict=True)
    ]


def vote(engine: Engine | Ensemble, questions: Sequence[Question]) -> list[Proposal]:
    """Each question's candidates, one for each value, likeliest first.

    Rules apply to a packed model alone, so that a run is scored on its network.
    """
    proposals = engine.propose(questions)
    for place, (question, proposal) in enumerate(zip(questions, proposals, strict=True)):
        if isinstance(proposal, Reason):
            continue
        if isinstance(engine, Ensemble):
            proposal = pool(rewritten(candidate, question) for candidate in proposal)
        has_negative = any(operand.amount < 0 for operand in question.reading.operands)
        if engine.featurizer.config.prefer_nonnegative and not has_negative:
            proposal.sort(key=lambda c: -c.probability * (_NEGATIVE_ODDS if c.value < 0 else 1))
        proposals[place] = proposal
    return proposals


def may_win(
    engine: Engine | Ensemble, question: Question, candidates: Sequence[Candidate]
) -> list[tuple[Candidate, Features]]:
    """What the confidence is fitted on, and applied to. Only a packed model reranks."""
    reranks = isinstance(engine, Ensemble)
    return contenders(candidates, question, engine.featurizer.vocabulary, reranks)
