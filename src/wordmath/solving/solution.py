"""What the solver returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from wordmath.arithmetic.printing import spell
from wordmath.proposers.candidate import SourceName

Status = Literal["solved", "unsure", "refused"]
STATUSES: tuple[Status, ...] = ("solved", "unsure", "refused")
_AS_THEY_ARE = frozenset((str, int, float, bool, type(None)))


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
    """The whole step as people would write it, such as `50 × 0.75 = 37.5（千克）`."""
    operands: tuple[Source, ...]
    unit: str | None = None
    hint: str = ""
    """What the step finds, in words, without its result."""


@dataclass(frozen=True)
class Node:
    """The expression as a tree. A leaf has no operator and no operands."""

    text: str
    """Its value, as people would write it."""
    operator: str | None = None
    operands: tuple["Node", ...] = ()
    quantity: int | None = None
    """For a leaf that is no constant, its place in the solution's `quantities`, from 0."""


@dataclass(frozen=True)
class Alternative:
    answer: Fraction
    answer_text: str
    expression: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Part:
    """The answer to one of the things that a problem asks."""

    question: str
    status: Status
    answer: Fraction
    value: float
    answer_text: str
    answer_sentence: str
    unit: str | None
    remainder: Fraction | None
    estimate: Fraction | None
    expression: str
    latex: str
    tree: Node
    equations: tuple[str, ...]
    steps: tuple[Step, ...]
    confidence: float
    alternatives: tuple[Alternative, ...]
    source: SourceName
    reason: str | None
    reason_code: str | None


@dataclass(frozen=True, kw_only=True)
class Solution:
    """It repeats its first part, but has the status, confidence and reason of its weakest."""

    id: Any = None
    status: Status
    answer: Fraction | None = None
    answer_text: str | None = None
    """The whole answer for people: 37.5, 75%, B, 够, 10:30 or 26厘米；40平方厘米."""
    answer_sentence: str | None = None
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
    reason_code: str | None = None
    source: SourceName | None = None
    parts: tuple[Part, ...] = ()
    choice: str | None = None
    truth: bool | None = None
    equations: tuple[str, ...] = ()
    estimate: Fraction | None = None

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
        is_plain = len(self.parts) == 1 and self.choice is None and self.truth is None
        answer = _with_unit(self.parts[0]) if is_plain else self.answer_text
        lines = [f"Answer:     {answer}"]
        for number, part in enumerate(self.parts, 1):
            if len(self.parts) > 1:
                lines.append(f"{f'Part {number}:':<12}{part.question}")
            lines += _working(part)
        status = f"{self.status}: {self.reason}" if self.reason else self.status
        lines += [
            f"{'':<12}{self.answer_sentence}",
            f"Confidence: {self.confidence:.2f} ({status})",
        ]
        return "\n".join(map(_printable, lines))


def _with_unit(part: Part) -> str:
    left_over = "" if part.remainder is None else f", remainder {spell(part.remainder)}"
    return f"{part.answer_text} {part.unit or ''}".rstrip() + left_over


def _working(part: Part) -> Iterator[str]:
    yield from (f"Equation:   {equation}" for equation in part.equations)
    yield f"Expression: {part.expression}"
    for number, step in enumerate(part.steps, 1):
        yield f"{f'Step {number}:':<12}{step.text}"
        yield from (f"{'':<14}{o.text}: {o.words}" for o in step.operands if o.words)


def _printable(words: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(filter(str.isprintable, words))


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return list(map(_plain, value))
    if hasattr(value, "__dataclass_fields__"):
        fields = vars(value).items()
        return {name: item if type(item) in _AS_THEY_ARE else _plain(item) for name, item in fields}
    return str(value) if type(value) is Fraction else value
