"""Both directions of a GRU layer as one autograd node, for training on a CPU.

Torch has no fused CPU kernel for the GRU. Here a step costs a third of the operations, and the
weights' gradients are one matrix product for all steps. The result equals `nn.GRU`'s.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn


def run_grus(grus: Sequence[nn.Module], inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
    """Each one-layer GRU's states `[B, T, H]` for its input `[B, T, D]`."""
    w_ih, b_ih, w_hh, b_hh = (
        torch.stack([gru.get_parameter(f"{name}_l0") for gru in grus])
        for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
    )
    x = torch.stack([given.transpose(0, 1) for given in inputs])  # [2, T, B, D]
    gates = torch.baddbmm(b_ih[:, None], x.flatten(1, 2), w_ih.mT).view(*x.shape[:3], -1)
    states = _Recurrence.apply(gates, w_hh, b_hh)  # type: ignore[no-untyped-call]
    return states.transpose(1, 2).unbind(0)


class _Recurrence(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, gates: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        """`gates` `[2, T, B, 3H]` is the input's part of the reset, update and new gates."""
        count, length, batch, size = *gates.shape[:3], weight.size(-1)
        states = gates.new_zeros(count, length + 1, batch, size)
        transposed, bias, steps = weight.mT.contiguous(), bias[:, None], []
        h = states[:, 0]
        for t, step in enumerate(gates.unbind(1)):
            hidden = torch.baddbmm(bias, h, transposed)
            r, z = (step[..., : 2 * size] + hidden[..., : 2 * size]).sigmoid_().chunk(2, -1)
            n = torch.addcmul(step[..., 2 * size :], r, hidden[..., 2 * size :]).tanh_()
            h = torch.lerp(n, h, z, out=states[:, t + 1])
            steps.append((r, z, n, hidden[..., 2 * size :]))
        ctx.steps = steps
        ctx.save_for_backward(states, weight)
        return states[:, 1:]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        (states, weight), aten = ctx.saved_tensors, torch.ops.aten
        d_states = gradients[0]
        d_gates = d_states.new_empty(*d_states.shape[:3], weight.size(1))
        d_hidden = torch.empty_like(d_gates)
        d_h = torch.zeros_like(states[:, 0])
        for t in reversed(range(len(ctx.steps))):
            r, z, n, hidden_n = ctx.steps[t]
            d_h += d_states[:, t]
            carried = d_h * z
            d_n = aten.tanh_backward(d_h - carried, n)
            d_r = aten.sigmoid_backward(d_n * hidden_n, r)
            d_z = aten.sigmoid_backward(d_h * (states[:, t] - n), z)
            d_gates[:, t] = torch.cat([d_r, d_z, d_n], -1)
            d_hidden[:, t] = d_step = torch.cat([d_r, d_z, d_n * r], -1)
            d_h = carried.baddbmm_(d_step, weight)
        d_hidden = d_hidden.flatten(1, 2)
        return d_gates, d_hidden.mT @ states[:, :-1].flatten(1, 2), d_hidden.sum(1)
