import random
from fractions import Fraction

import pytest

from wordmath.arithmetic.parsing import parse, parse_value
from wordmath.arithmetic.printing import infix, latex, spell
from wordmath.arithmetic.tree import (
    DivisionByZeroError,
    ExpressionError,
    IrrationalError,
    Negation,
    NonRealError,
    Number,
    Operation,
    ParseError,
    TooLargeError,
    evaluate,
)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x=(70+6)/(3+1)", "19"),
        ("56*9=x", "504"),
        ("X = 70 - 27", "43"),
        ("( 76.0 - 25.0 )", "51"),
        ("hours=4.0*0.5/3.0", "2/3"),
        ("8*6=48", "48"),
        ("x=8*6=48", "48"),
        ("0.1+0.2", "3/10"),
        ("120*80%", "96"),
        ("(1+4)%", "1/20"),
        ("2(3/4)*4", "11"),
        ("1((1)/(2))", "3/2"),
        ("2 3/4", "11/4"),
        ("2又3/4", "11/4"),
        ("1_1/2", "3/2"),
        ("2½", "5/2"),
        ("-2(1/2)", "-5/2"),
        ("((2)/(3))", "2/3"),
        ("[(1+2)*3]/{4-1}", "3"),
        ("3:4", "3/4"),
        ("(1/2):(1/4)", "2"),
        ("1+2:3", "1"),
        ("１２×（３＋４）÷２", "42"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("2^-2", "1/4"),
        ("2**3", "8"),
        ("5²", "25"),
        ("1.477/-7.0", "-211/1000"),
        ("π*2", "157/25"),
        ("1,200+1", "1201"),
        ("1e-05", "1/100000"),
        ("8^(2/3)", "4"),
        ("(-8)^(1/3)", "-2"),
        ("1^(10^100)", "1"),
        ("X-7-4=5", "16"),
        ("7=3+x", "4"),
        ("12/x=4", "3"),
        ("10-2*x=4", "3"),
        ("x:4=3:2", "6"),
    ],
)
def test_notations(text, value):
    assert parse_value(text) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1/(2-2)", DivisionByZeroError),
        ("0^-1", DivisionByZeroError),
        ("(-4)^0.5", NonRealError),
        ("2^0.5", IrrationalError),
        ("2^(1/10^30)", IrrationalError),
        ("9^9^9^9", TooLargeError),
        ("0.5^(10^30)", TooLargeError),
        ("10^200*10^200", TooLargeError),
        ("", ParseError),
        ("1+", ParseError),
        ("(1+2", ParseError),
        ("1 2", ParseError),
        ("x+x=4", ParseError),
        ("x=80千米", ParseError),
        ("x", ParseError),
        ("1=2=3=4", ParseError),
        ("2(3/0)", ParseError),
        ("(" * 60 + "1" + ")" * 60, ParseError),
        ("-" * 200 + "1", ParseError),
        ("1+" * 400 + "1", ParseError),
        ("1" * 41, ParseError),
        ("__import__('os')", ParseError),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_are_typed(text, error):
    with pytest.raises(error):
        parse_value(text)


@pytest.mark.parametrize(
    "text",
    [
        "50 * (1 - 25%)",
        "1 + 2 * 3",
        "1 - (2 - 3)",
        "1 / (2 * 3)",
        "(2 ^ 3) ^ 2",
        "2 ^ 3 ^ 2",
        "(-2) ^ 2",
        "-2 ^ 2",
        "-(1 + 2)",
        "3 - (-4)",
    ],
)
def test_needed_brackets_stay(text):
    assert infix(parse(text)) == text


def test_other_brackets_go():
    assert infix(parse("((1+2))+(3-4)*(5/6)")) == "1 + 2 + (3 - 4) * 5 / 6"
    three_quarters = Number(Fraction(3, 4), "3/4")
    assert infix(Operation("*", Number(Fraction(50)), three_quarters)) == "50 * 3/4"
    assert infix(Operation("/", Number(Fraction(50)), three_quarters)) == "50 / (3/4)"


def test_spelling():
    assert [spell(Fraction(3, 4), kind) for kind in ("decimal", "fraction", "percent")] == [
        "0.75",
        "3/4",
        "75%",
    ]
    assert spell(Fraction(-1, 40)) == "-0.025"
    assert spell(Fraction(1, 3), "percent") == "1/3"


def random_tree(rng, depth):
    if not depth or rng.random() < 0.2:
        value = Fraction(rng.randint(-9, 9), rng.choice([1, 1, 2, 3, 4]))
        return Number(value, spell(value, rng.choice(["decimal", "fraction", "percent"])))
    if rng.random() < 0.15:
        return Negation(random_tree(rng, depth - 1))
    return Operation(
        rng.choice("++--**//^"), random_tree(rng, depth - 1), random_tree(rng, depth - 1)
    )


def test_printing_then_parsing_keeps_the_value():
    rng, checked = random.Random(0), 0
    for _ in range(2000):
        tree = random_tree(rng, 4)
        try:
            value = evaluate(tree)
        except ExpressionError:
            continue
        assert parse_value(infix(tree)) == value, infix(tree)
        checked += 1
    assert checked > 1000


def test_noise_gives_a_value_or_a_typed_error():
    rng, values = random.Random(1), 0
    for _ in range(5000):
        text = "".join(rng.choices("0123456789+-*/^()%.:=x _又e,٣", k=rng.randint(1, 9)))
        try:
            values += isinstance(parse_value(text), Fraction)
        except ExpressionError:
            continue
    assert values > 200


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(2+3)*4/(5-1)", r"\left(2 + 3\right) \times 4 \div \left(5 - 1\right)"),
        ("3.14*(6/2)^(1+1)", r"3.14 \times {\left(6 \div 2\right)}^{1 + 1}"),
        ("8-(-3)", r"8 - \left(-3\right)"),
    ],
)
def test_latex(text, expected):
    assert latex(parse(text)) == expected


def test_latex_stacks_a_fraction_and_brackets_it_only_under_a_power():
    third, two = Number(Fraction(1, 3)), Number(Fraction(2))
    assert latex(Operation("/", two, third)) == r"2 \div \frac{1}{3}"
    assert latex(Operation("^", third, two)) == r"{\left(\frac{1}{3}\right)}^{2}"
