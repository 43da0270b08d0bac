"""Everything that a run needs, built and checked before its first step."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from wordmath.config import Config
from wordmath.data.datasets import Dataset
from wordmath.data.knowledge import read_categories, read_vectors
from wordmath.data.problem import Problem
from wordmath.errors import WordmathError
from wordmath.features.examples import featurize, prepare
from wordmath.features.featurizer import Arrays, Featurizer
from wordmath.models.encoders import find_encoder
from wordmath.models.network import Network
from wordmath.models.pretrained import load_subwords
from wordmath.solving.folder import load_model
from wordmath.training.checkpoints import BEST, start_from_checkpoint

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    config: Config
    network: Network
    featurizer: Featurizer
    problems: Sequence[Problem]
    examples: list[Arrays]
    set_aside: Counter[str]
    valid: Sequence[Problem]


def set_up(config: Config, dataset: Dataset) -> Setup:
    device = _claim_machine(config)
    find_encoder(config.encoder)
    if config.spell_numbers and (config.encoder in ("c-mwp", "graph2tree") or config.digit_encoder):
        raise WordmathError(
            "spell_numbers leaves no number token for quantity graphs or a digit encoder"
        )
    problems = dataset.split("train")[: config.max_problems or None]
    valid = dataset.split("valid")[: config.max_problems or None]
    start = load_model(config.start_from) if config.start_from else None
    known = start.engine.featurizer.vocabulary if start else None
    examples, vocabulary, set_aside = prepare(problems, config, known)
    if answers_only := sum(problem.answer_only for problem in problems):
        found = sum(example.guessed for example in examples)
        log.info("found expressions for %d of %d problems with answers only", found, answers_only)
    subwords = None
    if config.pretrained:
        subwords, unknown = load_subwords(config.pretrained, config.max_subwords)
        subwords.check_fit(
            config.pretrained,
            [e.reading.tokens for e in examples[:1000]],
            vocabulary.language,
            unknown,
        )
    torch.manual_seed(config.seed)
    network = Network(config, vocabulary)
    categories = read_categories(config.knowledge) if "categories" in network.inputs else None
    if config.word_vectors:
        _start_from_vectors(network, vocabulary.word_ids, config)
    if start:
        start_from_checkpoint(start.folder / BEST, network)
    featurizer = Featurizer(config, vocabulary, network.inputs, categories, subwords)
    featurized = [featurize(example, featurizer) for example in examples]
    set_aside.update(reason for reason in featurized if isinstance(reason, str))
    usable = [arrays for arrays in featurized if not isinstance(arrays, str)]
    for reason, count in set_aside.most_common():
        log.info("set aside %d: %s", count, reason)
    if not usable:
        raise WordmathError("the model can take none of the training problems")
    log.info(
        "training on %d of %d problems on %s; validating on %d",
        len(usable),
        len(problems),
        device,
        len(valid),
    )
    return Setup(config, network.to(device), featurizer, problems, usable, set_aside, valid)


def _claim_machine(config: Config) -> torch.device:
    """Choose the device, and make torch repeatable on it."""
    name = (
        config.device if config.device != "auto" else "cuda" if torch.cuda.is_available() else "cpu"
    )
    usable = ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if (f"{name}:0" if name == "cuda" else name) not in usable:
        raise WordmathError(f"there is no device {name!r}; this machine has {', '.join(usable)}")
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    torch.set_flush_denormal(True)
    if config.threads:
        torch.set_num_threads(config.threads)
    return torch.device(name)


def _start_from_vectors(network: Network, word_ids: dict[str, int], config: Config) -> None:
    vectors = read_vectors(Path(config.word_vectors), word_ids, config.embedding_size)
    rows = [word_ids[word] for word in vectors]
    for embedding in network.embeddings():
        embedding.tables["words"].get_parameter("weight").data[rows] = torch.from_numpy(
            np.array(list(vectors.values()), "f")
        )
    log.info("%d of %d words start from %s", len(rows), len(word_ids), config.word_vectors)
