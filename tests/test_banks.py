import csv
import datetime
import io
import json
import sys
import zipfile

import openpyxl
import pytest
from banks import BANK, OIL, PENS, VERDICTS, as_csv, as_jsonl, as_xlsx, read_jsonl

from wordmath.tables import grid, records
from wordmath.tables.readers import opening

TITLED = [["三年级题库"], [], BANK[0], *BANK[1:3], [], ["", "", "", ""], *BANK[3:]]
SAVED = {
    "bank.csv": as_csv(BANK),
    "gb.csv": as_csv(TITLED, "gb18030"),
    "semicolons.csv": as_csv(BANK, "utf-8-sig", delimiter=";"),
    "unicode.txt": as_csv(BANK, "utf-16", delimiter="\t"),
    "bank.jsonl": as_jsonl(BANK),
    "bank.xlsx": as_xlsx(说明=[["请勿修改"]], 题库=TITLED),
}


@pytest.fixture
def run(cli, toy_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, name, content, output, *options):
        (tmp_path / name).write_bytes(content)
        source = [name] if command == "check" else ["--input", name]
        model = "--model", toy_model, "--min-confidence", 0
        return cli(command, *source, "--output", output, *model, *options)

    return run


@pytest.mark.parametrize("name", SAVED)
def test_every_saved_form_gives_the_same_verdicts(name, run, tmp_path):
    outcome = run("check", name, SAVED[name], "out.jsonl")
    assert outcome.status == 1
    assert "4 rows: 1 agrees, 1 disagrees, 1 unsure, 1 unreadable" in outcome.err
    rows = read_jsonl(tmp_path / "out.jsonl")
    assert [row["verdict"] for row in rows] == VERDICTS
    assert [[row[name] for name in BANK[0]] for row in rows] == BANK[1:]
    assert [(row["id"], row["key"]) for row in rows] == [(r[0], r[2]) for r in BANK[1:]]


def test_csv_keeps_columns_and_defuses_formulas_and_can_be_checked_again(run, tmp_path):
    run("check", "bank.csv", as_csv(BANK), "out.csv")
    written = (tmp_path / "out.csv").read_bytes()
    header, *rows = csv.reader(io.StringIO(written.decode("utf-8-sig")))
    assert header[:7] == [*BANK[0], "wordmath_verdict", "wordmath_status", "wordmath_answer"]
    assert [row[3] for row in rows] == ["'=1+1", "'@who", "'-3/4", "-5"]
    assert [row[4] for row in rows] == VERDICTS
    run("check", "again.csv", written, "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == written


def test_xlsx_marks_rows_and_keeps_text_and_formats(run, tmp_path):
    share, date = (37.5, "0%"), datetime.datetime(2026, 3, 4)
    rows = [*BANK, [7, OIL, share, "#N/A"], [8, OIL, date, "<r>x</r>"], [9, OIL, 37.5]]
    run("check", "bank.xlsx", as_xlsx(a=rows), "out.xlsx")
    _, *cells = openpyxl.load_workbook(tmp_path / "out.xlsx")["a"].iter_rows()
    assert [row[4].value for row in cells] == [*VERDICTS, "agrees", "unreadable", "agrees"]
    assert [bool(row[4].fill.fill_type) for row in cells] == [r[4].value != "agrees" for r in cells]
    notes = [(row[3].value, row[3].data_type) for row in cells[:6]]
    assert notes == [(row[3], "s") for row in rows[1:7]]
    assert (cells[4][2].value, cells[4][2].number_format) == share
    assert cells[5][2].value == date
    assert "日期" in cells[5][-1].value


@pytest.mark.parametrize("output", ["out.xlsx", "out.csv", "out.jsonl"])
def test_odd_cells_survive_the_round_trip(output, run, tmp_path):
    odd = ["\x01\r_x0041_", "=cmd|' /C calc'!A0", 10**20 + 1, {"a": [1.5]}]
    rows = [["text", "odd", "status"], *([PENS, value, "draft"] for value in odd)]
    assert run("solve", "in.jsonl", as_jsonl([*rows, ["\ud800", 1, ""]]), output).status == 0
    *found, _ = records.read_records(tmp_path / output)
    as_text = [*odd[:2], str(odd[2]), json.dumps(odd[3])]
    as_text[0] = odd[0].replace("\r", "\n") if output == "out.csv" else odd[0]
    assert [record.cells["odd"] for record in found] == (odd if "json" in output else as_text)
    assert found[0].cells["status"] == "draft"


def test_a_bad_row_costs_only_itself(run, tmp_path):
    texts = [PENS, "", PENS * 100_000, None, 5, PENS]
    lines = as_jsonl([["id", "text"], *enumerate(texts)]).splitlines()
    lines[4:4] = [b'{"id": "cut', b'{"text": "x", "deep": ' + b"[" * 40 + b"]" * 40 + b"}"]
    assert run("solve", "in.jsonl", b"\n".join(lines), "out.jsonl").status == 0
    rows = read_jsonl(tmp_path / "out.jsonl")
    assert [row["status"] for row in rows] == ["solved", *["refused"] * 6, "solved"]
    assert [row["id"] for row in rows] == [0, 1, 2, 3, "5", "6", 4, 5]
    assert rows[4]["unread"] == '{"id": "cut'
    assert "nested more than 32" in rows[5]["reason"]


def test_plain_text_from_standard_input_to_standard_output(cli, toy_model, monkeypatch):
    text = f'题目\r\n{PENS}\r\n\r\n"{OIL.replace("，", ",")}\r\n{PENS}\t48\r\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("gbk"))))
    outcome = cli("solve", "--input", "-", "--output", "-", "--model", toy_model)
    rows = [json.loads(line) for line in outcome.out.splitlines()]
    assert [row["answer"] for row in rows] == ["48", "75/2", None]
    assert "no header" in rows[2]["reason"]


def test_columns_and_sheets_can_be_chosen(run, tmp_path):
    book = as_xlsx(上=[["甲", "乙"], [OIL, 1]], 下=[["丙", "甲", "乙", "答案"], ["x", PENS, 48, 0]])
    options = "--text-column", "甲", "--answer-column", "乙", "--id-column", "丙"
    assert "2 rows" in run("check", "b.xlsx", book, "o.jsonl", *options).err
    assert run("check", "b.xlsx", book, "o.jsonl", *options, "--sheet", "下").status == 0
    assert [(r["id"], r["verdict"]) for r in read_jsonl(tmp_path / "o.jsonl")] == [("x", "agrees")]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 200_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        ("b.csv", as_csv(BANK), ["./b.csv"], "overwrite the input"),
        ("b.csv", as_csv(BANK), ["out.pdf"], "must be a .jsonl, .csv or .xlsx"),
        ("b.csv", as_csv(BANK), ["o.csv", "--id-column", "号"], "no column or key is named 号"),
        ("b.csv", as_csv(row[:2] for row in BANK), ["o.csv"], "--answer-column"),
        ("b.csv", as_csv(BANK[1:]), ["o.csv"], "column 1 or column 3"),
        ("b.csv", as_csv([["text", *range(1001)], [1]]), ["o.csv"], "1,000 columns"),
        ("b.csv", b"text\n" * 30_000, ["o.csv"], "larger than"),
        ("b.csv", as_csv(BANK[:1]), ["o.csv"], "has no rows"),
        ("b.xls", b"\xd0\xcf\x11\xe0", ["o.csv"], "damaged Excel 97-2003"),
        ("b.xlsx", as_xlsx(a=BANK)[:900], ["o.csv"], "damaged"),
        ("b.xlsx", bomb(), ["o.csv"], "unpacked, it is larger"),
        ("b.xlsx", as_xlsx(a=BANK * 9), ["o.csv"], "more than 100 cells"),
        ("b.xlsx", as_xlsx(a=BANK), ["o.csv", "--sheet", "z"], "unknown sheet 'z'"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refused_file_is_named_and_nothing_is_written(
    name, content, arguments, message, run, tmp_path, monkeypatch
):
    monkeypatch.setattr(opening, "MAX_BYTES", 100_000)
    monkeypatch.setattr(grid, "MAX_CELLS", 100)
    outcome = run("check", name, content, *arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: content}


def test_a_workbook_can_be_scored(cli, toy_model, tmp_path):
    (tmp_path / "b.xlsx").write_bytes(SAVED["bank.xlsx"])
    outcome = cli("evaluate", toy_model, "--dataset", tmp_path / "b.xlsx", "--json")
    assert json.loads(outcome.out)["right"] == "1000"
