"""A solved problem with slots for its numbers."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.equations import Equation
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate, leaves, replace_leaves
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.schooling import as_taught
from wordmath.teaching.conditions import lowest_terms, restatement, same_order, tidy_steps
from wordmath.teaching.drawing import Condition, Numbers, draw, similar_values, value_with
from wordmath.teaching.facts import ceiling, implied_values, is_fact
from wordmath.teaching.spelling import respell
from wordmath.text.problem import Problem
from wordmath.text.reader import Operand

_ARTICLE = regex(r"\b([Aa])n? ([$£€]?)$")
_BEGINS_WITH_VOWEL = regex(r"8|1[18](?:\d{3})*(?!\d)|eight|eleven", re.IGNORECASE)


class Template:
    """Quantities of equal value change together, since one may restate the other."""

    def __init__(self, analysis: Analysis, enough: int) -> None:
        """`enough` says how many values each number should have to choose from."""
        self.problem = problem = analysis.problem
        self._candidates = [analysis.candidates(part)[0] for part in range(len(problem.questions))]
        pairs = zip(self._candidates, problem.questions, strict=True)
        self._trees = [as_taught(candidate, question).tree for candidate, question in pairs]
        self._readings = {o.start: q.reading for q in problem.questions for o in q.reading.operands}
        self._facts = {o.start for o in problem.operands if self._is_fact(o)}
        self._implied = {
            value
            for question in problem.questions
            for value in implied_values(problem.operands, self._trees, question.reading)
        }
        self._slots = self._find_slots()
        self._changing: frozenset[int | None] = frozenset(
            operand.start for group in self._slots.values() for operand in group
        )
        self._choices = {old: self._values(group, enough) for old, group in self._slots.items()}
        self._restated = dict(self._restatements())
        self._conditions = [c for c in self._all_conditions() if self._changes(c.tree)]

    @property
    def has_slots(self) -> bool:
        return any(len(values) > 1 for values in self._choices.values())

    def draw(self, rng: random.Random, keep: float) -> dict[int, Fraction] | None:
        """The new amount of each quantity that changes, by its start; None if this try failed."""
        numbers = draw(self._choices, self._conditions, self._changing, rng, keep)
        if numbers is None:
            return None
        found = {o.start: numbers[old] for old, group in self._slots.items() for o in group}
        return found | {start: self._value(t, numbers) for start, t in self._restated.items()}

    def text_with(self, amounts: dict[int, Fraction]) -> str | None:
        text, position, pieces = self.problem.text, 0, ""
        for operand in self.problem.operands:
            if amounts.get(operand.start, operand.amount) == operand.amount:
                continue
            if not (spelt := _spelt(operand, amounts[operand.start])):
                return None
            article = r"\1n \2" if _BEGINS_WITH_VOWEL.match(spelt) else r"\1 \2"
            pieces += _ARTICLE.sub(article, text[position : operand.start]) + spelt
            position = operand.end
        return pieces + text[position:]

    def candidates_for(self, problem: Problem, amounts: dict[int, Fraction]) -> list[Candidate]:
        """The original's trees over the new problem; none if that is not read as we meant it."""
        old, new = self.problem.operands, problem.operands
        meant = [amounts.get(operand.start, operand.amount) for operand in old]
        wanted = [
            [question.wanted for question in own.questions] for own in (self.problem, problem)
        ]
        if [operand.amount for operand in new] != meant or wanted[0] != wanted[1]:
            return []
        twins = {before.start: after for before, after in zip(old, new, strict=True)}

        def moved(tree: Expression) -> Expression:
            def leaf(number: Number) -> Number:
                if number.start not in twins:
                    return number
                twin = twins[number.start]
                return twin.leaf if number.start in amounts else replace(number, start=twin.start)

            return replace_leaves(tree, leaf)

        return [
            replace(
                candidate,
                tree=moved(tree),
                value=evaluate(moved(tree)),
                equations=tuple(Equation(*map(moved, own)) for own in candidate.equations),
            )
            for candidate, tree in zip(self._candidates, self._trees, strict=True)
        ]

    def _is_fact(self, operand: Operand) -> bool:
        return operand.start in self._readings and is_fact(operand, self._readings[operand.start])

    def _find_slots(self) -> dict[Fraction, list[Operand]]:
        """A leaf may stand for another quantity of its value, so one fact fixes them all."""
        operands = self.problem.operands
        amounts = {operand.start: operand.amount for operand in operands}
        used = [leaf for tree in self._trees for leaf in leaves(tree) if leaf.start in amounts]
        fixed = {
            amounts[leaf.start]
            for leaf in used
            if leaf.start is not None
            and (leaf.start in self._facts or leaf.value != amounts[leaf.start])
        }
        free = {leaf.value for leaf in used} - fixed - self._implied
        slots = defaultdict(list)
        for operand in operands:
            if operand.amount in free and operand.start not in self._facts:
                slots[operand.amount].append(operand)
        return dict(slots)

    def _values(self, group: list[Operand], enough: int) -> list[Fraction]:
        first = group[0]
        limits = [ceiling(o, self._readings[o.start]) for o in group if o.start in self._readings]
        amounts = [first.amount * value / first.value for value in similar_values(first, enough)]
        return [
            amount
            for amount in amounts
            if amount == first.amount
            or (all(_spelt(o, amount) for o in group) and all(amount < n for n in limits if n))
        ]

    def _restatements(self) -> Iterator[tuple[int, Expression]]:
        for operand in self._unused():
            used = [o for o in self.problem.operands if o not in self._unused()]
            tree = restatement(
                operand, [o for o in used if o.start not in self._facts], self._trees
            )
            if tree and self._changes(tree):
                yield operand.start, tree

    def _all_conditions(self) -> Iterator[Condition]:
        unused = [operand for operand in self._unused() if operand.start not in self._restated]
        left_out = self._facts | self._restated.keys()
        for tree, question in zip(self._trees, self.problem.questions, strict=True):
            yield from tidy_steps(tree, question)
            own = [o for o in question.reading.operands if o.start not in left_out]
            yield from lowest_terms(question.reading)
            yield from same_order(own, tree, question, unused)
        for tree in self._restated.values():
            yield Condition(tree, lambda value: value > 0 and value != 1)
        for first, second in zip(
            self._trees, self._trees[1:] if self.problem.contest else (), strict=False
        ):
            yield Condition(Operation("-", first, second), bool)

    def _unused(self) -> list[Operand]:
        used = {leaf.value for tree in self._trees for leaf in leaves(tree)}
        return [
            operand
            for operand in self.problem.operands
            if operand.amount not in used | self._implied and operand.start not in self._facts
        ]

    def _changes(self, tree: Expression) -> bool:
        return any(leaf.start in self._changing for leaf in leaves(tree))

    def _value(self, tree: Expression, numbers: Numbers) -> Fraction:
        return value_with(tree, numbers, self._changing)


def _spelt(operand: Operand, amount: Fraction) -> str | None:
    return respell(operand, operand.value * amount / operand.amount)
