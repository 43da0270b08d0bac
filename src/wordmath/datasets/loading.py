"""Datasets by name or file: alone, split anew, or mixed."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wordmath.datasets import sources
from wordmath.datasets.labelled import LabelledProblem, make_problems
from wordmath.datasets.published import NAMED, load_named
from wordmath.datasets.splits import SPLITS, Splits, hold_out, shuffled
from wordmath.datasets.twins import fingerprint
from wordmath.errors import WordmathError, unknown
from wordmath.files import read_json
from wordmath.tables.records import read_records

log = logging.getLogger(__name__)

FOLDS = 5
_SPEC = re.compile(r"(.+?)(?::(80-10-10|fold(\d+)(?:of(\d+))?))?", re.DOTALL)


@dataclass(frozen=True)
class Dataset:
    name: str
    scheme: str
    """`fold0`, `80-10-10`, or empty for the dataset's own splits."""
    splits: Splits
    parts: tuple[str, ...] = ()
    """In a mixture, the datasets that have training problems."""
    dropped: int = 0
    """In a mixture, the training problems left out as twins of held-out ones."""

    def split(self, name: str) -> list[LabelledProblem]:
        name = {"validation": "valid", "dev": "valid", "val": "valid"}.get(name, name)
        if name not in SPLITS:
            raise unknown("split", name, SPLITS)
        if self.splits.get(name):
            return self.splits[name]
        if (self.name, name) == ("ape210k", "train"):
            target = sources.data_folder() / "ape210k"
            raise WordmathError(
                f"train.ape.json is missing; save {sources.APE_TRAINING_URL} in {target}"
            )
        raise WordmathError(f"{self.name} has no usable problem in its {name} split")


def load_dataset(spec: str) -> Dataset:
    """`NAME` or `FILE`, perhaps with `:fold0`, `:fold0of10` or `:80-10-10`; or `A+B+C`."""
    if not (match := _SPEC.fullmatch(spec)):
        raise WordmathError("the dataset has no name")
    name, scheme, fold, folds = match.groups("")
    if name in NAMED:
        problems, splits = load_named(name, sources.data_folder())
    elif Path(name).is_file():
        problems = make_problems(read_records(Path(name)), name)
        splits = {**hold_out(problems), "test": problems}
        name = Path(name).name
    elif "+" in spec:
        return mix([load_dataset(part) for part in spec.split("+")])
    elif Path(name).suffix:
        raise WordmathError(f"there is no file {name}")
    else:
        raise unknown("dataset", name, NAMED)
    if scheme == "80-10-10":
        ordered, tenth = shuffled(problems, scheme), len(problems) // 10
        splits = {
            "test": ordered[:tenth],
            "valid": ordered[tenth : 2 * tenth],
            "train": ordered[2 * tenth :],
        }
    elif scheme or not splits:
        splits = _fold(name, problems, int(fold or 0), int(folds or FOLDS))
        scheme = scheme or "fold0"
    return Dataset(name, scheme, splits)


def mix(parts: Sequence[Dataset]) -> Dataset:
    """The first part stays whole. The others lose the training problems that have a twin in any
    validation or test split, and the validation problems that have one in training."""
    first, *others = parts
    distinct = list({part.name: part for part in parts}.values())
    held_out = {fingerprint(problem.text) for part in distinct for problem in _held_out(part)}
    offered = [p for part in others if part.name != first.name for p in _training(part)]
    added = [problem for problem in offered if fingerprint(problem.text) not in held_out]
    own = _training(first) * sum(part.name == first.name for part in parts)
    trained = {fingerprint(problem.text) for problem in own}
    valid = first.splits.get("valid", []) + [
        problem
        for part in distinct[1:]
        for problem in part.splits.get("valid", ())
        if fingerprint(problem.text) not in trained
    ]
    dropped = len(offered) - len(added)
    log.info("left out %d twins of validation or test problems", dropped)
    return Dataset(
        "+".join(part.name for part in parts),
        first.scheme,
        {"train": own + added, "valid": valid, "test": first.splits.get("test", [])},
        tuple(part.name for part in distinct if _training(part)),
        dropped,
    )


def _training(part: Dataset) -> list[LabelledProblem]:
    return part.split("train") if "train" in part.splits else []


def _held_out(part: Dataset) -> list[LabelledProblem]:
    """A file's test split is all of it, so what it trains on does not count."""
    trained = set(map(id, part.splits.get("train", ())))
    return [p for name in SPLITS[1:] for p in part.splits.get(name, ()) if id(p) not in trained]


def _fold(name: str, problems: list[LabelledProblem], fold: int, folds: int) -> Splits:
    if not fold < folds or folds < 2:
        raise WordmathError(f"there is no fold {fold} of {folds}; folds count from 0")
    test = shuffled(problems, "folds")[fold::folds]
    if (name, folds) == ("mawps-single", FOLDS):
        listing = sources.data_folder() / "mawps" / "mawps_single_folds.json"
        if listing.is_file():
            ids = set(read_json(listing)[fold])
            test = [problem for problem in problems if problem.id in ids]
        else:
            log.warning("%s is missing, so the folds are not the published ones", listing)
    tested = set(map(id, test))
    return {
        **hold_out([problem for problem in problems if id(problem) not in tested]),
        "test": test,
    }
