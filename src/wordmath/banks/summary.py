"""The sheet that counts a bank's verdicts and lists the rows to look at, worst first."""

from collections import Counter
from typing import Any, NamedTuple

from wordmath.banks.entries import Entries, Entry
from wordmath.tables import ours
from wordmath.tables.cells import OBJECT, shown
from wordmath.tables.columns import UNREAD
from wordmath.tables.xlsx.editor import MAX_ROWS, NewSheet
from wordmath.tables.xlsx.styles import Cell, Look

_COLOURS = {"disagrees": "FFC7CE", "unsure": "FFEB9C", "unreadable": "D9D9D9", "refused": "D9D9D9"}
_WIDTHS = (14, 7, 10, 12, 70, 14, 14, 24, 50)
_SHOWN = 300
_MAX_LINKS = 65_000
"""Excel allows a few more in a sheet."""


class _Words(NamedTuple):
    title: str
    total: str
    headings: tuple[str, ...]
    marks: dict[str, str]


_WORDS = {
    "en": _Words(
        "Rows to look at, worst first",
        "in all",
        (
            "sheet",
            "row",
            "number",
            "outcome",
            "wording",
            "your key",
            "our answer",
            "working",
            "why",
        ),
        {},
    ),
    "zh": _Words(
        "需要查看的题目（最可疑的在前）",
        "合计",
        ("工作表", "行号", "原编号", "结论", "原题", "原答案", "算出的答案", "计算过程", "说明"),
        {
            "agrees": "一致",
            "disagrees": "不一致",
            "unsure": "不确定",
            "unreadable": "无法读取",
            "solved": "已解出",
            "refused": "无法解答",
        },
    ),
}


def look_of(mark: str) -> Look:
    return Look(fill=_COLOURS.get(mark))


def summary_sheet(entries: Entries, language: str, only_sheet: str | None) -> NewSheet:
    """`only_sheet` is the one that all the rows are written to, if they leave their own."""
    words, results = _WORDS[language], entries.results
    counts, listed = Counter(results.counts), {}
    for index, (sheet, record) in enumerate(entries.bank.by_sheet()):
        if results.marks[index] in _COLOURS or index in entries.decisions:
            entry = entries.at(index, sheet, record)
            counts.update({entry.mark: 1})
            counts.subtract({results.marks[index]: 1})
            place = (only_sheet, index + 2) if only_sheet else (sheet.name, record.line)
            if entry.mark in _COLOURS:
                listed[index] = place, entry.mark, _facts(entry)
    bold = Look(is_bold=True)
    top = [
        [Cell(words.title, bold)],
        *(
            [Cell(words.marks.get(mark, mark), look_of(mark)), Cell(n)]
            for mark, n in counts.items()
        ),
        [Cell(words.total), Cell(len(results))],
        *([Cell(finding.text(language))] for finding in results.findings),
        [],
        [Cell(heading, bold) for heading in words.headings],
    ]
    order = [index for index in results.worst_first() if index in listed][: MAX_ROWS - len(top)]

    def row(index: int) -> list[Cell]:
        place, mark, (identifier, *facts) = listed[index]
        outcome = Cell(words.marks.get(mark, mark), look_of(mark))
        return [*map(Cell, (*place, identifier)), outcome, *map(Cell, facts)]

    rows = (dict(enumerate(cells)) for part in (top, map(row, order)) for cells in part)
    numbered = enumerate(order[:_MAX_LINKS], len(top) + 1)
    links = {(number, 1): listed[index][0] for number, index in numbered}
    return NewSheet(rows, _WIDTHS, len(top), links)


def _facts(entry: Entry) -> tuple[Any, ...]:
    record, cells = entry.record, entry.our_cells()
    text = record.text.replace(OBJECT, "") or shown(record.cells.get(UNREAD))
    own = (shown(record.id), text, entry.solution.get("key", ""))
    found = (cells[ours.PREFIX + name] for name in ("answer", "expression", "reason"))
    return *(f"{cell[:_SHOWN]}…" if len(cell) > _SHOWN else cell for cell in own), *found
