"""What a shop's offer or a tariff comes to: a rebate, some for free, or a fee and a rate."""

from fractions import Fraction

from wordmath.arithmetic.tree import Expression, Number, Operation, evaluate
from wordmath.arithmetic.units import converted, is_money, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import ANY_CHINESE_UNIT as UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Reading

_REBATE = regex(
    rf"(?P<each>每)?满(?P<least>{Q})元?,?(?:就|可|立)?(?:减|优惠|返还?现金)(?P<off>{Q})"
)
_FEE = regex(r"月租|[年会卡运]费|另[收加付]|办卡|\b(?:plus|fee|to join|membership|delivery)\b")
_TIERS = regex(
    r"起步|超[过出]|以内|免|含|折|\b(?:first|after|includ\w+|free|off|extra|additional)\b"
)
_FREE = regex(
    rf"(?:买|buy )(?P<paid>{Q}|一)(?:{UNIT})?(?: ?,| and)?(?:赠?送| get )(?P<free>{Q}|一)"
)


def price_with_fee(reading: Reading) -> Expression | None:
    """ "£3 plus £2 a mile", for 10 miles."""
    prices = [o for o in reading.operands if is_money(reading.unit(o) or "")]
    counts = [o for o in reading.operands if o not in prices and not o.ordinal and reading.unit(o)]
    if (
        len(prices) != 2
        or len(counts) != 1
        or not _FEE.search(reading.words)
        or _TIERS.search(reading.words)
    ):
        return None
    unit = reading.unit(counts[0]) or ""
    rates = [o for o in prices if same_unit(reading.per(o) or "", unit)]
    if len(rates) != 1 or any(o.kind == "percent" for o in reading.operands):
        return None
    fee = next(o for o in prices if o is not rates[0])
    size = converted(rates[0].tree, reading.unit(rates[0]), reading.unit(fee))
    is_once = reading.per(fee) is None or reading.per(fee) == reading.per(counts[0])
    return (
        Operation("+", fee.tree, Operation("*", size, counts[0].tree)) if size and is_once else None
    )


def price_with_offer(reading: Reading) -> Expression | None:
    """One price, perhaps a count, and 满100元减20元 or "buy 3, get 1 free"."""
    offer = _REBATE.search(reading.words) or _FREE.search(reading.words)
    if not offer:
        return None
    rest = [o for o in reading.operands if o not in reading.operands_in(offer[0]) and not o.ordinal]
    prices = [o.tree for o in rest if is_money(reading.unit(o) or "")]
    counts = [o.tree for o in rest if not is_money(reading.unit(o) or "")]
    is_for_one = not counts or any(reading.per(o) is not None for o in rest)
    if (
        len(prices) != 1
        or len(counts) > 1
        or not is_for_one
        or any(o.kind == "percent" for o in rest)
    ):
        return None

    def number(name: str) -> Expression:
        return Number(Fraction(1)) if offer[name] == "一" else reading.masks[offer[name]].tree

    if offer.re.groupindex.get("free"):
        group = evaluate(number("paid")) + evaluate(number("free"))
        if not counts or not group or evaluate(counts[0]) % group > evaluate(number("paid")):
            return None
        free = Operation("*", number("free"), Number(Fraction(evaluate(counts[0]) // group)))
        return Operation("*", prices[0], Operation("-", counts[0], free))
    total = Operation("*", prices[0], counts[0]) if counts else prices[0]
    times = evaluate(total) // (evaluate(number("least")) or 1)
    if times > 1 and offer["each"]:
        return Operation("-", total, Operation("*", number("off"), Number(Fraction(times))))
    return Operation("-", total, number("off")) if times else total
