"""The pipeline, with the model's part played by given expressions."""

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate, replace_leaves
from wordmath.features.targets import align
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.choosing import weigh_options
from wordmath.solving.rules import rewritten
from wordmath.solving.solver import Solver
from wordmath.text.posing import read_problem


def tree_for(question, expression):
    """Each number that the text has is tied to it."""
    operands = question.joined.operands
    leaves = {operand.amount: operand.leaf for operand in reversed(operands)}
    return replace_leaves(align(parse(expression), operands), lambda n: leaves.get(n.value, n))


def candidate_for(question, expression, confidence=0.99):
    tree = tree_for(question, expression)
    return rewritten(
        Candidate(tree, evaluate(tree), (confidence,), confidence=confidence), question
    )


def solved(text, *expressions):
    return analysed(text, *expressions).solution()


class Told(Solver):
    """A solver that is told the expressions, as `analysed` takes them."""

    def __init__(self, *expressions):
        super().__init__(None)
        self.expressions = expressions

    def analyse(self, texts):
        return (analysed(text, *self.expressions) for text in texts)


def analysed(text, *expressions):
    """One expression for each part; or, for one part, a dict of expressions and confidences."""
    problem = read_problem(text)
    rivals = [e if isinstance(e, dict) else {e: 0.99} for e in expressions]
    proposals = tuple(
        [candidate_for(question, *pair) for pair in own.items()]
        for question, own in zip(problem.questions, rivals, strict=True)
    )
    return Analysis(problem, weigh_options(problem, proposals), 0.5)
