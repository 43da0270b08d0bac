"""Rounding as school does it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Direction = Literal["nearest", "up", "down"]


@dataclass(frozen=True)
class Rounding:
    step: Fraction
    direction: Direction

    def apply(self, value: Fraction) -> Fraction:
        """A half goes away from zero."""
        steps = value / self.step
        if self.direction == "nearest":
            return math.floor(abs(steps) + Fraction(1, 2)) * self.step * (-1 if steps < 0 else 1)
        return (math.ceil if self.direction == "up" else math.floor)(steps) * self.step
