"""Plain reasons not to trust an answer, however sure its proposer is."""

import re
from collections.abc import Container, Sequence

from wordmath import reasons
from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.tree import Number, Operation, evaluate, leaves, operations
from wordmath.arithmetic.units import factor, meanings
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.reasons import Reason
from wordmath.solving.finishing import finish
from wordmath.solving.oversights import oversight
from wordmath.solving.rules.units import SURE_FACTORS
from wordmath.text.gaps import ANY_KIND
from wordmath.text.measures import PLURAL
from wordmath.text.problem import Problem, Question
from wordmath.text.remainders import tells_of_groups
from wordmath.text.totals import is_close

_RADIUS = regex(r"[半直]径|\b(?:radius|diameter)\b")
_NEEDS_PI = regex(
    r"[面体容]积|周长|[平立]方|(?:多少|几)[圈周]"
    r"|\b(?:area|volume|circumference|perimeter|turns|revolutions|how far)\b"
)
_HOW_MANY_OF_THEM = regex(r"\bhow many (?:are|is|were|go|do|does|did|will)\b")
_ASKS_FOR_THINGS = regex(r"\bhow many (?:more |fewer )?([a-z]+)")
_ASKS_FOR_ALL = regex(r"\b(?:all|altogether|together|total|combined|both|now|left|rest)\b")
_SHARED_OUT = regex("平均[分放装]|分给")
_CANCELS_PI = regex(r"[倍比]|分之|方[形体]|\b(?:times|ratio|fraction|percent|square of|rectang)")


def objection(candidates: Sequence[Candidate], question: Question) -> Reason | None:
    """To the first of the candidates."""
    best, wanted = candidates[0], question.wanted
    is_doubted = best.source != "rule" or question.doubt == reasons.CONTRADICTORY
    if reason := question.obstacle or (question.doubt if is_doubted else None):
        return reason
    if wanted.remainder and not (isinstance(best.tree, Operation) and best.tree.operator == "/"):
        return reasons.NO_DIVISION
    if question.calculation and best.value != evaluate(question.calculation):
        return reasons.UNREAD_FORM
    likeliest = max(candidates, key=lambda candidate: candidate.probability)
    for candidate in (best, likeliest) if likeliest.probability > 0.8 else (best,):
        answer = finish(candidate, question).answer
        if wanted.is_whole and answer.denominator > 1:
            return reasons.SPLIT_COUNT
        if answer < 0 and not question.allows_negative:
            return reasons.IMPOSSIBLE
    used = {leaf.start for leaf in leaves(best.tree)}
    if used & question.vague:
        return reasons.VAGUE
    if used & question.excluded and all(node.operator != "-" for node in operations(best.tree)):
        return reasons.USES_EXCLUDED
    if best.source == "model" and _drops_a_unit(best, question, used):
        return reasons.UNREAD_NOTATION
    if best.source == "model" and _forgets_pi(best, question):
        return reasons.LACKS_PI
    if best.source == "model" and _counts_other_things(best, question, used):
        return reasons.MISSING_NUMBER
    if best.source == "model" and (reason := oversight(best.tree, question)):
        return reason
    if _is_unrounded_count(best, question):
        return reasons.UNROUNDED_COUNT
    if best.source != "rule" and _is_echo(best, question):
        return reasons.NOT_ARITHMETIC
    if best.source == "model" and _takes_one_group(best, question):
        return reasons.UNREAD_FORM
    if _misses_the_limit(best, question, used):
        return reasons.UNREAD_FORM
    if question.stated and best.value != question.stated.amount:
        return reasons.IGNORES_STATED
    return None


def _misses_the_limit(candidate: Candidate, question: Question, used: set[int | None]) -> bool:
    """A total that leaves a number out, or a model's that is nowhere near, is of something else."""
    claim = question.claim
    if not claim or claim.holds_if == "equal" or claim.verdict is not None:
        return False
    counted = {o.start for o in question.reading.operands if o.text.isdigit() and not o.ordinal}
    limit = claim.operand.amount * (factor(claim.unit, question.wanted.unit or "") or 1)
    is_far = candidate.source == "model" and not is_close(candidate.value, limit)
    return is_far or bool(counted - used - {claim.operand.start})


def _counts_other_things(candidate: Candidate, question: Question, used: set[int | None]) -> bool:
    """Cows and hens add up to no eggs, which the story never speaks of."""
    reading, found = question.reading, _ASKS_FOR_THINGS.search(question.asked)
    if not found or any(step.operator not in "+-" for step in operations(candidate.tree)):
        return False
    if not PLURAL.fullmatch(kind := found[1]) or meanings(kind) or ANY_KIND.search(kind):
        return False
    is_told = reading.words.count(kind[: max(len(kind) - 3, 3)]) > 1
    are_named = all(reading.unit(o) for o in reading.operands if o.start in used)
    return are_named and not is_told and not _ASKS_FOR_ALL.search(reading.words)


def _takes_one_group(candidate: Candidate, question: Question) -> bool:
    """190 books in packs of 25 are no reason for 190 - 25."""
    tree = candidate.tree
    is_difference = isinstance(tree, Operation) and tree.operator == "-"
    return is_difference and len(list(leaves(tree))) == 2 and tells_of_groups(question.reading)


def _forgets_pi(candidate: Candidate, question: Question) -> bool:
    """A radius or a diameter gives no area, volume or way round without it."""
    if not _NEEDS_PI.search(question.asked) or not _RADIUS.search(question.reading.words):
        return False
    values = {leaf.value for leaf in leaves(candidate.tree)}
    return question.wanted.pi not in values and not _CANCELS_PI.search(question.reading.words)


def _is_unrounded_count(candidate: Candidate, question: Question) -> bool:
    """100 pages at 14 a day take 8 days, or fill 7; hardly ever is 50/7 what is wanted."""
    wanted, tree = question.wanted, candidate.tree
    if wanted.rounding or wanted.remainder or wanted.form:
        return False
    reading = question.reading
    is_measured = any(meanings(reading.unit(operand) or "") for operand in reading.operands)
    if not wanted.is_count and (is_measured or not _HOW_MANY_OF_THEM.search(question.asked)):
        return False
    if not isinstance(tree, Operation) or not isinstance(tree.right, Number):
        return False
    are_whole = all(operand.kind == "integer" for operand in reading.operands)
    if not are_whole or candidate.value < 1 or candidate.value.denominator == 1:
        return False
    if wanted.is_count and _SHARED_OUT.search(reading.words):
        return True
    if re.search(r"平均|每|\b(?:average|mean|per)\b", question.asked):
        return False
    return decimal(candidate.value) is None or bool(re.search(r"\beach\b", question.asked))


def _is_echo(candidate: Candidate, question: Question) -> bool:
    """The answer is only the text's one number again."""
    only, *others = question.reading.operands
    is_repeated = isinstance(candidate.tree, Number) and not others
    return is_repeated and not re.search("[a-z打]", only.text) and not question.stated


def _drops_a_unit(candidate: Candidate, question: Question, used: Container[int | None]) -> bool:
    """半小时 or 1吨, among other units, is left out, and no constant stands for it.

    Any constant may stand for a half, but only a factor of conversion for a whole unit.
    """
    constants = {leaf.value for leaf in leaves(candidate.tree) if leaf.start is None}
    return any(
        operand.amount <= 1
        and operand.start in question.conversions
        and operand.start not in used
        and not (constants if operand.amount < 1 else constants & SURE_FACTORS)
        for operand in question.joined.operands
    )


def ignores_its_question(problem: Problem, chosen: Sequence[Candidate], part: int) -> bool:
    """A model that gives two parts one expression has not read at least one of them."""
    own = chosen[part]
    if own.source != "model" or problem.contest:
        return False
    wanted = problem.questions[part].wanted
    return any(
        other is not own and other.tree == own.tree and question.wanted.rounding == wanted.rounding
        for other, question in zip(chosen, problem.questions, strict=True)
    )
