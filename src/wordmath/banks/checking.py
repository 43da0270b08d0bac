"""Checking a bank's key against what the solver finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from wordmath.arithmetic.tree import ExpressionError
from wordmath.banks.notes import TEMPLATES, Note
from wordmath.errors import RefusalError
from wordmath.solving.analysis import Analysis
from wordmath.solving.opinions import confirmed_by_key
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver
from wordmath.solving.widening import widened
from wordmath.tables.cells import shown

Verdict = Literal["agrees", "disagrees", "unsure", "unreadable"]
VERDICTS: tuple[Verdict, ...] = ("agrees", "disagrees", "unsure", "unreadable")
_RUNNER_UP = Note("runner_up")


@dataclass(frozen=True, kw_only=True)
class CheckedSolution(Solution):
    key: str
    verdict: Verdict
    note: str | None = None
    """Why the key does not simply agree, or which slip would explain it."""
    note_code: str | None = None
    """A short, stable name for the note."""
    note_values: tuple[str, ...] = ()
    """What a translation of the note needs."""
    wrong_key_chance: float | None = None
    """In a bank where a tenth of the keys are wrong. None where there is no evidence to weigh."""


def check(
    text: str, key: str | int | float | Fraction, *, solver: Solver | None = None
) -> CheckedSolution:
    """Solve a problem, by default with the bundled model, and compare the answer with `key`."""
    return check_many(solver or Solver.load(), [text], [shown(key)])[0]


def check_many(solver: Solver, texts: Sequence[str], keys: Sequence[str]) -> list[CheckedSolution]:
    """A key that does not agree at once gets a wider search, and then any second opinion."""
    analyses = list(solver.analyse(texts))
    is_own = [solver.lineup.is_own(analysis.problem.language) for analysis in analyses]
    checked = [compare(*row) for row in zip(analyses, keys, is_own, strict=True)]
    rows = [row for row, found in enumerate(checked) if _differs(found) and not is_own[row]]
    for row, wide in zip(rows, widened([analyses[r] for r in rows], solver.lineup), strict=True):
        analyses[row], checked[row] = wide, compare(wide, keys[row])
    rows = [row for row, c in enumerate(checked) if c.verdict == "unsure" and c.status != "solved"]
    for row, after in zip(rows, solver.consult([analyses[r] for r in rows]), strict=True):
        if after is not analyses[row]:
            checked[row] = _with_second_opinion(after, keys[row], is_own[row])
    return checked


def _differs(checked: CheckedSolution) -> bool:
    """Whether the key was read, and may be the answer of some other calculation."""
    if checked.verdict in ("agrees", "unreadable") or checked.status == "refused":
        return False
    is_near = checked.note_code in ("rounded", "estimate", "before_rounding")
    return (
        is_near or checked.wrong_key_chance is not None or checked.note_code == checked.reason_code
    )


def _with_second_opinion(analysis: Analysis, key: str, own_model: bool) -> CheckedSolution:
    """A key that gives the same answer confirms it; but a yes or a no would do so by chance."""
    confirmed = compare(confirmed_by_key(analysis), key, own_model)
    is_a_value = confirmed.truth is None and not analysis.problem.contest
    if confirmed.verdict == "agrees" and is_a_value and confirmed.reason_code != _RUNNER_UP.code:
        return confirmed
    return compare(analysis, key, own_model)


def compare(analysis: Analysis, key: str, own_model: bool = False) -> CheckedSolution:
    """`own_model` says that the candidates are not those of a bundled model."""
    from wordmath.banks.keys.evidence import bundled_fit  # solving alone must start quickly
    from wordmath.banks.keys.examining import examine
    from wordmath.banks.keys.verdicts import Judge

    solution = analysis.solution()
    try:
        remarks = examine(analysis, solution, key)
    except (ExpressionError, RefusalError) as error:
        code = "key_too_long" if isinstance(error, RefusalError) else error.code
        note = Note(code if code in TEMPLATES else "no_value")
        return CheckedSolution(**vars(solution), key=key, verdict="unreadable", **note.fields())
    fit = bundled_fit("en" if solution.language == "en" else "zh")
    ruling = Judge(analysis, solution, fit, own_model).rule(remarks)
    if ruling.runners_up:
        for evidence in ruling.runners_up:
            assert evidence.candidate
            analysis = analysis.preferring(evidence.candidate, evidence.part)
        solution = _through_runner_up(analysis.solution(), {e.part for e in ruling.runners_up})
    noted: dict[str, Any] = ruling.note.fields() if ruling.note else {}
    if ruling.verdict == "unsure" and not noted:
        noted = {"note": solution.reason, "note_code": solution.reason_code}
    chance = None if ruling.chance is None else round(ruling.chance, 3)
    return CheckedSolution(
        **vars(solution), key=key, verdict=ruling.verdict, wrong_key_chance=chance, **noted
    )


def _through_runner_up(solution: Solution, changed: set[int]) -> Solution:
    text, code = _RUNNER_UP.text(), _RUNNER_UP.code
    parts = tuple(
        replace(part, reason=text, reason_code=code) if place in changed else part
        for place, part in enumerate(solution.parts)
    )
    return replace(solution, parts=parts, reason=text, reason_code=code)
