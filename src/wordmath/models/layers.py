"""Small parts that several networks share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.models.fused_gru import run_grus

Batch = dict[str, Tensor]
IMPOSSIBLE = -1e9


class Graph(NamedTuple):
    """A function that is exported on its own, with inputs to trace it by."""

    function: Callable[..., tuple[Tensor, ...]]
    example: Batch


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.masked_fill(~mask, IMPOSSIBLE).softmax(-1)


def add_up(members: Tensor, states: Tensor) -> Tensor:
    """For each row of `members` `[..., N, T]`, the sum of its `states` `[..., T, D]`."""
    return members.to(states.dtype) @ states


def average(members: Tensor, states: Tensor) -> Tensor:
    """For each row of `members` `[..., N, T]`, the mean of its `states` `[..., T, D]`."""
    weights = members.to(states.dtype)
    return (weights / weights.sum(-1, keepdim=True).clamp(min=1)) @ states


def mean(states: Tensor, mask: Tensor) -> Tensor:
    """`[B, T, D]` to `[B, D]`, over the real tokens."""
    return average(mask[:, None], states)[:, 0]


def take(states: Tensor, index: Tensor) -> Tensor:
    """`states[b, index[b, n]]`: `[B, T, D]` and `[B, N]` to `[B, N, D]`."""
    rows = index + (torch.ones_like(index[:, :1]).cumsum(0) - 1) * states.size(1)
    return (
        states.flatten(0, 1).index_select(0, rows.flatten()).view(index.size(0), index.size(1), -1)
    )


def send(values: Tensor | Sequence[int], device: torch.device) -> Tensor:
    """Indices that the host worked out, copied without waiting for the device's queue."""
    return torch.as_tensor(values, dtype=torch.long).to(device, non_blocking=True)


def pick(table: Tensor, index: Tensor | Sequence[int]) -> Tensor:
    return table.index_select(0, send(index, table.device))


class Dropout(nn.Module):
    """Dropout from one random byte for each element: on a CPU, several times as fast as torch's."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.p, self.threshold = rate, round(256 * rate)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.threshold:
            return x
        if not x.is_cpu:
            return nn.functional.dropout(x, self.p)
        bits = torch.empty(x.numel() // 8 + 1, dtype=torch.long, device=x.device).random_(
            -(2**63), None
        )
        kept = bits.view(torch.uint8)[: x.numel()].view(x.shape).to(x.dtype).ge_(self.threshold)
        return x * kept.mul_(256 / (256 - self.threshold))


class Gate(nn.Module):
    """`sigmoid(Ax) * tanh(Bx)`, the unit of Xie and Sun (2019). `x` is the joined inputs."""

    def __init__(self, input_size: int, size: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.linear = nn.Linear(input_size, 2 * size)
        nn.init.normal_(
            self.linear.weight, std=2 * input_size**-0.5
        )  # the sigmoid halves the scale

    def forward(self, *inputs: Tensor) -> Tensor:
        gate, value = self.linear(self.dropout(torch.cat(inputs, -1))).chunk(2, -1)
        return gate.sigmoid() * value.tanh()


class Additive(nn.Module):
    """`w · tanh(W[q; h])`, with `W` split so that `key(h)` is computed once for each problem."""

    def __init__(self, query_size: int, key_size: int, size: int) -> None:
        super().__init__()
        self.query = nn.Linear(query_size, size)
        self.key = nn.Linear(key_size, size, bias=False)
        self.score = nn.Linear(size, 1, bias=False)
        # Where tanh is linear the query has no effect, so the weights start large.
        for linear, gain in ((self.query, 1), (self.key, 1), (self.score, 2)):
            nn.init.normal_(linear.weight, std=gain * linear.in_features**-0.5)

    def forward(self, query: Tensor, keys: Tensor) -> Tensor:
        """`[..., D]` and `[..., T, size]` to `[..., T]`."""
        return self.score((self.query(query).unsqueeze(-2) + keys).tanh()).squeeze(-1)


class BiRNN(nn.Module):
    """A bidirectional GRU or LSTM that padding cannot affect.

    Each row is reversed within its own length for the backward direction. Unlike a packed
    sequence, that takes the fast CPU kernels and exports to ONNX as it is.
    """

    def __init__(self, input_size: int, config: Config, layers: int | None = None) -> None:
        super().__init__()
        self.summed, self.mixed = config.directions == "sum", config.mixed_precision
        self.size = config.hidden_size // (1 if self.summed else 2)
        kind = nn.GRU if config.rnn == "gru" else nn.LSTM
        sizes = [input_size] + [2 * self.size] * ((layers or config.rnn_layers) - 1)
        self.forwards = nn.ModuleList(kind(size, self.size, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(kind(size, self.size, batch_first=True) for size in sizes)
        self.dropout = Dropout(config.dropout)
        self.norm = nn.LayerNorm(config.hidden_size)

    def forward(
        self, x: Tensor, mask: Tensor, after_first: Callable[[Tensor], Tensor] | None = None
    ) -> tuple[Tensor, Tensor]:
        """The states `[B, T, D]`, and both directions' final states `[B, D]`.

        `after_first` changes the first layer's states.
        """
        if self.mixed and torch.is_autocast_enabled(x.device.type):  # no 16-bit kernel on many CPUs
            with torch.autocast(x.device.type, enabled=False):
                return self.forward(x.float(), mask, after_first)
        last = (mask.sum(1, keepdim=True) - 1).clamp(min=0)
        places = torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1
        reverse = torch.where(mask, last - places, places)
        for layer, (forwards, backwards) in enumerate(
            zip(self.forwards, self.backwards, strict=True)
        ):
            x = self.dropout(x) if layer else x
            if self.training and isinstance(forwards, nn.GRU) and x.is_cpu:
                x = run_grus(forwards, backwards, x, mask)
                ahead, behind = x.chunk(2, -1)
            else:
                ahead, behind = forwards(x)[0], backwards(take(x, reverse))[0]
                behind = take(behind, reverse)
                x = torch.cat([ahead, behind], -1)
            if after_first and not layer:
                x = after_first(x)
                ahead, behind = x.chunk(2, -1)
        final = take(ahead, last)[:, 0], behind[:, 0]
        if self.summed:
            return self.norm(ahead + behind), self.norm(final[0] + final[1])
        return self.norm(x), self.norm(torch.cat(final, -1))
