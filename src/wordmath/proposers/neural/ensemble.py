"""Several networks that propose as one."""

from collections.abc import Sequence

from wordmath.errors import WordmathError
from wordmath.proposers.candidate import Candidate, Proposal, pool
from wordmath.proposers.neural.engine import Engine
from wordmath.reasons import Reason
from wordmath.text.problem import Question


class Ensemble:
    """Each member that is asked has one vote for each value."""

    def __init__(self, members: Sequence[Engine]) -> None:
        if len({member.featurizer.vocabulary.language for member in members}) > 1:
            raise WordmathError("the models read different languages")
        if len({member.featurizer.config.small_numerals for member in members}) > 1:
            raise WordmathError("the models differ in small_numerals, so they read other numbers")
        self.members = members
        self.featurizer = members[0].featurizer
        """The first member's."""

    def propose(self, questions: Sequence[Question]) -> list[Proposal]:
        """The members see a measure in several units as one number."""
        readings = [question.joined for question in questions]
        first, *others = self.members
        heard = [[own] for own in first.predict(readings)]
        waiting = [i for i, (own,) in enumerate(heard) if not _is_sure_alone(first, own)]
        for member in others:
            for i, own in zip(waiting, member.predict([readings[i] for i in waiting]), strict=True):
                heard[i].append(own)
        return list(map(_together, heard))


def _is_sure_alone(member: Engine, proposal: Proposal) -> bool:
    """Whether the others need not be asked. A wider search asks them all."""
    enough = member.featurizer.config.sure_alone
    if not enough or member.beam or isinstance(proposal, Reason):
        return False
    return proposal[0].probability >= enough


def _together(proposals: Sequence[Proposal]) -> Proposal:
    none = (0.0,) * len(proposals)
    candidates = pool(
        Candidate(own.tree, own.value, none[:member] + own.votes + none[member + 1 :])
        for member, proposal in enumerate(proposals)
        if not isinstance(proposal, Reason)
        for own in proposal
    )
    return candidates or proposals[0]
