"""Writes a mixture of `mixtures.toml` as a folder that `wordmath train --dataset` takes.

python -m recipes.mixtures NAME FOLDER [--seed N]

Each source is first written to a file in `runs/sources`, and later mixtures draw from those files.
Delete a file when its source has changed, and all of them when a validation set has.
"""

import argparse
import json
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from recipes.mixtures.held_out import ROOT, held_out_texts, unseen_split
from recipes.mixtures.labels import Problems, bracketed
from recipes.mixtures.sources import sources
from wordmath.datasets.labelled import NO_ANSWER
from wordmath.datasets.twins import Lookalikes
from wordmath.files import read_json, write_json, write_text

Rows = list[dict[str, str]]
_SOURCES = ROOT / "runs/sources"
_WHOLE = "math23k"
"""Its published split stays as it is, so that scores on it compare with the papers'."""


def write_mixture(name: str, folder: Path, seed: int) -> None:
    recipe = tomllib.loads(Path(__file__).with_name("mixtures.toml").read_text("utf-8"))[name]
    random = Random(seed)
    training: Rows = []
    counts, twins = {}, 0
    for source, share in recipe["shares"].items():
        stored = _source(recipe["language"], source)
        rows = stored["problems"]
        drawn = rows * int(share) + random.sample(rows, round(share % 1 * len(rows)))
        print(f"{source}: {len(drawn)} from {len(rows)}, after {stored['twins']} twins", flush=True)
        training += drawn
        counts[source], twins = len(drawn), twins + stored["twins"]
    random.shuffle(training)
    _write_rows(folder / "train.jsonl", training)
    _write_rows(folder / "valid.jsonl", _rows(unseen_split(recipe["validation"], "valid")))
    write_json(folder / "contents.json", {"parts": counts, "twins_left_out": twins})


def _source(language: str, source: str) -> dict[str, Any]:
    """Its problems less the twins and near copies of held-out ones, and how many those were."""

    def make() -> dict[str, Any]:
        rows = _rows(sources(language, Random(source))[source]())
        kept = [row for row in rows if source == _WHOLE or row["text"] not in _held_out(language)]
        return {"problems": kept, "twins": len(rows) - len(kept)}

    return _stored(f"{language}-{source}", make)


@cache
def _held_out(language: str) -> Lookalikes:
    return Lookalikes(_stored(f"{language}-held-out", lambda: sorted(held_out_texts(language))))


def _stored(name: str, make: Callable[[], Any]) -> Any:
    path = _SOURCES / f"{name}.json"
    if not path.is_file():
        write_json(path, make(), indent=None)
    return read_json(path)


def _rows(problems: Problems) -> Rows:
    rows = []
    for problem in problems:
        if problem.is_unanswerable:
            rows.append({"text": problem.text, "equation": NO_ANSWER, "answer": ""})
        elif problem.answer is not None and (problem.equation or problem.answer_only):
            equation = bracketed(problem.equation) if problem.equation else ""
            rows.append({"text": problem.text, "equation": equation, "answer": str(problem.answer)})
    return rows


def _write_rows(path: Path, rows: Rows) -> None:
    write_text(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    write_mixture(**vars(parser.parse_args()))
