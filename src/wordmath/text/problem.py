"""A problem as it was read. Nothing later looks at its raw text to find out what it asks."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from operator import eq, ge, gt, le, lt
from typing import Literal

from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import PI, Expression
from wordmath.reasons import Reason
from wordmath.text.clocks import Clock
from wordmath.text.compounds import joined
from wordmath.text.conversions import conversions
from wordmath.text.mentions import named_quantities
from wordmath.text.passage import Passage
from wordmath.text.reader import Operand, Reading

Form = Literal["percent", "fraction", "decimal", "mixed", "ratio", "clock"]
Relation = Literal["equal", "at most", "at least", "more than", "less than"]
_COMPARISONS = {"equal": eq, "at most": le, "at least": ge, "more than": gt, "less than": lt}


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
    tops_up: bool = False
    """It asks what the last group lacks, in place of what it holds: the empty seats."""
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
    holds_if: Relation
    """How the answer must stand to that number, for a yes."""
    words: tuple[str, str]
    """A yes and a no, as the question would have them: 够 and 不够."""
    unit: str = ""
    """The number's, where it may differ from the answer's."""
    verdict: bool | None = None
    """Where reading the problem has settled it, as for "Is 51 prime?"."""

    def holds(self, answer: Fraction, stated: Fraction) -> bool:
        return bool(_COMPARISONS[self.holds_if](answer, stated))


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
    words: Passage | None = None
    is_none_of_them: bool = False
    """It says "None of these"."""
    fits: bool | None = None
    """Where the stem only describes an option, as in "Which is prime?": whether this is one."""


@dataclass(frozen=True)
class Contest:
    """Which is cheaper, or faster? Each of the problem's questions works out one side."""

    names: tuple[str, ...]
    winner: Literal["least", "most"]
    claimed: int | None = None
    """The side that is said to win, where the question asks yes or no."""
    asks_margin: bool = False
    """The question after the sides asks by how much one wins."""


@dataclass(frozen=True)
class Problem:
    text: str
    language: str | None
    questions: tuple[Question, ...]
    """At least one, though its reading may have a fault."""
    options: tuple[Option, ...] = ()
    contest: Contest | None = None
    is_negated: bool = False
    """It asks for the option that does not give the answer."""

    @cached_property
    def operands(self) -> tuple[Operand, ...]:
        """Those of all its questions, in the order of the text."""
        found = {o.start: o for question in self.questions for o in question.reading.operands}
        found |= {q.claim.operand.start: q.claim.operand for q in self.questions if q.claim}
        return tuple(found[start] for start in sorted(found))
