"""How often `mark` gives a working its right verdict and first wrong line."""

import json
from pathlib import Path
from time import process_time
from typing import Any

from common import publish

from wordmath import Solver, mark

WORKINGS = Path(__file__).parent / "sets" / "workings.jsonl"
METHOD = (
    "The model-written, model-labelled workings of `benchmarks/sets/workings.jsonl`, half of them "
    "right, are marked by the bundled models, with and without the problem's answer as `expected`. "
    "`unsure` counts as a miss. The target is 90% with the right verdict and line, and at most 1% "
    "of right workings called wrong. The set was written without a look at the rules, but its "
    "errors were read after the first run, and rules were mended: expect less on fresh workings."
)


def scores(rows: list[dict[str, Any]], solver: Solver, knows_answer: bool) -> dict[str, Any]:
    started = process_time()
    marks = [
        mark(row["text"], row["work"], row["answer"] if knows_answer else None, solver=solver)
        for row in rows
    ]
    milliseconds = 1000 * (process_time() - started) / len(rows)
    pairs = list(zip(rows, marks, strict=True))
    verdicts = [(row["verdict"], own.verdict) for row, own in pairs]
    hits = [
        (row, own)
        for row, own in pairs
        if (row["verdict"], row["first_wrong_line"]) == (own.verdict, own.first_wrong_line)
    ]
    same_mistake = sum(row["mistake"] == own.mistake for row, own in hits)
    return {
        "workings": len(rows),
        "verdict and line, %": round(100 * len(hits) / len(rows), 1),
        "and the mistake, %": round(100 * same_mistake / len(rows), 1),
        "`unsure`": sum(own.verdict == "unsure" for own in marks),
        "right called wrong": verdicts.count(("right", "wrong")),
        "wrong called right": verdicts.count(("wrong", "right")),
        "CPU ms each": round(milliseconds),
    }


def main() -> None:
    solver = Solver.load()
    solver.models()
    workings = [json.loads(line) for line in WORKINGS.read_text("utf-8").splitlines()]
    rows = [
        {"`expected`": "given" if knows_answer else "not given", "language": language}
        | scores([row for row in workings if row["language"] == language], solver, knows_answer)
        for knows_answer in (True, False)
        for language in ("zh", "en")
    ]
    publish("Marking workings", METHOD, rows)


if __name__ == "__main__":
    main()
