"""New options for a choice whose numbers have changed."""

import random
from fractions import Fraction

from wordmath.teaching.spelling import respell
from wordmath.text.problem import Option, Problem
from wordmath.text.reader import Operand, read


def can_be_renewed(problem: Problem) -> bool:
    """Each option is one number in one unit, or none has a number."""
    options = problem.options
    if not any(option.values or option.clock for option in options):
        return True
    is_alike = len({option.unit for option in options}) == 1 == len(problem.questions)
    return is_alike and all(_number(option) for option in options)


def with_new_options(
    text: str, problem: Problem, right: str, ratio: Fraction, rng: random.Random
) -> str | None:
    """`text` ends with the old options, of which `right` is to grow by `ratio`.

    Each wrong one keeps its ratio to the right one, or else its distance. They are shuffled.
    """
    numbers = {o.letter: number for o in problem.options if (number := _number(o))}
    if not numbers:
        return text
    shift = numbers[right].value * (ratio - 1)
    bodies, values = [], set()
    for option in problem.options:
        number = numbers[option.letter]
        ways = [
            (v, respell(number, v)) for v in (number.value * ratio, number.value + shift) if v > 0
        ]
        value, spelt = next(((v, spelt) for v, spelt in ways if spelt), (None, None))
        if not spelt or value in values:
            return None
        values.add(value)
        bodies.append(option.text.replace(number.text, spelt, 1))
    rng.shuffle(bodies)
    end = len(text)
    for option, body in zip(reversed(problem.options), bodies, strict=True):
        end = text.rindex(option.text, 0, end)
        text = text[:end] + body + text[end + len(option.text) :]
    return text


def _number(option: Option) -> Operand | None:
    operands = read(f"= {option.text}", "all").operands
    is_plain = len(operands) == 1 and option.values == (operands[0].value,) and operands[0].value
    return operands[0] if is_plain and not option.clock else None
