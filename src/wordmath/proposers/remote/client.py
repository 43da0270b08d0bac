"""One request to an OpenAI-compatible endpoint. Whatever comes back is untrusted."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

import httpx2
import msgspec
import openai

from wordmath.proposers.remote.settings import EndpointError, Settings, read_key

MAX_REPLY_BYTES = 2**20
RETRIES = 2
_CONNECT_TIMEOUT = 10.0
_SAMPLING = {"temperature": 0, "max_tokens": 4096}
_STATUSES = {
    **dict.fromkeys((401, 403), "unauthorized"),
    **dict.fromkeys((*range(300, 400), 404, 405), "not_found"),
    408: "timed_out",
    429: "rate_limited",
    **dict.fromkeys(range(500, 600), "server_error"),
}

Messages = list[dict[str, str]]


class Reply(NamedTuple):
    text: str
    is_cut_off: bool


class RequestError(Exception):
    """`kind` is a name in the tally. The server's own words are left out: they may quote a key."""

    def __init__(self, kind: str, status: int | None = None, is_web_page: bool = False) -> None:
        super().__init__(kind)
        self.kind, self.status, self.is_web_page = kind, status, is_web_page


class _Piece(msgspec.Struct):
    type: str = "text"
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Piece] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)] | None


class _Usage(msgspec.Struct):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    total_tokens: _Count = None


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class _OpenAI(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """Without those of OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS."""
        json = "application/json"
        return {"Accept": json, "Content-Type": json, "User-Agent": "wordmath"}


class Client:
    """It talks to its URL alone: no variable names a proxy for it, and it follows no redirect."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._key = settings, read_key()
        self._sampling: dict[str, Any] = _SAMPLING
        connecting = min(settings.timeout, _CONNECT_TIMEOUT)
        try:
            self._openai = _OpenAI(
                base_url=settings.url,
                api_key=self._key,  # with None, it would take OPENAI_API_KEY
                admin_api_key="",
                timeout=openai.Timeout(settings.timeout, connect=connecting),
                max_retries=RETRIES,
                http_client=openai.DefaultHttpxClient(trust_env=False, follow_redirects=False),
            )
        except httpx2.InvalidURL:
            raise EndpointError("the second opinion's URL is not valid") from None
        self._headers = {"Authorization": f"Bearer {self._key}" if self._key else openai.omit}

    def knock(self) -> None:
        """Ask for the list of models, which costs nothing. Raises `RequestError`."""
        once = self._openai.with_options(max_retries=0, timeout=_CONNECT_TIMEOUT)
        with _failures(), once.models.with_streaming_response.list(extra_headers=self._headers):
            pass

    def chat(self, messages: Messages) -> tuple[Reply, int]:
        """The reply and the tokens that it cost. Raises `RequestError`."""
        try:
            return self._chat(messages, sampling := self._sampling)
        except RequestError as error:
            if error.status not in (400, 422) or not sampling:
                raise
        answer = self._chat(messages, {})  # hosted reasoning models reject both settings
        self._sampling = {}
        return answer

    def _chat(self, messages: Any, sampling: dict[str, Any]) -> tuple[Reply, int]:
        request = self._openai.chat.completions.with_streaming_response.create(
            model=self._settings.model, messages=messages, extra_headers=self._headers, **sampling
        )
        with _failures(), request as response:
            body = self._read(response.iter_bytes())
        try:
            completion = msgspec.json.decode(body, type=_Completion)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            is_web_page = "html" in response.headers.get("content-type", "")
            raise RequestError("no_completion", response.status_code, is_web_page) from None
        choice, usage = completion.choices[0], completion.usage or _Usage()
        text = choice.message.content or ""
        if not isinstance(text, str):
            text = "".join(piece.text for piece in text if piece.type == "text")
        if len(self._key) >= 8:  # replies are stored; a shorter key could be part of a number
            text = text.replace(self._key, "")
        tokens = usage.total_tokens or (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
        return Reply(text, choice.finish_reason in ("length", "content_filter")), tokens

    def _read(self, pieces: Iterator[bytes]) -> bytes:
        """The client's timeout is for each read, so alone it would not end a reply that drips."""
        body, deadline = bytearray(), time.monotonic() + self._settings.timeout
        for piece in pieces:
            body += piece
            if len(body) > MAX_REPLY_BYTES:
                raise RequestError("no_completion")
            if time.monotonic() > deadline:
                raise RequestError("timed_out")
        return bytes(body)


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as error:
        status = error.status_code
        raise RequestError(_STATUSES.get(status, "rejected"), status) from None
    except (openai.APIError, httpx2.HTTPError, UnicodeError) as error:
        cause = error.__cause__ if isinstance(error, openai.APIError) else error
        is_slow = isinstance(cause, httpx2.ReadTimeout)
        raise RequestError("timed_out" if is_slow else "unreachable") from None
