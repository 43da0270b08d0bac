"""A bank as a request sends it: the file, and the options that say how to read it."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import Field, TypeAdapter
from starlette.datastructures import UploadFile

from wordmath.banks.writing import refuse_unfit
from wordmath.server.downloads import Format
from wordmath.server.errors import HttpError
from wordmath.server.jobs import Job
from wordmath.server.schemas import MinConfidence, Strict
from wordmath.tables.columns import Layout, OptionKeys
from wordmath.tables.records import Bank

MAX_ROWS = 50_000
_MAX_NAME = 255

_FILE = {"type": "string", "format": "binary"}
FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "content": {
            "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}}},
            "application/octet-stream": {"schema": _FILE},
        }
    }
}
"""For `openapi_extra`."""


class Columns(Strict):
    text_column: str | None = None
    """A column, or several that are read one after another, as in `Body+Question`."""
    answer_column: str | None = None
    id_column: str | None = None
    option_keys: OptionKeys | None = None
    """What a number means as the key of a problem with options."""

    def applied_to(self, layout: Layout) -> Layout:
        return replace(
            layout,
            text=self.text_column or layout.text,
            answer=self.answer_column or layout.answer,
            id=self.id_column or layout.id,
            option_keys=self.option_keys or layout.option_keys,
        )


class BankOptions(Columns):
    sheet: list[str] = Field([], description="By default, every sheet that holds problems.")
    per_sheet: str = "{}"
    """JSON: for the name of a sheet, its own `text_column` and so on."""
    encoding: str | None = None
    format: Format | None = None
    min_confidence: MinConfidence = None


_PER_SHEET = TypeAdapter(dict[str, Columns])


@dataclass(frozen=True)
class Upload:
    content: bytes
    name: str
    options: BankOptions

    def bank(self) -> Bank:
        sheets = tuple(filter(None, self.options.sheet))
        layout = self.options.applied_to(Layout(sheets=sheets, encoding=self.options.encoding))
        own = _PER_SHEET.validate_json(self.options.per_sheet)
        per_sheet = {name: columns.applied_to(layout) for name, columns in own.items()}
        return Bank(self.content, self.name, layout, MAX_ROWS, per_sheet)

    def job(self, usual_format: Format | None = None) -> Job:
        """All that would keep the bank from coming back is refused here, before any solving."""
        bank = self.bank()
        bank.require(keys=True)
        kind = self.options.format or usual_format or bank.own_format
        refuse_unfit(bank, "jsonl" if kind == "json" else kind)
        fingerprint = hashlib.sha256(self.content)
        fingerprint.update(ascii([(sheet.name, sheet.chosen) for sheet in bank.sheets]).encode())
        return Job(bank, kind, fingerprint.hexdigest())


async def _read_upload(request: Request, options: Annotated[BankOptions, Query()]) -> Upload:
    """A form's one file, or else the body itself. A form may hold options as the query does."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        return Upload(await request.body(), "the file", options)
    async with request.form(max_files=1) as form:
        file = next((v for _, v in form.multi_items() if isinstance(v, UploadFile)), None)
        if file is None:
            raise HttpError(422, "no_file", "the form has no file")
        fields = {
            name: form.getlist(name) if name == "sheet" else value
            for name, value in form.multi_items()
            if value is not file
        }
        options = BankOptions.model_validate(options.model_dump() | fields)
        return Upload(await file.read(), (file.filename or "the file")[:_MAX_NAME], options)


Uploaded = Annotated[Upload, Depends(_read_upload)]
