"""The encoder of NumS2T (Wu et al. 2021, sections 2.2 and 2.3); without digits, of KA-S2T."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from wordmath.config import Config
from wordmath.features.featurizer import DIGITS
from wordmath.features.vocabulary import PADDING, Vocabulary
from wordmath.models.embedding import projection, semantic_encoder
from wordmath.models.encoders import BaseEncoder, Encoded
from wordmath.models.layers import Batch, BiRNN, average, masked_softmax, mean

HEADS = 8


class GraphAttention(nn.Module):
    """Eq. 2. Each head has one matrix, as in Veličković et al. (2018)."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.width = size // HEADS
        self.linear = nn.Linear(size, size, bias=False)
        self.score = nn.Parameter(torch.randn(HEADS, self.width, 2) * self.width**-0.5)

    def forward(self, nodes: Tensor, graph: Tensor) -> Tensor:
        """`nodes` is `[B, N, D]`, and `graph` `[B, N, N]`."""
        heads = self.linear(nodes).view(nodes.size(0), -1, HEADS, self.width).transpose(1, 2)
        own, other = (heads @ self.score).chunk(2, -1)  # [B, H, N, 1]
        weights = masked_softmax(leaky_relu(own + other.transpose(2, 3), 0.2), graph[:, None])
        return (weights @ heads).sigmoid().transpose(1, 2).flatten(2)


class EntityGraph(nn.Module):
    """Neighbouring words are linked; a shared category is a node that starts as its words' mean."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(GraphAttention(size) for _ in range(2))

    def forward(self, states: Tensor, categories: Tensor, mask: Tensor) -> Tensor:
        places = torch.ones_like(mask, dtype=torch.long).cumsum(1)
        kinds = torch.ones_like(categories[..., 0], dtype=torch.long).cumsum(1)
        neighbours = ((places[:, :, None] - places[:, None]).abs() <= 1) & mask[:, None]
        from_words = torch.cat([neighbours, categories.transpose(1, 2)], 2)
        from_categories = torch.cat([categories, kinds[:, :, None] == kinds[:, None]], 2)
        graph = torch.cat([from_words, from_categories], 1)
        nodes = torch.cat([states, average(categories, states)], 1)
        for layer in self.layers:
            nodes = layer(nodes, graph)
        return nodes[:, : states.size(1)]


class NumeralEncoder(nn.Module):
    """Eq. 3 and 4: a BiLSTM over each numeral's digits, and self-attention between numerals."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(DIGITS) + 2, config.embedding_size, PADDING)
        self.rnn = BiRNN(config.embedding_size, config, layers=1)
        size = config.hidden_size
        self.attention = nn.Linear(size, size, bias=False) if config.numeral_attention else None

    def forward(self, digits: Tensor) -> Tensor:
        """`[B, Q, digits]` to `[B, Q, 2D]`."""
        real = digits[..., 0] != PADDING
        rows = digits.flatten(0, 1)
        if shared := self.training and rows.is_cpu:  # most rows are padding or repeats
            rows, places = rows.unique(dim=0, return_inverse=True)
        states, _ = self.rnn(self.embedding(rows), rows != PADDING)
        h_n = mean(states, rows != PADDING)
        h_n = (h_n.index_select(0, places) if shared else h_n).view(
            digits.size(0), digits.size(1), -1
        )
        if self.attention is None:
            return torch.cat([h_n, h_n], -1)
        h_cn = masked_softmax(self.attention(h_n) @ h_n.transpose(1, 2), real[:, None]) @ h_n
        return torch.cat([h_n, h_cn], -1)


class Encoder(BaseEncoder):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.semantic = semantic_encoder(config, vocabulary)
        self.entities = EntityGraph(config.hidden_size)
        self.numerals = NumeralEncoder(config) if config.digit_encoder else None
        self.root = projection(config.hidden_size, config.decoder_size)
        self.inputs = (*self.semantic.inputs, "categories", *(["digits"] if self.numerals else []))
        self.size = (4 if self.numerals else 2) * config.hidden_size

    def forward(self, batch: Batch, mask: Tensor) -> Encoded:
        h_x, final = self.semantic(batch, mask)
        states = torch.cat([h_x, self.entities(h_x, batch["categories"], mask)], -1)
        if self.numerals is not None:
            places = batch["operands"].transpose(1, 2).to(states.dtype)  # [B, T, Q]
            is_number = places.sum(-1, keepdim=True) > 0
            h_num = torch.where(is_number, places @ self.numerals(batch["digits"]), states)  # eq. 5
            states = torch.cat([states, h_num], -1)  # eq. 6
        return Encoded(states, self.root(final))
