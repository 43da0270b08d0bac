"""Starting a run from another model: a run, a packed or bundled model, or one of its members."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wordmath.config import Config, NetworkOptions
from wordmath.errors import WordmathError
from wordmath.features.featurizer import FEATURES, Featurizer, collate
from wordmath.features.vocabulary import UNKNOWN, Vocabulary
from wordmath.files import read_json
from wordmath.formats import stored_config
from wordmath.models.network import Network
from wordmath.solving.folder import BUNDLED, MANIFEST, Seen, bundled_names, load_model
from wordmath.text.reader import read
from wordmath.training.checkpoints import BEST, load_checkpoint
from wordmath.training.recovering import recover_weights

log = logging.getLogger(__name__)

_ADDABLE = (*FEATURES, "word_links")
"""Parts that a run may add to its start. They begin with no effect."""
_INHERITED = (
    *(option.name for option in fields(NetworkOptions) if option.name not in _ADDABLE),
    *("small_numerals", "character_features", "spell_numbers", "sort_operands"),
    *("pretrained", "max_subwords"),
)
_TRACED_TEXTS = ("It is 3 and 4, so what is it?", "Is it 12, 7.5 or 9? Find the sum of them.")


@dataclass(frozen=True)
class Start:
    """One network to start from."""

    folder: Path
    featurizer: Featurizer
    card: dict[str, Any]
    seen: Seen
    """The problems that it, or the model that it is a member of, was trained on."""

    def network(self) -> Network:
        """A run's best weights; else those in its graphs, which a packed model holds in 8 bits."""
        config = self.featurizer.config
        network = Network(config, self.featurizer.vocabulary)
        if (self.folder / BEST).is_file():
            load_checkpoint(self.folder / BEST, network)
        else:
            readings = [read(text, config.small_numerals) for text in _TRACED_TEXTS]
            recover_weights(network, self.folder, collate(list(map(self.featurizer, readings))))
        return network


def members(model: str) -> dict[str, Config]:
    """Each network of a model, by the name that `start_from` takes for it, such as `zh/2`."""
    folder = _folder(model)
    try:
        manifest = read_json(folder / MANIFEST)
        if "members" not in manifest:
            return {model: stored_config(manifest)}
        return {
            f"{model.rstrip('/')}/{name}": stored_config(read_json(folder / name / MANIFEST))
            for name in manifest["members"]
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WordmathError(f"the model in {folder} is damaged: {error}") from None


def fitted_to_start(config: Config, named: Collection[str]) -> Config:
    """The options with the network of `start_from`. Those that were `named` must agree with it."""
    if not config.start_from:
        if config.pretrained_architecture:
            raise WordmathError("pretrained_architecture has no weights; it needs start_from")
        return config
    name, start = _member(config)
    options = {option: getattr(start, option) for option in _INHERITED}
    options |= {option: True for option in _ADDABLE if getattr(start, option)}
    changed = [option for option, value in options.items() if getattr(config, option) != value]
    if conflicts := [f"{option}={options[option]}" for option in changed if option in named]:
        raise WordmathError(
            f"{name} has {', '.join(conflicts)}; a run that starts from it cannot change that"
        )
    if changed:
        log.info("taken from %s: %s", name, ", ".join(changed))
    return config.updated(options)


def load_start(config: Config) -> Start:
    folder = _folder(_member(config)[0])
    model = load_model(folder)
    whole = folder.parent / MANIFEST
    is_member = whole.is_file() and folder.name in read_json(whole).get("members", ())
    trained_on = load_model(folder.parent) if is_member else model
    return Start(folder, model.engine.featurizer, model.card, trained_on.seen())


def take_weights(network: Network, vocabulary: Vocabulary, start: Start) -> None:
    """Copy the start's weights into a network whose vocabulary has grown from the start's.

    A new word or character begins as the unknown one, and a new symbol as the mean of the others.
    """
    known = start.featurizer.vocabulary
    stored, weights = start.network().state_dict(), network.state_dict()
    for name, weight in weights.items():
        if name not in stored:
            if any(f".{feature}." in name for feature in FEATURES):
                weight.zero_()
        elif ".tables.words." in name:
            weight.copy_(_word_rows(stored[name], known.words, vocabulary.words))
        elif ".tables.characters." in name:  # as a word's first, then as its last
            halves = stored[name].chunk(2)
            rows = [_word_rows(half, known.characters, vocabulary.characters) for half in halves]
            weight.copy_(torch.cat(rows))
        elif name.startswith(("decoder.symbols.", "decoder.generate.2.")):
            weight.copy_(_symbol_rows(stored[name], known, vocabulary))
        else:
            weight.copy_(stored[name])


def _word_rows(table: Tensor, known: Sequence[str], wanted: Sequence[str]) -> Tensor:
    rows = {word: row for row, word in enumerate(known)}
    return table[[rows.get(word, UNKNOWN) for word in wanted]]


def _symbol_rows(table: Tensor, known: Vocabulary, wanted: Vocabulary) -> Tensor:
    rows = dict(zip((*known.operators, *known.constants), table, strict=True))
    symbols = (*wanted.operators, *wanted.constants)
    return torch.stack([rows.get(symbol, table.mean(0)) for symbol in symbols])


def _member(config: Config) -> tuple[str, Config]:
    """The first member with the kind of network that the run's preset has."""
    found = members(config.start_from)
    for name, own in found.items():
        if _kind(own) == _kind(config):
            return name, own
    presets = ", ".join(f"{name} is {own.preset}" for name, own in found.items())
    raise WordmathError(f"start_from has no network like {config.preset}: {presets}")


def _kind(config: Config) -> tuple[str, str, bool]:
    return config.encoder, config.decoder, bool(config.pretrained)


def _folder(model: str) -> Path:
    is_bundled = model.partition("/")[0] in bundled_names() and (BUNDLED / model).is_dir()
    folder = BUNDLED / model if is_bundled else Path(model)
    if not (folder / MANIFEST).is_file():
        raise WordmathError(
            f"start_from needs a model folder, a bundled model ({', '.join(bundled_names())}) "
            f"or a member such as zh/1, and {model} is none"
        )
    return folder
