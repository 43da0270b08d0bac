"""What adapting did, as data and in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.scoring import Outcome, judge
from wordmath.evaluation.statistics import compare
from wordmath.solving.folder import Model
from wordmath.solving.solver import Solver

Report = dict[str, Any]
REPORT = "adaptation.json"
_SETS = {
    "held_out": "held-out rows",
    "validation": "our validation set",
    "trained_on": "rows trained on",
}
_SHOWN = 20
_SIGNIFICANT = 0.05


def outcomes(model: Model, problems: Sequence[LabelledProblem]) -> list[Outcome]:
    solutions = Solver(model).solve_many(problem.text for problem in problems)
    return [judge(*pair, ()) for pair in zip(problems, solutions, strict=True)]


def comparison(before: Sequence[Outcome], after: Sequence[Outcome]) -> Report | None:
    """Counts of problems, and McNemar's test of the change in right answers."""
    if not before:
        return None
    marks = [
        {"problems_digest": "", "right": "".join("01"[outcome.right] for outcome in own)}
        for own in (before, after)
    ]
    p_value = round(compare(*marks)["p_value"], 4)
    return {"total": len(before), "before": _counts(before), "after": _counts(after), "p": p_value}


def _counts(found: Sequence[Outcome]) -> dict[str, int]:
    solved = [outcome.right for outcome in found if outcome.solution.status == "solved"]
    right = sum(outcome.right for outcome in found)
    return {"right": right, "solved": len(solved), "solved_wrongly": solved.count(False)}


def describe(report: Report, folder: str) -> str:
    return "\n".join([*_rows(report, folder), "", *_table(report), "", *_verdict(report, folder)])


def _rows(report: Report, folder: str) -> Iterator[str]:
    unused = report["unused"]
    yield (
        f"{report['rows']} rows: {report['trained_rows']} trained on, "
        f"{len(report['held_out_rows'])} held out, {len(unused)} could not be learnt from"
    )
    for row in unused[:_SHOWN]:
        sheet = f"sheet {row['sheet']}, " if row["sheet"] else ""
        yield f"  {sheet}line {row['line']} (id {row['id']}): {row['reason']}"
    if len(unused) > _SHOWN:
        yield f"  and {len(unused) - _SHOWN} more, in {folder}/{REPORT}"
    constants = ", ".join(report["new_constants"]) or "none"
    yield f"new words: {report['new_words']}; new constants: {constants}"


def _table(report: Report) -> Iterator[str]:
    yield f"{'before -> after':<20}{'problems':>9}{'right':>18}{'solved':>18}{'solved wrongly':>18}"
    for name, label in _SETS.items():
        if scores := report[name]:
            cells = (
                " -> ".join(
                    f"{scores[when][count] / scores['total']:.1%}" for when in ("before", "after")
                )
                for count in ("right", "solved", "solved_wrongly")
            )
            yield f"{label:<20}{scores['total']:>9}" + "".join(f"{cell:>18}" for cell in cells)


def gain(scores: Report) -> int:
    return scores["after"]["right"] - scores["before"]["right"]


def _verdict(report: Report, folder: str) -> Iterator[str]:
    held_out, own = report["held_out"], report["validation"]
    if not held_out:
        yield "The bank is one template, so nothing was held out, and the gain is not known."
    elif gain(held_out) <= 0:
        yield "It did not help: no more of the held-out rows are right than before."
    elif held_out["p"] < _SIGNIFICANT:
        yield f"It helped: {gain(held_out)} more of the held-out rows are right."
    else:
        yield (
            f"It may have helped: {gain(held_out)} more of the held-out rows are right, "
            f"but that may be chance (p = {held_out['p']:.2f})."
        )
    if gain(own) < 0 and own["p"] < _SIGNIFICANT:
        yield "It has become worse at other problems, so use it for this bank alone."
    if report["helped"] is not False:
        yield f"To use it, add --model {folder}"
    elif gain(report["trained_on"]) > 0:
        yield f"Use --model {folder} only for problems with the wording of the rows trained on."
    else:
        yield "Keep the model that you had."
