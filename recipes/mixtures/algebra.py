"""Public sets labelled with equations. A network learns the asked unknown's closed form."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import load_workbook

from recipes.mixtures.downloads import lines, locate
from recipes.mixtures.labels import is_whole, labelled
from wordmath.arithmetic.equations import solve_linear
from wordmath.arithmetic.parsing import parse_equations
from wordmath.arithmetic.tree import Expression
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.splits import deal_folds
from wordmath.errors import WordmathError
from wordmath.files import read_json

_ASKS_SEVERAL = re.compile(r"各|分别|[？?].*[？?]|[(（]2[)）]")
_RESTORED_WORDS = (
    (r"(?<![\d.])100分(?=[率比数之])", "百分"),
    (r"(?<![\d.])1(?=[共样些起直定般半批种段项件辆艘列块根条个位家])", "一"),
    (r"(?<![\d.])2(?=[种地车人队])", "两"),
)
"""HMWP has digits in place of numerals, even within words."""


def cm17k() -> Iterator[LabelledProblem]:
    for name in ("valid17k", "test17k"):
        for row in read_json(locate(f"cm17k/{name}.json")):
            yield from _with_one_answer(row["raw_text"], row["equation"].split(";"), row["ans"])


def hmwp() -> Iterator[LabelledProblem]:
    """Four of five folds."""
    rows = {str(row["id"]): row for row in read_json(locate("hmwp/hmwp.json"))}
    problems = [LabelledProblem(key, _restored(row), None, None) for key, row in rows.items()]
    for fold in deal_folds(problems, 5)[1:]:
        for problem in fold:
            row = rows[problem.id]
            yield from _with_one_answer(problem.text, row["equation"].split(";"), row["ans"])


def make() -> Iterator[LabelledProblem]:
    """Those whose question names just one of the two unknowns."""
    header, *rows = load_workbook(locate("make/train_equ.xlsx")).worksheets[0].values
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        text = str(row["ref"])
        asked = [c for c in re.split("[，。,．？?]", text) if re.search("多少|几|_|求", c)]
        things = re.findall(r"([^,，]+)\((\w)\)", str(row["变量"]))
        named = [letter for thing, letter in things if thing in "".join(asked)]
        if len(asked) == len(named) == 1 and not _ASKS_SEVERAL.search(text):
            unknowns = _solved([str(row["关系1"]), str(row["关系2"])])
            found = labelled(text, unknowns.get(named[0]))
            yield from (problem for problem in found if is_whole(problem))


def draw1k() -> Iterator[LabelledProblem]:
    training = set(lines("draw1k/draw-train.txt"))
    for row in read_json(locate("draw1k/draw.json")):
        if str(row["iIndex"]) in training:
            yield from _with_one_answer(row["sQuestion"], row["lEquations"], row["lSolutions"])


def _with_one_answer(
    text: str, equations: Sequence[str], answers: Sequence[float]
) -> Iterator[LabelledProblem]:
    """With several answers, the sets do not say which is asked first."""
    if len(equations) == len(answers) == 1 and not _ASKS_SEVERAL.search(text):
        for tree in _solved(equations).values():
            for problem in labelled(text, tree):
                if problem.answer is not None and abs(problem.answer - answers[0]) < 1e-3:
                    yield problem


def _solved(equations: Sequence[str]) -> dict[str, Expression]:
    try:
        return solve_linear(parse_equations(equations))
    except WordmathError:
        return {}


def _restored(row: dict[str, Any]) -> str:
    text = row["original_text"].replace(" ", "")
    for pattern, word in _RESTORED_WORDS:
        text = re.sub(pattern, word, text)
    return text
