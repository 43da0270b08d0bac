"""Where the routes have the solver run: on a thread, or in processes of their own."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from copy import copy
from typing import Any, TypeVar

from wordmath.solving.solver import Solver

Result = TypeVar("Result")
LoadSolver = Callable[[], Solver]
"""Each process calls it once, so it must be something that can be sent there."""

_own = threading.local()


class Workers:
    """Requests and jobs stay in the server's own process, so any number of workers share them."""

    def __init__(self, load_solver: LoadSolver, count: int = 1, threads: int = 1) -> None:
        """A `count` above 1 means processes. Else there are so many `threads`."""
        self._has_processes, self._load_solver = count > 1, load_solver
        self.count = count if self._has_processes else threads
        self.solver = load_solver()
        """That of the server's own process."""
        self._executor = self._new_executor()

    def _new_executor(self) -> Executor:
        if not self._has_processes:
            return ThreadPoolExecutor(self.count, "solving", _start, (lambda: self.solver,))
        spawning = multiprocessing.get_context("spawn")  # a fork would not have ONNX's threads
        return ProcessPoolExecutor(self.count, spawning, _start_process, (self._load_solver,))

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work(solver, *arguments)`, where `work` is a function at the top of a module."""
        executor, loop = self._executor, asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(executor, _call, work, *arguments)
        except BrokenExecutor:  # a process was killed
            if executor is self._executor:
                self._executor = self._new_executor()
            return await loop.run_in_executor(self._executor, _call, work, *arguments)

    async def start(self) -> None:
        await asyncio.gather(*(self.run(_load_models) for _ in range(self.count)))

    def stop(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def with_min_confidence(solver: Solver, min_confidence: float | None) -> Solver:
    if min_confidence is None:
        return solver
    changed = copy(solver)
    changed.min_confidence = min_confidence
    return changed


def _start(load_solver: LoadSolver) -> None:
    _own.solver = load_solver()


def _start_process(load_solver: LoadSolver) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the server ends it
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _start(load_solver)
    _load_models(_own.solver)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _call(work: Callable[..., Result], *arguments: Any) -> Result:
    return work(_own.solver, *arguments)


def _load_models(solver: Solver) -> None:
    """So that the first request waits no longer than the others."""
    solver.models()
