from pathlib import Path

import numpy as np
import pytest
import toy

from wordmath import Solver, WordmathError
from wordmath.config import parse_overrides
from wordmath.models import encoders
from wordmath.models.network import Network
from wordmath.presets import PRESETS, load_config
from wordmath.proposers.neural.engine import Engine
from wordmath.solving.folder import load_model
from wordmath.text.reader import read
from wordmath.training.checkpoints import BEST, load_checkpoint
from wordmath.training.examples import training_batch
from wordmath.training.optimizing import make_optimizer
from wordmath.training.run import train

UNSEEN = [
    "7",
    "有3.25个苹果和香蕉，" * 6 + "盒和桶一共多少个？",
    *(row["text"] for row in toy.rows(3, seed=1)),
]
ONE_OF_EACH_PATH = [
    "gts",  # summed directions, Adam
    "graph2tree-compact",  # joined directions, character features, Muon
    "c-mwp-k3-compact",
    "c-mwp-no-fusion",
    "c-mwp-no-composition-compact",
    "nums2t",
    "nums2t-no-symbols-compact",  # numbers spelt out, and KA-S2T's encoder
    "nums2t-no-self-attention-compact",
    "gts-plm",
    "c-mwp-plm",  # one block
]
TRAINED = [
    name
    for name in PRESETS
    if name in ONE_OF_EACH_PATH
    or load_config(name).encoder not in {load_config(own).encoder for own in ONE_OF_EACH_PATH}
]
"""The others differ from these only in sizes and weights. A new encoder's are all trained."""


def own_options(preset, knowledge, tiny_bert):
    return {"knowledge": knowledge, "max_problems": 6, "pretrained": tiny_bert * ("plm" in preset)}


@pytest.mark.parametrize("preset", [name for name in PRESETS if name not in TRAINED])
def test_a_preset_builds_a_network_with_a_loss(preset, knowledge, tiny_bert):
    setup = toy.setup(preset, **own_options(preset, knowledge, tiny_bert))
    network = setup.network
    batch = network.tensors(training_batch(setup.examples, np.random.default_rng(0)))
    assert 0 < network.total(network(batch)) < 100


@pytest.mark.parametrize("preset", TRAINED)
def test_a_preset_trains_exports_and_solves_as_torch_does(
    preset, tmp_path, toy_file, knowledge, tiny_bert
):
    options = own_options(preset, knowledge, tiny_bert)
    assert train(preset, str(toy_file), tmp_path, toy.TINY | options)
    onnx = load_model(tmp_path).engine
    network = Network(onnx.featurizer.config, onnx.featurizer.vocabulary).eval()
    load_checkpoint(tmp_path / BEST, network)
    readings = [read(text) for text in UNSEEN]
    expected = Engine(onnx.featurizer, network).predict(readings)
    for found, wanted in zip(
        [*onnx.predict(readings), *onnx.predict(readings[:1])],
        [*expected, expected[0]],
        strict=True,
    ):
        assert [c.value for c in found] == [c.value for c in wanted]
        assert [c.probability for c in found] == pytest.approx(
            [c.probability for c in wanted], rel=1e-3
        )
    assert Solver.load(tmp_path).solve(UNSEEN[2]).answer == expected[2][0].value


def test_the_manuals_new_encoder_works(toy_file, tmp_path, monkeypatch):
    page = (Path(__file__).parent.parent / "docs/adding-an-encoder.md").read_text("utf-8")
    (tmp_path / "convolved.py").write_text(page.split("```python")[1].split("```")[0])
    monkeypatch.setattr(encoders, "__path__", [*encoders.__path__, str(tmp_path)])
    monkeypatch.setitem(PRESETS, "convolved", {"encoder": "convolved"})
    assert train("convolved", str(toy_file), tmp_path / "run", toy.TINY)
    assert Solver.load(tmp_path / "run").solve(UNSEEN[2]).answer is not None


@pytest.mark.parametrize(
    "recipe", sorted((Path(__file__).parent.parent / "recipes").glob("*.toml"))
)
def test_a_bundled_models_recipe_is_valid(recipe):
    assert load_config(str(recipe)).prefer_nonnegative


def test_the_papers_presets_get_no_numeric_features():
    assert not any(
        load_config(name).number_features or load_config(name).prefer_nonnegative
        for name in PRESETS
    )


def test_a_toml_file_builds_on_a_preset(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('preset = "c-mwp"\nepochs = 3\ndropout = 0\nblocks = 3\n', "utf-8-sig")
    config = load_config(str(path), parse_overrides(["epochs=4", "fusion=False"]))
    assert (config.encoder, config.epochs, config.blocks, config.dropout, config.fusion) == (
        "c-mwp",
        4,
        3,
        0,
        False,
    )
    path.write_text("epochs = true\n")
    with pytest.raises(WordmathError, match="epochs must be int"):
        load_config(str(path))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["c-mvp"], "unknown preset 'c-mvp'; did you mean c-mwp?"),
        (["gts", "--set", "epoch=3"], "unknown option 'epoch'; did you mean epochs?"),
        (["gts", "--set", "epochs=many"], "epochs must be int"),
        (["gts", "--set", "dropout=nan"], "dropout must be float >= 0"),
        (["gts", "--set", "rnn=cnn"], "rnn must be one of"),
        (["gts", "--set", "encoder=gst"], "unknown encoder 'gst'"),
        (["gts", "--set", "device=cuda:99"], "no device 'cuda:99'"),
        (["gts", "--set", "word_vectors=absent.txt"], "absent.txt"),
        (["nums2t-compact", "--set", "knowledge=absent"], "cilin.txt is missing"),
        (["absent.toml"], "absent.toml"),
    ],
)
def test_a_wrong_call_is_named_before_training(arguments, message, cli, toy_file, tmp_path):
    outcome = cli("train", *arguments, "--dataset", toy_file, "--output", tmp_path / "run")
    assert outcome.status == 2
    assert message in outcome.err
    assert not (tmp_path / "run").exists()


def test_an_encoder_for_another_language_is_reported(tiny_bert):
    records = [
        {"id": 1, "text": "Ann has 3 figs and gets 5 more. How many now?", "equation": "3+5"}
    ]
    with pytest.raises(WordmathError, match="does not fit English"):
        toy.setup("c-mwp-plm", records, pretrained=tiny_bert)


def test_a_pretrained_encoder_has_its_own_rate_and_limit(tiny_bert):
    setup = toy.setup("c-mwp-plm", pretrained=tiny_bert)
    rates = {
        id(w): group["peak"]
        for group in make_optimizer(setup.network, setup.config).param_groups
        for w in group["params"]
    }
    assert {rates[id(w)] for w in setup.network.encoder.semantic.pretrained.parameters()} == {3e-5}
    assert {rates[id(w)] for w in setup.network.decoder.parameters()} == {1e-3}
    assert (
        "96 subwords"
        in Engine(setup.featurizer, setup.network).predict([read("苹果" * 60 + "5个")])[0].text
    )
