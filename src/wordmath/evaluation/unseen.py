"""Telling a model's own training problems, which no score may count."""

from collections.abc import Sequence

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import dataset_parts, load_dataset
from wordmath.datasets.twins import fingerprint
from wordmath.solving.folder import Model, Seen


def unseen(
    problems: Sequence[LabelledProblem], spec: str, model: Model, seen: Seen
) -> list[LabelledProblem]:
    """The problems, less those that the model was trained on, if it was trained on this dataset.

    It was if the name is the same, or if it knows most of the problems, as in a renamed copy.
    Another dataset stays whole: what it shares with the training data is reported as twins.
    """
    trained = seen.problems | _in_format_1(spec, model, seen)
    others = [problem for problem in problems if problem.identity not in trained]
    same_name = any(part.name in model.card["train_data"] for part in dataset_parts(spec))
    return others if same_name or len(others) < len(problems) / 2 else list(problems)


def _in_format_1(spec: str, model: Model, seen: Seen) -> set[int]:
    """Such a model kept no list of its problems, so its splits are made again."""
    old_parts = [part for old in model.card.get("format_1_data", ()) for part in dataset_parts(old)]
    old_splits = {
        f"{part.source}:{old.scheme}" if old.scheme else part.source
        for part in dataset_parts(spec)
        for old in old_parts
        if old.name == part.name
    }
    return {
        problem.identity
        for old in old_splits
        for problem in load_dataset(old, twins_together=False).splits.get("train", ())
        if fingerprint(problem.text) in seen.twins
    }
