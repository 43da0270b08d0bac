"""Splits that keep twins together, and that no seed, platform or version of Python changes.

With `twins_together=False` they are the splits of format 1, on which its runs resume.
"""

import hashlib
import math
from collections.abc import Sequence

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.twins import twin_groups

SPLITS = ("train", "valid", "test")
Splits = dict[str, list[LabelledProblem]]
Group = list[LabelledProblem]


def hold_out(
    problems: Sequence[LabelledProblem], twins_together: bool = True, size: int | None = None
) -> Splits:
    """About `size` for validation; by default a tenth, and no more than about 1,000."""
    groups = _shuffled(_groups(problems, twins_together), "valid")
    valid, rest = _take(groups, size or min(max(len(problems) // 10, 1), 1000))
    return {"valid": valid, "train": _joined(rest)}


def eighty_ten_ten(problems: Sequence[LabelledProblem], twins_together: bool = True) -> Splits:
    groups = _shuffled(_groups(problems, twins_together), "80-10-10")
    test, rest = _take(groups, len(problems) // 10)
    valid, rest = _take(rest, len(problems) // 10)
    return {"test": test, "valid": valid, "train": _joined(rest)}


def deal_folds(
    problems: Sequence[LabelledProblem], count: int, twins_together: bool = True
) -> list[list[LabelledProblem]]:
    """The problems are dealt in turn. Twins follow the first of them, if that fold has room."""
    ordered = _joined(_shuffled([[problem] for problem in problems], "folds"))
    dealt_to = {id(problem): place % count for place, problem in enumerate(ordered)}
    folds: list[list[LabelledProblem]] = [[] for _ in range(count)]
    room = math.ceil(len(problems) / count)
    groups = _shuffled(_groups(problems, twins_together), "folds")
    for group in sorted(groups, key=len, reverse=True):
        fold = folds[dealt_to[id(group[0])]]
        if len(fold) + len(group) > room:
            fold = min(folds, key=len)
        fold.extend(group)
    return folds


def _groups(problems: Sequence[LabelledProblem], twins_together: bool) -> list[Group]:
    if not twins_together:
        return [[problem] for problem in problems]
    texts = [problem.text for problem in problems]
    return [[problems[place] for place in places] for places in twin_groups(texts)]


def _shuffled(groups: list[Group], salt: str) -> list[Group]:
    def place(group: Group) -> bytes:
        return hashlib.sha256(f"{salt} {group[0].id}".encode(errors="replace")).digest()

    return sorted(groups, key=place)


def _take(groups: list[Group], size: int) -> tuple[list[LabelledProblem], list[Group]]:
    """About `size` problems from the front, in whole groups; and the groups that remain."""
    if len(groups) < 2 or not size:
        return [], groups
    taken: list[LabelledProblem] = []
    rest = []
    for group in groups:
        if abs(len(taken) + len(group) - size) < abs(len(taken) - size):
            taken += group
        else:
            rest.append(group)
    if not taken:
        taken = min(rest, key=len)
        rest = [group for group in rest if group is not taken]
    return taken, rest


def _joined(groups: list[Group]) -> list[LabelledProblem]:
    return [problem for group in groups for problem in group]
