"""A model's 3.14 is π, which takes the value that the text states."""

from wordmath.arithmetic.tree import PI, Expression, Number, leaves, replace_leaves
from wordmath.patterns import regex
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question

_ROUND_THINGS = regex(r"[圆径轮环π]|\b(?:circ|semicirc|radi|diameter|cylind|cone|wheel|pi\b)")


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
    (
        Example("圆的半径是4米，面积是多少？（π取3）", "3.14 * 4 * 4", "3 * 4 * 4"),
        Example(
            "A circle is 7 cm across. Take π as 22/7. Find its circumference.",
            "3.14 * 7",
            "22/7 * 7",
        ),
        Example("每米3.14元，4米多少元？", "3.14 * 4"),
    ),
)
