"""The CCF BDCI 2020 contest's unlabelled problems, with the labels and questions written for them.

A line of `written/ccf2020/*.txt` is `ROW => label`, or `ROW another question => label`. That
question takes the place of the problem's last clause. As a program, this checks such files.
"""

import csv
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from recipes.mixtures.downloads import lines
from recipes.mixtures.labels import labelled
from recipes.written_problems import WrittenProblem, fault
from wordmath.datasets.labelled import LabelledProblem

_FOLDER = Path(__file__).parent.parent / "written/ccf2020"
_LINE = re.compile(r"(\d+) *(.*?) *=> *(.+)")
_STORY = re.compile(r".*(?:[，。．；;]|[,.](?!\d))(?=.{4})")


@cache
def texts() -> dict[str, str]:
    return {cells[0]: cells[1] for cells in csv.reader(lines("ccf2020/test.csv"))}


def story(text: str) -> str:
    """All but its last clause."""
    return match[0] if (match := _STORY.match(text)) else ""


def contest_problems() -> Iterator[LabelledProblem]:
    for path in sorted(_FOLDER.glob("*.txt")):
        for problem in read_labels(path):
            yield from labelled(problem.text, problem.expression)


def read_labels(path: Path) -> Iterator[WrittenProblem]:
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if match := _LINE.fullmatch(line):
            row, question, expression = match.groups()
            text = story(texts()[row]) + question if question else texts()[row]
            yield WrittenProblem(f"{path.name}:{number}", text, text, expression)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for written in read_labels(Path(name)):
            if reason := fault(written):
                print(f"{written.place}: {reason}: {written.expression}")
