"""What a request must pass before any work is done for it: the key, the queue and the size."""

import asyncio
import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UPLOAD_SECONDS = 60


@dataclass
class WorkQueue:
    """The requests to one route, from their first byte to their reply."""

    max_bytes: int
    places: int
    taken: int = 0


class Guard:
    def __init__(self, app: ASGIApp, lanes: dict[str, WorkQueue], api_key: str | None) -> None:
        self.app, self.lanes, self.api_key = app, lanes, api_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if not (lane := self.lanes.get(path)):
            await self.app(scope, receive, send)
            return
        try:
            self._admit(Headers(scope=scope), lane)
        except HTTPException as error:
            reply = JSONResponse({"detail": error.detail}, error.status_code, error.headers)
            await reply(scope, receive, send)
            return
        lane.taken += 1
        try:
            await self.app(scope, _limited(receive, lane), send)
        finally:
            lane.taken -= 1

    def _admit(self, headers: Headers, lane: WorkQueue) -> None:
        given = headers.get("x-api-key") or headers.get("authorization", "").partition(" ")[2]
        key = self.api_key
        if key and not secrets.compare_digest(given.encode("latin-1"), key.encode()):
            message = "send the API key as `Authorization: Bearer KEY` or `X-API-Key: KEY`"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        _check_size(int(headers.get("content-length", 0)), lane)
        if lane.taken >= lane.places:
            raise HTTPException(503, "the queue is full; try again soon", {"Retry-After": "1"})


def _limited(receive: Receive, lane: WorkQueue) -> Receive:
    """A body need not state its length, and a stalled one must not keep its place."""
    size, deadline = 0, asyncio.get_running_loop().time() + UPLOAD_SECONDS

    async def limited() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"the body took more than {UPLOAD_SECONDS} seconds") from None
        size += len(message.get("body", b""))
        _check_size(size, lane)
        return message

    return limited


def _check_size(size: int, lane: WorkQueue) -> None:
    if size > lane.max_bytes:
        raise HTTPException(413, f"the body is larger than {lane.max_bytes // 2**20} MiB")
