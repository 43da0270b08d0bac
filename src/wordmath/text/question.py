"""What a problem's question asks for: its unit, its form and its rounding."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from wordmath.text.instructions import Direction
from wordmath.text.reader import Reading
from wordmath.text.words import cut

_MEASURES = (
    "(?:平方|立方)?(?:千米|分米|厘米|毫米|米)(?:/(?:小?时|分钟?|秒))?|千瓦时|千瓦|千克|毫克|毫升|公顷"
    "|小时|分钟|个月|摄氏度|美元|周岁|秒|[克吨斤升亩元角分度岁倍]"
)
_COUNTS = (
    "[天周年个只本支枝张条块件台辆棵株朵根头匹名位人次份页箱盒袋包瓶杯桶筐篮盘碗盆捆束串堆组排行列层间座套双副"
    "把颗粒片段节道题篇封幅面盏枚架艘圈趟场步种户册字级票顶桌车船罐卷队]"
)
_UNIT = re.compile(f"(?:多少|几)([万亿]?(?:{_MEASURES}|{_COUNTS})|[万亿])")
_ENGLISH_UNIT = re.compile(
    r"\bhow many (?:(?:more|fewer|less|extra|additional|total|full|whole|complete|different|such"
    r"|of|the|his|her|their|these|those) )*((?:square |cubic )?(?:[a-z]+ ){0,2}?"
    r"(?:[a-z]+[^s ]s|people|children|men|women|feet|fish|sheep|mice|geese|teeth))\b"
    r"|\b(?:number of|the most|the fewest) (?:full |whole |complete )?([a-z]+[^s ]s)\b"
)
_NO_NOUN = re.compile(r"\b(?:is|was|has|does|did|do|are|were|will|would|can|this|his|times)\b")
_ENGLISH_MEASURES = re.compile(
    r"(?:(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|mile|yard|inche|pound|ounce|ton"
    r"|gallon|quart|pint|(?:tea|table)spoon|cup|acre|hour|minute|second|year|dollar|cent|degree)s"
    r"$|feet$"
)
_PERCENT = re.compile(
    "百分之(?:几|多少)|多少%|(?<![效速功频])率(?:是|为|约是|是多少|约是多少|为多少)?$"
    r"|\bwhat (?:is the )?percent(?:age)?\b"
)
_AT_LEAST = re.compile(r"至少|最少|\b(?:least|fewest|minimum|smallest)\b")
_AT_MOST = re.compile(r"最多|至多|\b(?:most|greatest|maximum|largest|full|complete|whole)\b")
_NEEDED = re.compile(r"需|要|应|才|\b(?:needs?|needed|required?|must|should)\b")
_FINISHED = re.compile("[运装搬坐送]完|全部")
_POSSIBLE = re.compile(r"可|能|够|\b(?:can|could|afford)\b")
_NO_COUNT = re.compile(r"平均|每|\b(?:average|mean|per)\b")
_SMALL_CHANGE = {"cent": 100, "penny": 100, "分": 100, "角": 10, "%": 100, "percent": 100}


@dataclass(frozen=True)
class Rounding:
    step: Fraction
    direction: Direction

    def apply(self, value: Fraction) -> Fraction:
        """A half goes away from zero, as in school."""
        steps = value / self.step
        if self.direction == "nearest":
            return math.floor(abs(steps) + Fraction(1, 2)) * self.step * (-1 if steps < 0 else 1)
        return (math.ceil if self.direction == "up" else math.floor)(steps) * self.step


def asked_unit(reading: Reading) -> str | None:
    """支, for 一共多少支; `apples`, for "how many more apples"."""
    if reading.instructions.tenths or asked_form(reading):
        return reading.instructions.tenths
    if asked := [match.start() for match in re.finditer("多少|几", reading.words)]:
        unit = _UNIT.match(reading.words, asked[-1])
        return unit[1] if unit else None
    question = _question(reading)
    if (noun := _ENGLISH_UNIT.search(question)) and not _NO_NOUN.search(noun[1] or noun[2]):
        return noun[1] or noun[2]
    is_money = re.search(
        r"how much (?:more |less )?(?:money|change)|\b(?:cost|pay|spend)", question
    )
    return "dollars" if is_money and re.search(r"\$|dollar", reading.words) else None


def asked_form(reading: Reading) -> str | None:
    """`percent` for 百分之几, `fraction` for 几分之几."""
    question = _question(reading)
    if _PERCENT.search(question):
        return None if reading.instructions.tenths else "percent"
    return "fraction" if re.search("几分之几|what fraction", question) else None


def asks_for_count(reading: Reading) -> bool:
    return _is_count(asked_unit(reading) or "")


def asks_roughly(reading: Reading) -> bool:
    """An estimate is wanted, and the text does not say how rough."""
    is_rough = re.search(r"约|估|\b(?:about|approximately|estimate)\b", _question(reading))
    return bool(is_rough) and reading.instructions.step is None


def _is_count(unit: str) -> bool:
    is_english = unit.isascii() and unit and not _ENGLISH_MEASURES.search(unit)
    return bool(is_english or re.fullmatch(_COUNTS, unit))


def asked_rounding(reading: Reading) -> Rounding | None:
    """The rounding that is spelt out, or that a count of whole things implies."""
    given, question, unit = reading.instructions, _question(reading), asked_unit(reading) or ""
    is_count = _is_count(unit) and not _NO_COUNT.search(question)
    cues: list[tuple[re.Pattern[str], Direction]] = [(_AT_LEAST, "up"), (_AT_MOST, "down")]
    if is_count and unit not in ("天", "周", "年", "圈", "days", "weeks", "months"):
        cues += [(_NEEDED, "up"), (_FINISHED, "up"), (_POSSIBLE, "down")]
    implied = next((direction for cue, direction in cues if cue.search(question)), None)
    if given.remainder:
        return Rounding(Fraction(1), "down")
    if given.step is None:
        return Rounding(Fraction(1), implied) if implied and is_count else None
    parts = _parts(given.unit, unit, asked_form(reading) == "percent")
    return Rounding(given.step / parts, given.direction or implied or "nearest") if parts else None


def final_answer(reading: Reading) -> Callable[[Fraction], Fraction]:
    """What turns an expression's value into the answer that is asked for."""
    rounding, factor = asked_rounding(reading), 10 if reading.instructions.tenths else 1
    return lambda value: rounding.apply(value * factor) if rounding else value * factor


def _parts(step_unit: str | None, unit: str, is_percent: bool) -> int | None:
    """How many of the step's unit make one of the answer's; None if that is not known."""
    if is_percent:
        return 100
    if step_unit in _SMALL_CHANGE and not unit.startswith((step_unit, "分")):
        return _SMALL_CHANGE[step_unit]
    if step_unit in (None, "whole", "number", "integer", "one", "unit") or not unit:
        return 1
    same = "".join(cut(step_unit, "zh"))
    return 1 if same in unit or (same, unit) == ("foot", "feet") else None


def _question(reading: Reading) -> str:
    """The last clause that asks something, or else the last of all."""
    clauses = re.split("[,.?]" if reading.language == "zh" else "[.?]", reading.words)
    asking = [c for c in clauses if re.search(r"多少|几|\b(?:how|what|find)\b", c)]
    return (asking or clauses)[-1].strip()
