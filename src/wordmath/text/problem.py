"""A problem as it was read. Nothing later looks at its raw text to find out what it asks."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import PI, Expression
from wordmath.reasons import Reason
from wordmath.text.clocks import Clock
from wordmath.text.compounds import joined
from wordmath.text.conversions import conversions
from wordmath.text.mentions import named_quantities
from wordmath.text.reader import Operand, Reading

Form = Literal["percent", "fraction", "decimal", "mixed", "ratio", "clock"]


@dataclass(frozen=True)
class Wanted:
    """What kind of answer a question asks for."""

    unit: str | None = None
    form: Form | None = None
    rounding: Rounding | None = None
    """Spelt out, or implied by a count of whole things."""
    in_tenths: bool = False
    """It asks 几折 or 几成. Models read that as 百分之几."""
    remainder: Literal["also", "alone"] | None = None
    remainder_unit: str | None = None
    beyond_whole: int | None = None
    """It asks what is left beyond whole larger units: 100 for the cm of 3.5 m = _ m _ cm."""
    is_count: bool = False
    is_whole: bool = False
    """It counts things that cannot be split, such as people."""
    is_estimate: bool = False
    """It asks "about how many", and does not say how to round."""
    pi: Fraction = PI
    pi_is_stated: bool = False
    keeps_pi: bool = False


@dataclass(frozen=True)
class Claim:
    """A yes or a no, which follows from comparing the answer with a number in the text."""

    operand: Operand
    holds_if: Literal["equal", "at most", "at least", "more than", "less than"]
    """How the answer must stand to that number, for a yes."""
    words: tuple[str, str]
    """A yes and a no, as the question would have them: 够 and 不够."""
    unit: str = ""
    """The number's, where it may differ from the answer's."""


@dataclass(frozen=True)
class Question:
    """One thing asked. Proposers answer questions, each with the story that it needs."""

    text: str
    """As it was typed."""
    reading: Reading
    """The story, then this question."""
    asked: str = ""
    """The clause of `reading.words` that asks."""
    wanted: Wanted = field(default_factory=Wanted)
    claim: Claim | None = None
    obstacle: Reason | None = None
    """Why no answer can be trusted."""
    doubt: Reason | None = None
    """Why a model's answer cannot be trusted, though an exact rule's can."""
    allows_negative: bool = True
    excluded: frozenset[int] = frozenset()
    """The starts of the quantities that it says not to count."""
    vague: frozenset[int] = frozenset()
    """The starts of the quantities that are not exact, such as 200多."""
    calculation: Expression | None = None
    """What answers it, where reading the problem has settled that."""
    stated: Operand | None = None
    """The quantity that the story gives in the very words of the question."""
    sentence: tuple[str, str] | None = None
    """The words before and after the answer, in a sentence that gives it."""

    @cached_property
    def joined(self) -> Reading:
        """The reading, with a measure in several units as one number."""
        return joined(self.reading)

    @cached_property
    def named(self) -> frozenset[int]:
        """The starts of the quantities whose own words the question repeats."""
        return named_quantities(self.reading)

    @cached_property
    def conversions(self) -> dict[int, Fraction]:
        """For each operand of `joined` that needs one, by its start, the factor to convert it."""
        return conversions(self.joined, self.wanted.unit)


@dataclass(frozen=True)
class Option:
    letter: str
    text: str
    """As it was typed."""
    values: tuple[Fraction, ...] = ()
    """One for each thing asked; none where it is no number."""
    unit: str = ""
    expression: Expression | None = None
    """Where the option is a calculation."""
    truth: bool | None = None
    """Where it is a yes or a no."""
    clock: Clock | None = None
    """Where it can be read as a time of day."""
    reading: Reading | None = None


@dataclass(frozen=True)
class Contest:
    """Which is cheaper, or faster? Each of the problem's questions works out one side."""

    names: tuple[str, ...]
    winner: Literal["least", "most"] | None
    """None where the sides' values do not tell."""


@dataclass(frozen=True)
class Problem:
    text: str
    language: str | None
    questions: tuple[Question, ...]
    """At least one, though its reading may have a fault."""
    options: tuple[Option, ...] = ()
    contest: Contest | None = None

    @cached_property
    def operands(self) -> tuple[Operand, ...]:
        """Those of all its questions, in the order of the text."""
        found = {o.start: o for question in self.questions for o in question.reading.operands}
        found |= {q.claim.operand.start: q.claim.operand for q in self.questions if q.claim}
        return tuple(found[start] for start in sorted(found))
