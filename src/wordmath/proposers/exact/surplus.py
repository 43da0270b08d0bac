"""Sharing in two ways, with some over or some short each time: 盈亏问题."""

from wordmath.arithmetic.equations import Equation, solve_linear, substitute
from wordmath.arithmetic.tree import Expression, Operation, Unknown
from wordmath.arithmetic.units import same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_OTHER = f"[^.{Q[1:]}"
_CHINESE = regex(
    rf"每(?:人|个?(?:小朋友|同学|学生))[分发给得]+(?P<each>{Q}){_OTHER}{{0,8}}?"
    rf"(?:[多剩余][出下余了]?(?P<over>{Q})|[少差缺]少?了?(?P<short>{Q})|[正刚恰]好(?:分完|够))"
)
_ENGLISH = regex(
    rf"\bif {_OTHER}{{0,50}}(?:each{_OTHER}{{0,50}}(?P<each>{Q})"
    rf"|(?P<every>{Q}){_OTHER}{{0,50}}each){_OTHER}{{0,50}}?"
    rf"(?:(?P<over>{Q}){_OTHER}{{0,50}}(?:left|over|spare)\b|(?P<short>{Q})(?: [a-z]+)? (?:short"
    r"|too few)"
    r"|none (?:are |is )?left)"
)
_PEOPLE = regex(
    r"(?:多少|几)(?:[人名位]|个?(?:小朋友|同学|学生))"
    r"|how many (?:children|pupils|students|friends|people|kids)\b"
)


def surplus(question: Question) -> Candidate | None:
    reading = question.reading
    if len(reading.operands) not in (3, 4):
        return None
    ways = [
        m.groupdict()
        for m in (_CHINESE if reading.is_chinese else _ENGLISH).finditer(reading.words)
    ]
    used = [reading.masks[mask] for way in ways for mask in way.values() if mask]
    if len(ways) != 2 or len(used) != len(reading.operands):
        return None
    unit = reading.unit(used[0]) or ""
    if not all(same_unit(unit, reading.unit(operand) or unit) for operand in used):
        return None
    equations = [Equation(*(_all_of_them(way, reading) for way in ways))]
    people = solve_linear(equations)
    count = found(people["x"], equations)
    if count.value <= 0 or count.value.denominator > 1:
        return None
    if _PEOPLE.search(question.asked):
        return count
    is_things = same_unit(unit, question.wanted.unit or "") and "每" not in question.asked
    return found(substitute(equations[0].left, people), equations) if is_things else None


def _all_of_them(way: dict[str, str], reading: Reading) -> Expression:
    """How many things there are, for x people."""
    shared = Operation("*", reading.masks[way["each"] or way["every"]].leaf, Unknown())
    rest = way["over"] or way["short"]
    return (
        Operation("+" if way["over"] else "-", shared, reading.masks[rest].leaf) if rest else shared
    )


RULE = ExactRule(
    "surplus",
    surplus,
    {
        "分糖，每人分4颗多9颗，每人分5颗少6颗。有多少个小朋友？": "(9 + 6) / (5 - 4)",
        "If each child gets 3 nuts, 8 are left over. If each gets 5, we are 6 short. "
        "How many children are there?": "(8 + 6) / (5 - 3)",
        "分糖，每人分4颗多9人，每人分5颗少6颗。有多少颗糖？": None,
    },
)
