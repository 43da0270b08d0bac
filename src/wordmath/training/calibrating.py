"""Fitting a model's confidence to its validation problems."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import answers
from wordmath.proposers.exact import ExactProposer
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.reasons import Reason
from wordmath.solving.confidence import UNCALIBRATED, Features
from wordmath.solving.finishing import finish
from wordmath.solving.pipeline import may_win, vote
from wordmath.text.posing import first_question

_PRIOR_STRENGTH = 1.0


class Contender(NamedTuple):
    """A candidate that may win."""

    features: Features
    right: bool


def calibrate(engine: Engine | Ensemble, problems: Sequence[LabelledProblem]) -> dict[str, float]:
    """With nothing to fit on, no feature has a weight: each confidence is a half."""
    return fit_contests(find_contests(engine, problems)) if problems else {}


def find_contests(
    engine: Engine | Ensemble, problems: Sequence[LabelledProblem]
) -> list[list[Contender]]:
    """For each problem that the model would answer when serving, the candidates that may win."""
    small_numerals = engine.featurizer.config.small_numerals
    asked = [(problem, first_question(problem.text, small_numerals)) for problem in problems]
    if isinstance(engine, Ensemble):  # a packed model is asked only what no exact rule answers
        by_rule = ExactProposer().propose([question for _, question in asked])
        asked = [pair for pair, found in zip(asked, by_rule, strict=True) if not found]
    proposals = vote(engine, [question for _, question in asked])
    return [
        [
            Contender(features, answers(problem, own.value, finish(own, question).answer))
            for own, features in may_win(engine, question, found)
        ]
        for (problem, question), found in zip(asked, proposals, strict=True)
        if not isinstance(found, Reason)
    ]


def fit_contests(
    contests: Iterable[Sequence[Contender]],
    prior: Mapping[str, float] = UNCALIBRATED,
    strength: float = _PRIOR_STRENGTH,
) -> dict[str, float]:
    contenders = [contender for contest in contests for contender in contest]
    if not contenders:
        return dict(prior)
    rows, right = [own.features for own in contenders], [own.right for own in contenders]
    return fit(rows, right, prior, strength)


def fit(
    rows: Sequence[Mapping[str, float]],
    right: Sequence[bool],
    prior: Mapping[str, float] = UNCALIBRATED,
    strength: float = _PRIOR_STRENGTH,
) -> dict[str, float]:
    """Logistic regression, drawn towards `prior` where the data is thin."""
    names = list(rows[0])
    x, y = np.array([[row[name] for name in names] for row in rows], dtype=float), np.array(right)
    start = np.array([prior.get(name, 0.0) for name in names])
    # The curvature is at most this everywhere, so each step lowers the loss.
    inverse = np.linalg.inv(x.T @ x / 4 + strength * np.eye(len(names)))
    weights = start.copy()
    for _ in range(1000):
        predicted = (1 + np.tanh(x @ weights / 2)) / 2
        weights -= inverse @ (x.T @ (predicted - y) + strength * (weights - start))
    return dict(zip(names, weights.round(4).tolist(), strict=True))
