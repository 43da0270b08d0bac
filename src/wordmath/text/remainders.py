"""Questions for what a division leaves, and the division that such a story tells of."""

import re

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
    r"剩|余|多出|[至最]少要?(?:拿[走出]|去掉|取出|减)"
    r"|\b(?:left|remain\w*|spare|unused|change|wasted"
    r"|not (?:be |fit |go )?(?:in|on|into) an?|without an?)\b"
)
_IN_THE_LAST = regex(
    r"最后一[^,]{1,4}(?:多少|几)|\b(?:in|on|at) (?:the|his|her) (?:last|final|incomplete|partly)\b"
    r"|(?<=except one \. ).* that [a-z]+$"
)
_TO_FILL = regex(
    r"空|最后一.*[差缺再]|(?:再|[增添]加|添上).*(?:[正恰刚]好|满)|[至最]少要?再?加"
    r"|\b(?:empty|vacant|unfilled|(?:spare|free|unused) (?:seats|places|spaces|beds)"
    r"|(?:seats|places|spaces) .*(?:left|spare|free)"
    rf"|(?:more|extra) .*\b(?:another|for {Q} more|the (?:last|final|next)|fill (?:all|every)"
    r"|(?:complete|fill) (?:the|that|a) )"
    r"|(?:smallest|least) .*\badded)\b"
)
_GROUP_SIZE = regex(
    rf"{Q} to an? [a-z]+ \."
    rf"|\b(?:in|into) [a-z]+s of {Q}|\b(?:an?|each) [a-z]+ (?:holds|seats) {Q}"
)
_IS_NEEDED = regex(r"(?:\b(?:needs?|wants?|requires?|enough [a-z]+ for) |需要)$")
_LONG_DIVISION = regex(rf"(?:竖式|(?:long|short) division).*{Q} ?[/÷] ?{Q}")
_DIVISOR = regex(
    rf"平均[分放装][给成到在进]?(?:了)?(?P<a>{Q})|每(?P<b>{Q})[^,.]{{0,3}}[一分装扎放为编穿摆]"
    rf"|每[^,.天小分周月年]{{1,3}}(?:[装放坐分站扎用长要剪插穿]|需要)?(?P<c>{Q})|每[^,.天小分周月年][^,.]{{2,4}}[装放](?P<n>{Q})|(?P<d>{Q})[个人只支本枝朵][^,.]{{0,2}}一[组份盒袋束排盘]"
    r"|\b(?:equally|evenly) (?:as [a-z]+ can |as possible )?(?:between|among|amongst|into|with"
    rf"|onto|on|in) (?:[a-z]+ )?(?P<e>{Q})"
    rf"|\b(?:into|in|makes?|forms?)(?: equal)? [a-z]+s of (?P<f>{Q})|\b(?:each"
    r"|every) [a-z]+ (?:holds|gets|takes"
    rf"|needs|seats|has|is|uses|costs) (?:[$£] )?(?P<g>{Q})"
    rf"|(?P<h>{Q}) (?:[a-z]+ )?(?:(?:in|into|on|to) (?:each|every)|per|each)\b"
    rf"|(?:divisible by|multiple of) (?P<p>{Q})|(?P<q>{Q})的倍数|被(?P<r>{Q})整除"
    rf"|\binto (?P<o>{Q}) (?:- )?{UNIT_NAME} [a-z]+s\b"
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
    rf"|容量[是为]?(?P<s>{Q})|每天[^,]{{0,2}}(?P<m>{Q})"
)
"""It divides only where the question itself speaks of several groups."""
_AS_MANY = regex(r"\bas many [a-z ]*as (?:[a-z]+ (?:can|could)|possible)")
_COUNT_IS_IMPLIED = regex(
    r"周|星期|[一半两][天月个盒袋]后?[,.还]|一.[之以]?后|每(.).*了一\1"
    r"|\b(?:week|month|year|after)\b|\beach\b.*(?<!to) (?:buys|bought|makes|made|fills|filled) an? "
    r"[a-z]+ \.|\beach of (?:his|her|their) [a-z]+|\b(?:is|are) an? [a-z]+ and an? [a-z]+ \."
)
_IS_NO_AMOUNT = regex(r" (?:o ?'? ?clock|[ap]m|years? old)\b|[岁点号]")


def asks_for_remainder_alone(reading: Reading, asked: str) -> bool:
    if _IN_THE_LAST.search(asked) and (operands := division(reading, in_groups=True)):
        return operands[0].amount % operands[1].amount > 0
    if "change" in asked and not _AS_MANY.search(reading.words):
        return False
    is_left = _LEFT_OVER.search(asked) and (
        division(reading) or (re.search(r"\bfull\b|left over", asked) and tells_of_groups(reading))
    )
    return bool(_REMAINDER.search(asked) or is_left)


def asks_to_top_up(reading: Reading, asked: str) -> bool:
    """The empty seats of the last bus; or the spare cups, where 30 are needed from packs of 8."""
    fills = _TO_FILL.search(asked)
    if not fills and not _LEFT_OVER.search(asked) and " extra " not in asked:
        return False
    if not (operands := division(reading) or division(reading, in_groups=True)):
        return False
    amount, divisor = operands
    is_needed = _IS_NEEDED.search(reading.words, 0, reading.places[amount.start])
    return bool(fills or is_needed) and amount.amount % divisor.amount > 0


def tells_of_groups(reading: Reading) -> bool:
    """An amount, and the size of each of its groups; and nothing says that one group is taken."""
    if not _GROUP_SIZE.search(reading.words) or _COUNT_IS_IMPLIED.search(reading.words):
        return False
    return len(reading.operands) == 2 and division(reading, in_groups=True) is not None


def is_long_division(reading: Reading) -> bool:
    """Whole numbers, to be divided in columns, that leave something."""
    if len(reading.operands) != 2 or not _LONG_DIVISION.search(reading.words):
        return False
    amount, divisor = (operand.amount for operand in reading.operands)
    are_whole = all(operand.kind == "integer" for operand in reading.operands)
    return are_whole and amount > divisor > 0 and amount % divisor > 0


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
    if _IS_NO_AMOUNT.match(reading.words, reading.places[amount.start] + 1):
        return None
    own, other = reading.unit(amount) or "", reading.unit(divisor) or ""
    is_share = match.lastgroup in ("a", "e", "i")
    if (
        in_groups
        and not _AS_MANY.search(reading.words)
        and (is_share or len(match.re.findall(reading.words)) > 1)
    ):
        return None
    size = 1 if is_share else factor(other, own) or 1
    fits = is_share or not other or factor(own, other) or not (meanings(own) or meanings(other))
    is_plain = {amount.kind, divisor.kind} <= {"integer", "decimal"}
    return (
        (amount, divisor)
        if fits and is_plain and amount.amount > divisor.amount * size > 0
        else None
    )
