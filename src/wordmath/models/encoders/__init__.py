"""Each module here holds one class named `Encoder`. The option `encoder` names the module."""

import importlib
import pkgutil
from typing import NamedTuple

from torch import Tensor, nn

from wordmath.config import Config
from wordmath.errors import unknown
from wordmath.features.vocabulary import Vocabulary


class Encoded(NamedTuple):
    states: Tensor
    """`[B, T, D]`, for any D that the encoder gives as its `size`."""
    summary: Tensor
    """`[B, decoder_size]`, from which decoding starts."""


class BaseEncoder(nn.Module):
    """`forward(batch, mask)` returns an `Encoded`."""

    inputs: tuple[str, ...]
    """The featurizer's arrays that it reads."""
    size: int


def build_encoder(config: Config, vocabulary: Vocabulary) -> BaseEncoder:
    return find_encoder(config.encoder)(config, vocabulary)


def find_encoder(name: str) -> type[BaseEncoder]:
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]
    if name not in names:
        raise unknown("encoder", name, names)
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}").Encoder
