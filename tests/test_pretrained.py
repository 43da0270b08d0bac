"""Frozen layers, an encoder's origin, and the word vectors derived from one."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
import torch
import toy
from safetensors.torch import load_file

from wordmath import Solver, WordmathError
from wordmath.datasets.knowledge import read_vectors
from wordmath.files import read_json
from wordmath.models.embedding import PretrainedEncoder
from wordmath.models.pretrained import freeze
from wordmath.training.checkpoints import BEST
from wordmath.training.examples import training_batch
from wordmath.training.freezing import add_frozen_states
from wordmath.training.run import train


@pytest.mark.parametrize("layers", [1, 2])
def test_stored_states_are_those_of_the_whole_encoder(layers, tiny_bert, monkeypatch):
    def states(setup):
        batch = training_batch(setup.examples, np.random.default_rng(0))
        memory = setup.network.eval().encode(**setup.network.tensors(batch))
        return memory.states[memory.mask]

    first, second = (
        toy.setup("c-mwp-plm", pretrained=tiny_bert, number_features=True) for _ in range(2)
    )
    with torch.no_grad():  # a new BERT's layers and features do next to nothing
        for setup in (first, second):
            encoder = setup.network.encoder.semantic
            for weight in encoder.pretrained.encoder.parameters():
                weight *= 20 if weight.dim() == 2 else 1
            features = encoder.tables["number_features"].weight[1:]
            features.copy_(torch.arange(features.numel()).view_as(features).sin())
            encoder.frozen = layers  # as after `start_from`
            freeze(encoder.pretrained, layers)
    whole = states(first)
    add_frozen_states(first.network, first.examples)
    monkeypatch.setattr(PretrainedEncoder, "frozen_states", None)  # they are computed only once
    add_frozen_states(second.network, second.examples)
    torch.testing.assert_close(states(second), whole, rtol=0.01, atol=0.01)


def test_a_run_trains_only_the_upper_layers_and_records_its_encoder(tiny_bert, toy_file, tmp_path):
    options = {"pretrained": tiny_bert, "frozen_layers": 1, "max_problems": 6}
    assert train("c-mwp-plm", str(toy_file), tmp_path, toy.TINY | options)
    weights = Path(tiny_bert, "model.safetensors")
    trained, prefix = load_file(tmp_path / BEST), "network/encoder.semantic.pretrained."
    changed = [
        name
        for name, weight in load_file(weights).items()
        if not torch.equal(weight, trained[prefix + name])
    ]
    assert changed
    assert all(name.startswith("encoder.layer.1.") for name in changed)
    assert Solver.load(tmp_path).solve("有3个苹果和5个香蕉，一共多少个？").answer is not None
    checksums = {weights.name: hashlib.sha256(weights.read_bytes()).hexdigest()}
    origin = {"name": tiny_bert, "revision": None, "sha256": checksums}
    assert read_json(tmp_path / "run.json")["encoder"] == origin
    assert read_json(tmp_path / "model.json")["card"]["encoder"] == origin


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frozen_layers": 3}, "the encoder has 2"),
        ({"frozen_layers": 1, "pretrained": ""}, "needs a pretrained"),
        ({"frozen_layers": 1, "number_features": True}, "number_features cannot"),
    ],
)
def test_what_cannot_be_frozen_is_refused(options, message, tiny_bert):
    with pytest.raises(WordmathError, match=message):
        toy.setup("c-mwp-plm", **{"pretrained": tiny_bert} | options)


def test_derived_vectors_keep_the_encoders_distances(tiny_bert, toy_file, tmp_path, cli):
    path = tmp_path / "vectors.txt"
    command = "data", "vectors", tiny_bert, "--dataset", toy_file, "--output", path
    assert "from 1 to 8" in cli(*command).err
    assert cli(*command, "--size", 8).status == 0
    words = ["苹果", "香蕉", "千克", "个"]
    vectors = read_vectors(path, words, 8)
    pieces = read_json(Path(tiny_bert, "tokenizer.json"))["model"]["vocab"]
    table = load_file(Path(tiny_bert, "model.safetensors"))["embeddings.word_embeddings.weight"]
    means = torch.stack([table[[pieces[piece] for piece in word]].mean(0) for word in words])
    ratios = torch.pdist(torch.tensor([vectors[word] for word in words])) / torch.pdist(means)
    assert ratios.max() / ratios.min() == pytest.approx(1, abs=0.01)
