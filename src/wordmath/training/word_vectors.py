"""Word vectors derived from a pretrained encoder, for models that start from such a file."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordmath.errors import WordmathError
from wordmath.files import write_text
from wordmath.models.pretrained import load_encoder, load_subwords
from wordmath.text.reader import NUMBER, read

_SPREAD = 0.3
"""The standard deviation of the values, which is that of a compact model's new embeddings."""


def write_vectors(encoder: str, texts: Iterable[str], size: int, path: Path) -> int:
    """Write a vector for each word of the texts, in word2vec text format, and say how many.

    It is the mean of the word's subwords' input embeddings, on their first `size` principal axes.
    """
    readings = [read(text) for text in texts]
    subwords, unknown = load_subwords(encoder)
    sample = [reading.tokens for reading in readings[:1000]]
    subwords.check_fit(encoder, sample, readings[0].language or "zh", unknown)
    table = load_encoder(encoder).get_input_embeddings().weight.detach().numpy()
    if not 1 <= size <= table.shape[1]:
        raise WordmathError(f"the size must be from 1 to {table.shape[1]}, the width of {encoder}")
    means = {}
    for word in sorted({token for reading in readings for token in reading.tokens} - {NUMBER}):
        ids, (own,) = subwords.encode([word])
        if own.any():
            means[word] = table[ids[own]].mean(0)
    if len(means) < 2:
        raise WordmathError("the problems have too few words to derive vectors for")
    centred = np.array(list(means.values())) - np.mean(list(means.values()), axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)  # the weakest first
    vectors = centred @ axes[:, ::-1][:, :size]
    vectors *= _SPREAD / vectors.std()
    lines = [
        " ".join([word, *(f"{value:.4f}" for value in vector)])
        for word, vector in zip(means, vectors, strict=True)
    ]
    write_text(path, "\n".join([f"{len(lines)} {size}", *lines, ""]))
    return len(lines)
