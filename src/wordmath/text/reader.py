"""The one path from raw text, for training, evaluation and solving alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from wordmath.arithmetic.printing import spell
from wordmath.errors import RefusalError
from wordmath.text import chinese, digits, english
from wordmath.text.instructions import Instructions, take_instructions
from wordmath.text.language import detect
from wordmath.text.normalizing import normalize
from wordmath.text.numeral import Kind, Numeral, plain_kind
from wordmath.text.words import cut

VERSION = 1
"""Recorded in each model. Raise it when the same text would give other tokens."""
MAX_CHARACTERS = 2000
MAX_QUANTITIES = 32
NUMBER = "<num>"

_ASKS_IN_SCALE = re.compile(r"(?:多少|几|\( *\)|_) ?[万亿]")
_INNER_UNIT = re.compile(r"折$|[成块米]|[^一二三四五六七八九十两\d成]+(?=半$)")
_MAY_BEGIN_NUMBER = re.compile(
    r"[\d(.\\{零一二两三四五六七八九十百千万亿壹贰叁参肆伍陆柒捌玖拾廿卅俩仨半打第星礼周初高队收大]"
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

    @property
    def spelling(self) -> str:
        """The same for 三分之一, `1/3` and `(1/3)`."""
        return spell(self.amount, self.kind)


@dataclass(frozen=True)
class Reading:
    language: str | None
    tokens: tuple[str, ...] = ()
    operands: tuple[Operand, ...] = ()
    fault: str | None = None
    """Why no model can take this text."""
    text: str = ""
    """As it was given."""
    instructions: Instructions = field(default_factory=Instructions)

    @cached_property
    def words(self) -> str:
        """The tokens as one string, for patterns to match."""
        return ("" if self.language == "zh" else " ").join(self.tokens)


def language_of(text: str) -> str | None:
    """The language that `read` finds."""
    return detect(normalize(text).text) if len(text) <= MAX_CHARACTERS else None


def read(text: str, small_numerals: str = "two") -> Reading:
    """Tokens and numbers. `small_numerals` says whether 一件 and 两车 hold a quantity."""
    if len(text) > MAX_CHARACTERS:
        return Reading(None, fault=f"the text is longer than {MAX_CHARACTERS:,} characters")
    normalized = normalize(text)
    plain = normalized.text
    if not plain.strip():
        return Reading(None, fault="the text is empty")
    language = detect(plain)
    rules = "zh" if language in ("zh", "ja", None) else "en"
    plain, instructions = take_instructions(plain)
    labels = digits.labels(plain)
    if labels and not labels[0].start():  # the item number says nothing about the problem
        plain = " " * labels[0].end() + plain[labels[0].end() :]
    in_scale = bool(_ASKS_IN_SCALE.search(plain))
    tokens: list[str] = []
    operands: list[Operand] = []
    position, carried, fault = 0, "", None
    try:
        for numeral in _numerals(plain, rules, small_numerals, labels):
            tokens += cut(carried + plain[position : numeral.start], rules)
            start, end = normalized.span(numeral.start, numeral.end)
            scale = chinese.SCALES.get(numeral.scale, 1)
            amount = numeral.value / scale if in_scale else numeral.value
            kind = plain_kind(amount) if numeral.scale else numeral.kind
            operands.append(
                Operand(
                    text[start:end],
                    start,
                    end,
                    numeral.value,
                    kind,
                    amount,
                    scale,
                    numeral.ordinal,
                    len(tokens),
                )
            )
            tokens.append(NUMBER)
            position = numeral.end
            carried = numeral.scale if in_scale and numeral.scale else _inner_unit(plain, numeral)
    except RefusalError as error:
        fault = str(error)
    tokens += cut(carried + plain[position:], rules)
    while tokens and tokens[-1] in (".", "?", ","):  # people leave them out at will
        tokens.pop()
    fault = fault or _count_fault(operands)
    return Reading(language, tuple(tokens), tuple(operands), fault, text, instructions)


def _count_fault(operands: list[Operand]) -> str | None:
    if not operands:
        return "the text has no quantity"
    if len(operands) > MAX_QUANTITIES:
        return f"the text has more than {MAX_QUANTITIES} quantities"
    return None


def _inner_unit(text: str, numeral: Numeral) -> str:
    """The word that a number's span swallowed: 折 of 八折, 天 of 两天半."""
    match = _INNER_UNIT.search(text[numeral.start : numeral.end])
    return match[0] if match else ""


def _numerals(
    text: str, rules: str, small_numerals: str, labels: list[re.Match[str]]
) -> Iterator[Numeral]:
    skipped = {index for label in labels for index in range(*label.span())}
    position = 0
    while position < len(text):
        found: Numeral | int | None = None
        if position in skipped:
            pass
        elif rules == "en":
            found = english.read_english(text, position)
        elif _MAY_BEGIN_NUMBER.match(text, position):
            found = chinese.read_chinese(text, position, small_numerals)
        if not isinstance(found, Numeral):
            position = max(found or 0, position + 1)
            continue
        position = found.end
        sign = digits.sign_start(text, found)
        if sign is None:
            sign = (english if rules == "en" else chinese).negative_start(text, found)
        yield found if sign is None else replace(found, start=sign, value=-found.value)
