"""Splits that no seed, platform or version of Python changes."""

import hashlib
from collections.abc import Sequence

from wordmath.datasets.labelled import LabelledProblem

SPLITS = ("train", "valid", "test")
Splits = dict[str, list[LabelledProblem]]


def shuffled(problems: Sequence[LabelledProblem], salt: str) -> list[LabelledProblem]:
    return sorted(
        problems, key=lambda p: hashlib.sha256(f"{salt} {p.id}".encode(errors="replace")).digest()
    )


def hold_out(problems: Sequence[LabelledProblem]) -> Splits:
    """A tenth for validation, and no more than 1,000."""
    ordered = shuffled(problems, "valid")
    size = min(max(len(problems) // 10, 1), 1000)
    return {"valid": ordered[:size], "train": ordered[size:]}
