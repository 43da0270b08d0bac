import numpy as np
import pytest
import toy

from wordmath.training import preparing
from wordmath.training.caching import cached
from wordmath.training.examples import featurize, prepare


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDMATH_CACHE", str(tmp_path))
    return tmp_path / "prepared"


def assert_as_prepared(setup):
    examples, vocabulary, set_aside = prepare(setup.problems, setup.config)
    assert (setup.featurizer.vocabulary, setup.set_aside) == (vocabulary, set_aside)
    for found, example in zip(setup.examples, examples, strict=True):
        expected = featurize(example, setup.featurizer)
        assert found.keys() == expected.keys()
        for name, array in expected.items():
            np.testing.assert_array_equal(found[name], array, strict=True)


@pytest.mark.parametrize("preset", ["c-mwp-compact", "nums2t-compact"])
def test_a_second_run_prepares_nothing(preset, knowledge, monkeypatch):
    rows = [*toy.rows(12), {"id": "bare", "text": "没有数", "equation": "1+1"}]
    toy.setup(preset, rows, knowledge=knowledge)
    monkeypatch.setattr(preparing, "prepare", None)
    assert_as_prepared(toy.setup(preset, rows, knowledge=knowledge, seed=2, dropout=0.3))


def test_other_problems_options_or_inputs_are_prepared_anew():
    toy.setup("gts-compact")
    assert_as_prepared(toy.setup("gts-compact", list(toy.rows(12, seed=1))))
    assert_as_prepared(toy.setup("gts-compact", min_word_count=4))
    assert_as_prepared(toy.setup("c-mwp-compact"))


def test_a_damaged_entry_is_made_again(folder):
    toy.setup("gts-compact")
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert_as_prepared(toy.setup("gts-compact"))


def test_training_needs_no_cache(folder, caplog):
    folder.write_text("a file in the folder's place")
    assert_as_prepared(toy.setup("gts-compact"))
    assert "not cached" in caplog.text


def test_the_cache_stays_small(folder):
    for key in range(20):
        cached([key], lambda: {"x": np.zeros(1)})
    assert len(list(folder.iterdir())) == 16
