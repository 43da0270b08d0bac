"""Training each of a model's networks a little further, and packing them again."""

import json
import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import evaluate
from wordmath.config import Config
from wordmath.datasets.labelled import LabelledProblem
from wordmath.files import write_json, write_text
from wordmath.solving.folder import Model, load_model
from wordmath.training.adapting.workings import MIN_CONSTANT_USES
from wordmath.training.packing import pack
from wordmath.training.run import train
from wordmath.training.starting import members
from wordmath.training.trainer import OnStep

EPOCHS = 3
_BANK_ROWS_AN_EPOCH = 700
"""A smaller bank is repeated, so that the rehearsal does not drown it."""
_MAX_REPEATS = 8
_KEPT = (
    *("dropout", "word_dropout", "embedding_noise", "embedding_penalty", "expression_loss"),
    *("beam", "min_ratio", "sure_alone", "prefer_nonnegative", "frozen_layers"),
)
_SCHEDULE = {
    "epochs": EPOCHS,
    "validate_every": EPOCHS,
    "batch_size": 32,
    "optimizer": "adamw",
    "learning_rate": 7e-4,
    "embedding_rate_factor": 10.0,  # new words start from nothing
    "pretrained_learning_rate": 1e-4,
    "weight_decay": 0.0,
    "schedule": "linear",
    "warmup_steps": 10,
    "clip_norm": 1.0,
    # A packed model has lost the weights of these side tasks.
    **dict.fromkeys(("comparison_weight", "category_weight", "importance_weight"), 0.0),
}


def tune(
    start: str,
    bank_name: str,
    bank: Sequence[LabelledProblem],
    rehearsal: Sequence[LabelledProblem],
    scratch: Path,
    minutes: float,
    on_step: OnStep,
) -> Model:
    """The new model, in a folder within `scratch`. Its confidence is still to be fitted."""
    repeats = min(math.ceil(_BANK_ROWS_AN_EPOCH / len(bank)), _MAX_REPEATS)
    data, networks = scratch / "data", members(start)
    runs = [scratch / f"run-{number}" for number in range(len(networks))]
    _write(data / "train.jsonl", [*bank] * repeats + [*rehearsal])
    _write(data / "valid.jsonl", bank[:4])  # a run needs some, but nothing is chosen by them
    write_json(data / "contents.json", {"parts": [bank_name, "rehearsal"], "twins_left_out": 0})
    with _quiet():
        for run, (name, config) in zip(runs, networks.items(), strict=True):
            options = _options(config, repeats) | {"minutes": minutes / len(networks)}
            train(config.preset, str(data), run, options | {"start_from": name}, on_step)
        pack(list(map(str, runs)), str(data), scratch / "packed")
    return load_model(scratch / "packed")


def _options(start: Config, repeats: int) -> dict[str, Any]:
    return {
        **{name: getattr(start, name) for name in _KEPT},
        **_SCHEDULE,
        "min_word_count": 2 * repeats,
        "max_words": Config.max_words,
        "min_constant_count": MIN_CONSTANT_USES * repeats,
    }


def _write(path: Path, problems: Sequence[LabelledProblem]) -> None:
    rows = (
        {
            "text": problem.text,
            "equation": infix(problem.equation) if problem.equation else "",
            "answer": str(evaluate(problem.equation) if problem.equation else problem.answer),
        }
        for problem in problems
    )
    write_text(path, "".join(json.dumps(row) + "\n" for row in rows))


@contextmanager
def _quiet() -> Iterator[None]:
    """A run's messages count the repeats and name its temporary folder."""
    logger = logging.getLogger("wordmath.training")
    level = logger.level
    logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        logger.setLevel(level)
