"""The judgement of a pupil's answer to each thing asked."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.patterns import regex
from wordmath.solving.estimating import estimate
from wordmath.solving.finishing import finish
from wordmath.teaching.faults import Doubt, Fault
from wordmath.teaching.following import Result, Trail
from wordmath.teaching.forms import form_fault, gives, has_wrong_unit, is_other_rounding
from wordmath.teaching.goals import Goal, Target
from wordmath.teaching.meanings import Meanings
from wordmath.teaching.methods import Method
from wordmath.teaching.slips import find_slip, slip_of_the_pen
from wordmath.teaching.written import Line

Finding = Fault | Doubt | None
"""None where the answer is right."""

_MIN_RIVAL = 0.03
"""A pupil who agrees with a candidate this likely may have read the problem better than we did."""
_EITHER = regex(r"或|\bor\b")
_SLIPS_OF_THE_PEN = ("digit", "swapped_digits")


class Judge:
    def __init__(self, goal: Goal, lines: Sequence[Line], trail: Trail, meanings: Meanings) -> None:
        self._goal, self._lines, self._trail, self._meanings = goal, lines, trail, meanings
        self._methods = [Method(target, trail, meanings) for target in goal.targets]
        self._quantities = {leaf.value for leaf in meanings.quantities}
        self._results = [result for result in trail.results if not self._is_a_check(result)]
        self.answers = self._answers()
        """The number that the pupil gives for each thing asked."""

    def findings(self) -> list[Finding]:
        parts = zip(self._goal.targets, self._methods, self.answers, strict=True)
        return [self._finding(*part) for part in parts]

    def is_on_the_way(self, result: Result) -> bool:
        return self._is_a_check(result) or any(
            method.is_on_the_way(result) or method.reaches_answer(result)
            for method in self._methods
        )

    def is_backed(self, line: int) -> bool:
        """Whether a sentence gives a number that was worked out, or the right answer."""
        return any(
            self._worked(said) or any(gives(said, target) for target in self._goal.targets)
            for said in self._trail.stated
            if said.line == line
        )

    def _is_a_check(self, result: Result) -> bool:
        if self._lines[result.origin].is_a_check:
            return True
        is_answer = any(gives(result, target) for target in self._goal.targets)
        return not is_answer and any(method.is_a_check(result) for method in self._methods)

    def _answers(self) -> list[Result | None]:
        """A sentence counts before a calculation. Each wrong answer is the last that is left."""
        said, targets = self._said(), self._goal.targets
        last = [result for result in self._results if not self._is_used(result)]
        pool = said if len(said) >= len(targets) else [*self._results, *said]
        if len(targets) == 1 and not said:
            pool = self._results[-1:]
        found = [next((r for r in reversed(pool) if gives(r, t)), None) for t in targets]
        taken = {result.value for result in found if result}
        taken |= {target.remainder for target in targets if target.remainder is not None}
        left = [result for result in said or last if result.value not in taken]
        missing = [place for place, result in enumerate(found) if result is None]
        if len(targets) == 1 and said:
            worked_out = {result.value for result in self._results}
            left = [result for result in left if result.value in worked_out] or left
            left = left[:1] if targets[0].remainder is not None else left
        for place, result in zip(missing, left[-len(missing) :], strict=False):
            found[place] = result
        if len(targets) == 1 and not found[0] and pool:
            found[0] = pool[-1]
        return found

    def _said(self) -> list[Result]:
        """The numbers in closing sentences, but for those that only repeat the problem's."""
        end = self._results[-1].line if self._results else 0
        values = {result.value for result in self._results[-len(self._goal.targets) :]}
        is_several = len(self._goal.targets) > 1
        closing = [
            result
            for result in self._trail.stated
            if result.line >= end or self._lines[result.line].is_answer or is_several
        ]
        fresh = [
            result
            for result in closing
            if result.value not in self._quantities - values
            or any(gives(result, target) for target in self._goal.targets)
        ]
        in_answers = [result for result in closing if self._lines[result.line].is_answer]
        on_own_line = [result for result in fresh if result.line != end or not self._results]
        after = [r for r in fresh if any(gives(r, target) for target in self._goal.targets)]
        return on_own_line or after or (in_answers if len(in_answers) == 1 else [])

    def _is_used(self, result: Result) -> bool:
        later = [other for other in self._results if other.origin > result.line]
        return any(result.line in meaning.lines for other in later for meaning in other.meanings)

    def _finding(self, target: Target, method: Method, answer: Result | None) -> Finding:
        if answer is None:
            return Fault("step_missing") if self._results else "no_answer_read"
        if not answer.side.is_worked_out:
            return Fault("step_missing") if method.reaches_answer(answer) else method.blame(answer)
        if gives(answer, target):
            return self._after_right_number(target, method, answer)
        worked = self._worked(answer)
        if is_other_rounding(answer, target) and not self._is_miscopied(target, answer):
            return Fault("rounding", (worked if worked and worked.side.is_rounded else answer).line)
        if target.question.wanted.is_estimate:
            is_ours = target.tree is not None and answer.value == estimate(target.tree)
            return None if is_ours else "estimate"
        if answer.value in _likely_answers(target):
            return "other_reading"
        if not worked or any(gives(last, target) for last in self._results[-1:]):
            return self._after_unworked_number(target, method, answer)
        if method.reaches_answer(worked):  # a slip explains it, or else we have misread it
            return "method_not_followed"
        if self._goal.is_sure and method.lacks_conversion(replace(worked, side=answer.side)):
            return Fault("conversion", answer.line)
        return method.blame(worked)

    def _after_right_number(self, target: Target, method: Method, answer: Result) -> Finding:
        others = [r for r in self._said() if r.line == answer.line and not gives(r, target)]
        if others and _EITHER.search(self._lines[answer.line].text):
            return "no_answer_read"
        finding = self._method_finding(target, method, answer)
        if isinstance(finding, Fault):
            return finding
        if kind := form_fault(answer, target, self._goal.problem.text):
            earlier = [r for r in self._results if gives(r, target) and has_wrong_unit(r, target)]
            return Fault(kind, min(r.line for r in [answer, *earlier * (kind == "unit")]))
        if target.remainder:
            written = {result.side.remainder for result in self._results}
            written |= {result.value for result in (*self._results, *self._trail.stated)}
            said = [result for result in self._said() if result.value != answer.value]
            if said and all(result.value != target.remainder for result in said):
                return Fault("miscopied", said[-1].line) if target.remainder in written else finding
            if target.remainder not in written | {answer.side.remainder}:
                return Fault("remainder")
        return finding

    def _method_finding(self, target: Target, method: Method, answer: Result) -> Finding:
        worked, results = self._worked(answer), self._results
        if not results or target.question.wanted.form == "clock":
            return None
        if any(map(method.reaches_answer, results)) or any(map(method.tries_the_answer, results)):
            return None
        if worked and method.reaches_in_any_unit(worked):
            return None
        if not worked and (
            all(map(self.is_on_the_way, results)) or method.is_one_step_short(results[-1])
        ):
            return None
        is_comparable = method.is_trusted and not (
            target.remainder or target.exact != target.answer
        )
        return (is_comparable and method.repair(worked or results[-1])) or "method_not_followed"

    def _after_unworked_number(self, target: Target, method: Method, answer: Result) -> Finding:
        """For a wrong answer that the working does not end on."""
        if any(map(method.reaches_answer, self._results)):
            last = self._results[-1]
            is_pen = slip_of_the_pen(last.value, answer.value) in _SLIPS_OF_THE_PEN
            is_sure = self._goal.is_sure or (is_pen and all(m.has_stray for m in answer.meanings))
            return Fault("miscopied", answer.line) if is_sure else "other_reading"
        if self._results and (fault := method.blame(self._results[-1])).line is not None:
            return fault
        quantities = self._meanings.quantities
        slip = target.tree and find_slip(target.tree, answer.value, quantities, target.answer)
        if not slip or slip.code in ("digit", "not_rounded"):
            return Fault("wrong_answer", answer.line)
        return Fault(slip.code, None if slip.code == "step_missing" else answer.line)

    def _is_miscopied(self, target: Target, answer: Result) -> bool:
        """The working has the rounded answer, and the sentence has another number."""
        return not self._worked(answer) and any(gives(r, target) for r in self._results[-1:])

    def _worked(self, answer: Result) -> Result | None:
        """The calculation that ends on this number."""
        for result in reversed(self._results):
            if answer.value in (result.value, result.side.remainder):
                return (
                    replace(result, value=answer.value) if result.value != answer.value else result
                )
        return None


def _likely_answers(target: Target) -> set[Fraction]:
    rivals = [rival for rival in target.rivals if rival.confidence >= _MIN_RIVAL]
    return {finish(rival, target.question).answer for rival in rivals}
