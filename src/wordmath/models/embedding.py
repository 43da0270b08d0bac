"""Token embeddings, and the two kinds of semantic encoder that start from the text."""

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.features.featurizer import RANKS, SIZES
from wordmath.features.vocabulary import PADDING, UNKNOWN, Vocabulary
from wordmath.models.layers import Batch, BiRNN, Dropout, average
from wordmath.models.pretrained import load_encoder
from wordmath.text.numeral import KINDS
from wordmath.text.reader import NUMBER


class TokenEmbedding(nn.Module):
    """A word's embedding; optionally plus those of its edge characters and number features."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.number_id = vocabulary.word_ids[NUMBER]
        self.n_characters = len(vocabulary.characters)
        rows = {"words": len(vocabulary.words)}
        if config.character_features:
            rows["characters"] = 2 * self.n_characters  # as the first, and as the last
        if config.number_features:
            rows["number_features"] = 1 + len(KINDS) + RANKS + SIZES
        self.inputs = tuple(rows)
        self.tables = nn.ModuleDict(
            {name: nn.Embedding(n, config.embedding_size, PADDING) for name, n in rows.items()}
        )
        if config.character_features:
            for weight in self.tables.parameters():
                weight.data *= 0.3
        self.dropout = Dropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        words = batch["words"]
        if self.training and self.config.word_dropout:
            dropped = torch.rand(words.shape, device=words.device) < self.config.word_dropout
            words = words.masked_fill(dropped & (words != self.number_id), UNKNOWN)
        x = self.tables["words"](words)
        if "characters" in self.tables:
            first, last = batch["characters"][..., 0], batch["characters"][..., 1]
            x = (
                x
                + self.tables["characters"](first)
                + self.tables["characters"](last + self.n_characters)
            )
        if "number_features" in self.tables:
            x = x + self.tables["number_features"](batch["number_features"]).sum(-2)
        if self.training and self.config.embedding_noise:
            x = x + self.config.embedding_noise * torch.randn_like(x)
        return self.dropout(x)

    def penalty(self) -> Tensor:
        """C-MWP, eq. 8: the L2 norm of the word matrix, as written or over its size's root."""
        weight = self.tables["words"].get_parameter("weight")
        norm = torch.linalg.vector_norm(weight)
        return norm if self.config.embedding_penalty == "norm" else norm / weight.numel() ** 0.5


class RecurrentEncoder(nn.Module):
    """C-MWP, eq. 1, and NumS2T, eq. 1: a BiRNN over the embeddings."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.embedding = TokenEmbedding(config, vocabulary)
        self.rnn = BiRNN(config.embedding_size, config)
        self.inputs = self.embedding.inputs

    def forward(self, batch: Batch, mask: Tensor) -> tuple[Tensor, Tensor]:
        return self.rnn(self.embedding(batch), mask)


class PretrainedEncoder(nn.Module):
    """Any Hugging Face encoder. A token's state is the mean of its subwords'."""

    inputs = ("subwords", "subword_mask", "subword_members")

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.pretrained = load_encoder(config.pretrained)
        self.project = projection(self.pretrained.config.hidden_size, config.hidden_size)

    def forward(self, batch: Batch, mask: Tensor) -> tuple[Tensor, Tensor]:
        states = self.pretrained(input_ids=batch["subwords"], attention_mask=batch["subword_mask"])[
            0
        ]
        return self.project(average(batch["subword_members"], states)), self.project(states[:, 0])


def semantic_encoder(
    config: Config, vocabulary: Vocabulary
) -> RecurrentEncoder | PretrainedEncoder:
    return PretrainedEncoder(config) if config.pretrained else RecurrentEncoder(config, vocabulary)


def projection(input_size: int, size: int) -> nn.Module:
    return nn.Identity() if input_size == size else nn.Linear(input_size, size)
