import itertools
import random
from fractions import Fraction

import pytest
import toy

from wordmath import Solver
from wordmath.arithmetic.parsing import parse_value
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import ExpressionError, evaluate
from wordmath.text.posing import first_question
from wordmath.training.guessing import guess


@pytest.mark.parametrize(
    ("text", "answer", "expression"),
    [
        ("每盒8支，买6盒，共多少支？", "48", "8 * 6"),
        ("重50千克，用去20%，还剩多少？", "40", "50 * (1 - 0.2)"),
        ("圆的半径是5米，面积是多少？", "78.5", "5 * 5 * 3.14"),
        ("5月份计划用320吨，只用了280吨，节约百分之几？", "12.5%", "(320 - 280) / 320"),
        ("Al is 9. He has 31 figs and eats 14. How many are left?", "17", "31 - 14"),
    ],
)
def test_the_usual_expression_is_among_the_first_guesses(text, answer, expression):
    assert expression in map(infix, guess(first_question(text), parse_value(answer))[:2])


@pytest.mark.parametrize(
    ("text", "answer", "expression"),
    [
        ("45人去划船，每条船最多坐6人，至少要租几条船？", "8", "45 / 6"),
        ("17米红绳，做1个中国结要3米，最多能做几个？", "5", "17 / 3"),
        ("25本练习本平均分给4个小朋友，每人分几本？", "6", "25 / 4"),
        ("有50个苹果，每6个装一盘，可以装几盘？还剩几个？", "8", "50 / 6"),
        ("草坪长15.8米，宽17米，面积是多少平方米？(得数保留整数)", "269", "15.8 * 17"),
        ("原价50元，现价40元，打了几折？", "8", "40 / 50"),
        ("A van holds 6 people. How many vans are needed for 22 people?", "4", "22 / 6"),
    ],
)
def test_an_answer_in_the_form_asked_for_is_not_forced_to_come_out_even(text, answer, expression):
    assert infix(guess(first_question(text), parse_value(answer))[0]) == expression


@pytest.mark.parametrize("answer", [0, -3, 1000003, Fraction(10**400)])
def test_an_answer_out_of_reach_has_no_guess(answer):
    assert guess(first_question("有8个和5个，共多少？"), Fraction(answer)) == []


def test_whatever_four_numbers_can_give_is_found():
    rng, tried = random.Random(0), 0
    for operators in itertools.product("+-*/", repeat=3):
        numbers = rng.sample(range(11, 999), 4)
        form = rng.choice(["(({0}{4}{1}){5}{2}){6}{3}", "({0}{4}{1}){5}({2}{6}{3})"])
        try:
            answer = parse_value(form.format(*sorted(numbers, reverse=True), *operators))
        except ExpressionError:
            continue
        if answer > 0:
            found = guess(first_question("有{}个{}个{}个{}个".format(*numbers)), answer)
            assert {evaluate(tree) for tree in found} == {answer}
            tried += 1
    assert tried > 40


def test_a_model_learns_from_answers_alone(cli, tmp_path):
    easy = [row for row in toy.rows(180) if row["id"] % 6 < 4]
    rows = [  # with other names they are not all twins, so every kind is trained on
        {"text": f"{name}问：{r['text']}", "answer": str(parse_value(r["equation"]))}
        for r, name in zip(easy, itertools.cycle("赵钱孙李吴郑王冯陈卫蒋沈韩杨朱"))
    ]
    bank = toy.write(tmp_path / "bank.jsonl", [*rows, {"text": "有8个和5个", "answer": "1000003"}])
    recipe = toy.STORED / "c-mwp.toml"
    outcome = cli(
        "train", recipe, "--dataset", bank, "--output", tmp_path / "run", "--set=threads=1"
    )
    assert "found expressions for 108 of 109 problems with answers only" in outcome.err
    texts = [
        "赵问：一桶油重70千克，用去15%，还剩多少千克？",
        "钱问：每盒有9支笔，买了7盒，一共多少支？",
    ]
    assert [s.value for s in Solver.load(tmp_path / "run").solve_many(texts)] == [59.5, 63]
