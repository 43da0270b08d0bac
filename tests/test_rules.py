"""Every rule, on the examples that stand beside it."""

import pytest
from proposing import tree_for

from wordmath.arithmetic.parsing import parse_value
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import evaluate
from wordmath.solving.rules import RULES
from wordmath.text.posing import first_question


@pytest.mark.parametrize(
    ("rule", "example"),
    [(rule, example) for rule in RULES for example in rule.examples],
    ids=lambda given: getattr(given, "name", None),
)
def test_a_rewriting_rule(rule, example):
    question = first_question(example.text)
    tree = rule.rewrite(tree_for(question, example.proposed), question)
    expected = example.rewritten or example.proposed
    assert (infix(tree), evaluate(tree)) == (expected, parse_value(expected))
