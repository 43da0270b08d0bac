"""POST /v1/preview: how a bank would be read, so that a person can correct that first."""

from typing import Any

from fastapi import Request, Response

from wordmath.server.errors import describe, json_reply
from wordmath.server.routes import api_router
from wordmath.server.routes.jobs import in_file_thread
from wordmath.server.schemas import Error, Reply
from wordmath.server.uploads import FILE_BODY, Upload, Uploaded
from wordmath.tables.sheet import Sheet

_ROWS, _MAX_CELL = 5, 200

router = api_router()


class SheetPreview(Reply):
    name: str
    """Empty in a file that has no sheets."""
    is_chosen: bool
    is_hidden: bool
    size: int | None
    """Its rows are counted only if it is chosen."""
    columns: list[str]
    rows: list[list[str]]
    """The first few."""
    text_column: str | None
    answer_column: str | None
    id_column: str | None
    error: Error | None
    """What must be settled before it can be checked."""


class Preview(Reply):
    sheets: list[SheetPreview]
    """Those that are not empty."""


@router.post("/preview", response_model=Preview, openapi_extra=FILE_BODY)
async def preview(upload: Uploaded, request: Request) -> Response:
    """A bank's sheets and first rows, with the columns that a check would take."""
    return await in_file_thread(request, _preview, upload)


def _preview(upload: Upload) -> Response:
    bank = upload.bank()
    sheets = [sheet for sheet in bank.all_sheets if sheet.size]
    if not sheets:
        bank.require(keys=True)
    return json_reply({"sheets": [_described(sheet, sheet in bank.sheets) for sheet in sheets]})


def _described(sheet: Sheet, is_chosen: bool) -> dict[str, Any]:
    error = sheet.error(keys=True)
    return {
        "name": sheet.name,
        "is_chosen": is_chosen,
        "is_hidden": sheet.table.hidden,
        "size": sheet.size if is_chosen else None,
        "columns": sheet.columns,
        "rows": [[cell[:_MAX_CELL] for cell in row] for row in sheet.first_rows(_ROWS)],
        **{f"{role}_column": column for role, column in sheet.chosen.items()},
        "error": error and describe(error)[1],
    }
