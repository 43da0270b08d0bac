"""What the solver returns."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from wordmath.arithmetic.printing import spell

Status = Literal["solved", "unsure", "refused"]
STATUSES: tuple[Status, ...] = ("solved", "unsure", "refused")


@dataclass(frozen=True)
class Quantity:
    """A number in the problem. `start` and `end` index the text as it was given."""

    text: str
    value: Fraction
    start: int
    end: int
    kind: str
    used: bool


@dataclass(frozen=True)
class Source:
    """A number in a step. A constant, such as 3.14, has neither `words` nor `step`."""

    text: str
    words: str | None = None
    """The words of the problem that it came from."""
    step: int | None = None
    """The earlier step, counted from 1, whose result it is."""


@dataclass(frozen=True)
class Step:
    expression: str
    result: Fraction
    text: str
    """The whole step as people would write it, such as `50 * 0.75 = 37.5`."""
    operands: tuple[Source, ...]


@dataclass(frozen=True)
class Node:
    """The expression as a tree. A leaf has no operator and no operands."""

    text: str
    """Its value, as people would write it."""
    operator: str | None = None
    operands: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Alternative:
    answer: Fraction
    answer_text: str
    expression: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Solution:
    id: Any = None
    status: Status
    answer: Fraction | None = None
    answer_text: str | None = None
    """The answer as suits the problem: 37.5, 3/4 or 75%."""
    expression: str | None = None
    latex: str | None = None
    tree: Node | None = None
    confidence: float = 0.0
    steps: tuple[Step, ...] = ()
    quantities: tuple[Quantity, ...] = ()
    unit: str | None = None
    remainder: Fraction | None = None
    alternatives: tuple[Alternative, ...] = ()
    language: str | None = None
    reason: str | None = None

    @property
    def value(self) -> float | None:
        return None if self.answer is None else float(self.answer)

    def to_dict(self) -> dict[str, Any]:
        """The solution as JSON data, with exact values as `str(Fraction)`."""
        first = {"id": None, "status": None, "answer": None, "value": self.value}
        return first | _plain(self)

    def __str__(self) -> str:
        if self.status == "refused":
            return f"Refused: {self.reason}"
        left = "" if self.remainder is None else f", remainder {spell(self.remainder)}"
        lines = [
            f"Answer:     {self.answer_text} {self.unit or ''}".rstrip() + left,
            f"Expression: {self.expression}",
        ]
        for number, step in enumerate(self.steps, 1):
            lines.append(f"{f'Step {number}:':<12}{step.text}")
            lines += [f"{'':<14}{o.text}: {_printable(o.words)}" for o in step.operands if o.words]
        status = f"{self.status}: {self.reason}" if self.reason else self.status
        return "\n".join([*lines, f"Confidence: {self.confidence:.2f} ({status})"])


def _printable(words: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(filter(str.isprintable, words))


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return [_plain(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return {name: _plain(item) for name, item in vars(value).items()}
    return str(value) if type(value) is Fraction else value
