"""Measures in several units."""

import random
from fractions import Fraction

import pytest

import wordmath
from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate
from wordmath.solving.rules.measures import spell_out_measures
from wordmath.text.compounds import joined
from wordmath.text.posing import first_question
from wordmath.text.reader import read


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("每千克4元5角，买3千克多少元？", "每千克4.5元，买3千克多少元？"),
        ("每副一十元八角五分，5副多少元？", "每副10.85元，5副多少元？"),
        ("有3块5毛钱，又得2元", "有3.5块钱，又得2元"),
        ("绳长３ｍ２０ｃｍ，剪去1米零5厘米", "绳长3.2米，剪去1.05米"),
        ("用了2个小时15分钟，重1吨200千克", "用了2.25个小时，重1.2吨"),
        ("Al ran 2 hours and 15 minutes at 4 mph.", "Al ran 2.25 hours at 4 mph."),
        ("A rod of 2 m 40 cm weighs 5 feet 6 inches", "A rod of 2.4 m weighs 5.5 feet"),
    ],
)
def test_a_measure_is_seen_as_one_number(text, plain):
    found, expected = joined(read(text)), read(plain)
    assert found.tokens == expected.tokens
    assert [(o.amount, o.kind, o.token) for o in found.operands] == [
        (o.amount, o.kind, o.token) for o in expected.operands
    ]


@pytest.mark.parametrize(
    "text",
    [
        "长3米，宽20厘米",
        "3米和20厘米",
        "5角3元",
        "3米150厘米",
        "2.5米20厘米",
        "3小时20米",
        "第3周2天",
        "Al ran 2 hours, 15 minutes of them uphill",
        "Al has 2 mugs and 5 grapes",
        "no number",
    ],
)
def test_other_numbers_stay_apart(text):
    reading = read(text)
    assert joined(reading) is reading


def test_the_parts_have_the_value_of_the_whole():
    rng, units = (
        random.Random(0),
        "元 角 分 块 毛 小时 分钟 秒 千米 米 厘米 毫米 吨 克 年 个月 ，".split(),
    )
    compounds = 0
    for _ in range(500):
        text = "有" + "".join(f"{rng.randint(1, 12)}{rng.choice(units)}" for _ in range(5))
        question = first_question(text)
        compounds += len(question.joined.operands) < 5
        for operand in question.joined.operands:
            assert evaluate(spell_out_measures(operand.leaf, question)) == operand.amount
    assert compounds > 100


@pytest.mark.parametrize(
    ("text", "answer", "quantities"),
    [
        ("苹果每千克4元5角，买3千克要多少元？", Fraction(27, 2), [4, 5, 3]),
        ("汽车每小时行60千米，1小时40分行多少千米？", 100, [60, 1, 40]),
        (
            "A 2 m 40 cm ribbon is cut into 4 equal pieces. How many cm is each piece?",
            60,
            [2, 40, 4],
        ),
    ],
)
def test_the_bundled_models_calculate_with_the_parts(text, answer, quantities):
    solution = wordmath.solve(text)
    assert solution.answer == evaluate(parse(solution.expression)) == answer
    assert [quantity.value for quantity in solution.quantities if quantity.used] == quantities
