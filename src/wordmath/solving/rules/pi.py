"""A model's 3.14 is π, which takes the value that the text states."""

import re

from wordmath.arithmetic.tree import PI, Expression, Number, leaves, replace_leaves
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question

_ROUND_THINGS = re.compile(r"[圆径轮环π]|\b(?:circ|semicirc|radi|diameter|cylind|cone|wheel|pi\b)")


def name_pi(tree: Expression, question: Question) -> Expression:
    def is_pi(leaf: Number) -> bool:
        return leaf.start is None and leaf.value == PI

    if not any(map(is_pi, leaves(tree))):
        return tree
    if not question.wanted.pi_is_stated and not _ROUND_THINGS.search(question.reading.words):
        return tree
    pi = Number(question.wanted.pi, symbol="π")
    return replace_leaves(tree, lambda leaf: pi if is_pi(leaf) else leaf)


RULE = Rule(
    "name_pi",
    name_pi,
    (Example("每米3.14元，4米多少元？", "3.14 * 4"),),
)
