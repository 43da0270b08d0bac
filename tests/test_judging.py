"""True or false, enough or not, and choices that only describe a number."""

import random
from fractions import Fraction

import pytest
from proposing import solved

import wordmath
from wordmath.text.posing import read_problem


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("判断：91是质数。（ ）", False),
        ("1千克的3/5和3千克的1/5一样重。（ ）", True),
        ("火眼金睛辨对错。2时30分=2.3时。（ ）", False),
        ("2024年是闰年，对吗？", True),
        ("判断：2.996精确到百分位是3。", False),
        ("用长3厘米、4厘米、8厘米的三根小棒能围成一个三角形吗？", False),
        ("Is 7 × 8 greater than 6 × 9?", True),
        ("Is 84 a multiple of 7? Yes or no?", True),
        ("Decide whether this is true or false: 5 × (3 + 4) = 5 × 3 + 4.", False),
        ("Ben worked out 304 − 167 and got 147. Is his answer correct?", False),
        ("Sophie says that half of 3/4 is 3/8. Explain whether she is correct.", True),
        ("Is the product of 19 and 21 less than 400?", True),
        ("A lot has 6 rows with 25 spaces in each. Is there space for 140 cars?", True),
        ("Carl has 7 dollars and 6 quarters. Can he pay for an $8.25 lunch?", True),
        ("144 is a square number. True or false?", True),
        ("有75个鸡蛋，每5个装一盒，能正好装完吗？", True),
        ("If 45 cookies are shared equally by 6 children, will there be any left over?", True),
        ("一辆货车限载3吨，要装每箱45千克的苹果70箱，能一次运走吗？", False),
        ("一个杯子能装水300毫升，2升水倒7杯，够不够？", False),
        ("每套衣服用布2.2米，30米布做14套衣服，够用吗？", False),
        ("电影院每排有32个座位，共19排，能同时容纳620人吗？", False),
        ("公路限速每小时80千米，一辆汽车3小时行了255千米，超速了吗？", True),
        ("A tank holds 50 litres. Raj pours in 7 buckets of 8 litres. Will it overflow?", True),
        ("Five friends each have £3.50. Together, can they afford a £18 football?", False),
        ("A minibus has 16 seats. 9 boys and 6 girls want to ride. Is there room for all?", True),
        ("Al has 5 packs of 8 buns. Each of his 14 guests gets 3 buns. Has he enough?", False),
        ("Lily has 4 bags of 7 figs. Max has 3 bags of 9. Does Lily have more than Max?", True),
        # A length of time with no number is converted like any other.
        ("Jo reads 18 pages a night. Can she finish 120 pages in a week?", True),
        ("Jo saves $35 each month. Will she have enough for a $450 bike after a year?", False),
        ("每分钟打50个字，一小时能打完2800个字吗？", True),
    ],
)
def test_a_yes_or_a_no_that_needs_no_network(text, truth):
    solution = wordmath.solve(text)
    assert (solution.truth, solution.status, solution.source) == (truth, "solved", "rule")


@pytest.mark.parametrize(
    ("text", "expression", "truth"),
    [
        ("Al spent $12 on a hat and $9 on socks. Did he spend more than $20?", "12+9", True),
        ("Al earns $9 an hour. If he works 11 hours, will he earn at least $100?", "9*11", False),
        ("一块布长12分米，宽8分米，它的面积超过90平方分米吗？", "12*8", True),
        ("Al has 5 boxes of 6 pens. How many pens has he? Bo says 35. Is Bo right?", "5*6", False),
        ("判断：男生25人，女生20人，男生与女生人数的比是5:4。", "25/20", True),
    ],
)
def test_a_claim_is_compared_with_what_a_network_finds(text, expression, truth):
    assert solved(text, expression).truth is truth


@pytest.mark.parametrize(
    "text",
    [
        "水果店进了8箱梨，每箱15千克，一天卖出100千克，卖完了吗？",
        "Liam multiplies 23 by 4 and gets 82. Has he made a mistake?",
        "Which number that Tom likes is even? A. 3 B. 4 C. 5",
    ],
)
def test_a_reading_that_is_a_guess_is_unsure(text):
    assert wordmath.solve(text).reason_code == "unread_form"


@pytest.mark.parametrize(
    "text",
    [
        "判断：0.8和0.80的计数单位相同。",
        "判断：6和9的差是奇数。",
        "True or false: 8 × 7 is 10 less than 66.",
        "12的因数的和是（ ）。A.12 B.28 C.16",
        "The clock is 8 minutes fast and shows 7:05. What is the correct time?",
    ],
)
def test_words_that_only_look_like_a_property_settle_nothing(text):
    problem = read_problem(text)
    assert not any(option.fits for option in problem.options)
    assert not any(question.calculation for question in problem.questions)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("下面各数中，是奇数但不是质数的是（ ）。A.2 B.13 C.21 D.28", "C"),
        ("一个数既是36的因数，又是9的倍数，这个数不可能是（ ）。A.9 B.18 C.27", "C"),
        ("下面最重的是（ ）。A.3千克 B.2900克 C.0.03吨", "C"),
        ("最接近500的数是（ ）。A.489 B.508 C.495", "C"),
        ("把0.45化成最简分数是（ ）。A.45/100 B.9/20 C.4/5", "B"),
        ("下列说法错误的是（ ）。A.2是质数 B.9是合数 C.15是偶数", "C"),
        ("要使3□5能被3整除，□里可以填（ ）。A.2 B.3 C.4", "C"),
        ("12的因数有（ ）个。A.4 B.5 C.6", "C"),
        ("7/9○5/6，○里应填（ ）。A.＞ B.＜ C.=", "B"),
        ("三角形的两条边是4厘米和9厘米，第三条边可能是（ ）厘米。A.4 B.5 C.8", "C"),
        ("Which number is divisible by 3 but not by 2? A. 42 B. 56 C. 57", "C"),
        ("All of these are multiples of 8 EXCEPT: A. 24 B. 54 C. 72", "B"),
        ("Which two numbers have a product of 36 and a sum of 13? A. 6 and 6 B. 4 and 9", "B"),
        ("Which number has a 4 in the tens place?\nF. 4,123\nG. 1,432\nH. 3,241", "H"),
        ("Which is the best buy?\nA. 2 pens for $3.00\nB. 4 pens for $5.20", "B"),
        ("What is 15% of 60? A. 4 B. 6 C. 12 D. None of these", "D"),
        ("3千克棉花和3000克铁相比，（ ）。A.棉花重 B.铁重 C.一样重", "C"),
    ],
)
def test_a_choice_that_needs_no_network(text, choice):
    solution = wordmath.solve(text)
    assert (solution.choice, solution.status, solution.source) == (choice, "solved", "rule")


def test_a_negated_choice_takes_the_one_option_that_differs():
    stem = "每盒9块糖，4盒共多少块？列式错误的是（ ）。"
    assert solved(stem + "A.9×4 B.9+4 C.4×9", "9*4").choice == "B"
    assert solved(stem + "A.9×4 B.9+4 C.9-4", "9*4").status == "unsure"


def test_options_may_be_boxes_to_tick_or_equations_with_a_gap():
    assert solved("12 m is cut in 4. How long is each?\n☐ 4 m\n☐ 3 m", "12/4").choice == "B"
    text = "24 pupils sit in groups of 6. Which equation fits?\nA. 24 × 6 = ☐\nB. 24 ÷ 6 = ☐"
    assert solved(text, "24/6").choice == "B"


def test_properties_agree_with_their_definitions():
    rng = random.Random(0)
    for _ in range(40):
        n, m = rng.randint(1, 150), rng.randint(2, 12)
        factors = [factor for factor in range(1, n + 1) if n % factor == 0]
        facts = {
            f"Is {n} a prime number?": len(factors) == 2,
            f"{n}是合数吗？": len(factors) > 2,
            f"Is {n} a square number?": len(factors) % 2 == 1,
            f"{m}是{n}的因数吗？": m in factors,
            f"Is {n}/{m} less than {m} × 2?": Fraction(n, m) < m * 2,
        }
        for text, truth in facts.items():
            assert read_problem(text).questions[0].claim.verdict is truth, text
