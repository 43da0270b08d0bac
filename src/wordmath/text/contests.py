"""The sides of a contest as questions, all worked out in the same units."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from wordmath import reasons
from wordmath.arithmetic.tree import Expression, ExpressionError, Operation, chained
from wordmath.arithmetic.units import factor, meanings, scaled
from wordmath.patterns import regex
from wordmath.text.doubts import LOSS
from wordmath.text.merits import PER, Amount, Merit, merit_of
from wordmath.text.offers import price_with_fee, price_with_offer
from wordmath.text.polarity import Polarity, polarity
from wordmath.text.problem import Contest, Question, Wanted
from wordmath.text.sides import Sides

_RACE = regex(r"[跑游用]|完成|\b(?:race|r[au]n|sw[ai]m|finish|lap|sprint|complet|solv|took|cycl)")
_KEEPS = regex(r"\b(?:ha[sd]|keeps?|kept|ends? up)\b")
_NEAREST_GUESS = regex(r"猜|估计|接近|\b(?:guess|estimat)")


def judged_alike(
    sides: Sides, questions: Sequence[Question]
) -> tuple[Contest, tuple[Question, ...]]:
    """The contest, and a question for each side, with its calculation where that is plain."""
    merits = [
        merit_of(question.reading, set(own.origins), sides)
        for question, own in zip(questions, sides.own, strict=True)
    ]
    first, winner = merits[0], sides.winner
    trees = [merit and first and _in_units_of(first, merit) for merit in merits]
    may_differ = sides.quality in ("more", "less") and not PER.search(sides.asked)
    if not all(trees) and not may_differ:  # a price each is no match for a network's total
        trees = [None] * len(trees)
    sense = _sense(sides, first) if first and all(trees) else "direct"
    if sense == "reversed":
        winner = "least" if winner == "most" else "most"
    is_unread = sense == "unknown" or _NEAREST_GUESS.search(sides.story + sides.asked)
    named = []
    for name, question, tree in zip(sides.names, questions, trees, strict=True):
        question = replace(question, text=name, sentence=(f"{name}: ", ""))
        if is_unread:
            question = replace(question, obstacle=question.obstacle or reasons.UNREAD_FORM)
        if tree and first:
            question = replace(question, wanted=Wanted(unit=_unit(first)), calculation=tree)
        elif sides.is_of_price:
            offer = price_with_offer(question.joined) or price_with_fee(question.joined)
            question = replace(question, calculation=offer)
        elif sides.is_guess or _adds_up_a_loss(question, sides):
            question = replace(question, obstacle=question.obstacle or reasons.UNREAD_FORM)
        named.append(question)
    return Contest(sides.names, winner, sides.claimed), tuple(named)


def _adds_up_a_loss(question: Question, sides: Sides) -> bool:
    """To ask "how many in all" of one who gave some away is not to ask who kept more."""
    is_summed = question.asked.endswith("in all") and len(question.reading.operands) > 1
    return is_summed and bool(LOSS.search(question.reading.words) and _KEEPS.search(sides.asked))


def _sense(sides: Sides, merit: Merit) -> Polarity:
    if merit.kind == "plain" and _is_a_race(sides, merit.amounts[0]):
        is_timed = sides.quality != "more" or _RACE.search(sides.story + sides.asked)
        return "reversed" if is_timed else "unknown"  # whoever holds their breath longer wins
    is_one_number = merit.kind == "plain" and sides.quality in ("more", "less")
    return polarity(sides, merit.amounts[0].is_time) if is_one_number else "direct"


def _is_a_race(sides: Sides, amount: Amount) -> bool:
    """The faster one, or the one who wins, has the smaller time."""
    wins = sides.quality == "more" and re.search(
        r"获胜|赢|好|\b(?:w[io]ns?|be[ts]t\w*)\b", sides.asked
    )
    return amount.is_time and bool(wins or sides.quality in ("faster", "slower"))


def _unit(merit: Merit) -> str | None:
    first, last = merit.amounts[0].unit, merit.amounts[-1].unit
    if merit.kind == "share" or (merit.kind == "rate" and first == last):
        return None
    return "cents" if merit.kind == "coins" else first or None


def _in_units_of(model: Merit, merit: Merit) -> Expression | None:
    """A side's value, in the units of the first side."""
    if model.is_a_rate != merit.is_a_rate:
        return None
    first, last = merit.amounts[0], merit.amounts[-1]
    unit = "cents" if model.kind == "coins" else model.amounts[0].unit
    per = model.amounts[-1].unit if model.kind == "rate" else model.amounts[0].per or ""
    with suppress(ExpressionError):
        top = _converted(first, unit)
        match merit.kind:
            case "coins":
                return chained("+", (_converted(a, unit) for a in merit.amounts))
            case "total":
                return Operation("*", top, _converted(last, first.per or ""))
            case "change":
                return Operation("-", top, _converted(last, unit))
            case "share":
                return Operation("/", top, Operation("+", top, _converted(last, unit)))
            case "rate":
                return Operation("/", top, _converted(last, per))
        if not model.is_a_rate or not (meanings(per) or meanings(first.per or "")):
            return top
        size = factor(per, first.per or "")
        return scaled(top, size) if size else None
    return None


def _converted(amount: Amount, unit: str) -> Expression:
    """Things that are counted are all alike."""
    if not meanings(unit) and not meanings(amount.unit):
        return amount.term.tree
    return amount.term._replace(unit=amount.unit).tree_in(unit)
