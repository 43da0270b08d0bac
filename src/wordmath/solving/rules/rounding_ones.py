"""Taking out of a division the ones with which a model rounds by hand.

A Chinese model that learnt from rounded answers may seat 45 people, 6 to a boat, by
`(45 + 1 + 1) / 6`. The solver rounds in a step of its own, so those ones would round twice.
Packed models of format 1 have that habit.
"""

from wordmath.arithmetic.tree import Expression, Operation, leaves, operations
from wordmath.patterns import regex
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question

_UNCOUNTED = regex("(?<![位名个])老师[带和与]|一[位名]|和[他她]的")
"""Someone who comes along without a number, and so is a real one."""


def drop_rounding_ones(tree: Expression, question: Question) -> Expression:
    reading, rounding = question.joined, question.wanted.rounding
    if reading.language != "zh" or not rounding or rounding.direction == "nearest":
        return tree
    has_one = any(o.amount == 1 and o.text.isdigit() for o in reading.operands)
    if has_one or _UNCOUNTED.search(reading.words):
        return tree
    if not isinstance(tree, Operation) or tree.operator != "/":
        return tree
    towards = "+" if rounding.direction == "up" else "-"
    return Operation("/", _without_ones(tree.left, towards), tree.right)


def _without_ones(tree: Expression, towards: str) -> Expression:
    if not isinstance(tree, Operation) or tree.operator not in "+-":
        return tree
    if tree.operator == towards and _is_ones(tree.right):
        return _without_ones(tree.left, towards)
    if tree.operator == towards == "+" and _is_ones(tree.left):
        return _without_ones(tree.right, towards)
    return Operation(tree.operator, _without_ones(tree.left, towards), tree.right)


def _is_ones(tree: Expression) -> bool:
    only_sums = all(node.operator == "+" for node in operations(tree))
    return only_sums and all(leaf.value == 1 for leaf in leaves(tree))


RULE = Rule(
    "drop_rounding_ones",
    drop_rounding_ones,
    (
        Example("45人划船，每条船坐6人，至少要几条船？", "(45 + 1 + 1) / 6", "45 / 6"),
        Example("有50元，每本8元，最多能买几本？", "(50 - (1 + 1)) / 8", "50 / 8"),
        Example("老师带45人划船，每条船坐5人，至少要几条船？", "(45 + 1) / 5"),
        Example("45人和1位老师划船，每条船坐5人，至少要几条船？", "(45 + 1) / 5"),
        Example("路长45米，每5米一棵，有几棵？", "45 / 5 + 1"),
    ),
)
