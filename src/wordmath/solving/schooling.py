"""Of equal expressions, the one that school teaches. It changes what is shown, and no value."""

from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.arithmetic.units import same_unit
from wordmath.proposers.candidate import Candidate
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_ONE = Number(Fraction(1))


def as_taught(candidate: Candidate, question: Question) -> Candidate:
    """A rule's expression is the text's own. A remainder belongs to its very division."""
    wanted = question.wanted
    if candidate.source == "rule" or candidate.equations or wanted.remainder:
        return candidate
    tree = _taught(candidate.tree, question.reading)
    return candidate if tree == candidate.tree else replace(candidate, tree=tree)


def _taught(tree: Expression, reading: Reading) -> Expression:
    if not isinstance(tree, Operation):
        return tree
    node = Operation(tree.operator, _taught(tree.left, reading), _taught(tree.right, reading))
    return (
        _without_one(node)
        or _shares_of_work(node)
        or _rate_first(node, reading)
        or _added_first(node)
        or node
    )


def _without_one(node: Operation) -> Expression | None:
    """`8 × 1` is 8 and `1 ÷ (3 ÷ 12)` is `12 ÷ 3`, where the text has no such 1."""
    if node.operator in ("*", "/") and _is_one(node.right):
        return node.left
    if node.operator == "*" and _is_one(node.left):
        return node.right
    if node.operator == "/" and _is_one(node.left) and (inner := _as("/", node.right)):
        return Operation("/", inner.right, inner.left)
    return None


def _shares_of_work(node: Operation) -> Expression | None:
    """`10 × 15 ÷ (10 + 15)` is `1 ÷ (1/10 + 1/15)`, and likewise for a difference."""
    if node.operator == "/" and (product := _as("*", node.left)):
        times, both = (product.left, product.right), node.right
    elif node.operator == "*" and (share := _as("/", node.left) or _as("/", node.right)):
        times, both = (share.left, node.right if share is node.left else node.left), share.right
    else:
        return None
    if not isinstance(both, Operation) or both.operator not in ("+", "-"):
        return None
    starts = [[_start(leaf) for leaf in pair] for pair in (times, (both.left, both.right))]
    if None in starts[0] or set(starts[0]) != set(starts[1]) or len(set(starts[0])) < 2:
        return None
    if not all(map(evaluate, times)):
        return None
    first, second = (both.left, both.right) if both.operator == "+" else (both.right, both.left)
    rates = Operation(both.operator, Operation("/", _ONE, first), Operation("/", _ONE, second))
    return Operation("/", _ONE, rates)


def _rate_first(node: Operation, reading: Reading) -> Expression | None:
    """For 210 km in 3 hours, `210 × 5 ÷ 3` and `5 ÷ (3 ÷ 210)` are `210 ÷ 3 × 5`."""
    if node.operator != "/":
        return None
    if product := _as("*", node.left):
        ways = [
            (product.left, node.right, product.right),
            (product.right, node.right, product.left),
        ]
    elif (inner := _as("/", node.right)) and evaluate(inner.left) < evaluate(inner.right):
        ways = [(inner.right, inner.left, node.left)]
    else:
        return None
    for amount, count, other in ways:
        rate = Operation("/", amount, count)
        if _is_rate(amount, count, other, reading) and decimal(evaluate(rate), max_places=2):
            return Operation("*", rate, other)
    return None


def _is_rate(amount: Expression, count: Expression, other: Expression, reading: Reading) -> bool:
    """One clause gives the amount for the count, and the other number counts the same things."""
    by_start = {operand.start: operand for operand in reading.operands}
    found = [by_start[start] for n in (amount, count, other) if (start := _start(n)) in by_start]
    if len(found) < 3 or reading.clause(found[0]) != reading.clause(found[1]):
        return False
    units = [reading.unit(operand) or "" for operand in found]
    is_plain = all(units) and reading.per(found[0]) is None
    return is_plain and same_unit(units[1], units[2]) and not same_unit(units[0], units[1])


def _added_first(node: Operation) -> Expression | None:
    """`5 - 8 + 10` is `5 + 10 - 8`, and `20 - (3 - 8)` is `20 + (8 - 3)`: no step is negative."""
    if node.operator == "+" and (gap := _negative_gap(node.left)):
        return Operation("-", Operation("+", gap.left, node.right), gap.right)
    if node.operator in ("+", "-") and (gap := _negative_gap(node.right)):
        opposite = "-" if node.operator == "+" else "+"
        return Operation(opposite, node.left, Operation("-", gap.right, gap.left))
    return None


def _negative_gap(tree: Expression) -> Operation | None:
    gap = _as("-", tree)
    return gap if gap and 0 <= evaluate(gap.left) < evaluate(gap.right) else None


def _as(operator: str, tree: Expression) -> Operation | None:
    return tree if isinstance(tree, Operation) and tree.operator == operator else None


def _start(tree: Expression) -> int | None:
    return tree.start if isinstance(tree, Number) else None


def _is_one(tree: Expression) -> bool:
    return isinstance(tree, Number) and tree.value == 1 and tree.start is None
