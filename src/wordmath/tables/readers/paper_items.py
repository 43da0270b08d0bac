"""The problems of a paper, each with its answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from wordmath.tables.cells import with_objects
from wordmath.tables.readers import paper_lines as marks
from wordmath.tables.readers.omml import without_brackets
from wordmath.tables.rows import Row


@dataclass
class Item:
    """A problem, or an entry in the list of answers."""

    line: int
    number: int
    section: str
    run: int
    """How often the numbers have started again before it."""
    in_brackets: bool = False
    parts: dict[str, list[str]] = field(default_factory=dict)
    """The lines of its text, its answer, its working and its explanation."""
    open_part: str = "text"

    def add(self, text: str) -> None:
        if marks.is_sub_question(text):
            self.open_part = "text"
        for part, piece in marks.labelled_pieces(text):
            if not (self.open_part == "explanation" and "answer" in self.parts):
                self.open_part = part or self.open_part  # an explanation may end in 答：…
            if piece := piece.strip():
                self.parts.setdefault(self.open_part, []).append(piece)

    def part(self, name: str) -> str:
        return "\n".join(self.parts.get(name, ()))


def give_out(answers: Sequence[Item], problems: Sequence[Item]) -> None:
    """By number; where the numbers start again, by section or else by their order."""
    if not problems or not answers:
        return
    first_run = problems[0].run
    ways: list[Callable[[Item, int], object]] = [
        lambda item, _: item.number,
        lambda item, _: (item.section, item.number),
    ]
    if problems[-1].run - first_run == answers[-1].run:
        ways.append(lambda item, first: (item.run - first, item.number))
    if [a.number - len(problems) for a in answers] == [p.number for p in problems]:
        for answer in answers:  # one list in Word, which goes on counting
            answer.number -= len(problems)
    for place in ways:
        asked = Counter(place(problem, first_run) for problem in problems)
        given = Counter(place(answer, 0) for answer in answers)
        by_place = {place(answer, 0): answer for answer in answers}
        for problem in problems:
            own = place(problem, first_run)
            if asked[own] == given[own] == 1 and "answer" not in problem.parts:
                parts = by_place[own].parts
                key = parts.get("answer") or parts.get("text", [])
                problem.parts = parts | problem.parts | {"answer": key}


def rows_of(problems: Sequence[Item]) -> Iterator[Row]:
    has_answers = False
    for item in problems:
        if not item.part("answer") and (filled := marks.filled_in(item.part("text"))):
            item.parts |= {"text": [filled[0]], "answer": [filled[1]]}
        if not item.part("answer"):
            item.parts["answer"] = item.parts.pop("working", [])
        has_answers = has_answers or bool(item.part("answer"))
    for item in problems:
        cells = {"id": str(item.number), "text": with_objects(item.part("text"))}
        if has_answers:
            cells["answer"] = as_cell(item.part("answer"))
        if item.section:
            cells["section"] = item.section
        for name in ("working", "explanation"):
            if item.part(name):
                cells[name] = with_objects(item.part(name))
        yield Row(cells, item.line)


def as_cell(text: str) -> str:
    return with_objects(without_brackets(text))
