"""Raw text in, solutions out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from wordmath.config import Config
from wordmath.errors import WordmathError
from wordmath.proposers import exact
from wordmath.proposers.candidate import Proposal
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.solving.analysis import Analysis
from wordmath.solving.choosing import weigh_options
from wordmath.solving.folder import Model, load_model
from wordmath.solving.pipeline import ask_model
from wordmath.solving.solution import Solution
from wordmath.text.posing import read_problem
from wordmath.text.problem import Question

DEFAULT_MIN_CONFIDENCE = 0.8
_CHUNK = 1024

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

    def models(self) -> list[Model]:
        """All that it may ask, loaded. This is no part of the public surface."""
        return [self._model] if self._model else [_bundled("zh"), _bundled("en")]

    def solve(self, text: str) -> Solution:
        return self.solve_many([text])[0]

    def solve_many(self, texts: Iterable[str]) -> list[Solution]:
        """One solution for each text, in order. A text that cannot be solved is refused alone."""
        if isinstance(texts, str):
            raise TypeError("solve_many takes a list of texts; use solve for one")
        return [analysis.solution() for analysis in self.analyse(texts)]

    def analyse(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Each problem with all its candidates. This is no part of the public surface."""
        config = self._model.engine.featurizer.config if self._model else Config()
        remaining = iter(texts)
        while chunk := list(islice(remaining, _CHUNK)):
            problems = [read_problem(text, config.small_numerals) for text in chunk]
            proposals = iter(self._propose([q for problem in problems for q in problem.questions]))
            for problem in problems:
                own = tuple(islice(proposals, len(problem.questions)))
                yield Analysis(problem, weigh_options(problem, own), self.min_confidence)

    def _propose(self, questions: Sequence[Question]) -> list[Proposal]:
        """A model is asked only what no exact rule answers. A run's network is asked everything."""
        proposals: list[Proposal] = [[] for _ in questions]
        if not self._model or isinstance(self._model.engine, Ensemble):
            proposals = exact.ExactProposer().propose(questions)
        waiting = defaultdict(list)
        for place, question in enumerate(questions):
            if not proposals[place]:
                waiting["en" if question.reading.language == "en" else "zh"].append(place)
        for name, places in waiting.items():
            model = self._model or _bundled(name)
            asked = ask_model(model.engine, model.calibration, [questions[i] for i in places])
            for place, proposal in zip(places, asked, strict=True):
                proposals[place] = proposal
        return proposals


def solve(text: str, *, min_confidence: float | None = None) -> Solution:
    """Solve one problem with the bundled model for its language, which is loaded once."""
    return Solver(None, min_confidence).solve(text)
