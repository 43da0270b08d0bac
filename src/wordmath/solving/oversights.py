"""What a story says without a number, and a model's expression passes over."""

from fractions import Fraction
from itertools import combinations

from wordmath import reasons
from wordmath.arithmetic.tree import Expression, Number, evaluate, leaves, operations, signed_terms
from wordmath.arithmetic.units import is_money
from wordmath.patterns import regex
from wordmath.reasons import Reason
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_ONE = f"(?:one|{Q})"
_PACK = "[盒箱包袋桶罐捆卷]"
_WHOLE_PACKS = f"(?=.*(?:[至最]少|[整满]的?{_PACK}))"
_PACK_SIZE = regex(
    rf"[坐乘住载]客?({Q})[人名位个]"
    rf"|[每一]{_PACK}[^,.]{{0,6}}?({Q})(?!元){_WHOLE_PACKS}"
    rf"|每({Q})[^,.]{{1,3}}一{_PACK}{_WHOLE_PACKS}"
    rf"|\b(?:sold|sells [a-z ]{{1,24}}|comes?|bought)(?: only)? in (?:[a-z]+s of )?({Q})"
    rf"|\b(?:holds?|seats?|carry|carries|sleeps?|covers?|serves|feeds)(?: up to)? ({Q})"
)
_PART_COSTS_A_WHOLE = regex(
    r"不[足满够到][^.]{1,10}按|\b(?:or (?:any )?(?:part|fraction)|(?:each|every|per) started)\b"
)
_BOTH_SIDES = regex(
    rf"^(?=.*(?:正反(?:{Q}个?)?面|正面[和与、][反背]面|双面(?!胶)"
    r"|\b(?:both (?:sides|faces)|front and (?:the )?back|double (?:- )?sided)\b))"
    r".*(?:[刷涂漆写印贴铺]|面积|\b(?:paint|varnish|print|cover|wr[io]t|fenc|plant|area))"
)
_EACH_OF_A_PAIR = regex(rf"{Q}双.*每只|{Q} pairs of ([a-z]+)s\b.* (?:each|every|per) \1\b")
_ASKS_FOR_ONE = regex(rf"[每一单]个?[面侧只]|(?:\b(?:each|per|a)|{_ONE}) (?:side|face)\b")
_COUNTS_BOTH_ENDS = regex(
    rf"\b(?:cuts?|saw[ens]?d?)\b[a-z ]* into {Q} (?:equal )?pieces\b.* (?:(?:each|per) cut|cuts)\b"
    rf"|\bfrom page {Q} (?:to|through) (?:page )?{Q}|\bstrikes {Q} (?:times )?in\b"
)
_ALL_AT_ONCE = regex(
    r"(?:同时|一起)[煮蒸点唱].*(?:几|多少)个?(?:分钟|小?时)$"
    r"|^(?=.*\b(?:boil|burn|sings?\b|dry)).* how (?:long|many (?:minutes|hours))\b.*"
    r"\b(?:at the same time|at once|together)\b"
)
_FENCED_IN_PART = regex(
    r"^(?=.*(?:篱笆|栅栏|[护围]栏|\bfenc)).*(?:(?<!不)(?:[靠沿][着一面堵]*围?[墙河]|利用[^,.]{0,3}墙)"
    r"|\b(?:against|along) (?:[a-z']+ ){1,3}(?:wall|barn|house|river|hedge|building|shed)"
    rf"|\b(?:on|along|only|other|remaining) {_ONE} sides?\b|\bno fenc"
    rf"|{_ONE} (?:(?:of (?:its|the) )?(?:long|short)(?:er)? side|side is an? (?:[a-z]+ )?wall))"
)


def oversight(tree: Expression, question: Question) -> Reason | None:
    reading = question.reading
    if _pays_for_a_part(tree, reading):
        return reasons.PAYS_FOR_A_PART
    is_twofold = _BOTH_SIDES.search(reading.words) or _EACH_OF_A_PAIR.search(reading.words)
    if is_twofold and not _ASKS_FOR_ONE.search(question.asked) and _never_doubles(tree, reading):
        return reasons.ONE_OF_TWO
    if _COUNTS_BOTH_ENDS.search(reading.words) and not _has_a_one(tree):
        return reasons.OFF_BY_ONE
    if _ALL_AT_ONCE.search(reading.words) and _only_scales(tree):
        return reasons.ONE_AFTER_ANOTHER
    if _FENCED_IN_PART.search(reading.words) and _goes_round_four_sides(tree, reading):
        return reasons.FENCES_THE_WALL
    return None


def _pays_for_a_part(tree: Expression, reading: Reading) -> bool:
    """45 people in boats for 6 pay for 8 boats, and not for 7.5."""
    sizes = {reading.masks[m[m.lastindex or 0]].start for m in _PACK_SIZE.finditer(reading.words)}
    is_rounded_up = _PART_COSTS_A_WHOLE.search(reading.words)
    if not sizes and not is_rounded_up:
        return False
    prices = {o.start for o in reading.operands if is_money(reading.unit(o) or "")}
    for step in operations(tree):
        bought, is_priced, is_in_packs = Fraction(1), False, False
        for part, power in signed_terms(step, "*/"):
            start = part.start if isinstance(part, Number) else None
            if start in prices and power > 0:
                is_priced = True
            else:
                bought *= evaluate(part) ** power
                is_in_packs = is_in_packs or (start in sizes and power < 0)
        if is_priced and bought % 1 and (is_rounded_up or (is_in_packs and bought > 1)):
            return True
    return False


def _never_doubles(tree: Expression, reading: Reading) -> bool:
    """A 2 in digits is a measurement, as in a door 2 m tall, and doubles nothing."""
    measurements = {o.start for o in reading.operands if o.text[0].isdigit()}
    return _multiplies(tree) and not any(
        isinstance(part, Number) and part.value == 2 and part.start not in measurements
        for step in operations(tree)
        for part, power in signed_terms(step, "*/")
        if power > 0
    )


def _goes_round_four_sides(tree: Expression, reading: Reading) -> bool:
    if any(o.amount == 4 and reading.unit(o) == "sides" for o in reading.operands):
        return False  # as the story asks
    lengths = [leaf.value for leaf in leaves(tree) if leaf.start is not None]
    all_four = {2 * (length + width) for length, width in combinations(lengths, 2)}
    all_four |= {4 * side for side in lengths} | {fence / 4 for fence in lengths}
    short_steps = (step for step in operations(tree) if len(list(leaves(step))) <= 4)
    return any(evaluate(step) in all_four for step in short_steps)


def _has_a_one(tree: Expression) -> bool:
    return any(leaf.value == 1 for leaf in leaves(tree))


def _only_scales(tree: Expression) -> bool:
    """A product and no more. Rates of work, which rightly add up, make none."""
    factors = signed_terms(tree, "*/")
    return _multiplies(tree) and all(isinstance(part, Number) for part, _ in factors)


def _multiplies(tree: Expression) -> bool:
    return any(step.operator in "*/" for step in operations(tree))
