"""A second, wider search, for problems whose key or options none of the usual candidates gives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.reasons import Reason
from wordmath.solving.analysis import Analysis
from wordmath.solving.lineup import Lineup
from wordmath.solving.pipeline import vote

WIDE_BEAM = 24


def widened(analyses: Sequence[Analysis], lineup: Lineup) -> list[Analysis]:
    """Each model's answer keeps its candidates as they are, and gains new ones after them."""
    waiting = defaultdict(list)
    for row, analysis in enumerate(analyses):
        for part, question in enumerate(analysis.problem.questions):
            if any(first.source == "model" for first in analysis.candidates(part)[:1]):
                waiting[question.reading.language].append((row, part))
    proposals = [list(analysis.proposals) for analysis in analyses]
    for language, places in waiting.items():
        questions = [analyses[row].problem.questions[part] for row, part in places]
        found = vote(_wide(lineup.model_for(language).engine), questions)
        for (row, part), further in zip(places, found, strict=True):
            proposals[row][part] = _extended(analyses[row].candidates(part), further)
    return [replace(a, proposals=tuple(own)) for a, own in zip(analyses, proposals, strict=True)]


def _wide(engine: Engine | Ensemble) -> Engine | Ensemble:
    if isinstance(engine, Ensemble):
        return Ensemble([replace(member, beam=WIDE_BEAM) for member in engine.members])
    return replace(engine, beam=WIDE_BEAM)


def _extended(candidates: list[Candidate], further: Proposal) -> list[Candidate]:
    """The new ones get their share of the chance that the first is wrong."""
    if isinstance(further, Reason):
        return candidates
    first, known = candidates[0], {candidate.value for candidate in candidates}
    return candidates + [
        replace(new, confidence=(1 - first.confidence) * _share(new, first), is_far_fetched=True)
        for new in further
        if new.value not in known
    ]


def _share(new: Candidate, first: Candidate) -> float:
    return new.probability / max(1 - first.probability, new.probability, 1e-9)
