"""Questions for what a division leaves, and the division that such a story tells of."""

from wordmath.arithmetic.units import factor, meanings
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

_REMAINDER = regex(
    rf"余数[是为]?(?:多少|几)|求余数|余(?:多少|几)$|\bthe remainder(?: when| if| of {Q}|$)"
)
_LEFT_OVER = regex(r"剩|余|多出|\b(?:left|remain\w*)\b")
_DIVISOR = regex(
    rf"平均[分放装][给成到在进]?(?:了)?(?P<a>{Q})|每(?P<b>{Q})[^,.]{{0,3}}[一分装扎放为编穿摆]"
    rf"|每[^,.天小分周月年]{{1,3}}(?:[装放坐分站扎用长要剪插穿]|需要)?(?P<c>{Q})|(?P<d>{Q})[个人只支本枝朵][^,.]{{0,2}}一[组份盒袋束排盘]"
    rf"|\b(?:equally|evenly) (?:between|among|amongst|into|with|onto|on|in) (?:[a-z]+ )?(?P<e>{Q})"
    rf"|\b(?:into|in|makes?) [a-z]+s of (?P<f>{Q})|\b(?:each|every) [a-z]+ (?:holds|gets|takes"
    rf"|needs|seats|has|is|uses|costs) (?:[$£] )?(?P<g>{Q})"
    rf"|(?P<h>{Q}) (?:[a-z]+ )?(?:(?:in|into|on|to) (?:each|every)|per|each)\b"
    rf"|\bas many (?P<j>{Q})[a-z -]+ as (?:[a-z]+ can|possible)"
    rf"|(?P<i>{Q}) [a-z]+ share (?={Q}[a-z ]+ (?:equally|evenly))"
)
_COUNT_IS_IMPLIED = regex(r"周|星期|[一半两][天月个盒袋]后?[,.还]|\b(?:week|month|year|after)\b")


def asks_for_remainder_alone(reading: Reading, asked: str) -> bool:
    return bool(_REMAINDER.search(asked) or (_LEFT_OVER.search(asked) and division(reading)))


def division(reading: Reading) -> tuple[Operand, Operand] | None:
    """The amount and what divides it, where they are all that the story has."""
    if len(reading.operands) != 2 or _COUNT_IS_IMPLIED.search(reading.words):
        return None
    if not (match := _DIVISOR.search(reading.words)):
        return None
    divisor = reading.masks[match[match.lastgroup or 0]]
    (amount,) = (operand for operand in reading.operands if operand is not divisor)
    own, other = reading.unit(amount) or "", reading.unit(divisor) or ""
    is_share = match.lastgroup in ("a", "e", "i")
    size = 1 if is_share else factor(other, own) or 1
    fits = is_share or factor(own, other) or not (meanings(own) or meanings(other))
    is_plain = {amount.kind, divisor.kind} <= {"integer", "decimal"}
    return (
        (amount, divisor)
        if fits and is_plain and amount.amount > divisor.amount * size > 0
        else None
    )
