"""What both decoders have in common: their candidates, and the shape of the gold trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.layers import IMPOSSIBLE, Additive, Batch, Dropout, Graph, masked_softmax


class Memory(NamedTuple):
    """All that is computed once for each problem. C counts the candidates."""

    start: Tensor  # [B, D]
    states: Tensor  # [B, T, D]
    keys: Tensor  # [B, T, A]
    mask: Tensor  # [B, T]
    candidates: Tensor  # [B, C, D]
    candidate_keys: Tensor  # [B, C, A]
    candidate_mask: Tensor  # [B, C]


class Decoder(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary, query: int, features: int) -> None:
        """Attention takes `query` vectors of the decoder's width, and the scorer `features`."""
        super().__init__()
        size = self.size = config.decoder_size
        self.n_operators = len(vocabulary.operators)
        self.n_symbols = self.n_operators + len(vocabulary.constants)
        self.symbols = nn.Embedding(self.n_symbols, size)
        nn.init.normal_(self.symbols.weight, std=0.5)
        self.attention = Additive(query * size, size, config.attention_size)
        self.scorer = Additive(features * size, size, config.attention_size)
        self.dropout = Dropout(config.dropout)

    def remember(
        self, start: Tensor, states: Tensor, mask: Tensor, operands: Tensor, real: Tensor
    ) -> Memory:
        symbols = self.symbols.weight[None].expand(states.size(0), -1, -1)
        candidates = torch.cat([symbols, operands], 1)
        always = torch.ones_like(symbols[..., 0], dtype=torch.bool)
        keys, candidate_keys = self.attention.key(states), self.scorer.key(candidates)
        return Memory(
            start, states, keys, mask, candidates, candidate_keys, torch.cat([always, real], 1)
        )

    def attend(self, query: Tensor, states: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """The contexts `[B, K, D]` of K queries on each problem."""
        return masked_softmax(self.attention(query, keys[:, None]), mask[:, None]) @ states

    def loss(self, memory: Memory, batch: Batch) -> Tensor:
        """`-log p(expression | problem)`, for each row of the batch."""
        raise NotImplementedError

    def graphs(self, memory: Memory) -> dict[str, Graph]:
        """The functions that the search calls."""
        raise NotImplementedError


def pooled_loss(log_probabilities: Tensor, targets: Tensor) -> Tensor:
    """A value that stands twice in the text has two right targets; their probabilities add up."""
    return -log_probabilities.masked_fill(~targets, IMPOSSIBLE).logsumexp(-1)


def totals(losses: Tensor, rows: Tensor, size: int) -> Tensor:
    """The nodes' losses, added up for each row."""
    return losses.new_zeros(size).index_add(0, rows, losses)


@dataclass(eq=False)
class Node:
    problem: int
    step: int
    symbol: int
    parent: "Node | None"
    depth: int
    height: int = 0
    children: list["Node"] = field(default_factory=list)

    @property
    def sibling(self) -> "Node | None":
        """The left sibling of a right child."""
        return (
            self.parent.children[0] if self.parent and self.parent.children[0] is not self else None
        )


def grow(chosen: Sequence[Sequence[int]], n_operators: int) -> list[Node]:
    """The nodes of a batch of pre-order sequences, which are padded with -1."""
    nodes = []
    for problem, symbols in enumerate(chosen):
        unfinished: list[Node] = []
        for step, symbol in enumerate(symbols):
            if symbol < 0:
                break
            parent = unfinished[-1] if unfinished else None
            node = Node(problem, step, symbol, parent, parent.depth + 1 if parent else 0)
            nodes.append(node)
            if parent:
                parent.children.append(node)
                if len(parent.children) == 2:
                    unfinished.pop()
            if symbol < n_operators:
                unfinished.append(node)
    for node in reversed(nodes):
        if node.parent:
            node.parent.height = max(node.parent.height, node.height + 1)
    return nodes
