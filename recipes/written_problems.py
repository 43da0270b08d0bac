"""Reads the model-written problems in `written/`; as a program, checks the files it is given.

A story is one line, and each line after it that begins with `?` is a question and its label:

    Mia has 9 shells. [She is 7 years old.] Leo has 4 {more|fewer} than Mia.
    ? How many shells does Leo have? => {9+4|9-4}
    ? How many do they have in all? => {9+(9+4)|9+(9-4)}

`{a|b}` makes a minimal pair: all first choices go together, then all second ones. `[...]` is a
fact that no question needs, so the problem is used with and without it. A problem that has no
separate question is one line, `text => label`. A label is the exact value before any rounding, or
`none` where the text does not settle the answer.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import ExpressionError, evaluate, leaves
from wordmath.datasets.labelled import NO_ANSWER
from wordmath.text.reader import read

COMMON_KNOWLEDGE = frozenset(
    map(Fraction, "0 1 2 3 4 5 6 7 8 9 10 12 16 24 25 30 36 52 60 90 100 180 360 365".split())
) | {Fraction(1000), Fraction(3600), Fraction(10000), Fraction("3.14")}
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_ASIDE = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True)
class WrittenProblem:
    place: str
    """The file and the line of its label."""
    text: str
    text_with_asides: str
    expression: str


def read_written(path: Path) -> Iterator[WrittenProblem]:
    story = ""
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("?"):
            line = f"{story}{' ' * story[-1:].isascii()}{line[1:].strip()}"
        else:
            story = line.strip()
        for wording in _choices(line) if "=>" in line else ():
            text, _, expression = wording.rpartition("=>")
            without, with_asides = (
                " ".join(_ASIDE.sub(kept, text).split()) for kept in ("", r"\1")
            )
            yield WrittenProblem(f"{path.name}:{number}", without, with_asides, expression.strip())


def _choices(line: str) -> Iterator[str]:
    pieces = _CHOICE.split(line)
    pieces_choices = [piece.split("|") if i % 2 else [piece] for i, piece in enumerate(pieces)]
    for index in range(max(map(len, pieces_choices))):
        yield "".join(choices[min(index, len(choices) - 1)] for choices in pieces_choices)


def fault(problem: WrittenProblem) -> str | None:
    """Why its label cannot be right, as far as arithmetic can tell."""
    if problem.expression == NO_ANSWER:
        return None
    try:
        tree = parse(problem.expression)
        value = evaluate(tree)
    except ExpressionError as error:
        return str(error)
    amounts = {abs(operand.amount) for operand in read(problem.text).operands}
    known = amounts.union(COMMON_KNOWLEDGE, *(amount.as_integer_ratio() for amount in amounts))
    if missing := [leaf.value for leaf in leaves(tree) if leaf.value not in known]:
        return f"{missing[0]} is not in the text"
    if value < 0 and not re.search(r"°|degrees|below|negative|-\d|零下|℃", problem.text):
        return f"the answer is {value}"
    return None


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        problems = list(read_written(path))
        for problem in problems:
            if reason := fault(problem):
                print(f"{problem.place}: {reason}: {problem.expression}")
        print(f"{path.name}: {len(problems)} problems")


if __name__ == "__main__":
    main()
