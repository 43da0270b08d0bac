"""Raw text in, solutions out."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path

from wordmath.errors import WordmathError
from wordmath.solving.confidence import confidence, signs
from wordmath.solving.explaining import explain, refusal
from wordmath.solving.folder import Model, load_model
from wordmath.solving.solution import Solution
from wordmath.text.reader import Reading, read

DEFAULT_MODEL = "zh"
DEFAULT_MIN_CONFIDENCE = 0.85
_CHUNK = 1024


class Solver:
    """Make one with `Solver.load`. It may be shared between threads."""

    def __init__(self, model: Model, min_confidence: float | None = None) -> None:
        self._model = model
        self.min_confidence = DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.min_confidence <= 1:
            raise WordmathError(f"the minimum confidence must be from 0 to 1, not {min_confidence}")

    @classmethod
    def load(
        cls, name_or_dir: str | Path | None = None, *, min_confidence: float | None = None
    ) -> "Solver":
        """A bundled model's name or a model folder. Below `min_confidence`, status is `unsure`."""
        return cls(
            load_model(DEFAULT_MODEL if name_or_dir is None else name_or_dir), min_confidence
        )

    def solve(self, text: str) -> Solution:
        return self.solve_many([text])[0]

    def solve_many(self, texts: Iterable[str]) -> list[Solution]:
        """One solution for each text, in order. A text that cannot be solved is refused alone."""
        if isinstance(texts, str):
            raise TypeError("solve_many takes a list of texts; use solve for one")
        engine, remaining = self._model.engine, iter(texts)
        config, vocabulary = engine.featurizer.config, engine.featurizer.vocabulary
        solutions = []
        while chunk := list(islice(remaining, _CHUNK)):
            readings = [
                read(text, config.small_numerals)
                if isinstance(text, str)
                else Reading(None, fault="it is not text")
                for text in chunk
            ]
            for reading, outcome in zip(readings, engine.predict(readings), strict=True):
                if isinstance(outcome, str):
                    solutions.append(refusal(reading, outcome))
                    continue
                chance = round(
                    confidence(signs(outcome, reading, vocabulary), self._model.calibration), 3
                )
                solutions.append(explain(outcome, reading, vocabulary, chance, self.min_confidence))
        return solutions


@lru_cache(maxsize=1)
def _default_model() -> Model:
    return load_model(DEFAULT_MODEL)


def solve(text: str, *, min_confidence: float | None = None) -> Solution:
    """Solve one problem with the bundled model, which is loaded once."""
    return Solver(_default_model(), min_confidence).solve(text)
