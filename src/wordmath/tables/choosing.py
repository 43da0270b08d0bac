"""Which columns hold the problem, its key and its id. What a file leaves open is asked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordmath.tables import looks, ours
from wordmath.tables.cells import shown
from wordmath.tables.columns import (
    UNREAD,
    Layout,
    named,
    option_columns,
    plain,
    role_of,
    with_role,
)
from wordmath.tables.options import Option, names_one
from wordmath.tables.rows import Row

_STEMS = ("stem", "题干", "题目")


@dataclass
class Choice:
    """For each field its columns, of which a row fills at most one."""

    text: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    """All of these go before the text."""
    answer: list[str] = field(default_factory=list)
    id: list[str] = field(default_factory=list)
    equation: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    picture: list[str] = field(default_factory=list)
    tolerance: list[str] = field(default_factory=list)
    option_columns: dict[str, str] = field(default_factory=dict)
    by_content: list[str] = field(default_factory=list)
    """The fields that no heading named."""
    open: dict[str, list[str]] = field(default_factory=dict)
    """The fields that the user must settle, each with the columns that it could be."""


def choose(
    columns: Sequence[str], sample: Sequence[Row], rows: Callable[[], Iterable[Row]], layout: Layout
) -> Choice:
    earlier = ours.earlier_keys(columns) | {UNREAD}
    names = [name for name in columns if name not in earlier and not name.startswith(ours.PREFIX)]
    cells = _Cells(names, sample, rows)
    choice = Choice(
        id=(layout.id and named(layout.id, names)) or with_role("id", names),
        equation=with_role("equation", names),
        options=with_role("options", names),
        picture=with_role("picture", names),
        tolerance=with_role("tolerance", names),
        option_columns=option_columns(names),
    )
    _choose_text(choice, cells, layout)
    if set(choice.text) & set(choice.option_columns.values()):
        choice.option_columns = {}
    _choose_answer(choice, cells, layout)
    if not _are_options(choice, sample):
        choice.option_columns = {}
    return choice


def _are_options(choice: Choice, sample: Sequence[Row]) -> bool:
    """Columns named a and b may also hold the key, or the numbers of a templated problem."""
    names = list(choice.option_columns.values())
    if set(choice.answer) & set(names):
        return False
    if not names or len(plain(names[0])) > 1:
        return True
    if not choice.answer:
        return names[0].isupper()
    rows = [row.cells for row in sample if shown(row.cells.get(names[0])).strip()]
    fitting = sum(
        names_one(shown(row.get(choice.answer[0])), [Option(shown(row.get(n))) for n in names])
        for row in rows
    )
    return names[0].isupper() or fitting * 2 >= len(rows)


@dataclass(frozen=True)
class _Cells:
    names: list[str]
    sample: Sequence[Row]
    rows: Callable[[], Iterable[Row]]

    def of(self, name: str) -> list[Any]:
        return [row.cells[name] for row in self.sample if shown(row.cells.get(name)).strip()]

    def share(self, name: str, test: Callable[[Any], bool]) -> float:
        cells = self.of(name)
        return sum(map(test, cells)) / max(len(cells), 1)

    def compete(self, names: list[str]) -> bool:
        """Some row fills two of these columns."""
        return len(names) > 1 and any(
            sum(bool(shown(row.cells.get(name)).strip()) for name in names) > 1
            for row in self.rows()
        )

    def is_before(self, name: str, other: str) -> bool:
        return self.names.index(name) < self.names.index(other)


def _choose_text(choice: Choice, cells: _Cells, layout: Layout) -> None:
    if layout.text and (found := named(layout.text, cells.names)):
        choice.text = found
    elif layout.text and all(parts := [named(p, cells.names) for p in layout.text.split("+")]):
        choice.story, choice.text = [part[0] for part in parts[:-1]], parts[-1]
    else:
        _find_text(choice, cells)
    if cells.compete(choice.text):
        choice.open["text"], choice.text = choice.text, []


def _find_text(choice: Choice, cells: _Cells) -> None:
    texts = with_role("text", cells.names)
    numbers = [name for name in texts if cells.share(name, lambda c: shown(c).isdigit()) == 1]
    choice.text = [name for name in texts if name not in numbers] or texts
    stories = [n for n in with_role("story", cells.names) if cells.share(n, _is_sentence) > 0.5]
    if len(choice.text) == 2:  # a stem that asks nothing, and a question
        stem, question = sorted(choice.text, key=lambda name: cells.share(name, _has_question_mark))
        is_stem = plain(stem) in _STEMS and cells.share(stem, looks.is_statement) > 0.5
        if is_stem and cells.share(stem, _has_question_mark) == 0 and plain(question) not in _STEMS:
            choice.text, stories = [question], [*stories, stem]
    has_problems = any(_may_be_a_problem(cell) for name in choice.text for cell in cells.of(name))
    if not has_problems and not (choice.text and stories) and (found := _text_by_content(cells)):
        choice.text, choice.by_content = found, ["text"]
    choice.story = [name for name in stories if name not in choice.text]


def _has_question_mark(cell: Any) -> bool:
    return "?" in shown(cell) or "？" in shown(cell)


def _is_sentence(cell: Any) -> bool:
    return looks.is_prose(cell) or shown(cell).rstrip().endswith((".", "。", ",", "，"))


def _may_be_a_problem(cell: Any) -> bool:
    return looks.is_problem(cell) or looks.is_prose(cell) or _has_question_mark(cell)


def _text_by_content(cells: _Cells) -> list[str]:
    names = [name for name in cells.names if role_of(name) in (None, "story")]
    if asking := [name for name in names if cells.share(name, looks.asks) > 1 / 3]:
        before = cells.names[: cells.names.index(asking[0])][-1:]
        may_start_it = [
            name
            for name in before
            if not role_of(name) and cells.share(name, looks.is_statement) > 0.5
        ]
        return may_start_it + asking
    if sums := [name for name in names if cells.share(name, looks.is_sum) > 0.5]:
        return sums
    keys = [name for name in cells.names if cells.share(name, looks.is_key) > 0.5]
    return [
        name
        for name in names
        if cells.share(name, looks.is_statement) > 0.5 and keys and cells.is_before(name, keys[-1])
    ]


def _choose_answer(choice: Choice, cells: _Cells, layout: Layout) -> None:
    taken = {*choice.text, *choice.story, *choice.open.get("text", ())}
    if layout.answer and (found := named(layout.answer, cells.names)):
        choice.answer = found
    else:
        taken |= {*choice.option_columns.values(), *(choice.id if layout.id else ())}
        _find_answer(choice, cells, [name for name in cells.names if name not in taken])
    if cells.compete(choice.answer):
        choice.open["answer"], choice.answer = choice.answer, []


def _find_answer(choice: Choice, cells: _Cells, names: list[str]) -> None:
    def holds_ids(name: str) -> bool:
        is_first = all(cells.is_before(name, text) for text in choice.text)
        return is_first and looks.are_ids(cells.of(name))

    moved = [name for name in names if name in ("input_answer", "input_key")]  # by an earlier run
    answers = with_role("answer", names) + moved
    is_only_key = [plain(name) for name in answers] == ["key"]
    if is_only_key and len(cells.of(answers[0])) > 2 and holds_ids(answers[0]):
        choice.id, answers = choice.id or answers, []
    results = [name for name in with_role("result", names) if cells.share(name, _may_be_a_key)]
    if found := answers or results:
        choice.answer = found
        return
    unknown = [
        name for name in names if not role_of(name) and cells.share(name, looks.is_key) > 0.5
    ]
    ids = [name for name in unknown if holds_ids(name)]
    keys = [name for name in unknown if name not in ids]
    if choice.by_content:
        choice.id = choice.id or ids[:1]
    is_last = len(keys) == 1 and all(cells.is_before(text, keys[0]) for text in choice.text)
    if choice.by_content and is_last and not looks.count_up(cells.of(keys[0])):
        choice.answer, choice.by_content = keys, ["text", "answer"]
    elif keys:
        choice.open["answer"] = keys


def _may_be_a_key(cell: Any) -> bool:
    """Not so a column `correct` that says whether somebody's answer was."""
    return not isinstance(cell, bool) and shown(cell).casefold() not in (
        "true",
        "false",
        "yes",
        "no",
    )
