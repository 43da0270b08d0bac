"""Raw text in, solutions out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from wordmath.config import Config
from wordmath.errors import WordmathError
from wordmath.proposers import exact
from wordmath.proposers.candidate import Proposal
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.proposers.remote.settings import settings_from
from wordmath.reasons import Reason
from wordmath.solving.analysis import Analysis
from wordmath.solving.choosing import matching, weigh_options, with_margin
from wordmath.solving.folder import Model
from wordmath.solving.lineup import Lineup
from wordmath.solving.opinions import is_worth_asking, with_opinion
from wordmath.solving.pipeline import ask_model
from wordmath.solving.solution import Solution
from wordmath.solving.widening import widened
from wordmath.text.posing import read_problem
from wordmath.text.problem import Problem, Question

if TYPE_CHECKING:
    from wordmath.proposers.remote.endpoint import Endpoint

DEFAULT_MIN_CONFIDENCE = 0.8
_CHUNK = 1024


class Solver:
    """Make one with `Solver.load`. It may be shared between threads.

    Only `load`, `solve` and `solve_many` are part of the public surface.
    """

    def __init__(
        self,
        models: Lineup | Model | None,
        min_confidence: float | None = None,
        endpoint: "Endpoint | None" = None,
    ) -> None:
        """One model alone is asked everything. None stands for the bundled models."""
        self.lineup = Lineup.only(models) if isinstance(models, Model) else models or Lineup()
        self.endpoint = endpoint
        """The second opinion's, if one was asked for."""
        self.min_confidence = DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.min_confidence <= 1:
            raise WordmathError(f"the minimum confidence must be from 0 to 1, not {min_confidence}")

    @classmethod
    def load(
        cls,
        name_or_dir: str | Path | Sequence[str | Path] | None = None,
        *,
        min_confidence: float | None = None,
        second_opinion: str | None = None,
        second_opinion_model: str | None = None,
        second_opinion_limit: int | None = None,
        second_opinion_timeout: float | None = None,
        second_opinion_parallel: int | None = None,
    ) -> "Solver":
        """A bundled model's name or a model folder, or a list with one for each language. By
        default, and beside a folder, a language has its bundled model.

        Below `min_confidence`, the status is `unsure`. `second_opinion` is the URL of an
        OpenAI-compatible endpoint, which is sent the problems that are not `solved`.
        """
        names = [name_or_dir] if isinstance(name_or_dir, str | Path) else name_or_dir or []
        settings = settings_from(
            second_opinion,
            second_opinion_model,
            second_opinion_limit,
            second_opinion_timeout,
            second_opinion_parallel,
        )
        solver = cls(Lineup.load(names), min_confidence)
        if settings:
            from wordmath.proposers.remote.endpoint import Endpoint

            solver.endpoint = Endpoint(settings)
            solver.endpoint.knock()
        return solver

    def solve(self, text: str) -> Solution:
        return self.solve_many([text])[0]

    def solve_many(self, texts: Iterable[str]) -> list[Solution]:
        """One solution for each text, in order. A text that cannot be solved is refused alone."""
        if isinstance(texts, str):
            raise TypeError("solve_many takes a list of texts; use solve for one")
        solutions, remaining = [], self.analyse(texts)
        while analyses := list(islice(remaining, _CHUNK)):
            found = [analysis.solution() for analysis in analyses]
            unsolved = [i for i, solution in enumerate(found) if solution.status != "solved"]
            for i, after in zip(
                unsolved, self.consult([analyses[i] for i in unsolved]), strict=True
            ):
                if after is not analyses[i]:
                    found[i] = after.solution()
            solutions += found
        return solutions

    def analyse(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Each problem with all our own candidates. Nothing is sent anywhere."""
        remaining = iter(texts)
        while chunk := list(islice(remaining, _CHUNK)):
            problems = [self.read(text) for text in chunk]
            proposals = iter(self._propose([q for problem in problems for q in problem.questions]))
            for problem in problems:
                own = with_margin(problem, tuple(islice(proposals, len(problem.questions))))
                is_run = self._has_run_for(problem.language)
                analysis = Analysis(problem, own, self.min_confidence, as_proposed=is_run)
                yield self._with_options(analysis) if problem.options else analysis

    def consult(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """Each with the second opinion weighed in; or, where there is none, the very same."""
        results = list(analyses)
        if self.endpoint:
            from wordmath.proposers.remote.proposer import RemoteProposer

            asked = [i for i, analysis in enumerate(analyses) if is_worth_asking(analysis)]
            opinions = RemoteProposer(self.endpoint).propose([analyses[i].problem for i in asked])
            for i, opinion in zip(asked, opinions, strict=True):
                if opinion:
                    results[i] = with_opinion(analyses[i], opinion)
        return results

    def models(self) -> list[Model]:
        """All that it may ask, loaded."""
        return self.lineup.models()

    def read(self, text: str) -> Problem:
        """As its language's model read problems when it was trained."""
        problem = read_problem(text, Config.small_numerals)
        if model := self.lineup.named_for(problem.language):
            small_numerals = model.engine.featurizer.config.small_numerals
            if small_numerals != Config.small_numerals:
                return read_problem(text, small_numerals)
        return problem

    def _with_options(self, analysis: Analysis) -> Analysis:
        """Where a packed model's best is no option, a wider search may find one that is."""
        best = [found[0] for found in analysis.proposals if not isinstance(found, Reason)]
        is_answered = len(best) == len(analysis.proposals)
        if is_answered and not analysis.as_proposed and not matching(analysis.problem, best):
            (analysis,) = widened([analysis], self.lineup)
        return replace(analysis, proposals=weigh_options(analysis.problem, analysis.proposals))

    def _has_run_for(self, language: str | None) -> bool:
        """Whether its model is a run's own folder, and no packed one."""
        named = self.lineup.named_for(language)
        return named is not None and not isinstance(named.engine, Ensemble)

    def _propose(self, questions: Sequence[Question]) -> list[Proposal]:
        """A model is asked only what no exact rule answers. A run's network is asked everything."""
        proposals: list[Proposal] = [[] for _ in questions]
        waiting = defaultdict(list)
        for place, question in enumerate(questions):
            if not self._has_run_for(question.reading.language):
                (proposals[place],) = exact.ExactProposer().propose([question])
            if not proposals[place]:
                waiting[question.reading.language].append(place)
        for language, places in waiting.items():
            model = self.lineup.model_for(language)
            asked = ask_model(model.engine, model.calibration, [questions[i] for i in places])
            for place, proposal in zip(places, asked, strict=True):
                proposals[place] = proposal
        return proposals


def solve(text: str, *, min_confidence: float | None = None) -> Solution:
    """Solve one problem with the bundled model for its language, which is loaded once."""
    return Solver(None, min_confidence).solve(text)
