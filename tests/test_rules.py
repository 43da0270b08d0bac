"""Every rule, on the examples that stand beside it."""

import pytest
from proposing import tree_for

from wordmath.arithmetic.parsing import parse_value
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import ExpressionError, evaluate
from wordmath.proposers import exact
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


@pytest.mark.parametrize(
    ("rule", "text", "expression"),
    [(rule, *example) for rule in exact.RULES for example in rule.examples.items()],
    ids=lambda given: getattr(given, "name", ""),
)
def test_an_exact_rule(rule, text, expression):
    try:
        candidate = rule.match(first_question(text))
    except ExpressionError:
        candidate = None
    assert (candidate and infix(candidate.tree)) == expression
