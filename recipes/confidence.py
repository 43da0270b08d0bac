"""Fits a bundled model's confidence on validation sets, most of them unlike its training data.

python -m recipes.confidence zh|en [FOLDER]

Each set is also scored by a fit on the others alone; `results/benchmarks` gets those figures.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from recipes.mixtures.held_out import MAWPS, ROOT, unseen_split
from wordmath.datasets.labelled import LabelledProblem
from wordmath.files import read_json, write_json
from wordmath.solving.confidence import confidence
from wordmath.solving.folder import MANIFEST, load_model
from wordmath.solving.solver import DEFAULT_MIN_CONFIDENCE
from wordmath.training.calibrating import Contender, find_contests, fit_contests

Contests = Sequence[Sequence[Contender]]
_PUBLIC = {
    "zh": {
        "math23k": 1000,
        "cmath": 600,
        "unbiasedmwp-several": 370,
        "ape210k-small": 400,
    },
    "en": {"ew10k": 800, "mathcamps": 1000, MAWPS: 225, "gsm8k": 250},
}
"""How many of each set's validation problems are taken, so that no set outweighs the others."""


def validation_sets(language: str) -> dict[str, list[LabelledProblem]]:
    sets = {}
    for name, count in _PUBLIC[language].items():
        problems = unseen_split(name, "valid")
        sets[name] = Random(0).sample(problems, min(count, len(problems)))
    files = [ROOT / f"benchmarks/sets/{name}-{language}.jsonl" for name in ("irrelevant", "pairs")]
    files += sorted(ROOT.glob(f"benchmarks/sets/*-{language}.tsv"))
    return sets | {path.stem: unseen_split(str(path), "test") for path in files}


def fit_confidence(language: str, name_or_dir: str) -> None:
    model = load_model(name_or_dir)
    contests = {
        name: find_contests(model.engine, problems)
        for name, problems in validation_sets(language).items()
    }
    manifest = read_json(model.folder / MANIFEST)
    manifest["calibration"] = _fit_without(None, contests)
    manifest["card"]["confidence_data"] = {name: len(own) for name, own in contests.items()}
    write_json(model.folder / MANIFEST, manifest)
    rows = [
        {"set left out": name, **_figures(own, _fit_without(name, contests))}
        for name, own in contests.items()
    ]
    print(*rows, sep="\n")
    if name_or_dir == language:
        result = {
            "title": f"The confidence of `{language}`, on sets that its fit did not see",
            "command": f"python -m recipes.confidence {language}",
            "method": "Each set is scored by a fit on the other sets. Only the problems that the "
            "networks answer count, and no rule objects. Figures are percentages.",
            "rows": rows,
        }
        write_json(Path(ROOT, f"results/benchmarks/confidence-{language}.json"), result)


def _fit_without(left_out: str | None, contests: Mapping[str, Contests]) -> dict[str, float]:
    return fit_contests(own for name in contests if name != left_out for own in contests[name])


def _figures(contests: Contests, weights: Mapping[str, float]) -> dict[str, float]:
    winners = [
        max((confidence(own.features, weights), own.right) for own in contest)
        for contest in contests
    ]
    sure = [right for chance, right in winners if chance >= DEFAULT_MIN_CONFIDENCE]
    return {
        "problems": len(winners),
        "right": _percent([right for _, right in winners]),
        "mean confidence": _percent([chance for chance, _ in winners]),
        "`solved`": round(100 * len(sure) / len(winners), 1),
        "right when `solved`": _percent(sure),
    }


def _percent(values: Sequence[float]) -> float:
    return round(100 * sum(values) / max(len(values), 1), 1)


if __name__ == "__main__":
    fit_confidence(sys.argv[1], sys.argv[-1])
