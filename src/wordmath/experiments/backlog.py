"""The runs that the tables need, in order of importance, and what the missing ones would cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wordmath.experiments.grid import Cell
from wordmath.experiments.tables import TABLES
from wordmath.presets import load_config

_TRAINING_PROBLEMS = {"math23k": 21_000, "ape210k": 200_000, "mawps": 1_700, "mawps-single": 1_400}
_PROBLEMS_A_SECOND = {"compact": 320, "paper size": 35, "MiniLM": 14, "BERT": 2}
"""In training on one core, roughly, as measured runs had it."""
_BERT_LAYERS = 12


@dataclass(frozen=True)
class Command:
    """One call of `wordmath reproduce`."""

    table: str
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    seeds: tuple[int, ...] = ()
    paper_size: bool = False

    def __str__(self) -> str:
        flags = {"row": self.rows, "column": self.columns, "seed": self.seeds}
        words = [f"--{flag} {value}" for flag, values in flags.items() for value in values]
        size = ["--paper-size"] if self.paper_size else []
        return " ".join(["wordmath reproduce", self.table, *size, *words])

    def missing(self, results: Path) -> dict[Path, tuple[Cell, int]]:
        """The result files that it would write. Where it names no seed, any seed will do."""
        cells = TABLES[self.table].sized(self.paper_size).cells(self.rows, self.columns)
        return {
            cell.result_file(results, seed): (cell, seed)
            for cell in cells
            if self.seeds or not cell.result_files(results)
            for seed in self.seeds or (1,)
            if not cell.result_file(results, seed).exists()
        }


_NUMS2T_TABLES = "nums2t-1", "nums2t-2", "nums2t-3"
_FROM_SCRATCH = "gts", "graph2tree", "c-mwp"

BACKLOG = {
    "Three seeds of the five compact models": [
        Command("compact", columns=("math23k",), seeds=(1, 2, 3))
    ],
    "Pretrained encoders on a CPU": [Command("plm")],
    "Choices and budgets": [Command("choices"), Command("budgets")],
    "C-MWP's ablations and K": [
        Command("c-mwp-2"),
        Command("c-mwp-4", rows=("c-mwp-k1", "c-mwp-k3", "c-mwp-k4")),
    ],
    "NumS2T's tables on Math23K": [
        Command(table, columns=("math23k-80-10-10",)) for table in _NUMS2T_TABLES
    ],
    "MAWPS, and transfer to Ape210K": [
        Command("compact", columns=("mawps", "mawps-single", "ape210k-transfer"))
    ],
    "Five folds of Math23K": [
        Command("c-mwp-1", (row,), ("math23k-5-fold",)) for row in _FROM_SCRATCH
    ],
    "Ape210K, whose training file we lack": [
        Command(table, columns=("ape210k",)) for table in _NUMS2T_TABLES
    ],
    "Fully fine-tuned encoders, for a GPU": [
        Command("c-mwp-1", rows=("gts-plm", "c-mwp-plm")),
        Command("c-mwp-4", rows=("c-mwp-plm-k2", "c-mwp-plm-k3", "c-mwp-plm-k4")),
    ],
    "The papers' sizes, for a GPU": [
        Command(table, paper_size=True)
        for table in ("c-mwp-1", "c-mwp-2", "c-mwp-4", *_NUMS2T_TABLES)
    ],
}


def backlog(results: Path) -> Iterator[tuple[str, list[Command], int, float]]:
    """For each piece of work that is left: its name, its commands, its runs, and their core-hours.

    A run that two pieces need counts for the first.
    """
    counted: set[Path] = set()
    for name, commands in BACKLOG.items():
        left = [command for command in commands if command.missing(results)]
        hours = []
        for cell, seed in (run for command in left for run in command.missing(results).values()):
            for train, _ in cell.jobs():
                if (folder := cell.run_folder(Path(), train, seed)) not in counted:
                    counted.add(folder)
                    hours.append(_hours(cell, train))
        if left:
            yield name, left, len(hours), sum(hours)


def _hours(cell: Cell, dataset: str) -> float:
    config = load_config(cell.preset, cell.overrides)
    if not config.pretrained:
        kind = "compact" if cell.preset.endswith("-compact") else "paper size"
    else:
        kind = "MiniLM" if "MiniLM" in config.pretrained else "BERT"
    problems = _TRAINING_PROBLEMS[dataset.partition(":")[0]] * config.epochs
    return problems * (1 - config.frozen_layers / _BERT_LAYERS) / _PROBLEMS_A_SECOND[kind] / 3600
