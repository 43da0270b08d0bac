"""POST /v1/check: a job that its client waits for."""

import asyncio
from typing import Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from wordmath.server.downloads import MEDIA_TYPES, download
from wordmath.server.routes import api_router
from wordmath.server.routes.jobs import in_file_thread, start_job
from wordmath.server.schemas import CheckedSolutionSchema, Reply
from wordmath.server.uploads import FILE_BODY, Uploaded

router = api_router()


class CheckedBank(Reply):
    summary: dict[str, int]
    """How many rows have each verdict."""
    solutions: list[CheckedSolutionSchema]
    """In the order of the rows, each with its row's own cells as further keys."""


@router.post(
    "/check",
    response_model=CheckedBank,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
    openapi_extra=FILE_BODY,
)
async def check(upload: Uploaded, request: Request) -> Response:
    """Check a bank's keys, and wait for the result: JSON, or a file of the `format` asked for."""
    job, checked = await start_job(request, upload, "json")
    client_left = asyncio.ensure_future(request.receive())  # the body has been read
    try:
        either: list[asyncio.Future[Any]] = [checked, client_left]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if client_left.done():
            raise ClientDisconnect
    finally:
        client_left.cancel()
        request.app.state.jobs.remove(job)
    if job.error:
        raise job.error
    return await in_file_thread(request, download, job.finished_review(), job.kind)
