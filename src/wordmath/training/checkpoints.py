"""Checkpoints: tensors and a JSON note in one safetensors file, written atomically."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from wordmath.errors import WordmathError
from wordmath.files import atomic
from wordmath.models.network import Network

LATEST = "latest.safetensors"
BEST = "best.safetensors"


@dataclass
class Progress:
    """Where a run stands. Randomness is a function of the seed and the step, so none is stored."""

    step: int = 0
    seconds: float = 0.0
    best_accuracy: float = -1.0
    best_epoch: int = 0
    loss_sums: dict[str, float] = field(default_factory=dict)
    """Of the epoch that is under way."""
    history: list[dict[str, Any]] = field(default_factory=list)


def save_checkpoint(
    path: Path, network: Network, progress: Progress, optimizer: torch.optim.Optimizer | None = None
) -> None:
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    for index, state in optimizer.state_dict()["state"].items() if optimizer else ():
        tensors |= {f"optimizer/{index}/{name}": tensor for name, tensor in state.items()}
    copies = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
    with atomic(path) as partial:
        partial.write_bytes(save(copies, {"progress": json.dumps(asdict(progress))}))


def table_sizes(path: Path) -> dict[str, int]:
    """How many rows a checkpoint's embeddings have: those of `words`, of `characters` and so on."""
    try:
        with safe_open(path, "pt") as file:
            return {
                key.split(".")[-2]: file.get_slice(key).get_shape()[0]
                for key in file.keys()  # noqa: SIM118 (it is no mapping)
                if ".tables." in key
            }
    except SafetensorError as error:
        raise WordmathError(f"{path} is not a checkpoint of this model: {error}") from None


def load_checkpoint(
    path: Path,
    network: Network,
    optimizer: torch.optim.Optimizer | None = None,
) -> Progress:
    weights = {}
    states: dict[int, dict[str, torch.Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
            for key in file.keys():  # noqa: SIM118 (it is no mapping)
                owner, *index, name = key.split("/")
                tensor = file.get_tensor(key).clone()
                if owner == "network":
                    weights[name] = tensor
                else:
                    states.setdefault(int(index[0]), {})[name] = tensor
        network.load_state_dict(weights)
    except (SafetensorError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise WordmathError(f"{path} is not a checkpoint of this model: {error}") from None
    if optimizer:
        optimizer.load_state_dict({**optimizer.state_dict(), "state": states})
    return progress
