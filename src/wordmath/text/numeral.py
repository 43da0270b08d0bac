"""What the finders of numbers return."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from wordmath.arithmetic.parsing import MAX_DIGITS
from wordmath.errors import RefusalError

Kind = Literal["integer", "decimal", "fraction", "percent"]
KINDS: tuple[Kind, ...] = ("integer", "decimal", "fraction", "percent")


@dataclass(frozen=True)
class Numeral:
    """A number at `start:end` of the normalized text."""

    start: int
    end: int
    value: Fraction
    kind: Kind
    scale: str = ""
    """万 or 亿, where the number is written as so many of them."""
    ordinal: bool = False


def plain_kind(value: Fraction) -> Kind:
    return "integer" if value.denominator == 1 else "decimal"


def check_digits(count: int) -> None:
    if count > MAX_DIGITS:
        raise RefusalError(f"a number has more than {MAX_DIGITS} digits")
