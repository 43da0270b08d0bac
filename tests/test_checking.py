"""Keys as editors write them. The model's part is played by given expressions."""

import json
import random
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from banks import PENS
from proposing import analysed

import wordmath
from wordmath.banks.checking import compare
from wordmath.banks.entries import as_key

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/keys.jsonl").read_text("utf-8").splitlines()
]
PROBLEMS = tomllib.loads((Path(__file__).parent / "cases/written_keys.toml").read_text("utf-8"))


def analysis_of(name):
    text, expressions = PROBLEMS[name]["text"], PROBLEMS[name]["expressions"]
    if not expressions:
        return next(wordmath.Solver.load().analyse([text]))
    return analysed(text, *expressions)


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_key_gets_its_verdict_or_its_note(name):
    analysis, wrong = analysis_of(name), {}
    for expected, keys in PROBLEMS[name]["keys"].items():
        for key in keys:
            checked = compare(analysis, key, own_model=True)
            if expected not in (checked.verdict, checked.note_code):
                wrong[key] = expected, checked.verdict, checked.note
    assert not wrong


@pytest.mark.parametrize("key", ["3" * 300, "1+" * 3000, "1=1\n" * 100], ids=len)
def test_a_key_past_a_limit_is_unreadable(key):
    assert compare(analysis_of("pens"), key).note_code == "key_too_long"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_key_that_was_once_judged_wrongly(case):
    checked = wordmath.check(case["text"], case["key"])
    assert checked.verdict in case["verdict"], (checked.expression, checked.note)


@pytest.mark.parametrize("name", sorted(set(PROBLEMS) - {"halved", "vague"}))
def test_our_own_answer_agrees_as_a_key(name):
    analysis = analysis_of(name)
    assert compare(analysis, as_key(analysis.solution().to_dict())).verdict == "agrees"


@pytest.mark.parametrize("key", ["3月4日", "4-Mar", "Mar-04", "2026/3/4", "2026-03-04", "3/4/2026"])
def test_a_fraction_turned_into_a_date_is_named(key):
    checked = compare(analysis_of("share"), key)
    assert (checked.verdict, checked.note_code) == ("unreadable", "date")
    assert "date" in checked.note


def test_a_rounded_key_agrees_and_its_neighbours_do_not():
    rng = random.Random(1)
    for _ in range(100):
        length, pieces, places = rng.randrange(14, 9999), rng.choice([7, 11, 13]), rng.randint(1, 4)
        text = f"一根彩带长{length}米，平均分成{pieces}段，每段长多少米？"
        analysis, key = analysed(text, f"{length}/{pieces}"), round(length / pieces, places)
        for off, verdict in ((0, "agrees"), (1, "disagrees"), (-1, "disagrees")):
            written = f"{key + off / 10**places:.{places}f}"
            if Fraction(written).denominator > 1:
                assert compare(analysis, written, own_model=True).verdict == verdict, written


def test_no_key_is_an_error():
    rng = random.Random(2)
    pieces = [*"0179./%:-=()万点分之折米 ,，;e\\\ud800πxB√×÷^余…答够\n\u0307", "####", "(1)", "(2)"]
    for name in ("pens", "oranges", "field", "circle", "choice", "enough", "clock", "contest"):
        analysis = analysis_of(name)
        for _ in range(200):
            key = "".join(rng.choices(pieces, k=rng.randrange(10)))
            assert compare(analysis, key).key == key


def test_check_from_python(toy_model):
    solver = wordmath.Solver.load(toy_model, min_confidence=0)
    found = [wordmath.check(PENS, key=key, solver=solver) for key in ("48支", 48, 47.5, None)]
    assert [c.verdict for c in found] == ["agrees", "agrees", "disagrees", "unreadable"]
    assert found[0].to_dict().items() >= {"key": "48支", "answer": "48"}.items()
