"""The compositional encoder of C-MWP (Liang et al. 2023, sections 3.1 and 3.2)."""

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.embedding import TokenEmbedding, projection, semantic_encoder
from wordmath.models.encoders import BaseEncoder, Encoded
from wordmath.models.graph_transformer import GraphTransformer
from wordmath.models.layers import Additive, Batch, BiRNN, Dropout, masked_softmax, mean


class Fusion(nn.Module):
    """Eq. 3 to 5: each modality is pooled by attention from the other's mean."""

    def __init__(self, size: int, inner: int) -> None:
        super().__init__()
        self.semantic = Additive(size, size, inner)
        self.quantity = Additive(size, size, inner)

    def forward(self, h_r: Tensor, h_g: Tensor, mask: Tensor) -> Tensor:
        a = masked_softmax(self.semantic(mean(h_g, mask), self.semantic.key(h_r)), mask)
        b = masked_softmax(self.quantity(mean(h_r, mask), self.quantity.key(h_g)), mask)
        return torch.cat([a[:, None] @ h_r, b[:, None] @ h_g], -1)[:, 0]  # [B, 2D]


class Mixture(nn.Module):
    """Eq. 6 and 7: each token's share of the two modalities, as the next block's input."""

    def __init__(self, size: int, inner: int) -> None:
        super().__init__()
        self.semantic = Additive(2 * size, size, inner)
        self.quantity = Additive(2 * size, size, inner)

    def forward(self, h_r: Tensor, h_g: Tensor, h_f: Tensor) -> Tensor:
        scores = self.semantic(h_f, self.semantic.key(h_r)) - self.quantity(
            h_f, self.quantity.key(h_g)
        )
        c_r = scores.sigmoid()[..., None]  # the softmax over two branches
        return c_r * h_r + (1 - c_r) * h_g


class Encoder(BaseEncoder):
    """K blocks of a semantic encoder, a quantity encoder and their fusion.

    The ablations of Table 2: without `compositional`, the quantity encoder reads the semantic
    states, as in Graph2Tree; without `fusion`, the two modalities are added.
    """

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        size, inner, blocks = config.hidden_size, config.attention_size, config.blocks
        self.config = config
        self.semantic = semantic_encoder(config, vocabulary)
        self.inputs = (*self.semantic.inputs, "graphs")
        if config.compositional:
            self.embedding = TokenEmbedding(config, vocabulary)
            self.widen = projection(config.embedding_size, size)
            self.inputs += self.embedding.inputs
        self.later_semantic = nn.ModuleList(BiRNN(size, config) for _ in range(blocks - 1))
        self.quantity = nn.ModuleList(GraphTransformer(config) for _ in range(blocks))
        if config.fusion:
            self.fusions = nn.ModuleList(Fusion(size, inner) for _ in range(blocks))
            self.mixtures = nn.ModuleList(Mixture(size, inner) for _ in range(blocks - 1))
        self.dropout = Dropout(config.dropout)
        self.root = nn.Linear((3 if config.fusion else 1) * size, config.decoder_size)
        self.size = (2 if config.fusion else 1) * size

    def forward(self, batch: Batch, mask: Tensor) -> Encoded:
        compositional, fusion = self.config.compositional, self.config.fusion
        h_r, final = self.semantic(batch, mask)
        h_g = self.quantity[0](
            self.widen(self.embedding(batch)) if compositional else h_r, batch["graphs"]
        )
        for k, semantic in enumerate(self.later_semantic):
            h_att = (
                self.mixtures[k](h_r, h_g, self.fusions[k](h_r, h_g, mask)) if fusion else h_r + h_g
            )
            h_att = self.dropout(h_att)
            h_r, final = semantic(h_att, mask)
            h_g = self.quantity[k + 1](h_att if compositional else h_r, batch["graphs"])
        if not fusion:
            return Encoded(h_r + h_g, self.root(final))
        h_f = self.fusions[-1](h_r, h_g, mask)
        return Encoded(torch.cat([h_r, h_g], -1), self.root(torch.cat([final, h_f], -1)))
