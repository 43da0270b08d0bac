"""What a second opinion has cost, and what became of the problems that it was asked about."""

import threading
from contextlib import AbstractContextManager
from typing import Any

_FAILURES = {
    "unreachable": "got no connection",
    "timed_out": "timed out",
    "rate_limited": "rate-limited",
    "unauthorized": "unauthorized",
    "not_found": "not found",
    "rejected": "rejected",
    "server_error": "server errors",
    "no_completion": "not in the protocol",
}
_OTHER_LOSSES = {
    "cut_off": "replies cut off",
    "unusable": "replies with no usable expression",
    "past_limit": "not sent (past the limit)",
    "paused": "not sent (the endpoint kept failing)",
}
_NAMES = ("asked", "requests", "tokens", "cached", *_FAILURES, *_OTHER_LOSSES)


class Tally:
    """Counts by name. Threads may share it, and so may the processes started with a shared one."""

    def __init__(self, between_processes: bool = False) -> None:
        self.is_between_processes = between_processes
        self._counts: Any = [0] * len(_NAMES)
        self._lock: AbstractContextManager[Any] = threading.Lock()
        if between_processes:
            import multiprocessing

            spawning = multiprocessing.get_context("spawn")
            self._counts, self._lock = spawning.RawArray("q", len(_NAMES)), spawning.Lock()

    def add(self, name: str, amount: int = 1) -> int:
        """Returns the new count."""
        with self._lock:
            self._counts[_NAMES.index(name)] += amount
            return self[name]

    def __getitem__(self, name: str) -> int:
        return self._counts[_NAMES.index(name)]

    def to_dict(self) -> dict[str, int]:
        failed = sum(self[name] for name in _FAILURES)
        losses = {name: self[name] for name in _OTHER_LOSSES}
        return {name: self[name] for name in ("requests", "tokens", "cached")} | {
            "failed": failed,
            **losses,
        }

    def __str__(self) -> str:
        counts = self.to_dict()
        requests = "1 request" if self["requests"] == 1 else f"{self['requests']} requests"
        said = [requests, f"{self['tokens']} tokens", f"{self['cached']} from the cache"]
        if counts["failed"]:
            said.append(f"{counts['failed']} failed ({', '.join(self._listed(_FAILURES))})")
        return "second opinion: " + ", ".join([*said, *self._listed(_OTHER_LOSSES)])

    def _listed(self, words: dict[str, str]) -> list[str]:
        return [f"{self[name]} {said}" for name, said in words.items() if self[name]]
