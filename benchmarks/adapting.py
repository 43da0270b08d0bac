"""What `wordmath adapt` gains from a few hundred keyed rows of EW10K.

These models are thrown away. They are the one exception to EW10K's being for validation only.
"""

import json
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from common import WORDMATH, publish, timed, write_rows

from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import load_dataset
from wordmath.datasets.twins import Lookalikes
from wordmath.evaluation.scoring import Outcome
from wordmath.solving.folder import MANIFEST, Model, load_model
from wordmath.training.adapting.report import REPORT, comparison, outcomes

SIZES = (300, 1000)
SCORED = 1000


def change(scores: dict[str, Any], count: str) -> str:
    shares = (100 * scores[when][count] / scores["total"] for when in ("before", "after"))
    return " → ".join(f"{share:.1f}" for share in shares)


def measure(bank: list[LabelledProblem], before: list[Outcome], folder: Path) -> dict[str, Any]:
    rows = ((problem.text, str(problem.answer)) for problem in bank)
    path = write_rows(folder / f"bank-{len(bank)}.csv", ["text", "answer"], rows)
    output = path.with_suffix("")
    usage = timed(*WORDMATH, "adapt", path, "--output", output, "--minutes", "60")
    report = json.loads((output / REPORT).read_text("utf-8"))
    scores = comparison(before, outcomes(load_model(output), [o.problem for o in before]))
    assert scores
    return {
        "rows": len(bank),
        "trained on": report["trained_rows"],
        "right": change(scores, "right"),
        "p": scores["p"],
        "`solved`": change(scores, "solved"),
        "`solved` wrongly": change(scores, "solved_wrongly"),
        "right, of its held-out rows": change(report["held_out"], "right"),
        "right, of our validation set": change(report["validation"], "right"),
        "CPU minutes": round(usage.cpu_seconds / 60, 1),
        "MB": usage.megabytes,
    }


def weights_of(model: Model) -> str:
    manifests = sorted(model.folder.glob(f"*/{MANIFEST}"))
    checksums = (json.loads(path.read_bytes())["checksums"]["encode.onnx"] for path in manifests)
    return f"{model.card['preset']}; `encode.onnx` has {', '.join(checksums)}"


def main() -> None:
    problems = [p for p in load_dataset("ew10k").split("valid") if p.answer is not None]
    Random(1).shuffle(problems)
    bank, rest = problems[: max(SIZES)], problems[max(SIZES) :]
    in_bank = Lookalikes(problem.text for problem in bank)
    scored = [problem for problem in rest[: 5 * SCORED] if problem.text not in in_bank][:SCORED]
    start = load_model("en")
    weights, before = weights_of(start), outcomes(start, scored)
    with TemporaryDirectory() as folder:
        os.environ["WORDMATH_CACHE"] = folder
        rows = [measure(bank[:size], before, Path(folder)) for size in SIZES]
    publish(
        "Adapting to a bank",
        f"`wordmath adapt` on random rows of EW10K with their keys alone, one seed, from the "
        f"bundled `en` ({weights}). The first figures are percentages of {len(scored):,} other "
        "problems of EW10K, none a twin or a near copy of a row of the bank, before → after; p is "
        "McNemar's. The next two are from its own report. The models were thrown away.",
        rows,
    )


if __name__ == "__main__":
    main()
