"""What a question asks for: its unit, its form and its rounding."""

import re
from fractions import Fraction

from wordmath.arithmetic.rounding import Direction, Rounding
from wordmath.arithmetic.tree import PI
from wordmath.arithmetic.units import UNIT_NAME, factor, is_money, length_unit, meanings
from wordmath.patterns import regex
from wordmath.text.chinese import SCALES
from wordmath.text.instructions import Instructions
from wordmath.text.measures import (
    ANY_CHINESE_UNIT,
    CHINESE_UNIT,
    NO_NOUN,
    PLURAL,
    QUANTITY,
    counts_things,
)
from wordmath.text.problem import Form, Wanted
from wordmath.text.reader import Reading

_CHINESE_UNIT = regex(f"(?:多少|几){CHINESE_UNIT}")
_CONVERTED_TO = regex(
    f"(?:[化写算换]成|化为)(?:以|用)?{CHINESE_UNIT}|(?<=[是为]){ANY_CHINESE_UNIT}$"
)
_FILLER = (
    "more|fewer|less|extra|additional|total|full|whole|complete|different|such|of|the|his|her|their"
    "|these|those|number"
)
_HOW_MANY = regex(
    rf"\b(?:how many|number of|the most|the fewest) (?:(?:{_FILLER}) )*"
    rf"(?:(?:[$£] {QUANTITY}|{QUANTITY} (?:- )?{UNIT_NAME}(?: (?:- )?long)?) (?=[a-z]+s\b))?"
    rf"(?:(?!in\b)(?P<unit>{UNIT_NAME})|(?P<words>(?:[a-z]+ ?){{1,3}}))"
)
_IN_UNIT = regex(
    rf"(?:\b(?:in|into|to|as)|\( \)) (?P<unit>{UNIT_NAME})"
    rf"(?= ?$| [,)=]| of (?:an?|the|this) | (?:is|does|did|will) )|([$£]) \( \)"
)
_ABOUT_MONEY = regex(
    r"how much (?:more |less )?(?:money|change|(?:does|did|will) [a-z]+ (?:get|earn|save)$)"
    r"|\b(?:cost|pay|spend|price)"
)
_FORMS: dict[Form, re.Pattern[str]] = {
    "clock": regex(
        r"(?:几|多少)[时点](?!间|段)|多少:多少|什么时[候间刻]|何时|(?:到[达站]|出发|开始|结束|起飞|正确)的?时[间刻]应?[是为](?:多少)?$"
        r"|\bwhat (?:(?:is|was) the (?:(?:latest|earliest|correct|real|actual|right|new"
        r"|start|starting|end|finish|finishing|arrival|departure) )*)?time\b(?! (?:taken|needed))"
        r"|\bwhat will the time be\b|\bwhat is the (?:latest|earliest) [a-z]+ (?:can|could)\b"
        r"|^when (?:did|does|do|will|should"
        r"|must|is|was)\b"
    ),
    "percent": regex(
        "百分之(?:几|多少)|多少%|(?<![效速功频])率(?:是|为|约是|是多少|约是多少|为多少)?$|[化写]成百分数|^百分数"
        r"|\bwhat (?:is the )?percent(?:age)?\b|(?:^|\b(?:as|to|into) )(?:a )?percent(?:age)?$"
        r"|\( \) %|\bas a percent(?:age)? of\b"
    ),
    "mixed": regex(r"(?:^|成)带分数|(?:^|\b(?:as|to|into) )(?:a )?mixed (?:number|fraction)"),
    "fraction": regex(
        r"几分之几|(?:^|成)(?:最简|假)?分数|what fraction|\b(?:simplest form|lowest terms)"
        r"|(?:^|\b(?:as|to|into) )an? (?:simplified |improper )?fraction"
    ),
    "decimal": regex(r"(?:^|成)小数|(?:^|\b(?:as|to|into) )an? decimal"),
    "ratio": regex(r"[的之数]比(?:是|为)多少$|what is the ratio\b"),
}
_TELLS_THE_TIME = regex(
    rf"午|[早晚][上晨]|凌晨|{QUANTITY}(?:点| ?: ?{QUANTITY}|时(?:半|整|{QUANTITY}分|开|出发|到|上"
    r"|从))|几时几分|什么时[候刻]"
    r"|[ap]m\b|clock|\b(?:past|noon|midnight|quarter to|in the (?:morning|afternoon|evening)"
    r"|what time)\b"
)
FILLS_A_GAP = regex(
    r"最[大小][能可以应]*填|\b(?:largest|greatest|smallest|least) (?:whole )?number"
)
_ESTIMATE = regex(r"(?<![节公预])约|估|\b(?:about how|approximately|roughly|estimate)\b")
_AT_LEAST = regex(
    r"至少|最少|\b(?:least|fewest|minimum|smallest)\b"
    r"|\b(?:or|including|counting) (?:an?y? |the )?part(?:ial)?ly (?:- )?f[iu]ll"
)
_AT_MOST = regex(r"最多|至多|\b(?:most|greatest|maximum|largest|full|complete(?:ly)?|whole)\b")
_NEEDED = regex(r"需|要|应|才|\b(?:needs?|needed|required?|must|should)\b")
_FINISHED = regex(
    r"[运装搬坐送]完|全部|够[坐装住]$|[就才]够|just enough"
    r"|\b(?:(?:hold|carry|seat|fit|can) (?:all|every\w+)|it take for"
    r"|ha(?:ve|s) to|(?:will be|are|were) used|take for (?:everyone|all)|(?:take|make"
    r"|use|order|hire|book|rent"
    r"|buy) to"
    r" (?:carry|move|hold|seat|fit|take|get|transport|pack|bring|ferry|deliver))\b"
)
_WHEN_DONE = regex(
    r"第(?:几|多少)天[^,]*完|\bon (?:which|what) day\b|\b(?:have|saved?) enough\b|\b(?:until"
    r"|before)\b.* afford\b"
)
_DAY_BY_DAY = regex(
    r"每天[看读].*(?:几|多少)天.{0,3}[看读]完|\bpages\b.* how many days .*\b(?:finish|read)\b"
    r"|\bsaves\b.* how many [a-z]+ .*\bto (?:save|buy|afford|pay)\b"
)
"""A book or a price, whose last part takes a day or a week like any other."""
_CONDITION = regex(rf"^if .*?, (?=how|what)| if .*|at (?:least|most) (?:[$£] )?{QUANTITY}")
"""Its words tell of one box or one bow, and not of the count that is asked for."""
_HOW_MANY_CAN = regex(r"\bhow many (?:can|could)\b|\bthe most [a-z ]+ can (?:have|buy|make)\b")
_POSSIBLE = regex(r"可|能|够|\b(?:can|could|afford)\b")
_AVERAGE = regex(r"平均|每|\b(?:average|mean|per)\b")
_SPANS = ("天", "周", "年", "圈", "days", "weeks", "months", "laps")
"""Counted, yet a part of one is a fair answer."""
_NEVER_SPLIT = regex("[人名位只头匹辆棵株]|people|children|men|women|pupils|students|boys|girls")
_OFTEN_SPLIT = regex(
    r"[份瓶杯桶袋盒箱块碗盘罐卷段根张包条页筐车级步]|pizzas|cakes|pies|loaves|pages|bags"
)
_SMALL_CHANGE = {"cent": 100, "penny": 100, "分": 100, "角": 10, "%": 100, "percent": 100}


def asking_clause(reading: Reading) -> str:
    """The last clause or, in English, the last sentence: a reading ends in its question."""
    clauses = re.split(
        "[,.?]" if reading.is_chinese else r"(?<!\bsq)(?<!\brs) [.?!] ", reading.words
    )
    asking = [clause for clause in clauses if re.search(r"多少|几|\b(?:how|what|find)\b", clause)]
    return (asking or clauses)[-1].strip()


def what_is_wanted(reading: Reading, asked: str, given: Instructions, tenths: str | None) -> Wanted:
    """`tenths` is 折 or 成, where the question asks in those."""
    form = None if tenths else _form(given.answer_in) or _form(asked)
    if form == "clock" and not _TELLS_THE_TIME.search(reading.words):
        form = None  # 多少时 is then how many hours
    unit = tenths or (
        None if form in ("percent", "clock", "ratio") else _unit(reading, asked, given)
    )
    is_count = counts_things(unit or "") and not (
        unit == "块" and re.search("[花付钱找贵]|便宜", asked)
    )
    is_count = is_count or (not unit and bool(_HOW_MANY_CAN.search(asked)))
    is_count = is_count or bool(
        re.search(
            r"\bhow many (?:whole|full|complete|times (?:must|can|[a-z ]+ (?:need|have) to)) ",
            asked,
        )
    )
    if re.search("[<>]", reading.words) and (gap := FILLS_A_GAP.search(reading.words)):
        direction: Direction = "down" if re.search("大|large|great", gap[0]) else "up"
        return Wanted(rounding=Rounding(Fraction(1), direction))
    is_estimate = given.step is None and bool(
        _ESTIMATE.search(asked) or reading.words.startswith("估")
    )
    rounding = _rounding(_CONDITION.sub("", asked), given, unit or "", form, is_count)
    if not rounding and unit in _SPANS and _DAY_BY_DAY.search(reading.words):
        rounding = Rounding(Fraction(1), "up")
    return Wanted(
        unit=unit,
        form=form,
        rounding=rounding,
        in_tenths=bool(tenths),
        is_count=is_count,
        is_whole=is_count
        and not (rounding or is_estimate or form)
        and _is_whole(unit or "", reading, asked),
        is_estimate=is_estimate,
        pi=given.pi or PI,
        pi_is_stated=given.pi is not None,
        keeps_pi=given.keeps_pi,
    )


def unit_asked_in(words: str) -> str | None:
    """支, for 一共多少支; `apples`, for "how many more apples"."""
    if slots := [match.start() for match in re.finditer("多少|几", words)]:
        unit = _CHINESE_UNIT.match(words, slots[-1])
        return unit["unit"].replace("块钱", "元") if unit else None
    if unit := _CONVERTED_TO.search(words):
        return unit["unit"] or unit[0]
    for match in _HOW_MANY.finditer(words):
        for word in [match["unit"]] if match["unit"] else match["words"].split():
            if word in NO_NOUN:
                break
            if match["unit"] or PLURAL.fullmatch(word):
                return word
    if re.search(r"\bon (?:which|what) day\b.* finish", words):
        return "days"
    if named := _IN_UNIT.search(words):
        return named["unit"] or {"$": "dollars", "£": "pounds"}[named[2]]
    return None


def _unit(reading: Reading, asked: str, given: Instructions) -> str | None:
    if meanings(given.answer_in):
        return given.answer_in
    if unit := unit_asked_in(f"in {given.answer_in}") or unit_asked_in(asked):
        return unit
    if _rounds_in_another_length(reading, asked, given.step_unit):
        return given.step_unit
    if reading.is_chinese or not _ABOUT_MONEY.search(asked):
        return None
    units = [unit for operand in reading.operands if is_money(unit := reading.unit(operand) or "")]
    if not re.search(f"£|pence|{QUANTITY} p\\b", reading.words):
        units = [unit for unit in units if not unit.startswith("pound")]
    largest = max(units, key=lambda unit: factor(unit, units[0]) or 0, default=None)
    return largest if largest and not counts_things(largest) else None


def _rounds_in_another_length(reading: Reading, asked: str, step_unit: str | None) -> bool:
    """A radius in centimetres, and its circumference "to the nearest metre"."""
    if not length_unit(step_unit) or re.search("[面体容]积|area|volume|speed", asked):
        return False
    sizes = {factor(reading.unit(o) or "", step_unit or "") for o in reading.operands}
    return any(sizes) and 1 not in sizes


def _form(words: str) -> Form | None:
    return next((form for form, pattern in _FORMS.items() if pattern.search(words)), None)


def _is_whole(unit: str, reading: Reading, asked: str) -> bool:
    """Half a pupil is a fault in the problem. Half a cake each, or 2.5 on average, is none."""
    if unit in _SPANS or _OFTEN_SPLIT.fullmatch(unit):
        return False
    if _NEVER_SPLIT.fullmatch(unit):
        return not re.search(r"平均每[天年月小分平公]|\b(?:average|mean)\b", asked)
    is_share = _AVERAGE.search(asked) or re.search(r"\b(?:each|every)\b", asked)
    parted = any(o.amount.denominator > 1 and o.kind != "percent" for o in reading.operands)
    return not is_share and not parted


def _rounding(
    asked: str, given: Instructions, unit: str, form: Form | None, is_count: bool
) -> Rounding | None:
    """The rounding that is spelt out, or that a count of whole things implies."""
    is_count = is_count and bool(_AT_MOST.search(asked) or not _AVERAGE.search(asked))
    cues: list[tuple[re.Pattern[str], Direction]]
    cues = [(_AT_LEAST, "up"), (_AT_MOST, "down")]
    cues += [(_WHEN_DONE, "up")] if unit in _SPANS else []
    if is_count and unit not in _SPANS:
        cues += [(_NEEDED, "up"), (_FINISHED, "up"), (_POSSIBLE, "down")]
    implied = next((direction for cue, direction in cues if cue.search(asked)), None)
    if given.step is None:
        return Rounding(Fraction(1), implied) if implied and is_count else None
    steps = _steps_in_a_unit(given, unit, form == "percent")
    return Rounding(given.step / steps, given.direction or implied or "nearest") if steps else None


def _steps_in_a_unit(given: Instructions, unit: str, is_percent: bool) -> Fraction | int | None:
    """How many of the rounding's unit make one of the answer's; None if that is not known."""
    step_unit = given.step_unit
    if is_percent:
        return 100
    if (scale := SCALES.get(unit[:1], 1)) > 1 and given.step and given.step >= scale:
        return scale  # 精确到万位, where the answer is in 万
    if step_unit in _SMALL_CHANGE and not unit.startswith((step_unit, "分")):
        return _SMALL_CHANGE[step_unit]
    if step_unit is None or step_unit in ("whole", "number", "integer", "one", "unit") or not unit:
        return 1
    return 1 if step_unit in unit else factor(unit, step_unit)
