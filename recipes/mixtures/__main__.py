"""Writes a mixture of `mixtures.toml` as a folder that `wordmath train --dataset` takes.

python -m recipes.mixtures NAME FOLDER [--seed N]
"""

import argparse
import json
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

from recipes.mixtures.held_out import held_out_texts, unseen_split
from recipes.mixtures.labels import Problems, bracketed
from recipes.mixtures.sources import sources
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.twins import Lookalikes
from wordmath.files import write_json, write_text

_WHOLE = "math23k"
"""Its published split stays as it is, so that scores on it compare with the papers'."""


def write_mixture(name: str, folder: Path, seed: int) -> None:
    recipe = tomllib.loads(Path(__file__).with_name("mixtures.toml").read_text("utf-8"))[name]
    random = Random(seed)
    readers = sources(recipe["language"], random)
    held_out = Lookalikes(held_out_texts(recipe["language"]))
    training: list[LabelledProblem] = []
    counts: Counter[str] = Counter()
    twins = 0
    for source, share in recipe["shares"].items():
        offered = list(readers[source]())
        drawn = offered * int(share) + random.sample(offered, round(share % 1 * len(offered)))
        copies = {p.text for p in set(drawn) if source != _WHOLE and p.text in held_out}
        kept = [problem for problem in drawn if problem.text not in copies]
        print(f"{source}: {len(kept)} from {len(offered)}, less {len(copies)} twins", flush=True)
        training += kept
        counts[source], twins = len(kept), twins + len(copies)
    random.shuffle(training)
    _write_problems(folder / "train.jsonl", training)
    _write_problems(folder / "valid.jsonl", unseen_split(recipe["validation"], "valid"))
    write_json(folder / "contents.json", {"parts": counts, "twins_left_out": twins})


def _write_problems(path: Path, problems: Problems) -> None:
    lines = []
    for problem in problems:
        if problem.answer is not None and (problem.equation or problem.answer_only):
            equation = bracketed(problem.equation) if problem.equation else ""
            row = {"text": problem.text, "equation": equation, "answer": str(problem.answer)}
            lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    write_text(path, "".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    write_mixture(**vars(parser.parse_args()))
