"""A network's weights, read back from the graphs of a model folder.

Exporting renames, transposes and reorders weights. To undo that, a network of the same shape is
exported with each weight set to its own number. Its graphs then say which weight lies where.
"""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from numpy.typing import NDArray
from onnx import numpy_helper
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from wordmath.errors import WordmathError
from wordmath.features.featurizer import Arrays
from wordmath.models.network import Network
from wordmath.training.exporting import export_graphs

_BITS_OF_ONE = 0x3F800000
"""Weight n is the nth float after 1.0. Floats could not count to a large network's size."""


def recover_weights(network: Network, folder: Path, example: Arrays) -> None:
    """Weights that solving does not need are in no graph, and stay as they are."""
    weights = parameters_to_vector(network.parameters()).detach().numpy()
    numbers = torch.arange(len(weights), dtype=torch.int32) + _BITS_OF_ONE
    numbered = deepcopy(network)
    vector_to_parameters(numbers.view(torch.float32), numbered.parameters())
    with TemporaryDirectory() as scratch:
        for graph in export_graphs(numbered, example, Path(scratch)):
            path = folder / f"{graph}.onnx"
            stored = dict(_tensors(path))
            for place, tensor in _tensors(Path(scratch, path.name)):
                if place not in stored or stored[place].shape != tensor.shape:
                    raise WordmathError(f"{path} does not hold the network that its config names")
                weights[tensor.view(np.int32) - _BITS_OF_ONE] = stored[place]
    vector_to_parameters(torch.from_numpy(weights), network.parameters())
    for weight in network.parameters():
        weight.data = weight.data.clone()  # they were views of one vector


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each tensor of weights, by its parameter's name or else by the input that it feeds."""
    try:
        graph = onnx.load(path, load_external_data=False).graph
    except (OSError, DecodeError) as error:
        raise WordmathError(f"{path} is missing or damaged: {error}") from None
    tensors = {stored.name: numpy_helper.to_array(stored) for stored in graph.initializer}
    for name in [name.removesuffix("/int8") for name in tensors if name.endswith("/int8")]:
        tensors[name] = tensors.pop(f"{name}/int8") * tensors.pop(f"{name}/scale")
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in tensors:  # equal tensors are stored once
            tensors[node.output[0]] = tensors[node.input[0]]
            continue
        for position, given in enumerate(node.input):
            name = given.removesuffix("/int8")
            if name in tensors and tensors[name].dtype == np.float32:
                place = name if name.startswith("network.") else f"{node.name}:{position}"
                yield place, tensors[name]
