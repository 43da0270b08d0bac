"""The version of stored folders, and how older ones are brought up to date when they load."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordmath.config import Config
from wordmath.errors import WordmathError

FORMAT = 2
_IMPLIED_OPTIONS: dict[int, dict[str, Any]] = {1: {"graph_neighbours": "mean"}}
"""For each older format, the options that it did not store, where today's default is another."""


def check_format(version: int, folder: Path) -> None:
    if version > FORMAT:
        raise WordmathError(
            f"{folder} has format {version}, and this wordmath reads up to {FORMAT}; upgrade it"
        )


def stored_config(stored: Mapping[str, Any]) -> Config:
    """The options of a `model.json` or a `run.json`, as they were when it was written."""
    return Config().updated(_IMPLIED_OPTIONS.get(stored["format"], {}) | stored["config"])
