"""Public sets with answers alone, which validate and calibrate but never train."""

import re
from dataclasses import replace
from pathlib import Path

from wordmath.datasets.labelled import LabelledProblem, make_problems
from wordmath.datasets.splits import Splits
from wordmath.files import read_json
from wordmath.tables.columns import Layout
from wordmath.tables.records import Record, read_records

_ONE_NUMBER = re.compile(r"-?\d+(?:[./]\d+)?")
_ASKS_PERCENT = re.compile(r"what (?:is the |was the )?percent", re.IGNORECASE)


def cmath(path: Path) -> tuple[list[LabelledProblem], Splits]:
    rows = read_records(path, Layout(text="input"))
    return _validating([replace(row, answer=str(row.cells["golden"])) for row in rows], path)


def ew10k(path: Path) -> tuple[list[LabelledProblem], Splits]:
    """Its key to "what percentage" is 25 where ours is 25%."""
    records = []
    for row in read_json(path):
        text = row["sQuestion"]
        sign = "%" if _ASKS_PERCENT.search(text) else ""
        records.append(Record(row["iIndex"], text, answer=f"{row['lSolutions'][0]}{sign}"))
    return _validating(records, path)


def mathcamps(path: Path) -> tuple[list[LabelledProblem], Splits]:
    """The problems whose answer is one number. Follow-ups make no sense alone, and are left out."""
    records = [
        Record(row["id"], row["statement"], answer=row["answer"])
        for row in read_json(path)
        if row["type"] == "original-problem" and _ONE_NUMBER.fullmatch(row["answer"])
    ]
    return _validating(records, path)


def several_questions(path: Path) -> tuple[list[LabelledProblem], Splits]:
    """UnbiasedMWP's published test file, of which `several_questions.txt` lists the rows."""
    listed = set(map(int, Path(__file__).with_name("several_questions.txt").read_text().split()))
    rows = enumerate(read_records(path, Layout(text="Text")))
    numbered = ((int(row.cells.get("Row", place)), row) for place, row in rows)
    records = [Record(n, row.text, answer=row.answer) for n, row in numbered if n in listed]
    return _validating(records, path)


def _validating(records: list[Record], path: Path) -> tuple[list[LabelledProblem], Splits]:
    problems = make_problems(records, path.name, published=True)
    return problems, {"valid": problems}
