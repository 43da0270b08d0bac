"""How a second opinion is weighed beside our own candidates. Alone, it is never `solved`.

The figures below are assumptions, not fits: we cannot know the user's model.
"""

from collections.abc import Sequence
from dataclasses import replace

from wordmath import reasons
from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.reasons import Reason
from wordmath.solving.analysis import Analysis
from wordmath.solving.finishing import finish
from wordmath.solving.rules import pi, rewritten
from wordmath.text.problem import Question

MIN_PLAUSIBLE = 0.05
"""A candidate of ours is a source if we are at least so confident of it."""
AGREEMENT_ODDS = 40
"""How much likelier another source is to give an answer if it is right than if it is wrong."""
UNFORESEEN_SHARE = 0.025
"""Of our doubt about our best answer, the part that goes to an answer which we did not foresee."""
MIN_CHANCE_BESIDE_KEY = 0.1
"""The least that an answer is believed before a key agrees: the key overrules our own doubts."""


def is_worth_asking(analysis: Analysis) -> bool:
    """Not where no reply could be used: with no numbers to tie it to, or with a picture."""
    return all(
        question.reading.operands
        and not question.reading.fault
        and reasons.NEEDS_PICTURE not in (question.obstacle, question.doubt)
        for question in analysis.problem.questions
    )


def with_opinion(analysis: Analysis, opinion: Sequence[Candidate]) -> Analysis:
    """`opinion` has a candidate for each question."""
    parts = zip(analysis.problem.questions, analysis.proposals, opinion, strict=True)
    proposals = tuple(_weighed(*part, analysis.min_confidence) for part in parts)
    return replace(analysis, proposals=proposals)


def confirmed_by_key(analysis: Analysis) -> Analysis:
    """For a bank's key that gives the same answer. The key was never sent, so it is a source."""
    for part in range(len(analysis.proposals)):
        for best in analysis.candidates(part)[:1]:
            if best.source == "second_opinion" and best.doubt != reasons.INVENTED_NUMBER:
                chance = _with_agreement(max(best.confidence, MIN_CHANCE_BESIDE_KEY))
                proposals = list(analysis.proposals)
                confirmed = replace(best, confidence=chance, doubt=None)
                proposals[part] = _ahead_of(confirmed, analysis.candidates(part)[1:])
                analysis = replace(analysis, proposals=tuple(proposals))
    return analysis


def _weighed(question: Question, own: Proposal, remote: Candidate, threshold: float) -> Proposal:
    own = [] if isinstance(own, Reason) else own
    remote = rewritten(remote, question, [pi.RULE])
    final = finish(remote, question)
    agreeing = [candidate for candidate in own if finish(candidate, question) == final]
    if own and own[0].source == "rule":
        return own
    if agreeing and agreeing[0] is own[0] and own[0].confidence >= threshold:
        return own  # this part was not what kept the problem open
    support = 0.0 if remote.doubt else max((c.confidence for c in agreeing), default=0.0)
    if support < MIN_PLAUSIBLE:
        support = UNFORESEEN_SHARE * (1 - max((c.confidence for c in own), default=0.0))
        remote = replace(remote, doubt=remote.doubt or reasons.UNCONFIRMED)
    votes = agreeing[0].votes if agreeing else remote.votes
    weighed = replace(remote, confidence=_with_agreement(support), votes=votes)
    return _ahead_of(weighed, [candidate for candidate in own if candidate not in agreeing])


def _with_agreement(chance: float) -> float:
    """Bayes's rule."""
    return round(AGREEMENT_ODDS * chance / (AGREEMENT_ODDS * chance + 1 - chance), 3)


def _ahead_of(best: Candidate, others: Sequence[Candidate]) -> list[Candidate]:
    """The others keep their proportions, within the chance that `best` leaves."""
    total = sum(other.confidence for other in others)
    scale = min((1 - best.confidence) / total, 1) if total else 0
    return [best, *(replace(other, confidence=other.confidence * scale) for other in others)]
