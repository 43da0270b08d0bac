"""Headers, columns and options; CSV, JSON and encodings."""

import csv
import io
import json
import random
import time

import pytest
from banks import OIL, PEARS, PENS, as_csv, as_xlsx, keyed, opened, refusal

from wordmath.tables.number_formats import show_number

ROWS = [[PENS, "48"], [OIL, "37.5"], [PEARS, "7"]]
KEYED = list(map(tuple, ROWS))
OBJECTS = [{"question": text, "answer": key} for text, key in ROWS]
NUMBERED = [[f"Q{number}", *row] for number, row in enumerate(ROWS)]
ENGLISH = [["Tom has 3 cats, and Ann has 4. How many in all?", "7"], ["What is 6, times 7?", "42"]]

GRIDS = {
    "no header": ROWS,
    "no header, ids": NUMBERED,
    "no header, rising ids": [[n, *row] for n, row in zip((101, 205, 307), ROWS, strict=True)],
    "no header, a title": [["三年级题库（共3题）"], [], *ROWS],
    "no header, a type that is a usual heading": [[*row, "应用题"] for row in ROWS],
    "unusual headings": [["内容", "数值", "年级"], *([*row, 3] for row in ROWS)],
    "a title that is a usual heading": [["应用题"], ["内容", "数值"], *ROWS],
    "a title that asks": [["求一个数的几倍是多少（三年级计算）"], ["题目", "答案"], *ROWS],
    "operands": [["question", "answer", "a", "b"], *([*row, 8, 6] for row in ROWS)],
    "letters for headings": [["A", "B"], *ROWS],
    "a note with numbers": [["本题库共30题，每题5分，请认真核对。"], ["题目", "答案"], *ROWS],
    "a problem above the header": [ROWS[0], ["题目", "答案"], *ROWS[1:]],
    "the header last": [*ROWS, ["题目", "答案"]],
    "a late header": [*([f"note {n}"] for n in range(40)), ["题目", "答案"], *ROWS],
    "the header again": [["题目", "答案"], ROWS[0], ["题目", "答案"], *ROWS[1:]],
    "a second table": [["题目", "答案"], ROWS[0], ["答案", "题干"], *(r[::-1] for r in ROWS[1:])],
    "numbers under a usual heading": [["question", "problem", "answer"], *([7, *r] for r in ROWS)],
    "titles under a usual heading": [["题目", "内容", "答案"], *(["乘法", *r] for r in ROWS)],
    "a worked solution too": [["solution", "text", "answer"], *(["1+1=2", *r] for r in ROWS)],
    "an empty rival": [["question", "answer", "key"], *([*row, ""] for row in ROWS)],
}


@pytest.mark.parametrize("name", GRIDS)
def test_every_problem_of_a_grid_is_read(name):
    for delimiter in ",;\t":
        assert keyed(as_csv(GRIDS[name], delimiter=delimiter), "b.csv") == KEYED
    assert keyed(as_xlsx(a=GRIDS[name])) == KEYED


def test_a_first_row_in_words_is_no_header():
    first = ("Seven times eight", "fifty-six")
    assert keyed(as_xlsx(a=[first, *ROWS])) == [first, *KEYED]


def test_text_with_no_name_has_columns_only_if_it_has_keys():
    for delimiter in ",\t":
        assert keyed(as_csv(ENGLISH, delimiter=delimiter)) == list(map(tuple, ENGLISH))
    lines = [text for text, _ in ENGLISH] + ["What is 5 plus 1,200"]
    for name in ("b.txt", "b.csv"):
        assert [text for text, _ in keyed("\n".join(lines), name)] == lines


@pytest.mark.parametrize(
    ("header", "extra", "code", "candidates"),
    [
        (["text", "answer", "question"], PENS, "ambiguous_text_column", ["text", "question"]),
        (["题目", "答案", "正确答案"], 5, "ambiguous_answer_column", ["正确答案", "答案"]),
        (["题目", "答案", "答案"], 5, "ambiguous_answer_column", ["答案", "答案 column 3"]),
        (["题目", "answer 1", "answer 2"], 5, "ambiguous_answer_column", ["answer 1", "answer 2"]),
        (["内容", "甲", "乙"], 5, "ambiguous_answer_column", ["甲", "乙"]),
        (["题目", "甲", "年级"], 5, "no_answer_column", ["甲"]),
        (["题目", "wordmath_answer", "wordmath_value"], 5, "no_answer_column", []),
    ],
)
def test_what_a_file_leaves_open_is_asked(header, extra, code, candidates):
    content = as_csv([header, *([*row, extra] for row in ROWS)])
    error = refusal(content, "b.csv")
    assert (error.code, error.details["candidates"]) == (code, candidates)
    field = error.details["field"]
    assert f"--{field}-column" in str(error) and all(name in str(error) for name in candidates)
    if candidates:
        assert keyed(content, "b.csv", **{field: header[field == "answer"]}) == KEYED


def test_ids_are_never_keys():
    rows = [[1001 + number, text] for number, (text, _) in enumerate(ROWS)]
    for content in (
        as_csv([["key", "question"], *rows]),
        as_csv(rows),
        as_csv(r[::-1] for r in rows),
    ):
        assert refusal(content, "b.csv").code == "no_answer_column"


def test_a_picture_that_a_record_names_is_marked():
    content = json.dumps([{"question": PENS, "image": name} for name in ("a.png", "", None, [])])
    assert [text for text, _ in keyed(content)] == [PENS + "\ufffc", PENS, PENS, PENS]


def test_a_stem_in_two_columns():
    story, question = "每盒有8支笔，买了6盒。", "一共多少支？"
    for header in (["Body", "Question"], ["题干", "问题"], ["材料", "题目"]):
        assert keyed(as_csv([header, [story, question]]), "b.csv") == [(story + question, "")]
    content = as_csv([["甲", "乙"], [story, question]])
    assert keyed(content, "b.csv", text="甲+乙") == [(story + question, "")]
    assert keyed(as_csv([["context", "question"], ["Unit 3", PENS]]), "b.csv") == [(PENS, "")]


WITH_OPTIONS = [(f"{PENS}\nA. 14\nB. 48\nC. 20", "B")]


@pytest.mark.parametrize(
    "record",
    [
        {"options": ["14", "48", "20"], "answer": "b"},
        {"choices": ["A. 14", "(B) 48", "C、20"], "answer": "B"},
        {"options": {"B": 48, "A": 14, "C": 20}, "answer": "B"},
        {"options": {"1": "14", "2": "48", "3": "20"}, "answer": 2},
        {"choices": {"text": ["14", "48", "20"], "label": ["A", "B", "C"]}, "answerKey": "B"},
        {"options": [{"id": f"o{v}", "text": v} for v in (14, 48, 20)], "answer": "o48"},
        {"options": [{"text": v, "is_correct": v == 48} for v in (14, 48, 20)]},
        {"options": "a ) 14 , b ) 48 , c ) 20", "correct": "b"},
        {"options": "14|48|20", "answer": "B"},
        {"options": "['14', '48', '20']", "answer": "B"},
        {"选项A": 14, "选项B": 48, "选项C": 20, "选项D": "", "答案": "B"},
        {"option1": 14, "option2": 48, "option3": 20, "answer": "B"},
    ],
    ids=str,
)
def test_options_in_any_form(record):
    assert keyed(json.dumps([{"question": PENS} | record])) == WITH_OPTIONS


def test_options_under_a_second_row_of_headings():
    rows = [["题干", "选项", None, None, "答案"], [None, *"ABC"], [PENS, 14, 48, 20, "B"]]
    assert keyed(as_xlsx(a=rows)) == WITH_OPTIONS


@pytest.mark.parametrize(
    ("options", "keys", "expected"),
    [
        ([14, 48, 20], [1, 0, 2], "B A C"),
        ([14, 48, 20], [1, 3, 2], "A C B"),
        ([14, 48, 20], [48, 14, 1], "48 14 1"),
        ([14, 48, 20], [1, 0, 9], "B A 9"),
        ([14, 48, 20], [1, 2, 2], None),
        ([14, 48, 20], [0, 3, 2], None),
        ([2, 3, 4], [3, 2], None),
    ],
)
def test_the_whole_file_settles_what_a_number_means(options, keys, expected):
    content = json.dumps([{"question": PENS, "options": options, "answer": key} for key in keys])
    if expected:
        assert [key for _, key in keyed(content)] == expected.split()
    else:
        assert refusal(content).code == "ambiguous_option_keys"
        assert keyed(content, option_keys="from-1")[-1][1] == "B"


@pytest.mark.parametrize(
    "value",
    [
        {"units": [{"id": 1, "key": "u1", "papers": [{"items": [one]} for one in OBJECTS]}]},
        [{"title": "一", "questions": OBJECTS[:2]}, {"questions": []}, {"questions": OBJECTS[2:]}],
        {"第一单元": OBJECTS[:1], "第二单元": {"练习": OBJECTS[1:]}, "tags": ["a"]},
        {f"q{number}": one for number, one in enumerate(OBJECTS)},
        [{"question": {"text": text}, "answer": {"value": key}} for text, key in ROWS],
        [one | {"steps": [{"text": "8×6是多少？"}], "meta": {"a": 1}} for one in OBJECTS],
        {"data": [{"input": text, "golden": key, "grade": 1} for text, key in ROWS]},
        [OBJECTS[:2], OBJECTS[2:]],
        {"title": "练习", "questions": [r[0] for r in ROWS], "answers": [r[1] for r in ROWS]},
        {name: {n: one[name] for n, one in enumerate(OBJECTS)} for name in OBJECTS[0]},
        [{"text": "第一单元 100以内的加减法", "items": OBJECTS}],
        ROWS,
    ],
    ids=range(12),
)
def test_nested_json(value):
    for indent in (None, 2):
        assert keyed(json.dumps(value, indent=indent), "b.json") == KEYED


def test_a_nested_question_gets_its_story_and_its_unit():
    story = "每盒有8支笔，买了6盒。"
    value = [
        {"unit": "一", "id": 9, "stem": story, "parts": [{"question": "几支？", "answer": 48}]}
    ]
    [record] = opened(json.dumps(value))
    assert (record.text, record.id, record.cells["unit"]) == (story + "几支？", "1", "一")


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("around", [lambda r: r, lambda r: {"a": {"b": r[:1], "c": r[1:]}, "z": 1}])
@pytest.mark.parametrize(
    ("broken", "cause"),
    [('"长5"的"', "stray quotation mark"), ("'单引号'", "expecting value"), ('"\\q"', "escape")],
)
def test_a_broken_json_record_costs_only_itself(indent, around, broken, cause):
    bad = {"question": "HERE", "options": [{"text": "1"}, {"text": "2"}], "answer": 1}
    records = [OBJECTS[0], OBJECTS[1], bad, OBJECTS[2]]
    text = json.dumps(around(records), indent=indent, ensure_ascii=False).replace('"HERE"', broken)
    found = list(opened(text, "b.json"))
    assert [(r.text, r.answer) for r in found if not r.fault] == KEYED
    [faulty] = [record for record in found if record.fault]
    line = text[: text.index(broken)].count("\n") + 1
    assert cause in faulty.fault and f"line {line} " in faulty.fault
    assert json.loads(faulty.cells["unread"].replace(broken, '"HERE"')) == bad


def test_a_fault_in_a_unit_costs_none_of_its_problems():
    items = json.dumps(OBJECTS)
    for unit in ('{"title": "the "big" one", "n": 1, "items": %s}', '{"items": %s,\n}'):
        assert keyed(unit % items) == KEYED


def test_damaged_json_never_crashes_and_costs_its_neighbour_at_most():
    generator = random.Random(0)
    records = [{"id": n, "question": PENS, "tags": ["a"], "answer": 48} for n in range(8)]
    forms = [json.dumps(records), json.dumps({"unit": {"items": records}}, indent=1)]
    for text in [*forms, "\n".join(map(json.dumps, records))] * 100:
        at = generator.randrange(text.index('"id": 2'), text.index('"id": 6'))
        damaged = text[:at] + generator.choice(['"', "{", "}", "[", "]", ",", ""]) + text[at + 1 :]
        found = [r for r in opened(damaged, "b.json") if (r.text, r.answer) == (PENS, "48")]
        assert len(found) >= 6, damaged


def test_csv_is_read_as_pythons_reader_reads_it():
    generator = random.Random(0)
    for _ in range(200):
        cells = [
            "".join(generator.choices(' ",;\n1题', k=generator.randrange(6))) for _ in range(6)
        ]
        content = as_csv(
            [["text", "备注", "type"], [PENS, *cells[:2]], [f"{cells[2]}题", *cells[3:5]]]
        )
        _, *expected = csv.reader(io.StringIO(content.decode(), newline=""))
        assert [list(r.cells.values()) for r in opened(content, "b.csv")] == expected


def test_spaces_are_kept_except_outside_quotes():
    [record] = opened(f'text, note, other\n  {PENS},  x , "a, b"\n', "b.csv")
    assert list(record.cells.values()) == [f"  {PENS}", "  x ", "a, b"]


def test_two_stray_quotes_do_not_swallow_the_rows_between_them():
    found = list(opened(f'id,text,key\n1,"{PENS},48\n2,{OIL},37.5\n3,{PEARS}",7\n', "b.csv"))
    assert [record.fault for record in found] == ["line 2 has a stray quotation mark", None, None]


@pytest.mark.parametrize("line", ['1,"a', 'a","b', '1,"a"b,"c', '{"a": "b', '{"a": [{"b": 1', "["])
def test_broken_lines_take_linear_time(line):
    start = '{"text": "x"}\n' if line[0] in "{[" else "id,text\n1,x\n"
    started = time.process_time()
    assert opened(start + f"{line}\n" * 4000).size > 1
    assert time.process_time() - started < 1.5


def test_encodings():
    text = "question,answer\nTom has €20 and spends €5 × 2. How much is left?,10\n"
    assert not opened(text).notes and "€5 ×" in keyed(text)[0][0]
    for encoding in ("cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        assert keyed(text.encode(encoding)) == keyed(text)
        assert "--encoding" in opened(text.encode(encoding)).notes[0]
    assert keyed(text.encode("gb18030"), encoding="gb18030") == keyed(text)
    assert "line 2 is not valid utf-8" in str(refusal(text.encode("cp1252"), encoding="utf-8"))
    assert refusal(text, encoding="klingon").code == "encoding"
    damaged = as_csv([["题目", "答案"], *ROWS]).replace("油".encode(), "油".encode()[:2])
    assert [bool(record.fault) for record in opened(damaged)] == [False, True, False]


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b"%PDF-1.7", "PDF"), (b"\x89PNG\r\n", "picture"), (b"<html><table>", "web page")],
)
def test_other_kinds_of_file_are_refused_by_name(content, kind):
    error = refusal(content, "bank.xls")
    assert error.code == "unsupported_format" and kind in str(error)


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (12.5, "0.00", "12.50"),
        (2.675, "0.00_ ;[Red]\\-0.00\\ ", "2.68"),
        (-3, "#,##0.0_);(#,##0.0)", "-3.0"),
        (1200.5, "#,##0.0#", "1200.5"),
        (0.375, "0.0%", "37.5%"),
        (25, '0"%"', "25%"),
        (48, "0_%", "48"),
        (48, 'General"元"', "48元"),
        (5, "[$¥-804]#,##0.00", "¥5.00"),
        (1.5, "# ?/?", "1 1/2"),
        (1.5, "?/?", "3/2"),
        (0.5, "#\\ ?/8", "4/8"),
        (2, "# ??/??", "2"),
        (7, "000", "007"),
        (1234.5, "0.00E+00", "1234.5"),
        (48, "[DBNum1][$-804]General", "48"),
        (48, "@", "48"),
    ],
)
def test_a_number_as_it_is_shown(value, number_format, expected):
    assert show_number(value, number_format) == expected
