"""Whole problems that need no network, or that no network may call solved."""

import json

import pytest

import wordmath
from wordmath.text.posing import read_problem


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Use a written method to work out 22.4 ÷ 4. Show your working.", "5.6"),
        ("What value of y makes the equation 5y = 35 true?", "7"),
        ("For what value of w is 6w − 5 equal to 19?", "4"),
        ("Think of a number. Treble it, then take away 4. You get 35. What was the number?", "13"),
        ("By what percent is 60 less than 75?", "20%"),
        ("Work out the average of $4.20, $6.75 and $5.55.", "5.5"),
        ("First, calculate 9 - 4. Then, subtract 2 from the result. What do you get?", "3"),
        ("Evaluate: 5/2 − 3/4. Enter your answer as an improper fraction.", "7/4"),
        ("Six more than ___ is 17.", "11"),
        ("一场比赛从19:50进行到20:25，共进行了多少分钟？", "35"),
        ("? − 48 = 77", "125"),
        ("在括号里填上合适的数：（ ）÷7＝9", "63"),
        ("当a=2时，3a－1的值是多少？", "5"),
        ("What is the smallest number that is divisible by both 12 and 18?", "36"),
        ("A circular logo is 14 mm wide. Express its area as a multiple of π.", "49π"),
        ("Find the area of a quarter circle with radius 8 in. Use 3.14.", "50.24"),
        ("A tree trunk measures 31.4 inches around. What is its diameter? (π ≈ 3.14)", "10"),
        ("车轮直径66厘米，每分钟转100周，5分钟可行多少米？", "1036.2"),
        ("一个圆的面积是28.26平方米，它的半径是（ ）米。", "3"),
        ("Work out 58 ÷ 6 = ___ R ___", "9 remainder 4"),
        ("Write 45 days as weeks and days.", "6 remainder 3"),
        ("A lift can carry 8 people at a time. How many trips will it take to carry 67?", "9"),
        ("There are 47 children. They make teams of 7. How many are not in a team?", "5"),
        (
            "A play starts at twenty to eight in the evening and lasts an hour. When does it end?",
            "20:40",
        ),
        ("How many days does September have?", "30"),
        ("一项工程从3月18日开工，到5月1日完工，前后共用了多少天？", "45"),
        (
            "A 120 m rope is cut in two. One is 30 m longer than the other. Find the shorter.",
            "45",
        ),
    ],
)
def test_a_rule_answers(text, shown):
    solution = wordmath.solve(text)
    assert (solution.answer_text, solution.source, solution.status) == (shown, "rule", "solved")
    assert json.dumps(solution.to_dict()) and str(solution)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("一条船上有75头牛、32只羊，船长今年几岁？", "missing_number"),
        ("Sara has 12 red beads and 8 blue beads. How much does she weigh?", "missing_number"),
        (
            "Pens cost $2 each. Max buys 4 pens and some rulers. How much does he spend?",
            "missing_number",
        ),
        ("学校买了5个篮球和一些足球，每个篮球60元，一共花了多少元？", "missing_number"),
        (
            "A pen costs 3 dollars and a book costs 9 dollars. How much does a bag cost?",
            "missing_number",
        ),
        ("二年级有男生56人，女生48人，三年级有多少人？", "missing_number"),
        (
            "Mia has 15 cards. Ben has fewer than Mia. Zoe has 4. How many has Ben?",
            "missing_number",
        ),
        ("一个三角形的底是8厘米，它的面积是多少平方厘米？", "missing_number"),
        ("A cuboid is 5 cm long and 4 cm wide. What is its volume?", "missing_number"),
        ("全班有40人，其中男生45人，女生有多少人？", "impossible"),
        ("A triangle has sides of 2 cm, 3 cm and 10 cm. What is its perimeter?", "impossible"),
    ],
)
def test_a_story_with_a_gap_is_doubted(text, code):
    assert read_problem(text).questions[0].doubt.code == code


@pytest.mark.parametrize(
    "text",
    [
        "Pens and rulers cost $2 each. Max buys 4 pens and 3 rulers. How much does he spend?",
        "A team needs 500 tins. It has 286 and gets 99. How far short is it?",
        "一件上衣80元，一条裤子45元，一套衣服多少元？",
        "二年级有56人，三年级比二年级多8人，三年级有多少人？",
    ],
)
def test_a_whole_story_is_not(text):
    assert read_problem(text).questions[0].doubt is None


def test_a_square_unit_is_shown_as_it_is_written():
    solution = wordmath.solve("A tile is 4 cm long and 3 cm wide. What is its area in cm²?")
    assert (solution.unit, solution.steps[-1].text) == ("cm²", "4 × 3 = 12 (cm²)")


@pytest.mark.parametrize(
    "text",
    [
        "（1）班有38人，（2）班有40人，一共有多少人？",
        "（1）（2）两班参加比赛，（1）班有38人，（2）班有40人，一共有多少人？",
        "六年级（1）、（2）班去植树，（1）班有38人，（2）班有40人，一共有多少人？",
    ],
)
def test_the_number_of_a_class_is_no_quantity_and_starts_no_part(text):
    (question,) = read_problem(text).questions
    assert {o.amount for o in question.reading.operands if o.text.isdigit()} == {38, 40}
    assert "(1)班有" in question.reading.words


def test_a_problem_with_no_number_can_be_marked():
    text = "How many days are there in March and April altogether?"
    assert [wordmath.mark(text, work).verdict for work in ("61", "60")] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("work", "verdict"),
    [("8×8=64\n答：边长是8米。", "right"), ("64÷4=16\n答：边长是16米。", "wrong")],
)
def test_a_side_that_is_found_by_trying_is_marked(work, verdict):
    text = "一个正方形的面积是64平方米，它的边长是多少米？"
    assert wordmath.mark(text, work).verdict == verdict
