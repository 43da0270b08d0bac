"""Text as tokens and quantities: what a network reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from wordmath import reasons
from wordmath.arithmetic.printing import spell
from wordmath.arithmetic.tree import Expression, Number, chained
from wordmath.arithmetic.units import scaled
from wordmath.errors import RefusalError
from wordmath.patterns import regex
from wordmath.reasons import Reason
from wordmath.text import chinese, digits, english, measures
from wordmath.text.language import detect
from wordmath.text.markup import plain_text
from wordmath.text.normalizing import ITEM_MARK
from wordmath.text.numeral import Kind, Numeral, plain_kind
from wordmath.text.passage import Passage
from wordmath.text.words import cut

VERSION = 2
"""Recorded in each model. Raise it when the same text would give other tokens."""
MAX_CHARACTERS = 2000
MAX_QUANTITIES = 32
MAX_TOKENS = 2000
NUMBER = "<num>"
TOO_LONG = reasons.past_a_limit(f"the text is longer than {MAX_CHARACTERS:,} characters")
_FIRST_MASK = 0xE000

_ASKS_IN_SCALE = regex(r"(?:多少|几|\( *\)|_) ?(万亿|[万亿])")
_INNER_UNIT = regex(r"折$|[成块元米]|[^一二三四五六七八九十两\d成]+(?=半$)")
_MAY_BEGIN_NUMBER = regex(
    r"[\d(.\\{零一二两三四五六七八九十百千万亿壹贰叁参肆伍陆柒捌玖拾廿卅俩仨半打第星礼周初高队收大《张李王赵]"
)


@dataclass(frozen=True)
class Operand:
    """A number in the text that an expression may use."""

    text: str
    start: int
    end: int
    value: Fraction
    kind: Kind
    amount: Fraction
    """What expressions use: the value, but 3.5 for 3.5万 where the question asks 多少万."""
    scale: int
    """10,000 for 3.5万; else 1."""
    ordinal: bool
    """A place, as in 第5层. It is no quantity, though 5 - 1 floors may be needed."""
    token: int
    parts: tuple[tuple["Operand", int], ...] = ()
    """For a measure in several units, each number and how many of its unit make the first's."""

    @cached_property
    def spelling(self) -> str:
        """The same for 三分之一, `1/3` and `(1/3)`."""
        return spell(self.amount, self.kind)

    @cached_property
    def leaf(self) -> Number:
        return Number(self.amount, self.spelling, self.start)

    @property
    def tree(self) -> Expression:
        """In the text's own numbers: `4 + 5 / 10` for 4元5角."""
        terms = [scaled(part.leaf, Fraction(1, divisor)) for part, divisor in self.parts]
        return chained("+", terms) if terms else self.leaf


@dataclass(frozen=True)
class Reading:
    language: str | None
    tokens: tuple[str, ...] = ()
    operands: tuple[Operand, ...] = ()
    fault: Reason | None = None
    """Why no model can take this text."""
    text: str = ""
    """The whole problem, as it was given."""

    @cached_property
    def is_chinese(self) -> bool:
        """Bare notation is read by the Chinese rules too."""
        return uses_chinese_rules(self.language)

    @cached_property
    def words(self) -> str:
        """The tokens as one string, for patterns to match. `QUANTITY` matches an operand there."""
        tokens = list(self.tokens)
        for index, operand in enumerate(self.operands):
            tokens[operand.token] = chr(_FIRST_MASK + index)
        return ("" if self.is_chinese else " ").join(tokens)

    @cached_property
    def masks(self) -> dict[str, Operand]:
        """Each operand, by the character that stands for it in `words`."""
        return {chr(_FIRST_MASK + index): o for index, o in enumerate(self.operands)}

    @cached_property
    def places(self) -> dict[int, int]:
        """Each operand's place in `words`, by its start in the text."""
        return {operand.start: self.words.index(mask) for mask, operand in self.masks.items()}

    def operands_in(self, words: str) -> list[Operand]:
        return [self.masks[character] for character in words if character in self.masks]

    def unit(self, operand: Operand) -> str | None:
        return self._units[operand.start]

    @cached_property
    def _units(self) -> dict[int, str | None]:
        places = self.places.items()
        return {start: measures.unit_at(self.words, at, self.is_chinese) for start, at in places}

    def per(self, operand: Operand) -> str | None:
        return self._rates[operand.start]

    @cached_property
    def _rates(self) -> dict[int, str | None]:
        places = self.places.items()
        return {start: measures.per_at(self.words, at, self.is_chinese) for start, at in places}

    def clause(self, operand: Operand) -> str:
        return self.clause_at(self.places[operand.start])

    def clause_at(self, place: int) -> str:
        return self.words[slice(*measures.clause_at(self.words, place))]

    def mask(self, operand: Operand) -> str:
        """The character that stands for it in `words`."""
        return self.words[self.places[operand.start]]

    def story(self, asked: str) -> str:
        """The words before the clause that asks."""
        return self.words[: self.words.rfind(asked)]


def uses_chinese_rules(language: str | None) -> bool:
    return language in ("zh", "ja", None)


def question_start(tokens: Sequence[str]) -> int:
    """Where the question begins, for features that mark it. It comes last in a reading."""
    asking = [i for i, token in enumerate(tokens) if token in ("how", "what")]
    clauses = [i + 1 for i, token in enumerate(tokens) if token in (",", ".", "?")]
    return (asking or clauses or [0])[-1]


def language_of(text: str) -> str | None:
    """The language that `read` finds."""
    return detect(plain_text(text).text) if len(text) <= MAX_CHARACTERS else None


def read(text: str, small_numerals: str = "two") -> Reading:
    """Any text, as it stands. `small_numerals` says whether 一件 and 两车 hold a quantity."""
    if len(text) > MAX_CHARACTERS:
        return Reading(None, fault=TOO_LONG)
    passage = plain_text(text)
    return read_passage(passage, text, detect(passage.text), small_numerals)


def read_passage(passage: Passage, text: str, language: str | None, small_numerals: str) -> Reading:
    """`passage` is made from `text`, to which the operands' spans lead back."""
    plain = passage.text.replace("\n", " ").replace(ITEM_MARK, " ")
    if not plain.strip():
        return Reading(None, fault=reasons.EMPTY)
    rules = "zh" if uses_chinese_rules(language) else "en"
    labels = digits.labels(plain)
    if labels and not labels[0].start() and not re.match(digits.CLASS_NUMBER, plain):
        # The item number says nothing about the problem.
        plain = " " * labels[0].end() + plain[labels[0].end() :]
    asked_scale = match[1] if (match := _ASKS_IN_SCALE.search(plain)) else ""
    tokens: list[str] = []
    operands: list[Operand] = []
    position, carried, fault = 0, "", None
    try:
        for numeral in _numerals(plain, rules, small_numerals, labels):
            tokens += cut(carried + plain[position : numeral.start], rules)
            start, end = passage.span(numeral.start, numeral.end)
            in_scale = asked_scale if numeral.scale else ""
            scale = chinese.SCALES.get(in_scale or numeral.scale, 1)
            amount = numeral.value / scale if in_scale else numeral.value
            operands.append(
                Operand(
                    text=text[start:end],
                    start=start,
                    end=end,
                    value=numeral.value,
                    kind=plain_kind(amount) if numeral.scale else numeral.kind,
                    amount=amount,
                    scale=scale,
                    ordinal=numeral.ordinal,
                    token=len(tokens),
                )
            )
            tokens.append(NUMBER)
            position = numeral.end
            carried = in_scale or _inner_unit(plain, numeral)
    except RefusalError as error:
        fault = Reason.of(error)
    tokens += cut(carried + plain[position:], rules)
    while tokens and tokens[-1] in (".", "?", ","):  # people leave them out at will
        tokens.pop()
    return Reading(
        language, tuple(tokens), tuple(operands), fault or _count_fault(tokens, operands), text
    )


def _count_fault(tokens: list[str], operands: list[Operand]) -> Reason | None:
    if len(tokens) > MAX_TOKENS:  # one character can stand for many
        return reasons.past_a_limit(f"the text has more than {MAX_TOKENS:,} words and signs")
    if not operands:
        return reasons.NO_QUANTITY
    if len(operands) > MAX_QUANTITIES:
        return reasons.past_a_limit(f"the text has more than {MAX_QUANTITIES} quantities")
    return None


def _inner_unit(text: str, numeral: Numeral) -> str:
    """The word that a number's span swallowed: 折 of 八折, 天 of 两天半."""
    written = text[numeral.start : numeral.end]
    if english.OUT_OF.search(written):
        return " of the "
    match = _INNER_UNIT.search(written)
    return match[0] if match else ""


def _numerals(
    text: str, rules: str, small_numerals: str, labels: list[re.Match[str]]
) -> Iterator[Numeral]:
    skipped = {index for label in labels for index in range(*label.span())}
    position, may_begin = 0, english.MAY_BEGIN_NUMBER if rules == "en" else _MAY_BEGIN_NUMBER
    while begin := may_begin.search(text, position):
        position = begin.start()
        found: Numeral | int | None = None
        if position in skipped:
            pass
        elif rules == "en":
            found = english.read_english(text, position)
        else:
            found = chinese.read_chinese(text, position, small_numerals)
        if not isinstance(found, Numeral):
            position = max(found or 0, position + 1)
            continue
        position = found.end
        sign = digits.sign_start(text, found)
        if sign is None:
            sign = (english if rules == "en" else chinese).negative_start(text, found)
        yield found if sign is None else replace(found, start=sign, value=-found.value)
