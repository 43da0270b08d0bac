"""The application: its routes, what they share, and the checks in front of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from wordmath import __version__
from wordmath.server.access import Access, restrict
from wordmath.server.batching import Batcher
from wordmath.server.errors import explain_errors
from wordmath.server.limits import Limits
from wordmath.server.routes import check, health, page, solve
from wordmath.server.workers import Workers

ROUTERS = (solve.router, check.router, health.router, page.router)


def create_app(workers: Workers, access: Access) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="wordmath", version=__version__, redoc_url=None, lifespan=_running
    )
    app.state.workers, app.state.batcher = workers, Batcher(workers)
    for router in ROUTERS:
        app.include_router(router)
    page.mount_files(app)
    explain_errors(app)
    app.add_middleware(Limits)
    restrict(app, access)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    await app.state.workers.start()
    try:
        yield
    finally:
        app.state.workers.stop()
