"""What is wrong with the working in a key."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from wordmath.arithmetic.equations import Equation, solve_linear
from wordmath.arithmetic.printing import for_people, infix, typeset
from wordmath.arithmetic.tree import PI, ExpressionError, Number, evaluate, leaves
from wordmath.banks.keys.amounts import Amount
from wordmath.banks.notes import Note
from wordmath.solving.solution import Solution
from wordmath.teaching.calculations import Calculation, as_division, calculations, whole_chains
from wordmath.teaching.written import Line, read_working

_CONVERSIONS = frozenset(
    Fraction(size) ** sign
    for size in (1, 10, 60, 100, 1000, 3600, 10**4, 10**6, 10**8)
    for sign in (1, -1)
)
_CONSTANTS = _CONVERSIONS | {PI, *map(Fraction, (2, 3, 4, 7, 12, 24, 30))}
_PROSE = re.compile(
    r"[a-zA-Z]{2,}[^=\d]*\d[^=]*[a-zA-Z]{2,}[^=]*=|\d[^=]* [a-zA-Z]{2,} [a-zA-Z]{2,}[^=]*="
)
"""Words among a calculation's numbers may be part of it: "half of the 8 + 2 = 6"."""


def fault_in(working: str, amounts: Sequence[Amount], solution: Solution) -> Note | None:
    """`false_working` is certain. Any other fault only keeps the key from agreeing."""
    clocks = any(re.fullmatch(r"\d+:\d\d", part.answer_text) for part in solution.parts)
    lines = read_working(working, clocks or bool(re.search(r"\d:[0-5]\d ?[-+]", working)))
    worked = list(calculations(lines))
    for calculation in worked:
        if calculation.fit == "false" and not _rounds_to_answer(calculation, solution):
            is_loose = _is_loose(calculation) or _PROSE.search(lines[calculation.line].text)
            return Note("doubtful_working" if is_loose else "false_working", _shown(calculation))
    if any(side.has_unknown for chain in whole_chains(lines) for _, side in chain):
        is_one_unknown = len(solution.parts) == 1
        return Note("other_working") if is_one_unknown and _equations_clash(lines) else None
    worked = [c for c in worked if not isinstance(c.left.tree, Number) or as_division(c.left.tree)]
    with suppress(ExpressionError):
        if worked and (_misses(worked, amounts) or _has_other_numbers(worked, working, solution)):
            return Note("other_working")
    return None


def _rounds_to_answer(calculation: Calculation, solution: Solution) -> bool:
    """130 ÷ 40 = 4（辆）, where the answer is rounded."""
    value, written = evaluate(calculation.left.tree), evaluate(calculation.right.tree)
    is_answer = any(part.answer == written for part in solution.parts)
    is_rounded = value.denominator > 1 and abs(value - written) < 1
    return is_answer and is_rounded and any(len(p.steps[-1].operands) == 1 for p in solution.parts)


def _is_loose(calculation: Calculation) -> bool:
    """It rounds, or converts a unit, without saying so."""
    value, written = evaluate(calculation.left.tree), evaluate(calculation.right.tree)
    if calculation.right.remainder is not None:
        return False
    is_rounded = value.denominator > 1 and written.denominator == 1 and abs(value - written) < 1
    is_converted = bool(value and calculation.right.unit) and written / value in _CONVERSIONS
    return is_rounded or is_converted or calculation.right.is_rounded


def _shown(calculation: Calculation) -> tuple[str, str]:
    tree = calculation.left.tree
    value = for_people(evaluate(tree), "decimal")
    if calculation.right.remainder is not None and (division := as_division(tree)):
        quotient, rest = divmod(evaluate(division.left), evaluate(division.right))
        value = f"{quotient}……{for_people(rest, 'decimal')}"
    return typeset(infix(tree)), value


def _equations_clash(lines: Sequence[Line]) -> bool:
    """Whether two of the equations give one unknown different values."""
    values = defaultdict(set)
    for chain in whole_chains(lines):
        for (_, left), (_, right) in pairwise(chain):
            if (left.has_unknown or right.has_unknown) and not right.is_rounded:
                with suppress(ExpressionError):
                    for name, tree in solve_linear([Equation(left.tree, right.tree)]).items():
                        values[name].add(evaluate(tree))
    return any(len(found) > 1 for found in values.values())


def _misses(worked: Sequence[Calculation], amounts: Sequence[Amount]) -> bool:
    """Whether no calculation comes to the answer that the key then states."""
    results = [evaluate(calculation.right.tree) for calculation in worked]
    rests = [calculation.right.remainder for calculation in worked]

    def is_reached(amount: Amount) -> bool:
        value = amount.value
        return value in rests or any(
            amount.matches(result)
            or (result and value / result in _CONVERSIONS)
            or (abs(value - result) <= 1 and (rest is not None or result.denominator > 1))
            for result, rest in zip(results, rests, strict=True)
        )

    return bool(amounts) and not any(map(is_reached, amounts))


def _has_other_numbers(worked: Sequence[Calculation], working: str, solution: Solution) -> bool:
    """Whether it leaves out a number that the answer needs, and brings in one from nowhere."""
    given = {quantity.value for quantity in solution.quantities}
    written = set(map(Fraction, re.findall(r"\d{1,20}(?:\.\d{1,20})?", working)))
    operands = {
        leaf.value for c in worked for leaf in leaves(as_division(c.left.tree) or c.left.tree)
    }
    needed = {quantity.value for quantity in solution.quantities if quantity.used}
    known = given | _CONSTANTS | {evaluate(calculation.right.tree) for calculation in worked}
    known |= {step.result for part in solution.parts for step in part.steps}
    known |= {form for value in given for form in _forms_of(value, given)}
    is_estimate = any(part.estimate for part in solution.parts)
    return bool(needed - written - operands and operands - known) and not is_estimate


def _forms_of(value: Fraction, given: set[Fraction]) -> set[Fraction]:
    """The number in another unit, after a step done in the head, or as the terms of a fraction."""
    forms = {value * size for size in _CONVERSIONS} | {value / 2}
    for other in given | {Fraction(1), Fraction(2)}:
        forms |= {value + other, abs(value - other), value * other}
    top, bottom = value.as_integer_ratio()
    return forms | set(map(Fraction, (top, bottom, bottom + top, bottom - top)))
