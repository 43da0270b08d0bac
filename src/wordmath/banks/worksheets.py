"""Practice problems as a new bank, which `check` and the page can read."""

import csv
from collections.abc import Sequence
from pathlib import Path

from wordmath.banks.writing import FORMATS, encoded
from wordmath.errors import WordmathError
from wordmath.files import atomic
from wordmath.tables.cells import guarded_from_dates, to_json
from wordmath.teaching.practising import PracticeProblem

_COLUMNS = ("id", "text", "answer", "working")
_WIDTHS = (6, 80, 14, 40)


def write_worksheet(path: Path, problems: Sequence[PracticeProblem]) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise WordmathError(f"{path}: the output must end in .jsonl, .csv or .xlsx")
    rows = [_row(problem) for problem in problems]
    with atomic(path) as temporary:
        if kind == "jsonl":
            lines = [to_json(dict(zip(_COLUMNS, row, strict=True))) + "\n" for row in rows]
            temporary.write_bytes(encoded("".join(lines)))
        elif kind == "csv":
            _write_csv(temporary, rows)
        else:
            _write_workbook(temporary, rows)


def _row(problem: PracticeProblem) -> list[str]:
    working = "\n".join(step.text for part in problem.parts for step in part.steps)
    return [str(problem.id), problem.text, problem.answer_text or "", working]


def _write_csv(path: Path, rows: list[list[str]]) -> None:
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        cells = [[guarded_from_dates(cell) for cell in row] for row in rows]
        csv.writer(file).writerows([_COLUMNS, *cells])


def _write_workbook(path: Path, rows: list[list[str]]) -> None:
    from wordmath.tables.xlsx.editor import Editor, NewSheet
    from wordmath.tables.xlsx.styles import Cell, Look

    heading = {place: Cell(name, Look(is_bold=True)) for place, name in enumerate(_COLUMNS)}
    as_text = Look(number_format="@")
    cells = [{place: Cell(text, as_text) for place, text in enumerate(row)} for row in rows]
    editor = Editor.blank()
    editor.add_sheet("practice", NewSheet([heading, *cells], _WIDTHS))
    with path.open("wb") as file:
        editor.save(file)
