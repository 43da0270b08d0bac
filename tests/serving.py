"""The real server, on a free port of the loopback address."""

import threading
import time
from contextlib import contextmanager

import httpx

from wordmath.server.access import Access
from wordmath.server.app import create_app
from wordmath.server.listening import http_server, listen
from wordmath.server.workers import Workers


@contextmanager
def running(solver, **access):
    """Gives its URL. `solver` may also be `Workers`."""
    workers = solver if isinstance(solver, Workers) else Workers(lambda: solver)
    server = http_server(create_app(workers, Access(**access)))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(30)


@contextmanager
def client_of(solver, **access):
    with running(solver, **access) as url, connect(url) as client:
        yield client


def connect(url):
    return httpx.Client(base_url=url, trust_env=False, timeout=60)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)
    return result


class HeldSolver:
    """A solver that notes each batch, and holds it back until `release` is set."""

    def __init__(self, solver, passes=()):
        self.solver, self.passes = solver, passes
        self.batches, self.release = [], threading.Event()
        self.models, self.consult, self.lineup = solver.models, solver.consult, solver.lineup

    def solve_many(self, texts):
        return [analysis.solution() for analysis in self.analyse(texts)]

    def analyse(self, texts):
        self.batches.append(texts := list(texts))
        if texts not in self.passes:
            assert self.release.wait(60)
        return self.solver.analyse(texts)
