"""Twins, and the splits that keep them together."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest
import toy

from wordmath import Solver, WordmathError
from wordmath.datasets.loading import load_dataset
from wordmath.datasets.twins import NEAR_COPY, Lookalikes, fingerprint, twin_groups
from wordmath.training.run import train

ANIMALS = "cat dog owl bat ant bee cow pig hen fox elk eel".split()


@pytest.fixture
def bank(tmp_path):
    """300 problems in groups of twins of very different sizes. A group's number is in its ids."""
    rng = random.Random(0)
    groups = [int(rng.expovariate(1 / 25)) for _ in range(300)]
    rows = [
        {
            "id": f"{group}-{place}",
            "text": f"有{rng.choice(['3', '三', '12'])}个{chr(0x5B00 + group)}和5个，共几个？",
            "equation": "3+5",
        }
        for place, group in enumerate(groups)
    ]
    return toy.write(tmp_path / "bank.jsonl", rows)


def groups(problems):
    return {problem.id.split("-")[0] for problem in problems}


@pytest.mark.parametrize("scheme", ["", ":80-10-10", ":fold0", ":fold2of3"])
def test_no_twins_are_on_both_sides(bank, scheme):
    splits = load_dataset(f"{bank}{scheme}").splits
    parts = [splits[name] for name in splits if scheme or name != "test"]
    assert sum(map(len, parts)) == 300
    assert 20 <= len(splits["valid"]) <= 40
    for first, second in combinations(parts, 2):
        assert not groups(first) & groups(second)


def test_folds_test_each_problem_once(bank):
    folds = [load_dataset(f"{bank}:fold{fold}").split("test") for fold in range(5)]
    assert [len(fold) for fold in folds] == [60] * 5
    assert len({problem.id for fold in folds for problem in fold}) == 300
    with pytest.raises(WordmathError, match="no fold 5"):
        load_dataset(f"{bank}:fold5")


def test_a_bank_of_one_template_can_be_scored_but_not_validated_on(tmp_path):
    data = load_dataset(str(toy.write(tmp_path / "one.jsonl", list(toy.rows(60))[::6])))
    assert len(data.split("test")) == 10
    with pytest.raises(WordmathError, match="differ only in their numbers"):
        data.split("valid")


def test_a_model_that_nothing_validated_is_never_sure(tmp_path):
    rows = list(toy.rows(60))[::6]
    bank = toy.write(tmp_path / "one.jsonl", rows)
    assert train("gts-compact", str(bank), tmp_path / "run", toy.TINY | {"epochs": 1})
    solution = Solver.load(tmp_path / "run").solve(rows[0]["text"])
    assert solution.status == "unsure" and solution.confidence <= 0.5


def test_twins_differ_only_in_numbers_and_punctuation():
    texts = [
        "有 3.5 个，吃了２个．还剩=多少",
        "有12个,买了2个?还剩是多少",
        "有三个,吃了(1/2)个?还剩是多少",
        "Al has three figs.",
        "al has 12 figs",
    ]
    assert twin_groups(texts) == [[0, 2], [1], [3, 4]]


def test_stored_fingerprints_keep_their_meaning():
    stored = set(np.load(toy.STORED / "c-mwp/twins.npy").tolist())
    assert {fingerprint(row["text"]) for row in toy.rows(6)} == stored


def test_near_copies_are_those_that_a_slow_search_finds():
    rng = random.Random(0)
    originals = [rng.choices(ANIMALS, k=rng.randint(2, 30)) for _ in range(60)]
    edited = [[w if rng.random() < 0.93 else "yak" for w in words] for words in originals * 3]

    def near(first, second):
        ours, theirs = (set(pairwise(words)) for words in (first, second))
        return len(ours & theirs) / len(ours | theirs) >= NEAR_COPY

    expected = [any(near(words, other) for other in originals) for words in edited]
    lookalikes = Lookalikes(" ".join(words) for words in originals)
    assert [" ".join(words) in lookalikes for words in edited] == expected
    assert 40 < sum(expected) < 160
