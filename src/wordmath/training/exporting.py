"""A torch network as ONNX graphs."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from wordmath.features.featurizer import Arrays
from wordmath.files import atomic
from wordmath.models.layers import Graph
from wordmath.models.network import Network

_OPSET = 17


class _Traceable(nn.Module):
    def __init__(self, network: Network, graph: Graph) -> None:
        super().__init__()
        self.network, self.function, self.names = network, graph.function, list(graph.example)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.function(**dict(zip(self.names, inputs, strict=True))))


def export_graphs(network: Network, example: Arrays, folder: Path) -> list[str]:
    """Write each graph with every axis of its inputs left free, and return their names.

    The tracing exporter is used, since the newer one cannot leave an RNN's length free.
    """
    network = network.cpu().eval()
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        graphs = network.graphs(network.tensors(example))
        for name, graph in graphs.items():
            axes = {
                key: {i: f"{key}_{i}" for i in range(value.dim())}
                for key, value in graph.example.items()
            }
            with atomic(folder / f"{name}.onnx") as partial:
                torch.onnx.export(
                    _Traceable(network, graph).eval(),
                    tuple(value.clone() for value in graph.example.values()),
                    partial,
                    input_names=list(graph.example),
                    dynamic_axes=axes,
                    opset_version=_OPSET,
                    dynamo=False,
                )
    return list(graphs)
