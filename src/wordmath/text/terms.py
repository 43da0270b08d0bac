"""Values that are written out in full: `3 × (4 + 5)`, 2时30分, "half of 90", 1千克的3/5."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.parsing import parse_formula
from wordmath.arithmetic.tree import Expression, ExpressionError, Operation, chained, evaluate
from wordmath.arithmetic.units import UNIT_NAME, converted
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

TERM = "[\ue100-\ue1ff]"
"""In the words of `Terms`, each value is one of these characters."""
LIST = f"{TERM}(?:(?: ?[,、和与及]| , and| and) ?{TERM})*"
_FIRST_TERM = 0xE100

_MEASURE = rf"[$£€] {Q}|{Q} ?(?:个(?=小时))?(?!in (?:[a-z]|{Q}))(?:{UNIT_NAME})(?<!倍)"
_MEASURES = regex(rf"(?:{_MEASURE})(?:[ 零]?(?:{_MEASURE}))*|{Q}")
_ONE_MEASURE = regex(_MEASURE)
_PRODUCT = regex(rf"{TERM}(?:的{TERM}(?:倍|(?![的个位]))|个{TERM}| (?:lots |groups )?of {TERM})")
_SIGNS = {
    "加上?|plus": "+",
    "减去?|minus": "-",
    "乘以?|times|multiplied by|x": "*",
    "除以|÷|divided by": "/",
}
_NAMED_RESULT = regex(
    rf"\bthe (?P<en>sum|product) of {TERM} and {TERM}|{TERM}[和与]{TERM}的乘?(?P<zh>[和积])"
)
_FORMULA = regex(rf"(?:[(\[] ?)*{TERM}(?:(?: ?[)\]])* ?[-+*/^:] ?(?:[(\[] ?)*{TERM})+(?: ?[)\]])*")


class Term(NamedTuple):
    tree: Expression
    unit: str
    operands: tuple[Operand, ...]

    @property
    def value(self) -> Fraction:
        return evaluate(self.tree)

    def tree_in(self, unit: str) -> Expression:
        """Raises an `ExpressionError` if that unit measures something else."""
        if unit == self.unit:
            return self.tree
        if tree := converted(self.tree, self.unit, unit):
            return tree
        raise ExpressionError("the units do not convert")


def _as_a_formula(named: re.Match[str]) -> str:
    sign = "+" if (named["en"] or named["zh"]) in ("sum", "和") else "*"
    return f"({sign.join(re.findall(TERM, named[0]))})"


class Terms:
    """A reading's words, with one character for each value that they write out."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._terms: list[Term] = []
        words = re.sub(f"(?<=nearest ){Q}", lambda m: reading.masks[m[0]].text, reading.words)
        words = _MEASURES.sub(self._measure, words.replace("° c", "°"))
        words = re.sub(f"({TERM}) (?={TERM})", self._multiplier, words)
        words = re.sub(f"(?<={TERM}) ?(?=\\( ?{TERM} ?[-+])", "*", words)  # 3(4 + 5)
        for word, sign in _SIGNS.items():
            words = re.sub(f"(?<=[{TERM[1:-1]})]) ?(?:{word}) ?(?={TERM}|\\()", sign, words)
        words = _NAMED_RESULT.sub(_as_a_formula, _PRODUCT.sub(self._product, words))
        self.words = _FORMULA.sub(self._formula, words)

    def within(self, words: str) -> list[Term]:
        return [self._terms[ord(mark) - _FIRST_TERM] for mark in re.findall(TERM, words)]

    def _mark(self, tree: Expression, unit: str, operands: list[Operand]) -> str:
        evaluate(tree)
        self._terms.append(Term(tree, unit, tuple(operands)))
        return chr(_FIRST_TERM + len(self._terms) - 1)

    def _measure(self, match: re.Match[str]) -> str:
        """Words that have no exact value stay as they are, here and below."""
        operands = self.reading.operands_in(match[0])
        if len(match[0]) == 1:
            return self._mark(operands[0].leaf, "", operands)
        parts = [Term(o.leaf, self.reading.unit(o) or "", (o,)) for o in operands]
        with suppress(ExpressionError):
            if operands[0].kind != "percent":  # 75%吨 is no measure
                trees = [part.tree_in(parts[0].unit) for part in parts]
                return self._mark(chained("+", trees), parts[0].unit, operands)
        return _ONE_MEASURE.sub(self._measure, match[0]) if len(parts) > 1 else match[0]

    def _multiplier(self, match: re.Match[str]) -> str:
        is_factor = self.within(match[0])[0].operands[0].text.lower() in ("double", "twice")
        return f"{match[1]} lots of " if is_factor else match[0]

    def _product(self, match: re.Match[str]) -> str:
        first, second = self.within(match[0])
        is_times = re.search("[倍个]|lots|groups", match[0])
        share = second if "的" in match[0] else first
        with suppress(ExpressionError):
            if not (first.unit and second.unit) and (is_times or share.value.denominator > 1):
                tree = Operation("*", first.tree, second.tree)
                operands = [*first.operands, *second.operands]
                return self._mark(tree, first.unit or second.unit, operands)
        return match[0]

    def _formula(self, match: re.Match[str]) -> str:
        terms = self.within(match[0])
        units = [term.unit for term in terms if term.unit]
        if len(units) > 1 and re.search("[*/:^]", match[0]):
            return match[0]
        with suppress(ExpressionError):
            trees = [term.tree_in(units[0]) if term.unit else term.tree for term in terms]
            marks = dict(zip(re.findall(TERM, match[0]), trees, strict=True))
            operands = [operand for term in terms for operand in term.operands]
            return self._mark(parse_formula(match[0], marks), units[0] if units else "", operands)
        return match[0]
