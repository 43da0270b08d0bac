"""The key as evidence. Most tests put a fit of their own in place of the bundled one."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest
from proposing import analysed

import wordmath
from wordmath import reasons
from wordmath.arithmetic.tree import Number, apply, evaluate, leaves
from wordmath.banks.checking import compare
from wordmath.banks.keys import evidence
from wordmath.banks.keys.evidence import Fit, bundled_fit
from wordmath.banks.keys.examining import examine
from wordmath.banks.keys.reaching import expression_for
from wordmath.banks.notes import CHINESE_REASONS, TEMPLATES, note_in
from wordmath.solving.widening import widened

SWEETS = "每盒有24块糖，买了6盒，吃了35块，还剩多少块？"
TORN = {"24*6+35": 0.4, "24*6-35": 0.1}


@pytest.fixture
def plain_fit(monkeypatch):
    """A key that a candidate gives is right, and any other is wrong at odds of 7 to 1."""
    weights = {"first": {"bias": -6}, "runner_up": {"bias": -5}, "none": {"bias": 2}}
    monkeypatch.setattr(evidence, "bundled_fit", lambda _: Fit(weights, 0.02, 0.6))


def test_a_runner_up_that_gives_the_key_becomes_the_answer(plain_fit):
    checked = compare(analysed(SWEETS, TORN), "109块")
    assert (checked.verdict, checked.answer, checked.expression) == ("agrees", 109, "24 * 6 - 35")
    assert checked.steps[-1].text.startswith("144 - 35 = 109")
    assert checked.reason_code == checked.parts[0].reason_code == "runner_up"
    assert checked.wrong_key_chance == 0.007


def test_each_part_may_agree_through_its_own_runner_up(plain_fit):
    text = "有9个梨和4个桃，一共多少个？梨比桃多几个？"
    checked = compare(analysed(text, "9+4", {"9*4": 0.4, "9-4": 0.3}), "13个；5个")
    assert checked.verdict == "agrees"
    assert [(p.answer, p.reason_code) for p in checked.parts] == [(13, None), (5, "runner_up")]


def test_a_key_that_nothing_gives_disagrees_as_far_as_the_minimum_confidence_allows(plain_fit):
    def verdict(min_confidence):
        return compare(
            replace(analysed(SWEETS, TORN), min_confidence=min_confidence), "5000"
        ).verdict

    assert [verdict(chosen) for chosen in (0, 0.8, 0.99)] == ["disagrees", "disagrees", "unsure"]


def test_with_a_users_model_the_fit_promises_nothing(plain_fit):
    def verdicts(candidates):
        analysis = analysed(SWEETS, candidates)
        return [compare(analysis, key, own_model=True).verdict for key in ("179", "109", "5000")]

    assert verdicts(TORN) == ["agrees", "unsure", "unsure"]
    assert verdicts({"24*6+35": 0.4, "24*6-35": 0.3}) == ["agrees", "agrees", "unsure"]
    assert verdicts({"24*6+35": 0.98, "24*6-35": 0.01}) == ["agrees", "disagrees", "disagrees"]


def test_only_a_folder_is_a_users_own_model(toy_model):
    lineup = wordmath.Solver.load(toy_model).lineup
    assert [lineup.is_own(language) for language in ("zh", "en")] == [True, False]
    assert not wordmath.Solver.load("zh").lineup.is_own("zh")


@pytest.mark.parametrize(
    ("text", "candidates", "key"),
    [
        ("学校有男生125人，是女生人数的2倍，女生有多少人？", {"125/2": 0.5, "125*2": 0.4}, "250"),
        ("有20个苹果，吃了35个，还剩多少个？", {"35-20": 0.5, "20+35": 0.4}, "15"),
        ("果园有200多棵树，砍了30棵，还剩多少棵？", {"200+30": 0.5, "200-30": 0.4}, "170"),
        ("\ufffc每盒有9块糖，买了4盒，一共多少块？", {"9+4": 0.5, "9*4": 0.4}, "36"),
    ],
)
def test_no_key_mends_a_faulty_problem_and_none_is_condemned_by_it(
    plain_fit, text, candidates, key
):
    analysis = analysed(text, candidates)
    assert [compare(analysis, own).verdict for own in (key, "5000")] == ["unsure", "unsure"]


@pytest.mark.parametrize(
    ("key", "code", "said"),
    [
        ("144", "slip_step_missing", "24 × 6 in place of 24 × 6 - 35"),
        ("179", "slip_wrong_operation", "24 × 6 + 35 in place of 24 × 6 - 35"),
        ("190", "slip_swapped_digits", "109"),
        ("108", "slip_digit", "109"),
        ("1090", "slip_decimal_point", "109"),
        ("7777", "no_way", "no simple calculation"),
    ],
)
def test_a_wrong_key_is_explained_in_both_languages(key, code, said):
    checked = compare(analysed(SWEETS, "24*6-35"), key)
    assert (checked.verdict, checked.note_code) == ("disagrees", code)
    assert said in checked.note
    chinese = note_in(checked.to_dict(), "zh")
    assert "原答案" in chinese and all(value in chinese for value in checked.note_values)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_bundled_fit_is_of_todays_features_and_ranks_keys_sensibly(language):
    analysis, fit = analysed(SWEETS, {"24*6-35": 0.7, "24*6+35": 0.2}), bundled_fit(language)
    found = [examine(analysis, analysis.solution(), key)[0] for key in ("109", "179", "7777")]
    assert {own.case: set(own.features) for own in found} == {
        case: set(weights) for case, weights in fit.weights.items()
    }
    first, runner_up, neither = map(fit.chance, found)
    assert first < runner_up < neither


def test_a_wider_search_only_adds_candidates():
    solver = wordmath.Solver.load()
    narrow = list(
        solver.analyse(
            [SWEETS.replace("还剩多少块", "如果再借18盒，7人平分，总价的差是多少"), "12+7=", ""]
        )
    )
    wide = widened(narrow, solver.lineup)
    before, after = narrow[0].candidates(), wide[0].candidates()
    assert after[: len(before)] == before and len({c.value for c in after}) == len(after) > len(
        before
    )
    assert wide[1:] == narrow[1:]


def every_value(numbers):
    """The slow, obvious way."""
    if len(numbers) == 1:
        return set(numbers)
    found = set()
    for a, b, *rest in set(permutations(numbers)):
        if rest == sorted(rest):
            for value in {apply(sign, a, b) for sign in "+-*/"}:
                found |= every_value([value, *rest]) if value > 0 else set()
    return found


def test_the_search_for_an_expression_finds_what_there_is():
    rng = random.Random(1)
    for size in 2, 3, 3, 4, 4:
        numbers = [Fraction(rng.randint(2, 30)) for _ in range(size)]
        reachable = every_value(numbers)
        for value in [*rng.sample(sorted(reachable), 3), *map(Fraction, range(1, 60))]:
            tree = expression_for(value, [Number(number) for number in numbers])
            assert (tree is not None) == (value in reachable)
            if tree:
                assert evaluate(tree) == value
                assert sorted(leaf.value for leaf in leaves(tree)) == sorted(numbers)


def test_every_note_and_reason_has_both_languages():
    for english, chinese in TEMPLATES.values():
        assert all((slot in english) == (slot in chinese) for slot in ("{0}", "{1}", "{2}", "{3}"))
    codes = {own.code for own in vars(reasons).values() if isinstance(own, reasons.Reason)}
    assert codes <= CHINESE_REASONS.keys()
