"""What a stopped run stored, and whether a command may go on with it."""

import hashlib
import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordmath.arithmetic.printing import infix
from wordmath.config import Config
from wordmath.errors import WordmathError
from wordmath.features.vocabulary import Vocabulary
from wordmath.files import read_json
from wordmath.formats import check_format, stored_config
from wordmath.solving.folder import VOCABULARY, check_reader, read_vocabulary
from wordmath.training.caching import digest
from wordmath.training.checkpoints import LATEST, table_sizes
from wordmath.training.preparing import Setup

log = logging.getLogger(__name__)

RUN = "run.json"


def stored_run(folder: Path) -> dict[str, Any] | None:
    """The run to resume, if the folder has one."""
    if not (folder / RUN).exists():
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise WordmathError(f"{folder} is not empty and holds no run; choose another folder")
        return None
    try:
        stored = read_json(folder / RUN)
        check_format(stored["format"], folder)
        check_reader(stored.get("reader", 1), folder)
        stored_config(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise WordmathError(f"{folder / RUN} is damaged: {error}") from None
    return stored


def resumed_config(
    stored: dict[str, Any], wanted: Config, named: list[str], folder: Path
) -> Config:
    """A run keeps its stored options, even where its preset has changed since.

    The options that either command named must agree.
    """
    before, now = stored_config(stored).portable(), wanted.portable()
    compared = dict.fromkeys([*stored.get("named", ()), *named])
    if changed := [f"{name}={before[name]}" for name in compared if before[name] != now[name]]:
        raise WordmathError(
            f"{folder} holds a run with {', '.join(changed)}; use those options or another folder"
        )
    return wanted.updated(before)


def data_digest(setup: Setup) -> str:
    problems = (*setup.problems, *setup.valid)
    return digest((p.text, p.equation and infix(p.equation), str(p.answer)) for p in problems)


def has_data(stored: dict[str, Any], setup: Setup) -> bool:
    """Whether the stored run had these problems.

    Format 1 hashed the texts, the answers and the number of problems that its reader could use.
    Today's reader may use more or fewer, so any number will do.
    """
    if "twins_together" in stored:
        return stored["data"] == data_digest(setup)
    rows = [(problem.text, str(problem.answer)) for problem in (*setup.problems, *setup.valid)]
    start = hashlib.sha256(f"({rows!a}, ".encode())
    for usable in range(len(setup.problems) + 1):
        whole = start.copy()
        whole.update(f"{usable})".encode())
        if whole.hexdigest() == stored["data"]:
            return True
    return False


def resumed_vocabulary(folder: Path, derived: Vocabulary) -> Vocabulary:
    """The vocabulary that the run's weights belong to. Today's reader may derive another.

    A killed run of format 1 stored none. Its tables' sizes are known, so the derived one is cut or
    padded to fit. Words are in order of frequency, so it is the rare ones that may be misplaced.
    """
    if (folder / VOCABULARY).is_file():
        return read_vocabulary(folder)
    sizes = table_sizes(folder / LATEST) if (folder / LATEST).is_file() else {}
    fitted = replace(
        derived,
        words=_resized(derived.words, sizes.get("words")),
        characters=_resized(derived.characters, sizes.get("characters", 0) // 2),
    )
    if fitted != derived:
        log.warning("the text reader has changed since the run began; some words are learnt anew")
    return fitted


def _resized(items: tuple[str, ...], size: int | None) -> tuple[str, ...]:
    if not size:
        return items
    return (*items[:size], *(f"<unused {place}>" for place in range(len(items), size)))
