"""Tying the numbers of an equation to the numbers of its text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
    leaves,
)
from wordmath.text.reader import Operand

Symbol = str | Fraction
"""An operator or a value."""


def align(equation: Expression, operands: Sequence[Operand]) -> Expression:
    """An equal tree of binary operations, with the text's own numbers wherever they can stand.

    The text's 2/3, 15% and 3.5万 are one number each, though an equation may spell them as
    `2/3`, `15*0.01` and `3.5`. What is left over has to be a constant.
    """
    available = {operand.amount for operand in operands}
    composite = {
        o.amount for o in operands if o.kind in ("fraction", "percent") or not o.text.isdigit()
    }
    rescaled = {
        o.amount / o.scale: o.amount for o in operands if o.amount / o.scale not in available
    }
    if rescaled and _value(unscaled := _substitute(equation, rescaled)) == _value(equation):
        equation = unscaled  # a ratio of two numbers in 万

    def merged(tree: Operation) -> Number | None:
        """`tree` as one number of the text, unless the text has its two parts."""
        if not isinstance(tree.left, Number) or not isinstance(tree.right, Number):
            return None
        parts, value = (tree.left.value, tree.right.value), _value(tree)
        if value is None or value not in composite or tree.operator not in "*/":
            return None
        spelled = any(o.text.strip("()") == "{}/{}".format(*parts) for o in operands)
        return Number(value) if spelled or not available.issuperset(parts) else None

    def visit(tree: Expression) -> Expression:
        if isinstance(tree, Number):
            return tree if tree.value in available else _derived(tree, operands)
        if isinstance(tree, Negation):
            if isinstance(tree.operand, Number) and -tree.operand.value in available:
                return Number(-tree.operand.value)
            return Operation("-", Number(Fraction(0)), visit(tree.operand))
        if number := merged(tree):
            return number
        left = tree.left  # 90*2/3
        if (
            isinstance(left, Operation)
            and left.operator == "*"
            and (number := merged(Operation(tree.operator, left.right, tree.right)))
        ):
            return Operation("*", visit(left.left), number)
        return Operation(tree.operator, visit(tree.left), visit(tree.right))

    return visit(equation)


def sort_operands(tree: Expression, operands: Sequence[Operand]) -> Expression:
    """One order for the terms of each sum and product: that of the text.

    Constants lead a sum and end a product, as in `price * (1 + rate) * 2`.
    """
    places = {operand.amount: place for place, operand in reversed(list(enumerate(operands)))}

    def terms(node: Expression, operator: str) -> Iterator[Expression]:
        if isinstance(node, Operation) and node.operator == operator:
            yield from terms(node.left, operator)
            yield from terms(node.right, operator)
        else:
            yield visit(node)

    def visit(node: Expression) -> Expression:
        if not isinstance(node, Operation):
            return node
        if node.operator not in "+*":
            return Operation(node.operator, visit(node.left), visit(node.right))
        no_place = [-1 if node.operator == "+" else len(operands)]
        result, *rest = sorted(
            terms(node, node.operator),
            key=lambda term: (
                sorted(places[n.value] for n in leaves(term) if n.value in places) or no_place
            ),
        )
        for term in rest:
            result = Operation(node.operator, result, term)
        return result

    return visit(tree)


def preorder(tree: Expression) -> list[Symbol]:
    """The symbols of an aligned tree."""
    if isinstance(tree, Operation):
        return [tree.operator, *preorder(tree.left), *preorder(tree.right)]
    return [evaluate(tree)]


def _derived(number: Number, operands: Sequence[Operand]) -> Expression:
    """A number that the text has in another form: rounded, in hundredths, or with a sign."""
    for operand in operands:
        amount = Number(operand.amount)
        if operand.kind == "fraction" and abs(number.value - operand.amount) < Fraction(1, 10**9):
            return amount  # MAWPS writes a third as 0.3333333333333333
        if operand.kind == "percent" and number.value == operand.amount * 100 != 100:
            return Operation("*", amount, Number(Fraction(100)))
        if operand.amount < 0 and number.value == -operand.amount:
            return Operation("-", Number(Fraction(0)), amount)
    return number


def _substitute(tree: Expression, values: dict[Fraction, Fraction]) -> Expression:
    if isinstance(tree, Number):
        return Number(values.get(tree.value, tree.value))
    if isinstance(tree, Negation):
        return Negation(_substitute(tree.operand, values))
    return Operation(tree.operator, _substitute(tree.left, values), _substitute(tree.right, values))


def _value(tree: Expression) -> Fraction | None:
    try:
        return evaluate(tree)
    except ExpressionError:
        return None
