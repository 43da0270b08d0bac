"""An epoch of each model on a GPU."""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from common import publish

from wordmath.datasets.loading import Dataset, load_dataset
from wordmath.presets import load_config
from wordmath.training.preparing import set_up
from wordmath.training.processes import join
from wordmath.training.trainer import Trainer

CASES = ("gts", False), ("gts", True), ("c-mwp", False), ("nums2t", False)
WARM_UP = 10
METHOD = (
    "One epoch of Math23K at the paper's size, alone on an {device} with torch {version}. The rate "
    "leaves out the first {warm_up} steps, validation and saving."
)


class EpochEndedError(Exception):
    pass


def measure(data: Dataset, preset: str, mixed: bool) -> dict[str, Any]:
    config = load_config(preset, {"device": "cuda", "threads": 1, "mixed_precision": mixed})
    ticks = []

    def tick(step: int, _: int) -> None:
        ticks.append(time.perf_counter())
        if step == trainer.steps_per_epoch - 1:
            raise EpochEndedError

    with join(config) as processes, TemporaryDirectory() as folder, suppress(EpochEndedError):
        torch.cuda.reset_peak_memory_stats()
        trainer = Trainer(set_up(config, data), Path(folder), processes)
        trainer.train(tick)
    step = (ticks[-1] - ticks[WARM_UP - 1]) / (len(ticks) - WARM_UP)
    return {
        "preset": preset,
        "`mixed_precision`": str(mixed).lower(),
        "seconds an epoch": round(step * trainer.steps_per_epoch, 1),
        "problems a second": round(config.batch_size / step),
        "GPU MB": round(torch.cuda.max_memory_allocated() / 1e6),
    }


def main() -> None:
    data = load_dataset("math23k")
    rows = [measure(data, *case) for case in CASES]
    machine = {"device": torch.cuda.get_device_name(), "version": torch.__version__}
    publish("Training on a GPU", METHOD.format(**machine, warm_up=WARM_UP), rows)


if __name__ == "__main__":
    main()
