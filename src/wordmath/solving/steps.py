"""A tree as steps that a pupil can follow, each number with the words that it came from."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.printing import for_people, infix, typeset
from wordmath.arithmetic.tree import Expression, Negation, Number, Operation, evaluate
from wordmath.arithmetic.units import typeset_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.solving.dimensions import CLOCK, Dimensions
from wordmath.solving.finishing import Final
from wordmath.solving.hints import Hints
from wordmath.solving.showing import show_answer, show_clock, show_in_pi, style_of
from wordmath.solving.solution import Source, Step
from wordmath.text.problem import Question
from wordmath.text.reader import Operand

_BREAK = regex(r"[，。；：？！、;?!\n]|[,.．:](?!\d)|\b(?:and|but|while)\b")
_REACH = 40
_FUNCTIONS = {"nearest": "round", "up": "ceil", "down": "floor"}


class Working:
    """The steps from a question's quantities to its answer, and the answer's unit."""

    def __init__(self, candidate: Candidate, question: Question, final: Final) -> None:
        self._question, self._tree = question, candidate.tree
        self._chinese = question.reading.is_chinese
        self._style, self._dimensions = style_of(candidate.tree), Dimensions(question.reading)
        self._operands = {operand.start: operand for operand in question.reading.operands}
        self._hints = Hints(question, self._dimensions)
        self.unit = typeset_unit(question.wanted.unit or self._inferred_unit() or "") or None
        self.steps: list[Step] = []
        root = self._visit(candidate.tree)
        if not self.steps:
            text = root.text + self._label(self.unit)
            found = self._hints.fixed("look")
            self.steps.append(
                Step(infix(self._tree), candidate.value, text, (root,), self.unit, found)
            )
        if question.wanted.in_tenths:
            self._in_tenths()
        if final.answer != self.steps[-1].result:
            self._finish(final)

    def _inferred_unit(self) -> str | None:
        dimension = self._dimensions.of(self._tree)
        return None if self._question.wanted.form or dimension == CLOCK else dimension.unit or None

    def _visit(self, node: Expression) -> Source:
        if isinstance(node, Number):
            operand = None if node.start is None else self._operands.get(node.start)
            words = _words(self._question.reading.text, operand) if operand else None
            return Source(self._shown(node), words)
        if isinstance(node, Negation):
            inner = self._visit(node.operand)
            return replace(inner, text=self._shown(node))
        sources, is_last = (self._visit(node.left), self._visit(node.right)), node is self._tree
        dimension, shown = self._dimensions.of(node), self._shown(node)
        unit = None if dimension == CLOCK else typeset_unit(dimension.unit or "") or None
        if is_last and not self._question.wanted.in_tenths:
            unit = self.unit
            if (
                self._question.wanted.form in ("percent", "ratio")
                and not self._question.wanted.rounding
            ):
                shown = show_answer(evaluate(node), node, self._question)
        step = Step(
            expression=infix(Operation(node.operator, *map(_as_leaf, (node.left, node.right)))),
            result=evaluate(node),
            text=f"{_calculation(node, sources)} = {shown}{self._label(unit)}",
            operands=sources,
            unit=unit,
            hint=self._hints.of_step(node, sources, shown, len(self.steps) + 1, is_last),
        )
        self.steps.append(step)
        return Source(shown, step=len(self.steps))

    def _shown(self, node: Expression) -> str:
        if self._question.wanted.keeps_pi and (in_pi := show_in_pi(node)):
            return in_pi
        if self._dimensions.of(node) == CLOCK:
            return show_clock(evaluate(node))
        return infix(node) if isinstance(node, Number) else for_people(evaluate(node), self._style)

    def _label(self, unit: str | None) -> str:
        if not unit or unit == "倍":
            return ""
        return f"（{unit}）" if self._chinese else f" ({unit})"

    def _in_tenths(self) -> None:
        """85% is 8.5折."""
        share, tenths = for_people(self.steps[-1].result, "percent"), 10 * self.steps[-1].result
        text = f"{share} × 10 = {for_people(tenths, 'decimal')}{self._label(self.unit)}"
        sources = Source(share, step=len(self.steps)), Source("10")
        found = self._hints.fixed("tenths")
        self.steps.append(Step(f"{share} * 10", tenths, text, sources, self.unit, found))

    def _finish(self, final: Final) -> None:
        """The last step, where the question asks for a rounded answer or a remainder."""
        wanted, last = self._question.wanted, self.steps[-1]
        answer, exact = show_answer(final.answer, self._tree, self._question), last.result
        before = for_people(exact, "percent" if wanted.form == "percent" else "decimal")
        rounding = wanted.rounding
        if rounding and wanted.remainder != "alone":
            kind: str = rounding.direction
            step = "" if rounding.step == 1 else f", {for_people(rounding.step, 'decimal')}"
            expression, text = f"{_FUNCTIONS[kind]}({exact}{step})", f"{before} ≈ {answer}"
        else:
            kind, expression = "remainder", infix(Number(final.answer))
            text = f"余下{answer}" if self._chinese else f"The rest is {answer}"
        is_whole = not rounding or (rounding.step == 1 and kind != "nearest")
        is_plain = not (wanted.beyond_whole or wanted.in_tenths)
        if is_whole and is_plain and (division := self._division()):
            before = division.partition(" = ")[2]
            self.steps[-1] = replace(last, text=division)
            if kind == "up":
                text = f"{math.floor(exact)} + 1 = {answer}"
            elif wanted.tops_up:
                kind, text = "lacking", f"还差{answer}" if self._chinese else f"It lacks {answer}"
            elif kind == "down":
                text = f"取整数部分：{answer}" if self._chinese else f"The whole part is {answer}"
        sources, found = (Source(before, step=len(self.steps)),), self._hints.fixed(kind)
        text += self._label(self.unit)
        self.steps.append(Step(expression, final.answer, text, sources, self.unit, found))

    def _division(self) -> str | None:
        """`38 ÷ 5 = 7……3`, if the last operation divides."""
        if not isinstance(self._tree, Operation) or self._tree.operator != "/":
            return None
        quotient, left_over = divmod(evaluate(self._tree.left), evaluate(self._tree.right))
        mark = "……" if self._chinese else " remainder "
        result = f"{quotient}{mark}{for_people(left_over, self._style)}"
        return f"{_calculation(self._tree, self.steps[-1].operands)} = {result}"


def _calculation(node: Operation, sources: Sequence[Source]) -> str:
    left, right = (
        Number(evaluate(side), f"({source.text})" if " " in source.text else source.text)
        for side, source in zip((node.left, node.right), sources, strict=True)
    )
    return typeset(infix(Operation(node.operator, left, right)))


def _as_leaf(tree: Expression) -> Number:
    value: Fraction = evaluate(tree)
    return tree if isinstance(tree, Number) else Number(value, for_people(value, "fraction"))


def _words(text: str, operand: Operand) -> str:
    """The clause around a number, as it was typed."""
    before = _BREAK.split(text[max(operand.start - _REACH, 0) : operand.start])[-1]
    after = _BREAK.split(text[operand.end : operand.end + _REACH])[0]
    if len(before) == _REACH:  # cut off, perhaps within a word
        before = re.sub(r"^[a-zA-Z']+", "", before)
    if len(after) == _REACH:
        after = re.sub(r"[a-zA-Z']+$", "", after)
    return " ".join(f"{before}{operand.text}{after}".split())
