"""The problems that the bundled models are validated or tested on, and so must not train on."""

import json
from collections.abc import Iterator
from pathlib import Path

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import load_dataset
from wordmath.text.reader import language_of

ROOT = Path(__file__).parent.parent.parent
MAWPS = "mawps:fold0of20"
_PUBLIC = {
    "zh": ("math23k", "ape210k-small", "unbiasedmwp", "ccf2020", "cmath", "unbiasedmwp-several"),
    "en": (MAWPS, "gsm8k", "svamp", "ew10k", "mathcamps"),
}


def unseen_split(name: str, split: str) -> list[LabelledProblem]:
    """A split as format 1 made it. The weights that the recipes start from trained on those."""
    return load_dataset(name, twins_together=False).split(split)


def held_out_texts(language: str) -> Iterator[str]:
    for name in _PUBLIC[language]:
        for twins_together in (False, True):
            splits = load_dataset(name, twins_together).splits
            yield from (p.text for split in ("valid", "test") for p in splits.get(split, ()))
    for path in ROOT.glob(f"benchmarks/sets/*-{language}.tsv"):
        yield from (problem.text for problem in load_dataset(str(path), False).split("test"))
    for path in (*ROOT.glob("benchmarks/sets/*.jsonl"), *ROOT.glob("tests/cases/*.jsonl")):
        texts = (json.loads(line).get("text", "") for line in path.read_text("utf-8").splitlines())
        yield from (text for text in texts if language_of(text) == language)
