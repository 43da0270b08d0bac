"""The exported graphs, run by ONNX Runtime."""

from collections.abc import Iterable
from pathlib import Path

import onnxruntime

from wordmath.errors import WordmathError
from wordmath.features.featurizer import Arrays
from wordmath.proposers.neural.stepping import Array


class OnnxRuntime:
    def __init__(self, folder: Path, graphs: Iterable[str]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = (
            1  # the matrices are small: the engine runs batches side by side
        )
        options.log_severity_level = 4
        self._sessions = {}
        for name in graphs:
            path = folder / f"{name}.onnx"
            try:
                session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            except Exception as error:  # its errors have no base class of their own
                raise WordmathError(f"{path} is missing or damaged: {error}") from None
            self._sessions[name] = session, [given.name for given in session.get_inputs()]

    def run(self, graph: str, inputs: Arrays) -> list[Array]:
        session, names = self._sessions[graph]
        return session.run(None, {name: inputs[name] for name in names})
