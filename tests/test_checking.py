import random
from fractions import Fraction

import pytest
from banks import PENS, solution

import wordmath
from wordmath.banks.checking import compare


def verdicts(found, keys):
    return {key: compare(found, key).verdict for key in keys.split("|")}


@pytest.mark.parametrize(
    ("found", "verdict", "keys"),
    [
        (
            solution("3/4"),
            "agrees",
            r"3/4|0.75|75%|四分之三|百分之七十五|３／４|¾|$\frac{3}{4}$|0.8",
        ),
        (solution("3/4"), "agrees", "(3/4)|6/8|.75|x=3/4|3:4|七五折|three quarters|0.750"),
        (solution("3/4"), "disagrees", "1|0.6|4/5|60%|0.74|0.80|0.751"),
        (solution("3/4", text="75%"), "unsure", "75|7.5"),
        (solution("75"), "unsure", "75%"),
        (solution("48", "支"), "agrees", "48|48支| 48 枝。|48（支）|四十八|四十八支|48.0|48个|48."),
        (solution("48", "支"), "agrees", "答：一共48支。|8×6=48（支）|(48)|48 pens|forty-eight"),
        (solution("48", "支"), "disagrees", "47|49支|480|4800|4.8|-48|48.1|八|零|一"),
        (solution("48", "支"), "unsure", "5箱|6盒"),
        (solution("48", "支", "unsure"), "unsure", "47"),
        (solution("48", "支", "unsure"), "agrees", "48"),
        (solution("1200"), "agrees", "$1,200|1,200元|¥1200.00|1 200|一千二|1.2e3"),
        (solution("2/3"), "agrees", "0.67|0.667|0.7|66.7%|0.6666666666666666|约0.67|≈0.67"),
        (solution("2/3"), "disagrees", "1|1.0|0.66|0.68|7/10|66%"),
        (solution("37.5", "千克"), "agrees", "37.5kg|37.5公斤|37 1/2|37又1/2千克|三十七点五"),
        (solution("37.5", "千克"), "disagrees", "38|37|38.0|38千克"),
        (solution("37.5", "千克"), "unsure", "37500克|37.5克|75斤"),
        (solution("4800"), "unsure", "4.800"),
        (solution("1500"), "unsure", "1.5千米|25小时"),
        (solution("3.5", "万元"), "agrees", "3.5|3.5万|3.5万元|35000元|35000"),
        (solution("3.5", "万元"), "disagrees", "4.5万元|4.5"),
        (solution("35000", "元"), "agrees", "3.5万元"),
        (solution("-5", "度"), "agrees", "-5|－5℃|零下5度|负五"),
        (solution("8.5"), "agrees", "八五折"),
        (solution("8.5"), "unsure", "8:30"),
        (
            solution("3"),
            "unreadable",
            "| |略|够|3小时20分|3余2|3,5|1/0|#N/A|#DIV/0!|3π平方米|" + "3" * 300,
        ),
    ],
)
def test_keys_are_compared_by_value(found, verdict, keys):
    assert verdicts(found, keys) == dict.fromkeys(keys.split("|"), verdict)


@pytest.mark.parametrize("key", ["3月4日", "4-Mar", "Mar-04", "2026/3/4", "2026-03-04", "3/4/2026"])
def test_a_fraction_turned_into_a_date_is_named(key):
    checked = compare(solution("3/4"), key)
    assert checked.verdict == "unreadable"
    assert "date" in checked.note


def test_a_rounded_key_agrees_and_its_neighbours_do_not():
    rng = random.Random(1)
    for _ in range(300):
        answer, places = (
            Fraction(rng.randrange(7, 9999), rng.choice([7, 11, 13])),
            rng.randint(1, 4),
        )
        key = round(float(answer), places)
        for off, verdict in ((0, "agrees"), (1, "disagrees"), (-1, "disagrees")):
            written = f"{key + off / 10**places:.{places}f}"
            if not float(written).is_integer():
                assert compare(solution(str(answer), "米"), written).verdict == verdict, written


def test_no_key_is_an_error():
    rng = random.Random(2)
    for _ in range(2000):
        key = "".join(rng.choices("0179./%:-=()万点分之折米 ,e\\\ud800", k=rng.randrange(9)))
        assert compare(solution("1/9", "米"), key).key == key


def test_check_from_python(toy_model):
    solver = wordmath.Solver.load(toy_model, min_confidence=0)
    found = [wordmath.check(PENS, key=key, solver=solver) for key in ("48支", 48, 47.5, None)]
    assert [c.verdict for c in found] == ["agrees", "agrees", "disagrees", "unreadable"]
    assert found[0].to_dict().items() >= {"key": "48支", "answer": "48"}.items()
