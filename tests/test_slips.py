from fractions import Fraction

import pytest

from wordmath.arithmetic.parsing import parse_formula
from wordmath.arithmetic.tree import Number
from wordmath.errors import WordmathError
from wordmath.teaching.calculations import calculations, first_miscalculation
from wordmath.teaching.slips import find_slip
from wordmath.teaching.written import read_working

GIVEN = {name: Number(Fraction(n), start=n) for name, n in zip("abcd", (210, 3, 5, 9), strict=True)}


@pytest.mark.parametrize(
    ("expression", "wrong", "answer", "code"),
    [
        ("a/b*c", "70", None, "step_missing"),
        ("a/b*c", "75", None, "wrong_operation"),
        ("a/b*c", "630", None, "wrong_number"),
        ("a/b*c", "35", None, "decimal_point"),
        ("a/b*c", "530", None, "swapped_digits"),
        ("a/b*c", "360", None, "digit"),
        ("a*c/1000", "1050", None, "conversion"),
        ("a/d", "23.33", 24, "not_rounded"),
        ("a/d", "23", 24, "not_rounded"),
        ("a/b*c", "8191", None, None),
        ("a/b*c", "350", None, None),
    ],
)
def test_the_slip_that_explains_a_value(expression, wrong, answer, code):
    answer = answer and Fraction(answer)
    slip = find_slip(parse_formula(expression, GIVEN), Fraction(wrong), [*GIVEN.values()], answer)
    assert (slip and slip.code) == code


@pytest.mark.parametrize(
    ("written", "fits"),
    [
        ("210÷3=70（千米/时）", "exact"),
        ("２１０÷３＝８０（千米）", "false"),
        ("210÷3×5\n=70×5\n=350（千米）", "exact exact"),
        ("210÷3=70×5=350", "runs_on exact"),
        ("3×4=12 12+5=18", "exact false"),
        ("(1) 3×4=12（个），12+5=17（个）", "exact exact"),
        ("38÷5=7（条）……3（人）", "exact"),
        ("38÷5=6......8", "false"),
        ("38 / 5 = 7 r 3", "exact"),
        ("38 ÷ 5 = 7 remainder 2", "false"),
        ("Cost of 3 pens: 3 x $2.50 = $7.50", "exact"),
        ("3 boxes x 4 red pens = 12 pens", "exact"),
        ("Total = 1,200 + 300 = 1,500.", "exact"),
        ("1/4 of 20 = 5, so 20 - 5 = 15", "exact exact"),
        ("1÷(1/10+1/15)=1÷1/6=6（天）", "exact exact"),
        ("2 1/2 × 4 = 10", "exact"),
        ("2.5 kg = 2500 g", "converted"),
        ("2.5千克=250克", "false"),
        ("2小时30分=150分", "converted"),
        ("1 box = 12 pens", "unknown"),
        ("10÷3≈3.3", "rounded"),
        ("10÷3=3.33", "rounded"),
        ("10÷3=3.4", "false"),
        ("9 ÷ 36 × 100 = 25%", "converted"),
        ("9÷36×100%=25%", "exact"),
        ("3.14×5²=78.5（cm²）", "exact"),
        ("π × 5² = 25π", "exact"),
        ("12:18=2:3", "exact"),
        ("198×4≈200×4=800", "unknown exact"),
        ("3x+5=20\nx=(20-5)÷3=5", "exact"),
        ("Let t be the time\n3t = 12", ""),
    ],
)
def test_each_equals_sign_is_checked(written, fits):
    assert [c.fit for c in calculations(read_working(written))] == fits.split()


def test_times_of_day():
    lines = read_working("10:15 - 8:30 = 1 h 45 min\n8:30+45分=9:25", clocks=True)
    assert [c.fit for c in calculations(lines)] == ["converted", "false"]


def test_the_first_miscalculation_has_its_line():
    assert first_miscalculation("2+2=4\n210÷3=80\n80×5=350").line == 1
    assert first_miscalculation("350") is None


def test_a_working_past_the_limit_is_refused():
    with pytest.raises(WordmathError, match="more than 60 lines"):
        read_working("1+1=2\n" * 61)
