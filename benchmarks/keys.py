"""Fits the evidence on keys to the bundled models, and scores it on problems that it did not see.

It rewrites src/wordmath/banks/keys/evidence.json. Run it whenever the bundled models change.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import Any, NamedTuple, get_args

from common import publish
from wrong_keys import KINDS, RIGHT, keys_for

from wordmath import Solution, Solver
from wordmath.arithmetic.tree import ExpressionError
from wordmath.banks.checking import VERDICTS
from wordmath.banks.keys.evidence import FITS, WRONG_SHARE, Case, Evidence, Fit, Remark
from wordmath.banks.keys.examining import examine
from wordmath.banks.keys.verdicts import Judge
from wordmath.datasets.loading import load_dataset
from wordmath.datasets.twins import twin_groups
from wordmath.files import write_json
from wordmath.solving.analysis import Analysis
from wordmath.solving.widening import widened
from wordmath.training.calibrating import fit as logistic_regression

SEED = 1
FOLDS = 5
BANKS = {
    "zh": {"cmath": 600, "math23k": 300, "ape210k-small": 150},
    "en": {"ew10k": 280, "mathcamps": 200},
}
"""How many problems are taken from each validation set."""
BARS_SET_ON = ("cmath", "ew10k", "mathcamps")
WRONG_KEYS_THAT_AGREE = 0.013
RIGHT_KEYS_THAT_DISAGREE = 0.0075
"""The two bars are set where, on the fit's own problems of those sets, these shares are reached."""
AGREES_BELOW = [step / 500 for step in range(5, 51)]
DISAGREES_ABOVE = [step / 100 for step in range(50, 96)]


class Trial(NamedTuple):
    bank: str
    fold: int
    kind: str
    analysis: Analysis
    solution: Solution
    remarks: list[Remark] | None
    """None if the key cannot be read."""


def analysed(solver: Solver, texts: Sequence[str]) -> list[Analysis]:
    """`check` widens only the rows that need it, which gives the same verdicts."""
    return widened(list(solver.analyse(texts)), solver.lineup)


def trials(solver: Solver, bank: str, size: int) -> Iterator[Trial]:
    """A set keeps its order, so that a shifted key is that of the problem's true neighbour."""
    rng = Random(f"{SEED} {bank}")
    whole = [p for p in load_dataset(bank, False).split("valid") if p.answer is not None]
    chosen = sorted(rng.sample(range(len(whole)), min(size, len(whole))))
    texts = [whole[index].text for index in chosen]
    folds = {place: n % FOLDS for n, twins in enumerate(twin_groups(texts)) for place in twins}
    for place, (index, analysis) in enumerate(zip(chosen, analysed(solver, texts), strict=True)):
        solution, fold = analysis.solution(), folds[place]
        for kind, key in keys_for(whole[index], whole[index - 1], analysis, rng).items():
            try:
                remarks = examine(analysis, solution, key)
            except ExpressionError:
                remarks = None
            yield Trial(bank, fold, kind, analysis, solution, remarks)


def fitted(seen: Sequence[Trial]) -> Fit:
    """The trials have far more wrong keys than a bank has, which the bias then makes up for."""
    wrong_share = sum(trial.kind != RIGHT for trial in seen) / len(seen)
    correction = math.log(WRONG_SHARE / (1 - WRONG_SHARE) * (1 - wrong_share) / wrong_share)
    weights = {}
    for case in get_args(Case):
        rows = [
            (remark.features, trial.kind != RIGHT)
            for trial in seen
            for remark in trial.remarks or ()
            if isinstance(remark, Evidence) and remark.case == case and remark.features
        ]
        own = logistic_regression([row[0] for row in rows], [row[1] for row in rows])
        weights[case] = own | {"bias": round(own["bias"] + correction, 4)}
    return with_bars(
        Fit(weights, AGREES_BELOW[0], DISAGREES_ABOVE[-1]),
        [t for t in seen if t.bank in BARS_SET_ON],
    )


def with_bars(fit: Fit, seen: Sequence[Trial]) -> Fit:
    right = [trial for trial in seen if trial.kind == RIGHT]
    wrong = [trial for trial in seen if trial.kind != RIGHT]
    agreeing = [replace(fit, agrees_below=bar) for bar in AGREES_BELOW]
    reached = [trial for trial in wrong if is_reached(trial)]
    fit = boldest(agreeing, reached, "agrees", WRONG_KEYS_THAT_AGREE * len(wrong))
    disagreeing = [replace(fit, disagrees_above=bar) for bar in reversed(DISAGREES_ABOVE)]
    return boldest(disagreeing, right, "disagrees", RIGHT_KEYS_THAT_DISAGREE * len(right))


def boldest(fits: Sequence[Fit], seen: Sequence[Trial], error: str, allowed: float) -> Fit:
    """Of ever bolder fits, the last that errs no more than is allowed, or than the first does."""
    at_risk = [trial for trial in seen if verdict(trial, fits[-1]) == error]
    errors = [sum(verdict(trial, fit) == error for trial in at_risk) for fit in fits]
    return [fit for fit, own in zip(fits, errors, strict=True) if own <= max(allowed, errors[0])][
        -1
    ]


def is_reached(trial: Trial) -> bool:
    return any(isinstance(remark, Evidence) and remark.candidate for remark in trial.remarks or ())


def verdict(trial: Trial, fit: Fit) -> str:
    if trial.remarks is None:
        return "unreadable"
    return Judge(trial.analysis, trial.solution, fit, own_model=False).rule(trial.remarks).verdict


def cross_fitted(own: Sequence[Trial]) -> dict[tuple[str, str], Counter[str]]:
    """The verdicts on each bank's keys of each kind. A fold is judged by a fit on the others."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for fold in range(FOLDS):
        fit = fitted([trial for trial in own if trial.fold != fold])
        for trial in (trial for trial in own if trial.fold == fold):
            found = verdict(trial, fit)
            counts[trial.bank, trial.kind][found] += 1
            if trial.kind != RIGHT:
                counts[trial.bank, "all wrong"][found] += 1
    return counts


def row(bank: str, kind: str, found: Counter[str]) -> dict[str, Any]:
    shares = {f"`{name}`": round(100 * found[name] / found.total(), 1) for name in VERDICTS}
    return {"bank": bank, "keys": kind, "total": found.total(), **shares}


def method(solver: Solver) -> str:
    calibrated_on = [name for m in solver.models() for name in m.card.get("confidence_data", ())]
    shared = [bank for banks in BANKS.values() for bank in banks if bank in calibrated_on]
    caveat = (
        f" The models' own confidence, which is one of the fit's inputs, was fitted on problems of "
        f"{', '.join(shared)}, these among them; so expect somewhat worse figures elsewhere."
    )
    return (
        "Percentages of the keys of validation sets, which never train; `cmath` is CMATH's whole "
        "development set. Each problem is checked against its own key and a wrong one of each kind "
        f"(seed {SEED}). The evidence and its two bars are fitted on {FOLDS - 1} of {FOLDS} folds "
        "and scored on the other, in turn. A step is left out, or an operation changed, in the "
        "set's own equation; where it has none, as CMATH, in the model's candidate that gives the "
        "right key, or else in an expression found by search. The fit has seen wrong keys of these "
        "four kinds only, and its features and settings were chosen with CMATH's figures in view."
        + caveat
        * bool(shared)
    )


def main() -> None:
    solver, fits, rows = Solver.load(), {}, []
    for language, banks in BANKS.items():
        own = [trial for bank, size in banks.items() for trial in trials(solver, bank, size)]
        fits[language], counts = asdict(fitted(own)), cross_fitted(own)
        for bank in banks:
            kinds = (RIGHT, "all wrong", *(KINDS if bank == "cmath" else ()))
            rows += [row(bank, kind, counts[bank, kind]) for kind in kinds]
    write_json(FITS, fits)
    publish("Checking answer keys", method(solver), rows)


if __name__ == "__main__":
    main()
