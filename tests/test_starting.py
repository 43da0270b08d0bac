"""Starting a run from a run, a packed model or a bundled one."""

import json
from fractions import Fraction

import numpy as np
import pytest
import torch
import toy

from wordmath import WordmathError
from wordmath.datasets.loading import load_dataset
from wordmath.features.featurizer import Featurizer, collate
from wordmath.models.network import Network
from wordmath.presets import load_config
from wordmath.solving.folder import load_model
from wordmath.text.reader import read
from wordmath.training.examples import prepare
from wordmath.training.exporting import export_graphs
from wordmath.training.optimizing import rate_factor
from wordmath.training.packing import pack
from wordmath.training.recovering import recover_weights
from wordmath.training.run import train
from wordmath.training.starting import fitted_to_start, load_start, members

SIZES = toy.TINY | {"epochs": 2}
STILL = {"learning_rate": 0.0, "muon_learning_rate": 0.0, "epochs": 1}
TEXTS = [row["text"] for row in toy.rows(6, seed=5)]
CIRCLES = [
    {"text": f"{name}画的圆，半径是5米，面积是多少？", "equation": "3.14*5^2"}
    for name in ("小明", "老师", "妈妈", "爷爷", "工人", "画家")
] * 4


@pytest.fixture(scope="module")
def run(tmp_path_factory, toy_file):
    folder = tmp_path_factory.mktemp("start")
    train("gts-compact", str(toy_file), folder, SIZES)
    return folder


def encoded(folder):
    engine = load_model(folder).engine
    batch = collate([engine.featurizer(read(text)) for text in TEXTS])
    return engine.runtime.run("encode", batch)[1]


@pytest.mark.parametrize("preset", ["c-mwp-compact", "nums2t-compact"])
def test_weights_come_back_from_the_graphs(preset, toy_file, tmp_path):
    config = load_config(preset, toy.TINY | {"word_links": True})
    vocabulary = prepare(load_dataset(str(toy_file)).split("train"), config)[1]
    exported, recovered = Network(config, vocabulary), Network(config, vocabulary)
    featurizer = Featurizer(config, vocabulary, exported.inputs, {})
    batch = collate([featurizer(read(text)) for text in TEXTS[:2]])
    export_graphs(exported, batch, tmp_path)
    recover_weights(recovered, tmp_path, batch)
    for name, weight in exported.state_dict().items():
        if not name.startswith("properties."):  # they serve only the loss
            assert torch.equal(recovered.state_dict()[name], weight), name


def test_a_packed_model_grows_and_reads_as_before(run, toy_file, tmp_path):
    pack([str(run)], str(toy_file), tmp_path / "packed")
    wider = toy.write(tmp_path / "wider.jsonl", [*toy.rows(60), *CIRCLES])
    added = {"number_features": True, "word_links": True, "start_from": str(tmp_path / "packed")}
    train("gts-compact", str(wider), tmp_path / "grown", STILL | added)
    grown = load_model(tmp_path / "grown")
    before, after = load_model(run).engine.featurizer.vocabulary, grown.engine.featurizer.vocabulary
    assert after.words[: len(before.words)] == before.words
    assert "半径" in set(after.words) - set(before.words)
    assert Fraction("3.14") in set(after.constants) - set(before.constants)
    assert "^" in after.operators
    assert not grown.card["set_aside"]
    assert grown.card["train_data"] == ["toy.jsonl", "wider.jsonl"]
    assert grown.seen().twins > load_model(run).seen().twins
    assert np.allclose(encoded(tmp_path / "grown"), encoded(tmp_path / "packed/1"), atol=1e-4)


def test_the_vocabulary_can_be_kept(run, tmp_path):
    wider = toy.write(tmp_path / "wider.jsonl", [*toy.rows(60), *CIRCLES])
    options = STILL | {"start_from": str(run), "grow_vocabulary": False}
    train("gts-compact", str(wider), tmp_path / "kept", options)
    stored = (json.loads((f / "vocabulary.json").read_text()) for f in (run, tmp_path / "kept"))
    assert next(stored) == next(stored)


def test_a_bundled_member_is_found_by_its_kind_or_its_name():
    assert list(members("zh")) == ["zh/1", "zh/2"]
    for name, own in members("zh").items():
        for start_from in ("zh", name):
            start = load_start(load_config(own.preset, {"start_from": start_from}))
            assert start.folder.name == name[-1]
            assert start.seen == load_model("zh").seen()


@pytest.mark.parametrize(
    ("preset", "options", "message"),
    [
        ("nums2t-compact", {"start_from": "zh"}, "no network like nums2t-compact: zh/1 is"),
        ("gts-compact", {"start_from": "zh", "hidden_size": 8}, "has hidden_size=160"),
        ("gts-compact", {"start_from": "zh/9"}, "zh/9 is none"),
        ("gts-plm", {"pretrained_architecture": "{}"}, "needs start_from"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(preset, options, message):
    with pytest.raises(WordmathError, match=message):
        fitted_to_start(load_config(preset, options), options)


def test_a_start_in_another_language_is_refused(run, tmp_path):
    rows = [
        {"text": f"Ann has 3 {noun} and gets 4. How many?", "equation": "3+4"} for noun in "abcde"
    ]
    english = toy.write(tmp_path / "english.jsonl", rows)
    with pytest.raises(WordmathError, match="reads Chinese, but the problems are in English"):
        train("gts-compact", str(english), tmp_path / "run", STILL | {"start_from": str(run)})


def test_a_run_ends_with_its_minutes_and_its_rate_falls_with_them(toy_file, tmp_path):
    config = load_config("gts-compact", {"minutes": 1.0, "warmup_steps": 0})
    assert rate_factor(config, 0, 100, seconds=39) == pytest.approx(0.5)
    assert train("gts-compact", str(toy_file), tmp_path, SIZES | {"epochs": 999, "minutes": 1e-6})
    (only,) = load_model(tmp_path).card["history"]
    assert only["step"] == 1
    assert only["valid_accuracy"] is not None
