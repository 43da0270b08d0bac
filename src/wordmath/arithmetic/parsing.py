"""A parser for the notations of datasets and question banks."""

import re
import unicodedata
from fractions import Fraction

from wordmath.arithmetic.printing import spell
from wordmath.arithmetic.tree import (
    Expression,
    Negation,
    Number,
    Operation,
    ParseError,
    evaluate,
    leaves,
)

MAX_LENGTH = 1000
MAX_TOKENS = 300
MAX_NESTING = 50
MAX_DIGITS = 40
PI = Fraction("3.14")

_UNKNOWN = Number(Fraction(0), "x")  # told from a zero by identity
_SIGNS = str.maketrans("×·⋅÷−–—⁄∶[{【]}】", "***/---/:((()))")
_TOKEN = re.compile(
    r"""(?P<whole>\d+)[_又 ](?P<top>\d+)/(?P<bottom>\d+)
      | (?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?
      | (?P<name>[A-Za-z]+) | \S""",
    re.VERBOSE | re.ASCII,
)
_MIXED = re.compile(r"(?<![\d.])(\d+)[ 又]?(?:\((\d+)/(\d+)\)|\(\((\d+)\)/\((\d+)\)\))", re.ASCII)


def parse(text: str) -> Expression:
    """Read an expression, or an equation in which the unknown stands once.

    Understood: `+ - * / ^` and their typeset forms, `25%`, mixed numbers (`2(3/4)`, `2 3/4`,
    `2又3/4`), any kind of bracket, ratios (`3:4`), π as 3.14, and `x=` on either side.
    """
    if len(text) > MAX_LENGTH:
        raise ParseError(f"the expression is longer than {MAX_LENGTH} characters")
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text.replace("²", "^2").replace("³", "^3"))
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    text = _MIXED.sub(lambda m: "{}_{}/{}".format(*filter(None, m.groups())), text)
    sides = [_Parser(side.replace("**", "^")).whole() for side in text.split("=")]
    unknowns = [sum(leaf is _UNKNOWN for leaf in leaves(side)) for side in sides]
    if unknowns == [0]:
        return sides[0]
    if unknowns == [0, 0] and isinstance(sides[1], Number):  # 8*6=48
        return sides[0]
    if unknowns == [1, 0, 0] and sides[0] is _UNKNOWN:  # x=8*6=48
        return sides[1]
    if sorted(unknowns) != [0, 1]:
        raise ParseError("expected an expression, or one equation whose unknown stands once")
    return _isolate(*(sides if unknowns[0] else sides[::-1]))


def parse_value(text: str) -> Fraction:
    return evaluate(parse(text))


def _isolate(side: Expression, other: Expression) -> Expression:
    """Undo the operations around the unknown in `side = other`."""
    if isinstance(side, Number):
        return other
    if isinstance(side, Negation):
        return _isolate(side.operand, Negation(other))
    if side.operator == "^":
        raise ParseError("the unknown stands in a power")
    inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}[side.operator]
    if any(leaf is _UNKNOWN for leaf in leaves(side.left)):
        return _isolate(side.left, Operation(inverse, other, side.right))
    if side.operator in "+*":
        return _isolate(side.right, Operation(inverse, other, side.left))
    return _isolate(side.right, Operation(side.operator, side.left, other))


class _Parser:
    """Recursive descent, loosest binding first: `:`, then `+ -`, `* /`, sign, `^`, `%`."""

    _LEVELS = ((":",), ("+", "-"), ("*", "/"))

    def __init__(self, text: str) -> None:
        if re.search(rf"\d{{{MAX_DIGITS + 1}}}", text):
            raise ParseError(f"a number has more than {MAX_DIGITS} digits")
        self.tokens = list(_TOKEN.finditer(text))[::-1]
        self.nesting = 0
        if len(self.tokens) > MAX_TOKENS:
            raise ParseError(f"the expression has more than {MAX_TOKENS} numbers and signs")

    def whole(self) -> Expression:
        tree = self._binary(0)
        if self.tokens:
            raise ParseError(f"unexpected {self.tokens[-1][0]!r}")
        return tree

    def _take(self, *signs: str) -> str | None:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in signs else None

    def _binary(self, level: int) -> Expression:
        if level == len(self._LEVELS):
            return self._signed()
        tree = self._binary(level + 1)
        while sign := self._take(*self._LEVELS[level]):
            tree = Operation(sign.replace(":", "/"), tree, self._binary(level + 1))
        return tree

    def _signed(self) -> Expression:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise ParseError(f"the expression is nested more than {MAX_NESTING} deep")
        if sign := self._take("-", "+"):
            tree = Negation(self._signed()) if sign == "-" else self._signed()
        else:
            tree = self._percent(self._atom())
            if self._take("^"):
                tree = Operation("^", tree, self._signed())
        self.nesting -= 1
        return tree

    def _percent(self, tree: Expression) -> Expression:
        if not self._take("%"):
            return tree
        if isinstance(tree, Number) and tree.spelling is None:
            return Number(tree.value / 100, spell(tree.value / 100, "percent"))
        return Operation("/", tree, Number(Fraction(100)))

    def _atom(self) -> Expression:
        if not self.tokens:
            raise ParseError("the expression ends where a number is expected")
        token = self.tokens.pop()
        if token["whole"] and int(token["bottom"]):
            return Number(int(token["whole"]) + Fraction(int(token["top"]), int(token["bottom"])))
        if token["number"]:
            return Number(Fraction(token[0].replace(",", "")))
        if token[0].lower() in ("π", "pi"):
            return Number(PI)
        if token["name"]:
            return _UNKNOWN
        if token[0] != "(":
            raise ParseError(f"unexpected {token[0]!r}")
        tree = self._binary(0)
        if not self._take(")"):
            raise ParseError("a bracket is not closed")
        return tree
