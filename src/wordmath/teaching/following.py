"""Following a pupil's lines: what each calculation works out, and where the arithmetic slips."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from wordmath.arithmetic.equations import Equation, solve_linear, substitute, unknowns
from wordmath.arithmetic.tree import Expression, ExpressionError, Number, Unknown, evaluate
from wordmath.teaching.calculations import as_division, first_leaf, fit, whole_chains
from wordmath.teaching.meanings import Meaning, Meanings, combined, constant
from wordmath.teaching.written import Line, Side

_Placed = tuple[int, Side]


@dataclass(frozen=True)
class Result:
    """A number that a calculation ends on, or that a sentence states."""

    line: int
    side: Side
    value: Fraction
    """As it is written, slips and all."""
    meanings: Sequence[Meaning]
    origin: int
    """The line that set the calculation up."""


@dataclass
class Trail:
    results: list[Result] = field(default_factory=list)
    stated: list[Result] = field(default_factory=list)
    """The numbers that stand alone in sentences."""
    slips: dict[int, str] = field(default_factory=dict)
    """For each line with a slip, whether it is in a `calculation` or an `equation`."""
    read: set[int] = field(default_factory=set)
    """The lines whose arithmetic was understood."""
    equations: dict[int, frozenset[int]] = field(default_factory=dict)
    """For each line that goes on solving an equation, the lines that led to it."""

    def lines_behind(self, line: int) -> set[int]:
        """Those that it builds on, whatever its numbers mean."""
        behind = set(self.equations.get(line, ()))
        for result in (*self.results, *self.stated):
            if line in (result.line, result.origin) and result.meanings:
                behind |= result.meanings[0].lines
        return behind


def follow(lines: Sequence[Line], meanings: Meanings) -> Trail:
    follower = _Follower(meanings)
    for chain in whole_chains(lines):
        place = chain[0][0]
        if lines[place].declares:
            follower.forget_unknowns()
        with suppress(ExpressionError):  # the line stays unread
            if any(side.has_unknown for _, side in chain):
                follower.equation(chain)
            else:
                follower.calculation(chain)
    return follower.trail


class _Follower:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings, self.trail = meanings, Trail()
        self._waiting: list[tuple[int, Equation]] = []
        """Equations that do not settle their unknowns yet."""
        self._unknowns: dict[str, Result] = {}
        """What each unknown must be, by the pupil's latest equation."""
        self._reached: set[str] = set()

    def forget_unknowns(self) -> None:
        self._waiting, self._unknowns, self._reached = [], {}, set()

    def calculation(self, chain: Sequence[_Placed], known: Result | None = None) -> None:
        """`known` is what the first side stands for, where an equation has settled that."""
        origin, first = chain[0]
        if len(chain) == 2 and _is_result_first(first, chain[1][1]):
            chain = [(origin, chain[1][1]), (chain[1][0], first)]
            first = chain[0][1]
        meant = list(known.meanings) if known else self._meanings.of_written(first.tree)
        if len(chain) == 1 and first.is_worked_out and not known:
            self.trail.stated.append(Result(origin, first, evaluate(first.tree), meant, origin))
            return
        if len(chain) == 2 and not known and _is_a_label(first, chain[1][1]):
            self._take_label(*chain[1], evaluate(first.tree))
            return
        origin = known.origin if known else origin
        for (before, left), (place, right) in pairwise(chain):
            found = fit(left, right)
            if found == "false":
                self.trail.slips[place] = "calculation"
            elif found == "converted" and (value := evaluate(left.tree)):
                self._meanings.remember(value, _on_lines(meant, origin, place))
                size = constant(evaluate(right.tree) / value)
                meant = [scaled for own in meant if (scaled := combined("*", own, size))]
            elif found in ("runs_on", "unknown"):
                if found == "runs_on":
                    self._reach(place, Side(first_leaf(right.tree)), meant, origin)
                elif not left.is_worked_out and right.is_worked_out:
                    self._reach(place, right, meant, origin)
                    return
                meant, origin = self._meanings.of_written(right.tree), place
            meant = _on_lines(meant, before, place)
        self._reach(*chain[-1], meant, origin)
        self.trail.read |= {place for place, _ in chain}

    def _take_label(self, place: int, side: Side, label: Fraction) -> None:
        """`7 pens = $14` only states a number. `10% = 8` also says how it came about."""
        value = evaluate(side.tree)
        if label < 1 and (meant := self._meanings.of_share(label, value)):
            self._reach(place, side, meant, place)
            self.trail.read.add(place)
        else:
            meant = self._meanings.of_written(side.tree)
            self.trail.stated.append(Result(place, side, value, meant, place))

    def equation(self, chain: Sequence[_Placed]) -> None:
        sides = [side for _, side in chain]
        numbers = [placed for placed in chain if not placed[1].has_unknown]
        name = sides[0].tree.name if isinstance(sides[0].tree, Unknown) else None
        is_label = name and (name not in self._unknowns or name in self._reached)
        is_formula = len(sides) > 1 and sides[1].has_unknown and name not in unknowns(sides[1].tree)
        if name and numbers and (is_formula or (is_label and len(numbers) == len(chain) - 1)):
            self._label(name, chain[0][0], numbers)
            return
        for (_, left), (place, right) in pairwise(chain):
            if left.has_unknown or right.has_unknown:
                self._take(place, Equation(left.tree, right.tree))
        known = self._worked_out(sides[0].tree)
        if known and numbers and (name or set(unknowns(sides[0].tree)) <= self._reached):
            self.calculation(numbers, known)
            self._reached |= {name} if name else set()
        elif len(numbers) > 1 and numbers == list(chain[-len(numbers) :]):
            self.calculation(numbers)

    def _label(self, name: str, place: int, numbers: Sequence[_Placed]) -> None:
        """`C = 2πr = 31.4` and `r = 5` name an amount."""
        self.calculation(numbers)
        is_alone = len(numbers) == 1 and numbers[0][1].is_worked_out
        self._unknowns[name] = (self.trail.stated if is_alone else self.trail.results)[-1]
        self._reached.add(name)
        self.trail.read |= {place, numbers[0][0]}

    def _take(self, place: int, equation: Equation) -> None:
        """An equation settles new unknowns, or must agree with the one before it."""
        names = set(unknowns(*equation))
        values: dict[str, Expression] = {n: Number(r.value) for n, r in self._unknowns.items()}
        if names <= values.keys():
            self.trail.read.add(place)
            meant = [own for name in names for own in self._unknowns[name].meanings[:1]]
            self.trail.equations[place] = frozenset().union(*(own.lines for own in meant))
            left, right = (evaluate(substitute(side, values)) for side in equation)
            if not _is_nearly(left, right, equation.right):
                self._slipped(place, equation, names)
            return
        known = values | {name: Unknown(name=name) for name in names - values.keys()}
        self._waiting.append((place, Equation(*(substitute(side, known) for side in equation))))
        for group in self._waiting[-1:], self._waiting[-2:], self._waiting[-3:]:
            with suppress(ExpressionError):
                self._settle(group)
                return

    def _settle(self, group: Sequence[tuple[int, Equation]]) -> None:
        places = [place for place, _ in group]
        for name, tree in solve_linear([equation for _, equation in group]).items():
            meant = _on_lines(self._meanings.of_written(tree), *places)
            self._unknowns[name] = Result(places[-1], Side(tree), evaluate(tree), meant, places[-1])
        self.trail.read |= {*places}
        self._waiting = []

    def _slipped(self, place: int, equation: Equation, names: set[str]) -> None:
        """Among several unknowns, what follows a slip cannot be told from another slip."""
        if not (self.trail.slips and len(self._unknowns) > 1):
            self.trail.slips[place] = "equation"
        for name in names:
            before = self._unknowns[name]
            value = evaluate(solve_linear([equation])[name]) if len(names) == 1 else before.value
            meant = _on_lines(before.meanings, place)
            self._unknowns[name] = replace(before, value=value, meanings=meant)

    def _worked_out(self, tree: Expression) -> Result | None:
        """What a side in one settled unknown stands for."""
        names = set(unknowns(tree))
        if len(names) != 1 or not (known := self._unknowns.get(name := names.pop())):
            return None
        if isinstance(tree, Unknown):
            return known
        meant = self._meanings.of_written(substitute(tree, {name: Number(known.value)}))
        return replace(known, meanings=meant)

    def _reach(self, place: int, side: Side, meant: Sequence[Meaning], origin: int) -> None:
        meant, value = _on_lines(meant, origin, place), evaluate(side.tree)
        self.trail.results.append(Result(place, side, value, meant, origin))
        self._meanings.remember(value, meant)
        if side.remainder is not None:
            self._meanings.remember(side.remainder, meant)


def _is_a_label(left: Side, right: Side) -> bool:
    return left.is_worked_out and right.is_worked_out and fit(left, right) == "unknown"


def _is_result_first(left: Side, right: Side) -> bool:
    """`12 = 3 × 4`."""
    is_number = left.is_worked_out and not as_division(left.tree)
    return is_number and not right.is_worked_out and fit(left, right) == "exact"


def _on_lines(meanings: Sequence[Meaning], *lines: int) -> list[Meaning]:
    return [replace(meaning, lines=meaning.lines | {*lines}) for meaning in meanings]


def _is_nearly(left: Fraction, right: Fraction, written: Expression) -> bool:
    """`x = 3.33` may follow from `3x = 10`."""
    return left == right or fit(Side(Number(left)), Side(written)) == "rounded"
