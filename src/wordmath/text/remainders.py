"""Questions for what a division leaves, and the division that such a story tells of."""

from wordmath.arithmetic.units import UNIT_NAME, factor, meanings
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

_REMAINDER = regex(
    r"余数[是为]?(?:多少|几)|求余数|余(?:多少|几)$|\bwhat remainder\b|\bleft over (?:when"
    r"|if) .*\bdivid|\bthe remainder(?: when| if"
    rf"| of {Q}|$)"
)
_LEFT_OVER = regex(
    r"剩|余|多出|\b(?:left|remain\w*|spare|not (?:be |fit )?(?:in|on|into) an?|without an?)\b"
)
_IN_THE_LAST = regex(
    r"最后一[^,]{1,4}(?:多少|几)|\b(?:in|on|at) (?:the|his|her) (?:last|final|incomplete|partly)\b"
    r"|(?<=except one \. ).* that [a-z]+$"
)
_DIVISOR = regex(
    rf"平均[分放装][给成到在进]?(?:了)?(?P<a>{Q})|每(?P<b>{Q})[^,.]{{0,3}}[一分装扎放为编穿摆]"
    rf"|每[^,.天小分周月年]{{1,3}}(?:[装放坐分站扎用长要剪插穿]|需要)?(?P<c>{Q})|每[^,.天小分周月年][^,.]{{2,4}}[装放](?P<n>{Q})|(?P<d>{Q})[个人只支本枝朵][^,.]{{0,2}}一[组份盒袋束排盘]"
    r"|\b(?:equally|evenly) (?:as [a-z]+ can |as possible )?(?:between|among|amongst|into|with"
    rf"|onto|on|in) (?:[a-z]+ )?(?P<e>{Q})"
    rf"|\b(?:into|in|makes?|forms?)(?: equal)? [a-z]+s of (?P<f>{Q})|\b(?:each"
    r"|every) [a-z]+ (?:holds|gets|takes"
    rf"|needs|seats|has|is|uses|costs) (?:[$£] )?(?P<g>{Q})"
    rf"|(?P<h>{Q}) (?:[a-z]+ )?(?:(?:in|into|on|to) (?:each|every)|per|each)\b"
    rf"|\bas many (?P<j>{Q})[a-z -]+ as (?:[a-z]+ can|possible)"
    rf"|(?P<i>{Q}) [a-z]+ (?:share|divide|split) (?={Q}[a-z ]+ (?:equally|evenly))"
)
_CAPACITY = regex(
    r"\b(?:holds?|seats?|fits?|carry|carries|covers?|takes?|needs|uses|using|sleeps?|contains"
    r"|room for"
    rf"|[a-z]+s of)(?: up to| at most| only)? (?P<k>{Q})(?=[^.]* \. )"
    rf"|(?P<l>{Q}) (?:- )?(?:[a-z]+ (?:- )?)?(?:long )?(?:at a time|to an? [a-z]+|pieces|lengths"
    r"|an? (?:day"
    r"|night))\b"
    rf"|\binto (?P<o>{Q}) (?:- )?{UNIT_NAME} [a-z]+s\b|每天[^,]{{0,2}}(?P<m>{Q})"
)
"""It divides only where the question itself speaks of several groups."""
_AS_MANY = regex(r"\bas many [a-z ]+ as (?:[a-z]+ (?:can|could)|possible)")
_COUNT_IS_IMPLIED = regex(
    r"周|星期|[一半两][天月个盒袋]后?[,.还]|一.[之以]?后|\b(?:week|month|year|after)\b"
)


def asks_for_remainder_alone(reading: Reading, asked: str) -> bool:
    if _IN_THE_LAST.search(asked) and (operands := division(reading, in_groups=True)):
        return operands[0].amount % operands[1].amount > 0
    return bool(_REMAINDER.search(asked) or (_LEFT_OVER.search(asked) and division(reading)))


def division(reading: Reading, in_groups: bool = False) -> tuple[Operand, Operand] | None:
    """The amount and what divides it, where they are all that the story has.

    With `in_groups`, the question shows that the amount is put into groups of one size.
    """
    operands = [operand for operand in reading.operands if operand.text.lower() != "one"]
    if len(operands) != 2 or not (in_groups or len(reading.operands) == 2):
        return None
    if not in_groups and _COUNT_IS_IMPLIED.search(reading.words):
        return None
    in_groups = in_groups or bool(_AS_MANY.search(reading.words))
    match = _DIVISOR.search(reading.words) or (in_groups and _CAPACITY.search(reading.words))
    if not match or (divisor := reading.masks[match[match.lastgroup or 0]]) not in operands:
        return None
    (amount,) = (operand for operand in operands if operand is not divisor)
    own, other = reading.unit(amount) or "", reading.unit(divisor) or ""
    is_share = match.lastgroup in ("a", "e", "i")
    if (
        in_groups
        and not _AS_MANY.search(reading.words)
        and (is_share or len(match.re.findall(reading.words)) > 1)
    ):
        return None
    size = 1 if is_share else factor(other, own) or 1
    fits = is_share or factor(own, other) or not (meanings(own) or meanings(other))
    is_plain = {amount.kind, divisor.kind} <= {"integer", "decimal"}
    return (
        (amount, divisor)
        if fits and is_plain and amount.amount > divisor.amount * size > 0
        else None
    )
