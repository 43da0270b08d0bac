"""The options of a model and of its training, checked when they are read."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from wordmath.errors import WordmathError, unknown

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Width = Annotated[int, Meta(ge=1, le=4096)]
Amount = Annotated[float, Meta(ge=0, le=sys.float_info.max)]
Rate = Annotated[float, Meta(ge=0, le=1)]
DropoutRate = Annotated[float, Meta(ge=0, le=0.9)]


@dataclass(frozen=True)
class InputOptions:
    """These alone may change what is prepared, since the cache knows no others."""

    small_numerals: Literal["two", "none", "all"] = "two"
    min_word_count: Positive = 5
    max_words: Positive = 100_000
    min_constant_count: Positive = 5
    character_features: bool = False
    number_features: bool = False
    question_features: bool = False
    spell_numbers: bool = False
    sort_operands: bool = False
    word_vectors: str = ""
    knowledge: str = ""
    pretrained: str = ""
    max_subwords: Count = 0
    start_from: str = ""
    grow_vocabulary: bool = True


@dataclass(frozen=True)
class NetworkOptions:
    """The encoder and the decoder."""

    encoder: str = "gts"
    decoder: Literal["goal", "sequence"] = "goal"
    embedding_size: Width = 128
    hidden_size: Annotated[int, Meta(ge=8, le=4096, multiple_of=8)] = 512
    graph_size: Width = 512
    decoder_size: Width = 512
    attention_size: Width = 512
    rnn: Literal["gru", "lstm"] = "gru"
    rnn_layers: Annotated[int, Meta(ge=1, le=8)] = 2
    directions: Literal["sum", "concat"] = "sum"
    graph_neighbours: Literal["sum", "mean"] = "sum"
    blocks: Annotated[int, Meta(ge=1, le=8)] = 2
    compositional: bool = True
    fusion: bool = True
    digit_encoder: bool = False
    numeral_attention: bool = True
    word_links: bool = False
    pretrained_architecture: str = ""


@dataclass(frozen=True)
class LossOptions:
    """The loss and its regularisation."""

    expression_loss: Literal["sum", "mean"] = "sum"
    dropout: DropoutRate = 0.5
    word_dropout: DropoutRate = 0.0
    embedding_noise: Amount = 0.0
    embedding_penalty: Literal["none", "norm", "rms"] = "none"
    embedding_penalty_weight: Amount = 1.0
    comparison_weight: Amount = 0.0
    category_weight: Amount = 0.0
    importance_weight: Amount = 0.0


@dataclass(frozen=True)
class OptimizerOptions:
    """The optimiser and its schedule."""

    seed: Annotated[int, Meta(ge=0, le=2**32)] = 1
    epochs: Positive = 80
    minutes: Amount = 0.0
    batch_size: Positive = 64
    max_problems: Count = 0
    frozen_layers: Count = 0
    optimizer: Literal["adam", "adamw", "muon"] = "adam"
    learning_rate: Rate = 1e-3
    muon_learning_rate: Rate = 0.01
    muon_rows: Count = 0
    embedding_rate_factor: Amount = 1.0
    pretrained_learning_rate: Rate = 3e-5
    pretrained_muon_learning_rate: Rate = 0.0
    weight_decay: Rate = 1e-5
    schedule: Literal["halving", "linear"] = "halving"
    halve_every: Positive = 20
    warmup_steps: Count = 0
    clip_norm: Amount = 5.0
    mixed_precision: bool = False
    validate_every: Positive = 1


@dataclass(frozen=True)
class SearchOptions:
    """The beam search."""

    beam: Annotated[int, Meta(ge=1, le=64)] = 5
    min_ratio: Annotated[float, Meta(ge=0, le=0.5)] = 5e-4
    sure_alone: Rate = 0.0
    prefer_nonnegative: bool = False


@dataclass(frozen=True)
class MachineOptions:
    """These alone may change when a run resumes."""

    device: str = "auto"
    threads: Annotated[int, Meta(ge=0, le=1024)] = 0
    time_limit: Amount = 0.0
    checkpoint_seconds: Amount = 60.0


@dataclass(frozen=True)
class Config(
    MachineOptions, SearchOptions, OptimizerOptions, LossOptions, NetworkOptions, InputOptions
):
    """The defaults are GTS as published. docs/training.md explains each option.

    A stored config that lacks an option gets its default, unless `formats.py` migrates it.
    """

    preset: str = "gts"

    def updated(self, options: Mapping[str, Any]) -> "Config":
        checked = {name: _checked(name, value) for name, value in options.items()}
        return Config(**asdict(self) | checked)

    def portable(self) -> dict[str, Any]:
        """The options that decide what is learnt."""
        return {name: value for name, value in asdict(self).items() if name not in MACHINE_OPTIONS}


INPUT_OPTIONS = tuple(option.name for option in fields(InputOptions))
MACHINE_OPTIONS = tuple(option.name for option in fields(MachineOptions))
_TYPES: dict[str, Any] = {option.name: option.type for option in fields(Config)}


def _checked(name: str, value: Any, from_text: bool = False) -> Any:
    if name not in _TYPES:
        raise unknown("option", name, _TYPES)
    try:
        return msgspec.convert(value, _TYPES[name], strict=not from_text)
    except msgspec.ValidationError as error:
        choices = [choice for choice in get_args(_TYPES[name]) if isinstance(choice, str)]
        wanted = (
            f"one of {', '.join(choices)}"
            if choices
            else re.sub("^Expected |, got.*|`", "", str(error))
        )
        raise WordmathError(f"option {name} must be {wanted}, not {value!r}") from None


def parse_overrides(pairs: Iterable[str]) -> dict[str, Any]:
    """`key=value` pairs from the command line, each as its option's type."""
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise WordmathError(f"--set takes key=value, not {pair!r}")
        if name == "preset":
            raise WordmathError("the preset is an argument of the command, not a --set option")
        options[name] = _checked(name, _as_json_number(text, name), from_text=True)
    return options


def _as_json_number(text: str, name: str) -> str:
    """People write `.5` for 0.5."""
    return text if _TYPES.get(name) is str else re.sub(r"^\.", "0.", text)


def format_overrides(options: Mapping[str, Any]) -> list[str]:
    """The arguments that `parse_overrides` reads back."""
    return [part for name, value in options.items() for part in ("--set", f"{name}={value}")]
