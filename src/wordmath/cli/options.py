"""The options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial, wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from wordmath.cli.console import console
from wordmath.proposers.remote.settings import DEFAULT_PARALLEL, DEFAULT_TIMEOUT, KEY_VARIABLE
from wordmath.proposers.remote.tally import Tally
from wordmath.solving.lineup import Lineup
from wordmath.solving.solver import Solver

if TYPE_CHECKING:
    from wordmath.proposers.remote.endpoint import Endpoint

Json = Annotated[bool, Option("--json", help="Print JSON.")]


def _opinion(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Second opinion")


@dataclass(frozen=True)
class SolverOptions:
    """Each is named as the argument of `Solver.load` is, but for `model`."""

    model: Annotated[
        list[str] | None,
        Option(help="A bundled model's name, or a model folder. Give one for each language."),
    ] = None
    min_confidence: Annotated[float | None, Option(help="Below this, a solution is unsure.")] = None
    second_opinion: Annotated[
        str | None,
        _opinion(
            "URL",
            "Send the problems that stay open to this OpenAI-compatible endpoint. "
            f"Its key, if any, is in {KEY_VARIABLE}.",
        ),
    ] = None
    second_opinion_model: Annotated[str | None, _opinion("NAME", "The model to ask there.")] = None
    second_opinion_limit: Annotated[int | None, _opinion("N", "Send at most N problems.")] = None
    second_opinion_timeout: Annotated[
        float | None, _opinion("SECONDS", f"For each reply; by default, {DEFAULT_TIMEOUT:g}.")
    ] = None
    second_opinion_parallel: Annotated[
        int | None, _opinion("N", f"Requests at a time; by default, {DEFAULT_PARALLEL}.")
    ] = None

    def load(self) -> Solver:
        others = {name: value for name, value in vars(self).items() if name != "model"}
        return Solver.load(self.model, **others)

    def loader(self, between_processes: bool) -> Callable[[], Solver]:
        """For a server's workers. They share one limit, and none of them tests the endpoint."""
        endpoint = self.load().endpoint if self.second_opinion else None
        if not endpoint:
            return self.load
        endpoint.verify()  # now, and not with some client's request
        endpoint.tally = Tally(between_processes)
        return partial(_load_beside, self, endpoint)


def _load_beside(options: SolverOptions, endpoint: "Endpoint") -> Solver:
    return Solver(Lineup.load(options.model or []), options.min_confidence, endpoint)


def with_solver_options(*left_out: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command an option for each field of `SolverOptions`, as its argument `options`."""
    shared = [field for field in fields(SolverOptions) if field.name not in left_out]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**arguments: Any) -> None:
            options = SolverOptions(**{field.name: arguments.pop(field.name) for field in shared})
            command(**arguments, options=options)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [
            inspect.Parameter(f.name, keyword, default=None, annotation=f.type) for f in shared
        ]
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return run

    return decorate


def report_second_opinion(solver: Solver) -> None:
    if solver.endpoint:
        console.print(str(solver.endpoint.tally))
