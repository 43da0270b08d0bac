"""The teacher who takes a class on a trip has no number in the text, and needs a seat too."""

from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, Operation
from wordmath.patterns import regex
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.measures import QUANTITY
from wordmath.text.problem import Question

_LEADS_A_TRIP = regex(f"老师带[领着]?{QUANTITY}[名个位]?(?:学生|同学|小朋友|人).*[船车]")
_NEEDS_NO_SEAT = regex("老师不|不[算含包]|除|每.{0,4}[坐乘载].{0,8}(?:学生|同学|小朋友)")


def seat_the_teacher(tree: Expression, question: Question) -> Expression:
    reading, rounding = question.joined, question.wanted.rounding
    if not rounding or rounding.direction != "up" or len(reading.operands) != 2:
        return tree
    if not _LEADS_A_TRIP.search(reading.words) or _NEEDS_NO_SEAT.search(reading.words):
        return tree
    pupils, seats = (Number(operand.amount) for operand in reading.operands)
    if not isinstance(tree, Operation) or tree != Operation("/", pupils, seats):
        return tree
    return Operation("/", Operation("+", tree.left, Number(Fraction(1))), tree.right)


RULE = Rule(
    "seat_the_teacher",
    seat_the_teacher,
    (
        Example("王老师带45名学生划船，每条船坐5人，至少要几条船？", "45 / 5", "(45 + 1) / 5"),
        Example("王老师带45名学生划船，每条船坐5人，至少要几条船？", "(45 + 1) / 5"),
        Example("王老师带45名学生划船，每条船坐5名学生，至少要几条船？", "45 / 5"),
        Example("王老师带45名学生划船，老师不上船，每条船坐5人，至少要几条船？", "45 / 5"),
        Example("王老师带45元去租船，每条船5元，最多租几条船？", "45 / 5"),
    ),
)
