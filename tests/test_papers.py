"""Word and Markdown papers, and Moodle's formats."""

import io
from fractions import Fraction

import docx
import pytest
from banks import OIL, PEARS, PENS, keyed, opened, refusal, rewritten
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

KEYED = [(PENS, "48"), (OIL, "37.5"), (PEARS, "7")]
THREE = f"1. {PENS}\n2. {OIL}\n3. {PEARS}\n"
SECTIONS = f"一、填空题\n1. {PENS}\n2. {OIL}\n二、应用题（每题5分）\n1. {PEARS}\n"
PAPERS = {
    "under each": f"1. {PENS}\n答案：48\n"
    f"2. {OIL}\n【答案】37.5\n【解析】50×0.75\n3. {PEARS}\n答：7",
    "in the line": f"1、{PENS} 答案：48\n2）{OIL}（答案：37.5）\n第3题 {PEARS} Answer: 7",
    "in the next line": f"1. {PENS}\n答案：\n48\n2. {OIL}\n答案：\n37.5\n3. {PEARS}\n答案：\n7",
    "at the end": f"三年级练习\n姓名：____\n\n{THREE}\n参考答案\n1. 48\n2. 37.5\n3. 7",
    "in one line": f"{THREE}\nAnswer key\n\n1. 48  2. 37.5  3. 7",
    "without spaces": f"1.{PENS}\n2.{OIL}\n3.{PEARS}\n\n答案\n1.48 2.37.5 3.7",
    "after the heading": f"{THREE}\n答案：1. 48；2. 37.5；3. 7",
    "out of order": f"{THREE}\n参考答案\n\n3、7\n1、48\n2、37.5",
    "by section": f"{SECTIONS}\n参考答案\n二、1. 7\n一、填空题\n1. 48 2. 37.5",
    "by order": f"{SECTIONS}\n参考答案\n\n1、48\n2、37.5\n1、7",
    "with points": f"1.（5分）{PENS}\n答：____\n2. {OIL}（6分）\n3. {PEARS}\n\n"
    "答案\n1. 48 2. 37.5 3. 7",
    "in brackets": f"(1) {PENS}\n(2) {OIL}\n(3) {PEARS}\n答案\n(1) 48 (2) 37.5 (3) 7",
    "explained": f"1. {PENS}\n【答案】48\n【解析】8×6\n答：共48支\n应用题\n2. {OIL}\n解：37.5\n"
    f"3. {PEARS}\nSolution: 56÷8\nAnswer: 7",
    "two papers": f"1、{PENS}\n2、{OIL}\n答案\n1、48\n2、37.5\n第二单元\n1、{PEARS}\n答案\n1、7",
    "asked again": f"{THREE}\n答案与解析\n1、{PENS}\n答案：48\n"
    f"2、{OIL}\n答案：37.5\n3、{PEARS}\n答案：7",
}


def as_docx(*blocks):
    """A block is text, text with a style, a table's rows, or a paragraph's XML."""
    document, file = docx.Document(), io.BytesIO()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(len(block), len(block[0]))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif isinstance(block, tuple) or not block.startswith("<"):
            document.add_paragraph(*(block if isinstance(block, tuple) else [block]))
        else:
            paragraph = parse_xml(f"<w:p {nsdecls('w', 'm')}>{block}</w:p>")
            document.add_paragraph()._p.extend(paragraph)
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", PAPERS)
def test_answers_find_their_problems(name):
    assert keyed(PAPERS[name], "paper.md") == keyed(PAPERS[name], "paper.txt") == KEYED


@pytest.mark.parametrize(
    "text",
    [
        f"# 练习\n\n1. {PENS}\n1. {OIL}\n1. {PEARS}\n\n## **参考答案**\n\n1. **48**\n1. 37.5\n1. 7",
        "".join(
            f"### Problem {n}\n\n{t}\n\n**Answer:** {k}\n\n" for n, (t, k) in enumerate(KEYED, 1)
        ),
        "".join(f"**{n}.** {t}\n\n> 答案：{k}\n\n" for n, (t, k) in enumerate(KEYED, 1)),
        "".join(f"{text}\n\n答案：{key}\n\n" for text, key in KEYED),
        "".join(f"{n}. {t}（{k}）\n" for n, (t, k) in enumerate(KEYED, 1)),
        THREE + "\n| 题号 | 1 | 2 | 3 |\n|-|-|-|-|\n| 答案 | 48 | 37.5 | 7 |",
        THREE + "\n# Answers\n\n| No. | Key |\n|-|-|\n| 1 | 48 |\n| 2 | 37.5 |\n| 3 | 7 |",
        "# 题库\n\n| 题目 | 答案 |\n|-|-|\n" + "".join(f"| {t} | {k} |\n" for t, k in KEYED),
    ],
    ids=range(8),
)
def test_markdown(text):
    assert keyed(text, "paper.md") == KEYED


def test_markdown_leaves_arithmetic_alone_and_keeps_the_parts_of_a_problem():
    text = (
        "1. What is 3*4*5?\n2. Ann has 8 pens.\n   1. How many?\n   2. Why?\n\n|a|b|\n|-|-|\n|1|2|"
    )
    assert [text for text, _ in keyed(text, "p.md")] == [
        "What is 3*4*5?",
        "Ann has 8 pens.\n(1) How many?\n(2) Why?\n\ufffc",
    ]


def test_without_numbers_a_story_keeps_its_picture_and_its_question():
    lines = ["Ann has 8 pens in a box.", "![box](box.png)", "How many are red?"]
    assert keyed("\n\n".join([*lines, "Answer: 3"]), "p.md") == [("\n".join(lines), "3")]


def test_choices():
    options = "\nA. 14\nB. 48"
    inline = f"1. {PENS}（ B ）{options}\n2. {PENS}（A）{options}"
    at_the_end = f"1. {PENS}（ ）{options}\n2. {PENS}（ ）{options}\n\n答案\n\n1-2 BA"
    expected = [(f"{PENS}（ ）{options}", letter) for letter in "BA"]
    assert keyed(inline, "p.md") == keyed(at_the_end, "p.md") == expected


def test_a_picture_before_the_number_and_answers_between_the_parts():
    text = "\ufffc1. Ann has 8 pens.\n(1) How many?\nAnswer: 8\n(2) And twice that?\nAnswer: 16"
    assert keyed(text) == [("Ann has 8 pens.\ufffc\n(1) How many?\n(2) And twice that?", "8\n16")]


def test_an_answer_that_could_be_either_problems_is_given_to_neither():
    assert keyed(f"{SECTIONS}\n答案\n\n1、48\n2、37.5", "p.md") == [
        (PENS, ""),
        KEYED[1],
        (PEARS, ""),
    ]


def test_word_with_automatic_numbers_or_tables():
    listed = [(text, "List Number") for text, _ in KEYED]
    answers = [["题号", "1", "2", "3"], ["答案", "48", "37.5", "7"]]
    assert keyed(as_docx(("练习", "Title"), *listed, ("答案", "Heading 1"), answers)) == KEYED
    assert keyed(as_docx(*listed, "Answers", *((key, "List Number") for _, key in KEYED))) == KEYED
    assert keyed(as_docx("题库", [["题目", "答案"], *map(list, KEYED)])) == KEYED
    assert keyed(as_docx(*PAPERS["under each"].split("\n"))) == KEYED


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def fraction(above, below):
    above, below = (f"<m:r><m:t>{text}</m:t></m:r>" for text in (above, below))
    return f"<m:oMath><m:f><m:num>{above}</m:num><m:den>{below}</m:den></m:f></m:oMath>"


FIELD = (
    '<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>%s</w:instrText></w:r>'
    '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
)


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (fraction(3, 4), "(3/4)"),
        (run("2") + fraction("1+2", 4), "2((1+2)/4)"),
        (FIELD % "eq \\f(3,4)", "(3/4)"),
        (run("5") + run("2", '<w:vertAlign w:val="superscript"/>'), "5²"),
        (f"<w:del>{run('7')}</w:del><w:ins>{run('8')}</w:ins>" + run("9", "<w:strike/>"), "8"),
        ("<m:oMath><m:m/></m:oMath>", "\ufffc"),
        (FIELD % "eq \\r(3,4)", "\ufffc"),
        ("<w:r><w:object/></w:r>", "\ufffc"),
        ("<w:r><w:drawing/></w:r>", "\ufffc"),
    ],
    ids=range(9),
)
def test_what_a_word_paragraph_shows(xml, expected):
    [record] = opened(as_docx(run("1. 求") + xml + run("的值"), run("答案：") + fraction(1, 2)))
    assert (record.text, record.answer) == (f"求{expected}的值", "1/2")
    assert "\ufffc" not in record.cells["text"]


def test_a_strict_document_is_refused_by_name():
    old, new = (
        "schemas.openxmlformats.org/officeDocument/2006",
        "purl.oclc.org/ooxml/officeDocument",
    )
    assert "Strict" in str(refusal(rewritten(as_docx(PENS), lambda _, xml: xml.replace(old, new))))


GIFT = rf"""// a comment
$CATEGORY: 三年级

::a::[html]<p>{PENS}</p>{{#48:0.5#well done}}

::b::{OIL}{{#
=%50%37:1
=37.5
}}
::c::{PEARS}{{~8#no =7 ~%50%6}}

5<sup>2</sup> \= {{=25 =twenty-five}} in \{{all\}}.

3+4\=8{{F}}

What is in <img src\="a.png">?{{#1..5}}

Not closed {{#1
"""
MOODLE = f"""<?xml version="1.0"?>
<quiz><question type="category"><category><text>三年级</text></category></question>
<!-- <question type="essay"></question> -->
<question type="numerical"><name><text>a</text></name>
  <questiontext><text><![CDATA[<p>{PENS}</p>]]></text></questiontext>
  <answer fraction="100"><text>48</text><tolerance>0.5</tolerance></answer></question>
<question type="shortanswer"><questiontext><text>{OIL}</text></questiontext>
  <answer fraction="50"><text>37</text></answer><answer fraction="100"><text>37.5</text></answer>
</question>
<question type="multichoice"><questiontext><text>{PEARS}</text></questiontext>
  <answer fraction="0"><text>8</text></answer><answer fraction="100"><text>7</text></answer>
  <answer fraction="50"><text>6</text></answer></question>
<question type="cloze"><questiontext>
  <text>5&lt;sup&gt;2&lt;/sup&gt; = {{1:NUMERICAL:=25:0}} in {{all}}.</text>
</questiontext></question>
<question type="truefalse"><questiontext><text>3+4=8</text></questiontext>
  <answer fraction="100"><text>false</text></answer></question>
<question type="numerical"><questiontext><text>What is in <img src="a.png"/>?</text></questiontext>
  <answer fraction="100"><text>3</text><tolerance>2</tolerance></answer></question>
<question type="numerical"><questiontext><text>Not & closed</text></questiontext></question>
</quiz>"""


@pytest.mark.parametrize("content", [GIFT, MOODLE], ids=["gift", "xml"])
def test_moodle(content):
    *records, broken = opened(content)
    assert [(record.text, record.answer) for record in records] == [
        *KEYED[:2],
        (f"{PEARS}\nA. 8\nB. 7\nC. 6", "B"),
        ("5² = ____ in {all}.", "25"),
        ("3+4=8", "×"),
        ("What is in \ufffc?", "3"),
    ]
    assert (records[0].id, records[0].tolerance, records[5].tolerance) == ("a", Fraction(1, 2), 2)
    line = content[: content.index("Not ")].count("\n") + 1
    assert f"line {line} " in broken.fault and "closed" in broken.cells["unread"]
