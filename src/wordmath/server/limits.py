"""Bounds on every request to the API: its size, its time, and how many may be in progress."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordmath.server.access import is_api_request, route_path
from wordmath.server.errors import HttpError, busy, error_reply

MAX_BODY_BYTES, MAX_FILE_BYTES = 2**20, 16 * 2**20
MAX_REQUESTS, MAX_UPLOADS = 64, 4
UPLOAD_SECONDS = STALL_SECONDS = 60


@dataclass
class _Allowance:
    """For one kind of request, from its first byte to its reply."""

    max_bytes: int
    max_requests: int
    in_progress: int = 0

    def check_size(self, size: int) -> None:
        if size > self.max_bytes:
            message = f"the body is larger than {self.max_bytes // 2**20} MiB"
            raise HttpError(413, "body_too_large", message)


class _StalledError(Exception):
    """The client has stopped reading its reply."""


class Limits:
    """The routes that do much work are counted apart, so that none can crowd another out."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._usual = _Allowance(MAX_BODY_BYTES, MAX_REQUESTS)
        self._by_route = {
            "/v1/solve": _Allowance(MAX_BODY_BYTES, MAX_REQUESTS),
            "/v1/check": _Allowance(MAX_FILE_BYTES, MAX_UPLOADS),
            "/v1/jobs": _Allowance(MAX_FILE_BYTES, MAX_UPLOADS),
            "/v1/preview": _Allowance(MAX_FILE_BYTES, MAX_UPLOADS),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not is_api_request(scope):
            await self.app(scope, receive, send)
            return
        allowance = self._by_route.get(route_path(scope), self._usual)
        try:
            allowance.check_size(int(Headers(scope=scope).get("content-length", 0)))
            if allowance.in_progress >= allowance.max_requests:
                raise busy("queue_full", "the queue is full; try again soon")
        except HttpError as error:
            await error_reply(error)(scope, receive, send)
            return
        allowance.in_progress += 1
        try:
            with suppress(_StalledError):
                await self.app(scope, _limited_receive(receive, allowance), _limited_send(send))
        finally:
            allowance.in_progress -= 1


def _limited_receive(receive: Receive, allowance: _Allowance) -> Receive:
    """A body need not state its length, and a stalled one must not keep its place."""
    size = 0
    deadline: float | None = asyncio.get_running_loop().time() + UPLOAD_SECONDS

    async def limited() -> Message:
        nonlocal size, deadline
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            late = f"the body took more than {UPLOAD_SECONDS} seconds"
            raise HttpError(408, "upload_timeout", late) from None
        size += len(message.get("body", b""))
        allowance.check_size(size)
        if not message.get("more_body"):
            deadline = None  # all that can follow is that the client leaves
        return message

    return limited


def _limited_send(send: Send) -> Send:
    async def limited(message: Message) -> None:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await send(message)
        except TimeoutError:
            raise _StalledError from None

    return limited
