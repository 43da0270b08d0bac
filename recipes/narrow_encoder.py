"""Narrows the feed-forward layers of a model's BERT encoder, so that it trains and solves faster.

python -m recipes.narrow_encoder MODEL DATASET FOLDER

Neurons go one at a time, the least needed first, and the others make up for each by least squares
(Hassibi and Stork's optimal brain surgeon). The folder is a start for further training.
"""

import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from wordmath.datasets.loading import load_dataset
from wordmath.features.featurizer import Arrays, collate
from wordmath.models.network import Network
from wordmath.presets import load_config
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model, save_model
from wordmath.text.reader import read
from wordmath.training.checkpoints import BEST, Progress, save_checkpoint
from wordmath.training.exporting import export_graphs
from wordmath.training.starting import load_start

WIDTH = 512
_PROBLEMS = 600
_DAMPING = 0.01
_DROPOUT = {"hidden_dropout_prob": 0.04, "attention_probs_dropout_prob": 0.0}
"""A run of a few epochs needs less than BERT's usual 0.1."""


@torch.no_grad()
def narrow(model: str, dataset: str, folder: Path) -> None:
    start = load_start(load_config("gts-plm", {"start_from": model}))
    network = start.network().eval()
    readings = [read(problem.text) for problem in load_dataset(dataset).split("train")[:_PROBLEMS]]
    inputs = [start.featurizer(reading) for reading in readings if not reading.fault]
    bert = _bert(network)
    for layer, activations in zip(bert.encoder.layer, _activations(network, inputs), strict=True):
        remove_neurons(layer.intermediate.dense, layer.output.dense, activations, WIDTH)
    architecture = bert.config.to_diff_dict() | _DROPOUT | {"intermediate_size": WIDTH}
    config = start.featurizer.config.updated({"pretrained_architecture": json.dumps(architecture)})
    folder.mkdir(parents=True, exist_ok=True)
    save_checkpoint(folder / BEST, network, Progress())
    graphs = export_graphs(network, collate(inputs[:2]), folder)
    engine = Engine(replace(start.featurizer, config=config), OnnxRuntime(folder, graphs))
    command = shlex.join(["python", "-m", "recipes.narrow_encoder", model, dataset, str(folder)])
    card = start.card | {"train_command": f"{start.card['train_command']} && {command}"}
    save_model(Model(folder, engine, {}, card), graphs, start.seen)


def remove_neurons(inner: nn.Linear, outer: nn.Linear, activations: Tensor, width: int) -> None:
    """`activations` `[tokens, neurons]` are what `outer` is given."""
    covariance = activations.T.cov()
    damping = _DAMPING * covariance.diagonal().mean() * torch.eye(len(covariance))
    inverse, weight = torch.linalg.inv(covariance + damping), outer.weight.clone()
    kept = torch.ones(len(covariance), dtype=torch.bool)
    while kept.sum() > width:
        costs = torch.where(kept, weight.square().sum(0) / inverse.diagonal(), torch.inf)
        neuron = costs.argmin()
        row = inverse[neuron] / inverse[neuron, neuron]
        weight.addr_(weight[:, neuron].clone(), row, alpha=-1)
        inverse.addr_(inverse[:, neuron].clone(), row, alpha=-1)
        kept[neuron] = False
    outer.bias.add_((outer.weight - weight) @ activations.mean(0))
    outer.weight = nn.Parameter(weight[:, kept])
    inner.weight, inner.bias = nn.Parameter(inner.weight[kept]), nn.Parameter(inner.bias[kept])


def _bert(network: Network) -> Any:
    return network.get_submodule("encoder.semantic.pretrained")


def _activations(network: Network, inputs: list[Arrays]) -> list[Tensor]:
    """Each layer's. Problems go in one at a time, so that there is no padding."""
    layers = _bert(network).encoder.layer
    seen: dict[nn.Module, list[Tensor]] = {layer.intermediate: [] for layer in layers}
    hooks = [
        module.register_forward_hook(lambda own, _, output: seen[own].append(output[0]))
        for module in seen
    ]
    for arrays in inputs:
        network.run("encode", collate([arrays]))
    for hook in hooks:
        hook.remove()
    return [torch.cat(outputs) for outputs in seen.values()]


if __name__ == "__main__":
    narrow(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
