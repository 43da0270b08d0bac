"""The value by which one side of a contest is judged, where its numbers settle that."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordmath.arithmetic.tree import Expression, Operation
from wordmath.arithmetic.units import converted, is_money, meanings, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Contest, Question, Wanted
from wordmath.text.reader import Operand, Reading
from wordmath.text.sides import Sides

_MORE_TO_IT = regex(
    r"比(?![赛较一])|折|满|送|赠|剩|其余|\b(?:than|off|free|discount|left|rest|plus|fee)\b"
)
_SCORE = regex(rf"{Q} out of {Q}")


def judged_alike(
    sides: Sides, questions: Sequence[Question]
) -> tuple[Contest, tuple[Question, ...]]:
    """The contest, and a question for each side, with its calculation where that is plain."""
    values = [_value(question, questions[0], sides.quality) for question in questions]
    unit, winner = None, sides.winner
    if is_plain := all(values):
        first = questions[0].joined
        unit = first.unit(_in_order(first, sides.quality, questions[0].asked)[0])
        if sides.quality in ("faster", "slower") and len(first.operands) == 1 and _is_time(unit):
            winner = "least" if winner == "most" else "most"
    named = []
    for name, question, value in zip(sides.names, questions, values, strict=True):
        question = replace(question, text=name, sentence=(f"{name}: ", ""))
        named.append(
            replace(question, wanted=Wanted(unit=unit), calculation=value) if is_plain else question
        )
    is_known = is_plain or sides.quality not in ("faster", "slower")
    return Contest(sides.names, winner if is_known else None), tuple(named)


def _is_time(unit: str | None) -> bool:
    return any(meaning.kind == "time" for meaning in meanings(unit or ""))


def _in_order(reading: Reading, quality: str, asked: str) -> list[Operand]:
    """The price before its amount, the distance before its time, and a rate before its count."""
    operands = [o for o in reading.operands if o.text != "One"]
    return sorted(operands, key=lambda operand: _divides(operand, reading, quality, asked))


def _divides(operand: Operand, reading: Reading, quality: str, asked: str) -> bool:
    unit = reading.unit(operand) or ""
    if quality in ("faster", "slower"):
        return _is_time(unit)
    if quality in ("cheaper", "dearer"):
        return not is_money(unit)
    if per := re.search(r"每(\w\w?)|\bper (\w+)", asked):
        return bool(unit) and (same_unit(unit, per[2]) if per[2] else per[1].startswith(unit))
    is_score = "率" in asked or _SCORE.search(reading.words)
    return bool(is_score) and operand.amount == max(other.amount for other in reading.operands)


def _value(question: Question, first: Question, quality: str) -> Expression | None:
    """One number as it stands, or one over the other; in the units of the first side."""
    reading = question.joined
    own, model = (_in_order(q.joined, quality, q.asked) for q in (question, first))
    if reading.fault or len(own) != len(model) or len(own) > 2 or _MORE_TO_IT.search(reading.words):
        return None
    trees = []
    for operand, other in zip(own, model, strict=True):
        unit, wanted = reading.unit(operand) or "", first.joined.unit(other) or ""
        is_alike = same_unit(unit, wanted) or not (meanings(unit) or meanings(wanted))
        if not (tree := operand.tree if is_alike else converted(operand.tree, unit, wanted)):
            return None
        trees.append(tree)
    if len(trees) == 1:
        return (
            None if re.search(r"积|周长|\b(?:area|perimeter|volume)", question.asked) else trees[0]
        )
    divides = [_divides(operand, reading, quality, question.asked) for operand in own]
    is_rate = reading.per(own[0]) is not None and quality in (
        "cheaper",
        "dearer",
        "faster",
        "slower",
    )
    return Operation("/", *trees) if divides == [False, True] and not is_rate else None
