"""Loading Hugging Face encoders and their tokenizers."""

import json
from typing import Any

import torch

from wordmath.errors import WordmathError
from wordmath.features.subwords import Subwords
from wordmath.models.layers import Dropout

_MAX_LENGTH = 512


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
