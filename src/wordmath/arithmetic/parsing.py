"""A parser for the notations of datasets and question banks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction

from wordmath.arithmetic.equations import Equation, UnsolvableError, isolate, unknowns
from wordmath.arithmetic.printing import spell
from wordmath.arithmetic.tree import (
    FUNCTIONS,
    PI,
    Expression,
    Negation,
    Number,
    Operation,
    ParseError,
    Unknown,
    evaluate,
)
from wordmath.patterns import regex

MAX_LENGTH = 1000
MAX_TOKENS = 300
MAX_NESTING = 50
MAX_DIGITS = 40

_SIGNS = str.maketrans("×·⋅÷−–—⁄∶[{【]}】", "***/---/:((()))")
_TOKEN = regex(
    r"""(?P<whole>\d+)[_又 ](?P<top>\d+)/(?P<bottom>\d+)
      | (?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?
      | (?P<name>[A-Za-z]+) | \S""",
    re.VERBOSE | re.ASCII,
)
_MIXED = regex(r"(?<![\d.])(\d+)[ 又]?(?:\((\d+)/(\d+)\)|\(\((\d+)\)/\((\d+)\)\))", re.ASCII)


def parse(text: str) -> Expression:
    """Read an expression, or an equation in which the unknown stands once.

    Understood: `+ - * / ^` and their typeset forms, `25%`, mixed numbers (`2(3/4)`, `2 3/4`,
    `2又3/4`), any kind of bracket, ratios (`3:4`), π as 3.14, and `x=` on either side.
    """
    sides = _sides(text, None, implied_products=False)
    counts = [len(unknowns(side)) for side in sides]
    if counts == [0]:
        return sides[0]
    if counts == [0, 0] and isinstance(sides[1], Number):  # 8*6=48
        return sides[0]
    if counts == [1, 0, 0] and isinstance(sides[0], Unknown):  # x=8*6=48
        return sides[1]
    if sorted(counts) != [0, 1]:
        raise ParseError("expected an expression, or one equation whose unknown stands once")
    try:
        return isolate(*(sides if counts[0] else sides[::-1]))
    except UnsolvableError as error:
        raise ParseError(str(error)) from None


def parse_value(text: str) -> Fraction:
    return evaluate(parse(text))


def parse_formula(text: str, given: Mapping[str, Expression]) -> Expression:
    """One side of an equation. `given` has the trees that names or characters stand for."""
    formula, *others = _sides(text, given, implied_products=True)
    if others:
        raise ParseError("a formula has no equals sign")
    return formula


def parse_equations(
    texts: Iterable[str], given: Mapping[str, Expression] | None = None
) -> list[Equation]:
    """Equations in any unknowns. As in algebra, `3x` and `2(x + 1)` are products."""
    equations = []
    for text in texts:
        sides = _sides(text, given, implied_products=True)
        if len(sides) != 2:
            raise ParseError("an equation has one equals sign")
        equations.append(Equation(*sides))
    return equations


def _sides(
    text: str, given: Mapping[str, Expression] | None, implied_products: bool
) -> list[Expression]:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"the expression is longer than {MAX_LENGTH} characters")
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text.replace("²", "^2").replace("³", "^3"))
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    text = _MIXED.sub(lambda m: "{}_{}/{}".format(*filter(None, m.groups())), text)
    text = re.sub(r"(?<![\d._])\d+/\d+(?=[a-zπ])", r"(\g<0>)", text)  # 3/4x is (3/4)x
    sides = text.replace("**", "^").split("=")
    return [_Parser(side, given or {}, implied_products).whole() for side in sides]


class _Parser:
    """Recursive descent, loosest binding first: `:`, then `+ -`, `* /`, sign, `^`, `%`."""

    _LEVELS = ((":",), ("+", "-"), ("*", "/"))

    def __init__(self, text: str, given: Mapping[str, Expression], implied_products: bool) -> None:
        self.given, self.implied_products = given, implied_products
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
            elif self._factor_follows():
                tree = Operation("*", tree, self._signed())
        self.nesting -= 1
        return tree

    def _factor_follows(self) -> bool:
        """`8π` is a product anywhere."""
        if not self.tokens:
            return False
        token = self.tokens[-1]
        is_factor = token["name"] or token[0] == "(" or token[0] in self.given
        return token[0] == "π" or (self.implied_products and bool(is_factor))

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
            return Number(PI, symbol="π")
        if token[0] in self.given:
            return self.given[token[0]]
        if token[0] in FUNCTIONS and self._take("("):
            first = self._binary(0)
            self._take(",")
            return Operation(token[0], first, self._rest_of_bracket())
        if token["name"]:
            return Unknown(name=token[0])
        if token[0] != "(":
            raise ParseError(f"unexpected {token[0]!r}")
        return self._rest_of_bracket()

    def _rest_of_bracket(self) -> Expression:
        tree = self._binary(0)
        if not self._take(")"):
            raise ParseError("a bracket is not closed")
        return tree
