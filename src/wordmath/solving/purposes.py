"""What a step is for, as far as its units and the words beside its numbers tell."""

import re
from collections.abc import Sequence

from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.arithmetic.units import factor, is_money, meanings, same_unit, typeset_unit
from wordmath.patterns import regex
from wordmath.solving.dimensions import CLOCK, PLAIN, Dimensions
from wordmath.solving.showing import with_unit
from wordmath.solving.solution import Source
from wordmath.text.english import ORDINALS
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

Purpose = tuple[str, dict[str, str]]
"""The name of a phrase, and the words that go into it."""

_VERB = regex("(行驶|飞行|加工|生产|[行走跑看读做写修用吃装运打种栽烧飞骑游织铺挖耕坐])[了去]?$")
_TAKEN = regex(
    r"用[了去掉]|[吃卖借运拿送花剪飞开][了去走掉出给]|看了|读了|修了|下车"
    r"|\b(?:ate|eats?|used|uses?|sold|sells?|gave|gives?|lost|loses?|spent|spends?|took|takes?)\b"
)
_CHANGE = regex(
    r"比|增|减|[降涨提]|便宜|节约|\b(?:off|more|less|fewer|discount|(?:in|de)crease|reduc|rise|tax)"
)
_TOTAL = regex(r"共|总|和|\b(?:together|altogether|total|in all|both)\b")
_NAME = rf"[^\W\d_{Q[1:-1]}比是的]"
_COMPARISONS = (
    regex(
        rf"^(?P<one>(?:{_NAME}|的){{1,8}})比(?P<other>(?:{_NAME}|的){{1,8}}?)"
        rf"(?:(?P<more>[多大高长重贵])|[少小矮短轻]|便宜){_NAME}{{0,2}}{Q}"
    ),
    regex(
        rf"^ ?(?P<one>[a-z]+) [a-z]+ (?:\$ )?{Q} (?:[a-z]+ )?(?:(?P<more>more)|fewer|less) "
        r"(?:[a-z]+ ){0,2}than (?P<other>[a-z]+) ?$"
    ),
)
_NO_NAME = regex(
    "已知|如果|其中|正好|结果|[还又要就却也]|^(?:he|she|it|they|him|her|them|there|i|me)$"
)


class Purposes:
    def __init__(self, reading: Reading, dimensions: Dimensions, chinese: bool) -> None:
        self._reading, self._dimensions, self._chinese = reading, dimensions, chinese
        self._operands = {operand.start: operand for operand in reading.operands}

    def names(self, node: Operation, sources: Sequence[Source], number: int) -> dict[str, str]:
        """`a` and `b` name the operands of step `number`. An earlier result is never given."""
        first, second = (
            self._name(side, source, number)
            for side, source in zip((node.left, node.right), sources, strict=True)
        )
        return {"a": first, "b": second, "unit": typeset_unit(self._dimensions.of(node).unit or "")}

    def of(self, node: Operation, names: dict[str, str]) -> Purpose | None:
        if self._reading.language is None:
            return None
        if node.operator in ("+", "-"):
            return self._of_sum(node)
        if node.operator == "^":
            return ("square", {}) if evaluate(node.right) == 2 else None
        if node.operator not in ("*", "/"):
            return None
        for measure, constant in (node.left, node.right), (node.right, node.left):
            size = factor(self._dimensions.of(measure).unit or "", names["unit"])
            if size and size != 1 and _is_constant(constant):
                return "convert", {"a": names["a" if measure is node.left else "b"]}
        return self._of_product(node, names) if node.operator == "*" else self._of_quotient(node)

    def _of_sum(self, node: Operation) -> Purpose | None:
        left, right = self._dimensions.of(node.left), self._dimensions.of(node.right)
        is_sum = node.operator == "+"
        if CLOCK in (left, right):
            return ("elapsed", {}) if left == right and not is_sum else None
        if _is_constant(node.left) and evaluate(node.left) == 1 and self._is_share(node.right):
            if _CHANGE.search(self._clause(node.right)):
                return "more" if is_sum else "less", {}
            return None if is_sum else ("rest", {})
        if is_sum and self._is_share(node.left) and self._is_share(node.right):
            return "shares", {}
        if _is_constant(node.left) or _is_constant(node.right) or self._dimensions.clashes(node):
            return None
        for side, base in ((node.right, node.left), (node.left, node.right))[: 1 + is_sum]:
            if name := self._compared(side, base, is_sum):
                return "compared", {"name": name}
        if is_sum and left.per and left == right:
            return "joint_rate", {"per": left.per, "verb": self._verb(node.left)}
        if is_sum:
            return "sum", {}
        return "left" if _TAKEN.search(self._clause(node.right)) else "gap", {}

    def _of_product(self, node: Operation, names: dict[str, str]) -> Purpose | None:
        if (operand := self._operand(node.left)) and operand is self._operand(node.right):
            return "square", {}
        sides = (node.left, names["a"]), (node.right, names["b"])
        for (rate, rate_name), (count, name) in sides, sides[::-1]:
            own, is_count = self._dimensions.of(rate), self._dimensions.of(count) != PLAIN
            if own.unit and own.per is not None and own.unit == names["unit"] and is_count:
                per = own.per or self._dimensions.of(count).unit or "份"
                words = {"count": re.sub("个$", per, name), "rate": rate_name, "per": per}
                kind = "total" if self._operand(rate) else "any_total"
                return kind, words | {"verb": self._verb(rate)}
        for (whole, whole_name), (share, name) in sides, sides[::-1]:
            is_plain = self._dimensions.of(share) == PLAIN and self._operand(share)
            if (is_plain or self._is_share(share)) and not _is_constant(whole):
                kind = "share" if self._is_share(share) else "multiple"
                return kind, {"whole": whole_name, "share": name}
        return None

    def _of_quotient(self, node: Operation) -> Purpose | None:
        left, right = self._dimensions.of(node.left), self._dimensions.of(node.right)
        if _is_constant(node.left):
            is_time = any(unit.kind == "time" for unit in meanings(right.unit or ""))
            is_work = evaluate(node.left) == 1 and is_time and right.per is None
            return ("work", {"per": _singular(right.unit or "")}) if is_work else None
        if left.unit and right.unit and self._is_rate(node, left.unit, right.unit):
            kind = "price" if is_money(left.unit) and left.unit != "分" else "rate"
            words = {"unit": left.unit, "per": _singular(right.unit), "verb": self._verb(node.left)}
            return kind if self._operand(node.right) else "rate_from", words
        if left.unit and right.unit and same_unit(left.unit, right.unit) and right.per is not None:
            return "groups", {}
        if (
            self._is_share(node.right)
            and left != PLAIN
            and not _CHANGE.search(self._clause(node.right))
        ):
            return "whole", {}
        return None

    def _is_rate(self, node: Operation, unit: str, per: str) -> bool:
        """By its dimension, or since one clause gives both amounts: 3小时行210千米."""
        clause = self._clause(node.left)
        is_told = clause and clause == self._clause(node.right) and "每" not in clause
        is_unlike = not same_unit(unit, per) and not factor(unit, per)
        return bool(self._dimensions.of(node).per or (is_told and is_unlike and meanings(per)))

    def _compared(self, side: Expression, base: Expression, is_sum: bool) -> str | None:
        """Whose amount it is, where the number says how many more one has than another."""
        clause = self._clause(side)
        match = clause and _COMPARISONS[not self._reading.is_chinese].search(clause)
        if not match or len(self._reading.operands_in(clause)) > 1:
            return None
        name = match["one" if bool(match["more"]) == is_sum else "other"]
        if _NO_NAME.search(name) or _TOTAL.search(self._clause(base)):
            return None
        return name.title() if name.title() in self._reading.text else name.rstrip("的")

    def _name(self, side: Expression, source: Source, number: int) -> str:
        if source.step is None:
            unit = self._dimensions.of(side).unit
            has_unit = self._operand(side) and self._dimensions.of(side) != CLOCK
            return with_unit(source.text, unit if has_unit else None, self._chinese)
        if source.step > len(ORDINALS) or source.step == number - 1:
            words = ("上一步", "the last") if source.step == number - 1 else ("前面", "an earlier")
        else:
            words = (
                f"第{'一二三四五六七八九十'[source.step - 1]}步",
                f"the {ORDINALS[source.step - 1]}",
            )
        return f"{words[0]}的结果" if self._chinese else f"{words[1]} result"

    def _is_share(self, tree: Expression) -> bool:
        """A fraction or a percentage of something, or a sum of such and 1."""
        if isinstance(tree, Operation):
            sides = tree.left, tree.right
            if tree.operator == "/":
                return _is_constant(tree.left) and evaluate(tree.left) == 1 and evaluate(tree) < 1
            is_sum = tree.operator in ("+", "-") and any(map(self._is_share, sides))
            return is_sum and all(self._is_share(side) or _is_constant(side) for side in sides)
        operand = self._operand(tree)
        is_share = operand is not None and operand.kind in ("fraction", "percent")
        return is_share and self._dimensions.of(tree) == PLAIN

    def _operand(self, tree: Expression) -> Operand | None:
        if isinstance(tree, Number) and tree.start is not None:
            return self._operands.get(tree.start)
        return None

    def _clause(self, tree: Expression) -> str:
        return self._reading.clause(operand) if (operand := self._operand(tree)) else ""

    def _verb(self, tree: Expression) -> str:
        """行 of 行了210千米."""
        operand = self._operand(tree)
        place = self._reading.places[operand.start] if operand else 0
        match = _VERB.search(self._reading.words, max(place - 3, 0), place)
        return match[1] if match else ""


def _singular(unit: str) -> str:
    irregular = {"feet": "foot", "people": "person", "children": "child", "shelves": "shelf"}
    regular = re.sub("(?<=...)ies$", "y", re.sub("(?:(?<=ch|sh|ss)|(?<=x))es$", "", unit))
    return irregular.get(unit) or re.sub("(?<=[a-z][^su])s$", "", regular)


def _is_constant(tree: Expression) -> bool:
    return isinstance(tree, Number) and tree.start is None
