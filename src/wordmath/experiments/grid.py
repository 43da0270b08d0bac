"""A table is a grid of cells; a cell names the runs that fill it and where their results lie."""

import glob
import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordmath.config import MACHINE_OPTIONS
from wordmath.datasets.loading import FOLDS
from wordmath.errors import unknown
from wordmath.presets import PRESETS

Options = dict[str, Any]
_PAPER_SIZE = {"validate_every": 10}
"""Validation is a beam search in Python, which a GPU hardly speeds up."""


@dataclass(frozen=True)
class Column:
    name: str
    dataset: str
    """What is scored, as `--dataset` takes it."""
    split: str = "test"
    cross_validated: bool = False
    train: str | None = None
    """What is trained on, where that is another dataset."""
    part: tuple[str, ...] = ()
    """The keys that lead to the part of the result that is shown."""
    compact: Options = field(default_factory=dict)
    """Options for the compact presets on this dataset."""
    pretrained: Options = field(default_factory=dict)
    """Options for the presets with a pretrained encoder."""


@dataclass(frozen=True)
class Row:
    preset: str
    paper: tuple[float | None, ...] = ()
    """The paper's figure in each column."""
    overrides: Options = field(default_factory=dict)
    label: str = ""
    columns: tuple[str, ...] = ()
    """The columns that it has; by default, all."""

    @property
    def name(self) -> str:
        return self.label or self.preset

    @property
    def short_name(self) -> str:
        """The same at either size."""
        return self.name.removesuffix("-compact")


@dataclass(frozen=True)
class Cell:
    preset: str
    overrides: Options
    column: Column

    def jobs(self) -> Iterator[tuple[str, str]]:
        """The dataset to train on and the one to score, for each fold."""
        column = self.column
        for suffix in [f":fold{fold}" for fold in range(FOLDS)] if column.cross_validated else [""]:
            yield (column.train or column.dataset) + suffix, column.dataset + suffix

    def run_folder(self, runs: Path, train: str, seed: int) -> Path:
        return runs / train.replace(":", "-") / f"{self._stem()}-seed{seed}"

    def result_file(self, results: Path, seed: int | str, scored: str | None = None) -> Path:
        """Of one fold, if `scored` names it; else of the whole cell."""
        column = self.column
        dataset, _, scheme = (scored or column.dataset).partition(":")
        folder = (
            f"{FOLDS}-fold"
            if column.cross_validated and not scored
            else "-".join(filter(None, (scheme, column.split)))
        )
        origin = f"-from-{column.train}" if column.train else ""
        return results / dataset / folder / f"{self._stem()}{origin}-seed{seed}.json"

    def result_files(self, results: Path) -> list[Path]:
        """One for each seed that has been run."""
        pattern = self.result_file(results, "")
        return sorted(pattern.parent.glob(f"{glob.escape(pattern.stem)}[0-9]*.json"))

    def _stem(self) -> str:
        """The preset's name, and a hash of the options that differ from it."""
        pairs = sorted(
            (name, value) for name, value in self.overrides.items() if name not in MACHINE_OPTIONS
        )
        return (
            f"{self.preset}-{hashlib.sha256(repr(pairs).encode()).hexdigest()[:6]}"
            if pairs
            else self.preset
        )


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    note: str = ""
    overrides: Options = field(default_factory=dict)
    gains: tuple[tuple[str, str], ...] = ()
    """Pairs of rows to test, of which the papers or we expect the first to be ahead."""

    def sized(self, paper_size: bool) -> "Table":
        """With each preset's compact form where it has one, unless `paper_size`."""
        rows = (
            row
            if paper_size or f"{row.preset}-compact" not in PRESETS
            else replace(row, preset=f"{row.preset}-compact")
            for row in self.rows
        )
        return replace(self, rows=tuple(rows))

    def with_overrides(self, overrides: Options) -> "Table":
        return replace(self, overrides=self.overrides | overrides)

    def cell(self, row: Row, column: Column) -> Cell | None:
        if row.columns and column.name not in row.columns:
            return None
        own = (
            column.compact
            if row.preset.endswith("-compact")
            else column.pretrained
            if "-plm" in row.preset
            else _PAPER_SIZE
        )
        return Cell(row.preset, own | row.overrides | self.overrides, column)

    def cells(self, rows: Collection[str] = (), columns: Collection[str] = ()) -> list[Cell]:
        """Those of the named rows and columns, or of all. A row's `-compact` may be left out."""
        names = {row.name: {row.name, row.short_name} for row in self.rows}
        for name in set(rows).difference(*names.values()):
            raise unknown("row", name, names)
        for name in set(columns) - (known := {column.name for column in self.columns}):
            raise unknown("column", name, known)
        return [
            cell
            for row in self.rows
            if not rows or names[row.name] & set(rows)
            for column in self.columns
            if (not columns or column.name in columns) and (cell := self.cell(row, column))
        ]
