"""GET /healthz. It needs no key, so it tells nothing of the machine or of users' work."""

from typing import Literal

from fastapi import APIRouter, Request

from wordmath import __version__
from wordmath.server.schemas import Reply
from wordmath.server.workers import Workers

router = APIRouter()


class Health(Reply):
    status: Literal["ok"]
    version: str
    models: list[str]
    """Those that are loaded: the names of bundled models, or of model folders."""


@router.get("/healthz")
async def healthz(request: Request) -> Health:
    workers: Workers = request.app.state.workers
    names = [model.folder.absolute().name for model in workers.solver.models()]
    return Health(status="ok", version=__version__, models=names)
