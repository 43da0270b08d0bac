"""A measure that a model saw as one number, in the text's own numbers again."""

from wordmath.arithmetic.tree import Expression, Number, replace_leaves
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question


def spell_out_measures(tree: Expression, question: Question) -> Expression:
    """4.5, for 4元5角, becomes `4 + 5 / 10`."""
    measures = {o.start: o.tree for o in question.joined.operands if o.parts}

    def spelt_out(leaf: Number) -> Expression:
        return leaf if leaf.start is None else measures.get(leaf.start, leaf)

    return replace_leaves(tree, spelt_out) if measures else tree


RULE = Rule(
    "spell_out_measures",
    spell_out_measures,
    (
        Example("每千克4元5角，3千克多少元？", "4.5 * 3", "(4 + 5 / 10) * 3"),
        Example(
            "Al walks 2 hours and 15 minutes at 4 mph. How far?", "2.25 * 4", "(2 + 15 / 60) * 4"
        ),
        Example("每千克4元，5千克多少元？", "4 * 5"),
    ),
)
