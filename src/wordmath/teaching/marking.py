"""Marking a pupil's working, line by line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, Literal

from wordmath.arithmetic.tree import ExpressionError, evaluate, leaves
from wordmath.errors import WordmathError
from wordmath.solving.hints import speaks_chinese
from wordmath.solving.solver import Solver
from wordmath.teaching.calculations import as_division, calculations, fit
from wordmath.teaching.conclusions import asks_for_conclusion, read_conclusion
from wordmath.teaching.faults import Doubt, Fault, Mistake, doubt_sentence
from wordmath.teaching.following import Trail, follow
from wordmath.teaching.goals import Expected, Goal, settle
from wordmath.teaching.judging import Finding, Judge
from wordmath.teaching.meanings import Meanings
from wordmath.teaching.slips import slip_of_the_pen
from wordmath.teaching.written import Line, read_working

Verdict = Literal["right", "wrong", "unsure"]
LineVerdict = Literal["right", "slip", "follows", "off_track", "unread"]

_NO_MATTER_OF_METHOD = ("wrong_form", "wrong_unit", "answer_miscopied")


@dataclass(frozen=True)
class MarkedLine:
    text: str
    verdict: LineVerdict


@dataclass(frozen=True, kw_only=True)
class Marking:
    verdict: Verdict
    mistake: Mistake | None = None
    """The first one."""
    first_wrong_line: int | None = None
    """Its place in `lines`, from 1. None where a step is missing."""
    message: str
    """A sentence for the pupil, in the problem's language. It never gives the answer."""
    reason_code: Doubt | None = None
    """Why the verdict is `unsure`."""
    lines: tuple[MarkedLine, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"lines": [asdict(line) for line in self.lines]}

    def __str__(self) -> str:
        rows = [f"{n:>2}  {line.verdict:<10} {line.text}" for n, line in enumerate(self.lines, 1)]
        cause = self.mistake or self.reason_code
        place = f" in line {self.first_wrong_line}" if self.first_wrong_line else ""
        rows += [f"Verdict: {self.verdict}" + (f" ({cause}{place})" if cause else ""), self.message]
        return "\n".join("".join(filter(str.isprintable, row)) for row in rows)


def mark(
    text: str, work: str, expected: Expected = None, *, solver: Solver | None = None
) -> Marking:
    """Mark `work`, a pupil's lines, against a problem. `expected` is its answer, if you know it."""
    if not isinstance(work, str):
        raise WordmathError("the working must be text, with a line for each step")
    goal = settle(solver or Solver.load(), text, expected)
    lines = read_working(work, goal.has_clocks)
    trees = [target.tree for target in goal.targets if target.tree]
    meanings = Meanings(goal.problem.operands, trees, _operands(lines))
    trail = follow(lines, meanings)
    judge = Judge(goal, lines, trail, meanings)
    findings = _findings(goal, judge, lines, trail)
    faults = [*_slips(lines, trail), *(found for found in findings if isinstance(found, Fault))]
    faults.sort(key=lambda fault: len(lines) if fault.line is None else fault.line)
    marked = _marked_lines(judge, lines, trail, faults)
    chinese = speaks_chinese(goal.problem.language, f"{goal.problem.text}{work}")
    if faults:
        first = faults[0]
        return Marking(
            verdict="wrong",
            mistake=first.mistake,
            first_wrong_line=None if first.line is None else first.line + 1,
            message=first.sentence(chinese),
            lines=marked,
        )
    doubt = next((found for found in findings if isinstance(found, str)), None)
    return Marking(
        verdict="unsure" if doubt else "right",
        message=doubt_sentence(doubt, chinese),
        reason_code=doubt,
        lines=marked,
    )


def _operands(lines: Sequence[Line]) -> set[Fraction]:
    """The numbers that the pupil's calculations start from."""
    chains = [chain for line in lines for chain in line.chains[line.continues :]]
    sides = [side for chain in chains for side in chain if not side.is_worked_out]
    sides += [chain[0] for chain in chains if len(chain) > 1 and fit(*chain[:2]) != "unknown"]
    numbers = [leaf for side in sides for leaf in leaves(side.tree)]
    divisions = [found for n in numbers if n.value > 1 and (found := as_division(n))]
    numbers += [leaf for division in divisions for leaf in leaves(division)]
    return {number.value for number in numbers}


def _slips(lines: Sequence[Line], trail: Trail) -> list[Fault]:
    kinds = dict(trail.slips)
    for place, left, right, found in calculations(lines):
        with suppress(ExpressionError):
            pen = found == "false" and slip_of_the_pen(evaluate(left.tree), evaluate(right.tree))
            if pen and pen != "digit" and place in kinds:
                kinds[place] = pen
    return [Fault(kind, place) for place, kind in kinds.items()]


def _findings(goal: Goal, judge: Judge, lines: Sequence[Line], trail: Trail) -> list[Finding]:
    """Where we do not know the answer, nothing is right, and no method is wrong."""
    findings = judge.findings()
    end = trail.results[-1].line if trail.results else 0
    if any(_is_unread(line, place, trail) for place, line in enumerate(lines) if place >= end):
        findings = ["no_answer_read" if own == Fault("step_missing") else own for own in findings]
    if asks_for_conclusion(goal.problem):
        findings = _with_conclusion(goal, judge, lines, trail, findings)
    if goal.is_sure:
        return findings
    faults = [found for found in findings if isinstance(found, Fault)]
    is_read = goal.solution.reason_code == "low_confidence"
    return [*(f for f in faults if is_read and f.mistake in _NO_MATTER_OF_METHOD), "not_solved"]


def _is_unread(line: Line, place: int, trail: Trail) -> bool:
    """The step that seems to be missing may be in such a line."""
    return line.is_garbled or (place not in trail.read and any(len(c) > 1 for c in line.chains))


def _with_conclusion(
    goal: Goal, judge: Judge, lines: Sequence[Line], trail: Trail, findings: list[Finding]
) -> list[Finding]:
    """Many calculations can settle a yes or a no, so none of them is called wrong there."""
    end = trail.results[-1].line if trail.results else 0
    said = [(n, read_conclusion(lines[n].text, goal.problem)) for n in range(len(lines))]
    said = [(n, own) for n, own in said if n >= end or not lines[n].chains]
    place, conclusion = next(((p, own) for p, own in said[::-1] if own is not None), (0, None))
    is_number = not goal.problem.contest and not any(q.claim for q in goal.problem.questions)
    faults = [found for found in findings if isinstance(found, Fault) and found.line is not None]
    if conclusion is None:
        return findings if is_number and findings else ["no_answer_read"]
    trail.read.add(place)
    if goal.conclusion is None:
        return ["not_solved"]
    if conclusion != goal.conclusion:
        return [*(faults if is_number else []), Fault("conclusion", place)]
    if all(map(judge.is_on_the_way, trail.results)) or (findings and not any(findings)):
        return [*(faults if is_number else [])]
    return [*faults] if is_number and faults else ["method_not_followed"]


def _marked_lines(
    judge: Judge, lines: Sequence[Line], trail: Trail, faults: Sequence[Fault]
) -> tuple[MarkedLine, ...]:
    """A line is blamed for its own fault. One that only builds on a blamed line follows."""
    blamed = {fault.line: fault for fault in reversed(faults) if fault.line is not None}
    verdicts: list[LineVerdict] = []
    for place, line in enumerate(lines):
        rests_on = trail.lines_behind(place) | ({place - 1} if line.continues else set())
        follows = any(verdicts[n] not in ("right", "unread") for n in rests_on if 0 <= n < place)
        if place in trail.slips:
            verdicts.append("slip")
        elif place in blamed and not (follows and blamed[place].kind == "conclusion"):
            is_slip = blamed[place].mistake in ("calculation", *_NO_MATTER_OF_METHOD)
            verdicts.append("slip" if is_slip else "off_track")
        elif follows:
            verdicts.append("follows")
        elif place in trail.read or line.declares or judge.is_backed(place):
            verdicts.append("right")
        else:
            verdicts.append("unread")
    return tuple(MarkedLine(line.text, own) for line, own in zip(lines, verdicts, strict=True))
