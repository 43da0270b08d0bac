"""Attention that links a word to its other mentions, for recurrent encoders."""

import torch
from torch import Tensor, nn

from wordmath.features.vocabulary import UNKNOWN
from wordmath.models.layers import Batch, masked_softmax

_HEADS = 4
_KEY_SIZE = 16
_VALUE_SIZE = 32


class WordLinks(nn.Module):
    """One layer of self-attention, biased towards tokens that are spelt alike.

    "Ann" in the question thus learns what the story says of Ann, even if the name is unknown. The
    output starts at zero, so the layer can be added to a trained network.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.queries = nn.Linear(size, _HEADS * _KEY_SIZE, bias=False)
        self.keys = nn.Linear(size, _HEADS * _KEY_SIZE, bias=False)
        self.values = nn.Linear(size, _HEADS * _VALUE_SIZE, bias=False)
        self.output = nn.Linear(_HEADS * _VALUE_SIZE, size, bias=False)
        nn.init.zeros_(self.output.weight)
        # Rows: the same beginning, the same end, the token itself. The last head starts unbiased.
        self.biases = nn.Parameter(
            torch.tensor([[4.0, 5.0, 1.0, 0.0], [4.0, 1.0, 5.0, 0.0], [-3.0, -3.0, -3.0, 0.0]])
        )

    def forward(self, states: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        x = self.norm(states)
        queries, keys, values = (  # each [B, heads, T, size]
            layer(x).view(x.size(0), x.size(1), _HEADS, -1).transpose(1, 2)
            for layer in (self.queries, self.keys, self.values)
        )
        places = torch.ones_like(mask, dtype=torch.long).cumsum(1) + UNKNOWN
        marks = torch.cat([batch["characters"], places[..., None]], -1)  # [B, T, 3]
        alike = (marks[:, :, None] == marks[:, None]) & (marks[:, None] > UNKNOWN)  # [B, T, T, 3]
        bias = (alike.to(self.biases.dtype) @ self.biases).permute(0, 3, 1, 2)
        scores = queries @ keys.transpose(2, 3) * _KEY_SIZE**-0.5 + bias
        found = masked_softmax(scores, mask[:, None, None]) @ values
        return states + self.output(found.transpose(1, 2).flatten(2))
