"""Checking a bank's key against what the solver finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from wordmath.arithmetic.tree import ExpressionError
from wordmath.banks.notes import TEMPLATES, Note
from wordmath.errors import RefusalError
from wordmath.solving.analysis import Analysis
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver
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
    """Where a key does not agree at once, a wider search looks for a candidate that gives it."""
    analyses, own_model = list(solver.analyse(texts)), not solver.is_bundled
    checked = [compare(a, key, own_model) for a, key in zip(analyses, keys, strict=True)]
    rows = [row for row, found in enumerate(checked) if _differs(found) and not own_model]
    for row, analysis in zip(rows, solver.widen([analyses[row] for row in rows]), strict=True):
        analyses[row], checked[row] = analysis, compare(analysis, keys[row])
    return checked


def is_open(checked: CheckedSolution) -> bool:
    """Whether another answer to the problem could settle the verdict."""
    has_no_note_of_its_own = checked.note_code == checked.reason_code
    return checked.verdict == "unsure" and (has_no_note_of_its_own or _differs(checked))


def _differs(checked: CheckedSolution) -> bool:
    if checked.verdict in ("agrees", "unreadable") or checked.status == "refused":
        return False
    return checked.wrong_key_chance is not None or checked.note_code in (
        checked.reason_code,
        *("rounded", "estimate", "before_rounding"),
    )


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
