"""Named configurations: each model variant is one."""

import tomllib
from pathlib import Path
from typing import Any

from wordmath.config import Config
from wordmath.errors import WordmathError, unknown

Options = dict[str, Any]

_C_MWP: Options = {
    "encoder": "c-mwp",
    "embedding_size": 256,
    "hidden_size": 256,
    "graph_size": 256,
    "embedding_noise": 0.2,
    "embedding_penalty": "rms",
    "halve_every": 30,
}
_KA_S2T: Options = {
    "encoder": "nums2t",
    "decoder": "sequence",
    "rnn": "lstm",
    "directions": "concat",
    "embedding_size": 300,
    "min_word_count": 1,
    "max_words": 4000,
}
_NUMS2T_BASE: Options = {**_KA_S2T, "digit_encoder": True}
_PROPERTIES: Options = {"comparison_weight": 0.5, "category_weight": 0.5, "importance_weight": 0.5}
_NUMS2T: Options = {**_NUMS2T_BASE, **_PROPERTIES}

_FROM_SCRATCH: dict[str, Options] = {
    "gts": {},
    "graph2tree": {"encoder": "graph2tree"},
    "c-mwp": _C_MWP,
    "c-mwp-no-fusion": {**_C_MWP, "fusion": False},
    "c-mwp-no-composition": {**_C_MWP, "compositional": False},
    **{f"c-mwp-k{k}": {**_C_MWP, "blocks": k} for k in (1, 3, 4)},
    "ka-s2t": _KA_S2T,
    "nums2t": _NUMS2T,
    "nums2t-no-symbols": {**_KA_S2T, **_PROPERTIES, "spell_numbers": True},
    "nums2t-no-numerals": {**_KA_S2T, **_PROPERTIES},
    "nums2t-no-self-attention": {**_NUMS2T, "numeral_attention": False},
    "nums2t-base": _NUMS2T_BASE,
    "nums2t-base-cr": {**_NUMS2T_BASE, "comparison_weight": 0.5},
    "nums2t-base-ca": {**_NUMS2T_BASE, "category_weight": 0.5},
    "nums2t-base-gr": {**_NUMS2T_BASE, "importance_weight": 0.5},
}

_COMPACT: Options = {
    "min_word_count": 3,
    "max_words": 4000,
    "character_features": True,
    "sort_operands": True,
    "embedding_size": 128,
    "hidden_size": 160,
    "graph_size": 40,
    "decoder_size": 160,
    "attention_size": 80,
    "directions": "concat",
    "dropout": 0.15,
    "word_dropout": 0.05,
    "epochs": 16,
    "validate_every": 2,
    "optimizer": "muon",
    "batch_size": 128,
    "learning_rate": 5e-3,
    "muon_learning_rate": 0.02,
    "embedding_rate_factor": 2.0,
    "weight_decay": 0.05,
    "schedule": "linear",
    "warmup_steps": 30,
}

_PLM: Options = {
    "pretrained": "google-bert/bert-base-chinese",
    "hidden_size": 768,
    "graph_size": 768,
    "decoder_size": 768,
    "attention_size": 768,
    "halve_every": 30,
}


def _compact(options: Options) -> Options:
    """The same parts, sized for one core. Stacked blocks take the place of stacked RNN layers."""
    return {**options, **_COMPACT, "rnn_layers": 1 if options.get("encoder") == "c-mwp" else 2}


PRESETS: dict[str, Options] = {
    **_FROM_SCRATCH,
    **{f"{name}-compact": _compact(options) for name, options in _FROM_SCRATCH.items()},
    "gts-plm": _PLM,
    "c-mwp-plm": {**_C_MWP, **_PLM, "blocks": 1},
    **{f"c-mwp-plm-k{k}": {**_C_MWP, **_PLM, "blocks": k} for k in (2, 3, 4)},
}


def load_config(preset_or_toml: str, overrides: Options | None = None) -> Config:
    """A preset, or a TOML file of options that names its `preset`, with `overrides` on top."""
    options = named_options(preset_or_toml, overrides)
    name = str(options.get("preset", Config.preset))
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    return Config().updated(PRESETS[name] | options)


def named_options(preset_or_toml: str, overrides: Options | None = None) -> Options:
    """What a command itself says: the preset's name, and the options that it sets."""
    options: Options = {"preset": preset_or_toml}
    if preset_or_toml.lower().endswith(".toml"):
        try:
            options = tomllib.loads(Path(preset_or_toml).read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise WordmathError(f"{preset_or_toml} is not UTF-8 TOML: {error}") from None
    return options | (overrides or {})
