"""A story's lines as sentences.

`(a|b)` is a choice. `{things}` is a row of that table in `words.txt`, the same throughout a story;
`{things.1}` is the row's second column, and `{things2}` another row. `{A}`, `{B}` and `{C}` are
people, and `{he}`, `{his}` and `{him}` refer to A. `#` is the number: `#%` as a percentage, `#/` as
a fraction, and `#x` as "twice" or "3 times".
"""

import random
import re
from fractions import Fraction
from pathlib import Path

from wordmath.arithmetic.printing import spell

Tables = dict[str, list[list[str]]]
Fact = tuple[str, Fraction]

ASIDE = "{aside}"
"""A fact that has nothing to do with the story."""
_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{([a-zA-Z]+)(\d?)(?:\.(\d))?\}")
_PRONOUNS = {"he": "she", "his": "her", "him": "her"}
_FRACTIONS = {"1/2": "half", "1/3": "one third", "1/4": "one fourth", "2/3": "two thirds"}


class Words:
    """The words chosen for one story."""

    def __init__(self, tables: Tables, rng: random.Random) -> None:
        self.tables, self.rng = tables, rng
        self.rows: dict[str, list[list[str]]] = {}
        self.people = dict(zip("ABC", rng.sample(tables["men"] + tables["women"], 3), strict=True))
        self.last = ""

    @staticmethod
    def read(path: Path) -> Tables:
        """A line is `name: row; row`, and a row is `column/column`."""
        tables: Tables = {}
        for line in filter(None, path.read_text("utf-8").splitlines()):
            name, rows = line.split(": ", 1)
            tables.setdefault(name, []).extend(row.split("/") for row in rows.split("; "))
        return tables

    def tell(self, facts: list[Fact], question: str, ordered: bool) -> str:
        """At times a fact moves into the question, behind an "if"."""
        sentences = [self._numbered(*fact) for fact in facts]
        movable = [i for i, (line, _) in enumerate(facts) if "#" in line]
        question = self._numbered(question, Fraction(0))
        if len(movable) > 1 and self.rng.random() < 0.3:
            fact = sentences.pop(movable[-1] if ordered else self.rng.choice(movable))[:-1]
            fact = re.sub(r"^(?:[Tt]hen|[Ll]ater|[Aa]fter that|[Bb]ut),? ", "", fact)
            if self.rng.random() < 0.7:
                question = f"If {_lower(fact)}{self.rng.choice((',', ',', ''))} {_lower(question)}"
            else:
                question = f"{question[:-1]} if {_lower(fact)}{question[-1]}"
        if len(sentences) > 1 and self.rng.random() < 0.3:
            place = self.rng.randrange(len(sentences) - 1)
            first, second = sentences[place : place + 2]
            joint = self.rng.choice((" and", " and", ", and", " and", " while" * (not ordered)))
            sentences[place : place + 2] = [f"{first[:-1]}{joint or ' but'} {_lower(second)}"]
        self.last = ""
        filled = (" ".join(_SLOT.sub(self._slot, s).split()) for s in (*sentences, question))
        return re.sub(" (?=[.,?])", "", " ".join(s[0].upper() + s[1:] for s in filled))

    def _numbered(self, line: str, value: Fraction) -> str:
        if line == ASIDE:
            (line,) = self.rng.choice(self.tables["aside"])
        while _CHOICE.search(line):
            line = _CHOICE.sub(lambda choice: self.rng.choice(choice[1].split("|")), line)
        in_words = self.rng.random() < 0.6
        forms = {
            "#%": spell(100 * value) + self.rng.choice(("%", "%", " percent")),
            "#/": _FRACTIONS.get(str(value), str(value)) if in_words else str(value),
            "#x": "twice" if value == 2 and in_words else f"{value} times",
            "#": spell(value),
        }
        return re.sub("#[%/x]?", lambda mark: forms[mark[0]], line).strip()

    def _slot(self, slot: re.Match[str]) -> str:
        name, row, column = slot[1], int(slot[2] or 1) - 1, int(slot[3] or 0)
        if name in _PRONOUNS and (self.last == "A" or (name != "he" and self.last)):
            return name if self.people["A"] in self.tables["men"] else _PRONOUNS[name]
        if name in _PRONOUNS or name in self.people:
            self.last = name if name in self.people else "A"
            return self.people[self.last][0] + "'s" * (name == "his")
        if name not in self.rows:
            self.rows[name] = self.rng.sample(self.tables[name], min(len(self.tables[name]), 3))
        return self.rows[name][row][column]


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
