"""What a check says of a whole bank. Exact rules answer these problems, so no weights matter."""

import csv
import random

import openpyxl
import pytest
from banks import as_csv, as_jsonl, as_xlsx

from wordmath import Solver
from wordmath.banks.findings import MAX_LISTED
from wordmath.banks.judging import judge
from wordmath.banks.results import Results
from wordmath.tables.records import Bank

SUMS = [(f"{11 * n}加{n + 3}等于多少？", str(12 * n + 3)) for n in range(1, 13)]
TEXTS, KEYS = (list(column) for column in zip(*SUMS, strict=True))


def findings(texts, keys):
    content = as_csv([["题目", "答案"], *zip(texts, keys, strict=True)])
    judge(Solver.load(), Bank(content, "bank.csv"), results := Results(checking=True))
    return [note.text() for note in results.findings]


def test_keys_shifted_by_a_row_are_pointed_out_with_their_rows():
    (up,) = findings(TEXTS, [*KEYS[:4], *KEYS[5:10], "1", *KEYS[10:]])
    assert up.startswith("from row 6 to row 10, the keys seem shifted up by a row: 5 ")
    (down,) = findings(TEXTS, ["", *KEYS[:5], "1", *KEYS[6:-1]])
    assert down.startswith("from row 3 to row 13, the keys seem shifted down by a row: 10 ")


def test_right_keys_swapped_keys_and_random_keys_are_no_shift():
    assert not findings(TEXTS, KEYS)
    assert not findings(TEXTS, [KEYS[1], KEYS[0], *KEYS[2:]])
    assert not findings(TEXTS, random.Random(1).choices(KEYS, k=len(KEYS)))


def test_shifted_letters_are_found_too():
    letters = list("ACBDADCBACDB")
    texts = [
        text + " ".join(f"{own}.{int(key) + ord(own) - ord(letter)}" for own in "ABCD")
        for text, key, letter in zip(TEXTS, KEYS, letters, strict=True)
    ]
    assert not findings(texts, letters)
    assert "shifted up" in findings(texts, [*letters[1:], "A"])[0]


@pytest.mark.parametrize(
    ("text", "key", "differs"),
    [
        ("7. 11加4 等于多少?", "16", True),
        (TEXTS[0], "十五", False),
        (TEXTS[0], "11+4=15", False),
        (TEXTS[0], "", False),
        ("1.1加4等于多少？", "16", False),
    ],
)
def test_duplicates_are_pointed_out_if_their_keys_differ(text, key, differs):
    said = "duplicates: row 2 and row 4 are the same problem, but their keys differ: 15 and 16"
    assert findings([*TEXTS[:2], text], [*KEYS[:2], key]) == [said] * differs


def test_the_findings_are_bounded():
    found = findings([TEXTS[0]] * (MAX_LISTED + 6), map(str, range(100, 106 + MAX_LISTED)))
    assert len(found) == MAX_LISTED + 1 and found[-1] == "and 5 more of that kind"


def test_a_workbook_gets_findings_and_notes_in_its_language_worst_first(cli, tmp_path):
    rows = [
        ["题目", "答案"],
        *SUMS[:2],
        ["今天天气怎么样？", "3"],
        ["3米等于多少厘米？", "300千克"],
    ]
    (tmp_path / "in.xlsx").write_bytes(as_xlsx(甲=rows, 乙=[rows[0], [TEXTS[0], "7"]]))
    done = cli("check", tmp_path / "in.xlsx", "--output", tmp_path / "out.xlsx")
    assert "row 2 of 甲 and row 2 of 乙 are the same problem" in " ".join(done.err.split())
    summary = list(openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[-1].values)
    assert "“甲”第 2 行与“乙”第 2 行题目重复，但答案不同：15 和 7" in [row[0] for row in summary]
    assert [row[-1] for row in summary[-3:]] == [
        "原答案可能是用错了运算：把 11 + 4 算成了 11 - 4",
        "原答案的数相同，但单位不是“厘米”",
        "题目中没有数量",
    ]


def test_an_english_bank_gets_english_notes_and_no_id_steers_the_terminal(cli, tmp_path):
    text = "What is 11 plus 4?"
    rows = [["id", "text", "answer"], ["a\x1b[2J", text, "15"], ["b", text, "7"]]
    (tmp_path / "in.jsonl").write_bytes(as_jsonl(rows))
    done = cli("check", tmp_path / "in.jsonl", "--output", tmp_path / "out.csv")
    assert "problem a[2J and problem b" in done.err and "\x1b[2J" not in done.err
    *_, last = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert last["wordmath_reason"].startswith("the key may come from the wrong operation")
    assert "their keys differ" in cli("check", tmp_path / "in.jsonl", "--output", "-").err
