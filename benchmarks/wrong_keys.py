"""Wrong keys such as real banks have, made from a problem's right one."""

from fractions import Fraction
from random import Random

from wordmath.arithmetic.printing import decimal, spell
from wordmath.arithmetic.tree import Expression
from wordmath.banks.keys.mistaking import with_a_step_left_out, with_a_wrong_operation
from wordmath.banks.keys.reaching import expression_for, ways_to_use
from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import is_right
from wordmath.solving.analysis import Analysis
from wordmath.solving.finishing import finish

RIGHT = "right"
KINDS = ("a slipped digit", "a step left out", "the wrong operation", "a shifted row")


def keys_for(
    problem: LabelledProblem, neighbour: LabelledProblem, analysis: Analysis, rng: Random
) -> dict[str, str]:
    """The right key, and a wrong one of each kind that the problem allows."""
    assert problem.answer is not None and neighbour.answer is not None
    form = "percent" if analysis.problem.questions[0].wanted.form == "percent" else "decimal"
    right, tree = _written(problem.answer, form), _right_expression(problem, analysis)
    keys = {RIGHT: right, KINDS[0]: _with_a_slipped_digit(right, rng)}
    for kind, change in zip(
        KINDS[1:3], (with_a_step_left_out, with_a_wrong_operation), strict=True
    ):
        if tree and (values := [v for v in change(tree) if not is_right(problem.answer, v)]):
            keys[kind] = _written(rng.choice(values), form)
    if neighbour.answer != problem.answer:
        keys[KINDS[3]] = _written(neighbour.answer, "decimal")
    return keys


def _written(value: Fraction, form: str) -> str:
    return spell(value, form if decimal(value, max_places=8) else "fraction")


def _with_a_slipped_digit(key: str, rng: Random) -> str:
    place = rng.choice([index for index, character in enumerate(key) if character.isdigit()])
    is_leading = not key[place - 1 : place].isdigit() and key[place - 1 : place] != "."
    digits = [digit for digit in "0123456789"[is_leading:] if digit != key[place]]
    return key[:place] + rng.choice(digits) + key[place + 1 :]


def _right_expression(problem: LabelledProblem, analysis: Analysis) -> Expression | None:
    """The set's own; else a candidate that gives the answer; else one found by search."""
    if problem.equation or problem.answer is None:
        return problem.equation
    question = analysis.problem.questions[0]
    for candidate in analysis.candidates():
        if is_right(problem.answer, candidate.value, finish(candidate, question).answer):
            return candidate.tree
    found = (expression_for(problem.answer, numbers) for _, numbers in ways_to_use(question))
    return next(filter(None, found), None)
