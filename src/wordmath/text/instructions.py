"""Instructions about the answer's form. They are taken out of the text that a model reads."""

import re
from dataclasses import dataclass
from fractions import Fraction

from wordmath.arithmetic.rounding import Direction

_COUNTS = {
    **dict(zip("一二三四五六", range(1, 7), strict=True)),
    **dict(zip("one two three four five six".split(), range(1, 7), strict=True)),
    "两": 2,
}
_POWERS = {
    **{"个": 0, "十": 1, "百": 2, "千": 3, "万": 4, "亿": 8, "十分": -1, "百分": -2, "千分": -3},
    **{"ten": 1, "hundred": 2, "thousand": 3, "million": 6},
    **{"tenth": -1, "hundredth": -2, "thousandth": -3},
}
_UNIT = r"(?:平方|立方)?[千分厘毫]?米|[千毫]?克|毫?升|[吨元角分秒]钟?|小时|[a-z]{1,2}(?:\^[23])?|%"
_CHINESE = re.compile(
    rf"""(?:\(\ *)?[请把将]?(?:最后的?|计算的?)?(?:得数|结果|答案|商)?
        (?P<percent>百分号前面?(?:的数)?)?
        [请要均]?(?:用?[“"]?(?:四舍五入|进一|去尾)法?[”"]?法?[，,]?)?
        (?:保留到?|精确[到至]|(?<=四舍五入)到|取(?=整))
        (?:(?:小数点后面?)?第?(?P<places>[1-6一二两三四五六])位(?:小数|(?!有效|[一-鿿]))
          |整?(?P<power>[十百千]分|[个十百千万亿])位
          |整(?:(?P<whole>[十百万]|千(?![克米]))|(?=数|(?:{_UNIT})|[)。.，,]|$))(?P<whole_unit>{_UNIT})?数?
          |(?<=[到至])(?P<step>0\.0{{0,5}}1|10{{0,6}})?\ ?(?P<unit>{_UNIT})?
           (?<![到至\ ])(?![\d.]\d*\d)
        )[。.]?\ *\)?""",
    re.VERBOSE,
)
_ENGLISH = re.compile(
    r"""(?:[(,]\ *)?\b(?:(?:please\ )?(?:round(?:ed|ing)?|give|express|write|answer|correct)
            (?:\ (?:off|up|down|it|your|the|final|answer|result))*\ )?
        to\ (?:(?P<places>[1-6]|one|two|three|four|five|six)\ (?:decimal\ places?|decimals|d\.?p\b)
          |(?:the\ )?nearest\ (?:whole\ )?
           (?:(?P<power>tenth|hundredth|thousandth|ten|hundred|thousand|million)\b
                (?:\ of\ an?\ [a-z]+)?
             |(?P<step>0\.0{0,5}1|10{0,6})\b
             |(?!half|quarter|five)(?P<unit>[a-z]+)))
        (?:,?\ if\ (?:necessary|needed))?\ *\)?""",
    re.VERBOSE | re.IGNORECASE,
)
_METHODS: dict[Direction, str] = {
    "up": r"进一|(?i:\bup\b)",
    "down": r"去尾|(?i:\bdown\b)",
    "nearest": "四舍五入",
}
_REMAINDER = re.compile(
    r"""(?:多少|几)[^，,。.?;]{0,12}
        (?P<zh>[，,?;]\ *(?:\(2\))?还?(?:剩下?|剩?余下?|余数[是为]?|多出?|找回)
            (?:多少|几)(?!分之)[^，,。.?;\d]{0,5})
        [。.?\ ]*$
      | \bhow\ many\b[^.?]{1,120}?
        (?P<en>(?:[,?]\ *|,?\ and\ )(?:and\ )?how\ (?:many|much)\ (?:[a-z]+\ ){0,5}
            (?:left(?:\ ?over)?|remain(?:s|ing)?))
        [.?\ ]*$""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Instructions:
    step: Fraction | None = None
    """What the answer is to be a multiple of: 1/100 for 保留两位小数."""
    unit: str | None = None
    """The step's unit, where one is named: `cent`, or `%` for 百分号前."""
    direction: Direction | None = None
    remainder: bool = False
    """A second question asks what is left over."""
    tenths: str | None = None
    """折 or 成, where a share is asked for in tenths. Models read that as 百分之几."""


def take_instructions(text: str) -> tuple[str, Instructions]:
    """Normalized text with its instructions blanked, and what they say."""
    step = unit = direction = None
    if match := _CHINESE.search(text) or _ENGLISH.search(text):
        parts = {name: part.lower() for name, part in match.groupdict().items() if part}
        step = _step(parts)
        unit = "%" if "percent" in parts else parts.get("unit") or parts.get("whole_unit")
        direction = next((d for d, words in _METHODS.items() if re.search(words, match[0])), None)
        text = _blanked(text, *match.span())
    if second := _REMAINDER.search(text):
        text = _blanked(text, *second.span(second.lastgroup or 0))
    tenths = re.search("(?:几|多少)(折|成(?![功为本]))", text)
    return text, Instructions(step, unit, direction, bool(second), tenths[1] if tenths else None)


def _step(parts: dict[str, str]) -> Fraction:
    if places := parts.get("places"):
        return Fraction(1, 10 ** (_COUNTS.get(places) or int(places)))
    if power := parts.get("power") or parts.get("whole"):
        return Fraction(10) ** _POWERS[power]
    return Fraction(parts.get("step", 1))


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]
