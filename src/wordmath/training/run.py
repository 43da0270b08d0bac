"""A whole run: claim its folder, train, and leave a model there."""

import hashlib
import logging
import shlex
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordmath.arithmetic.printing import infix
from wordmath.config import MACHINE_OPTIONS, Config, format_overrides
from wordmath.datasets.loading import dataset_files, load_dataset
from wordmath.datasets.twins import fingerprints
from wordmath.errors import WordmathError
from wordmath.features.featurizer import collate
from wordmath.files import read_json, refuse_overwriting, write_json
from wordmath.formats import FORMAT, check_format, stored_config
from wordmath.presets import load_config, named_options
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model, Seen, check_reader, model_files, save_model
from wordmath.text import reader
from wordmath.training.caching import digest
from wordmath.training.calibrating import calibrate
from wordmath.training.checkpoints import BEST, load_checkpoint
from wordmath.training.exporting import export_graphs
from wordmath.training.preparing import Setup, set_up
from wordmath.training.processes import join
from wordmath.training.staging import staged
from wordmath.training.starting import fitted_to_start
from wordmath.training.trainer import OnStep, Trainer

log = logging.getLogger(__name__)

RUN = "run.json"


def train(
    preset: str,
    dataset: str,
    folder: Path,
    overrides: dict[str, Any],
    on_step: OnStep = lambda *_: None,
) -> bool:
    """Start or resume a run, write its model, and say whether it reached its last epoch."""
    config = load_config(preset, overrides)
    named = [name for name in named_options(preset, overrides) if name not in MACHINE_OPTIONS]
    if stored := _stored_run(folder):
        config = _resumed_config(stored, config, named, folder)
    else:
        config = fitted_to_start(config, named)
    given = [Path(name) for name in (preset, config.word_vectors) if Path(name).is_file()]
    refuse_overwriting(model_files(folder), [*dataset_files(dataset), *given])
    with join(config) as processes:
        if not processes.leads:
            logging.getLogger("wordmath").setLevel(logging.ERROR)
        twins_together = stored.get("twins_together", False) if stored else True
        data = load_dataset(dataset, twins_together)
        setup = set_up(config, data)
        run = {
            "format": FORMAT,
            "config": config.portable(),
            "named": named,
            "dataset": dataset,
            "reader": reader.VERSION,
            "twins_together": twins_together,
            "data": _digest(setup),
        }
        if stored and not _has_data(stored, setup):
            raise WordmathError(
                f"{folder} holds a run on other data ({stored['dataset']}); choose another folder"
            )
        if not processes.agrees(int(digest([run["config"], run["data"]])[:15], 16)):
            raise WordmathError("the processes differ in their options or their data")
        if processes.leads:
            write_json(folder / RUN, run)
        log.info(
            "training on %d of %d problems on %s; validating on %d",
            len(setup.examples),
            len(setup.problems),
            processes.device if processes.size == 1 else f"{processes.size} processes",
            len(setup.valid),
        )
        trainer = Trainer(setup, folder, processes)
        trainer.train(on_step)
    if not processes.leads:
        return trainer.finished
    command = ["wordmath", "train", preset, "--dataset", dataset, "--output", str(folder)]
    start = setup.start
    earlier: dict[str, Any] = start.card if start else {"train_data": []}
    commands = [start.card["train_command"]] if start else []
    card = {
        "preset": config.preset,
        "train_data": list(dict.fromkeys([*earlier["train_data"], *(data.parts or [data.name])])),
        "twins_left_out": data.dropped,
        "format_1_data": earlier.get("format_1_data", []),
        "train_scheme": data.scheme,
        "overrides": overrides,
        "seed": config.seed,
        "train_command": " && ".join(
            [*commands, shlex.join(command + format_overrides(overrides))]
        ),
    }
    _write_model(trainer, card, start.seen if start else Seen())
    if not trainer.finished:
        log.info("stopped at the time limit; the same command goes on")
    return trainer.finished


def _stored_run(folder: Path) -> dict[str, Any] | None:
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


def _resumed_config(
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


def _digest(setup: Setup) -> str:
    problems = (*setup.problems, *setup.valid)
    return digest((p.text, p.equation and infix(p.equation), str(p.answer)) for p in problems)


def _has_data(stored: dict[str, Any], setup: Setup) -> bool:
    """Whether the stored run had these problems.

    Format 1 hashed the texts, the answers and the number of problems that its reader could use.
    Today's reader may use more or fewer, so any number will do.
    """
    if "twins_together" in stored:
        return stored["data"] == _digest(setup)
    rows = [(problem.text, str(problem.answer)) for problem in (*setup.problems, *setup.valid)]
    start = hashlib.sha256(f"({rows!a}, ".encode())
    for usable in range(len(setup.problems) + 1):
        whole = start.copy()
        whole.update(f"{usable})".encode())
        if whole.hexdigest() == stored["data"]:
            return True
    return False


def _write_model(trainer: Trainer, card: dict[str, Any], seen_before: Seen) -> None:
    """Export the best weights; before the first validation, the latest."""
    setup, folder, progress = trainer.setup, trainer.folder, trainer.progress
    if (folder / BEST).exists():
        load_checkpoint(folder / BEST, setup.network)
    card |= {
        "finished": trainer.finished,
        "problems": len(setup.examples),
        "set_aside": dict(setup.set_aside),
        "parameters": sum(weight.numel() for weight in setup.network.parameters()),
        "encoder_parameters": sum(weight.numel() for weight in setup.network.encoder.parameters()),
        "minutes": round(progress.seconds / 60, 1),
        "best_epoch": progress.best_epoch,
        "versions": {
            "reader": reader.VERSION,
            **{name: version(name) for name in ("rjieba", "opencc", "torch")},
        },
        "history": progress.history,
    }
    seen = Seen(
        {mark for problem in setup.problems for mark in fingerprints(problem.text)},
        {problem.identity for problem in setup.problems},
    )
    example = collate([setup.examples[0], setup.examples[-1]])
    with staged(folder) as stage:
        graphs = export_graphs(setup.network, example, stage)
        engine = Engine(setup.featurizer, OnnxRuntime(stage, graphs))
        model = Model(stage, engine, calibrate(engine, setup.valid), card)
        save_model(model, graphs, seen_before | seen)
    log.info("wrote the model to %s", folder)
