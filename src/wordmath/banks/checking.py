"""Comparing a bank's key with the solver's answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from wordmath.arithmetic.tree import ExpressionError
from wordmath.solving.opinions import confirmed_by_key
from wordmath.solving.solution import Solution
from wordmath.solving.solver import Solver
from wordmath.tables.cells import shown
from wordmath.text.chinese import SCALES
from wordmath.text.keys import Key, read_key

Verdict = Literal["agrees", "disagrees", "unsure", "unreadable"]
VERDICTS: tuple[Verdict, ...] = ("agrees", "disagrees", "unsure", "unreadable")

_MEASURE = re.compile(
    r"(?:平方|立方)?[千分厘毫]?米(?:/.+)?|[千毫]?克|毫?升|[吨斤亩元角分秒天周年月]|公顷|小时|分钟"
)
_SAME = {"枝": "支", "时": "小时", "分钟": "分", "个月": "月", "日": "天", "周岁": "岁", "名": "人"}
_CONVERSIONS = (2, 7, 12, 24, 60, 500, 3600, *(10**power for power in range(1, 7)))


@dataclass(frozen=True, kw_only=True)
class CheckedSolution(Solution):
    key: str
    verdict: Verdict
    note: str | None = None
    """Why the verdict is `unsure` or `unreadable`."""


def check(
    text: str, key: str | int | float | Fraction, *, solver: Solver | None = None
) -> CheckedSolution:
    """Solve a problem, by default with the bundled model, and compare the answer with `key`."""
    return check_many(solver or Solver(None), [text], [shown(key)])[0]


def check_many(solver: Solver, texts: Sequence[str], keys: Sequence[str]) -> list[CheckedSolution]:
    analyses = list(solver.analyse(texts))
    checked = [compare(a.solution(), key) for a, key in zip(analyses, keys, strict=True)]
    still_open = [
        i for i, c in enumerate(checked) if c.verdict == "unsure" and c.status != "solved"
    ]
    for i, after in zip(still_open, solver.consult([analyses[i] for i in still_open]), strict=True):
        if after is not analyses[i]:
            checked[i] = compare(after.solution(), keys[i])
            if checked[i].verdict == "agrees":
                checked[i] = compare(confirmed_by_key(after).solution(), keys[i])
    return checked


def compare(solution: Solution, key: str) -> CheckedSolution:
    verdict, note = _verdict(solution, key)
    return CheckedSolution(**vars(solution), key=key, verdict=verdict, note=note)


def _verdict(solution: Solution, written: str) -> tuple[Verdict, str | None]:
    try:
        key = read_key(written)
    except ExpressionError as error:
        return "unreadable", f"the key cannot be read: {error}"
    if (answer := solution.answer) is None:
        return "unsure", solution.reason
    asked = solution.unit or ""
    unit = asked.lstrip("万亿")
    scale = SCALES.get(asked.removesuffix(unit), 1)
    units_differ = bool(key.unit and unit) and _SAME.get(key.unit, key.unit) != _SAME.get(
        unit, unit
    )
    in_other_units: tuple[Verdict, str] = "unsure", "the key may be in another unit or notation"
    readings = [answer * scale, *([answer] if scale == 1 or key.scale == 1 else [])]
    if key.unit in ("折", "成"):
        readings.append(answer / 10)
    if any(key.matches(reading) for reading in readings):
        measures = _MEASURE.fullmatch(key.unit) and _MEASURE.fullmatch(unit)
        return in_other_units if units_differ and measures else ("agrees", None)
    if any(key.matches(value) for value in _before_rounding(solution)):
        return "unsure", "the key is the value before rounding"
    factors = _likely_factors(key, solution)
    if re.search(r"(?<![\d.,])[1-9]\d?\d?[.,]\d{3}(?![\d.,])", written):
        factors.append(1000)  # 4.800 and 1,200 read the other way in much of Europe
    converted = any(key.matches(answer * f) or key.matches(answer / f) for f in factors)
    if units_differ or converted or key.unit == ":":
        return in_other_units
    return ("disagrees", None) if solution.status == "solved" else ("unsure", solution.reason)


def _before_rounding(solution: Solution) -> list[Fraction]:
    """A step that rounds has one operand: the step before it."""
    return [before.result for before, step in pairwise(solution.steps) if len(step.operands) == 1]


def _likely_factors(key: Key, solution: Solution) -> list[int]:
    """Factors by which a right key can differ: 75 for 75%, 8 for 八折, 1.5千米 for 1500."""
    factors = [key.scale]
    is_share = (solution.answer_text or "").endswith("%") or 0 < abs(solution.value or 0.0) < 1
    if key.unit == "%" or (is_share and not solution.unit):
        factors += [10, 100]
    if not solution.unit and _MEASURE.fullmatch(key.unit):
        factors += _CONVERSIONS
    return factors
