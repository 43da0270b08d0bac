"""Working as people write it: units in brackets, chained `=`, remainders, equations, sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from wordmath.arithmetic.equations import unknowns
from wordmath.arithmetic.parsing import parse_formula
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    leaves,
)
from wordmath.arithmetic.units import factor
from wordmath.errors import RefusalError
from wordmath.patterns import regex
from wordmath.teaching.tokens import Token, tokenize
from wordmath.text.reader import read

MAX_CHARACTERS = 4000
MAX_LINES = 60
_FIRST_MASK = 0xE000
_DECLARED = regex(
    r"(?:\b[Ll]et |\bbe |设[^=\n]*?)\b([a-z])\b"
    r"|(?:^|[=(+-]) *([a-z]) *[-+=*×÷]|[-+] *([a-z]) *\)",
    re.M | re.A,
)
_DECLARES = regex(r"(?<!假)设.*[a-zA-Z]|\b(?:[Ll]et|[Cc]all|[Ss]uppose)\b.*\b[b-z]\b")
_CHECK = regex(r"\W*(?:验算|检验|验证|(?i:check))")
_ANSWER = regex(r"\s*(?:答|(?i:ans(?:wer)?|the answer)\b|A[:：])")


@dataclass(frozen=True)
class Side:
    """What stands between two equals signs. Its leaves are spelt as they were written."""

    tree: Expression
    units: tuple[str, ...] = ()
    """The word after each of its numbers that has one."""
    remainder: Fraction | None = None
    is_rounded: bool = False
    """It follows `≈`."""
    is_ratio: bool = False

    @property
    def unit(self) -> str | None:
        return self.units[-1] if self.units else None

    @property
    def has_unknown(self) -> bool:
        return bool(unknowns(self.tree))

    @property
    def is_worked_out(self) -> bool:
        """A number, a ratio or a multiple of π, and no calculation that is still to do."""
        tree = self.tree.operand if isinstance(self.tree, Negation) else self.tree
        has_pi = any(leaf.symbol == "π" for leaf in leaves(tree))
        return not self.has_unknown and (isinstance(tree, Number) or self.is_ratio or has_pi)


Chain = tuple[Side, ...]
"""Sides that are said to be equal. A number in a sentence is a chain of one."""


@dataclass(frozen=True)
class Line:
    text: str
    chains: tuple[Chain, ...] = ()
    continues: bool = False
    """It begins with `=`, so its first chain goes on from the line before."""
    is_answer: bool = False
    """It begins with 答 or "Answer"."""
    is_a_check: bool = False
    """It begins with 验算 or "Check"."""
    declares: bool = False
    """It says what an unknown stands for."""
    is_garbled: bool = False
    """Some of its arithmetic could not be read."""


def read_working(text: str, clocks: bool = False) -> list[Line]:
    """One `Line` for each that is not blank. With `clocks`, `8:30` is a time and no ratio."""
    if len(text) > MAX_CHARACTERS:
        raise RefusalError(
            f"the working is longer than {MAX_CHARACTERS:,} characters", code="working_too_long"
        )
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_LINES:
        raise RefusalError(f"the working has more than {MAX_LINES} lines", code="working_too_long")
    letters = {"x", "y"} | {"".join(found) for found in _DECLARED.findall(text)}
    return [_line(line, letters, clocks) for line in lines]


def _line(text: str, letters: set[str], clocks: bool) -> Line:
    try:
        tokens = tokenize(_in_digits(text), letters, clocks)
    except RefusalError:  # a number with too many digits
        return Line(text, is_garbled=True)
    chains: list[list[Side]] = []
    is_garbled, link = False, None
    for piece in _pieces(tokens):
        if piece[0].kind in ("equals", "remainder", "break"):
            link = piece[0] if piece[0].kind != "break" else None
            if link and link.kind == "equals" and not chains:
                chains.append([])
            if not link and chains and chains[-1]:
                chains.append([])
            continue
        side = _side(piece)
        if side is None:
            is_garbled = True
            chains.append([])
        elif not link or not chains:
            chains.append([side])
        elif link.kind == "equals":
            chains[-1].append(replace(side, is_rounded=link.text == "≈"))
        elif chains[-1] and isinstance(side.tree, Number):
            chains[-1][-1] = replace(chains[-1][-1], remainder=side.tree.value)
        link = None
    return Line(
        text,
        tuple(tuple(chain) for chain in chains if chain),
        continues=bool(tokens) and tokens[0].kind == "equals",
        is_answer=bool(_ANSWER.match(text)),
        is_a_check=bool(_CHECK.match(text)),
        declares=bool(_DECLARES.search(text)),
        is_garbled=is_garbled,
    )


def _in_digits(text: str) -> str:
    """An answer in words, as 答：四百二十千米, with digits in their place."""
    if not _ANSWER.match(text) or any(map(str.isdigit, text)):
        return text
    for operand in reversed(read(text).operands):
        text = f"{text[: operand.start]} {operand.spelling} {text[operand.end :]}"
    return text


def _pieces(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each expression, without its words, and each mark that stands between expressions."""
    piece: list[Token] = []
    after_word = False
    for token in tokens:
        if token.kind == "word":
            after_word = True
            continue
        is_mark = token.kind in ("equals", "remainder", "break")
        if piece and (is_mark or _starts_another(piece[-1], token, after_word)):
            yield from _trimmed(piece)
            piece = []
        if is_mark:
            yield [token]
        elif piece or token.text != "-" or not after_word:  # a dash after a label is no minus
            piece.append(token)
        after_word = False
    yield from _trimmed(piece)


def _starts_another(last: Token, token: Token, after_word: bool) -> bool:
    if last.kind in ("sign", "open") or token.kind in ("sign", "close"):
        return False
    is_factor = token.kind in ("letter", "open") or token.text == "π"
    return after_word or bool(last.unit) or not is_factor


def _trimmed(piece: list[Token]) -> Iterator[list[Token]]:
    """Without a bracket that belongs to the sentence. Signs between words are no expression."""
    depth = sum((token.kind == "open") - (token.kind == "close") for token in piece)
    if depth > 0 and piece[0].kind == "open":
        piece = piece[1:]
    elif depth < 0 and piece[-1].kind == "close":
        piece = piece[:-1]
    if any(token.kind in ("number", "letter") for token in piece):
        yield piece


def _side(piece: Sequence[Token]) -> Side | None:
    given: dict[str, Expression] = {
        chr(_FIRST_MASK + i): t.number for i, t in enumerate(piece) if t.number
    }
    units = tuple(token.unit for token in piece if token.unit)
    if len(units) == len(given) and (sizes := _sizes_in_a_sum(piece, units)):
        pairs = zip(given.items(), sizes, strict=True)
        given = {m: n if size == 1 else Operation("*", n, Number(size)) for (m, n), size in pairs}
        units = (units[sizes.index(Fraction(1))],)
    words = []
    for place, token in enumerate(piece):
        if token.text == "π" and place and piece[place - 1].kind in ("number", "close"):
            words.append("*")
        words.append(chr(_FIRST_MASK + place) if token.number else token.text)
    try:
        tree = parse_formula(" ".join(words), given)
    except ExpressionError:
        return None
    return Side(tree, units, is_ratio=len(piece) == 3 and piece[1].text == ":")


def _sizes_in_a_sum(piece: Sequence[Token], units: Sequence[str]) -> list[Fraction]:
    """For `3米 - 80厘米`, each term's unit in the smallest; else nothing."""
    is_sum = all(t.kind == "number" or t.text in ("+", "-") for t in piece)
    sizes = [size for unit in units if (size := factor(unit, units[0]))]
    if not is_sum or len(sizes) < len(units) or len(set(sizes)) < 2:
        return []
    return [size / min(sizes) for size in sizes]
