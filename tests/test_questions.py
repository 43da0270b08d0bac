"""What a question asks for, with the model's part played by a given expression."""

import time
from fractions import Fraction

import pytest
from proposing import solved

from wordmath.banks.checking import compare
from wordmath.text.posing import first_question
from wordmath.text.reader import read

BUSES = "有130人，每辆车坐40人，至少需要几辆车？"


@pytest.mark.parametrize(
    ("text", "unit", "form"),
    [
        ("每盒8支，6盒一共多少支？", "支", None),
        ("长5m，宽3m，面积是多少m²？", "平方米", None),
        ("花了5元，还剩多少钱？", None, None),
        ("5比4多百分之几？", None, "percent"),
        ("4是5的几分之几？", None, "fraction"),
        ("Al has 5 figs and Bo 3. How many more figs does Al have?", "figs", None),
        ("Al has 5 figs and Bo 3. How many does Al have?", None, None),
        ("A pen is $2. How much do 4 pens cost?", "dollars", None),
        ("3 of 12 are red. What percent are red?", None, "percent"),
    ],
)
def test_the_unit_and_form_that_are_asked_for(text, unit, form):
    wanted = first_question(text).wanted
    assert (wanted.unit, wanted.form) == (unit, form)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("每段长多少米？（得数保留两位小数）", "18.57"),
        ("每段长多少米？(结果保留1位小数)", "18.6"),
        ("每段长多少米？得数保留整数。", "19"),
        ("每段長多少米？（精確到0.01米）", "18.57"),
        ("每段长多少米？（精确到十分位）", "18.6"),
        ("每段长多少米？（得数保留整十米）", "20"),
        ("每段重多少千克？（得数保留整千克数）", "19"),
        ("每段长多少米？（用去尾法保留一位小数）", "18.5"),
        ("每段长多少米？（四舍五入到个位）", "19"),
        ("每段多少元？（精确到分）", "18.57"),
        ("前者是后者的百分之几？（百分号前保留一位小数）", "1857.1%"),
        ("至少需要几条船？", "19"),
        ("需要多少个箱子？", "19"),
        ("几次可以全部运完？", "19"),
        ("最多能买几本？", "18"),
        ("可以做多少套？（得数保留整数）", "18"),
        ("至少需要多少米？", "130/7"),
        ("平均每组需要多少人？", "130/7"),
        ("每段长多少米？", "130/7"),
    ],
)
def test_rounding_in_chinese(question, answer):
    solution = solved(f"有130和7，{question}", "130/7")
    assert (solution.answer_text, solution.status) == (answer, "solved")
    assert [quantity.text for quantity in solution.quantities] == ["130", "7"]
    assert [step.result for step in solution.steps][-1] == solution.answer
    assert solution.steps[0].result == Fraction(130, 7)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How long is each? Round your answer to the nearest tenth.", "18.6"),
        ("To the nearest whole number, how long is each?", "19"),
        ("How long is each, correct to 2 decimal places?", "18.57"),
        ("How much does each cost, to the nearest cent?", "18.57"),
        ("How many feet is each (rounded down to the nearest foot)?", "18"),
        ("How many buses are needed?", "19"),
        ("What is the least number of vans for them?", "19"),
        ("How many full boxes are there?", "18"),
        ("How many pens can she buy?", "18"),
        ("How many hours does she need?", "130/7"),
    ],
)
def test_rounding_in_english(question, answer):
    solution = solved(f"There are 130 and 7. {question}", "130/7")
    assert (solution.answer_text, len(solution.quantities)) == (answer, 2)


def test_a_half_rounds_away_from_zero_and_last_zeros_stay():
    assert solved("5除以2得多少？（保留整数）", "5/2").answer == 3
    assert solved("-5除以2得多少？（保留整数）", "-5/2").answer == -3
    assert solved("5除以2得多少？（保留两位小数）", "5/2").answer_text == "2.50"


def test_the_last_step_shows_the_rounding_and_an_unrounded_key_is_not_called_wrong():
    solution = solved(BUSES, "130/40")
    assert [step.text for step in solution.steps] == ["130 ÷ 40 = 3……10", "3 + 1 = 4（辆）"]
    assert solution.steps[-1].expression == "ceil(13/4)"
    verdicts = [compare(solution, key).verdict for key in ("4辆", "3.25", "3")]
    assert verdicts == ["agrees", "unsure", "disagrees"]


@pytest.mark.parametrize(
    "text",
    [
        "有50元，每本8元，最多能买几本？还剩多少元？",
        "50个苹果，每盘放8个，可以放几盘，还剩几个？",
        "50除以8，商是几，余数是几？",
        "50 eggs go into boxes of 8. How many boxes are filled, and how many eggs are left over?",
    ],
)
def test_a_quotient_with_its_remainder(text):
    solution = solved(text, "50/8")
    assert (solution.status, solution.answer, solution.remainder) == ("solved", 6, 2)
    assert solution.steps[0].text in ("50 ÷ 8 = 6 remainder 2", "50 ÷ 8 = 6……2")
    assert solved(text, "50-8").status == "unsure"


def test_a_discount_is_given_in_tenths():
    solution = solved("原价200元，现价170元，打了几折？", "170/200")
    assert (solution.answer_text, solution.unit) == ("8.5", "折")
    assert compare(solution, "八五折").verdict == "agrees"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("有5个梨和3个桃，一共多少个？梨比桃多几个？", "several"),
        ("男生比女生多4人，共30人，男生有几人，女生有几人？", "several"),
        ("鸡兔共8只，有22条腿，鸡和兔各有多少只？", "several"),
        ("Al has 5 and Bo 3. How many in all? How many more has Al?", "several"),
        ("Two numbers add up to 10 and differ by 2. Find the numbers.", "several"),
        ("每本8元，买6本，50元够吗？", "yes or no"),
        ("每本8元，买6本，50元够不够", "yes or no"),
        ("A pen is $8. If Al has $50, can he buy 6 pens?", "yes or no"),
        ("甲跑了50米，乙跑了60米，谁跑得远？", "choice"),
        ("如图，长是5厘米，宽是3厘米，面积是多少？", "picture"),
        ("The diagram shows sides of 3 and 5. What is the area?", "picture"),
        ("已知x+y=10，x-y=2，求x。", "system"),
        ("小明有5个苹果，小红有3个苹果。", "no question"),
        ("小明有一些苹果，吃了3个，还剩多少个？", "lack"),
        ("Al bought 5 pens. How much did he pay?", "lack"),
        ("爸爸今年35岁，小明今年7岁，妈妈今年多少岁？", "lack"),
        ("Al has 5 figs. Ann has 3 figs. How many figs does Bo have?", "lack"),
        ("Mia is 9 years old. She has 4 cats. How old is her brother?", "lack"),
        ("38除以5，余数是几？", "remainder"),
        ("What is the remainder when 38 is divided by 5?", "remainder"),
    ],
)
def test_what_one_expression_cannot_answer_is_never_solved(text, reason):
    solution = solved(text, "1")
    assert (solution.status, solution.confidence) == ("unsure", 0)
    assert solution.reason_code


@pytest.mark.parametrize(
    "text",
    [
        "3个本子6元，你知道每个多少元吗？",
        "几个同学分20本书，每人4本，一共有多少人？",
        "正方形的边长是5米，周长是多少米？",
        "图书馆有故事书18本，图画书6本，共有多少本？",
        "长5米，宽3米，求面积。",
        "收入500元，支出300元，结余多少？",
        "小明7岁，比妈妈小25岁，妈妈多少岁？",
        "Al has 5 figs. Bo has 3 more. How many figs does Bo have?",
        "Al spent 2 of what he had, which was 9. How much is left?",
    ],
)
def test_ordinary_problems_meet_no_obstacle(text):
    assert not first_question(text).obstacle and not first_question(text).doubt


@pytest.mark.parametrize("piece", [" ", "几", "how many ", "round up ", "多少,", "x", "a.", "("])
@pytest.mark.parametrize(("start", "end"), [("3+5是", ""), ("3+5是，", "x1"), ("3+5 is (", "x")])
def test_no_text_makes_the_patterns_slow(piece, start, end):
    solved("3+5是多少", "3+5")  # loads the segmenter
    started = time.process_time()
    solved(start + piece * (1980 // len(piece)) + end, "3+5")
    assert time.process_time() - started < 0.5


def test_a_deposits_term_is_a_quantity():
    assert [operand.value for operand in read("存三年期500元").operands] == [3, 500]
