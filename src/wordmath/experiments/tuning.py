"""A resumable search over options, judged on validation data. Optuna chooses what to try."""

import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import FrozenTrial, TrialState

from wordmath.config import MACHINE_OPTIONS, format_overrides, parse_overrides
from wordmath.datasets.loading import load_dataset
from wordmath.errors import WordmathError
from wordmath.files import read_json, write_text
from wordmath.presets import Options, load_config, named_options
from wordmath.solving.folder import MANIFEST
from wordmath.training.caching import digest
from wordmath.training.run import train
from wordmath.training.trainer import OnStep

log = logging.getLogger(__name__)

STUDY, BEST = "study.jsonl", "best.toml"
Space = dict[str, BaseDistribution]


def parse_space(searches: Iterable[str]) -> Space:
    """Each is `key=a,b,c`, `key=low:high`, `key=low:high:log` or `key=low:high:step`."""
    space = {}
    for search in searches:
        name, _, values = (part.strip() for part in search.partition("="))
        if name in ("seed", *MACHINE_OPTIONS):
            raise WordmathError(f"{name} is no option to search over; give it with --set")
        try:
            space[name] = _distribution(name, values)
        except ValueError as error:
            raise WordmathError(f"--search {search}: {error}") from None
    return space


def _distribution(name: str, values: str) -> BaseDistribution:
    def value(text: str) -> Any:
        return parse_overrides([f"{name}={text}"])[name]

    if "," in values:
        return CategoricalDistribution([value(text) for text in values.split(",")])
    parts = values.split(":")
    if len(parts) not in (2, 3) or type(low := value(parts[0])) not in (int, float):
        raise ValueError("give a list, as a,b,c; or a range, as low:high or low:high:log")
    is_log = parts[2:] == ["log"]
    step = type(low)(parts[2]) if parts[2:] and not is_log else None
    if isinstance(low, float):
        return FloatDistribution(low, value(parts[1]), log=is_log, step=step)
    whole = IntDistribution(low, value(parts[1]), log=is_log, step=1 if step is None else step)
    value(str(min(low + whole.step, whole.high)))  # hidden_size must stay a multiple of 8
    return whole


def tune(
    preset: str,
    dataset: str,
    folder: Path,
    space: Space,
    trials: int,
    overrides: Options,
    on_step: OnStep,
) -> list[FrozenTrial]:
    """Go on until `trials` have ended, or to the time limit. Give those that succeeded, best first.

    The best one's options are kept in `best.toml`.
    """
    if both := space.keys() & overrides.keys():
        raise WordmathError(f"{', '.join(sorted(both))} cannot be both searched and set")
    seed = load_config(preset, overrides).seed
    named = named_options(preset, overrides)
    fixed = {name: value for name, value in named.items() if name not in MACHINE_OPTIONS}
    study = _open_study(folder, dataset, fixed, space)
    while sum(trial.state.is_finished() for trial in study.trials) < trials:
        number, options = _next_trial(study, space, seed)
        log.info("trial %d: %s", number, " ".join(format_overrides(options)[1::2]))
        run = folder / f"trial-{number}"
        try:
            if not train(preset, dataset, run, overrides | options, on_step):
                return _ranked(study)
        except WordmathError as error:
            if error.code in ("disk_full", "cannot_write"):  # no fault of the options
                raise
            log.warning("trial %d failed: %s", number, error)
            study.tell(number, state=TrialState.FAIL)
            continue
        history = read_json(run / MANIFEST)["card"]["history"]
        study.tell(number, max(epoch["valid_accuracy"] or 0.0 for epoch in history))
        _write_options(folder / BEST, fixed | _ranked(study)[0].params)
    if not _ranked(study):
        raise WordmathError("every trial failed")
    _write_options(folder / BEST, fixed | _ranked(study)[0].params)
    return _ranked(study)


def _open_study(folder: Path, dataset: str, fixed: Options, space: Space) -> optuna.Study:
    """A search goes on only as it began, or its trials could not be compared."""
    if not (folder / STUDY).exists() and folder.exists() and any(folder.iterdir()):
        raise WordmathError(f"{folder} is not empty and holds no search; choose another folder")
    data = load_dataset(dataset)
    wanted = {
        "options": fixed,
        "ranges": {name: repr(values) for name, values in space.items()},
        "data": digest([*data.split("train"), *data.split("valid")]),
    }
    folder.mkdir(parents=True, exist_ok=True)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    storage = JournalStorage(JournalFileBackend(str(folder / STUDY)))
    study = optuna.create_study(
        storage=storage, study_name="wordmath", direction="maximize", load_if_exists=True
    )
    stored = study.user_attrs.get("search", wanted)
    if changed := [name for name in wanted if stored[name] != wanted[name]]:
        raise WordmathError(
            f"{folder} holds a search with other {' and '.join(changed)}; choose another folder"
        )
    study.set_user_attr("search", wanted)
    return study


def _next_trial(study: optuna.Study, space: Space, seed: int) -> tuple[int, Options]:
    """The trial that was stopped, or else a new one."""
    for stopped in study.get_trials(states=[TrialState.RUNNING]):
        if stopped.params.keys() == space.keys():
            return stopped.number, stopped.params
        study.tell(stopped.number, state=TrialState.FAIL)
    # Seeded for each trial, or a resumed search would draw its first options again.
    study.sampler = optuna.samplers.TPESampler(seed=(seed * 10_007 + len(study.trials)) % 2**32)
    trial = study.ask(space)
    return trial.number, trial.params


def _ranked(study: optuna.Study) -> list[FrozenTrial]:
    return sorted(study.get_trials(states=[TrialState.COMPLETE]), key=lambda t: -t.values[0])


def _write_options(path: Path, options: Options) -> None:
    """JSON's numbers, booleans and strings are TOML's too."""
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in options.items())
    write_text(path, "\n".join(lines) + "\n")
