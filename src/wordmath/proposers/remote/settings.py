"""Which endpoint is asked, and how much of it."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from wordmath.errors import WordmathError

KEY_VARIABLE = "WORDMATH_SECOND_OPINION_KEY"
DEFAULT_TIMEOUT = 120.0
DEFAULT_PARALLEL = 4
_MAX_TIMEOUT, _MAX_PARALLEL = 3600, 64


class EndpointError(WordmathError):
    """A wrong URL, key or model name, which no request can get past."""

    code = "second_opinion"


@dataclass(frozen=True)
class Settings:
    url: str
    """Without `/chat/completions`."""
    model: str
    limit: int | None
    timeout: float
    parallel: int


def settings_from(
    url: str | None,
    model: str | None,
    limit: int | None,
    timeout: float | None,
    parallel: int | None,
) -> Settings | None:
    """None where no second opinion is asked for."""
    if url is None:
        if (model, limit, timeout, parallel) != (None,) * 4:
            raise EndpointError("a second opinion needs a URL: add --second-opinion URL")
        return None
    if not model:
        raise EndpointError("a second opinion needs a model: add --second-opinion-model NAME")
    timeout = DEFAULT_TIMEOUT if timeout is None else timeout
    parallel = DEFAULT_PARALLEL if parallel is None else parallel
    if limit is not None and limit < 0:
        raise EndpointError(f"the second opinion's limit must be 0 or more, not {limit}")
    if not 0 < timeout <= _MAX_TIMEOUT:
        raise EndpointError(f"the second opinion's timeout must be up to {_MAX_TIMEOUT} seconds")
    if not 1 <= parallel <= _MAX_PARALLEL:
        raise EndpointError(f"from 1 to {_MAX_PARALLEL} requests may run at once, not {parallel}")
    return Settings(_base_url(url.strip()), model, limit, timeout, parallel)


def read_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise EndpointError(f"{KEY_VARIABLE} has a character that no key has")
    return key


def _base_url(url: str) -> str:
    """No message quotes a URL that is refused, since it may hold a secret."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.isprintable() or " " in url:
        raise EndpointError("the second opinion's URL must be like http://localhost:11434/v1")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise EndpointError(
            "the second opinion's URL may have no user, password, ? or #; "
            f"a key goes in {KEY_VARIABLE}"
        )
    return url.rstrip("/").removesuffix("/chat/completions")
