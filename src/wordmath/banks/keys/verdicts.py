"""From the remarks on a key to its verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wordmath import reasons
from wordmath.arithmetic.printing import infix, typeset
from wordmath.banks.keys.evidence import WRONG_SHARE, Evidence, Fit, Remark
from wordmath.banks.notes import Note
from wordmath.solving.analysis import Analysis
from wordmath.solving.objections import objection
from wordmath.solving.solution import Part, Solution
from wordmath.solving.solver import DEFAULT_MIN_CONFIDENCE

_FAULTY_PROBLEM = ("impossible", "vague_quantity")
"""A key that matches proves nothing, if the problem itself is at fault."""
_HARMLESS_TO_RUNNER_UP = (None, "low_confidence", "unread_notation", "not_arithmetic", "misfit")
_PLAUSIBLE = 0.05
"""Where no fit applies, a runner-up with this confidence keeps its key from being called wrong."""
_CONVINCING = 0.2
"""Where no fit applies, a runner-up needs this confidence for its key to agree."""
_SURE, _VERY_SURE = 0.91, 0.95
"""Whatever the fit, a key disagrees with so confident an answer: with the first if a slip explains
it, and with the second if no candidate gives it."""
_LIKELY_RIGHT = 0.25
"""Below this chance, a note names the runner-up that gives the key, and no slip."""
_FALSE_WORKING_CHANCE = 0.99


@dataclass(frozen=True)
class Ruling:
    verdict: Literal["agrees", "disagrees", "unsure"]
    note: Note | None = None
    """For `unsure`, None stands for the solution's own reason."""
    chance: float | None = None
    """That the key is wrong."""
    runners_up: tuple[Evidence, ...] = ()
    """Those through which it agrees."""


@dataclass(frozen=True)
class Judge:
    analysis: Analysis
    solution: Solution
    fit: Fit
    own_model: bool
    """The fit was made on other weights, so it ranks the rows but promises nothing."""

    def rule(self, remarks: Sequence[Remark]) -> Ruling:
        """A key disagrees if any part of it does, and agrees if all do."""
        rulings = [
            self._on_note(remark) if isinstance(remark, Note) else self._on_evidence(remark)
            for remark in remarks
        ] or [Ruling("unsure")]
        for verdict in "disagrees", "unsure":
            if found := [ruling for ruling in rulings if ruling.verdict == verdict]:
                return max(found, key=lambda ruling: 1 if ruling.chance is None else ruling.chance)
        chance = 1 - math.prod(1 - (ruling.chance or 0) for ruling in rulings)
        runners_up = tuple(evidence for ruling in rulings for evidence in ruling.runners_up)
        return Ruling("agrees", Note("runner_up") if runners_up else None, chance, runners_up)

    def _on_note(self, note: Note) -> Ruling:
        if note.code == "false_working" and not any(map(_is_objected, self.solution.parts)):
            return Ruling("disagrees", note, _FALSE_WORKING_CHANCE)
        return Ruling("unsure", note)

    def _on_evidence(self, evidence: Evidence) -> Ruling:
        part, chance = self.solution.parts[evidence.part], self.fit.chance(evidence)
        if part.reason_code in _FAULTY_PROBLEM or part.reason == reasons.SEVERAL_ANSWERS.text:
            return Ruling("unsure")
        if self._agrees(evidence, chance):
            return Ruling("agrees", None, chance, (evidence,) * (evidence.case == "runner_up"))
        if _is_objected(part):
            return Ruling("unsure")
        if evidence.case == "first":
            return Ruling("unsure", Note("weak_match"), chance)
        if self._disagrees(evidence, chance):
            return Ruling("disagrees", evidence.explanation, chance)
        if evidence.candidate and (chance < _LIKELY_RIGHT or not evidence.explanation):
            expression = typeset(infix(evidence.candidate.tree))
            return Ruling("unsure", Note("another_way", (expression,)), chance)
        note = evidence.explanation or (Note("may_be_right") if part.status == "solved" else None)
        return Ruling("unsure", note, chance)

    def _agrees(self, evidence: Evidence, chance: float) -> bool:
        part, candidate = self.solution.parts[evidence.part], evidence.candidate
        if not candidate:
            return False
        is_fitted = bool(evidence.features) and not self.own_model
        if evidence.case == "first":
            if part.status == "solved" or candidate.source == "second_opinion":
                return not _is_objected(part)
            if evidence.features:
                return self.own_model or chance < WRONG_SHARE  # else the match is no evidence
            return not _is_objected(part) and chance < WRONG_SHARE
        if chance >= self.fit.agrees_below or part.reason_code not in _HARMLESS_TO_RUNNER_UP:
            return False
        candidates = self.analysis.preferring(candidate, evidence.part).candidates(evidence.part)
        against = objection(candidates, self.analysis.problem.questions[evidence.part])
        if against and against.code not in ("unread_notation", "not_arithmetic"):
            return False
        return is_fitted or (candidate.confidence >= _CONVINCING and not against)

    def _disagrees(self, evidence: Evidence, chance: float) -> bool:
        if evidence.features and not self.own_model:
            sureness = self.solution.parts[evidence.part].confidence
            if evidence.explanation and sureness >= self._moved(_SURE):
                return True
            if not evidence.candidate and sureness >= self._moved(_VERY_SURE):
                return True
            return chance >= self._moved(self.fit.disagrees_above)
        is_plausible = evidence.candidate and evidence.candidate.confidence >= _PLAUSIBLE
        depends_on_all = self.analysis.problem.options or self.analysis.problem.contest
        status = (self.solution if depends_on_all else self.solution.parts[evidence.part]).status
        return status == "solved" and not is_plausible

    def _moved(self, bar: float) -> float:
        """With its odds moved as far as the minimum confidence's are from their default."""
        chosen, usual = self.analysis.min_confidence, DEFAULT_MIN_CONFIDENCE
        odds_for, odds_against = bar * chosen * (1 - usual), (1 - bar) * (1 - chosen) * usual
        return odds_for / (odds_for + odds_against)


def _is_objected(part: Part) -> bool:
    return part.reason_code not in (None, "low_confidence")
