"""The routes. Each kind of work has its own thread, so a long check delays nothing else."""

import asyncio
import io
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel, Field
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect

from wordmath import Solver, WordmathError, __version__
from wordmath.banks.processing import process
from wordmath.banks.writing import encoded
from wordmath.errors import TooLargeError
from wordmath.server.guard import Guard, WorkQueue
from wordmath.tables.cells import to_json
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank

MAX_PROBLEMS = 256
MAX_ROWS = 50_000
SOLVE_BYTES, SOLVE_PLACES = 2**20, 64
CHECK_BYTES, CHECK_PLACES = 16 * 2**20, 4

_PAGE = Path(__file__).parent / "page"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_MEDIA = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_FILE = {"type": "string", "format": "binary"}
_UPLOAD = {
    "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}}},
    "application/octet-stream": {"schema": _FILE},
}
_GUARDED: dict[str, Any] = {
    "dependencies": [Depends(HTTPBearer(auto_error=False))],  # for the docs; `Guard` checks it
    "responses": {
        401: {"description": "The API key is missing or wrong."},
        413: {"description": "The request is past a limit."},
        422: {"description": "The request cannot be read; `detail` names the cause."},
        503: {"description": "The queue is full."},
    },
}


class Problems(BaseModel):
    problems: list[str] = Field(
        fail_fast=True,
        description=f"At most {MAX_PROBLEMS}.",
        examples=[["每盒有8支笔，买了6盒，一共多少支？"]],
    )


def create_app(solver: Solver, api_key: str | None = None) -> FastAPI:
    app: FastAPI = FastAPIOffline(title="wordmath", version=__version__, redoc_url=None)
    lanes = {
        "/v1/solve": WorkQueue(SOLVE_BYTES, SOLVE_PLACES),
        "/v1/check": WorkQueue(CHECK_BYTES, CHECK_PLACES),
    }
    app.add_middleware(Guard, lanes, api_key)
    for kind in (WordmathError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    solving, checking = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    @app.post("/v1/solve", **_GUARDED)
    async def solve(body: Problems) -> Response:
        """Returns `{"solutions": [...]}`: one for each problem, in order."""
        if len(body.problems) > MAX_PROBLEMS:
            raise TooLargeError(f"a request may hold {MAX_PROBLEMS} problems")
        solutions = await asyncio.wrap_future(solving.submit(solver.solve_many, body.problems))
        return _json({"solutions": [solution.to_dict() for solution in solutions]})

    @app.post("/v1/check", **_GUARDED, openapi_extra={"requestBody": {"content": _UPLOAD}})
    async def check(
        request: Request,
        kind: Annotated[Literal["json", "jsonl", "csv", "xlsx"], Query(alias="format")] = "json",
        text_column: str | None = None,
        answer_column: str | None = None,
        id_column: str | None = None,
        sheet: str | None = None,
    ) -> Response:
        """Check a bank's keys. Returns `{"summary": {...}, "solutions": [...]}`, or a file."""
        content, name = await _upload(request)
        layout = Layout(text_column, answer_column, id_column, (sheet,) if sheet else ())
        return await asyncio.wrap_future(
            checking.submit(lambda: _checked(solver, Bank(content, name, layout, MAX_ROWS), kind))
        )

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": _POLICY})

    app.mount("/page", StaticFiles(directory=_PAGE))
    return app


async def _upload(request: Request) -> tuple[bytes, str]:
    """A form's one file, or else the body itself."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        return await request.body(), "the file"
    async with request.form(max_files=1) as form:
        for file in form.values():
            if isinstance(file, UploadFile):
                return await file.read(), file.filename or "the file"
    raise HTTPException(422, "the form has no file")


def _checked(solver: Solver, bank: Bank, kind: str) -> Response:
    file = io.BytesIO()
    summary = json.dumps(process(solver, bank, file, "jsonl" if kind == "json" else kind, True))
    content, headers = file.getvalue(), {"X-Wordmath-Summary": summary}
    if kind == "json":
        rows = b",".join(content.splitlines())
        content = b'{"summary": %b, "solutions": [%b]}' % (summary.encode(), rows)
    else:
        headers["Content-Disposition"] = f'attachment; filename="checked.{kind}"'
    return Response(content, media_type=_MEDIA[kind], headers=headers)


def _json(value: Any, status: int = 200) -> Response:
    return Response(encoded(to_json(value)), status, media_type=_MEDIA["json"])


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        detail = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        if first["loc"][0] == "body":
            detail += '; send {"problems": [TEXT, ...]} as application/json'
        return _json({"detail": detail}, 422)
    return _json({"detail": str(error)}, 413 if isinstance(error, TooLargeError) else 422)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise WordmathError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def serve(solver: Solver, listener: socket.socket) -> None:
    app = create_app(solver, os.environ.get("WORDMATH_API_KEY"))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
