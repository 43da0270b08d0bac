"""Intervals, and a test of the difference between two runs or two models."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordmath.errors import WordmathError

_Z = 1.959964


def interval(correct: float, total: int) -> list[float]:
    """Wilson's 95% interval, in percent."""
    centre = (correct + _Z**2 / 2) / (total + _Z**2)
    half = _Z / (total + _Z**2) * math.sqrt(correct * (total - correct) / total + _Z**2 / 4)
    return [round(100 * max(centre - half, 0), 1), round(100 * min(centre + half, 1), 1)]


def tally(correct: int, total: int) -> dict[str, Any]:
    if not total:
        return {"total": 0, "correct": 0, "accuracy": None, "interval": None}
    accuracy = round(100 * correct / total, 2)
    return {
        "total": total,
        "correct": correct,
        "accuracy": accuracy,
        "interval": interval(correct, total),
    }


def score(right: Sequence[bool]) -> dict[str, Any]:
    return tally(sum(right), len(right))


def same_problems(results: Sequence[dict[str, Any]]) -> bool:
    return len({result["problems_digest"] for result in results}) == 1


def compare(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """McNemar's exact test, two-sided, on two results for the same problems."""
    return compare_seeds([first], [second])


def compare_seeds(
    firsts: Sequence[dict[str, Any]], seconds: Sequence[dict[str, Any]]
) -> dict[str, Any]:
    """The exact sign-flip test on the share of each model's seeds that get a problem right.

    With one seed of each it is McNemar's. `only_first` counts the problems on which the first
    model has the greater share.
    """
    if not same_problems([*firsts, *seconds]):
        raise WordmathError("the two results are not for the same problems")
    first, second = (
        np.array([[int(mark) for mark in result["right"]] for result in seeds]).sum(0)
        for seeds in (firsts, seconds)
    )
    leads = first * len(seconds) - second * len(firsts)  # the shares' difference, in whole numbers
    return {
        "total": len(leads),
        "only_first": int((leads > 0).sum()),
        "only_second": int((leads < 0).sum()),
        "difference": round(100 * float(leads.mean()) / len(firsts) / len(seconds), 2),
        "p_value": _sign_flip_p_value(leads[leads != 0].tolist()),
    }


def _sign_flip_p_value(leads: Sequence[int]) -> float:
    """The chance of a sum at least as far from zero, if a coin gave each lead its sign."""
    weaker_side = (sum(map(abs, leads)) - abs(sum(leads))) // 2
    chances = np.zeros(weaker_side + 1)  # that the leads of one sign add up to 0, 1, 2...
    chances[0] = 1
    for size in map(abs, leads):
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(2 * float(chances.sum()), 1.0)
