"""Values and trees as people write them."""

import re
from fractions import Fraction

from wordmath.arithmetic.tree import FUNCTIONS, Expression, Negation, Number, Unknown

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_LATEX = {"*": r"\times", "/": r"\div"}


def decimal(value: Fraction, max_places: int = 40) -> str | None:
    """The exact decimal spelling, if there is one of at most `max_places` places."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    if 10**max_places % denominator:
        return None
    digits = str(abs(numerator) * 10**max_places // denominator).zfill(max_places + 1)
    sign = "-" if numerator < 0 else ""
    return f"{sign}{digits[:-max_places]}.{digits[-max_places:].rstrip('0')}"


def spell(value: Fraction, kind: str = "decimal") -> str:
    """`value` as a `decimal`, a `fraction` or a `percent`; as a fraction where that is inexact."""
    if kind == "percent" and (digits := decimal(value * 100)):
        return f"{digits}%"
    return (kind != "fraction" and decimal(value)) or str(value)


def for_people(value: Fraction, kind: str, step: Fraction | None = None) -> str:
    """`spell`, with no more than 8 places; a value rounded to `step` keeps its last zeros."""
    if step is None and kind != "percent" and value.denominator == 1:
        return str(value.numerator)
    text = spell(value, kind if decimal(value, max_places=8) else "fraction")
    if step is None or "/" in text:
        return text
    whole, _, places = text.rstrip("%").partition(".")
    wanted = spell(step, kind).rstrip("%").partition(".")[2]
    return f"{whole}.{places.ljust(len(wanted), '0')}".rstrip(".") + "%" * text.endswith("%")


def latex(tree: Expression) -> str:
    """`infix`, for LaTeX's math mode."""
    if isinstance(tree, Number):
        text = infix(tree).replace("%", r"\%")
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text) if "/" in text else text

    def bracketed(side: Expression, needed: int, is_right: bool = False) -> str:
        text, binding = _infix(side)
        if isinstance(side, Number) and needed < _ATOM:  # a stacked fraction needs no brackets
            binding = _ATOM
        plain = binding >= needed and not (is_right and text.startswith("-"))
        return latex(side) if plain else rf"\left({latex(side)}\right)"

    if isinstance(tree, Negation):
        return "-" + bracketed(tree.operand, _POWER, is_right=True)
    if tree.operator in FUNCTIONS:
        return rf"\operatorname{{{tree.operator}}}({latex(tree.left)}, {latex(tree.right)})"
    if tree.operator == "^":
        return f"{{{bracketed(tree.left, _ATOM)}}}^{{{latex(tree.right)}}}"
    binding = _BINDING[tree.operator]
    right = bracketed(tree.right, binding + (tree.operator in "-/"), is_right=True)
    return f"{bracketed(tree.left, binding)} {_LATEX.get(tree.operator, tree.operator)} {right}"


def infix(tree: Expression) -> str:
    """The tree with only the brackets that its value needs."""
    return _infix(tree)[0]


def typeset(expression: str) -> str:
    """An infix expression with the signs that school uses."""
    return expression.replace(" * ", " × ").replace(" / ", " ÷ ")


def _infix(tree: Expression) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if isinstance(tree, Unknown):
        return tree.name, _ATOM
    if isinstance(tree, Number):
        text = tree.spelling or spell(tree.value)
        return text, _PRODUCT if "/" in text else _SIGN if tree.value.numerator < 0 else _ATOM
    if isinstance(tree, Negation):
        return "-" + _bracket(tree.operand, _POWER), _SIGN
    if tree.operator in FUNCTIONS:
        return f"{tree.operator}({infix(tree.left)}, {infix(tree.right)})", _ATOM
    binding = _BINDING[tree.operator]
    left = _bracket(tree.left, _ATOM if tree.operator == "^" else binding)
    right = _bracket(tree.right, binding + (tree.operator in "-/"))
    if right.startswith("-"):
        right = f"({right})"
    return f"{left} {tree.operator} {right}", binding


def _bracket(tree: Expression, needed: int) -> str:
    text, binding = _infix(tree)
    return text if binding >= needed else f"({text})"
