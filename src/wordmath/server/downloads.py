"""A checked bank as a reply."""

import json
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, Literal, cast

from fastapi.responses import StreamingResponse

from wordmath.banks.review import Review
from wordmath.errors import TooLargeError

MAX_GROWTH = 600
"""A reply may be this many times the size of its bank, and `_SLACK`."""
_SLACK, _CHUNK = 2**16, 2**20

Format = Literal["json", "jsonl", "csv", "xlsx"]
MEDIA_TYPES = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(review: Review, kind: str) -> StreamingResponse:
    """The file is whole before its first byte is sent, so that a failure has a proper reply."""
    file = _BoundedFile(MAX_GROWTH * review.bank.file_size + _SLACK)
    try:
        review.write(cast(BinaryIO, file), "jsonl" if kind == "json" else kind)
    except BaseException:
        file.close()
        raise
    size, summary = file.seek(0, 2), json.dumps(review.results.counts)
    headers = {"X-Wordmath-Summary": summary}
    if kind == "json":
        start, end = b'{"summary": %b, "solutions": [' % summary.encode(), b"]}"
        file.truncate(size - 1)  # the last line break
        chunks, size = _as_array(start, file, end), len(start) + size - 1 + len(end)
    else:
        chunks = _chunks(file)
        headers["Content-Disposition"] = f'attachment; filename="checked.{kind}"'
    headers["Content-Length"] = str(size)
    return StreamingResponse(chunks, headers=headers, media_type=MEDIA_TYPES[kind])


class _BoundedFile(SpooledTemporaryFile[bytes]):
    def __init__(self, limit: int) -> None:
        super().__init__(max_size=4 * _CHUNK)
        self._limit = limit

    def write(self, data: Any) -> int:
        written = super().write(data)
        if self.tell() > self._limit:
            raise TooLargeError(
                f"the reply would be over {MAX_GROWTH} times the size of the bank; ask for xlsx",
                code="output_too_large",
            )
        return written


def _chunks(file: _BoundedFile) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk


def _as_array(start: bytes, lines: _BoundedFile, end: bytes) -> Iterator[bytes]:
    yield start
    yield from (chunk.replace(b"\n", b",") for chunk in _chunks(lines))
    yield end
