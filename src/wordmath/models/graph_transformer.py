"""Graph2Tree's quantity encoder (Zhang et al. 2020), which is also C-MWP's (eq. 2)."""

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.models.layers import Dropout, add_up, average


class GraphTransformer(nn.Module):
    """Four heads of two graph convolutions, two heads for each graph, then a feed-forward layer."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        size, inner = config.hidden_size, config.graph_size
        self.gather = add_up if config.graph_neighbours == "sum" else average
        self.first = nn.Linear(size, 4 * inner)
        self.second = nn.ModuleList(nn.Linear(inner, size // 4) for _ in range(4))
        self.dropout = Dropout(config.dropout)
        self.norm = nn.LayerNorm(size)
        self.feed_forward = nn.Sequential(
            nn.Linear(size, size), nn.ReLU(), self.dropout, nn.Linear(size, size)
        )

    def forward(self, x: Tensor, graphs: Tensor) -> Tensor:
        """`x` is `[B, T, D]`, and `graphs` `[B, 2, T, T]`."""
        hidden = self.dropout(self._convolve(graphs, self.first(x)).relu())
        heads = [
            linear(part) for linear, part in zip(self.second, hidden.chunk(4, -1), strict=True)
        ]
        z = self.norm(self._convolve(graphs, torch.cat(heads, -1))) + x
        return z + self.feed_forward(z)

    def _convolve(self, graphs: Tensor, x: Tensor) -> Tensor:
        """Gather half of the features over one graph's neighbours, and half over the other's.

        Numbers that share one embedding have the same mean, so only a sum tells which is larger.
        """
        halves = x.chunk(2, -1)
        return torch.cat([self.gather(graphs[:, i], half) for i, half in enumerate(halves)], -1)
