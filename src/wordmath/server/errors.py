"""Every error as `{"detail": MESSAGE, "code": NAME}`. docs/server.md lists the codes."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from wordmath.banks.writing import encoded
from wordmath.errors import TooLargeError, WordmathError
from wordmath.tables.cells import to_json

_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed"}


class HttpError(HTTPException):
    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, message, dict(headers or {}))
        self.code = code


def busy(code: str, message: str) -> HttpError:
    return HttpError(503, code, message, {"Retry-After": "1"})


def json_reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Unlike FastAPI's own, it can hold any text that a user's file can."""
    return Response(encoded(to_json(value)), status, headers, "application/json")


def describe(error: BaseException) -> tuple[int, dict[str, Any]]:
    """The status and the body of the reply."""
    if isinstance(error, WordmathError):
        body = {"detail": str(error), "code": error.code, "context": error.details}
        return 413 if isinstance(error, TooLargeError) else 422, body
    if isinstance(error, HttpError):
        return error.status_code, {"detail": error.detail, "code": error.code}
    if isinstance(error, HTTPException):
        code = _CODES.get(error.status_code, "bad_request")
        return error.status_code, {"detail": error.detail, "code": code}
    if isinstance(error, RequestValidationError | ValidationError):
        return 422, _invalid_request(error)
    if isinstance(error, ClientDisconnect):
        return 400, {"detail": "the client has left", "code": "bad_request"}
    return 500, {"detail": "the server failed; its log has the cause", "code": "internal"}


def _invalid_request(error: RequestValidationError | ValidationError) -> dict[str, Any]:
    """A misspelt field is both unknown and missing, and the message names both."""
    faults = error.errors()
    detail = "; ".join(_fault(fault) for fault in faults[:3])
    is_unknown = any(fault["type"] == "extra_forbidden" for fault in faults)
    return {"detail": detail, "code": "unknown_field" if is_unknown else "invalid_request"}


def _fault(fault: Mapping[str, Any]) -> str:
    place = ".".join(str(step)[:80] for step in fault["loc"])
    if fault["type"] == "extra_forbidden":
        return f"{place}: there is no such field"
    if place == "body":
        return "body: send a JSON object as application/json"
    return f"{place}: {fault['msg']}"


def error_reply(error: BaseException) -> Response:
    status, body = describe(error)
    return json_reply(body, status, error.headers if isinstance(error, HTTPException) else None)


def explain_errors(app: FastAPI) -> None:
    async def explain(request: Request, error: Exception) -> Response:
        return error_reply(error)

    expected = (WordmathError, HTTPException, RequestValidationError, ValidationError)
    for kind in (*expected, ClientDisconnect, Exception):
        app.add_exception_handler(kind, explain)
