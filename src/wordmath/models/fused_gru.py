"""Both directions of a GRU layer as one autograd node, for training on a CPU.

Torch has no fused CPU kernel for the GRU. Here padding is skipped, a step works in place, and the
weights' gradients are one matrix product for all steps. The result equals `nn.GRU`'s.
"""

from itertools import accumulate, pairwise
from typing import Any

import torch
from torch import Tensor, nn


def run_grus(forwards: nn.Module, backwards: nn.Module, x: Tensor, mask: Tensor) -> Tensor:
    """Two one-layer GRUs' states side by side, `[B, T, 2H]`. Those of padding are zero."""
    weights = (
        torch.stack([gru.get_parameter(f"{name}_l0") for gru in (forwards, backwards)])
        for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
    )
    places, counts = _reading_order(mask)
    tokens = x.flatten(0, 1).index_select(0, places.flatten()).view(*places.shape, -1)
    states = _Layer.apply(counts, tokens, *weights)  # type: ignore[no-untyped-call]
    halves = 2 * places + torch.arange(2)[:, None]
    padded = states.new_zeros(2 * mask.numel(), states.size(-1))
    return padded.index_copy_(0, halves.flatten(), states.flatten(0, 1)).view(*mask.shape, -1)


def _reading_order(mask: Tensor) -> tuple[Tensor, list[int]]:
    """Each direction's tokens `[2, N]`, step after step, and how many texts each step reads.

    The longest texts come first in each step, so those that go on keep their places.
    """
    lengths, rows = mask.sum(1).sort(descending=True, stable=True)
    is_read = torch.arange(int(lengths[0]))[:, None] < lengths
    steps, ranks = is_read.nonzero().unbind(1)
    places = torch.stack([steps, lengths[ranks] - 1 - steps]) + rows[ranks] * mask.size(1)
    return places, is_read.sum(1).tolist()


class _Layer(torch.autograd.Function):
    """`gates` `[2, N, 4H]` holds the new, reset and update gates, and the state's part of the new.

    The input feeds its first three quarters, and the state its last three. The backward pass puts
    each one's gradient in its place.
    """

    @staticmethod
    def forward(
        ctx: Any,
        counts: list[int],
        x: Tensor,
        w_ih: Tensor,
        b_ih: Tensor,
        w_hh: Tensor,
        b_hh: Tensor,
    ) -> Tensor:
        size = w_hh.size(-1)
        w_ih, b_ih = w_ih.roll(size, 1), b_ih.roll(size, 1)  # torch has the new gate last
        gates = x.new_empty(*x.shape[:2], 4 * size)
        gates[:] = (nn.functional.pad(b_ih, (0, size)) + nn.functional.pad(b_hh, (size, 0)))[
            :, None
        ]
        for own, inputs, weight in zip(gates, x, w_ih, strict=True):
            own[:, : 3 * size].addmm_(inputs, weight.T)
        states, before = (x.new_empty(2, x.size(1), size) for _ in range(2))
        h, transposed = x.new_zeros(2, counts[0], size), w_hh.mT.contiguous()
        ctx.steps = [slice(*ends) for ends in pairwise(accumulate(counts, initial=0))]
        for step, count in zip(ctx.steps, counts, strict=True):
            own, h = gates[:, step], before[:, step].copy_(h[:, :count])
            own[..., size:].add_(h @ transposed)
            own[..., size : 3 * size].sigmoid_()
            n, r, z, from_state = own.chunk(4, -1)
            n.copy_(torch.addcmul(n, r, from_state).tanh_())
            h = torch.lerp(n, h, z, out=states[:, step])
        ctx.save_for_backward(x, w_ih, w_hh, gates, before)
        return states

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, w_ih, w_hh, gates, before), aten = ctx.saved_tensors, torch.ops.aten
        size = w_hh.size(-1)
        carried = x.new_zeros(2, ctx.steps[0].stop, size)
        for step in reversed(ctx.steps):
            own, d_later = gates[:, step], carried[:, : step.stop - step.start]
            n, r, z, from_state = own.chunk(4, -1)
            d_h = d_later + gradients[0][:, step]
            kept = d_h * z
            d_n = aten.tanh_backward(d_h - kept, n)
            aten.sigmoid_backward(d_h.mul_(before[:, step] - n), z, grad_input=z)
            d_r = d_n * from_state
            torch.mul(d_n, r, out=from_state)
            aten.sigmoid_backward(d_r, r, grad_input=r)
            n.copy_(d_n)
            torch.add(kept, own[..., size:] @ w_hh, out=d_later)
        d_input, d_state, sums = gates[..., : 3 * size], gates[..., size:], gates.sum(1)
        return (
            None,
            d_input @ w_ih,
            (d_input.mT @ x).roll(-size, 1),
            sums[:, : 3 * size].roll(-size, 1),
            d_state.mT @ before,
            sums[:, size:],
        )
