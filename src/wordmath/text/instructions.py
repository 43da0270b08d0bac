"""Instructions about the answer's form. They are taken out of the text that a model reads."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from wordmath.arithmetic.rounding import Direction
from wordmath.patterns import regex
from wordmath.text.passage import Passage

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
_CHINESE = regex(
    rf"""(?:\(\ *)?[请把将]?(?:最后的?|计算的?)?(?:得数|结果|答案|商)?
        (?P<percent>百分号前面?(?:的数)?)?
        [请要均]?(?:用?[“"]?(?:四舍五入|进一|去尾)法?[”"]?法?[，,]?)?
        (?:保留到?|精确[到至]|(?<=四舍五入)到|取(?=整))
        (?:(?:小数点后面?)?第?(?P<places>[1-6一二两三四五六])位(?:小数|(?!有效|[一-鿿]))
          |整?(?P<power>[十百千]分|[个十百千万亿])位
          |整(?:(?P<whole>[十百万]|千(?![克米]))|(?=数|(?:{_UNIT})|[)。.，,]|$))(?P<whole_unit>{_UNIT})?数?
          |(?<=[到至])(?P<step>0\.0{{0,5}}1|10{{0,6}})?\ ?(?P<unit>{_UNIT})?
           (?<![到至\ ])(?![\d.]\d*\d)
        )(?:[。.]?\ *\))?""",
    re.VERBOSE,
)
_ENGLISH = regex(
    r"""(?:[(,]\ *)?\b(?:(?:please\ )?(?:round(?:ed|ing)?|give|express|write|answer|correct)
            (?:\ (?:off|up|down|it|your|the|final|answer|result|correct|rounded))*\ )?
        to\ (?:(?P<places>[1-6]|one|two|three|four|five|six)\ (?:decimal\ places?|decimals|d\.?p\b)
          |(?:the\ )?nearest\ (?:whole\ )?
           (?:(?P<power>tenth|hundredth|thousandth|ten|hundred|thousand|million)\b
                (?:\ of\ an?\ [a-z]+)?
             |(?P<step>0\.0{0,5}1|10{0,6}|50?(?=\ ?[.?]?$))\b
             |(?!half|quarter|five)(?P<unit>[a-z]+)))
        (?:,?\ if\ (?:necessary|needed))?(?:\.?\ *\))?""",
    re.VERBOSE | re.IGNORECASE,
)
_METHODS: dict[Direction, str] = {
    "up": r"进一|(?i:\bup\b)",
    "down": r"去尾|(?i:\bdown\b)",
    "nearest": "四舍五入",
}
_OMITTED = regex('[,，]?省略[“"]?(?P<power>[十百千万亿])[”"]?位?后面的尾数')
_PI = regex(
    r"""(?:\(\ *)?(?:(?:其中|本题中?|计算时|取|[Uu]se|[Uu]sing|[Tt]ake|[Tt]aking|[Aa]ssume
          |[Ll]et)\ *)?
        (?:(?:圆周率\ *π?|π|\b[Pp]i\b)\ *(?:的?值)?\ *(?:取值?为?|[=≈]|按|约?为|约?等于|as|to\ be
          |is)\ *
            (?P<value>3(?:\.\d{1,8})?|\(?22/7\)?)(?![\d/])(?:\ *计算)?
          |(?P<first>3(?:\.\d{1,8})?|\(?22/7\)?)\ (?:for|as)\ (?:the\ value\ of\ )?(?:π|pi\b)
          |(?:(?<=se\ )|(?<=sing\ ))(?P<bare>3\.14\d{0,6}|22/7)(?=[,)]|\.(?!\d)))
        (?:[。.]?\ *\))?""",
    re.VERBOSE,
)
_KEEP_PI = regex(
    r"""(?:\(\ *)?(?:(?:结果|得数|答案)?[请可]?(?:\bas\ a\ multiple\ of\ (?:π|pi\b)|用\ *π\ *表示
          |\b(?:give|write|express)\ (?:your|the)\ answer\ (?:using|with)\ (?:π|pi\b)(?=\ ?\.|$)
          |(?:leav(?:e|ing)|keep(?:ing)?)\ (?:π|pi)\ in\ (?:your|the)\ answer
          |保留\ *π|用含?有?\ *π\ *的?(?:式子|代数式)?表示)
          |(?:\b(?:leav|giv|express|writ)(?:e|ing)?\ (?:your|the)\ answers?[ ]
          |\banswer\ )?\bin\ terms\ of[ ]
          (?:π|pi\b))
        (?:[。.]?\ *\))?""",
    re.VERBOSE | re.IGNORECASE,
)
_ANSWER_IN = regex(
    r"""(?:\(\ *)?(?:\b(?:please\ )?(?:(?:give|write|express|state|leave|provide|show)\ (?:your
          |the)\ (?:final\ )?)?
            (?:answers?|result)\ (?:as|in)\ (?P<en>(?:[a-z^]|(?<=\^)[23]|[ ,](?!to\ )){1,60})
          |(?:结果|得数|答案)?请?用(?P<zh>最简分数|带分数|假分数|分数|小数|百分数
            |(?:[平立]方)?[千分厘毫]?米|千?克|吨|毫?升|公顷|小时|分钟|秒|元)(?:表示|[作做]单位))
        (?:[。.]?\ *\))?""",
    re.VERBOSE | re.IGNORECASE,
)
_WITH_REMAINDER = regex(
    r"(?i)\b(?:and (?:give|write|state|show) (?:the|any) remainder|(?:give|write|state|show) "
    r"(?:the|any) remainder(?: too| as well)|(?<=\d\. )(?:give|write) the remainder"
    r"|show (?:the|any) remainder)(?= ?\.|$)"
    r"|(?<==) *…+ *$|(?<=\)) (?:r|rem|remainder)\.? \( \)"
    r"|(?<=weeks) and (?:how many )?(?:extra )?days\b"
    r"|\(?\b(?:giv(?:e|ing)|writ(?:e|ing)|find|state|show|include|what (?:is"
    r"|are))[a-z ]{0,30}(?:quotient and"
    r"|with|including)"
    r"(?: the| an?| any)? remainder(?:(?= ?[.)]|$)\.?\)?| (?:when|of|for)(?= \d))"
)
_CLOCK_STYLE = regex(
    r"(?i)\(?(?:请?用24时(?:计时法|制)(?:表示)?|(?:give your answer )?(?:using|in|on|as|to"
    r"|into) (?:the "
    r"|a )?24-hour (?:clock|time))\)?"
)
_CUE = regex(
    r"保留|精确|四舍五入|取整|省略|圆周率|π|3\.14|22/7|表示|单位|24时|24-hour"
    r"|pi\b|decimal|d\.?p\b|nearest|remainder|answer|result|\) r(?:em)?\b|weeks and|…"
)
"""Each of the instructions above has one of these. Most problems have none, which saves time."""
_MARKS = regex(
    r"(?:^|(?<=[。．.?、):\n])) *[(\[【](?:本题|共|每题|每空)?\d+ ?(?:分|points?|marks?"
    r"|pts?)[)\]】]"
    r"|[(\[]\d+ ?marks?[)\]]|(?<=[.?]) *\[\d\] *$"
)


@dataclass(frozen=True)
class Instructions:
    step: Fraction | None = None
    """What the answer is to be a multiple of: 1/100 for 保留两位小数."""
    step_unit: str | None = None
    """Where one is named: `cent`, or `%` for 百分号前."""
    direction: Direction | None = None
    answer_in: str = ""
    """The words that name the answer's form or unit: `a mixed number`, `metres`, 最简分数."""
    pi: Fraction | None = None
    keeps_pi: bool = False
    with_remainder: bool = False

    def then(self, later: "Instructions") -> "Instructions":
        """These, but for what a later instruction says."""
        return replace(self, **{name: value for name, value in vars(later).items() if value})


def take_instructions(passage: Passage) -> tuple[Passage, Instructions]:
    """The passage without its instructions and marks, and what they say."""
    passage, given = passage.sub(_MARKS, " "), Instructions()
    if not _CUE.search(passage.text.lower()):
        return passage, given
    for pattern in _CHINESE, _ENGLISH, _OMITTED:
        if match := pattern.search(passage.text):
            passage, given = _without(passage, match), _rounding(match)
            break
    if match := _PI.search(passage.text):
        value = Fraction((match["value"] or match["first"] or match["bare"]).strip("()"))
        passage, given = _without(passage, match), replace(given, pi=value)
    if match := _KEEP_PI.search(passage.text):
        passage, given = _without(passage, match), replace(given, keeps_pi=True)
    if match := _WITH_REMAINDER.search(passage.text):
        passage, given = _without(passage, match), replace(given, with_remainder=True)
    if match := _CLOCK_STYLE.search(passage.text):
        passage, given = _without(passage, match), replace(given, answer_in="what time")
    if match := _ANSWER_IN.search(passage.text):
        words = (match["en"] or match["zh"]).lower().strip()
        passage, given = _without(passage, match), replace(given, answer_in=words)
    return passage, given


def _rounding(match: re.Match[str]) -> Instructions:
    parts = {name: part.lower() for name, part in match.groupdict().items() if part}
    unit = "%" if "percent" in parts else parts.get("unit") or parts.get("whole_unit")
    direction = next((d for d, words in _METHODS.items() if re.search(words, match[0])), None)
    return Instructions(_step(parts), unit, direction)


def _step(parts: dict[str, str]) -> Fraction:
    if places := parts.get("places"):
        return Fraction(1, 10 ** (_COUNTS.get(places) or int(places)))
    if power := parts.get("power") or parts.get("whole"):
        return Fraction(10) ** _POWERS[power]
    return Fraction(parts.get("step", 1))


def _without(passage: Passage, match: re.Match[str]) -> Passage:
    """A bracket that holds more than the instruction keeps its two ends."""
    opens = match[0].startswith("(")
    closes = match[0].endswith(")") and not re.search(r"\(22|\( \)", match[0])
    kept = " " if opens == closes else "(" if opens else ")"
    before, after = passage[: match.start()], passage[match.end() :]
    if kept == "(" and (comma := re.match(r" *[,，;]", after.text)):
        after = after[comma.end() :]
    return Passage.join([before, kept, after])
