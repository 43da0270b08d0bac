"""Weighed candidates as a solution. All of it is derived from the trees and the problem."""

from collections.abc import Container, Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath import reasons
from wordmath.arithmetic.printing import for_people, infix, latex, typeset
from wordmath.arithmetic.tree import Expression, Negation, Number, evaluate, leaves
from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.reasons import Reason
from wordmath.solving.concluding import conclude, sentence
from wordmath.solving.estimating import estimate
from wordmath.solving.finishing import finish
from wordmath.solving.objections import ignores_its_question, objection
from wordmath.solving.showing import show_answer, style_of
from wordmath.solving.solution import Alternative, Node, Part, Quantity, Solution
from wordmath.solving.steps import Working
from wordmath.text.problem import Problem, Question

_MIN_ALTERNATIVE = 0.05
_REPEATED = "answer expression latex tree steps unit remainder estimate alternatives source".split()
"""What a solution takes from its first part."""


def explain(problem: Problem, proposals: Sequence[Proposal], threshold: float) -> Solution:
    """A problem is refused if any of its questions has no candidate."""
    if refusal := next((found for found in proposals if isinstance(found, Reason)), None):
        return Solution(
            status="refused",
            quantities=_quantities(problem, ()),
            language=problem.language,
            reason=refusal.text,
            reason_code=refusal.code,
        )
    rankings = [found for found in proposals if not isinstance(found, Reason)]
    chosen = [candidates[0] for candidates in rankings]
    quantities = _quantities(problem, _used(problem, chosen))
    places = {quantity.start: place for place, quantity in enumerate(quantities)}
    parts = [
        _part(question, candidates, places, threshold)
        for question, candidates in zip(problem.questions, rankings, strict=True)
    ]
    parts = [
        _objected(part, reasons.SAME_FOR_ALL)
        if ignores_its_question(problem, chosen, place)
        else part
        for place, part in enumerate(parts)
    ]
    conclusion = conclude(problem, chosen, parts)
    if conclusion.objection:
        parts = [_objected(part, conclusion.objection) for part in parts]
    weakest = min(parts, key=lambda part: (part.status == "solved", part.confidence))
    return Solution(
        **{name: getattr(parts[0], name) for name in _REPEATED},
        status=weakest.status,
        confidence=weakest.confidence,
        reason=weakest.reason,
        reason_code=weakest.reason_code,
        answer_text=conclusion.text,
        answer_sentence=conclusion.sentence,
        choice=conclusion.choice,
        truth=conclusion.truth,
        equations=tuple(dict.fromkeys(text for part in parts for text in part.equations)),
        parts=tuple(parts),
        quantities=quantities,
        language=problem.language or "zh",
    )


def _part(
    question: Question, candidates: list[Candidate], places: dict[int, int], threshold: float
) -> Part:
    best = candidates[0]
    final = finish(best, question)
    working, shown = Working(best, question, final), show_answer(final.answer, best.tree, question)
    rough = estimate(best.tree) if question.wanted.is_estimate else None
    reason = reasons.low_confidence(threshold) if best.confidence < threshold else None
    reason = best.doubt or reason
    part = Part(
        question=question.text,
        status="unsure" if reason else "solved",
        answer=final.answer,
        value=float(final.answer),
        answer_text=shown if rough is None else f"{shown} ≈ {rough}",
        answer_sentence=sentence(
            question, shown if rough is None else str(rough), working.unit, final.remainder
        ),
        unit=working.unit,
        remainder=final.remainder,
        estimate=rough,
        expression=infix(best.tree),
        latex=latex(best.tree),
        tree=_node(best.tree, style_of(best.tree), places),
        equations=tuple(typeset(str(equation)) for equation in best.equations),
        steps=tuple(working.steps),
        confidence=round(best.confidence, 3),
        alternatives=_alternatives(candidates[1:], question, final.answer),
        source=best.source,
        reason=reason and reason.text,
        reason_code=reason and reason.code,
    )
    found = objection(candidates, question)
    return _objected(part, found) if found else part


def _objected(part: Part, reason: Reason) -> Part:
    """A sign that was not understood may be harmless, so it only halves the confidence."""
    if part.reason_code not in (None, "low_confidence", "unconfirmed"):
        return part
    confidence = round(part.confidence / 2, 3) if reason == reasons.UNREAD_NOTATION else 0.0
    return replace(
        part, status="unsure", confidence=confidence, reason=reason.text, reason_code=reason.code
    )


def _alternatives(
    others: Sequence[Candidate], question: Question, answer: Fraction
) -> tuple[Alternative, ...]:
    likely = [(c, finish(c, question).answer) for c in others if c.confidence >= _MIN_ALTERNATIVE]
    return tuple(
        Alternative(own, show_answer(own, c.tree, question), infix(c.tree), round(c.confidence, 3))
        for c, own in likely
        if own != answer
    )


def _used(problem: Problem, chosen: Sequence[Candidate]) -> set[int | None]:
    """The starts of the quantities that the answer rests on."""
    used = {leaf.start for candidate in chosen for leaf in leaves(candidate.tree)}
    return used | {question.claim.operand.start for question in problem.questions if question.claim}


def _quantities(problem: Problem, used: Container[int | None]) -> tuple[Quantity, ...]:
    """An ordinal is listed only if the answer uses it."""
    return tuple(
        Quantity(o.text, o.value, o.start, o.end, o.kind, o.start in used)
        for o in problem.operands
        if not o.ordinal or o.start in used
    )


def _node(tree: Expression, style: str, places: dict[int, int]) -> Node:
    if isinstance(tree, Number):
        return Node(infix(tree), quantity=None if tree.start is None else places.get(tree.start))
    sides = (
        (Number(Fraction(0)), tree.operand)
        if isinstance(tree, Negation)
        else (tree.left, tree.right)
    )
    operator = "-" if isinstance(tree, Negation) else tree.operator
    operands = tuple(_node(side, style, places) for side in sides)
    return Node(for_people(evaluate(tree), style), operator, operands)
