"""Loading Hugging Face encoders and their tokenizers."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wordmath.errors import WordmathError
from wordmath.features.subwords import Subwords
from wordmath.models.layers import IMPOSSIBLE, Dropout

_MAX_LENGTH = 512
_LAYERED_AS_BERT = ("bert", "roberta", "xlm-roberta")


def load_encoder(name: str, max_subwords: int = 0, architecture: str = "") -> Any:
    """Only safetensors weights are read, and no code that comes with a model is run.

    `architecture` is an encoder's config as JSON. With it nothing is read or downloaded: the
    weights are random until `start_from` replaces them.
    """
    options = {"attn_implementation": "eager", "dtype": torch.float32}
    if architecture:
        library = _transformers()
        config = library.AutoConfig.for_model(**json.loads(architecture))
        encoder = library.AutoModel.from_config(config, trust_remote_code=False, **options)
    else:
        encoder = _load("AutoModel", name, use_safetensors=True, **options)
    if 0 < max_subwords < encoder.config.vocab_size:
        encoder.resize_token_embeddings(max_subwords)
    for place, module in list(encoder.named_modules()):
        if type(module) is torch.nn.Dropout:
            encoder.set_submodule(place, Dropout(module.p))
    return encoder


def describe_encoder(name: str) -> dict[str, Any]:
    """Its revision on the hub, unless it is a folder, and the SHA-256 of each file of weights."""
    folder, revision = Path(name), None
    if not folder.is_dir():
        folder = Path(_transformers().utils.cached_file(name, "config.json")).parent
        revision = folder.name  # the hub's cache has a folder for each commit
    checksums = {}
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return {"name": name, "revision": revision, "sha256": checksums}


def freeze(encoder: Any, layers: int) -> None:
    """Keep the embeddings and the first `layers` layers as they are."""
    if (kind := encoder.config.model_type) not in _LAYERED_AS_BERT:
        kinds = ", ".join(_LAYERED_AS_BERT)
        raise WordmathError(f"frozen_layers needs an encoder of type {kinds}, not {kind}")
    if layers > (depth := len(encoder.encoder.layer)):
        raise WordmathError(f"frozen_layers is {layers}, but the encoder has {depth}")
    for part in (encoder.embeddings, encoder.encoder.layer[:layers]):
        part.requires_grad_(False)


def run_layers(encoder: Any, layers: slice, states: Tensor, mask: Tensor) -> Tensor:
    """Some of the layers of an encoder that `freeze` takes. `states` is `[B, S, D]`."""
    ignored = (1 - mask[:, None, None].to(states.dtype)) * IMPOSSIBLE  # added to attention scores
    for layer in encoder.encoder.layer[layers]:
        states = layer(states, ignored)
    return states


def load_subwords(name: str, max_subwords: int = 0) -> tuple[Subwords, str | None]:
    """The tokenizer, and its token for what it does not know."""
    tokenizer = _load("AutoTokenizer", name)
    positions = getattr(_load("AutoConfig", name), "max_position_embeddings", _MAX_LENGTH)
    limit = min(tokenizer.model_max_length, positions, _MAX_LENGTH)
    placeholder = tokenizer.mask_token or tokenizer.unk_token or "#"
    state = json.loads(tokenizer.backend_tokenizer.to_str())
    if max_subwords:
        if state["model"]["type"] != "WordPiece" or max(tokenizer.all_special_ids) >= max_subwords:
            raise WordmathError(
                "max_subwords needs a WordPiece tokenizer, and must keep its special tokens"
            )
        vocabulary = state["model"]["vocab"]
        state["model"]["vocab"] = {piece: i for piece, i in vocabulary.items() if i < max_subwords}
    return Subwords(json.dumps(state, ensure_ascii=False), placeholder, limit), tokenizer.unk_token


def _transformers() -> Any:
    try:
        import transformers
    except ImportError:
        raise WordmathError(
            "a pretrained encoder needs the `plm` extra: pip install '.[plm]'"
        ) from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _load(loader: str, name: str, **options: Any) -> Any:
    try:
        return getattr(_transformers(), loader).from_pretrained(
            name, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        raise WordmathError(
            f"cannot load the encoder {name}: {str(error).splitlines()[0]}"
        ) from None
