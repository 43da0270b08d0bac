"""Prepared examples on disk, so that a resumed run or a sweep starts at once."""

import hashlib
import json
import logging
import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from wordmath.features.featurizer import Arrays
from wordmath.files import cache_folder

log = logging.getLogger(__name__)

_ENTRIES = 16
_PREPARING = (
    "arithmetic/*.py",
    "text/*.py",
    "features/*.py",
    *(f"training/{name}.py" for name in ("examples", "guessing", "preparing")),
)


def digest(parts: Iterable[Any]) -> str:
    found = hashlib.sha256()
    for part in parts:
        found.update(f"{part!a}\n".encode())
    return found.hexdigest()


def cached(key: Iterable[Any], make: Callable[[], Arrays]) -> Arrays:
    """What `make` gave for this key and this code. The entries last used are kept."""
    folder = cache_folder() / "prepared"
    path = folder / f"{digest([_code(), *key])}.safetensors"
    with suppress(OSError, SafetensorError):
        os.utime(path)
        return load_file(path)
    arrays = make()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as own:  # other runs may be writing the same entry
            save_file(arrays, Path(own, path.name))
            Path(own, path.name).replace(path)
        for old in sorted(folder.glob("*.safetensors"), key=os.path.getmtime)[:-_ENTRIES]:
            old.unlink()
    except (OSError, SafetensorError) as error:
        log.warning("the prepared problems are not cached: %s", error)
    return arrays


@cache
def _code() -> str:
    package = Path(__file__).parent.parent
    files = [path for pattern in _PREPARING for path in sorted(package.glob(pattern))]
    libraries = map(version, ("rjieba", "opencc", "tokenizers"))
    return digest([*libraries, *(path.read_bytes() for path in (*files, Path(__file__)))])


def as_array(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def from_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


def flatten(examples: Iterable[Arrays]) -> Arrays:
    """Each name's arrays end to end, and their shapes."""
    data: dict[str, tuple[np.dtype, bytearray, list[tuple[int, ...]]]] = {}
    for example in examples:
        for name, array in example.items():
            dtype, values, shapes = data.setdefault(name, (array.dtype, bytearray(), []))
            values += array.astype(dtype, casting="safe").tobytes()
            shapes.append(array.shape)
    flat: Arrays = {}
    for name, (dtype, values, shapes) in data.items():
        flat |= {name: np.frombuffer(values, dtype), f"{name}/shapes": np.array(shapes)}
    return flat


def unflatten(flat: Arrays) -> list[Arrays]:
    def views(name: str) -> Iterator[np.ndarray]:
        start = 0
        for shape in flat[f"{name}/shapes"].tolist():
            yield flat[name][start : (start := start + math.prod(shape))].reshape(shape)

    names = [name for name in flat if f"{name}/shapes" in flat]
    return [dict(zip(names, own, strict=True)) for own in zip(*map(views, names), strict=True)]
