"""Datasets by name or file: alone, split anew, or mixed."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wordmath.datasets import sources
from wordmath.datasets.labelled import LabelledProblem, make_problems
from wordmath.datasets.published import NAMED, load_named, named_files
from wordmath.datasets.splits import SPLITS, Splits, deal_folds, eighty_ten_ten, hold_out
from wordmath.datasets.twins import Lookalikes, fingerprint
from wordmath.errors import WordmathError, unknown
from wordmath.files import read_json
from wordmath.tables.records import read_records

log = logging.getLogger(__name__)

FOLDS = 5
_MAWPS_SINGLE_FOLDS = "mawps_single_folds.json"
"""The ids in each published test fold, from github.com/allanj/Deductive-MWP."""
_SPEC = re.compile(r"(.+?)(?::(80-10-10|fold(\d+)(?:of(\d+))?))?", re.DOTALL)


class Part(NamedTuple):
    """One dataset as `--dataset` names it."""

    source: str
    """A public set's name, or a file's path."""
    scheme: str
    fold: int
    folds: int

    @property
    def name(self) -> str:
        return Path(self.source).name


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
        message = f"{self.name} has no usable problem in its {name} split"
        if name in self.splits and self.splits.get("train"):
            message += (
                "; problems that differ only in their numbers stay in one split, "
                "so it needs more problems with other words"
            )
        raise WordmathError(message)


def load_dataset(spec: str, twins_together: bool = True) -> Dataset:
    """`NAME` or `FILE`, perhaps with `:fold0`, `:fold0of10` or `:80-10-10`; `FOLDER`; or `A+B+C`.

    `twins_together=False` gives the splits and mixtures of format 1.
    """
    parts = [_load_part(part, twins_together) for part in dataset_parts(spec)]
    return mix(parts, twins_together) if len(parts) > 1 else parts[0]


def dataset_parts(spec: str) -> list[Part]:
    whole = _parse(spec)
    if os.path.isfile(whole.source):  # noqa: PTH113 (Path.is_file raises on a long name)
        return [whole]  # a file may have a plus in its name
    return [_parse(part) for part in spec.split("+")]


def dataset_files(spec: str) -> list[Path]:
    """The files that `load_dataset` reads."""
    files = []
    for part in dataset_parts(spec):
        if part.source in NAMED:
            files += named_files(part.source)
        else:
            path = Path(part.source)
            files += [path, path / "contents.json", *(path / f"{name}.jsonl" for name in SPLITS)]
    return [file for file in files if os.path.isfile(file)]  # noqa: PTH113


def _parse(spec: str) -> Part:
    if not (match := _SPEC.fullmatch(spec)):
        raise WordmathError("the dataset has no name")
    source, scheme, fold, folds = match.groups("")
    return Part(source, scheme, int(fold or 0), int(folds or FOLDS))


def _load_part(part: Part, twins_together: bool) -> Dataset:
    name, scheme, fold, folds = part
    is_file = name not in NAMED
    if is_file and not scheme and Path(name, "train.jsonl").is_file():
        return _load_folder(Path(name))
    if not is_file:
        problems, splits = load_named(name, sources.data_folder())
    elif Path(name).is_file():
        problems = make_problems(read_records(Path(name)), name)
        if not twins_together:
            problems = _readable(problems)
        name, splits = Path(name).name, {"train": _readable(problems), "test": problems}
    elif Path(name).suffix:
        raise WordmathError(f"there is no file {name}")
    else:
        raise unknown("dataset", name, NAMED)
    if scheme == "80-10-10":
        splits = eighty_ten_ten(problems, twins_together)
    elif scheme or not splits:
        splits = _fold(name, problems, fold, folds, twins_together)
        scheme = scheme or "fold0"
    if "train" in splits and "valid" not in splits:
        splits = splits | hold_out(splits["train"], twins_together)
    if is_file:
        splits = splits | {part: _readable(splits[part]) for part in ("train", "valid")}
    return Dataset(name, scheme, splits)


def _load_folder(folder: Path) -> Dataset:
    """A file for each split, used as it is. `contents.json` may say what went into them."""
    paths = {split: folder / f"{split}.jsonl" for split in SPLITS}
    splits = {
        split: make_problems(read_records(path), str(path))
        for split, path in paths.items()
        if path.is_file()
    }
    splits |= {split: _readable(splits[split]) for split in splits.keys() - {"test"}}
    if "valid" not in splits:
        splits |= hold_out(splits["train"])
    parts, twins = (), 0
    if (listing := folder / "contents.json").is_file():
        try:
            contents = read_json(listing)
            parts, twins = tuple(contents["parts"]), int(contents["twins_left_out"])
        except (ValueError, KeyError, TypeError) as error:
            raise WordmathError(f"{listing} is damaged: {error}") from None
    return Dataset(folder.resolve().name, "", splits, parts, twins)


def _readable(problems: list[LabelledProblem]) -> list[LabelledProblem]:
    return [p for p in problems if p.answer is not None or p.is_unanswerable]


def mix(parts: Sequence[Dataset], twins_together: bool = True) -> Dataset:
    """The first part stays whole. The others lose the training problems that have a twin or a near
    copy in any validation or test split, and the validation problems that have one in training."""

    def resembles(problems: Iterable[LabelledProblem]) -> Callable[[str], bool]:
        if twins_together:
            lookalikes = Lookalikes(problem.text for problem in problems)
            return lambda text: text in lookalikes
        marks = {fingerprint(problem.text) for problem in problems}
        return lambda text: fingerprint(text) in marks

    first, *others = parts
    distinct = list({part.name: part for part in parts}.values())
    is_held_out = resembles(problem for part in distinct for problem in _held_out(part))
    offered = [p for part in others if part.name != first.name for p in _training(part)]
    added = [problem for problem in offered if not is_held_out(problem.text)]
    own = _training(first) * sum(part.name == first.name for part in parts)
    is_trained_on = resembles(own)
    valid = first.splits.get("valid", []) + [
        problem
        for part in distinct[1:]
        for problem in part.splits.get("valid", ())
        if not is_trained_on(problem.text)
    ]
    dropped = len(offered) - len(added)
    log.info("left out %d twins and near copies of validation or test problems", dropped)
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


def _fold(
    name: str, problems: list[LabelledProblem], fold: int, folds: int, twins_together: bool
) -> Splits:
    if not fold < folds or not 2 <= folds <= max(len(problems), FOLDS):
        raise WordmathError(f"there is no fold {fold} of {folds}; folds count from 0")
    # Format 1 had the published folds only where their list was in the data folder.
    listed = twins_together or (sources.data_folder() / "mawps" / _MAWPS_SINGLE_FOLDS).is_file()
    if (name, folds) == ("mawps-single", FOLDS) and listed:
        ids = set(read_json(Path(__file__).with_name(_MAWPS_SINGLE_FOLDS))[fold])
        test = [problem for problem in problems if problem.id in ids]
    else:
        test = deal_folds(problems, folds, twins_together)[fold]
    tested = set(map(id, test))
    return {"train": [problem for problem in problems if id(problem) not in tested], "test": test}
