"""The named datasets, each read as its publishers released it."""

import logging
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from wordmath.datasets import gsm8k, sources, validation_sets
from wordmath.datasets.labelled import LabelledProblem, make_problems
from wordmath.datasets.splits import SPLITS, Splits
from wordmath.errors import WordmathError
from wordmath.tables.columns import Layout
from wordmath.tables.records import USUAL, Bank, Record, read_records

log = logging.getLogger(__name__)

Loaded = tuple[list[LabelledProblem], Splits]
"""The problems in the order of their files, and the set's own splits if it has any.

Where those have `train` and no `valid`, `load_dataset` holds some of `train` out.
"""
_LISTED = 25
_APE_TRAINING = "train.ape.json"


@lru_cache(maxsize=8)
def load_named(name: str, folder: Path) -> Loaded:
    """`folder` is only the cache's key."""
    source, reader = NAMED[name]
    problems, splits = reader(*sources.locate(source))
    if bad := [
        str(p.id) for p in problems if p.answer is None or not (p.equation or p.answer_only)
    ]:
        log.warning(
            "%s: the equation or answer cannot be read in records %s; "
            "they are scored, but not trained on",
            name,
            ", ".join(bad[:_LISTED]) + f" and {len(bad) - _LISTED} more" * (len(bad) > _LISTED),
        )
    return problems, splits


def named_files(name: str) -> list[Path]:
    files = sources.files_of(NAMED[name][0])
    return [*files, files[0].with_name(_APE_TRAINING)] if name == "ape210k" else files


def _read(
    path: Path, mend: Callable[[Record], Record] = lambda record: record, layout: Layout = USUAL
) -> list[LabelledProblem]:
    return make_problems(map(mend, read_records(path, layout)), path.name, published=True)


def _joined(splits: Splits) -> Loaded:
    return [problem for split in splits.values() for problem in split], splits


def _math23k(archive: Path, test: Path, valid: Path) -> Loaded:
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


def _ape210k(valid: Path, test: Path) -> Loaded:
    path = valid.with_name(_APE_TRAINING)
    train = _read(path) if path.is_file() else []
    return _joined({"train": train, "valid": _read(valid), "test": _read(test)})


def _ape210k_small(valid: Path, test: Path) -> Loaded:
    return _joined({"train": _read(valid), "test": _read(test)})


def _unbiasedmwp(train: Path, valid: Path) -> Loaded:
    def mend(record: Record) -> Record:
        """`n0` is its first number, and `x1` the constant 1."""
        numbers = dict(enumerate(str(record.cells.get("Numbers")).split()))
        equation = re.sub(r"n(\d+)", lambda m: numbers.get(int(m[1]), m[0]), record.equation)
        return replace(record, equation=equation.replace("x", ""))

    layout = Layout(text="Text")
    return _joined({"train": _read(train, mend, layout), "valid": _read(valid, mend, layout)})


def _ccf2020(path: Path) -> Loaded:
    def mend(record: Record) -> Record:
        """Some questions are cut at their commas, and `1_1/2` is a mixed number."""
        parts: str | Iterable[str] = record.cells.get("question", "")
        text = parts if isinstance(parts, str) else ",".join(parts).strip('"')
        return replace(record, text=re.sub(r"(?<=\d)_(?=\d+/)", "又", text), fault=None)

    return _joined({"train": _read(path, mend)})


def _mawps(path: Path) -> Loaded:
    return _read(path), {}


def _gsm8k(train: Path, test: Path) -> Loaded:
    problems, tests = (list(map(gsm8k.problem, read_records(path))) for path in (train, test))
    return _joined({"train": problems, "test": tests})


def _svamp(path: Path) -> Loaded:
    return _joined({"test": _read(path)})


NAMED: dict[str, tuple[str, Callable[..., Loaded]]] = {
    "math23k": ("math23k", _math23k),
    "ape210k": ("ape210k", _ape210k),
    "ape210k-small": ("ape210k", _ape210k_small),
    "unbiasedmwp": ("unbiasedmwp", _unbiasedmwp),
    "ccf2020": ("ccf2020", _ccf2020),
    "mawps": ("mawps", _mawps),
    "mawps-single": ("mawps-single", _mawps),
    "gsm8k": ("gsm8k", _gsm8k),
    "svamp": ("svamp", _svamp),
    "cmath": ("cmath", validation_sets.cmath),
    "unbiasedmwp-several": ("unbiasedmwp-several", validation_sets.several_questions),
    "ew10k": ("ew10k", validation_sets.ew10k),
    "mathcamps": ("mathcamps", validation_sets.mathcamps),
}
"""Each dataset's source of files, and their reader."""
