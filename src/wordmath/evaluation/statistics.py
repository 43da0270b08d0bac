"""Intervals, and a test of the difference between two runs."""

import math
from collections.abc import Sequence
from typing import Any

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


def compare(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """McNemar's exact test, two-sided, on two results for the same problems."""
    if first["problems_digest"] != second["problems_digest"]:
        raise WordmathError("the two results are not for the same problems")
    pairs = list(zip(first["right"], second["right"], strict=True))
    only_first, only_second = pairs.count(("1", "0")), pairs.count(("0", "1"))
    differing = only_first + only_second
    tail = sum(math.comb(differing, k) for k in range(min(only_first, only_second) + 1))
    return {
        "total": len(pairs),
        "only_first": only_first,
        "only_second": only_second,
        "difference": round(100 * (only_first - only_second) / len(pairs), 2),
        "p_value": min(2 * tail / 2**differing, 1.0),
    }
