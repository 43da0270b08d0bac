"""Values and trees as people write them."""

from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Negation, Number

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}


def decimal(value: Fraction, max_places: int = 40) -> str | None:
    """The exact decimal spelling, if there is one of at most `max_places` places."""
    for places in range(max_places + 1):
        if 10**places % value.denominator == 0:
            digits = str(abs(value.numerator) * 10**places // value.denominator)
            if places:
                digits = digits.zfill(places + 1)
                digits = f"{digits[:-places]}.{digits[-places:]}"
            return f"-{digits}" if value < 0 else digits
    return None


def spell(value: Fraction, kind: str = "decimal") -> str:
    """`value` as a `decimal`, a `fraction` or a `percent`; as a fraction where that is inexact."""
    if kind == "percent" and (digits := decimal(value * 100)):
        return f"{digits}%"
    return (kind != "fraction" and decimal(value)) or str(value)


def infix(tree: Expression) -> str:
    """The tree with only the brackets that its value needs."""
    return _infix(tree)[0]


def _infix(tree: Expression) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if isinstance(tree, Number):
        text = tree.spelling or spell(tree.value)
        return text, _PRODUCT if "/" in text else _SIGN if tree.value < 0 else _ATOM
    if isinstance(tree, Negation):
        return "-" + _bracket(tree.operand, _POWER), _SIGN
    binding = _BINDING[tree.operator]
    left = _bracket(tree.left, _ATOM if tree.operator == "^" else binding)
    right = _bracket(tree.right, binding + (tree.operator in "-/"))
    if right.startswith("-"):
        right = f"({right})"
    return f"{left} {tree.operator} {right}", binding


def _bracket(tree: Expression, needed: int) -> str:
    text, binding = _infix(tree)
    return text if binding >= needed else f"({text})"
