"""The states of a pretrained encoder's frozen layers: computed once, and kept on disk."""

import hashlib
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch

from wordmath.features.featurizer import Arrays, pad
from wordmath.files import atomic, cache_folder
from wordmath.models.embedding import PretrainedEncoder
from wordmath.models.network import Network

log = logging.getLogger(__name__)

_BATCH = 32
_ENTRIES = 2
"""One for Math23K and BERT is over a gigabyte."""


def add_frozen_states(network: Network, examples: Sequence[Arrays]) -> None:
    """Give each example its `frozen_states`, `[S, D]`, which are read from disk when needed."""
    (encoder,) = (part for part in network.modules() if isinstance(part, PretrainedEncoder))
    ordered = sorted(examples, key=lambda example: len(example["subwords"]))
    ends = list(accumulate(len(example["subwords"]) for example in ordered))
    shape = ends[-1], encoder.pretrained.config.hidden_size
    mixed = network.config.mixed_precision
    path = cache_folder() / "frozen" / f"{_key(encoder, ordered, mixed)}.float16"
    if path.is_file() and path.stat().st_size == 2 * shape[0] * shape[1]:
        os.utime(path)
    else:
        log.info("computing the frozen layers' states, once, into %s", path.parent)
        with torch.autocast(encoder.pretrained.device.type, torch.bfloat16, enabled=mixed):
            _write(encoder, ordered, path)
    states = np.memmap(path, np.float16, "r", shape=shape)
    for example, end in zip(ordered, ends, strict=True):
        example["frozen_states"] = states[end - len(example["subwords"]) : end]
    with suppress(OSError):  # another run may be using or removing it
        for old in sorted(path.parent.glob("*.float16"), key=os.path.getmtime)[:-_ENTRIES]:
            old.unlink()


def _key(encoder: PretrainedEncoder, examples: Sequence[Arrays], mixed_precision: bool) -> str:
    key = hashlib.sha256(bytes([mixed_precision]))
    for weight in encoder.parameters():
        if not weight.requires_grad:
            key.update(weight.cpu().numpy().tobytes())
    for example in examples:
        key.update(f"{[example[name].tolist() for name in ('subwords', *encoder.tables)]}".encode())
    return key.hexdigest()


@torch.no_grad()
def _write(encoder: PretrainedEncoder, examples: Sequence[Arrays], path: Path) -> None:
    device = encoder.eval().pretrained.device
    with atomic(path) as partial, partial.open("wb") as file:
        for start in range(0, len(examples), _BATCH):
            group = examples[start : start + _BATCH]
            batch = {
                name: torch.from_numpy(pad([example[name] for example in group])).to(device)
                for name in encoder.inputs
            }
            states, mask = encoder.frozen_states(batch), batch["subword_mask"]
            file.write(states[mask.bool()].half().cpu().numpy().tobytes())
