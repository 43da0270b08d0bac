"""POST /v1/solve."""

from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import BeforeValidator, Field, StrictInt, StringConstraints

from wordmath.errors import TooLargeError
from wordmath.server.batching import Batcher
from wordmath.server.routes import api_router
from wordmath.server.schemas import MinConfidence, Reply, SolutionSchema, Strict

MAX_PROBLEMS = 256

router = api_router()


class Problem(Strict):
    id: StrictInt | Annotated[str, StringConstraints(max_length=1000)] | None = None
    """It comes back as the solution's `id`."""
    text: str


def _as_object(problem: Any) -> Any:
    if not isinstance(problem, str | dict):
        raise ValueError('a problem is a string, or {"id": ID, "text": TEXT}')
    return {"text": problem} if isinstance(problem, str) else problem


class Problems(Strict):
    problems: list[
        Annotated[Problem, BeforeValidator(_as_object, json_schema_input_type=str | Problem)]
    ] = Field(
        fail_fast=True,
        description=f"At most {MAX_PROBLEMS}.",
        examples=[["每盒有8支笔，买了6盒，一共多少支？"]],
    )
    min_confidence: MinConfidence = None


class Solutions(Reply):
    solutions: list[SolutionSchema]


@router.post("/solve", response_model=Solutions)
async def solve(body: Problems, request: Request) -> Response:
    """One solution for each problem, in order."""
    if len(body.problems) > MAX_PROBLEMS:
        raise TooLargeError(f"a request may hold {MAX_PROBLEMS} problems")
    batcher: Batcher = request.app.state.batcher
    problems = [(problem.id, problem.text) for problem in body.problems]
    solutions = b", ".join(await batcher.solve(problems, body.min_confidence))
    return Response(b'{"solutions": [%b]}' % solutions, media_type="application/json")
