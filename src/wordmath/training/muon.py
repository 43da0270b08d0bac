"""Muon for weight matrices, with AdamW for everything else.

`torch.optim.Muon` always iterates in bfloat16, which many CPUs can only emulate.
"""

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = 3.4445, -4.7750, 2.0315


class Muon(torch.optim.AdamW):
    """AdamW, but for the groups marked `matrices`.

    With `rows`, a matrix is taken in blocks of so many rows. Most are stacks of gates anyway, and
    the work for each row grows with the size of its block.
    """

    rows = 0

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"] if group["matrices"] else ():
                if weight.grad is None:
                    continue
                state = self.state[weight]
                if not state:  # AdamW expects a step in each state that it loads
                    state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
                momentum = state["momentum"].lerp_(weight.grad, 1 - _MOMENTUM)
                gradient = weight.grad.lerp_(momentum, _MOMENTUM)
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                rows = self.rows or len(weight)
                for block, own in zip(weight.split(rows), gradient.split(rows), strict=True):
                    rate = group["lr"] * max(1, block.size(0) / block.size(1)) ** 0.5
                    block.add_(orthogonalize(own), alpha=-rate)
                weight.grad = None
        super().step()


def orthogonalize(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring the singular values near 1."""
    if matrix.size(0) > matrix.size(1):
        return orthogonalize(matrix.T).T
    a, b, c = _QUINTIC
    x = matrix / (matrix.norm() + 1e-7)
    if x.is_cpu and torch.cpu.get_capabilities().get("avx512_bf16"):  # twice as fast there
        x = x.bfloat16()
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.to(matrix.dtype)
