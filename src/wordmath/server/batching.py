"""Solving the requests that are waiting as one batch, which is much faster than one by one."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Any

from wordmath.banks.writing import encoded
from wordmath.server.workers import Workers, with_min_confidence
from wordmath.solving.solver import Solver
from wordmath.tables.cells import to_json

MAX_BATCH = 256

Problems = list[tuple[Any, str]]
"""The id and the text of each."""


@dataclass(frozen=True)
class _Request:
    problems: Problems
    min_confidence: float | None
    solutions: asyncio.Future[list[bytes]]


class Batcher:
    """A request waits only while every worker is busy, and never for a batch to fill."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: deque[_Request] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._idle = workers.count

    async def solve(self, problems: Problems, min_confidence: float | None) -> list[bytes]:
        """Each solution as JSON."""
        if not problems:  # the page tries its key this way, and should not wait its turn
            return []
        request = _Request(problems, min_confidence, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        if self._idle:
            self._idle -= 1
            self._tasks.add(task := asyncio.create_task(self._work()))
            task.add_done_callback(self._tasks.discard)
        return await request.solutions

    async def _work(self) -> None:
        while self._waiting:
            await self._answer(self._take_batch())
        self._idle += 1

    def _take_batch(self) -> list[_Request]:
        """The oldest request, and others with its threshold. The rest keep their order."""
        batch = [self._waiting.popleft()]
        room = MAX_BATCH - len(batch[0].problems)
        for _ in range(len(self._waiting)):
            request = self._waiting.popleft()
            if request.min_confidence == batch[0].min_confidence and len(request.problems) <= room:
                batch.append(request)
                room -= len(request.problems)
            else:
                self._waiting.append(request)
        return batch

    async def _answer(self, batch: list[_Request]) -> None:
        problems = [problem for request in batch for problem in request.problems]
        try:
            solutions = await self._workers.run(_solve, problems, batch[0].min_confidence)
        except Exception as error:
            if len(batch) > 1:  # only the request that caused it may fail
                for request in batch:
                    await self._answer([request])
            elif not batch[0].solutions.cancelled():
                batch[0].solutions.set_exception(error)
            return
        for request in batch:
            own, solutions = solutions[: len(request.problems)], solutions[len(request.problems) :]
            if not request.solutions.cancelled():
                request.solutions.set_result(own)


def _solve(solver: Solver, problems: Problems, min_confidence: float | None) -> list[bytes]:
    texts = [text for _, text in problems]
    solutions = with_min_confidence(solver, min_confidence).solve_many(texts)
    return [
        encoded(to_json(solution.to_dict() | {"id": identifier}))
        for (identifier, _), solution in zip(problems, solutions, strict=True)
    ]
