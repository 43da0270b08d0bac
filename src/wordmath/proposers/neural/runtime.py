"""The exported graphs, run by ONNX Runtime."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordmath.errors import WordmathError
from wordmath.features.featurizer import Arrays, Featurizer, collate
from wordmath.proposers.neural.stepping import MEMORY, Array
from wordmath.text.reader import read

# Or ONNX Runtime would send events, and keep a device id in the home folder. See its Privacy.md.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # the older kind, on Windows, ignores the variable


class OnnxRuntime:
    def __init__(self, folder: Path, graphs: Iterable[str]) -> None:
        options = onnxruntime.SessionOptions()
        # The matrices are small, so the engine runs batches side by side instead.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The last level is for convolutions, and would only slow the start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        self._folder = folder
        self._sessions = {}
        for name in graphs:
            path = folder / f"{name}.onnx"
            try:
                session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            except Exception as error:  # its errors have no base class of their own
                raise WordmathError(f"{path} is missing or damaged: {error}") from None
            self._sessions[name] = session, [given.name for given in session.get_inputs()]

    def run(self, graph: str, inputs: Arrays) -> list[Array]:
        try:
            session, names = self._sessions[graph]
            return session.run(None, {name: inputs[name] for name in names})
        except Exception as error:
            raise WordmathError(
                f"{self._folder / graph}.onnx is damaged or from another model: "
                f"{type(error).__name__}: {error}"
            ) from None

    def fits(self, featurizer: Featurizer) -> bool:
        """Whether the encoder has as many words and symbols as the vocabulary.

        This is all that can be checked in a folder without checksums.
        """
        vocabulary, reading = featurizer.vocabulary, read("7")
        batch = collate([featurizer(reading)])

        def candidates(word: int) -> int | None:
            try:
                encoded = self.run("encode", batch | {"words": np.full_like(batch["words"], word)})
                return dict(zip(MEMORY, encoded, strict=True))["candidates"].shape[1]
            except (WordmathError, ValueError, IndexError):
                return None

        expected = len(vocabulary.operators) + len(vocabulary.constants) + len(reading.operands)
        words = len(vocabulary.words)
        # A pretrained encoder may have no table of words, and then it takes any word.
        has_no_more = bool(featurizer.subwords) or candidates(words) is None
        return candidates(words - 1) == expected and has_no_more
