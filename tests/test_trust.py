"""Stories that look like a kind that is read exactly, and differ from it in one fact."""

import pytest

import wordmath
from wordmath.text.posing import read_problem


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A van seats 8. 45 people go. How many empty seats are there on the last van?", 3),
        ("Cups come in packs of 8. Al needs 30 cups. How many cups will he have left over?", 2),
        ("29 girls get into teams of 4. How many more girls are needed for another team?", 3),
        ("38人去划船，每条船坐5人，还剩几个空位？", 2),
        ("59至少加上几，就是7的倍数？", 4),
        ("There are 75 figs. A bag holds 12 figs. How many bags can hold all the figs?", 7),
        ("Al has 40 m of tape. How many bows can he make if each bow needs 6 m?", 6),
        ("A circle has a radius of 48 cm. Find its circumference to the nearest metre.", 3),
        ("A wheel is 2 m across and turns 50 times. How far, in metres, has it moved?", 314),
        ("Find two consecutive numbers whose sum is 35. What is the smaller?", 17),
        ("（ ）×8＜60 最大能填几", 7),
        ("Al got home at 4:00 pm, 30 minutes after school ended. When did school end?", 930),
        ("A ship sails at 9 am on Monday and lands at 11 am on Tuesday. How many hours is it?", 26),
    ],
)
def test_the_fact_that_differs_is_read(text, answer):
    solution = wordmath.solve(text)
    assert (solution.answer, solution.status) == (answer, "solved")


def test_long_division_leaves_a_remainder():
    solution = wordmath.solve("用竖式计算：89÷7")
    assert (solution.answer, solution.remainder) == (12, 5)
    assert wordmath.solve("用竖式计算：15÷4").status == "unsure"


def test_two_english_blanks_are_two_parts():
    parts = wordmath.solve("135 minutes = __ hours __ minutes").parts
    assert [part.answer for part in parts] == [2, 15]


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("Nina has £10. Cakes cost 85p each. Can she buy a dozen cakes?", False),
        ("A card holds 500 photos. Al has taken 380 photos. Is there room for 150 more?", False),
        ("Al wants to read 90 pages. He reads 45 pages, then 50 pages. Did he fail?", False),
        (
            "A cap is $8, a tie $15 and a bag $12. Al has $25. Can he buy a cap and a tie?",
            True,
        ),
        ("Six friends share a bill of £54 equally. Is £10 each enough?", True),
        ("每3人用一台电脑，28人用10台电脑够吗？", True),
    ],
)
def test_a_yes_or_a_no_follows_the_story(text, truth):
    assert wordmath.solve(text).truth is truth


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("Jo was born in 2015. Kim was born in 2012. Who is older?", "Kim"),
        ("口算比赛，小明错了2道，小亮错了5道，谁的成绩好？", "小明"),
    ],
)
def test_the_smaller_number_may_win(text, winner):
    assert wordmath.solve(text).answer_text.endswith(winner)


@pytest.mark.parametrize(
    "text",
    [
        "Al has read 40 pages. Bo has read 25 pages. Who has more pages still to read?",
        "Al held his breath for 45 seconds. Bo held his for 38 seconds. Who won?",
        "修同一条路，甲队要12天，乙队要10天，哪队每天修得多？",
        "The sum of two consecutive even numbers is 32. What is the larger?",
        "一个数除以5，商是6，余数是7，这个数是多少？",
        "A jacket costs $45. Mia pays with a $20 bill. How much change does she get?",
        "There are 12 cats and 9 dogs in a shelter. How many rabbits are there?",
        "Sam bought 4 pens and 3 rulers. How much did he spend?",
        "A bus has 40 passengers. Some get off and 7 get on. How many are on the bus now?",
        "A parallelogram has sides of 8 cm and 5 cm. What is its area?",
        "Sara earns $12 an hour. How much does she earn in a week?",
        "Share 17 pupils equally between 2 classes. How many are in each class?",
    ],
)
def test_what_is_faulty_or_not_fully_read_is_not_solved(text):
    assert wordmath.solve(text).status != "solved"


@pytest.mark.parametrize(
    "text",
    [
        "Ivy has 50 beads. Each bracelet uses 6 beads. She makes a bracelet. How many are left?",
        "有50个苹果，每盘放6个，放了一盘，还剩几个？",
    ],
)
def test_taking_one_group_asks_for_no_remainder(text):
    assert read_problem(text).questions[0].wanted.remainder is None
