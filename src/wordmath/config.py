"""The options of a model and of its training, checked when they are read."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any

from wordmath.errors import WordmathError


def _one_of(default: str, *others: str) -> Any:
    return field(default=default, metadata={"choices": (default, *others)})


def _between(default: float, low: float, high: float = math.inf) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Config:
    """The defaults are GTS as published. docs/training.md explains each option.

    A stored config that lacks an option gets its default, unless `formats.py` migrates it.
    """

    preset: str = "gts"

    # Input. These alone may change what is prepared, since the cache knows no others.
    small_numerals: str = _one_of("two", "none", "all")
    min_word_count: int = _between(5, 1)
    max_words: int = _between(100_000, 1)
    min_constant_count: int = _between(5, 1)
    character_features: bool = False
    number_features: bool = False
    question_features: bool = False
    spell_numbers: bool = False
    sort_operands: bool = False
    word_vectors: str = ""
    knowledge: str = ""
    pretrained: str = ""
    max_subwords: int = _between(0, 0)
    start_from: str = ""

    # Network
    encoder: str = "gts"
    decoder: str = _one_of("goal", "sequence")
    embedding_size: int = _between(128, 1, 4096)
    hidden_size: int = _between(512, 8, 4096)
    graph_size: int = _between(512, 1, 4096)
    decoder_size: int = _between(512, 1, 4096)
    attention_size: int = _between(512, 1, 4096)
    rnn: str = _one_of("gru", "lstm")
    rnn_layers: int = _between(2, 1, 8)
    directions: str = _one_of("sum", "concat")
    graph_neighbours: str = _one_of("sum", "mean")
    blocks: int = _between(2, 1, 8)
    compositional: bool = True
    fusion: bool = True
    digit_encoder: bool = False
    numeral_attention: bool = True

    # Loss and regularisation
    expression_loss: str = _one_of("sum", "mean")
    dropout: float = _between(0.5, 0, 0.9)
    word_dropout: float = _between(0.0, 0, 0.9)
    embedding_noise: float = _between(0.0, 0)
    embedding_penalty: str = _one_of("none", "norm", "rms")
    embedding_penalty_weight: float = _between(1.0, 0)
    comparison_weight: float = _between(0.0, 0)
    category_weight: float = _between(0.0, 0)
    importance_weight: float = _between(0.0, 0)

    # Optimisation
    seed: int = _between(1, 0, 2**32)
    epochs: int = _between(80, 1)
    batch_size: int = _between(64, 1)
    max_problems: int = _between(0, 0)
    optimizer: str = _one_of("adam", "adamw", "muon")
    learning_rate: float = _between(1e-3, 0, 1)
    muon_learning_rate: float = _between(0.01, 0, 1)
    embedding_rate_factor: float = _between(1.0, 0)
    pretrained_learning_rate: float = _between(3e-5, 0, 1)
    weight_decay: float = _between(1e-5, 0, 1)
    schedule: str = _one_of("halving", "linear")
    halve_every: int = _between(20, 1)
    warmup_steps: int = _between(0, 0)
    clip_norm: float = _between(5.0, 0)
    mixed_precision: bool = False
    validate_every: int = _between(1, 1)

    # Search
    beam: int = _between(5, 1, 64)
    prefer_nonnegative: bool = False

    # The machine. These alone may change when a run resumes.
    device: str = "auto"
    threads: int = _between(0, 0, 1024)
    time_limit: float = _between(0.0, 0)
    checkpoint_seconds: float = _between(60.0, 0)

    def __post_init__(self) -> None:
        for option in fields(self):
            name, value = option.name, getattr(self, option.name)
            if type(value) is not option.type and (option.type, type(value)) != (float, int):
                raise WordmathError(f"option {name} must be {_KINDS[option.type]}, not {value!r}")
            if (choices := option.metadata.get("choices")) and value not in choices:
                raise WordmathError(
                    f"option {name} must be one of {', '.join(choices)}, not {value!r}"
                )
            low, high = option.metadata.get("range", (None, None))
            if low is not None and not (low <= value <= high and math.isfinite(value)):
                bounds = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                raise WordmathError(f"option {name} must be {bounds}, not {value}")
        if self.hidden_size % 8:
            raise WordmathError("option hidden_size must be a multiple of 8, to split into heads")

    def updated(self, options: Mapping[str, Any]) -> "Config":
        for name in options:
            if name not in _TYPES:
                raise unknown("option", name, _TYPES)
        return replace(self, **options)

    def portable(self) -> dict[str, Any]:
        """The options that decide what is learnt."""
        return {name: value for name, value in asdict(self).items() if name not in MACHINE_OPTIONS}


MACHINE_OPTIONS = ("device", "threads", "time_limit", "checkpoint_seconds")
_TYPES = {option.name: option.type for option in fields(Config)}
INPUT_OPTIONS = tuple(_TYPES)[1 : tuple(_TYPES).index("encoder")]
_KINDS: dict[Any, str] = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text",
}


def parse_overrides(pairs: Iterable[str]) -> dict[str, Any]:
    """`key=value` pairs from the command line, each as its option's type."""
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise WordmathError(f"--set takes key=value, not {pair!r}")
        if name not in _TYPES or name == "preset":
            raise unknown("option", name, set(_TYPES) - {"preset"})
        kind: Any = _TYPES[name]
        try:
            options[name] = (
                {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
            )
        except (KeyError, ValueError):
            raise WordmathError(f"option {name} must be {_KINDS[kind]}, not {text!r}") from None
    return options


def format_overrides(options: Mapping[str, Any]) -> list[str]:
    """The arguments that `parse_overrides` reads back."""
    return [part for name, value in options.items() for part in ("--set", f"{name}={value}")]


def unknown(what: str, name: str, known: Iterable[str]) -> WordmathError:
    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
    return WordmathError(f"unknown {what} {name!r}; {hint}")
