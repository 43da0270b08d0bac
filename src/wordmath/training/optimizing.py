"""The optimiser, its schedule, and the order of the data."""

from collections.abc import Sequence

import numpy as np
import torch

from wordmath.config import Config
from wordmath.models.network import Network
from wordmath.training.muon import Muon

_OPTIMIZERS = {"adam": torch.optim.Adam, "adamw": torch.optim.AdamW, "muon": Muon}
_MIN_MATRIX = 32
_DECAY_SHARE = 0.7
_LENGTH_JITTER = 3.0


def make_optimizer(network: Network, config: Config) -> torch.optim.Optimizer:
    """Each group keeps its peak learning rate as `peak`."""
    tables = {id(weight) for embedding in network.embeddings() for weight in embedding.parameters()}
    groups: dict[tuple[float, float, bool], list[torch.Tensor]] = {}
    for name, weight in network.named_parameters():
        rate, muon_rate = config.learning_rate, config.muon_learning_rate
        if ".pretrained." in name:
            rate = config.pretrained_learning_rate
            muon_rate = 0.0 if "embedding" in name else config.pretrained_muon_learning_rate
        elif id(weight) in tables:
            rate, muon_rate = rate * config.embedding_rate_factor, 0.0
        is_matrix = weight.dim() == 2 and min(weight.shape) >= _MIN_MATRIX
        if matrices := config.optimizer == "muon" and is_matrix and muon_rate > 0:
            rate = muon_rate
        decays = config.optimizer == "adam" or (weight.dim() > 1 and id(weight) not in tables)
        groups.setdefault((rate, config.weight_decay * decays, matrices), []).append(weight)
    settings = [
        {"params": weights, "peak": rate, "weight_decay": decay, "matrices": matrices}
        for (rate, decay, matrices), weights in groups.items()
    ]
    optimizer = _OPTIMIZERS[config.optimizer](settings, fused=True)
    if isinstance(optimizer, Muon):
        optimizer.rows = config.muon_rows
    return optimizer


def rate_factor(config: Config, step: int, steps_per_epoch: int, seconds: float = 0.0) -> float:
    """The linear schedule reaches zero with the last epoch, or sooner with the last minute."""
    warmup = min((step + 1) / max(config.warmup_steps, 1), 1.0)
    if config.schedule == "halving":
        return warmup * 0.5 ** (step // steps_per_epoch // config.halve_every)
    done = step / (steps_per_epoch * config.epochs)
    if config.minutes:
        done = max(done, seconds / 60 / config.minutes)
    return warmup * min((1 - done) / _DECAY_SHARE, 1.0)


def epoch_batches(lengths: Sequence[int], config: Config, epoch: int) -> list[list[int]]:
    """Batches of similar lengths in a random order, fixed by the seed and the epoch."""
    random = np.random.default_rng([config.seed, 0, epoch])
    order = np.argsort(np.array(lengths) + _LENGTH_JITTER * random.random(len(lengths))).tolist()
    batches = [
        order[start : start + config.batch_size]
        for start in range(0, len(order), config.batch_size)
    ]
    return [batches[index] for index in random.permutation(len(batches))]
