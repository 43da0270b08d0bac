"""Values as people want to see them, in the form that suits their question."""

import math
from contextlib import suppress
from fractions import Fraction

from wordmath.arithmetic.printing import for_people
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Number,
    evaluate,
    leaves,
    replace_leaves,
)
from wordmath.arithmetic.units import typeset_unit
from wordmath.text.problem import Question

MINUTES_A_DAY = 24 * 60


def style_of(tree: Expression) -> str:
    """A working with fractions in it goes on in fractions."""
    return "fraction" if any("/" in (leaf.spelling or "") for leaf in leaves(tree)) else "decimal"


def show_answer(answer: Fraction, tree: Expression, question: Question) -> str:
    wanted = question.wanted
    if wanted.form == "clock":
        return show_clock(answer)
    if wanted.form == "ratio":
        return f"{answer.numerator}:{answer.denominator}"
    if wanted.form == "mixed" and answer > 1 and answer.denominator > 1:
        joint = "又" if question.reading.is_chinese else " "
        return f"{math.floor(answer)}{joint}{answer % 1}"
    if wanted.keeps_pi and (in_pi := show_in_pi(tree)):
        return in_pi
    form = wanted.form or ("decimal" if wanted.rounding or wanted.in_tenths else style_of(tree))
    step = wanted.rounding.step if wanted.rounding else None
    return for_people(answer, "fraction" if form == "mixed" else form, step)


def show_clock(minutes: Fraction) -> str:
    hours, rest = divmod(round(minutes) % MINUTES_A_DAY, 60)
    return f"{hours}:{rest:02}"


def show_in_pi(tree: Expression) -> str | None:
    """`8π` or `4π + 8`; None where the value is not of that form."""

    def value_at(pi: int) -> Fraction:
        return evaluate(
            replace_leaves(tree, lambda n: Number(Fraction(pi)) if n.symbol == "π" else n)
        )

    with suppress(ExpressionError):
        one, two, three = map(value_at, (1, 2, 3))
        if (multiple := two - one) and three - two == multiple:
            size = "" if abs(multiple) == 1 else for_people(abs(multiple), "decimal")
            term, rest = f"({size})π" if "/" in size else f"{size}π", one - multiple
            if multiple < 0:
                return f"{for_people(rest, 'decimal')} - {term}" if rest else f"-{term}"
            sign = "+" if rest > 0 else "-"
            return f"{term} {sign} {for_people(abs(rest), 'decimal')}" if rest else term
    return None


def with_unit(shown: str, unit: str | None, chinese: bool) -> str:
    """26厘米, `26 cm` or `$26`."""
    if not unit or shown.endswith("%"):
        return shown
    unit = typeset_unit(unit)
    if unit == "dollars" and "/" not in shown and not shown.startswith("-"):
        whole, point, cents = shown.partition(".")
        return f"${whole}{point}{cents.ljust(2, '0') if point else ''}"
    return f"{shown}{unit}" if chinese else f"{shown} {unit}"
