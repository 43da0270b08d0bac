"""Contests, and questions that ask several things."""

from fractions import Fraction

import pytest
from proposing import solved

import wordmath
from wordmath.text.posing import read_problem
from wordmath.text.reader import read


@pytest.mark.parametrize(
    ("text", "answer_text"),
    [
        ("跑100米，小刚用了15.2秒，小亮用了14.8秒，谁跑得快？", "15.2秒；14.8秒；小亮"),
        ("猎豹每秒跑30米，羚羊每分钟跑1320米。谁的速度快？", "30米；22米；猎豹"),
        ("甲杯有糖20克、水80克，乙杯有糖30克、水170克。哪杯更甜？", "0.2；0.15；甲杯"),
        ("东村12天修1800米，西村15天修2100米。哪个村平均每天修得多？多多少米？",
         "150米；140米；10米；东村"),
        ("比一比，3/5和5/8哪个大？", "3/5；5/8；5/8"),
        ("小强跳了3米，小勇跳了2.9米，小刚跳了3.2米。谁跳得最远？", "3米；2.9米；3.2米；小刚"),
        ("标价500元，甲店满300元减60元，乙店每满200元减40元。哪家合算？", "440元；420元；乙店"),
        (
            "Omar bought 3 books at $7 each. Pia bought 5 at $4 each. Who spent more, and by how"
            " much?",
            "$21; $20; $1; Omar",
        ),
        (
            "Taxi A charges $3 plus $2 per mile. Taxi B charges $5 plus $1.50 per mile. For 10"
            " miles, which is cheaper?",
            "$23; $20; Taxi B",
        ),
        ("Fern A grew from 12 cm to 47 cm. Fern B grew from 20 cm to 51 cm. Which grew more?",
         "35 cm; 31 cm; Fern A"),
        ("Which is more money: 7 dimes or 3 quarters?", "70 cents; 75 cents; 3 quarters"),
    ],
)  # fmt: skip
def test_a_contest_that_needs_no_network(text, answer_text):
    solution = wordmath.solve(text)
    assert (solution.answer_text, solution.status) == (answer_text, "solved")


def test_a_contest_on_something_unknown_is_unsure():
    text = "Al has 3 figs and 4 pears. Bo has 5 figs and 6 pears. Who has more luck?"
    assert solved(text, "3+4", "5+6").reason_code == "unread_form"


@pytest.mark.parametrize(
    ("text", "story", "questions"),
    [
        ("{}3盒有多少支？5盒呢？", "一盒彩笔24支。", ["3盒有多少支？", "5盒有多少支？"]),
        (
            "{}分给8人，每人几颗？如果分给9人呢？",
            "有72颗糖，",
            ["分给8人，每人几颗？", "分给9人，每人几颗？"],
        ),
        (
            "{}半径是多少厘米？面积呢？",
            "圆的周长是6.28厘米，",
            ["半径是多少厘米？", "面积是多少？"],
        ),
        ("{}48里有（ ）个6，（ ）个8。", "", ["48里有多少个6", "48里有多少个8"]),
        ("{}求：（1）表面积；（2）体积。", "正方体棱长8厘米。", ["求表面积", "求体积"]),
        (
            "{}买6个篮球和4个排球各需多少元？",
            "篮球85元，排球60元。",
            ["买6个篮球需多少元？", "买4个排球需多少元？"],
        ),
        (
            "{}Work out the cost of (a) 4 pens, (b) 6 pens.",
            "A pen costs 30p. ",
            ["Work out the cost of 4 pens", "Work out the cost of 6 pens"],
        ),
        (
            "{}Find the amount of tax and the total cost.",
            "A coat costs $60. Tax is 5%. ",
            ["What is the amount of tax?", "What is the total cost?"],
        ),
        (
            "{}How far does he go in 2 hours, in 3 hours, and in 5 hours?",
            "Al rides at 15 mph. ",
            [f"How far does he go in {hours} hours?" for hours in (2, 3, 5)],
        ),
        (
            "{}How many pens are in 5 packs? What about 9 packs?",
            "Pens come in packs of 8. ",
            [f"How many pens are in {packs} packs?" for packs in (5, 9)],
        ),
        (
            "{}How much does each get?",
            "Al, Bo and Cy share $120 in the ratio 1:2:3. ",
            [f"How much does {name} get?" for name in ("Al", "Bo", "Cy")],
        ),
    ],
)
def test_what_a_later_question_leaves_out_is_put_back(text, story, questions):
    posed = [question.reading.tokens for question in read_problem(text.format(story)).questions]
    assert posed == [read(story + question).tokens for question in questions]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Round 4,678 to the nearest ten and to the nearest hundred.", [4680, 4700]),
        ("3.846保留一位小数约是（ ），保留两位小数约是（ ）。", ["3.8", "3.85"]),
        ("1. What is 12 × 8?\n2. What is 144 ÷ 12?", [96, 12]),
        ("0.6=（ ）%=（ ）/10", ["0.6", 6]),
        ("口算：25×4=  360÷9=  72－38=", [100, 40, 34]),
    ],
)
def test_several_answers_on_one_line(text, answers):
    assert [part.answer for part in wordmath.solve(text).parts] == [*map(Fraction, answers)]


def test_a_name_that_is_a_numeral_becomes_no_quantity():
    problem = read_problem("把360本书按3:4分给四、五，两个年级各分得多少本？")
    assert all(operand.text for operand in problem.operands)
