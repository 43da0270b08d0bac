"""Whether a pupil's calculations are a way to one answer, and if not, where they leave it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wordmath.arithmetic import units
from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate, leaves, operations
from wordmath.teaching.faults import Fault
from wordmath.teaching.following import Result, Trail
from wordmath.teaching.goals import Target
from wordmath.teaching.meanings import STRAY, Meaning, Meanings
from wordmath.teaching.slips import Slip, changes_that_give
from wordmath.teaching.waypoints import waypoints

_MIN_CONFIDENCE = 0.3
"""A candidate below this may give the caller's key by chance, so a pupil need not agree with it."""
_MEANINGS_TO_REPAIR = 4
_SIZES = {Fraction(size) ** way for size in (1, 10, 100, 1000, 60) for way in (1, -1)}


class Method:
    def __init__(self, target: Target, trail: Trail, meanings: Meanings) -> None:
        self._target, self._trail, self._meanings = target, trail, meanings
        tree = target.tree
        self._probe = meanings.probe(tree) if tree else None
        self.is_trusted = bool(target.candidate and target.candidate.confidence >= _MIN_CONFIDENCE)
        self._under_roots = _under_roots(tree) if tree else set()
        """A pupil finds a root by trying, so no calculation leads to it."""
        self.is_trusted = self.is_trusted and not self._under_roots
        self._waypoints = waypoints(tree, meanings.probe) if tree else set()
        self._needed = {leaf.value for leaf in leaves(tree)} if tree else set()

    def reaches_answer(self, result: Result) -> bool:
        """Whether it would be the answer without its slips, and not by chance."""
        return any(self._is_answer(meaning, self._target.exact) for meaning in result.meanings)

    def reaches_in_any_unit(self, result: Result) -> bool:
        return any(self._is_answer(meaning, meaning.value) for meaning in result.meanings)

    def lacks_conversion(self, result: Result) -> bool:
        """Its unit says that it is the answer, and only a conversion is missing."""
        unit, exact = result.side.unit or "", self._target.exact
        is_asked = units.meanings(unit) and units.same_unit(unit, self._target.unit or "")
        is_scaled = exact and result.value / exact in _SIZES - {1}
        return bool(is_asked and is_scaled) and self.reaches_in_any_unit(result)

    def is_on_the_way(self, result: Result) -> bool:
        """By its likeliest meaning, it may also be so in another unit."""
        found = [meaning for meaning in result.meanings if not meaning.has_stray]
        probes = {abs(meaning.probe) for meaning in found}
        probes |= {abs(m.probe) * size for m in found[:1] if m.is_grounded for size in _SIZES}
        return not probes.isdisjoint(self._waypoints)

    def is_one_step_short(self, result: Result) -> bool:
        return any(
            self._is_answer(further, self._target.exact)
            for meaning in result.meanings[:_MEANINGS_TO_REPAIR]
            for further in self._meanings.one_step_from(meaning)
        )

    def is_a_check(self, result: Result) -> bool:
        """It works back to a quantity or an earlier result, as `6 × 7 = 42` does for `42 ÷ 6`."""
        if result.value in self._under_roots:
            return True
        given = [leaf for leaf in self._meanings.quantities if leaf.value == result.value]
        earlier = [
            r for r in self._trail.results if r.line < result.origin and r.value == result.value
        ]
        probes = {self._meanings.probe(leaf) for leaf in given}
        probes |= {meaning.probe for r in earlier for meaning in r.meanings}
        return any(m.probe in probes and m.size > 2 and not m.has_stray for m in result.meanings)

    def tries_the_answer(self, result: Result) -> bool:
        """`5 × 8 = 40` shows how often 5 goes into 38."""
        tree, target = self._target.tree, self._target
        if not isinstance(tree, Operation) or tree.operator != "/" or target.exact == target.answer:
            return False
        return abs(result.value / evaluate(tree.right) - target.exact) < 1

    def blame(self, last: Result) -> Fault:
        """For a calculation that does not reach the answer."""
        feeding = self._feeding(last)
        astray = [result for result in feeding if not self.is_on_the_way(result)]
        if not astray and last.value >= 0:
            return Fault("step_missing")
        repaired = self.repair(last)
        may_be_a_detour = (
            repaired and repaired.kind == "extra_step" and repaired.line != last.origin
        )
        if (not repaired or may_be_a_detour) and self.is_one_step_short(last):
            return Fault("step_missing")
        if repaired:
            return repaired
        first = astray[0] if astray and self._waypoints else last
        has_stray = bool(first.meanings) and all(meaning.has_stray for meaning in first.meanings)
        return Fault("wrong_number" if has_stray else "wrong_operation", first.origin)

    def repair(self, last: Result) -> Fault | None:
        """The line where one change would make the calculation right."""
        faults = []
        for meaning in last.meanings[:_MEANINGS_TO_REPAIR]:
            for slip in self._repairs(meaning):
                holder = next((r for r in self._feeding(last) if _holds(r, slip.right)), last)
                faults.append((self.is_on_the_way(holder), holder.origin, self._kind(slip)))
        if not faults:
            return None
        _, line, kind = min(faults, key=lambda fault: fault[:2])
        return Fault(kind, line)

    def _repairs(self, meaning: Meaning) -> Iterator[Slip]:
        """A number from nowhere may also be an earlier result, miscopied."""
        numbers = [*self._meanings.quantities, *(Number(r.value) for r in self._trail.results)]
        for slip, changed in changes_that_give(meaning.tree, self._target.exact, numbers):
            is_miscopied = isinstance(slip.right, Number) and slip.right.start == STRAY
            if is_miscopied or self._probe in (None, self._meanings.probe(changed)):
                yield slip

    def _kind(self, slip: Slip) -> str:
        """The slip turns the pupil's tree into a right one, so a step that it drops was extra."""
        if slip.code != "step_missing" or not isinstance(slip.right, Operation):
            return slip.code
        dropped = slip.right.right if slip.wrong is slip.right.left else slip.right.left
        is_quantity = isinstance(dropped, Number) and dropped.start is not None
        is_irrelevant = is_quantity and self._needed.isdisjoint(n.value for n in leaves(dropped))
        return "wrong_number" if is_irrelevant else "extra_step"

    def _feeding(self, last: Result) -> list[Result]:
        lines = last.meanings[0].lines if last.meanings else frozenset()
        earlier = [r for r in self._trail.results if r.line in lines and r.line <= last.line]
        return earlier if last in earlier else [*earlier, last]

    def _is_answer(self, meaning: Meaning, value: Fraction) -> bool:
        if meaning.value != value or not meaning.is_grounded:
            return False
        if self._probe is None:
            return not meaning.has_stray
        return meaning.probe * self._target.exact == self._probe * value


def _under_roots(tree: Expression) -> set[Fraction]:
    powers = [node for node in operations(tree) if node.operator == "^"]
    return {evaluate(node.left) for node in powers if evaluate(node.right).denominator > 1}


def _holds(result: Result, node: Expression) -> bool:
    """Whether this very node is part of the result's calculation."""
    return any(own is node for m in result.meanings for own in _nodes(m.tree))


def _nodes(tree: Expression) -> Sequence[Expression]:
    return [*operations(tree), *leaves(tree)]
