"""Putting into an expression the changes of unit that a model left out."""

from contextlib import suppress
from fractions import Fraction

from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Number,
    Operation,
    evaluate,
    leaves,
    replace_leaves,
)
from wordmath.arithmetic.units import scaled
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question

SURE_FACTORS = frozenset((7, 12, 16, 36, 60, 3600, *(10**power for power in range(1, 7))))
"""As a constant in an expression, one of these shows that the model has converted already."""
_FACTORS = SURE_FACTORS | {3}


def convert_units(tree: Expression, question: Question) -> Expression:
    """400 米 becomes `400 / 1000` where 千米 are asked for."""
    if not question.conversions:
        return tree
    if _is_in_the_other_unit(tree, question):
        return scaled(tree, next(iter(question.conversions.values())))
    if any(leaf.start is None and leaf.value in SURE_FACTORS for leaf in leaves(tree)):
        return tree

    def converted(leaf: Number) -> Expression:
        factor = Fraction(1) if leaf.start is None else question.conversions.get(leaf.start)
        return scaled(leaf, factor) if factor and max(factor, 1 / factor) in _FACTORS else leaf

    with suppress(ExpressionError):
        changed = replace_leaves(tree, converted)
        if isinstance(changed, Operation) and changed.operator == "-" and evaluate(changed) < 0:
            # A model takes the smaller number from the larger, whatever their units.
            changed = Operation("-", changed.right, changed.left) if evaluate(tree) > 0 else changed
        return tree if evaluate(changed) == evaluate(tree) else changed  # a ratio needs none
    return tree


def _is_in_the_other_unit(tree: Expression, question: Question) -> bool:
    """`3 * 100 - 45` is in cents, where dollars are asked for."""
    if not question.wanted.unit or not isinstance(tree, Operation) or tree.operator not in "+-":
        return False
    if len(question.conversions) != 1 or len(question.reading.operands) != 2:
        return False
    ((start, factor),) = question.conversions.items()
    other, asked = sorted(question.reading.operands, key=lambda operand: operand.start != start)
    values = {evaluate(tree.left), evaluate(tree.right)}
    return len(list(leaves(tree))) == 3 and values == {other.amount, asked.amount / factor}


RULE = Rule(
    "convert_units",
    convert_units,
    (
        Example("一圈400米，跑5圈是多少千米？", "400 * 5", "400 / 1000 * 5"),
        Example("有14L药液，每分钟喷700ml，能喷多少分钟？", "14 / 700", "14 / (700 / 1000)"),
        Example("方砖边长5分米，96块是多少平方米？", "5 * 5 * 96", "5 / 10 * 5 / 10 * 96"),
        Example("每天读22页，3周读多少页？", "22 * 3", "22 * 3 * 7"),
        Example("Al reads 2 pages a minute. How many in 3 hours?", "2 * 3", "2 * 3 * 60"),
        Example("Al has 2 kg and uses 300 g. How many grams?", "2 - 300", "2 * 1000 - 300"),
        Example("A 6 m² rug is 50 cm wide. How many metres long?", "6 / 50", "6 / (50 / 100)"),
        Example("Al has £5 and spends 60p. How many pence are left?", "5 - 60", "5 * 100 - 60"),
        Example("Al has $2 and spends 30¢. How many dollars are left?", "30 - 2", "2 - 30 / 100"),
        Example("A bun is 40¢ and a pie $2. What do they cost?", "40 + 2", "40 / 100 + 2"),
        Example("A pen is 40 cents. How much are 5 in dollars?", "40 * 5", "40 / 100 * 5"),
        Example("有2米布，用去30厘米，还剩多少米？", "2 * 100 - 30", "(2 * 100 - 30) / 100"),
        Example("有2米布，用去30厘米，还剩多少厘米？", "2 - 30 / 100", "(2 - 30 / 100) * 100"),
        Example("有2米布，用去30厘米，还剩多少厘米？", "2 * 100 - 30"),
        Example("一圈400米，跑5圈是多少千米？", "400 * 5 / 1000"),
        Example("每千米耗油3升，行50千米耗油多少升？", "3 * 50"),
        Example("Al works 5 days a week. How many days in 3 weeks?", "5 * 3"),
        Example("甲长3米，乙长6米，每厘米重2克，乙是甲的几倍？", "6 / 3"),
    ),
)
