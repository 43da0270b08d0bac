"""Word vectors for a recurrent model, from the embeddings of a pretrained encoder.

python -m recipes.word_vectors ENCODER FILE
"""

import sys
from pathlib import Path

import torch
from transformers import AutoTokenizer

from wordmath.files import write_text
from wordmath.models.pretrained import load_encoder

_SIZE = 128
_SPREAD = 0.4
"""The standard deviation of a vector's numbers; a random embedding's is 0.3."""


def write_vectors(encoder: str, path: Path) -> None:
    """The principal components of the embeddings of whole words."""
    pieces = AutoTokenizer.from_pretrained(encoder).get_vocab()
    words = sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())
    table = load_encoder(encoder).get_input_embeddings().weight.detach()
    vectors = table[[pieces[word] for word in words]]
    vectors = vectors - vectors.mean(0)
    components = torch.linalg.eigh(vectors.T.cov()).eigenvectors[:, -_SIZE:]
    vectors = torch.nn.functional.normalize(vectors @ components) * _SPREAD * _SIZE**0.5
    lines = (
        " ".join([word, *(f"{number:.3f}" for number in vector)]) + "\n"
        for word, vector in zip(words, vectors.tolist(), strict=True)
    )
    write_text(path, "".join(lines))


if __name__ == "__main__":
    write_vectors(sys.argv[1], Path(sys.argv[2]))
