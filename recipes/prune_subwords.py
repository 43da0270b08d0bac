"""Cuts down the table of subwords in a model's BERT encoder, which is half of its size.

python -m recipes.prune_subwords MODEL DATASET FOLDER

A word that loses its subword is spelt from shorter pieces. The folder is a start for training.
"""

import json
import shlex
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from torch import nn

from wordmath.datasets.loading import load_dataset
from wordmath.features.featurizer import collate
from wordmath.features.subwords import Subwords
from wordmath.presets import load_config
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.runtime import OnnxRuntime
from wordmath.solving.folder import Model, save_model
from wordmath.text.reader import read
from wordmath.training.checkpoints import BEST, Progress, save_checkpoint
from wordmath.training.exporting import export_graphs
from wordmath.training.starting import load_start

SIZE = 10_000
_LAST_SPECIAL = 103
"""The tokenizer names its special tokens by their numbers, so these keep their places."""


def kept_pieces(vocabulary: Mapping[str, int], uses: Counter[int], size: int) -> list[str]:
    """Single letters and signs, those that the problems use, then the commonest words."""

    def rank(piece: str) -> tuple[bool, bool, bool, int]:
        place, letters = vocabulary[piece], piece.removeprefix("##")
        is_basic = place <= _LAST_SPECIAL or (len(letters) == 1 and letters.isascii())
        return not is_basic, uses[place] < 2, not (letters.isascii() and letters.isalpha()), place

    return sorted(sorted(vocabulary, key=rank)[:size], key=vocabulary.__getitem__)


def prune(model: str, dataset: str, folder: Path) -> None:
    start = load_start(load_config("gts-plm", {"start_from": model}))
    network, subwords = start.network().eval(), start.featurizer.subwords
    assert subwords
    texts = [problem.text for problem in load_dataset(dataset).split("train")]
    uses = Counter(place for text in texts for place in subwords.encode([text])[0].tolist())
    state: dict[str, Any] = subwords.state
    tokenizer = json.loads(state["tokenizer"])
    vocabulary = tokenizer["model"]["vocab"]
    pieces = kept_pieces(vocabulary, uses, SIZE)
    tokenizer["model"]["vocab"] = {piece: place for place, piece in enumerate(pieces)}

    bert: Any = network.get_submodule("encoder.semantic.pretrained")
    table = bert.get_input_embeddings()
    table.weight = nn.Parameter(table.weight.detach()[[vocabulary[piece] for piece in pieces]])
    architecture = json.loads(start.featurizer.config.pretrained_architecture)
    options = {"pretrained_architecture": json.dumps(architecture | {"vocab_size": SIZE})}
    featurizer = replace(
        start.featurizer,
        config=start.featurizer.config.updated(options | {"max_subwords": SIZE}),
        subwords=Subwords(json.dumps(tokenizer), state["placeholder"], state["limit"]),
    )

    folder.mkdir(parents=True, exist_ok=True)
    save_checkpoint(folder / BEST, network, Progress())
    graphs = export_graphs(network, collate([featurizer(read(t)) for t in texts[:2]]), folder)
    command = shlex.join(["python", "-m", "recipes.prune_subwords", model, dataset, str(folder)])
    card = start.card | {"train_command": f"{start.card['train_command']} && {command}"}
    engine = Engine(featurizer, OnnxRuntime(folder, graphs))
    save_model(Model(folder, engine, {}, card), graphs, start.seen)


if __name__ == "__main__":
    prune(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
