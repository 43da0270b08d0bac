"""A paper: numbered problems, with their answers inline or in a list at the end."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from wordmath.tables import looks
from wordmath.tables.cells import OBJECT
from wordmath.tables.columns import Layout, is_text_name
from wordmath.tables.grid import grid_table
from wordmath.tables.readers import paper_lines as marks
from wordmath.tables.readers.paper_items import Item, as_cell, give_out, rows_of
from wordmath.tables.rows import Line, Row, Table


class Paragraph(NamedTuple):
    line: int
    text: str
    """One line of it, with the number that a list gives it."""
    is_heading: bool = False


class Grid(NamedTuple):
    line: int
    rows: list[list[str]]


Block = Paragraph | Grid


def gives_answers(text: str) -> bool:
    """Whether plain text is a paper, and not one problem a line."""
    lines = (line[:2000].strip() for line in text.split("\n"))
    is_numbered = False
    for line in lines:
        is_numbered = is_numbered or bool(marks.numbered(line.lstrip(OBJECT), 1))
        if is_numbered and (marks.starts_answers(line) or marks.has_answer(line)):
            return True
    return False


def paper_tables(blocks: Iterable[Block], layout_of: Callable[[str], Layout]) -> list[Table]:
    """The numbered problems, and each table that is a bank by itself."""
    paper, grids, loose = _Paper(), [], []
    for block in blocks:
        if isinstance(block, Paragraph):
            paper.add(block)
            loose.append(block)
        elif _is_bank(block, layout_of("")):
            grids.append(block)
        else:
            paper.add_grid(block)
            loose.append(Paragraph(block.line, OBJECT))
    if not paper.problems:
        paper = _unnumbered(loose, only_questions=bool(grids))
    rows = list(paper.rows())
    names = [f"table {number}" for number in range(1, len(grids) + 1)]
    names = [""] if len(grids) == 1 and not rows else names
    tables = [_grid_table(n, grid, layout_of(n)) for n, grid in zip(names, grids, strict=True)]
    return [Table("text" if grids else "", lambda: rows), *tables] if rows else tables


def _is_bank(grid: Grid, layout: Layout) -> bool:
    top = grid.rows[:3]
    has_header = any(is_text_name(cell, layout) for row in top for cell in row if len(row) > 1)
    has_problems = any(looks.is_problem(cell) for row in grid.rows[:30] for cell in row)
    has_keys = any(any(map(looks.asks, row)) and looks.is_key(row[-1]) for row in top)
    return (has_header and has_problems) or has_keys


def _grid_table(name: str, grid: Grid, layout: Layout) -> Table:
    lines = [
        Line(number, {column: as_cell(text) for column, text in enumerate(row)})
        for number, row in enumerate(grid.rows, 1)
        if any(row)
    ]
    return grid_table(name, lambda: lines, layout)


def _unnumbered(paragraphs: Sequence[Paragraph], only_questions: bool) -> "_Paper":
    """Without numbers, each paragraph is a problem, with the options and the answer under it."""
    paper = _Paper()
    for line, text, is_heading in paragraphs:
        if is_heading or not text.strip():
            continue
        last = paper.problems[-1] if paper.problems else None
        is_story = last and last.open_part == "text" and not looks.is_problem(last.part("text"))
        if last and (marks.continues(text) or (is_story and text.endswith(("?", "？")))):
            last.add(text)
        elif looks.is_problem(text) or (looks.is_statement(text) and not only_questions):
            paper.problems.append(Item(line, len(paper.problems) + 1, "", 0))
            paper.problems[-1].add(text)
    return paper


class _Paper:
    def __init__(self) -> None:
        self.problems: list[Item] = []
        self._answered = 0
        """The problems before this one belong to a paper whose answers have been given out."""
        self._answers: list[Item] | None = None
        self._open: Item | None = None
        self._section = ""
        self._is_after_label = self._has_own_labels = False

    def add(self, paragraph: Paragraph) -> None:
        line, text, is_heading = paragraph
        if not (text := text.strip()):
            return
        if text.startswith(OBJECT):  # a floating picture is often anchored before the number
            text = text.lstrip(OBJECT).lstrip() + OBJECT
        if self._is_after_label:
            self._settle_label(marks.may_start_answers(text))
        if self.problems and (rest := marks.starts_answers(text)):
            if self._open and marks.has_answer(text) and not rest[1] and not is_heading:
                self._is_after_label = True
            else:
                self._start_answers()
                self.add(Paragraph(line, rest[1]))
        elif section := marks.section(text):
            self._open, self._section = None, section[0]
            if self._answers is not None:
                self.add(Paragraph(line, section[1]))
        elif found := self._numbered(text):
            self._start(line, found)
        elif is_heading and not marks.continues(text):
            self._open, self._section = None, text
        elif self._open:
            self._open.add(text)

    def _settle_label(self, may_be_a_list: bool) -> None:
        """A bare `答案：` heads the list of answers, or else the answer of the problem above it."""
        self._is_after_label = False
        if may_be_a_list and not self._has_own_labels:
            self._start_answers()
        elif self._open:
            self._open.open_part, self._has_own_labels = "answer", True

    def _start_answers(self) -> None:
        self._answers = self._answers or []
        self._open, self._section = None, ""

    def _numbered(self, text: str) -> marks.Numbered | None:
        items = self.problems if self._answers is None else self._answers
        expected = items[-1].number + 1 if items else 1
        found = marks.numbered(text, expected, may_restart=not self._open)
        if not found or not self._open:
            return found
        is_sub_question = found.in_brackets and not self._open.in_brackets
        is_decimal = self._answers is None and re.match(r"\d+[.:]\d", text) and looks.is_key(text)
        return None if is_sub_question or is_decimal else found

    def _start(self, line: int, found: marks.Numbered) -> None:
        is_next_paper = self._answers and looks.asks(found.rest) and not self._repeats(found.rest)
        if is_next_paper and found.number == 1 and not self._open:
            self._give_out_answers()
        items = self.problems if self._answers is None else self._answers
        entries = [(found.number, found.rest)]
        if self._answers is not None or marks.is_row_of_sums(found.rest):
            entries = marks.entries(found)
        for number, text in entries:
            run = items[-1].run + (number <= items[-1].number) if items else 0
            self._open = Item(line, number, self._section, run, found.in_brackets)
            self._open.add(text)
            items.append(self._open)

    def _repeats(self, text: str) -> bool:
        """Some lists of answers give each problem again."""
        return any(text[:10] == item.part("text")[:10] for item in self.problems[self._answered :])

    def add_grid(self, grid: Grid) -> None:
        cells = [text for row in grid.rows for text in row if text.strip()]
        if self._is_after_label:
            self._settle_label(may_be_a_list=True)
        if self.problems and (entries := marks.answer_grid(grid.rows, self._answers is not None)):
            self._answers = self._answers or []
            for number, text in entries:
                self._start(grid.line, marks.Numbered(number, text))
        elif any(map(marks.lays_out_text, cells)):
            for text in "\n".join(cells).split("\n"):
                self.add(Paragraph(grid.line, text))
        elif self._open:
            self._open.add(OBJECT)  # the problem's data

    def _give_out_answers(self) -> None:
        problems, answers = self.problems[self._answered :], self._answers or []
        self._answered, self._answers = len(self.problems), None
        give_out(answers, problems)

    def rows(self) -> Iterator[Row]:
        self._give_out_answers()
        return rows_of(self.problems)
