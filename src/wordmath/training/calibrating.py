"""Fitting a model's confidence to its validation problems."""

from collections.abc import Mapping, Sequence

import numpy as np

from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import answers
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.reasons import Reason
from wordmath.solving.confidence import UNCALIBRATED
from wordmath.solving.finishing import finish
from wordmath.solving.pipeline import may_win, vote
from wordmath.text.posing import first_question

_PRIOR_STRENGTH = 1.0


def calibrate(engine: Engine | Ensemble, problems: Sequence[LabelledProblem]) -> dict[str, float]:
    """Fit on every candidate that may win, found by the path that serves it."""
    small_numerals = engine.featurizer.config.small_numerals
    questions = [first_question(problem.text, small_numerals) for problem in problems]
    rows, right = [], []
    for problem, question, found in zip(problems, questions, vote(engine, questions), strict=True):
        if isinstance(found, Reason):
            continue
        for candidate, features in may_win(engine, question, found):
            rows.append(features)
            right.append(answers(problem, candidate.value, finish(candidate, question).answer))
    return fit(rows, right) if rows else dict(UNCALIBRATED)


def fit(rows: Sequence[Mapping[str, float]], right: Sequence[bool]) -> dict[str, float]:
    """Logistic regression, drawn towards the model's own probability where the data is thin."""
    names = list(rows[0])
    x, y = np.array([[row[name] for name in names] for row in rows], dtype=float), np.array(right)
    prior = np.array([UNCALIBRATED.get(name, 0.0) for name in names])
    # The curvature is at most this everywhere, so each step lowers the loss.
    inverse = np.linalg.inv(x.T @ x / 4 + _PRIOR_STRENGTH * np.eye(len(names)))
    weights = prior.copy()
    for _ in range(1000):
        predicted = (1 + np.tanh(x @ weights / 2)) / 2
        weights -= inverse @ (x.T @ (predicted - y) + _PRIOR_STRENGTH * (weights - prior))
    return dict(zip(names, weights.round(4).tolist(), strict=True))
