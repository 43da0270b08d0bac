"""Whether a key's amount is a candidate's answer, or is it in some other form."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import PI, ExpressionError, Number, evaluate, leaves, replace_leaves
from wordmath.arithmetic.units import meanings
from wordmath.banks.keys.amounts import Amount
from wordmath.banks.keys.units import answer_unit, conversions
from wordmath.banks.notes import Note
from wordmath.proposers.candidate import Candidate
from wordmath.solving.estimating import estimate
from wordmath.solving.finishing import finish
from wordmath.text.problem import Question

_USUAL_PI = (PI, Fraction(math.pi), Fraction("3.1416"), Fraction("3.142"), Fraction(22, 7))
_CONVERSIONS = (2, 7, 12, 24, 60, 500, 3600, *(10**power for power in range(1, 7)))
_FAIR_ESTIMATE = Fraction(1, 4)
"""How far an estimate may be from the exact value, as a share of it."""
_RUNNER_UP_PRECISION = Fraction(1, 100)
"""Among many candidates, one would round to a shorter key by chance."""


def gives(candidate: Candidate, amount: Amount, question: Question, is_first: bool) -> bool:
    if not is_first and amount.step > abs(amount.value) * _RUNNER_UP_PRECISION:
        amount = replace(amount, step=Fraction(0))
    answers = _fair_answers(candidate, amount, question, is_first)
    sizes = conversions(amount, candidate.tree, question)
    if amount.unit == "" and re.search(r"多少%|\( \) %", question.asked):
        sizes = [*sizes, Fraction(1, 100)]  # the question has written the sign
    return any(_is(amount, answer, size) for answer in answers for size in sizes)


def other_form(candidate: Candidate, amount: Amount, question: Question) -> Note | None:
    """Why a key that is not the answer may yet come from the same calculation."""
    answer, wanted = finish(candidate, question).answer, question.wanted
    unit = answer_unit(candidate.tree, question)
    sizes = conversions(amount, candidate.tree, question)
    is_converted = bool(meanings(amount.unit)) and sizes != [1] and amount.scale == 1
    if amount.matches(answer) and (not sizes or is_converted):
        return Note("wrong_unit", (unit,)) if unit else Note("other_unit")
    if not sizes or (is_converted and not wanted.unit):
        return Note("other_unit")
    value, exact = amount.value * sizes[0], candidate.value * (10 if wanted.in_tenths else 1)
    if answer != exact and amount.matches(exact / sizes[0]):
        return Note("before_rounding")
    is_whole_share = answer.denominator > 1 and (wanted.is_count or wanted.is_estimate)
    if amount.matches(answer / sizes[0]) or (is_whole_share and value in _wholes_beside(answer)):
        return Note("rounded")
    is_estimate = amount.is_rough or (wanted.is_estimate and value % 10 == 0)
    if is_estimate and abs(value - answer) <= abs(answer) * _FAIR_ESTIMATE:
        return Note("estimate")
    if any(amount.matches(other) for other in _with_pi(candidate, question, (*_USUAL_PI, 3))):
        return Note("other_pi")
    return Note("other_unit") if _is_other_notation(amount, answer, unit, question) else None


def _is(amount: Amount, answer: Fraction, size: Fraction) -> bool:
    """2.2米 is not 223厘米, though 0.83小时 is 50分钟."""
    if size != 1 and meanings(amount.unit) and decimal(answer / size, max_places=8):
        return amount.value * size == answer
    return amount.matches(answer / size)


def _fair_answers(
    candidate: Candidate, amount: Amount, question: Question, is_first: bool
) -> list[Fraction]:
    wanted = question.wanted
    if amount.has_pi:
        return [_value_with(candidate, PI)]
    answers = [finish(candidate, question).answer]
    if not wanted.pi_is_stated:
        answers += _with_pi(candidate, question, _USUAL_PI)
    if wanted.is_estimate and (rough := estimate(candidate.tree)):
        answers.append(rough)
    if wanted.is_estimate and is_first:
        places = range(len(str(abs(int(candidate.value)))))
        answers += [Rounding(Fraction(10**n), "nearest").apply(candidate.value) for n in places]
    return answers


def _with_pi(
    candidate: Candidate, question: Question, values: Sequence[Fraction | int]
) -> list[Fraction]:
    if not any(leaf.symbol == "π" for leaf in leaves(candidate.tree)):
        return []
    changed = (replace(candidate, value=_value_with(candidate, Fraction(pi))) for pi in values)
    return [finish(other, question).answer for other in changed]


def _value_with(candidate: Candidate, pi: Fraction) -> Fraction:
    tree = replace_leaves(candidate.tree, lambda leaf: Number(pi) if leaf.symbol == "π" else leaf)
    try:
        return evaluate(tree)
    except ExpressionError:  # a divisor such as π - 3
        return candidate.value


def _wholes_beside(value: Fraction) -> tuple[int, int]:
    return math.floor(value), math.ceil(value)


def _is_other_notation(amount: Amount, answer: Fraction, unit: str, question: Question) -> bool:
    """75 for 75%, 4.800 for 4800, or 1.5千米 for 1500 of we know not what."""
    wanted, factors = question.wanted, [amount.scale]
    is_share = wanted.form == "percent" or (0 < abs(answer) < 1 and not unit)
    if amount.unit in ("%", "折", "成") or is_share or wanted.in_tenths:
        factors += [10, 100]
    if not unit and meanings(amount.unit):
        factors += _CONVERSIONS
    return (
        any(amount.matches(answer * f) or amount.matches(answer / f) for f in factors)
        or answer in amount.misreadings
        or (amount.unit == ":" and wanted.form != "ratio")
    )
