"""Result files: a model's scores on one split, with what it takes to repeat them."""

import json
import shlex
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from wordmath.datasets.loading import dataset_files, load_dataset
from wordmath.errors import WordmathError
from wordmath.evaluation.scoring import Outcome, judge, summarize
from wordmath.evaluation.statistics import score, tally
from wordmath.evaluation.unseen import unseen
from wordmath.files import read_json, write_text
from wordmath.solving.folder import load_model
from wordmath.solving.solver import DEFAULT_MIN_CONFIDENCE, Solver

Result = dict[str, Any]

_FROM_CARD = ("preset", "train_data", "train_scheme", "overrides", "seed", "train_command")
_TRAINING = (
    "finished",
    "problems",
    "parameters",
    "encoder_parameters",
    "encoder",
    "minutes",
    "best_epoch",
    "history",
)
_SUBSETS = ("equation", "without_twins", "filtered", "solved")


def evaluate_model(
    name_or_dir: str,
    dataset: str,
    split: str = "test",
    predictions: Path | None = None,
    like: Solver | None = None,
) -> Result:
    """`like` gives the threshold and the second opinion."""
    model, data = load_model(name_or_dir), load_dataset(dataset)
    solver = Solver(model, like.min_confidence, like.endpoint) if like else Solver(model)
    problems, seen = data.split(split), model.seen()
    if split != "train" and not (problems := unseen(problems, dataset, model, seen)):
        raise WordmathError(f"the model was trained on every problem of this split of {data.name}")
    started = time.perf_counter()
    solutions = solver.solve_many(problem.text for problem in problems)
    seconds = time.perf_counter() - started
    outcomes = [
        judge(problem, found, seen.twins)
        for problem, found in zip(problems, solutions, strict=True)
    ]
    if predictions:
        write_text(
            predictions,
            "".join(json.dumps(o.to_dict(), ensure_ascii=False) + "\n" for o in outcomes),
            dataset_files(dataset),
        )
    command = ["wordmath", "evaluate", name_or_dir, "--dataset", dataset, "--split", split]
    return {
        **{key: model.card.get(key) for key in _FROM_CARD},
        "dataset": data.name,
        "split": f"{data.scheme}/{split}" if data.scheme else split,
        "command": shlex.join(command + _options_of(solver)),
        "left_out": len(data.split(split)) - len(problems),
        **summarize(outcomes),
        "min_confidence": solver.min_confidence,
        **_second_opinion(solver, outcomes),
        "problems_per_second": round(len(problems) / seconds),
        "training": {key: model.card.get(key) for key in _TRAINING},
    }


def _options_of(solver: Solver) -> list[str]:
    options: dict[str, object] = {}
    if solver.min_confidence != DEFAULT_MIN_CONFIDENCE:
        options["--min-confidence"] = solver.min_confidence
    if solver.endpoint:
        settings = solver.endpoint.settings
        options["--second-opinion"] = settings.url
        options["--second-opinion-model"] = settings.model
        if settings.limit is not None:
            options["--second-opinion-limit"] = settings.limit
    return [str(word) for option in options.items() for word in option]


def _second_opinion(solver: Solver, outcomes: Sequence[Outcome]) -> Result:
    """How often its answers were right, beside the confidence that they were given."""
    if not solver.endpoint:
        return {}
    result: Result = {"model": solver.endpoint.settings.model, **solver.endpoint.tally.to_dict()}
    remote = [o for o in outcomes if any(p.source == "second_opinion" for p in o.solution.parts)]
    for status in ("solved", "unsure"):
        own = [outcome for outcome in remote if outcome.solution.status == status]
        claimed = round(100 * fmean(o.solution.confidence for o in own), 1) if own else None
        result[status] = score([outcome.right for outcome in own]) | {"mean_confidence": claimed}
    return {"second_opinion": result}


def pool(folds: Sequence[Result], command: str) -> Result:
    """The folds of a cross-validation as one result. `training` stays that of the first."""

    def added(parts: Sequence[Result]) -> Result:
        return tally(sum(part["correct"] for part in parts), sum(part["total"] for part in parts))

    scheme = f"{len(folds)}-fold"
    return {
        **{key: value for key, value in folds[0].items() if key != "coverage"},
        **added(folds),
        **{name: added([fold[name] for fold in folds]) for name in _SUBSETS},
        "breakdowns": {
            name: {
                group: added([fold["breakdowns"][name][group] for fold in folds])
                for group in groups
            }
            for name, groups in folds[0]["breakdowns"].items()
        },
        **{key: "".join(fold[key] for fold in folds) for key in ("problems_digest", "right")},
        "folds": [fold["accuracy"] for fold in folds],
        "train_scheme": scheme,
        "split": scheme,
        "command": command,
    }


def write_result(path: Path, result: Result) -> None:
    """One key a line, which keeps the files short and their diffs readable."""
    lines = [
        f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in result.items()
    ]
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_result(path: Path) -> Result:
    try:
        result = read_json(path)
    except ValueError:
        result = None
    if not isinstance(result, dict) or not {
        "right",
        "problems_digest",
        "breakdowns",
        "training",
    } <= set(result):
        raise WordmathError(f"{path} is not a result file; `wordmath evaluate --output` writes one")
    return result


def describe(result: Result) -> str:
    """The result for people."""

    def line(name: str, part: Result) -> str:
        low, high = part["interval"]
        count = f"{part['correct']} of {part['total']}"
        return f"{name:<24}{part['accuracy']:5.1f}  ({low:.1f} to {high:.1f})  {count}"

    parts = {
        "answers": result,
        "equations": result["equation"],
        "no twin in training": result["without_twins"],
        "pass NumS2T's filter": result["filtered"],
        "status solved": result["solved"],
        **{
            f"{name} {group}": part
            for name, groups in result["breakdowns"].items()
            for group, part in groups.items()
        },
    }
    title = "{preset} on {dataset}, {split}: accuracy in percent (95% interval)".format(**result)
    lines = [title, *(line(name, part) for name, part in parts.items() if part["total"])]
    for status in ("solved", "unsure"):
        if (part := result.get("second_opinion", {}).get(status)) and part["total"]:
            claimed = f"; its mean confidence was {part['mean_confidence']:.1f}"
            lines.append(line(f"second opinion, {status}", part) + claimed)
    if left_out := result.get("left_out"):
        lines.append(f"left out: {left_out} that the model was trained on")
    return "\n".join(lines)
