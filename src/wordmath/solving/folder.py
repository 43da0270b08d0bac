"""The model folder: all that solving needs. docs/formats.md describes it."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from wordmath.errors import WordmathError
from wordmath.features.featurizer import Featurizer
from wordmath.features.subwords import Subwords
from wordmath.features.vocabulary import Vocabulary
from wordmath.files import atomic, read_json, write_json
from wordmath.formats import FORMAT, check_format, stored_card, stored_config
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.text import reader

MANIFEST = "model.json"
VOCABULARY = "vocabulary.json"
BUNDLED = Path(__file__).parent.parent / "bundled"
_TWINS, _PROBLEMS = "twins.npy", "problems.npy"
_PARTS = ("*.onnx", VOCABULARY, "categories.json", "subwords.json", _TWINS, _PROBLEMS)
_RUN_FILES = ("run.json", "metrics.jsonl", "*.safetensors")
_MAX_THREADS = 4  # more would only wait for the interpreter's lock


@dataclass(frozen=True)
class Seen:
    """Hashes of the problems that a model was trained on."""

    twins: set[int] = field(default_factory=set)
    """Of their texts, with numbers masked."""
    problems: set[int] = field(default_factory=set)
    """Of the problems themselves. Format 1 has none."""

    def __or__(self, other: "Seen") -> "Seen":
        return Seen(self.twins | other.twins, self.problems | other.problems)


@dataclass(frozen=True)
class Model:
    folder: Path
    engine: Engine | Ensemble
    calibration: dict[str, float]
    card: dict[str, Any]

    def seen(self) -> Seen:
        checksums = _manifest(self.folder).get("checksums", {})

        def hashes(name: str) -> set[int]:
            _verify(self.folder / name, checksums)
            with _reading(self.folder / name) as path:
                return set(np.load(path, allow_pickle=False).tolist())

        return Seen(hashes(_TWINS), hashes(_PROBLEMS) if _PROBLEMS in checksums else set())


def bundled_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in BUNDLED.glob(f"*/{MANIFEST}"))


def model_folder(name_or_dir: str | Path) -> Path:
    return BUNDLED / name_or_dir if name_or_dir in bundled_names() else Path(name_or_dir)


def model_files(name_or_dir: str | Path) -> list[Path]:
    """The files that no output may replace. Others may lie in the same folder."""
    folder = model_folder(name_or_dir)
    folders = [folder, *(manifest.parent for manifest in folder.glob(f"*/{MANIFEST}"))]
    patterns = (MANIFEST, *_PARTS, *_RUN_FILES)
    return [path for own in folders for pattern in patterns for path in own.glob(pattern)]


def load_model(name_or_dir: str | Path) -> Model:
    folder = model_folder(name_or_dir)
    if not (folder / MANIFEST).is_file():
        names = ", ".join(bundled_names())
        raise WordmathError(
            f"{name_or_dir} is neither a folder with a {MANIFEST} nor a bundled model ({names})"
        )
    manifest = _manifest(folder)
    with _reading(folder / MANIFEST):
        members = [_engine(folder / name) for name in manifest.get("members", ())]
        engine = Ensemble(members) if members else _engine(folder)
        calibration = {name: float(weight) for name, weight in manifest["calibration"].items()}
        return Model(folder, engine, calibration, stored_card(manifest))


def check_reader(version: int, folder: Path) -> None:
    """An older reader's models load. A newer one's expect tokens that this reader never gives."""
    if version > reader.VERSION:
        raise WordmathError(
            f"{folder} was trained with version {version} of the text reader, "
            f"and this wordmath has version {reader.VERSION}; upgrade it"
        )


def read_vocabulary(folder: Path) -> Vocabulary:
    with _reading(folder / VOCABULARY) as path:
        return Vocabulary.from_json(read_json(path))


def write_vocabulary(folder: Path, vocabulary: Vocabulary) -> None:
    write_json(folder / VOCABULARY, vocabulary.to_json(), indent=None)


def _manifest(folder: Path) -> dict[str, Any]:
    with _reading(folder / MANIFEST) as path:
        manifest = read_json(path)
        check_format(manifest["format"], folder)
        check_reader(manifest["card"].get("versions", {}).get("reader", 1), folder)
        return manifest


def _engine(folder: Path) -> Engine:
    manifest = _manifest(folder)
    inputs, checksums = tuple(manifest["inputs"]), manifest.get("checksums", {})
    for name in checksums.keys() - {_TWINS, _PROBLEMS}:  # solving does not need those two
        _verify(folder / name, checksums)
    categories = subwords = None
    if "categories" in inputs:
        with _reading(folder / "categories.json") as path:
            categories = dict(read_json(path))
    if "subwords" in inputs:
        with _reading(folder / "subwords.json") as path:
            subwords = Subwords(**read_json(path))
    config, vocabulary = stored_config(manifest), read_vocabulary(folder)
    featurizer = Featurizer(config, vocabulary, inputs, categories, subwords)
    runtime = OnnxRuntime(folder, manifest["graphs"])
    if not checksums and not runtime.fits(featurizer):
        raise WordmathError(
            f"{folder / VOCABULARY} does not fit {folder / 'encode.onnx'}; "
            "one of them is from another model"
        )
    has_one_core = os.environ.get("OMP_NUM_THREADS") == "1"  # as Dask and Ray tell their workers
    return Engine(featurizer, runtime, 1 if has_one_core else min(usable_cores(), _MAX_THREADS))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # Linux alone can keep a process to some cores
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    """Whatever goes wrong in the block is put down to this file."""
    try:
        yield path
    except WordmathError:
        raise
    except OSError as error:
        raise WordmathError(f"{path} cannot be read: {error.strerror}") from None
    except Exception as error:  # NumPy and tokenizers raise many kinds, even Exception itself
        raise WordmathError(f"{path} is damaged: {type(error).__name__}: {error}") from None


def _checksum(path: Path) -> str:
    """CRC-32 finds damage and mix-ups, and is quick enough for every start."""
    return f"crc32:{zlib.crc32(path.read_bytes()):08x}"


def _verify(path: Path, checksums: dict[str, str]) -> None:
    with _reading(path):
        if path.name in checksums and _checksum(path) != checksums[path.name]:
            raise WordmathError(
                f"{path} is damaged or from another model: it does not match its checksum"
            )


def save_model(model: Model, graphs: list[str], seen: Seen) -> None:
    """Write all but the graphs, which are there already."""
    folder, featurizer = model.folder, model.engine.featurizer
    write_vocabulary(folder, featurizer.vocabulary)
    if featurizer.categories is not None:
        write_json(folder / "categories.json", featurizer.categories, indent=None)
    if featurizer.subwords:
        write_json(folder / "subwords.json", featurizer.subwords.state, indent=None)
    network = {
        "config": featurizer.config.portable(),
        "inputs": featurizer.inputs,
        "graphs": graphs,
    }
    _finish(model, network, seen)


def save_ensemble(model: Model, members: list[str], seen: Seen) -> None:
    """`members` names the model folders within it."""
    _finish(model, {"members": members}, seen)


def _finish(model: Model, parts: dict[str, Any], seen: Seen) -> None:
    """The manifest comes last, so a folder that has one is whole."""
    for name, hashes in ((_TWINS, seen.twins), (_PROBLEMS, seen.problems)):
        with atomic(model.folder / name) as partial, partial.open("wb") as file:
            np.save(file, np.array(sorted(hashes), dtype=np.int64), allow_pickle=False)
    files = sorted(path for pattern in _PARTS for path in model.folder.glob(pattern))
    manifest = {
        "format": FORMAT,
        **parts,
        "checksums": {path.name: _checksum(path) for path in files},
        "calibration": model.calibration,
        "card": model.card,
    }
    write_json(model.folder / MANIFEST, manifest)
