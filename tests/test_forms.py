"""Each form that a problem takes, with the model's part played by given expressions."""

from fractions import Fraction

import pytest
from proposing import solved

import wordmath
from wordmath.text.posing import read_problem
from wordmath.text.reader import read


def posed(text):
    """What a network reads for each part."""
    return [question.reading.tokens for question in read_problem(text).questions]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("还剩多少页？一本书120页，看了45页。", ["一本书120页，看了45页，还剩多少页？"]),
        ("每箱12瓶，7箱共多少瓶？（用两种方法解答）（6分）", ["每箱12瓶，7箱共多少瓶？"]),
        ("每箱12瓶，7箱共~\\uline{~~~}~瓶。", ["每箱12瓶，7箱共多少瓶？"]),
        ("每箱 **12** 瓶，$ 1 7 $箱共（  ）瓶。A.84 B.204", ["每箱12瓶，17箱共多少瓶？"]),
        (
            "有5个梨和3个桃，共几个？梨比桃多几个？",
            ["有5个梨和3个桃，共几个？", "有5个梨和3个桃，梨比桃多几个？"],
        ),
        ("长12米，宽7米，求周长和面积。", ["长12米，宽7米，求周长", "长12米，宽7米，求面积"]),
        (
            "共48人，女生比男生多4人，男生和女生各有几人？",
            [f"共48人，女生比男生多4人，{who}有几人？" for who in ("男生", "女生")],
        ),
        (
            "书有120页。（1）如果每天看20页，几天看完？（2）如果每天看30页，几天看完？",
            ["书有120页。如果每天看20页，几天看完？", "书有120页。如果每天看30页，几天看完？"],
        ),
        (
            "每本8元。①买3本要多少元？②付50元，找回多少元？",
            ["每本8元。买3本要多少元？", "每本8元。买3本，付50元，找回多少元？"],
        ),
        ("一个书包48元，一支笔5元，带60元够吗？", ["一个书包48元，一支笔5元，一共需要多少元？"]),
        ("判断：每盒6个，7盒一共48个。（ ）", ["每盒6个，7盒一共多少个？"]),
        (
            "How many are left? Al has 9 figs and eats 4. Explain your answer.",
            ["Al has 9 figs and eats 4. How many are left?"],
        ),
        (
            "Al has 9 figs and eats 4. He has ___ figs left.",
            ["Al has 9 figs and eats 4. How many figs he has left?"],
        ),
        (
            "Al has 5 trays of 12. (a) How many is that? (b) If he sells 45, how many are left?",
            [
                "Al has 5 trays of 12. How many is that?",
                "Al has 5 trays of 12. If he sells 45, how many are left?",
            ],
        ),
        (
            "Al has $15. Can he buy 2 pens at $4 and a $3 pad?",
            ["They buy 2 pens at $4 and a $3 pad. How much money does it cost in all?"],
        ),
    ],
)
def test_a_network_gets_the_story_and_then_one_plain_question(text, plain):
    assert posed(text) == [read(own).tokens for own in plain]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A club raised $1.5M, $18k and 60p.", "1500000 18000 60"),
        (
            "It has a quarter million, a million and a half, and a dozen and a half.",
            "250000 1500000 18",
        ),
        ("Of the 200 pupils, 3 out of 4 walk.", "200 3/4"),
        ("She scored 18 out of 20 and 3 out of 4.", "18 20 3/4"),
        ("He buys forty two-dollar badges at nought point five each.", "40 2 1/2"),
        ("They made 3 lakh and sold 1,50,000 of them.", "300000 150000"),
        (
            "It is 2<sup>1</sup>/<sub>2</sub> or <mfrac><mn>3</mn><mn>4</mn></mfrac> long.",
            "5/2 3/4",
        ),
        ("铅笔2块5，水1元5，身高1米45。", "5/2 3/2 29/20"),
        ("李四把8本《唐诗三百首》和3两茶叶放好，还剩多少两？", "8 3"),
        ("5.36名同学站成4排。![](img/12.png)", "36 4"),
    ],
)
def test_numbers_as_people_write_them(text, values):
    assert [str(operand.value) for operand in read(text).operands] == values.split()


def test_the_top_level_repeats_the_first_part_with_the_weakest_status():
    text = "有4袋糖，每袋15颗。（1）一共有多少颗？（2）平均分给5人，每人几颗？"
    solution = solved(text, "4*15", {"4*15/5": 0.3})
    assert [(part.answer, part.status) for part in solution.parts] == [
        (60, "solved"),
        (12, "unsure"),
    ]
    assert [part.question for part in solution.parts] == [
        "一共有多少颗？",
        "平均分给5人，每人几颗？",
    ]
    assert (solution.answer, solution.status, solution.confidence) == (60, "unsure", 0.3)
    assert (solution.answer_text, solution.reason_code) == ("60颗；12颗", "low_confidence")
    assert solution.answer_sentence == "答：一共有60颗；每人12颗。"
    assert solution.to_dict()["parts"][1]["value"] == 12.0
    assert solved(text, "4*15", "4*15").reason_code == "misfit"


def test_a_measure_in_another_unit_is_never_just_dropped():
    text = "写作业用了25分钟，读书用了半小时，跳绳用了10分钟，一共用了多少分钟？"
    assert solved(text, "25+10").reason_code == "unread_notation"
    text = "圆柱油桶直径40厘米，高50厘米，1升油重0.85千克，可装油多少千克？"
    assert solved(text, "3.14*(40/2)^2*50*0.85").reason_code == "unread_notation"


def test_options_are_evidence():
    stem = "每盒9块糖，买了4盒，一共多少块？"
    overruled = solved(stem + "A.36 B.32 C.45", {"9+4": 0.5, "9*4": 0.4})
    assert (overruled.choice, overruled.answer, overruled.answer_text) == ("A", 36, "A")
    assert overruled.confidence > 0.8
    absent = solved(stem + "A.13 B.32 C.45", {"9*4": 0.99, "9+4": 0.001})
    assert (absent.choice, absent.answer, absent.reason_code) == (None, 36, "no_option_matches")
    assert solved(stem + "A.36 B.9×4 C.45", "9*4").reason_code == "several_options_match"
    assert solved("绳长150厘米，2根长（ ）。A.3厘米 B.3米", "150*2").choice == "B"


@pytest.mark.parametrize(
    ("text", "answer_text", "truth"),
    [
        ("每条船坐6人，38人租6条船够吗？", "不够", False),
        ("做一套衣服用布3米，22米布够做7套吗？", "够", True),
        ("卡车限载3吨，要运6台机器，每台重520千克，会超载吗？", "超载", True),
        ("A hall has 12 rows of 15 chairs. Are there enough for 170 guests?", "Yes", True),
        ("Each cake needs 3 eggs. Sam has 20 eggs. Can he make 7 cakes?", "No", False),
        ("一本书150页，每天看20页，一个星期能看完吗？", "不能", False),
        ("礼堂有18排座位，每排25个，430名学生坐得下吗？", "能", True),
        ("绳子长20米，每3米剪一段，能剪成7段吗？", "不能", False),
        ("There are 5 tables with 6 chairs each. Are there enough for 32 guests?", "No", False),
        ("Is it true that 25% of 80 is 20?", "True", True),
        ("True or false: 6 × 7 is more than 40.", "True", True),
        ("True or false: 7 × 8 = 54.", "False", False),
        ("判断：3.5小时=3小时30分。（ ）", "对", True),
        ("甲店3支笔12元，乙店5支笔15元，哪家便宜？", "4元；3元；乙店", None),
        ("亮亮用了85秒，强强用了1分20秒，谁跑得快？", "85秒；80秒；强强", None),
        ("下面得数最大的是（ ）。A.3×4 B.20-5 C.36÷2", "C", None),
        ("True or false? 0.45 is greater than 1/2.", "False", False),
        ("判断：25×4>99。", "对", True),
        ("Al saves $12 a week. Will he have enough for a $95 bike after 8 weeks?", "Yes", True),
        ("Find the quotient and remainder when 745 is divided by 12.", "62 remainder 1", None),
        ("1.2亿+3500万=（ ）万", "15500", None),
        ("3.5米=（ ）米（ ）厘米", "3米；50厘米", None),
        ("38÷5=（ ）……（ ）", "7……3", None),
        ("What is the remainder when 38 is divided by 5?", "3", None),
        ("Write 3/4 as a percentage.", "75%", None),
        ("估算：403×19≈（ ）", "7657 ≈ 8000", None),
        ("圆的半径是4厘米，面积是多少？（结果保留π）", "16π", None),
        ("A film starts at 7:45 pm and lasts 2 hours 20 minutes. When does it end?", "22:05", None),
    ],
)
def test_what_rules_answer_with_no_network(text, answer_text, truth):
    solution = wordmath.solve(text)
    assert (solution.answer_text, solution.truth) == (answer_text, truth)
    assert (solution.status, solution.source) == ("solved", "rule")


def test_unknowns_show_their_equations():
    solution = wordmath.solve("鸡兔同笼，共有35个头，94只脚，鸡和兔各有多少只？")
    assert [part.answer for part in solution.parts] == [23, 12]
    assert solution.equations == ("x + y = 35", "2 × x + 4 × y = 94")
    assert wordmath.solve("What is 7 + 3 × 4?").equations == ()


def test_a_remainder_is_in_the_unit_that_is_asked():
    solution = solved("有3千克糖，每袋装400克，可以装几袋，还剩多少克？", "3/400")
    assert (len(solution.parts), solution.answer, solution.remainder) == (1, 7, 200)


@pytest.mark.parametrize("asked", ["需要几个小时", "需要多少块钱", "至少需要多少米"])
def test_a_measure_is_not_rounded_as_a_count(asked):
    assert solved(f"有150和60，{asked}？", "150/60").answer == Fraction(5, 2)


def test_the_working_is_a_teachers():
    solution = solved("每盒8支笔，买了6盒，平均分给5人，每人最多分几支？", "8*6/5")
    assert [step.text for step in solution.steps] == [
        "8 × 6 = 48（支）",
        "48 ÷ 5 = 9……3",
        "取整数部分：9（支）",
    ]
    assert (solution.expression, solution.answer_sentence) == ("8 * 6 / 5", "答：每人最多分9支。")
    product, people = solution.tree.operands
    assert [leaf.quantity for leaf in (*product.operands, people)] == [0, 1, 2]
    english = solved("Al has 5 boxes of 12 pens. How many pens does he have?", "5*12")
    assert (english.steps[0].text, english.answer_sentence) == (
        "5 × 12 = 60 (pens)",
        "He has 60 pens.",
    )


@pytest.mark.parametrize(
    ("text", "expression", "reason_code"),
    [
        ("A farm has 15 cows and 32 hens. How many eggs does it sell?", "15+32", "missing_number"),
        ("A farm has 15 cows and 32 hens. How many animals does it keep?", "15+32", None),
        ("A farm has 15 cows and 32 hens. How many creatures is that in all?", "15+32", None),
        ("Al has 9 berries and eats 4 berries. How many berries does he keep?", "9-4", None),
        ("一根绳子，第一次用去3/5，第二次用去2/3，还剩几分之几？", "1-(3/5)-(2/3)", "impossible"),
    ],
)
def test_an_answer_that_the_story_cannot_give_is_unsure(text, expression, reason_code):
    assert solved(text, expression).reason_code == reason_code


def test_help_shows_no_type_names(cli):
    for command in (), ("solve",), ("check",), ("serve",), ("reproduce",):
        assert "<bool>" not in cli(*command, "--help").out
