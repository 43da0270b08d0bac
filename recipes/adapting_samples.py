"""Writes the problems that ship for `wordmath adapt`: python -m recipes.adapting_samples

The rehearsal is a sample of `written/`, and the validation set one of `benchmarks/sets`.
"""

import json
from random import Random

from recipes.mixtures.held_out import ROOT
from recipes.mixtures.written import chinese_problems, in_batches
from wordmath.arithmetic.printing import infix
from wordmath.config import Config
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.twins import Lookalikes
from wordmath.files import write_text
from wordmath.training.adapting.samples import FOLDER
from wordmath.training.examples import make_example

_REHEARSED = {"zh": 1100, "en": 950}
_VALIDATING = {"pairs": 160, "irrelevant": 80}
_CONSTANTS = {1, 2, 3, 4, 7, 10, 12, 60, 100, 1000}
"""Few, so that a bank's own constants are the only new ones."""


def write_samples(language: str) -> None:
    random = Random(language)
    sets = {name: _validation_rows(name, language) for name in _VALIDATING}
    validation = [row for name, count in _VALIDATING.items() for row in _some(sets[name], count)]
    random.shuffle(validation)
    _write(f"validation-{language}", [(row["text"], row["answer"]) for row in validation])
    is_validating = Lookalikes(row["text"] for rows in sets.values() for row in rows)
    written = [*in_batches(language), *(chinese_problems() if language == "zh" else ())]
    rehearsal: dict[str, str] = {}
    for problem in random.sample(written, len(written)):
        if problem.equation and _is_plain(problem) and problem.text not in is_validating:
            rehearsal[problem.text] = infix(problem.equation).replace(" ", "")
        if len(rehearsal) == _REHEARSED[language]:
            break
    _write(f"rehearsal-{language}", list(rehearsal.items()))


def _validation_rows(name: str, language: str) -> list[dict[str, str]]:
    path = ROOT / f"benchmarks/sets/{name}-{language}.jsonl"
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def _some(rows: list[dict[str, str]], count: int) -> list[dict[str, str]]:
    return Random(0).sample(rows, count)


def _is_plain(problem: LabelledProblem) -> bool:
    example = make_example(problem, Config())
    return not isinstance(example, str) and example.constants(example.targets[0]) <= _CONSTANTS


def _write(name: str, rows: list[tuple[str, str]]) -> None:
    lines = (f"{' '.join(text.split())}\t{label}\n" for text, label in rows)
    write_text(FOLDER / f"{name}.tsv", "".join(lines))


if __name__ == "__main__":
    write_samples("zh")
    write_samples("en")
