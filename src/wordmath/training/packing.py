"""Trained models as one small folder to ship: an ensemble with 8-bit weights."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import load_dataset
from wordmath.errors import WordmathError
from wordmath.files import atomic
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model, Seen, load_model, save_ensemble, save_model
from wordmath.text.language import NAMES
from wordmath.text.reader import language_of
from wordmath.training.calibrating import calibrate
from wordmath.training.staging import leftovers, staged

_MIN_WEIGHTS = 4096
_ADDED = ("parameters", "encoder_parameters", "minutes")


def pack(sources: Sequence[str], dataset: str, folder: Path) -> None:
    """The confidence is fitted anew, on the dataset's validation split."""
    check_free(folder)
    models, valid = list(map(load_model, sources)), load_dataset(dataset).split("valid")
    unpacked = Ensemble([_engine(model) for model in models])  # it refuses a mismatch
    _check_language(unpacked.featurizer.vocabulary.language, valid, dataset)
    seen = reduce(Seen.__or__, (model.seen() for model in models))
    command = shlex.join(
        ["wordmath", "pack", *sources, "--dataset", dataset, "--output", str(folder)]
    )
    with staged(folder) as stage:
        members = {
            str(number): _shrunk(model, stage / str(number))
            for number, model in enumerate(models, 1)
        }
        ensemble = Ensemble(list(members.values()))
        packed = Model(stage, ensemble, calibrate(ensemble, valid), _card(models, command))
        save_ensemble(packed, list(members), seen)


def check_free(folder: Path) -> None:
    """It may hold what a killed `pack` left: its staging folder, and what had been moved out."""
    if not folder.exists():
        return
    stale = leftovers(folder)
    for path in folder.iterdir():
        if not stale or not (path in stale or path.name.isdigit() or path.suffix == ".npy"):
            raise WordmathError(f"{folder} is not empty; choose another folder")


def _check_language(language: str, valid: Sequence[LabelledProblem], dataset: str) -> None:
    own = sum(language_of(problem.text) == language for problem in valid)
    if own < len(valid) / 2:
        name = NAMES.get(language, language)
        raise WordmathError(
            f"the model's language is {name}, and only {own} of the {len(valid)} validation "
            f"problems of {dataset} are in it, so the confidence cannot be fitted on them"
        )


def _engine(model: Model) -> Engine:
    if not isinstance(model.engine, Engine):
        raise WordmathError(f"{model.folder} is packed already; name the runs that it came from")
    return model.engine


def _shrunk(model: Model, folder: Path) -> Engine:
    graphs = sorted(path.stem for path in model.folder.glob("*.onnx"))
    for name in graphs:
        graph = onnx.load(model.folder / f"{name}.onnx")
        quantize(graph.graph)
        with atomic(folder / f"{name}.onnx") as partial:
            partial.write_bytes(graph.SerializeToString())
    engine = replace(_engine(model), runtime=OnnxRuntime(folder, graphs))
    save_model(replace(model, folder=folder, engine=engine), graphs, Seen())
    return engine


def quantize(graph: onnx.GraphProto) -> None:
    """Store large matrices in 8 bits, with a scale for each row.

    The runtime turns a matrix back into floats as it loads, and a table's rows as it looks them up.
    """
    first, tables = [], set()
    for stored in list(graph.initializer):
        weights, name = numpy_helper.to_array(stored), stored.name
        if weights.dtype != np.float32 or weights.ndim < 2 or weights.size < _MIN_WEIGHTS:
            continue
        scale = np.maximum(np.abs(weights).max(-1, keepdims=True), 1e-12) / 127
        graph.initializer.remove(stored)
        graph.initializer.extend(
            [
                numpy_helper.from_array(np.round(weights / scale).astype(np.int8), f"{name}/int8"),
                numpy_helper.from_array(scale.astype(np.float32), f"{name}/scale"),
            ]
        )
        if all(_looks_up_rows(node) for node in graph.node if name in node.input):
            tables.add(name)
        else:
            first += _to_floats(name)
    nodes = [
        new
        for node in graph.node
        for new in (_in_8_bits(node) if tables.intersection(node.input) else [node])
    ]
    graph.ClearField("node")
    graph.node.extend([*first, *nodes])


def _looks_up_rows(node: onnx.NodeProto) -> bool:
    return node.op_type == "Gather" and not any(axis.i for axis in node.attribute)


def _in_8_bits(lookup: onnx.NodeProto) -> list[onnx.NodeProto]:
    (table, places), (rows,) = lookup.input, lookup.output
    lookups = [
        helper.make_node("Gather", [f"{table}/{part}", places], [f"{rows}/{part}"])
        for part in ("int8", "scale")
    ]
    return [*lookups, *_to_floats(rows)]


def _to_floats(name: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Cast", [f"{name}/int8"], [f"{name}/cast"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{name}/cast", f"{name}/scale"], [name]),
    ]


def _card(models: Sequence[Model], command: str) -> dict[str, Any]:
    """What is not added up or joined is the first member's."""
    cards = [model.card for model in models]
    steps = [step for card in cards for step in card["train_command"].split(" && ")]
    return cards[0] | {
        "preset": "+".join(card["preset"] for card in cards),
        "train_data": list(dict.fromkeys(name for card in cards for name in card["train_data"])),
        "format_1_data": [spec for card in cards for spec in card.get("format_1_data", ())],
        "train_command": " && ".join(dict.fromkeys([*steps, command])),
        **{key: round(sum(card[key] for card in cards), 1) for key in _ADDED},
    }
