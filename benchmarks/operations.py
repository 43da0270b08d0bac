"""The floating-point operations in matrix products, and the machine's rate for them."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnxruntime
import torch
from torch.utils.flop_counter import FlopCounterMode

from wordmath.files import read_json
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model
from wordmath.text.reader import read
from wordmath.training.trainer import Trainer


def matrix_rate() -> float:
    """Operations a second, in the fastest large product of torch or NumPy on all cores."""
    size, seconds = 2048, []
    tensor = torch.randn(size, size)
    for matrix in [tensor] * 10 + [tensor.numpy()] * 10:
        started = time.perf_counter()
        matrix @ matrix
        seconds.append(time.perf_counter() - started)
    return 2 * size**3 / min(seconds)


def in_training(trainer: Trainer) -> float:
    """For each problem, over the first epoch."""
    uncounted = {torch.ops.aten.baddbmm_: lambda _, a, b, **__: 2 * math.prod(a) * b[-1]}
    with FlopCounterMode(display=False, custom_mapping=uncounted) as counter:
        for batch in islice(trainer.batches(), trainer.steps_per_epoch):
            trainer.step(batch)
    return counter.get_total_flops() / len(trainer.setup.examples)


def in_solving(model: Model, texts: Sequence[str]) -> float:
    """For each problem, from the shapes in ONNX Runtime's profile."""
    engines = model.engine.members if isinstance(model.engine, Ensemble) else [model.engine]
    folders = sorted({graph.parent for graph in model.folder.rglob("*.onnx")})
    total = 0
    for engine, folder in zip(engines, folders, strict=True):
        with TemporaryDirectory() as profiles:
            runtime = _Profiled(folder, Path(profiles))
            replace(engine, runtime=runtime, threads=1).predict([read(text) for text in texts])
            total += sum(_operations(event["args"]) for event in runtime.events())
    return total / len(texts)


class _Profiled(OnnxRuntime):
    def __init__(self, folder: Path, profiles: Path) -> None:
        self._sessions = {}
        for graph in folder.glob("*.onnx"):
            options = onnxruntime.SessionOptions()
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
            options.enable_profiling, options.profile_file_prefix = True, str(profiles / graph.stem)
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._sessions[graph.stem] = session, [given.name for given in session.get_inputs()]

    def events(self) -> list[dict[str, Any]]:
        files = [Path(session.end_profiling()) for session, _ in self._sessions.values()]
        return [event for file in files for event in read_json(file)]


def _operations(node: dict[str, Any]) -> int:
    if node.get("op_name") not in ("MatMul", "Gemm", "GRU"):
        return 0
    (given,), (made,) = (node[f"{side}_type_shape"][0].values() for side in ("input", "output"))
    depth = 3 * (given[-1] + made[-1]) if node["op_name"] == "GRU" else given[-1]
    return 2 * math.prod(made) * depth
