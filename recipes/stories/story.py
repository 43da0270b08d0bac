"""A story: quantities, the relations between them, and ways to state or ask for each.

In a `.stories` file, blank lines part the stories. One begins with its weight, whether its facts
may be reordered, and its relations; each other line belongs to a quantity:

    3 ordered: start = left + lost
    start: {A} had # {things}.
    start~ {A} had some {things}.
    start? How many {things} did {he} have at first?

`~` mentions it without its number, and `[lost]` in any line is that quantity's number. A line
that begins with `>` sets the scene. A name's first letters give its range (see `_draw`), unless a
relation defines it.
"""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from wordmath.arithmetic.parsing import parse_value
from wordmath.arithmetic.printing import spell

NAME = re.compile("[a-z_]+")
_FRACTIONS = "1/2 1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 1/6 5/6 1/8 3/8 1/10".split()


@dataclass(frozen=True)
class Story:
    weight: float
    ordered: bool
    relations: list[str]
    """In each, a name stands once, and the left one is defined by those that come before."""
    scenes: list[str] = field(default_factory=list)
    lines: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """For each quantity, in the order of telling, its lines by their mark."""

    def draw(self, rng: random.Random) -> dict[str, Fraction]:
        """Positive values that satisfy the relations, whole or in cents."""
        for _ in range(10_000):
            top = rng.choice((9, 9, 20, 20, 50, 99, 99, 500))
            values: dict[str, Fraction] = {}
            defined = dict(relation.split(" = ") for relation in self.relations)
            for name in NAME.findall(" ".join([*defined.values(), *self.lines])):
                if name not in defined:
                    values.setdefault(name, _draw(name, top, rng))
            for name, formula in defined.items():
                values[name] = parse_value(substitute(formula, values))
                if values[name] <= 0 or (values[name].denominator > 1 and not _may_split(name)):
                    break
            else:
                return values
        raise ValueError(f"no values fit {self.relations}")


def substitute(formula: str, values: dict[str, Fraction] | dict[str, str]) -> str:
    def written(name: re.Match[str]) -> str:
        value = values[name[0]]
        return f"({value if isinstance(value, str) or name[0][:4] == 'part' else spell(value)})"

    return NAME.sub(written, formula)


def _may_split(name: str) -> bool:
    return name.startswith(("cash", "size", "part", "pct"))


def _draw(name: str, top: int, rng: random.Random) -> Fraction:
    if name.startswith("n_"):
        return Fraction(rng.randint(2, 12 if top > 20 else 9))
    if name.startswith("times"):
        return Fraction(rng.choice((2, 2, 2, 3, 3, 4, 5, 6, 7, 8)))
    if name.startswith("pct"):
        return Fraction(5 * rng.randint(1, 16), 100)
    if name.startswith("part"):
        return Fraction(rng.choice(_FRACTIONS))
    if _may_split(name) and top in (20, 50):
        return Fraction(rng.randint(2, 10 * top), 20)
    return Fraction(rng.randint(2, top))


def read_stories(paths: Iterable[Path]) -> list[Story]:
    stories = []
    for block in (b for path in paths for b in path.read_text("utf-8").strip().split("\n\n")):
        header, *lines = block.splitlines()
        weight, order, relations = header.split(" ", 2)
        story = Story(float(weight), order == "ordered:", relations.split("; "))
        for line in lines:
            label, sentence = line.split(" ", 1)
            if label == ">":
                story.scenes.append(sentence)
            else:
                story.lines.setdefault(label[:-1], {}).setdefault(label[-1], []).append(sentence)
        stories.append(story)
    return stories
