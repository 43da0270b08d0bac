"""The model folder: all that solving needs. docs/formats.md describes it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wordmath.errors import WordmathError
from wordmath.features.featurizer import Featurizer
from wordmath.features.subwords import Subwords
from wordmath.features.vocabulary import Vocabulary
from wordmath.files import atomic, read_json, write_json
from wordmath.formats import FORMAT, check_format, stored_config
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.ensemble import Ensemble

MANIFEST = "model.json"
BUNDLED = Path(__file__).parent.parent / "bundled"
_THREADS = min(os.cpu_count() or 1, 4)  # more would only wait for the interpreter's lock


@dataclass(frozen=True)
class Model:
    folder: Path
    engine: Engine | Ensemble
    calibration: dict[str, float]
    card: dict[str, Any]

    def fingerprints(self) -> set[int]:
        """Those of the problems that it was trained on."""
        return set(np.load(self.folder / "twins.npy", allow_pickle=False).tolist())


def bundled_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in BUNDLED.glob(f"*/{MANIFEST}"))


def load_model(name_or_dir: str | Path) -> Model:
    folder = BUNDLED / name_or_dir if name_or_dir in bundled_names() else Path(name_or_dir)
    if not (folder / MANIFEST).is_file():
        names = ", ".join(bundled_names())
        raise WordmathError(
            f"{name_or_dir} is neither a folder with a {MANIFEST} nor a bundled model ({names})"
        )
    try:
        manifest = read_json(folder / MANIFEST)
        check_format(manifest["format"], folder)
        members = [_engine(folder / name) for name in manifest.get("members", ())]
        engine = Ensemble(members) if members else _engine(folder)
        return Model(folder, engine, dict(manifest["calibration"]), dict(manifest["card"]))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WordmathError(
            f"the model in {folder} is damaged: {type(error).__name__}: {error}"
        ) from None


def _engine(folder: Path) -> Engine:
    manifest = read_json(folder / MANIFEST)
    inputs = tuple(manifest["inputs"])
    featurizer = Featurizer(
        stored_config(manifest),
        Vocabulary.from_json(read_json(folder / "vocabulary.json")),
        inputs,
        read_json(folder / "categories.json") if "categories" in inputs else None,
        Subwords(**read_json(folder / "subwords.json")) if "subwords" in inputs else None,
    )
    return Engine(featurizer, OnnxRuntime(folder, manifest["graphs"]), _THREADS)


def save_model(model: Model, graphs: list[str], fingerprints: set[int]) -> None:
    """Write all but the graphs."""
    folder, featurizer = model.folder, model.engine.featurizer
    write_json(folder / "vocabulary.json", featurizer.vocabulary.to_json(), indent=None)
    if featurizer.categories is not None:
        write_json(folder / "categories.json", featurizer.categories, indent=None)
    if featurizer.subwords:
        write_json(folder / "subwords.json", featurizer.subwords.state, indent=None)
    network = {
        "config": featurizer.config.portable(),
        "inputs": featurizer.inputs,
        "graphs": graphs,
    }
    _finish(model, network, fingerprints)


def save_ensemble(model: Model, members: list[str], fingerprints: set[int]) -> None:
    """`members` names the model folders within it."""
    _finish(model, {"members": members}, fingerprints)


def _finish(model: Model, parts: dict[str, Any], fingerprints: set[int]) -> None:
    """The manifest comes last, so a folder that has one is whole."""
    with atomic(model.folder / "twins.npy") as partial, partial.open("wb") as file:
        np.save(file, np.array(sorted(fingerprints), dtype=np.int64), allow_pickle=False)
    manifest = {"format": FORMAT, **parts, "calibration": model.calibration, "card": model.card}
    write_json(model.folder / MANIFEST, manifest)
