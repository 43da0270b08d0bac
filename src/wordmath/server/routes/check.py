"""POST /v1/check."""

import asyncio
import io
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from starlette.datastructures import UploadFile

from wordmath import Solver
from wordmath.banks.processing import process
from wordmath.server.errors import HttpError
from wordmath.server.routes import api_router
from wordmath.server.schemas import MinConfidence, Strict
from wordmath.server.workers import with_min_confidence
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank

MAX_ROWS = 50_000
_MEDIA = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_checking = ThreadPoolExecutor(1)

router = api_router()


class Options(Strict):
    format: Literal["json", "jsonl", "csv", "xlsx"] = "json"
    text_column: str | None = None
    answer_column: str | None = None
    id_column: str | None = None
    sheet: str | None = None
    min_confidence: MinConfidence = None


@router.post("/check")
async def check(request: Request, options: Annotated[Options, Query()]) -> Response:
    """Check a bank's keys. Returns `{"summary": {...}, "solutions": [...]}`, or a file."""
    content, name = await _upload(request)
    sheets = (options.sheet,) if options.sheet else ()
    layout = Layout(options.text_column, options.answer_column, options.id_column, sheets)
    solver = with_min_confidence(request.app.state.workers.solver, options.min_confidence)
    return await asyncio.wrap_future(
        _checking.submit(
            lambda: _checked(solver, Bank(content, name, layout, MAX_ROWS), options.format)
        )
    )


async def _upload(request: Request) -> tuple[bytes, str]:
    """A form's one file, or else the body itself."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        return await request.body(), "the file"
    async with request.form(max_files=1) as form:
        for file in form.values():
            if isinstance(file, UploadFile):
                return await file.read(), file.filename or "the file"
    raise HttpError(422, "no_file", "the form has no file")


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
