"""The real server, on a free port of the loopback address."""

import threading
from contextlib import contextmanager

import uvicorn

from wordmath.server.app import create_app, listen


@contextmanager
def running(solver, api_key=None):
    server = uvicorn.Server(uvicorn.Config(create_app(solver, api_key), log_level="warning"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(30)
