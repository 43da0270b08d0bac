"""A blind check of the labels in `written/`, run as `python -m recipes.blind_check`.

`draw` samples each batch that is not yet in `written/blind-answers.jsonl`, adds a line with
a null answer for each, and prints the problems without their labels. Solve them and fill in the
answers: numbers or arithmetic, before any rounding, percentages as shares, or `none`. `compare`
then prints those that differ from their labels and writes `results/benchmarks/labels.json`.
"""

import argparse
import json
import random
import zlib
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import TypedDict

from recipes.mixtures.contest import read_labels
from recipes.written_problems import WrittenProblem, read_written
from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate
from wordmath.datasets.labelled import NO_ANSWER
from wordmath.files import write_json

WRITTEN = Path(__file__).parent / "written"
ANSWERS = WRITTEN / "blind-answers.jsonl"
SAMPLE_SIZE = 5
CONTEST = "ccf2020"
FOLDERS = {"zh": "Chinese", "en": "English", CONTEST: "Chinese, of the CCF contest"}


class Sampled(TypedDict):
    batch: str
    checksum: str
    answer: str | None


def batches() -> list[str]:
    return sorted(path.relative_to(WRITTEN).as_posix() for path in WRITTEN.glob("*/*.txt"))


def problems(batch: str) -> dict[str, WrittenProblem]:
    """By their texts' checksums, so that answers outlast edits elsewhere in the batch."""
    written = (read_labels if batch.startswith(CONTEST) else read_written)(WRITTEN / batch)
    return {f"{zlib.crc32(each.text_with_asides.encode()):08x}": each for each in written}


def sampled() -> list[Sampled]:
    lines = ANSWERS.read_text("utf-8").splitlines() if ANSWERS.exists() else []
    return [json.loads(line) for line in lines]


def value(expression: str) -> Fraction | None:
    return None if expression == NO_ANSWER else evaluate(parse(expression))


def draw() -> None:
    checked = {record["batch"] for record in sampled()}
    with ANSWERS.open("a", encoding="utf-8") as file:
        for batch in batches():
            if batch in checked:
                continue
            print(f"# {batch}")
            own = problems(batch)
            for checksum in random.Random(batch).sample(list(own), min(SAMPLE_SIZE, len(own))):
                record = Sampled(batch=batch, checksum=checksum, answer=None)
                file.write(json.dumps(record, ensure_ascii=False) + "\n")
                print(own[checksum].text_with_asides)


def compare() -> None:
    records = sampled()
    if any(record["answer"] is None for record in records):
        raise SystemExit(f"Answer every problem in {ANSWERS} before you see the labels.")
    counts = {folder: Counter[str]() for folder in FOLDERS}
    for batch in batches():
        count, own = counts[batch.partition("/")[0]], problems(batch)
        count["batches"] += 1
        count["labels"] += len(own)
        for record in records:
            checksum, answer = record["checksum"], record["answer"]
            if record["batch"] != batch or answer is None:
                continue
            if checksum not in own:
                print(f"{batch} no longer has the problem {checksum}")
                continue
            count["sampled"] += 1
            problem = own[checksum]
            if value(answer) != value(problem.expression):
                count["differing"] += 1
                print(f"{batch}: {problem.text_with_asides}")
                print(f"  label {problem.expression}, blind answer {answer}")
    columns = ("batches", "labels", "sampled", "differing")
    rows = [
        {"problems": name, **{column: counts[folder][column] for column in columns}}
        for folder, name in FOLDERS.items()
    ]
    result = {
        "title": "Labels of the model-written problems",
        "command": "python -m recipes.blind_check compare",
        "method": (
            f"A seeded sample of {SAMPLE_SIZE} or more problems is drawn from each batch. A model "
            "that wrote none of them solves them without seeing the labels, and the exact values "
            "are compared. A difference may be a slip of either side. Both are models, so a "
            "misreading that they share goes uncounted."
        ),
        "rows": rows,
    }
    write_json(Path("results/benchmarks/labels.json"), result)
    print(*rows, sep="\n")


def main() -> None:
    steps = {"draw": draw, "compare": compare}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    steps[parser.parse_args().step]()


if __name__ == "__main__":
    main()
