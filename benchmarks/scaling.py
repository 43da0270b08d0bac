"""The time and memory that `check` spends on files as a bank grows."""

import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import docx
import openpyxl
from common import WORDMATH, publish, timed, write_rows

from wordmath.files import write_json

SIZES = 20_000, 200_000
METHOD = (
    "`wordmath check` from file to file. This measures the handling of files, and not solving: "
    "each problem is six characters with no quantity, which the solver refuses at once. CPU "
    "seconds include starting the program, and memory is its peak resident size. An xls sheet "
    "holds only 65,536 rows, and was not run."
)
Rows = Sequence[tuple[str, int]]
_LETTERS = str.maketrans("0123456789", "甲乙丙丁戊己庚辛壬癸")
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def write_table(path: Path, rows: Rows) -> None:
    write_rows(path, ["text", "answer"], rows)


def write_nested(path: Path, rows: Rows) -> None:
    records = [{"question": text, "answer": key} for text, key in rows]
    units = [{"questions": records[start : start + 100]} for start in range(0, len(rows), 100)]
    write_json(path, {"units": units})


def write_xlsx(path: Path, rows: Rows) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("text", "answer"), *rows]:
        sheet.append(row)
    book.save(path)


def write_ods(path: Path, rows: Rows) -> None:
    cell = "<t:table-cell><x:p>{}</x:p></t:table-cell>"
    row = f"<t:table-row>{cell}{cell}</t:table-row>"
    table = "".join(row.format(*cells) for cells in [("text", "answer"), *rows])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f'<document-content xmlns="{_OPEN_DOCUMENT}:office:1.0" '
            f'xmlns:t="{_OPEN_DOCUMENT}:table:1.0" xmlns:x="{_OPEN_DOCUMENT}:text:1.0"><body>'
            f'<spreadsheet><t:table t:name="a">{table}</t:table></spreadsheet></body>'
            "</document-content>",
        )


def paper(rows: Rows) -> Iterable[str]:
    return (f"{number}. {text} 答案：{key}" for number, (text, key) in enumerate(rows, 1))


def write_docx(path: Path, rows: Rows) -> None:
    document = docx.Document()
    last = document.add_paragraph()
    for line in paper(rows):
        last.insert_paragraph_before(line)  # add_paragraph looks through all that are there
    document.save(str(path))


def write_markdown(path: Path, rows: Rows) -> None:
    path.write_text("\n".join(paper(rows)), "utf-8")


def write_gift(path: Path, rows: Rows) -> None:
    path.write_text("".join(f"{text}{{#{key}}}\n\n" for text, key in rows), "utf-8")


def write_moodle(path: Path, rows: Rows) -> None:
    question = (
        '<question type="numerical"><questiontext><text>{}</text></questiontext>'
        '<answer fraction="100"><text>{}</text></answer></question>\n'
    )
    path.write_text(f"<quiz>{''.join(question.format(*row) for row in rows)}</quiz>", "utf-8")


FORMATS: list[tuple[str, Callable[[Path, Rows], None], str]] = [
    ("csv", write_table, "csv"),
    ("jsonl", write_table, "jsonl"),
    ("json", write_nested, "csv"),
    ("xlsx", write_xlsx, "xlsx"),
    ("ods", write_ods, "csv"),
    ("docx", write_docx, "csv"),
    ("md", write_markdown, "csv"),
    ("gift", write_gift, "csv"),
    ("xml", write_moodle, "csv"),
]


def measure(kind: str, write: Callable[[Path, Rows], None], to: str, size: int) -> dict[str, Any]:
    rows = [(f"{n:06}".translate(_LETTERS), n % 97) for n in range(size)]
    with TemporaryDirectory() as folder:
        source, target = Path(folder, f"bank.{kind}"), Path(folder, f"checked.{to}")
        write(source, rows)
        usage = timed(*WORDMATH, "check", source, "--output", target)
    assert f"{size} rows: 0 agrees, 0 disagrees, {size} unsure" in usage.messages, usage.messages
    result = {"input": kind, "output": to, "rows": size}
    return result | {"CPU seconds": round(usage.cpu_seconds, 1), "MB": usage.megabytes}


def main() -> None:
    publish("Large banks", METHOD, [measure(*form, size) for form in FORMATS for size in SIZES])


if __name__ == "__main__":
    main()
