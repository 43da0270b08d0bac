"""Who may use the server: by which names it is reached, from which pages, and with which key."""

import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from ipaddress import ip_address

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from wordmath.errors import WordmathError
from wordmath.server.errors import HttpError, error_reply

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.*-]+?)\.?)(?::\d+)?", re.ASCII)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Access:
    api_key: str | None = None
    hosts: tuple[str, ...] = ()
    """Names that the server goes by, besides `localhost`. A `*` stands for any text."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may call it, or `*` for all."""
    is_public: bool = False
    """Whether it listens beyond the loopback address."""

    def check_site(self, scope: Scope) -> None:
        """Keep out the pages of other sites, which a user's browser would let call us."""
        headers = Headers(scope=scope)
        host = headers.get("host", "localhost").lower()  # browsers always send one
        if not self._is_our_host(host):
            message = "this is not a name of the server; start it with --allow-host NAME"
            raise HttpError(400, "host_not_allowed", message)
        if not self._is_our_page(headers, host, scope["method"]):
            message = "another site may not call the server; start it with --allow-origin URL"
            raise HttpError(403, "origin_not_allowed", message)

    def _is_our_host(self, host: str) -> bool:
        """Another site can point its own name at our address. It cannot make that its name."""
        if not (name := _host_name(host)):
            return False
        if any(fnmatchcase(name, pattern) for pattern in ("localhost", *self.hosts)):
            return True
        try:
            return ip_address(name).is_loopback or self.is_public
        except ValueError:
            return False

    def _is_our_page(self, headers: Headers, host: str, method: str) -> bool:
        """Behind a proxy that changes `Host`, only `Sec-Fetch-Site` tells that a page is ours."""
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        if origin is None:
            return method in ("GET", "HEAD") or site not in ("cross-site", "same-site")
        if origin in self.origins or "*" in self.origins:
            return True
        is_same = origin.lower() in (f"http://{host}", f"https://{host}")
        return site == "same-origin" or is_same

    def check_key(self, scope: Scope) -> None:
        if not self.api_key or not is_api_request(scope):
            return
        headers = Headers(scope=scope)
        given = headers.get("x-api-key") or headers.get("authorization", "").partition(" ")[2]
        if secrets.compare_digest(given.encode("latin-1"), self.api_key.encode()):
            return
        how = "send the API key as `Authorization: Bearer KEY` or `X-API-Key: KEY`"
        code, message = ("wrong_key", f"the key is wrong; {how}") if given else ("missing_key", how)
        raise HttpError(401, code, message, {"WWW-Authenticate": "Bearer"})


def route_path(scope: Scope) -> str:
    return scope["path"].removeprefix(scope.get("root_path", ""))


def is_api_request(scope: Scope) -> bool:
    return route_path(scope).startswith("/v1/")


def allowed_hosts(names: Iterable[str]) -> tuple[str, ...]:
    """As a `Host` header spells them, without the port."""
    hosts = []
    for name in names:
        if not (host := _host_name(name) or _host_name(f"[{name}]")):
            raise WordmathError(f"--allow-host takes a name such as math.example.org, not {name}")
        hosts.append(host)
    return tuple(hosts)


def allowed_origins(urls: Iterable[str]) -> tuple[str, ...]:
    """As an `Origin` header spells them."""
    return tuple(url if url == "*" else _origin(url) for url in urls)


def _origin(url: str) -> str:
    scheme, _, host = url.lower().removesuffix("/").partition("://")
    if not scheme or not _host_name(host) or "*" in host:
        raise WordmathError(f"--allow-origin takes a site such as https://example.org, not {url}")
    return f"{scheme}://{host.removesuffix(_DEFAULT_PORTS.get(scheme, ''))}"


def _host_name(host: str) -> str | None:
    match = _HOST.fullmatch(host.lower())
    return (match[1] or match[2]) if match else None


def restrict(app: FastAPI, access: Access) -> None:
    """The last one added sees a request first. A browser asks about CORS without the key."""
    app.add_middleware(_Check, access.check_key)
    if access.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=access.origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Content-Disposition", "Location", "Retry-After", "X-Wordmath-Summary"],
        )
    app.add_middleware(_Check, access.check_site)


class _Check:
    def __init__(self, app: ASGIApp, check: Callable[[Scope], None]) -> None:
        self.app, self.check = app, check

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply = self.app
        try:
            if scope["type"] == "http":
                self.check(scope)
        except HttpError as error:
            reply = error_reply(error)
        await reply(scope, receive, send)
