"""A job that is done: its rows, the decisions on them, and its file."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field, StringConstraints

from wordmath.banks.checking import VERDICTS, Verdict
from wordmath.banks.review import Review
from wordmath.banks.writing import refuse_unfit
from wordmath.server.downloads import MEDIA_TYPES, Format, download
from wordmath.server.errors import json_reply
from wordmath.server.routes import api_router
from wordmath.server.routes.jobs import FoundJob, JobStatus, in_file_thread
from wordmath.server.schemas import CheckedSolutionSchema, Reply, Sentence, Strict

MAX_PAGE, MAX_KEY = 200, 2000

router = api_router()


class RowOptions(Strict):
    verdict: list[Verdict] = Field(list(VERDICTS))
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=1, le=MAX_PAGE)


class Row(Reply):
    index: int
    """Its place in the bank, from 0."""
    sheet: str
    line: int
    text: str
    key: str
    our_key: str | None
    """Our answer, as it would stand in the key's cell."""
    note: Sentence | None
    """What there is to say about the key, as the solution's `note_code` names it."""
    decision: str | None
    """The key that it is to have, once that is decided."""
    solution: CheckedSolutionSchema


class Rows(Reply):
    total: int
    """How many rows have the verdicts asked for."""
    decided: int
    """How many of those are decided."""
    first_undecided: int | None
    """The offset of the first of them that is not."""
    rows: list[Row]


class Decisions(Strict):
    keys: dict[int, Annotated[str, StringConstraints(max_length=MAX_KEY)] | None] = Field(
        examples=[{"0": "48"}]
    )
    """For a row's index, the key that it is to have: its own, to keep that. Null is undecided."""


class FileOptions(Strict):
    format: Format | None = None


@router.get("/jobs/{id}/rows", response_model=Rows)
def rows(job: FoundJob, options: Annotated[RowOptions, Query()]) -> Response:
    """A page of rows, those to look at first."""
    review = job.finished_review()
    indexes, decisions = review.indexes(set(options.verdict)), review.decisions
    undecided = (offset for offset, index in enumerate(indexes) if index not in decisions)
    page = indexes[options.offset : options.offset + options.limit]
    return json_reply(
        {
            "total": len(indexes),
            "decided": len(decisions.keys() & indexes),
            "first_undecided": next(undecided, None),
            "rows": [review.row(index) for index in page],
        }
    )


@router.patch("/jobs/{id}/decisions", response_model=JobStatus)
async def decide(job: FoundJob, body: Decisions) -> Response:
    """Decide the keys of some rows."""
    job.finished_review().decide(body.keys)
    return json_reply(job.status())


@router.get(
    "/jobs/{id}/file",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
async def file(
    job: FoundJob, options: Annotated[FileOptions, Query()], request: Request
) -> Response:
    """The checked bank, with each new key in its cell and the old one in `wordmath_old_key`."""
    return await in_file_thread(request, _file, job.finished_review(), options.format or job.kind)


def _file(review: Review, kind: str) -> Response:
    refuse_unfit(review.bank, "jsonl" if kind == "json" else kind)
    return download(review, kind)
