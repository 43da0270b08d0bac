"""The application: its routes, what they share, and the checks in front of them."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from wordmath import __version__
from wordmath.server.access import Access, restrict
from wordmath.server.batching import Batcher
from wordmath.server.errors import explain_errors
from wordmath.server.jobs import Jobs
from wordmath.server.limits import Limits
from wordmath.server.routes import check, health, jobs, page, preview, review, solve, teaching
from wordmath.server.workers import Workers

ROUTERS = (
    solve.router,
    check.router,
    preview.router,
    jobs.router,
    review.router,
    teaching.router,
    health.router,
    page.router,
)
_SWEEP_SECONDS = 60


def create_app(workers: Workers, access: Access) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="wordmath", version=__version__, redoc_url=None, lifespan=_running
    )
    app.state.workers, app.state.batcher = workers, Batcher(workers)
    app.state.jobs, app.state.file_threads = Jobs(), ThreadPoolExecutor(2, "files")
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
    sweeping = asyncio.create_task(_remove_old(app.state.jobs))
    try:
        yield
    finally:
        sweeping.cancel()
        app.state.jobs.stop()
        app.state.file_threads.shutdown(wait=False, cancel_futures=True)
        app.state.workers.stop()


async def _remove_old(kept: Jobs) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        kept.remove_old()
