"""Small question banks, and a solver whose answers are known."""

import csv
import io
import json
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from wordmath import Solution, WordmathError
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank

CASES = Path(__file__).parent / "cases" / "files"
PEARS = "56个梨平均分给8人，每人几个？"
PENS = "每盒有8支笔，买了6盒，一共多少支？"
OIL = "一桶油重50千克，用去25%，还剩多少千克？"
BANK = [
    ["题号", "题目", "答案", "备注"],
    ["a", PENS, "48支", "=1+1"],
    ["b", OIL, "36", "@who"],
    ["c", "今天天气怎么样？", "3", "-3/4"],
    ["d", PENS, "略", "-5"],
]
VERDICTS = ["agrees", "disagrees", "unsure", "unreadable"]


def solution(answer, unit=None, status="solved", text=None):
    return Solution(status=status, answer=Fraction(answer), answer_text=text or answer, unit=unit)


def as_csv(rows, encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_jsonl(rows):
    return "".join(json.dumps(dict(zip(rows[0], r, strict=True))) + "\n" for r in rows[1:]).encode()


def as_xlsx(**sheets):
    """A cell is a value, or a value and its number format."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, given in enumerate(row, 1):
                value, looks = given if isinstance(given, tuple) else (given, None)
                cell = sheet.cell(number, column, value)
                cell.number_format = looks or cell.number_format
                if isinstance(value, str):
                    cell.data_type = "s"
    book.save(file)
    return file.getvalue()


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def opened(content, name="bank", **choices):
    """A bank in which nothing is left open. `content` may be text."""
    bank = Bank(content.encode() if isinstance(content, str) else content, name, Layout(**choices))
    bank.require(keys=any(sheet.has_keys or sheet.choice.open for sheet in bank.sheets))
    return bank


def keyed(content, name="bank", **choices):
    return [(record.text, record.answer) for record in opened(content, name, **choices)]


def refusal(content, name="bank", **choices):
    with pytest.raises(WordmathError) as caught:
        opened(content, name, **choices).require(keys=True)
    return caught.value


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(content, change):
    """An archive whose XML parts have gone through `change(name, text)`."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in parts_of(content).items():
            is_xml = name.endswith((".xml", ".rels"))
            archive.writestr(name, change(name, data.decode()) if is_xml else data)
    return file.getvalue()
