"""What a question asks for: its unit, its form and its rounding."""

import re
from fractions import Fraction

from wordmath.arithmetic.rounding import Direction, Rounding
from wordmath.arithmetic.units import factor
from wordmath.text.instructions import Instructions
from wordmath.text.measures import CHINESE_UNIT, counts_things
from wordmath.text.problem import Form, Wanted
from wordmath.text.reader import Reading

_UNIT = re.compile(f"(?:多少|几){CHINESE_UNIT}")
_ENGLISH_UNIT = re.compile(
    r"\bhow many (?:(?:more|fewer|less|extra|additional|total|full|whole|complete|different|such"
    r"|of|the|his|her|their|these|those) )*((?:square |cubic )?(?:[a-z]+ ){0,2}?"
    r"(?:[a-z]+[^s ]s|people|children|men|women|feet|fish|sheep|mice|geese|teeth))\b"
    r"|\b(?:number of|the most|the fewest) (?:full |whole |complete )?([a-z]+[^s ]s)\b"
)
_NO_NOUN = re.compile(r"\b(?:is|was|has|does|did|do|are|were|will|would|can|this|his|times)\b")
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


def asking_clause(reading: Reading) -> str:
    """The last clause that asks something, or else the last of all."""
    clauses = re.split("[,.?]" if reading.is_chinese else "[.?]", reading.words)
    asking = [c for c in clauses if re.search(r"多少|几|\b(?:how|what|find)\b", c)]
    return (asking or clauses)[-1].strip()


def what_is_wanted(reading: Reading, asked: str, given: Instructions) -> Wanted:
    form = _form(asked, given)
    unit = given.tenths or (None if form else _unit(reading, asked))
    is_count = counts_things(unit or "")
    return Wanted(
        unit=unit,
        form=form,
        rounding=_rounding(asked, given, unit or "", form, is_count),
        in_tenths=bool(given.tenths),
        remainder="also" if given.remainder else None,
        is_count=is_count,
        is_estimate=given.step is None
        and bool(re.search(r"约|估|\b(?:about|approximately|estimate)\b", asked)),
    )


def _unit(reading: Reading, asked: str) -> str | None:
    if slots := [match.start() for match in re.finditer("多少|几", asked)]:
        unit = _UNIT.match(asked, slots[-1])
        return unit["unit"] if unit else None
    if (noun := _ENGLISH_UNIT.search(asked)) and not _NO_NOUN.search(noun[1] or noun[2]):
        return noun[1] or noun[2]
    is_money = re.search(r"how much (?:more |less )?(?:money|change)|\b(?:cost|pay|spend)", asked)
    return "dollars" if is_money and re.search(r"\$|dollar", reading.words) else None


def _form(asked: str, given: Instructions) -> Form | None:
    if _PERCENT.search(asked):
        return None if given.tenths else "percent"
    return "fraction" if re.search("几分之几|what fraction", asked) else None


def _rounding(
    asked: str, given: Instructions, unit: str, form: Form | None, is_count: bool
) -> Rounding | None:
    is_count = is_count and not _NO_COUNT.search(asked)
    cues: list[tuple[re.Pattern[str], Direction]] = [(_AT_LEAST, "up"), (_AT_MOST, "down")]
    if is_count and unit not in ("天", "周", "年", "圈", "days", "weeks", "months"):
        cues += [(_NEEDED, "up"), (_FINISHED, "up"), (_POSSIBLE, "down")]
    implied = next((direction for cue, direction in cues if cue.search(asked)), None)
    if given.remainder:
        return Rounding(Fraction(1), "down")
    if given.step is None:
        return Rounding(Fraction(1), implied) if implied and is_count else None
    parts = _parts(given.unit, unit, form == "percent")
    return Rounding(given.step / parts, given.direction or implied or "nearest") if parts else None


def _parts(step_unit: str | None, unit: str, is_percent: bool) -> Fraction | int | None:
    if is_percent:
        return 100
    if step_unit in _SMALL_CHANGE and not unit.startswith((step_unit, "分")):
        return _SMALL_CHANGE[step_unit]
    if step_unit in (None, "whole", "number", "integer", "one", "unit") or not unit:
        return 1
    return 1 if step_unit in unit else factor(unit, step_unit)
