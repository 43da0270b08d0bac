"""The version of stored folders, and how older ones are brought up to date when they load."""

import shlex
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from wordmath.config import Config
from wordmath.errors import WordmathError

FORMAT = 2
_IMPLIED_OPTIONS: dict[int, dict[str, Any]] = {
    1: {"graph_neighbours": "mean", "grow_vocabulary": False}
}
"""For each older format, the options that it did not store, where today's default is another."""


def check_format(version: int, folder: Path) -> None:
    if version > FORMAT:
        raise WordmathError(
            f"{folder} has format {version}, and this wordmath reads up to {FORMAT}; upgrade it"
        )


def stored_config(stored: Mapping[str, Any]) -> Config:
    """The options of a `model.json` or a `run.json`, as they were when it was written."""
    return Config().updated(_IMPLIED_OPTIONS.get(stored["format"], {}) | stored["config"])


def stored_card(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """A model's card. `format_1_data` names the datasets that were split the old way for it."""
    card = dict(manifest["card"])
    if manifest["format"] == 1:
        command, card["format_1_data"] = "", []
        for word, following in pairwise(shlex.split(card.get("train_command", ""))):
            if word == "wordmath":
                command = following
            elif (command, word) == ("train", "--dataset"):
                card["format_1_data"].append(following)
    return card
