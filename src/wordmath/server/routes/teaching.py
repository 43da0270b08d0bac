"""POST /v1/mark and POST /v1/practice."""

from typing import Any

from fastapi import Request, Response
from pydantic import Field, StrictFloat, StrictInt

from wordmath.server.errors import json_reply
from wordmath.server.routes import api_router
from wordmath.server.schemas import MinConfidence, Strict, schema_of
from wordmath.server.workers import with_min_confidence
from wordmath.solving.solver import Solver
from wordmath.teaching import marking, practising

router = api_router()


class Posed(Strict):
    text: str = Field(examples=["每盒有8支笔，买了6盒，一共多少支？"])
    """The problem."""
    expected: str | StrictInt | StrictFloat | None = None
    """Its answer, if you know it, as a bank would give it."""
    min_confidence: MinConfidence = None


class Working(Posed):
    work: str = Field(examples=["8×6=48（支）\n答：一共48支。"])
    """The pupil's working, a step a line."""


class Wish(Posed):
    count: StrictInt = Field(practising.DEFAULT_COUNT, ge=1, le=practising.MAX_COUNT)
    seed: StrictInt = 0
    """The same seed gives the same problems."""


PracticeProblemSchema = schema_of(practising.PracticeProblem)


@router.post("/mark", response_model=marking.Marking)
async def mark(body: Working, request: Request) -> Response:
    """A verdict on the working and on each of its lines, and its first mistake."""
    return json_reply(await request.app.state.workers.run(_marked, body))


@router.post("/practice", response_model=list[PracticeProblemSchema])  # type: ignore[valid-type]
async def practice(body: Wish, request: Request) -> Response:
    """The same problem with other numbers: a list of solutions, each with its own `text`."""
    return json_reply(await request.app.state.workers.run(_practised, body))


def _marked(solver: Solver, body: Working) -> dict[str, Any]:
    solver = with_min_confidence(solver, body.min_confidence)
    return marking.mark(body.text, body.work, body.expected, solver=solver).to_dict()


def _practised(solver: Solver, body: Wish) -> list[dict[str, Any]]:
    solver = with_min_confidence(solver, body.min_confidence)
    problems = practising.practice(body.text, body.count, body.seed, body.expected, solver=solver)
    return [problem.to_dict() for problem in problems]
