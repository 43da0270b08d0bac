"""One function over many items, in processes that can be stopped at any moment.

Each process has a pipe of its own. The standard library's pools share one, and can wait for ever
on a process that was killed.
"""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from wordmath.errors import WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 3
"""For each process, how many items may be under way or wait for their turn."""


def in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result, in order. Close the iterator to end the processes early."""
    remaining = enumerate(items)
    busy: dict[Any, tuple[int, Item]] = {}
    done: dict[int, tuple[Item, Result]] = {}
    turn = 0
    with _started(count) as idle:
        while True:
            room = min(len(idle), _AHEAD * count - len(busy) - len(done))
            for number, item in islice(remaining, room):
                busy[pipe := idle.pop()] = number, item
                with suppress(ConnectionError):  # reading from the pipe will tell
                    pipe.send((work, item))
            if turn in done:
                yield done.pop(turn)
                turn += 1
            elif busy:
                for pipe in wait(list(busy)):
                    number, item = busy.pop(pipe)
                    done[number] = item, _received(pipe)
                    idle.append(pipe)
            else:
                return


def _received(pipe: Any) -> Any:
    try:
        result, error = pipe.recv()
    except (EOFError, OSError):
        raise WorkerError(
            "a solving process was killed, perhaps for lack of memory; try fewer --jobs"
        ) from None
    if error:
        raise error
    return result


@contextmanager
def _started(count: int) -> Iterator[list[Any]]:
    """The pipes to so many new processes."""
    spawning = multiprocessing.get_context("spawn")  # a fork would not have ONNX's threads
    pipes, processes = [], []
    try:
        # They inherit this. A terminal sends Ctrl-C to all, and this process alone answers it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                ours, theirs = spawning.Pipe()
                with theirs:
                    process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
                    process.start()
                pipes.append(ours)
                processes.append(process)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pipes
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    os.environ["OMP_NUM_THREADS"] = "1"
    gc.set_threshold(100_000)  # solving makes many objects, and hardly any cycles
    with suppress(EOFError, OSError):  # the first process has gone
        while True:
            work, item = pipe.recv()
            try:
                reply: tuple[Any, Exception | None] = work(item), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)
