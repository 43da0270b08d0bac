"""The one table of units, in Chinese and English."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from wordmath.arithmetic.tree import Expression, Number, Operation
from wordmath.patterns import regex


class Unit(NamedTuple):
    kind: str
    """Units of one kind convert into each other."""
    size: int
    """In the kind's smallest unit. For an area or a volume, the side of that square or cube."""
    power: int = 1


def _metric(prefix: str, base: str) -> str:
    return f"{prefix}{base}er {prefix}{base}re"


_SIZES = {
    "length": {
        1: f"毫米 mm {_metric('milli', 'met')}",
        10: f"厘米 公分 cm {_metric('centi', 'met')}",
        100: f"分米 dm {_metric('deci', 'met')}",
        1000: f"米 公尺 m {_metric('', 'met')}",
        10**6: f"千米 公里 km {_metric('kilo', 'met')}",
    },
    "inches": {1: "英寸 inch in", 12: "英尺 foot feet ft", 36: "yard yd", 63360: "英里 mile mi"},
    "mass": {
        1: "毫克 mg milligram",
        1000: "克 g gram gramme",
        50_000: "两",
        500_000: "斤",
        10**6: "千克 公斤 kg kilo kilogram kilogramme",
        10**9: "吨 t tonne",
    },
    "ounces": {1: "盎司 ounce oz", 16: "磅 pound lb", 224: "stone", 32_000: "ton"},
    "cups": {1: "teaspoon tsp", 3: "tablespoon tbsp", 48: "cup", 96: "pint pt", 192: "quart qt",
             768: "加仑 gallon gal"},
    "time": {
        1: "秒 秒钟 second sec",
        60: "分钟 分 minute min",
        3600: "小时 时 钟头 hour hr h",
        86_400: "天 日 昼夜 day",
        604_800: "周 星期 week",
        1_209_600: "fortnight",
    },
    "months": {1: "个月 月 month", 3: "季度", 12: "年 year", 120: "decade",
               1200: "世纪 century centuries"},
    "yuan": {1: "分", 10: "角 毛", 100: "元 块 圆 块钱 yuan"},
    "dollars": {1: "美分 cent ¢ c penny pennies", 5: "nickel", 10: "dime",
                25: "quarter", 100: "美元 dollar $"},
    "sterling": {1: "p pence penny pennies", 100: "英镑 pound £"},
    "euros": {1: "cent", 100: "欧元 euro €"},
    "rupees": {1: "paisa paise", 100: "rupee rs ₹"},
    "degrees": {1: "度 摄氏度 degree °"},
    "age": {1: "岁 周岁"},
    **{name: {1: name} for name in "亩 里 尺 千瓦 千瓦时 倍 acre mph kph calorie watt".split()},
}  # fmt: skip
_POWERS_OF_LENGTH = {
    Unit("length", 10**5, 2): "公顷 hectare ha",
    Unit("length", 100, 3): f"升 公升 l {_metric('', 'lit')}",
    Unit("length", 10, 3): f"毫升 ml cc {_metric('milli', 'lit')}",
}
MONEY = frozenset({"yuan", "dollars", "sterling", "euros", "rupees"})


def _by_name() -> dict[str, list[Unit]]:
    units = {Unit(kind, size): names for kind, own in _SIZES.items() for size, names in own.items()}
    found = defaultdict(list)
    for unit, names in (units | _POWERS_OF_LENGTH).items():
        for name in names.split():
            found[name].append(unit)
    return dict(found)


_UNITS = _by_name()
_PREFIXES = {"平方": 2, "立方": 3, "square ": 2, "sq ": 2, "sq . ": 2, "cubic ": 3, "cu ": 3}
_PREFIX = "|".join(map(re.escape, _PREFIXES))
_NAMES = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_PLURAL = r"(?:(?<=[a-z]{2})(?<!in|ha)s|(?<=ch)es|(?<=min)s)?"
_EXPONENT = r"\ ?\^\ ?[23]|(?<=[mtn])[23]|[²³]|\ squared|\ cubed"
UNIT_NAME = f"(?:{_PREFIX})?(?:{_NAMES}){_PLURAL}(?:{_EXPONENT})?(?:(?<![a-z])|(?![a-z]))"
"""A pattern for any unit in lower case, such as `千克`, `square feet` or `cm^2`."""
_IN_CHINESE = "|".join(sorted((name for name in _UNITS if name > "〇"), key=len, reverse=True))
CHINESE_UNIT_NAME = (
    f"(?:平方|立方)?(?:{_IN_CHINESE})|(?:[kcdm]?m|[km]?g|ml|min|[thsl])(?:\\^?[23])?(?![a-z])"
)
"""A shorter pattern, for the units of Chinese text."""
_PARTS = regex(f"({_PREFIX})?({_NAMES}){_PLURAL}({_EXPONENT})?")


@lru_cache(maxsize=1024)
def meanings(name: str) -> tuple[Unit, ...]:
    """None for a word that is no unit, and two for such as 分 and "pound"."""
    if not (match := _PARTS.fullmatch(name.lower())):
        return ()
    prefix, base, exponent = match.groups()
    if not prefix and not exponent:
        return tuple(_UNITS[base])
    power = _PREFIXES[prefix] if prefix else 2 if exponent.endswith(("2", "²", "squared")) else 3
    lengths = [unit for unit in _UNITS[base] if unit.kind in ("length", "inches")]
    return tuple(unit._replace(power=power) for unit in lengths if unit.power == 1)


def factor(source: str, target: str) -> Fraction | None:
    """How many of `target` make one `source`, if they measure the same thing."""
    for first in meanings(source):
        for second in meanings(target):
            if (first.kind, first.power) == (second.kind, second.power):
                return Fraction(first.size, second.size) ** first.power
    return None


def scaled(tree: Expression, size: Fraction) -> Expression:
    """The tree times `size`, as school writes it: `400 / 1000`, and not `400 * 0.001`."""
    if size == 1:
        return tree
    return Operation("*" if size > 1 else "/", tree, Number(max(size, 1 / size)))


def converted(tree: Expression, unit: str | None, target: str | None) -> Expression | None:
    """None if the two units do not measure the same thing."""
    size = factor(unit or "", target or "")
    return scaled(tree, size) if size else None


def same_unit(first: str, second: str) -> bool:
    """Also for things that are counted: "box" and "boxes"."""
    return _singular(first) == _singular(second) or factor(first, second) == 1


def length_unit(name: str | None) -> Unit | None:
    """The unit, if it is one of length, area or volume."""
    return next((unit for unit in meanings(name or "") if unit.kind in ("length", "inches")), None)


def typeset_unit(name: str) -> str:
    """`cm²`, for the reader's `cm ^ 2` or `cm2`."""
    if not name.endswith(("2", "3")):
        return name
    return re.sub(r"(?<=[a-z]) ?\^? ?([23])$", lambda power: "²³"[int(power[1]) - 2], name)


def is_money(name: str) -> bool:
    return any(unit.kind in MONEY for unit in meanings(name))


def name_of(unit: Unit, chinese: bool) -> str | None:
    """Its usual Chinese name, or its first English one."""
    names = _POWERS_OF_LENGTH.get(unit) if unit.size > 1000 else None  # a hectare
    spellings = (names or _SIZES[unit.kind].get(unit.size, "")).split()
    name = next((name for name in spellings if name.isascii() != chinese), None)
    if name is None or names or unit.power == 1:
        return name
    return ("平方", "立方")[unit.power - 2] + name if chinese else name + "²³"[unit.power - 2]


def _singular(name: str) -> str:
    return re.sub("(?:ies|ie|y|es|e|s)$", "", name) if len(name) > 2 else name
