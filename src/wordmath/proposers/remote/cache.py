"""Replies that were paid for once, a file each. The problem itself is kept only as a digest."""

import hashlib
import json
import logging
from pathlib import Path

import msgspec

from wordmath.errors import WordmathError
from wordmath.files import cache_folder, write_json
from wordmath.proposers.remote.client import Messages, Reply
from wordmath.proposers.remote.settings import Settings

log = logging.getLogger(__name__)


class Cache:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._has_warned = settings, False
        self._folder = cache_folder() / "second-opinion"

    def get(self, messages: Messages) -> Reply | None:
        try:
            return msgspec.json.decode(self._path(messages).read_bytes(), type=Reply)
        except (OSError, ValueError):
            return None

    def put(self, messages: Messages, reply: Reply) -> None:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            write_json(self._path(messages), reply, indent=None)
        except (OSError, WordmathError) as error:
            if not self._has_warned:
                self._has_warned = True
                log.warning("replies cannot be cached, so a rerun will ask again: %s", error)

    def _path(self, messages: Messages) -> Path:
        request = json.dumps([self._settings.url, self._settings.model, messages])
        return self._folder / f"{hashlib.sha256(request.encode()).hexdigest()}.json"
