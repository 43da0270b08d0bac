"""The processes that share a run: one, or those that torchrun starts."""

import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

import numpy as np
import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from wordmath.config import Config
from wordmath.errors import WordmathError
from wordmath.features.featurizer import Arrays
from wordmath.training.examples import select

_PATIENCE = timedelta(hours=1)
"""The others wait so long while the leader validates or saves."""


@dataclass(frozen=True)
class ProcessGroup:
    device: torch.device
    rank: int = 0
    size: int = 1
    _wrappers: list[nn.Module] = field(default_factory=list, init=False)

    @property
    def leads(self) -> bool:
        """The leader alone validates and writes."""
        return self.rank == 0

    def wrap(self, network: nn.Module) -> Callable[..., dict[str, Tensor]]:
        """The network, with its gradients averaged over the processes until the group is left."""
        if self.size == 1:
            return network
        # A batch of shallow trees leaves some of the decoder's weights unused.
        wrapper = DistributedDataParallel(
            network, find_unused_parameters=True, forward_sync_buffers=False
        )
        self._wrappers.append(wrapper)
        return weakref.proxy(wrapper)

    def share(self, batch: Arrays) -> tuple[Arrays, float]:
        """This process's problems, and their part of the batch.

        Where there are too few to go round, it gets one that counts for nothing.
        """
        problems = np.arange(len(batch["words"]))
        own = problems[self.rank :: self.size]
        return select(batch, own if len(own) else problems[:1]), len(own) / len(problems)

    def add_up(self, values: Tensor) -> list[float]:
        if self.size > 1:
            distributed.all_reduce(values)
        return values.tolist()

    def agrees(self, value: int) -> bool:
        """Whether all processes have this value. All get the same reply."""
        values = torch.zeros(self.size, dtype=torch.long, device=self.device)
        values[self.rank] = value
        return len(set(self.add_up(values))) == 1

    def leave(self) -> None:
        """End the group's threads.

        Whatever holds the group last waits for them. A wrapper would wait with Python's global
        lock, which they may still need, and so hang for ever. So the wrappers go first, and
        `wrap` only lends them out.
        """
        self._wrappers.clear()
        distributed.destroy_process_group()


@contextmanager
def join(config: Config) -> Iterator[ProcessGroup]:
    size = int(os.environ.get("WORLD_SIZE", 1))
    device = _claim_machine(config, int(os.environ.get("LOCAL_RANK", 0)) if size > 1 else 0)
    if size == 1:
        yield ProcessGroup(device)
        return
    try:
        distributed.init_process_group(
            "nccl" if device.type == "cuda" else "gloo", timeout=_PATIENCE
        )
    except (ValueError, distributed.DistError) as error:
        raise WordmathError(
            f"WORLD_SIZE is {size}, but the others cannot be met: {error}"
        ) from None
    group = ProcessGroup(device, distributed.get_rank(), size)
    try:
        yield group
    finally:
        group.leave()


def _claim_machine(config: Config, local_rank: int) -> torch.device:
    """Choose the device, and set torch up for it."""
    name = config.device
    if name == "cuda" or (name == "auto" and torch.cuda.is_available()):
        name = f"cuda:{local_rank}"
    usable = ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name not in ("auto", *usable):
        raise WordmathError(f"there is no device {name!r}; this machine has {', '.join(usable)}")
    device = torch.device("cpu" if name == "auto" else name)
    if device.type == "cuda":
        torch.cuda.set_device(device)
        torch.backends.cuda.matmul.allow_tf32 = True
    # On a GPU, repeatable indexing would sort at each level of the trees.
    torch.use_deterministic_algorithms(device.type == "cpu", warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    torch.set_flush_denormal(True)
    if config.threads:
        torch.set_num_threads(config.threads)
    return device
