"""Raw text in, solutions out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from wordmath.errors import WordmathError
from wordmath.proposers.neural.search import Candidate
from wordmath.solving.confidence import confidence, signs
from wordmath.solving.ensemble import Ensemble
from wordmath.solving.explaining import explain, refusal
from wordmath.solving.folder import Model, load_model
from wordmath.solving.solution import Solution
from wordmath.text.reader import Reading, language_of, read

DEFAULT_MIN_CONFIDENCE = 0.8
_CHUNK = 1024
_RIVAL = 0.02

_bundled = cache(load_model)


class Solver:
    """Make one with `Solver.load`. It may be shared between threads."""

    def __init__(self, model: Model | None, min_confidence: float | None = None) -> None:
        self._model = model
        self.min_confidence = DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.min_confidence <= 1:
            raise WordmathError(f"the minimum confidence must be from 0 to 1, not {min_confidence}")

    @classmethod
    def load(
        cls, name_or_dir: str | Path | None = None, *, min_confidence: float | None = None
    ) -> "Solver":
        """A bundled model's name or a model folder; by default, the bundled model for each text's
        language. Below `min_confidence`, the status is `unsure`."""
        return cls(None if name_or_dir is None else load_model(name_or_dir), min_confidence)

    def solve(self, text: str) -> Solution:
        return self.solve_many([text])[0]

    def solve_many(self, texts: Iterable[str]) -> list[Solution]:
        """One solution for each text, in order. A text that cannot be solved is refused alone."""
        if isinstance(texts, str):
            raise TypeError("solve_many takes a list of texts; use solve for one")
        remaining = iter(texts)
        solutions: list[Solution] = []
        while chunk := list(islice(remaining, _CHUNK)):
            places = defaultdict(list)
            for place, text in enumerate(chunk):
                is_english = not self._model and isinstance(text, str) and language_of(text) == "en"
                places["en" if is_english else "zh"].append(place)
            found: dict[int, Solution] = {}
            for name, own in places.items():
                model = self._model or _bundled(name)
                found |= zip(own, self._solutions(model, [chunk[i] for i in own]), strict=True)
            solutions += map(found.__getitem__, range(len(chunk)))
        return solutions

    def _solutions(self, model: Model, texts: list[str]) -> Iterator[Solution]:
        config, vocabulary = model.engine.featurizer.config, model.engine.featurizer.vocabulary
        readings = [
            read(text, config.small_numerals)
            if isinstance(text, str)
            else Reading(None, fault="it is not text")
            for text in texts
        ]
        for reading, outcome in zip(readings, model.engine.predict(readings), strict=True):
            if isinstance(outcome, str):
                yield refusal(reading, outcome)
                continue
            chance, ordered = max(
                (
                    (confidence(signs(order, reading, vocabulary), model.calibration), order)
                    for order in _orders(outcome, isinstance(model.engine, Ensemble))
                ),
                key=lambda scored: scored[0],
            )
            yield explain(ordered, reading, vocabulary, round(chance, 3), self.min_confidence)


def _orders(candidates: list[Candidate], packed: bool) -> Iterator[list[Candidate]]:
    """The model's own order. In a packed model, a close rival may go first too."""
    yield candidates
    for rival in candidates[1:] if packed else ():
        if rival.probability > _RIVAL * candidates[0].probability:
            yield [rival, *(other for other in candidates if other is not rival)]


def solve(text: str, *, min_confidence: float | None = None) -> Solution:
    """Solve one problem with the bundled model for its language, which is loaded once."""
    return Solver(None, min_confidence).solve(text)
