"""Banks that are checked in the background, one after another, and then kept for review."""

import logging
import secrets
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Literal

from wordmath.banks.judging import judge
from wordmath.banks.results import Results
from wordmath.banks.review import Review, in_both_languages
from wordmath.errors import WordmathError
from wordmath.server.errors import HttpError, busy, describe
from wordmath.solving.solver import Solver
from wordmath.tables.records import Bank

MAX_ACTIVE, MAX_KEPT = 8, 32
MAX_IDLE_SECONDS = 24 * 3600

State = Literal["queued", "running", "done", "failed", "cancelled"]

log = logging.getLogger(__name__)


class _CancelledError(Exception):
    pass


class Job:
    def __init__(self, bank: Bank, kind: str, fingerprint: str) -> None:
        self.id = secrets.token_urlsafe(16)
        self.name, self.total, self.kind, self.fingerprint = bank.name, bank.size, kind, fingerprint
        self.results = Results(checking=True)
        self.review: Review | None = None
        self.error: Exception | None = None
        self.used_at = time.monotonic()
        self._bank: Bank | None = bank
        """Until it is checked, or cancelled."""
        self._has_started = self._is_cancelled = False

    @property
    def state(self) -> State:
        if self._is_cancelled:
            return "cancelled"
        if self.error:
            return "failed"
        if self.review:
            return "done"
        return "running" if self._has_started else "queued"

    @property
    def is_active(self) -> bool:
        return self.state in ("queued", "running")

    def run(self, solver: Solver) -> None:
        bank, self._bank, self._has_started = self._bank, None, True
        if bank is None:
            return
        try:
            judge(solver, bank, self.results, self._stop_if_cancelled)
            self.review = Review(bank, self.results)
        except _CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, WordmathError):
                log.exception("a job failed")
            self.error = error

    def _stop_if_cancelled(self, done: int, total: int) -> None:
        if self._is_cancelled:
            raise _CancelledError

    def cancel(self) -> None:
        if self.is_active:
            self._is_cancelled, self._bank = True, None

    def finished_review(self) -> Review:
        if self.review is None or self.state != "done":
            raise HttpError(409, "job_not_done", f"the job's state is {self.state}, not done")
        return self.review

    def status(self) -> dict[str, Any]:
        """As `JobStatus` in the routes describes it."""
        state = self.state  # first, so that a job that is `done` has all its rows counted
        return {
            "id": self.id,
            "state": state,
            "done": len(self.results),
            "total": self.total,
            "summary": self.results.counts,
            "findings": [in_both_languages(note) for note in self.results.findings],
            "decided": len(self.review.decisions) if self.review else 0,
            "changed": len(self.review.new_keys()) if self.review else 0,
            "name": self.name,
            "format": self.kind,
            "fingerprint": self.fingerprint,
            "error": describe(self.error)[1] if self.error else None,
        }


class Jobs:
    """Use it from the event loop alone. The checking has one thread, so it delays nothing else."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._checking = ThreadPoolExecutor(1, "checking")

    def require_room(self) -> None:
        if sum(job.is_active for job in self._jobs.values()) >= MAX_ACTIVE:
            raise busy("queue_full", f"{MAX_ACTIVE} banks are being checked; try again soon")
        if len(self._jobs) >= MAX_KEPT and not self._spare():
            raise busy("too_many_jobs", f"{MAX_KEPT} jobs are in use; delete one that is done")

    def start(self, job: Job, solver: Solver) -> Future[None]:
        self.require_room()
        if len(self._jobs) >= MAX_KEPT:
            self.remove(min(self._spare(), key=lambda old: old.used_at))
        self._jobs[job.id] = job
        return self._checking.submit(job.run, solver)

    def _spare(self) -> list[Job]:
        """Those that may make room for a new one. No person's decisions are dropped for that."""
        ended = (job for job in self._jobs.values() if not job.is_active)
        return [job for job in ended if not (job.review and job.review.decisions)]

    def get(self, identifier: str) -> Job:
        self.remove_old()
        if not (job := self._jobs.get(identifier)):
            raise HttpError(404, "job_not_found", "there is no such job; it may have expired")
        job.used_at = time.monotonic()
        return job

    def remove(self, job: Job) -> None:
        job.cancel()
        self._jobs.pop(job.id, None)

    def remove_old(self) -> None:
        oldest = time.monotonic() - MAX_IDLE_SECONDS
        for job in [job for job in self._jobs.values() if job.used_at < oldest]:
            self.remove(job)

    def stop(self) -> None:
        for job in list(self._jobs.values()):
            self.remove(job)
        self._checking.shutdown(wait=False)
