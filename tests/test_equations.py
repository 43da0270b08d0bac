import random
from fractions import Fraction

import pytest

from wordmath.arithmetic.equations import UnsolvableError, solve_linear
from wordmath.arithmetic.parsing import parse, parse_equations
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import ExpressionError, evaluate


def solved(*texts):
    return {name: infix(tree) for name, tree in solve_linear(parse_equations(texts)).items()}


def test_an_unknown_comes_out_as_school_would_work_it():
    assert solved("2x - 5 = 17") == {"x": "(17 + 5) / 2"}
    assert solved("3(x + 1) = 2x + 9") == {"x": "(9 - 1 * 3) / (3 - 2)"}
    assert solved("3 : x = 4 : 8") == {"x": "3 / (4 / 8)"}
    assert solved("x + y = 12", "2x + 3y = 29")["y"] == "(29 - 12 * 2) / (3 - 2)"
    assert solved("x + y = 48", "y = 3x")["x"] == "48 / (3 + 1)"


@pytest.mark.parametrize(
    "texts",
    [["x + y = 3"], ["x = x + 1"], ["x * x = 4"], ["x = 1", "x = 2"], ["x + y = 1", "2x + 2y = 2"]],
)
def test_equations_without_one_solution_are_refused(texts):
    with pytest.raises(UnsolvableError):
        solved(*texts)


def test_random_systems_give_back_the_values_that_they_were_made_from():
    rng, found = random.Random(0), 0
    for _ in range(200):
        values = {name: Fraction(rng.randint(-9, 9), 2) for name in "xyz"[: rng.randint(1, 3)]}
        texts = []
        for _ in values:
            factors = {name: rng.randint(-4, 4) for name in values}
            total = sum(factors[name] * value for name, value in values.items())
            texts.append(" + ".join(f"({k}) * {n}" for n, k in factors.items()) + f" = {total}")
        try:
            solution = solve_linear(parse_equations(texts))
            answers = {name: evaluate(tree) for name, tree in solution.items()}
        except ExpressionError:
            continue
        assert answers == values
        found += 1
    assert found > 150


def test_functions_and_pi_are_read_and_printed():
    assert infix(parse("lcm(gcd(12, 18), 4) + 1")) == "lcm(gcd(12, 18), 4) + 1"
    assert evaluate(parse("lcm(gcd(12, 18), 4)")) == 12
    assert evaluate(parse("1/2π")) == Fraction("1.57")
