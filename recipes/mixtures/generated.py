"""Public English sets that language models wrote. Nobody has checked their labels."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from recipes.mixtures.downloads import CHECKSUMS, lines, locate
from recipes.mixtures.labels import is_whole, labelled
from wordmath.arithmetic.tree import Expression, Number, Operation, leaves
from wordmath.datasets import gsm8k
from wordmath.datasets.labelled import LabelledProblem
from wordmath.files import read_json
from wordmath.tables.records import Record
from wordmath.text.reader import read

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "/"}
_FUNCTION = re.compile(r"^def .*?^    return [^\n]*", re.DOTALL | re.MULTILINE)
_WEAK_SOLVERS = re.compile("Mixtral|llama3.1_8b")


def gsm8k_aug() -> Iterator[LabelledProblem]:
    for line in lines("gsm8k-aug/middletrain.txt"):
        text, _, solution = line.partition("||")
        problem = gsm8k.problem(Record("", text, answer=solution))
        yield from labelled(text, problem.equation)


def tinygsm() -> Iterator[LabelledProblem]:
    """The solutions are parsed, never run. A small model's counts if it uses every number."""
    for path in (path for path in CHECKSUMS if path.startswith("tinygsm/")):
        for row in read_json(locate(path)):
            text = row["user"].strip("` \n")
            for problem in labelled(text, returned_expression(row["assistant"])):
                is_split_count = "How many" in text and not is_whole(problem)
                is_trusted = not _WEAK_SOLVERS.search(path) or _uses_every_number(problem)
                if is_trusted and not is_split_count:
                    yield problem


def returned_expression(solution: str) -> Expression | None:
    """What a Python function of plain assignments returns, in the numbers that it starts from."""
    if not (function := _FUNCTION.search(solution)):
        return None
    names: dict[str, Expression] = {}
    try:
        for statement in cast(ast.FunctionDef, ast.parse(function[0]).body[0]).body:
            match statement:
                case ast.Expr(ast.Constant()):
                    pass
                case ast.Assign([ast.Name(name)], value):
                    names[name] = _expression(value, names)
                case ast.AugAssign(ast.Name(name) as target, operator, value):
                    names[name] = _expression(ast.BinOp(target, operator, value), names)
                case ast.Return(value):
                    return _expression(value, names)
                case _:
                    return None
    except (SyntaxError, KeyError, ValueError):
        pass
    return None


def _expression(node: ast.expr | None, names: dict[str, Expression]) -> Expression:
    match node:
        case ast.Constant(int(value) | float(value)):
            return Number(Fraction(str(value)))
        case ast.Name(name):
            return names[name]
        case ast.Call(ast.Name("int" | "float" | "round"), [value, *_]):
            return _expression(value, names)
        case ast.BinOp(left, operator, right):
            sides = _expression(left, names), _expression(right, names)
            return Operation(_OPERATORS[type(operator)], *sides)
    raise ValueError("it is no arithmetic")


def _uses_every_number(problem: LabelledProblem) -> bool:
    used = {leaf.value for leaf in leaves(problem.equation)} if problem.equation else set()
    return used.issuperset(operand.amount for operand in read(problem.text).operands)
