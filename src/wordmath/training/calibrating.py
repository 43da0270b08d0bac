"""Fitting a model's confidence to its validation problems."""

from collections.abc import Mapping, Sequence

import numpy as np

from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import answers
from wordmath.proposers.neural.engine import Engine
from wordmath.solving.confidence import UNCALIBRATED, signs
from wordmath.solving.ensemble import Ensemble
from wordmath.text.reader import read

_PRIOR_STRENGTH = 1.0


def calibrate(engine: Engine | Ensemble, problems: Sequence[LabelledProblem]) -> dict[str, float]:
    readings = [read(problem.text, engine.featurizer.config.small_numerals) for problem in problems]
    rows, right = [], []
    for problem, reading, outcome in zip(problems, readings, engine.predict(readings), strict=True):
        if not isinstance(outcome, str):
            rows.append(signs(outcome, reading, engine.featurizer.vocabulary))
            right.append(answers(problem, outcome[0].value, outcome[0].answer))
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
