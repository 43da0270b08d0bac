"""/v1/jobs: start the check of a bank, follow it, and cancel it."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request, Response

from wordmath.server.downloads import Format
from wordmath.server.errors import json_reply
from wordmath.server.jobs import Job, Jobs, State
from wordmath.server.routes import api_router
from wordmath.server.schemas import Error, Reply, Sentence
from wordmath.server.uploads import FILE_BODY, Upload, Uploaded
from wordmath.server.workers import with_min_confidence

Result = TypeVar("Result")

router = api_router()


class JobStatus(Reply):
    id: str
    """Whoever knows it, and has the API key, can read and change the job."""
    state: State
    done: int
    total: int
    summary: dict[str, int]
    """How many of the rows that are done have each verdict."""
    findings: list[Sentence]
    """What no single row shows, such as keys that are shifted by a row."""
    decided: int
    changed: int
    """How many of the decided rows have a new key."""
    name: str
    format: Format
    """That of its file, unless another is asked for."""
    fingerprint: str
    """The same for the same file, sheets and columns."""
    error: Error | None
    """Why it failed."""


async def _find_job(id: str, request: Request) -> Job:
    jobs: Jobs = request.app.state.jobs
    return jobs.get(id)


FoundJob = Annotated[Job, Depends(_find_job)]


@router.post("/jobs", status_code=202, response_model=JobStatus, openapi_extra=FILE_BODY)
async def create_job(upload: Uploaded, request: Request) -> Response:
    """Start to check a bank. One that cannot be read is refused at once."""
    job, _ = await start_job(request, upload)
    if await request.is_disconnected():  # nobody will ever know its id
        request.app.state.jobs.remove(job)
    return json_reply(job.status(), 202, {"Location": f"jobs/{job.id}"})


@router.get("/jobs/{id}", response_model=JobStatus)
async def job_status(job: FoundJob) -> Response:
    return json_reply(job.status())


@router.delete("/jobs/{id}", response_model=JobStatus)
async def delete_job(job: FoundJob, request: Request) -> Response:
    """Cancel a job that is queued or running. Forget one that has ended, with its decisions."""
    if job.is_active:
        job.cancel()
    else:
        request.app.state.jobs.remove(job)
    return json_reply(job.status())


async def start_job(
    request: Request, upload: Upload, usual_format: Format | None = None
) -> tuple[Job, asyncio.Future[None]]:
    """The job, and its end."""
    jobs: Jobs = request.app.state.jobs
    jobs.require_room()
    job = await in_file_thread(request, upload.job, usual_format)
    solver = with_min_confidence(request.app.state.workers.solver, upload.options.min_confidence)
    return job, asyncio.wrap_future(jobs.start(job, solver))


async def in_file_thread(request: Request, work: Callable[..., Result], *arguments: Any) -> Result:
    """Reading or writing a large bank takes seconds and much memory, so few do it at once."""
    return await asyncio.wrap_future(request.app.state.file_threads.submit(work, *arguments))
