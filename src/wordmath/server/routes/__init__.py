"""One module for each group of routes. Each has a `router`, which `app.py` adds."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from wordmath.server.errors import HttpError
from wordmath.server.schemas import Error

_ERRORS = {
    401: "The API key is missing or wrong.",
    413: "The request is past a limit.",
    422: "The request cannot be read, or has a field that is unknown.",
    503: "The queue is full.",
}


def api_router() -> APIRouter:
    """For routes under /v1. The key and the limits hold for that path, whatever the router."""
    responses: dict[int | str, dict[str, Any]] = {
        status: {"description": meaning, "model": Error} for status, meaning in _ERRORS.items()
    }
    key_for_the_docs = Depends(HTTPBearer(auto_error=False))
    return APIRouter(
        prefix="/v1", route_class=_StrictRoute, dependencies=[key_for_the_docs], responses=responses
    )


class _StrictRoute(APIRoute):
    """A route with a query declares it as a `Strict` model. Any other route takes no query."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()
        takes_a_query = any(
            part.query_params for part in (self.dependant, *self.dependant.dependencies)
        )

        async def handle_strictly(request: Request) -> Response:
            if request.query_params and not takes_a_query:
                name = next(iter(request.query_params))
                raise HttpError(422, "unknown_field", f"query.{name[:80]}: there is no such field")
            return await handle(request)

        return handle_strictly
