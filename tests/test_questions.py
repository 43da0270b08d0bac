"""What a question asks for, with the model's part played by a given expression."""

from fractions import Fraction

import pytest
from proposing import analysed, solved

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
        ("平均每天需要多少人？", "130/7"),
        ("每段长多少米？", "130/7"),
    ],
)
def test_rounding_in_chinese(question, answer):
    solution = solved(f"有130和7的价钱，{question}", "130/7")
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
    verdicts = [compare(analysed(BUSES, "130/40"), key).verdict for key in ("4辆", "3.25", "3")]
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
    assert (
        compare(analysed("原价200元，现价170元，打了几折？", "170/200"), "八五折").verdict
        == "agrees"
    )


@pytest.mark.parametrize(
    ("text", "expression", "code"),
    [
        ("如图，长是5厘米，宽是3厘米，面积是多少？", "5*3", "needs_picture"),
        ("The diagram shows sides of 3 and 5. What is the area?", "5*3", "needs_picture"),
        ("每盒9块，4盒一共多少块？\ufffc", "9*4", "needs_picture"),
        ("小明有5个苹果，小红有3个苹果。", "5+3", "no_question"),
        ("小明有一些苹果，吃了3个，还剩多少个？", "3", "missing_number"),
        ("Al bought 5 pens. How much did he pay?", "5", "missing_number"),
        ("爸爸今年35岁，小明今年7岁，妈妈今年多少岁？", "35-7", "missing_number"),
        ("Al has 5 figs. Ann has 3 figs. How many figs does Bo have?", "5+3", "missing_number"),
        ("Mia is 9 years old. She has 4 cats. How old is her brother?", "9+4", "missing_number"),
        ("车上有18名男生和15名女生，司机多少岁？", "18+15", "missing_number"),
        ("上午卖出35个，下午又卖出一些，这一天共卖出多少个？", "35+35", "missing_number"),
        ("Tom has 5 apples. He eats 8 apples. How many are left?", "8-5", "impossible"),
        ("绳子长2米，剪去300厘米，还剩多少厘米？", "300-2", "impossible"),
        ("甲有5个，乙比甲少8个，乙有几个？", "5-8", "impossible"),
        ("男生125人，是女生的2倍，女生有多少人？", "125/2", "impossible"),
        ("一本书有200多页，看了80页，还剩多少页？", "200-80", "vague_quantity"),
        ("A book has over 200 pages. Al reads 80. How many are left?", "200-80", "vague_quantity"),
        ("有十几个桃，吃了3个，又吃了2个，还剩几个？", "3+2", "vague_quantity"),
        ("3/11的分母是多少？", "3/11", "not_arithmetic"),
        ("What is the value of the digit 7 in 4735?", "7", "not_arithmetic"),
        ("有5个梨和3个桃，这两个数表示什么？", "5-3", "not_arithmetic"),
        ("每本8元，买6本，他会算错吗？", "8*6", "unread_form"),
        ("周一卖35本，周二卖42本，周三卖28本。不算周三，共卖多少本？", "35+42+28", "misfit"),
        ("一根绳子长50米，用去了18米，用去了多少米？", "50-18", "misfit"),
    ],
)
def test_what_cannot_be_trusted_is_never_solved(text, expression, code):
    solution = solved(text, expression)
    assert (solution.status, solution.confidence, solution.reason_code) == ("unsure", 0, code)


@pytest.mark.parametrize(
    "text",
    [
        "边长是√5米，另一边长3米，面积是多少？",
        "The rate was 5%. It rose by 3 percentage points. What is it now?",
        "Two towns have 3 and 5 thousand people. How many in all?",
        "A jar has 5k beads and a box has 3 beads. How many in all?",
    ],
)
def test_a_sign_that_is_not_understood_lowers_the_confidence(text):
    solution = solved(text, "5+3")
    assert (solution.status, solution.reason_code) == ("unsure", "unread_notation")
    assert 0 < solution.confidence < 0.5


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


def test_a_deposits_term_is_a_quantity():
    assert [operand.value for operand in read("存三年期500元").operands] == [3, 500]
