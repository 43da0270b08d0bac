"""Filling a table's cells. What has a result file is skipped, and what has a checkpoint resumes."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from wordmath.datasets.loading import load_dataset
from wordmath.errors import WordmathError
from wordmath.evaluation.results import evaluate_model, pool, read_result, write_result
from wordmath.experiments.grid import Cell
from wordmath.files import read_json
from wordmath.presets import load_config
from wordmath.solving.folder import MANIFEST

log = logging.getLogger(__name__)


def reproduce(
    cells: Sequence[Cell],
    seeds: Sequence[int],
    runs: Path,
    results: Path,
    on_step: Callable[[int, int], None],
) -> None:
    missing = [
        (cell, seed)
        for seed in seeds
        for cell in cells
        if not cell.result_file(results, seed).exists()
    ]
    for cell, seed in missing:  # fail now, not after hours
        if "seed" in cell.overrides:
            raise WordmathError("choose seeds with --seed, not with --set")
        load_config(cell.preset, cell.overrides | {"seed": seed})
        train, scored = next(cell.jobs())
        load_dataset(train).split("train")
        load_dataset(scored).split(cell.column.split)
    for cell, seed in missing:
        files = []
        for train, scored in cell.jobs():
            files.append(cell.result_file(results, seed, scored))
            if files[-1].exists():
                continue
            folder = cell.run_folder(runs, train, seed)
            if not _trained(cell, train, seed, folder, on_step):
                return
            predictions = (
                folder / f"predictions-{scored.replace(':', '-')}-{cell.column.split}.jsonl"
            )
            write_result(
                files[-1], evaluate_model(str(folder), scored, cell.column.split, predictions)
            )
        if cell.column.cross_validated:
            folds = [read_result(file) for file in files]
            command = " && ".join(fold["command"] for fold in folds)
            write_result(cell.result_file(results, seed), pool(folds, command))


def _trained(
    cell: Cell, dataset: str, seed: int, folder: Path, on_step: Callable[[int, int], None]
) -> bool:
    """Train unless that is done; False if the time limit came first."""
    if (folder / MANIFEST).exists() and (manifest := read_json(folder / MANIFEST))["card"][
        "finished"
    ]:
        wanted = load_config(cell.preset, cell.overrides | {"seed": seed})
        if wanted.updated(manifest["config"]) == wanted:
            return True
    from wordmath.training.run import train

    log.info("%s on %s, seed %d", cell.preset, dataset, seed)
    return train(cell.preset, dataset, folder, cell.overrides | {"seed": seed}, on_step)
