"""The rules that correct a packed model's trees, in the order in which they apply."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from wordmath.arithmetic.tree import ExpressionError, evaluate
from wordmath.proposers.candidate import Candidate
from wordmath.solving.rules import companion, events, measures, pi, rounding_ones, units
from wordmath.solving.rules.rule import Rule
from wordmath.text.problem import Question

RULES = (rounding_ones.RULE, companion.RULE, events.RULE, units.RULE, measures.RULE, pi.RULE)


def rewritten(candidate: Candidate, question: Question, rules: Sequence[Rule] = RULES) -> Candidate:
    tree = candidate.tree
    for rule in rules:
        tree = rule.rewrite(tree, question)
    if tree is not candidate.tree:
        with suppress(ExpressionError):
            return replace(candidate, tree=tree, value=evaluate(tree))
    return candidate
