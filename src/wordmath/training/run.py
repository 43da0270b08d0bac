"""A whole run: claim its folder, train, and leave a model there."""

import logging
import shlex
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordmath.config import MACHINE_OPTIONS, format_overrides
from wordmath.datasets.loading import dataset_files, load_dataset
from wordmath.datasets.twins import fingerprints
from wordmath.errors import WordmathError
from wordmath.features.featurizer import collate
from wordmath.files import refuse_overwriting, write_json
from wordmath.formats import FORMAT
from wordmath.models.pretrained import describe_encoder
from wordmath.presets import load_config, named_options
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model, Seen, model_files, save_model, write_vocabulary
from wordmath.text import reader
from wordmath.training.caching import digest
from wordmath.training.calibrating import calibrate
from wordmath.training.checkpoints import BEST, load_checkpoint
from wordmath.training.exporting import export_graphs
from wordmath.training.freezing import add_frozen_states
from wordmath.training.preparing import Setup, set_up
from wordmath.training.processes import join
from wordmath.training.resuming import (
    RUN,
    data_digest,
    has_data,
    resumed_config,
    resumed_vocabulary,
    stored_run,
)
from wordmath.training.staging import staged
from wordmath.training.starting import fitted_to_start
from wordmath.training.trainer import OnStep, Trainer

log = logging.getLogger(__name__)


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
    if stored := stored_run(folder):
        config = resumed_config(stored, config, named, folder)
    else:
        config = fitted_to_start(config, named)
    given = [Path(name) for name in (preset, config.word_vectors) if Path(name).is_file()]
    refuse_overwriting(model_files(folder), [*dataset_files(dataset), *given])
    with join(config) as processes:
        if not processes.leads:
            logging.getLogger("wordmath").setLevel(logging.ERROR)
        twins_together = stored.get("twins_together", False) if stored else True
        data = load_dataset(dataset, twins_together)
        setup = set_up(config, data, partial(resumed_vocabulary, folder) if stored else None)
        run = {
            "format": FORMAT,
            "config": config.portable(),
            "named": named,
            "dataset": dataset,
            "encoder": stored.get("encoder") if stored else _encoder_origin(setup),
            "reader": reader.VERSION,
            "twins_together": twins_together,
            "data": data_digest(setup),
        }
        if stored and not has_data(stored, setup):
            raise WordmathError(
                f"{folder} holds a run on other data ({stored['dataset']}); choose another folder"
            )
        if not processes.agrees(int(digest([run["config"], run["data"]])[:15], 16)):
            raise WordmathError("the processes differ in their options or their data")
        if processes.leads:
            write_json(folder / RUN, run)
            write_vocabulary(folder, setup.featurizer.vocabulary)
        log.info(
            "training on %d of %d problems on %s; validating on %d",
            len(setup.examples),
            len(setup.problems),
            processes.device if processes.size == 1 else f"{processes.size} processes",
            len(setup.valid),
        )
        trainer = Trainer(setup, folder, processes)
        if config.frozen_layers and not trainer.finished:
            add_frozen_states(trainer.network, setup.examples)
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
        "encoder": run["encoder"],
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


def _encoder_origin(setup: Setup) -> dict[str, Any] | None:
    """The pretrained encoder that the weights began as, if any."""
    if setup.start:
        return setup.start.card.get("encoder")
    return describe_encoder(setup.config.pretrained) if setup.config.pretrained else None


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
