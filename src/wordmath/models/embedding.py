"""Token embeddings, and the two kinds of semantic encoder that start from the text."""

from functools import partial

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.errors import WordmathError
from wordmath.features.featurizer import FEATURES
from wordmath.features.vocabulary import PADDING, UNKNOWN, Vocabulary
from wordmath.models.layers import Batch, BiRNN, Dropout, average
from wordmath.models.linking import WordLinks
from wordmath.models.pretrained import freeze, load_encoder, run_layers
from wordmath.text.reader import NUMBER


class TokenEmbedding(nn.Module):
    """A word's embedding; optionally plus those of its edge characters and its features."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.number_id = vocabulary.word_ids[NUMBER]
        self.n_characters = len(vocabulary.characters)
        rows = {"words": len(vocabulary.words)}
        if config.character_features:
            rows["characters"] = 2 * self.n_characters  # as the first, and as the last
        rows |= _features(config)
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
        for name in _features(self.config):
            x = x + self.tables[name](batch[name]).sum(-2)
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
        self.links = WordLinks(2 * self.rnn.size) if config.word_links else None
        self.inputs = self.embedding.inputs

    def forward(self, batch: Batch, mask: Tensor) -> tuple[Tensor, Tensor]:
        link = partial(self.links, batch=batch, mask=mask) if self.links else None
        return self.rnn(self.embedding(batch), mask, link)


class PretrainedEncoder(nn.Module):
    """Any Hugging Face encoder. A token's state is the mean of its subwords'."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.pretrained = load_encoder(
            config.pretrained, config.max_subwords, config.pretrained_architecture
        )
        self.project = projection(self.pretrained.config.hidden_size, config.hidden_size)
        size = self.pretrained.get_input_embeddings().embedding_dim
        self.tables = nn.ModuleDict(
            {name: nn.Embedding(n, size, PADDING) for name, n in _features(config).items()}
        )
        for weight in self.tables.parameters():
            nn.init.zeros_(weight)
        self.inputs = ("subwords", "subword_mask", "subword_members", *self.tables)
        self.frozen = config.frozen_layers
        if self.frozen:
            if self.tables and not config.start_from:
                names = " and ".join(self.tables)
                raise WordmathError(f"{names} cannot be learnt below frozen_layers")
            freeze(self.pretrained, self.frozen)
            self.tables.requires_grad_(False)

    def forward(self, batch: Batch, mask: Tensor) -> tuple[Tensor, Tensor]:
        members, real = batch["subword_members"], batch["subword_mask"]
        if "frozen_states" in batch:  # in training; they were computed beforehand
            x = batch["frozen_states"].to(self.pretrained.dtype)
            states = run_layers(self.pretrained, slice(self.frozen, None), x, real)
        else:
            states = self.pretrained(inputs_embeds=self._embedded(batch), attention_mask=real)[0]
        return self.project(average(members, states)), self.project(states[:, 0])

    def frozen_states(self, batch: Batch) -> Tensor:
        """What the frozen layers hand to the others, `[B, S, D]`."""
        x = self.pretrained.embeddings(inputs_embeds=self._embedded(batch))
        return run_layers(self.pretrained, slice(self.frozen), x, batch["subword_mask"])

    def _embedded(self, batch: Batch) -> Tensor:
        x = self.pretrained.get_input_embeddings()(batch["subwords"])
        for name, table in self.tables.items():
            x = x + average(batch["subword_members"].transpose(1, 2), table(batch[name]).sum(-2))
        return x


def _features(config: Config) -> dict[str, int]:
    return {name: size for name, size in FEATURES.items() if getattr(config, name)}


def semantic_encoder(
    config: Config, vocabulary: Vocabulary
) -> RecurrentEncoder | PretrainedEncoder:
    return PretrainedEncoder(config) if config.pretrained else RecurrentEncoder(config, vocabulary)


def projection(input_size: int, size: int) -> nn.Module:
    return nn.Identity() if input_size == size else nn.Linear(input_size, size)
