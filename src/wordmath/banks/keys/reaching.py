"""Whether any sensible expression of a problem's numbers has a given value.

An expression is sensible if it uses no number twice, and each of its steps is positive. The search
works backwards from the value, in floats, and takes about a millisecond.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from wordmath.arithmetic.tree import PI, Expression, Number, Operation
from wordmath.text.problem import Question

MAX_NUMBERS = 5
"""With more, some expression has almost any value."""
_TABULATED = 3
_SIGNIFICANT = ".10g"

_Numbers = tuple[float, ...]
_Sketch = float | tuple[str, "_Sketch", "_Sketch"]


def expression_for(value: Fraction, numbers: Sequence[Number]) -> Expression | None:
    """One that uses each of the numbers once."""
    leaves = {float(number.value): number for number in numbers}
    if value <= 0 or not 0 < len(numbers) <= MAX_NUMBERS or min(leaves) <= 0:
        return None

    def grown(sketch: _Sketch) -> Expression:
        if isinstance(sketch, float):
            return leaves[sketch]
        return Operation(sketch[0], grown(sketch[1]), grown(sketch[2]))

    sketch = _search(float(value), tuple(sorted(float(number.value) for number in numbers)))
    return None if sketch is None else grown(sketch)


def ways_to_use(question: Question) -> Iterator[tuple[str, list[Number]]]:
    """The numbers that an expression might use, the likeliest first, each under a name."""
    operands = [operand for operand in question.joined.operands if operand.amount > 0]
    numbers = [operand.leaf for operand in operands]
    yield "all", numbers
    if len(numbers) < MAX_NUMBERS - 1:
        constants = {Fraction(1), Fraction(2), *question.conversions.values()}
        constants |= (
            {PI} if any(word in question.reading.words for word in ("圆", "circ")) else set()
        )
        for extra in [*map(Number, sorted(constants)), *numbers]:
            yield "one_more", [*numbers, extra]
    if len(numbers) <= MAX_NUMBERS:
        for size in range(len(numbers) - 1, 1, -1):
            yield from (("some", list(some)) for some in combinations(numbers, size))


def _search(value: float, numbers: _Numbers) -> _Sketch | None:
    if len(numbers) <= _TABULATED:
        found = _values(numbers).get(format(value, _SIGNIFICANT))
        return found[1] if found else None
    for few, rest in _splits(numbers):
        for known, sketch in _values(few).values():
            for operator, is_left, needed in (
                ("+", True, value - known),
                ("*", True, value / known),
                ("-", True, known - value),
                ("-", False, value + known),
                ("/", True, known / value),
                ("/", False, value * known),
            ):
                if needed > 0 and (other := _search(needed, rest)) is not None:
                    return (operator, sketch, other) if is_left else (operator, other, sketch)
    return None


@lru_cache(maxsize=256)
def _values(numbers: _Numbers) -> dict[str, tuple[float, _Sketch]]:
    """Every value of these few numbers, by its spelling."""
    found: list[tuple[float, _Sketch]] = [(numbers[0], numbers[0])] if len(numbers) == 1 else []
    for few, rest in _splits(numbers):
        for a, left in _values(few).values():
            for b, right in _values(rest).values():
                found += [(a + b, ("+", left, right)), (a * b, ("*", left, right))]
                found += [(a - b, ("-", left, right)), (b - a, ("-", right, left))]
                found += [(a / b, ("/", left, right)), (b / a, ("/", right, left))]
    return {format(pair[0], _SIGNIFICANT): pair for pair in found if pair[0] > 1e-9}


@lru_cache(maxsize=256)
def _splits(numbers: _Numbers) -> list[tuple[_Numbers, _Numbers]]:
    """Each way to part the numbers in two, the smaller side first."""
    places = range(len(numbers))
    return [
        (tuple(numbers[i] for i in few), tuple(numbers[i] for i in places if i not in few))
        for size in range(1, len(numbers) // 2 + 1)
        for few in combinations(places, size)
    ]
