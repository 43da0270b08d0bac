"""Remarks on a key that gives values: amounts, quotients with their remainders, and times."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from wordmath.arithmetic.tree import ParseError
from wordmath.arithmetic.units import factor
from wordmath.banks.keys import conclusions
from wordmath.banks.keys.amounts import Amount, read_amounts
from wordmath.banks.keys.evidence import Evidence, Remark, among_few, explained, on_value
from wordmath.banks.keys.matching import gives, other_form
from wordmath.banks.keys.units import conversions
from wordmath.banks.notes import Note
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.finishing import finish, remainder
from wordmath.solving.solution import Solution
from wordmath.teaching.slips import find_slip

_WRONG_VALUES = 20
"""A wrong key is taken to be one of so many likely values."""
_MAX_REORDERED = 4


def on_amounts(
    analysis: Analysis, solution: Solution, statement: str, parts: Sequence[int]
) -> list[Remark]:
    problem = analysis.problem
    if any(problem.questions[part].wanted.form == "clock" for part in parts):
        return _on_times_and_amounts(analysis, solution, statement, parts)
    sizes = [1 if solution.parts[part].remainder is None else 2 for part in parts]
    amounts = read_amounts(statement, problem, sum(sizes))
    if sizes == [1] and len(amounts) == 2 and amounts[1].is_remainder:
        return [_on_unasked_remainder(analysis, parts[0], amounts)]
    if len(amounts) > sum(sizes):
        if solution.reason_code not in (None, "low_confidence"):
            return []
        raise ParseError(code="several_numbers")
    if len(amounts) < sum(sizes):
        return [Note("part_missing", (str(sum(sizes)),))]
    if 1 < len(parts) == len(amounts) <= _MAX_REORDERED:
        order = _order_that_fits(analysis, parts, amounts)
        if order != amounts and len({amount.unit for amount in amounts} - {""}) < len(amounts):
            return [Note("other_order")]
        amounts = order
    remaining = iter(amounts)
    return [
        _on_amount(analysis, part, next(remaining))
        if size == 1
        else _on_division(analysis, part, next(remaining), next(remaining))
        for part, size in zip(parts, sizes, strict=True)
    ]


def on_time(analysis: Analysis, part: int, statement: str) -> Evidence:
    question = analysis.problem.questions[part]
    is_key = conclusions.read_time(statement, question)
    return among_few(analysis, part, lambda c: is_key(finish(c, question).answer), _WRONG_VALUES)


def _on_times_and_amounts(
    analysis: Analysis, solution: Solution, statement: str, parts: Sequence[int]
) -> list[Remark]:
    pieces = [piece.strip() for piece in re.split("[;\n，。]|, ", statement) if piece.strip()]
    if len(pieces) != len(parts):
        return [Note("part_missing", (str(len(parts)),))]
    found: list[Remark] = []
    for part, piece in zip(parts, pieces, strict=True):
        if analysis.problem.questions[part].wanted.form == "clock":
            found.append(on_time(analysis, part, piece))
        else:
            found += on_amounts(analysis, solution, piece, [part])
    return found


def _order_that_fits(
    analysis: Analysis, parts: Sequence[int], amounts: list[Amount]
) -> list[Amount]:
    """The key's own order, unless another gives every answer."""
    questions = analysis.problem.questions
    for order in permutations(amounts):
        pairs = zip(parts, order, strict=True)
        if all(gives(analysis.candidates(p)[0], a, questions[p], is_first=True) for p, a in pairs):
            return list(order)
    return amounts


def _on_amount(analysis: Analysis, part: int, amount: Amount) -> Remark:
    question, candidates = analysis.problem.questions[part], analysis.candidates(part)
    first = candidates[0]
    reached = next((c for c in candidates if gives(c, amount, question, c is first)), None)
    if reached is not first:
        note = other_form(first, amount, question)
        if note and not (reached and note.code in ("rounded", "estimate", "before_rounding")):
            return note
    sizes = conversions(amount, first.tree, question) or [Fraction(1)]
    value = amount.value * sizes[0]
    if first.source == "model":
        return on_value(part, question, candidates, reached, value)
    found = among_few(analysis, part, lambda candidate: candidate is reached, _WRONG_VALUES)
    numbers = [operand.leaf for operand in question.joined.operands]
    slip = find_slip(first.tree, value, numbers, finish(first, question).answer)
    return replace(found, explanation=explained(slip))


def _on_division(analysis: Analysis, part: int, quotient: Amount, rest: Amount) -> Remark:
    question, first = analysis.problem.questions[part], analysis.candidates(part)[0]
    if quotient.is_remainder and not rest.is_remainder:
        quotient, rest = rest, quotient
    asked_in = replace(question.wanted, unit=question.wanted.remainder_unit)
    sizes = (
        conversions(rest, first.tree, replace(question, wanted=asked_in)) if asked_in.unit else [1]
    )
    if not sizes or not conversions(quotient, first.tree, question):
        return Note("other_unit")

    def gives_key(candidate: Candidate) -> bool:
        is_rest = finish(candidate, question).remainder == rest.value * sizes[0]
        return is_rest and gives(candidate, quotient, question, is_first=False)

    found = among_few(analysis, part, gives_key, _WRONG_VALUES)
    if found.case == "none" and gives(first, quotient, question, is_first=True):
        return replace(found, explanation=Note("wrong_remainder"))
    return found


def _on_unasked_remainder(analysis: Analysis, part: int, amounts: list[Amount]) -> Remark:
    """7……3 answers "how many full bags?", and "how many are left?"."""
    question, first = analysis.problem.questions[part], analysis.candidates(part)[0]
    quotient, rest = amounts
    left_over = remainder(first.tree, question)
    size = factor(rest.unit, question.wanted.remainder_unit or "") or 1
    if quotient.value != first.value // 1 or rest.value * size != left_over:
        return Note("unasked_remainder")
    asked = rest if question.wanted.remainder == "alone" else quotient
    if gives(first, asked, question, is_first=True):
        return _on_amount(analysis, part, asked)
    return Note("unasked_remainder")
