"""Reading workbooks as they are shown, and giving them back."""

import datetime
import io
import re

import openpyxl
import pytest
from banks import CASES, OIL, PENS, as_csv, as_xlsx, keyed, opened, parts_of, rewritten

from wordmath import Solver
from wordmath.banks.judging import judge
from wordmath.banks.results import Results
from wordmath.banks.writing import refuse_unfit, write_bank
from wordmath.errors import TooLargeError
from wordmath.tables.columns import Layout
from wordmath.tables.records import Bank

DRAWN = (CASES / "drawn.xlsx").read_bytes()
SMALL = [["题目", "答案"], [PENS, 47], [OIL, 37.5]]


@pytest.fixture(scope="module")
def written(toy_model):
    solver = Solver.load(toy_model, min_confidence=0)

    def written(content, kind="xlsx", checking=True, decisions=None, name="bank", **choices):
        bank, results, file = opened(content, name, **choices), Results(checking), io.BytesIO()
        refuse_unfit(bank, kind)
        judge(solver, bank, results)
        write_bank(file, kind, bank, results, decisions)
        return file.getvalue()

    return written


def values(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_the_cells_show(kind):
    bank = opened((CASES / f"drawn.{kind}").read_bytes())
    records = list(bank)
    assert [(sheet.name, sheet.size) for sheet in bank.sheets] == [("上册", 8), ("下册", 2)]
    assert [r.answer for r in records[:7]] == ["47", "48", "12.50", "99", "2/3", "2026-03-04", "15"]
    assert records[1].text.endswith("m²？") and records[8].answer == "1750"
    assert any("草稿 is hidden" in note for note in bank.notes)
    assert not any("\ufffc" in str(record.cells) for record in records)
    marked = [record.id for record in records if "\ufffc" in record.text]
    if kind == "xlsx":
        assert marked == [4] and "用去了 (3/4) ，" in records[6].text and records[7].answer == "3/4"
    else:  # these have the equations as mere shapes
        assert marked == [4, 7] and records[7].key_fault == "picture_key"


def test_a_problem_with_a_picture_is_never_solved_and_never_disagrees(written):
    row = values(written(DRAWN))["上册"][6]
    assert row[2:4] == [99, "unsure"] and row[4] != "solved"


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="C2" t="e" vm="1"><v>#VALUE!</v></c>',
        '<c r="C2" t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c>',
    ],
)
def test_a_picture_in_a_cell_of_its_own_belongs_to_its_row(cell):
    def change(_, xml):
        return xml.replace('</row><row r="3"', f'{cell}</row><row r="3"')

    found = keyed(rewritten(as_xlsx(a=SMALL), change))
    assert [text for text, _ in found] == [PENS + "\ufffc", OIL]


@pytest.mark.parametrize("name", ["drawn", "formatted", "extras", "unsaved-formula", "styled-xfd"])
def test_the_same_workbook_comes_back(name, written):
    content = (CASES / f"{name}.xlsx").read_bytes()
    before, after = parts_of(content), parts_of(written(content))
    checked = [opened(content).workbook.sheets[sheet.name].part for sheet in opened(content).sheets]
    listings = ["[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"]
    changed = {part for part in before if before[part] != after[part]}
    assert changed == {*checked, *listings, "xl/styles.xml"} and len(after) == len(before) + 1
    for part in checked:
        cells = set(re.findall(rb"<c [^>]*?(?:/>|>.*?</c>)", after[part]))
        assert cells > set(re.findall(rb"<c [^>]*?(?:/>|>.*?</c>)", before[part]))
        assert after[part].split(b"</sheetData>")[1] == before[part].split(b"</sheetData>")[1]


def test_a_checked_workbook_is_read_as_it_was_before(written):
    assert keyed(written(DRAWN)) == keyed(DRAWN)


def strict(_, xml):
    xml = xml.replace(
        "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"
    )
    return xml.replace(
        "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"
    )


def prefixed(name, xml):
    if not re.fullmatch(r"xl/(worksheets/\w+|workbook|styles)\.xml", name):
        return xml
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace('xmlns="', 'xmlns:x="')


def without_references(_, xml):
    return re.sub(r'<(c|row) r="\w+"', r"<\1", xml)


@pytest.mark.parametrize("change", [strict, prefixed, without_references])
def test_workbooks_as_other_programs_write_them(change, written):
    records = list(opened(written(rewritten(as_xlsx(a=SMALL), change))))
    assert [(r.answer, r.cells["wordmath_verdict"]) for r in records] == [
        ("47", "disagrees"),
        ("37.5", "agrees"),
    ]


def test_the_summary_is_in_the_banks_language_and_lists_the_worst_first(written):
    rows = [SMALL[0], [PENS, "略"], ["今天天气怎么样？", 3], SMALL[2], SMALL[1]]
    book = openpyxl.load_workbook(io.BytesIO(written(as_xlsx(a=rows))))
    listed = list(book["wordmath 汇总"].iter_rows())[-3:]
    assert [(row[1].value, row[3].value) for row in listed] == [
        (5, "不一致"),
        (3, "不确定"),
        (2, "无法读取"),
    ]
    assert listed[0][1].hyperlink.location == "'a'!A5"
    english = as_csv([["question", "answer"], ["How many are 3 and 4 cats?", 7]])
    assert list(values(written(english))) == ["wordmath", "wordmath summary"]


@pytest.mark.parametrize("rows", [SMALL, SMALL[1:], [["题库"], *SMALL[1:]]], ids=range(3))
def test_earlier_columns_are_made_anew(rows, written):
    once = written(as_xlsx(a=rows))
    assert values(written(once)) == values(once)
    solved = values(written(once, checking=False))
    assert solved == values(written(as_xlsx(a=rows), checking=False))


def test_no_verdict_stays_in_a_sheet_that_is_left_out(written):
    once = written(as_xlsx(a=SMALL, b=SMALL))
    again = values(written(once, sheets=("b",)))
    assert again["a"] == SMALL and again["b"] == values(once)["b"]


def test_several_sheets_in_one_table(written):
    header, *rows = written(as_xlsx(a=SMALL, b=SMALL), "csv").decode().splitlines()
    assert header.endswith("wordmath_sheet") and [row[-1] for row in rows] == list("aabb")


def test_columns_can_be_chosen_for_each_sheet():
    rows = [["题目", "答案", "正确答案"], [PENS, 1, 2]]
    content = as_xlsx(a=rows, b=rows)
    error = Bank(content, "b").sheets[1].error(keys=True)
    assert (error.code, error.details["sheet"]) == ("ambiguous_answer_column", "b")
    bank = Bank(
        content, "b", per_sheet={"a": Layout(answer="答案"), "b": Layout(answer="正确答案")}
    )
    bank.require(keys=True)
    assert [record.answer for record in bank] == ["1", "2"]
    assert bank.sheets[0].first_rows(5) == [[PENS, "1", "2"]]


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_decided_key_goes_into_its_own_cell(kind, written):
    rows = [*SMALL, [OIL, (datetime.datetime(2026, 2, 3), "d-mmm")]]
    content = as_xlsx(a=rows) if kind == "xlsx" else as_csv([*SMALL, [OIL, "2026-02-03"]])
    decided = written(content, kind, decisions={0: "48", 1: "37.5", 2: "2/3"})
    for result in (decided, written(decided, kind)):
        records = list(opened(result))
        assert [record.answer for record in records] == ["48", "37.5", "2/3"]
        assert [r.cells["wordmath_verdict"] for r in records[:2]] == ["agrees", "agrees"]
        assert str(records[0].cells["wordmath_old_key"]) == "47"
        assert not records[1].cells["wordmath_old_key"] and records[2].cells["wordmath_old_key"]


def test_a_decided_letter_becomes_the_files_kind_of_index(written):
    result = written((CASES / "index-keys.json").read_bytes(), decisions={0: "D"})
    assert [record.answer for record in opened(result)] == ["D", "C", "A"]
    assert values(result)["wordmath"][1][2] == "3"


def test_a_decision_spares_the_formulas_that_were_filled_down_from_its_cell(written):
    def change(_, xml):
        xml = xml.replace("<v>47</v>", '<f t="shared" ref="B2:B3" si="0">C2+1</f><v>47</v>')
        return xml.replace("<v>37.5</v>", '<f t="shared" si="0"/><v>37.5</v>')

    result = written(rewritten(as_xlsx(a=SMALL), change), decisions={0: "48"})
    assert [row[1] for row in values(result)["a"]] == ["答案", 48, "=C3+1"]


def test_a_cell_too_long_for_xlsx_is_refused_and_kept_in_csv(written):
    content = as_csv([["text", "key", "note"], [PENS, 48, "😀" * 16_384]])
    with pytest.raises(TooLargeError, match=r"line 2, the cell in note .* CSV or JSONL"):
        written(content)
    assert ("😀" * 16_384).encode() in written(content, "csv")


def test_a_wide_and_sparse_table_does_not_balloon():
    header = as_csv([["text", "key", *(f"h{n}" for n in range(990))]])
    bank = opened(header + b"1,2\n" + b"1\n" * 6000)
    refuse_unfit(bank, "jsonl")
    assert next(iter(bank)).cells == {"text": "1", "key": "2"}
    with pytest.raises(TooLargeError, match="300 times"):
        refuse_unfit(bank, "csv")
