"""Everything that a run needs, built and checked before its first step."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import torch

from wordmath.config import INPUT_OPTIONS, Config
from wordmath.datasets.knowledge import read_categories, read_vectors
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import Dataset
from wordmath.errors import WordmathError
from wordmath.features.featurizer import Arrays, Featurizer
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.encoders import find_encoder
from wordmath.models.network import Network
from wordmath.models.pretrained import load_subwords
from wordmath.text.reader import read
from wordmath.training.caching import as_array, cached, digest, flatten, from_array, unflatten
from wordmath.training.examples import featurize, prepare
from wordmath.training.starting import Start, load_start, take_weights

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    config: Config
    network: Network
    featurizer: Featurizer
    problems: Sequence[LabelledProblem]
    examples: list[Arrays]
    set_aside: Counter[str]
    valid: Sequence[LabelledProblem]
    start: Start | None = None


def set_up(
    config: Config, dataset: Dataset, resumed: Callable[[Vocabulary], Vocabulary] | None = None
) -> Setup:
    """`resumed` gives the vocabulary that a stopped run had, from the one that is derived now."""
    find_encoder(config.encoder)
    if config.spell_numbers and (config.encoder in ("c-mwp", "graph2tree") or config.digit_encoder):
        raise WordmathError(
            "spell_numbers leaves no number token for quantity graphs or a digit encoder"
        )
    if config.word_links and (config.pretrained or not config.character_features):
        raise WordmathError("word_links needs character_features, and no pretrained encoder")
    if config.frozen_layers and not config.pretrained:
        raise WordmathError("frozen_layers needs a pretrained encoder")
    problems = dataset.split("train")[: config.max_problems or None]
    valid = dataset.splits.get("valid", [])[: config.max_problems or None]
    if not valid:
        log.warning(
            "%s has no validation problem unlike its training problems, so the last weights are "
            "kept and every answer will be unsure; add problems with other words",
            dataset.name,
        )
    start = load_start(config) if config.start_from else None
    preparation = _Preparation(problems, config, start.featurizer.vocabulary if start else None)
    vocabulary = preparation.vocabulary()
    if resumed and (stored := resumed(vocabulary)) != vocabulary:
        vocabulary = stored
        preparation = _Preparation(problems, replace(config, grow_vocabulary=False), stored)
    subwords = start.featurizer.subwords if start else None
    if config.pretrained and not start:
        subwords, unknown = load_subwords(config.pretrained, config.max_subwords)
        texts = [read(problem.text, config.small_numerals).tokens for problem in problems[:1000]]
        subwords.check_fit(config.pretrained, texts, vocabulary.language, unknown)
    torch.manual_seed(config.seed)
    network = Network(config, vocabulary)
    categories = start.featurizer.categories if start and not config.knowledge else None
    if categories is None and "categories" in network.inputs:
        categories = read_categories(config.knowledge)
    if config.word_vectors:
        _start_from_vectors(network, vocabulary.word_ids, config)
    if start:
        take_weights(network, vocabulary, start)
    featurizer = Featurizer(config, vocabulary, network.inputs, categories, subwords)
    examples, set_aside = preparation.examples(featurizer)
    if answers_only := sum(problem.answer_only for problem in problems):
        found = sum(example["guessed"][0] for example in examples)
        log.info("found expressions for %d of %d problems with answers only", found, answers_only)
    for reason, count in set_aside.most_common():
        log.info("set aside %d: %s", count, reason)
    if not examples:
        raise WordmathError("the model can take none of the training problems")
    return Setup(config, network, featurizer, problems, examples, set_aside, valid, start)


class _Preparation:
    """The slow part, in two cached steps: the network, which names its inputs, comes between."""

    def __init__(
        self, problems: Sequence[LabelledProblem], config: Config, known: Vocabulary | None
    ) -> None:
        self._prepared = cache(lambda: prepare(problems, config, known))
        options = [getattr(config, name) for name in INPUT_OPTIONS]
        self._key = digest([options, known, *problems])

    def vocabulary(self) -> Vocabulary:
        entry = cached([self._key], lambda: {"json": as_array(self._prepared()[1].to_json())})
        return Vocabulary.from_json(from_array(entry["json"]))

    def examples(self, featurizer: Featurizer) -> tuple[list[Arrays], Counter[str]]:
        """The usable examples, and why the other problems were set aside."""

        def usable(reasons: Counter[str]) -> Iterator[Arrays]:
            for example in self._prepared()[0]:
                if isinstance(arrays := featurize(example, featurizer), str):
                    reasons[arrays] += 1
                else:
                    yield arrays

        def make() -> Arrays:
            reasons = self._prepared()[2]
            return flatten(usable(reasons)) | {"set_aside": as_array(reasons)}

        subwords = featurizer.subwords and featurizer.subwords.state
        entry = cached([self._key, featurizer.inputs, featurizer.categories, subwords], make)
        self._prepared.cache_clear()
        return unflatten(entry), Counter(from_array(entry["set_aside"]))


def _start_from_vectors(network: Network, word_ids: dict[str, int], config: Config) -> None:
    vectors = read_vectors(Path(config.word_vectors), word_ids, config.embedding_size)
    rows = [word_ids[word] for word in vectors]
    for embedding in network.embeddings():
        embedding.tables["words"].get_parameter("weight").data[rows] = torch.from_numpy(
            np.array(list(vectors.values()), "f")
        )
    log.info("%d of %d words start from %s", len(rows), len(word_ids), config.word_vectors)
