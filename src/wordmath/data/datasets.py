"""Datasets by name or file, and their splits."""

import hashlib
import logging
import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wordmath.config import unknown
from wordmath.data import sources
from wordmath.data.problem import Problem, make_problems
from wordmath.data.records import Bank, read_records
from wordmath.errors import WordmathError
from wordmath.files import read_json

log = logging.getLogger(__name__)

FOLDS = 5
SPLITS = ("train", "valid", "test")
_SPEC = re.compile(r"(.+?)(?::(80-10-10|fold(\d+)(?:of(\d+))?))?", re.DOTALL)

Splits = dict[str, list[Problem]]


@dataclass(frozen=True)
class Dataset:
    name: str
    scheme: str
    """`fold0`, `80-10-10`, or empty for the dataset's own splits."""
    splits: Splits

    def split(self, name: str) -> list[Problem]:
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
    """`NAME` or `FILE`, alone or followed by `:fold0`, `:fold0of10` or `:80-10-10`."""
    if not (match := _SPEC.fullmatch(spec)):
        raise WordmathError("the dataset has no name")
    name, scheme, fold, folds = match.groups("")
    if name in _PUBLISHED:
        problems, splits = _published(name, sources.data_folder())
    elif Path(name).is_file():
        problems = make_problems(read_records(Path(name)), name)
        splits = {**_hold_out(problems), "test": problems}
        name = Path(name).name
    elif Path(name).suffix:
        raise WordmathError(f"there is no file {name}")
    else:
        raise unknown("dataset", name, _PUBLISHED)
    if scheme == "80-10-10":
        shuffled, tenth = _shuffled(problems, scheme), len(problems) // 10
        splits = {
            "test": shuffled[:tenth],
            "valid": shuffled[tenth : 2 * tenth],
            "train": shuffled[2 * tenth :],
        }
    elif scheme or not splits:
        splits = _fold(name, problems, int(fold or 0), int(folds or FOLDS))
        scheme = scheme or "fold0"
    return Dataset(name, scheme, splits)


def _shuffled(problems: Sequence[Problem], salt: str) -> list[Problem]:
    """In an order that no seed, platform or version of Python changes."""
    return sorted(
        problems, key=lambda p: hashlib.sha256(f"{salt} {p.id}".encode(errors="replace")).digest()
    )


def _hold_out(problems: Sequence[Problem]) -> Splits:
    """A tenth for validation, and no more than 1,000."""
    shuffled = _shuffled(problems, "valid")
    size = min(max(len(problems) // 10, 1), 1000)
    return {"valid": shuffled[:size], "train": shuffled[size:]}


def _fold(name: str, problems: list[Problem], fold: int, folds: int) -> Splits:
    if not fold < folds or folds < 2:
        raise WordmathError(f"there is no fold {fold} of {folds}; folds count from 0")
    test = _shuffled(problems, "folds")[fold::folds]
    if (name, folds) == ("mawps-single", FOLDS):
        listing = sources.data_folder() / "mawps" / "mawps_single_folds.json"
        if listing.is_file():
            ids = set(read_json(listing)[fold])
            test = [problem for problem in problems if problem.id in ids]
        else:
            log.warning("%s is missing, so the folds are not the published ones", listing)
    tested = set(map(id, test))
    return {
        **_hold_out([problem for problem in problems if id(problem) not in tested]),
        "test": test,
    }


def _read(path: Path) -> list[Problem]:
    return make_problems(read_records(path), path.name, published=True)


def _math23k(archive: Path, test: Path, valid: Path) -> tuple[list[Problem], Splits]:
    try:
        with zipfile.ZipFile(archive) as file:
            records = Bank(file.read("Math_23K.json"), "Math_23K.json")
    except (zipfile.BadZipFile, KeyError):
        raise WordmathError(f"{archive} is damaged; run `wordmath data fetch math23k`") from None
    problems = make_problems(records, archive.name, published=True)
    split_of = {
        r.id: name for name, path in (("valid", valid), ("test", test)) for r in read_records(path)
    }
    return problems, {
        name: [p for p in problems if split_of.get(p.id, "train") == name] for name in SPLITS
    }


def _ape210k(valid: Path, test: Path) -> tuple[list[Problem], Splits]:
    train = valid.with_name("train.ape.json")
    splits = {
        "train": _read(train) if train.is_file() else [],
        "valid": _read(valid),
        "test": _read(test),
    }
    return [problem for split in splits.values() for problem in split], splits


def _mawps(path: Path) -> tuple[list[Problem], Splits]:
    return _read(path), {}


_PUBLISHED: dict[str, Callable[..., tuple[list[Problem], Splits]]] = {
    "math23k": _math23k,
    "ape210k": _ape210k,
    "mawps": _mawps,
    "mawps-single": _mawps,
}


@lru_cache(maxsize=4)
def _published(name: str, folder: Path) -> tuple[list[Problem], Splits]:
    """`folder` is only the cache's key."""
    problems, splits = _PUBLISHED[name](*sources.locate(name))
    if bad := [str(p.id) for p in problems if p.equation is None or p.answer is None]:
        log.warning(
            "%s: the equation or answer cannot be read in records %s; "
            "they are scored, but not trained on",
            name,
            ", ".join(bad),
        )
    return problems, splits
