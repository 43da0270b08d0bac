"""Many requests to one endpoint: cached, counted, capped and side by side."""

import threading
import time
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from typing import Any

from wordmath.proposers.remote.cache import Cache
from wordmath.proposers.remote.client import Client, Messages, Reply, RequestError
from wordmath.proposers.remote.settings import KEY_VARIABLE, EndpointError, Settings, read_key
from wordmath.proposers.remote.tally import Tally

FAILURES_BEFORE_PAUSE = 12
PAUSE_SECONDS = 60
_PROBE = [{"role": "user", "content": "Reply with the one word: OK"}]
_WRONG_SETTINGS = ("unreachable", "unauthorized", "not_found", "rejected")


class Endpoint:
    """It may be shared between threads."""

    def __init__(self, settings: Settings, tally: Tally | None = None) -> None:
        self.settings, self.tally = settings, tally or Tally()
        self._client, self._cache = Client(settings), Cache(settings)
        self._slots = threading.Semaphore(settings.parallel)
        self._has_started = False
        """From then on, a failure is counted and raises nothing."""
        self._failures_in_a_row, self._last_failure = 0, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process makes a client of its own. A server's all count in one tally."""
        shared = self.tally if self.tally.is_between_processes else None
        if not shared and self.settings.limit is not None:
            raise EndpointError(
                "a solver with second_opinion_limit cannot go to another process, where its "
                "requests could not be counted; load one in each, with a share of the limit"
            )
        return Endpoint, (self.settings, shared), {"_has_started": self._has_started}

    def knock(self) -> None:
        """Raise `EndpointError` for a wrong URL or key, as far as that shows at no cost."""
        try:
            self._client.knock()
        except RequestError as error:
            only_lacks_the_list = error.kind == "not_found" and self._cache.get(_PROBE)
            if _may_be_settings(error) and not only_lacks_the_list:
                self.verify()

    def verify(self) -> None:
        """Raise `EndpointError` unless a tiny request works, or fails in a way that may pass."""
        if not self._has_started:
            try:
                self._request(_PROBE)
            except RequestError as error:
                if _may_be_settings(error):
                    raise EndpointError(self._explained(error)) from None
            self._has_started = True

    def replies(self, requests: Sequence[Messages]) -> list[Reply | None]:
        """None where there is no reply; the tally says why. Equal requests are sent once."""
        distinct = {repr(messages): messages for messages in requests}
        found = {name: self._cache.get(messages) for name, messages in distinct.items()}
        self.tally.add("cached", sum(reply is not None for reply in found.values()))
        waiting = [name for name, reply in found.items() if not reply and self._may_send()]
        if waiting and not self._has_started:  # alone, so that a wrong key is tried once
            first = waiting.pop(0)
            found[first] = self._reply(distinct[first])
        if waiting:
            # Unlike an executor's, these threads do not keep the program waiting after Ctrl-C.
            with ThreadPool(min(self.settings.parallel, len(waiting))) as pool:
                sent = pool.map(self._reply, [distinct[name] for name in waiting], chunksize=1)
            found |= zip(waiting, sent, strict=True)
        return [found[repr(messages)] for messages in requests]

    def _may_send(self) -> bool:
        if self._skips():
            return False
        if self.settings.limit is not None and self.tally.add("asked") > self.settings.limit:
            self.tally.add("past_limit")
            return False
        return True

    def _skips(self) -> bool:
        """Once an endpoint is down, each further problem would wait for its retries in vain."""
        is_recent = time.monotonic() < self._last_failure + PAUSE_SECONDS
        if is_paused := is_recent and self._failures_in_a_row >= FAILURES_BEFORE_PAUSE:
            self.tally.add("paused")
        return is_paused

    def _reply(self, messages: Messages) -> Reply | None:
        with self._slots:
            if self._skips():
                return None
            try:
                return self._request(messages)
            except RequestError as error:
                if _may_be_settings(error):
                    self.verify()  # it may have been this one problem that was turned down
                self._has_started = True
                self.tally.add(error.kind)
                self._failures_in_a_row += 1
                self._last_failure = time.monotonic()
                return None

    def _request(self, messages: Messages) -> Reply:
        self.tally.add("requests")
        reply, tokens = self._client.chat(messages)
        self.tally.add("tokens", tokens)
        self._has_started, self._failures_in_a_row = True, 0
        if reply.text.strip() or reply.is_cut_off:  # an empty reply may be a passing fault
            self._cache.put(messages, reply)
        return reply

    def _explained(self, error: RequestError) -> str:
        url, model = self.settings.url, self.settings.model
        if error.kind == "unreachable":
            return f"the second opinion at {url} cannot be reached; check the URL and the server"
        where = f"the second opinion at {url} answered with status {error.status}"
        if error.kind == "unauthorized":
            advice = "check the key in" if read_key() else "put its key in"
            return f"{where}: it does not let us in; {advice} {KEY_VARIABLE}"
        if 300 <= (error.status or 0) < 400:
            return f"{where}, a redirect, which is not followed; give the URL that it leads to"
        return (
            f"{where}, and no chat completion; check the URL, which mostly ends in /v1, "
            f"and the model's name, {model!r}"
        )


def _may_be_settings(error: RequestError) -> bool:
    return error.kind in _WRONG_SETTINGS or error.is_web_page
