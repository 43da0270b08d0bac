"""NumS2T's numerical properties prediction (Wu et al. 2021, section 2.5)."""

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from wordmath.models.layers import Batch
from wordmath.text.numeral import KINDS

MARGIN = 0.1
"""Without one, a constant score would minimise the comparison loss."""


class Properties(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.comparison = nn.Linear(size, 1)
        self.category = nn.Linear(size, len(KINDS))
        self.importance = nn.Linear(size, 1)

    def forward(self, numerals: Tensor, real: Tensor, batch: Batch) -> dict[str, Tensor]:
        """Each loss, as a mean over the problems. `numerals` is `[B, Q, D]`."""
        weights = real / real.sum(1, keepdim=True)  # 1/K
        g = self.comparison(numerals)[..., 0].sigmoid()
        order = (batch["ranks"][:, :, None] - batch["ranks"][:, None]).sign()
        z = (MARGIN * order.abs() - order * (g[:, :, None] - g[:, None])).relu()
        category = cross_entropy(
            self.category(numerals).flatten(0, 1), batch["kinds"].flatten(), reduction="none"
        )
        importance = binary_cross_entropy_with_logits(
            self.importance(numerals)[..., 0], batch["used"].to(numerals.dtype), reduction="none"
        )
        losses = {
            "comparison": (z * weights[:, None]).sum(2),  # eq. 11
            "category": category.view_as(weights),  # eq. 12
            "importance": importance,  # eq. 13
        }
        return {name: (loss * weights).sum(1).mean() for name, loss in losses.items()}
