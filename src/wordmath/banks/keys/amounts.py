"""The amounts that a key states, each with its unit."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from wordmath.arithmetic.parsing import parse_formula, parse_value
from wordmath.arithmetic.tree import Expression, Number, Operation, ParseError, evaluate
from wordmath.arithmetic.units import factor
from wordmath.text.compounds import joined
from wordmath.text.keys import Key, key_of
from wordmath.text.measures import CHINESE_UNIT, unit_at
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.normalizing import HAN
from wordmath.text.problem import Problem
from wordmath.text.reader import Operand, Reading, read

_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), new)
    for pattern, new in (
        (r"\(([^\d()π]+(?:\^[23])?)\)", r" \1 "),  # 36（块）
        (rf"(?<=[\d)]) +(?=[{HAN}])", ""),
        (r"(?<=[a-z]) (?=quarters?\W*$)", "-"),  # a share here, and no coin
        (r"(?<=\d)时(?= ?\d+ ?分)", "小时"),
        (r"(?<=\d)比(?=\d)", ":"),
        ("平米", "平方米"),
        (r"(?<=\d)循环", "…"),
        (r"(?<=\d) ?x ?(?=\d)", "*"),
        (r"(?<![a-z])mph\b", " miles per hour"),
        (r"(?<![a-z])kph\b", " km per hour"),
        (r"(?<=\d)，(?=\d)", ";"),
    )
]
_HYPHENATED = re.compile(r"(?<![\d/.])(\d+)-(\d+/\d+)(?![\d/.])")
_TERM = rf"\(* ?(?:{Q} ?π?|π)(?: ?\))*π?"
_CALCULATION = re.compile(rf"{_TERM}(?: ?[-+*/÷^:] ?-?{_TERM})*")
_SIGN = re.compile(
    r"[^\w\s,.:;?!()\[\]【】「」'\"/%°$£€¥₹¢、·—…=≈*+^\-\ue000-\ue0ff]"
    rf"|\d|[*+^/] ?{Q}|{Q} ?[*+^]"
    rf"|根号|[平立]方根|的[平立]方|[倒相反]数|\b(?:root|sqrt|plus|reciprocal|log|lg|ln|sin|cos|tan)\b"
    rf"|{Q} ?(?:squared|cubed|factorial|[abdeijknoquvwxyz](?![a-z /]))|{Q} ?[bkxyz]\b"
)
_BOUND = re.compile(
    rf"""(?P<before>没有|不(?:到|足|够|满|止|是|等于|超过)|超[过出]|[大小多少高低]于
            |至[少多]|最[少多]|[将接]近)[^,.]{{0,2}}{Q}
       | {Q}(?:{CHINESE_UNIT})?(?P<after>[多余几来]|以[上下内]|之[内间])(?!少|下?{Q}|出|了)
       | \b(?P<english>(?:less|more|fewer|greater|smaller|bigger)\ than|at\ (?:least|most)
            |under|above|below|(?<!left\ )over|up\ to|not|nearly|almost|between)\ (?:[$£€]\ )?{Q}
       | {Q}\ (?:[a-z]+\ )?(?P<or>or\ (?:more|less|fewer|over|under|above|below))""",
    re.VERBOSE,
)
_ROUGH = re.compile(r"≈|(?<![节公])约|左右|大概|\b(?:about|approx\w*|around|roughly)\b")
_BEFORE_REMAINDER = re.compile(r"\. ?\.|[…余剩多]|(?<![a-z])(?:r|rem|remainder)\b")
_AFTER_REMAINDER = re.compile(r"(?: [a-z]+){0,3} (?:left|over|remain\w*)\b")
_GROUPED_OR_DECIMAL = re.compile(r"[1-9]\d?\d?[.,]\d{3}")


@dataclass(frozen=True)
class Amount(Key):
    per: str = ""
    """What it is a rate of: 时, in 48千米/时."""
    is_cut_off: bool = False
    """Its digits go on: 4.66…"""
    is_rough: bool = False
    has_pi: bool = False
    """Its value takes π as 3.14."""
    is_remainder: bool = False
    """It stands after 余 or before "left"."""
    misreadings: tuple[Fraction, ...] = ()
    """What else it may mean: 4800 for 4.800, and 2.5 for 3-1/2."""

    def matches(self, value: Fraction) -> bool:
        if self.is_cut_off and 0 < abs(value) - abs(self.value) < self.step:
            return value * self.value >= 0
        return super().matches(value)


def read_statement(statement: str) -> Reading:
    """A word goes before it, so that 八 is a number, and `3.` no item's label."""
    lead = "it is " if re.search("[a-zA-Z$£€₹¢°]", statement) else "= "
    lead = "是" if re.search(f"[{HAN}]", statement) else lead
    reading = read(lead + statement)
    return reading if reading.operands else read(lead + statement, "all")


def read_amounts(statement: str, problem: Problem, expected: int) -> list[Amount]:
    """Raises a ParseError, whose code is that of a note, if something would have to be skipped."""
    if re.search(r"^\d+ ?!$|\\|^--|^差\d+$", statement):
        raise ParseError(code="unread_sign")
    subtractions = [_as_subtraction(match) for match in _HYPHENATED.finditer(statement)]
    statement = _HYPHENATED.sub(
        r"\1又\2" if re.search(f"[{HAN}]", statement) else r"\1 \2", statement
    )
    if expected == 1:
        statement = re.sub(r"(?<=\d) (?=\d{3}(?![\d/]))", "\u202f", statement)  # 1 200 m
    for pattern, new in _SPELLINGS:
        statement = pattern.sub(new, statement)
    reading = joined(read_statement(statement))
    if reading.fault and "π" not in reading.words:
        is_long = reading.fault.code == "past_a_limit"
        raise ParseError(code="key_too_long" if is_long else "no_number")
    _refuse_skipping(reading, problem)
    found, start = [], 0
    for match in _CALCULATION.finditer(reading.words):
        amount = _amount(match, reading)
        after = _AFTER_REMAINDER.match(reading.words, match.end())
        amount = replace(
            amount,
            is_rough=bool(_ROUGH.search(reading.words)),
            is_remainder=bool(
                after or _BEFORE_REMAINDER.search(reading.words, start, match.start())
            ),
            misreadings=(*amount.misreadings, *subtractions),
        )
        found.append((amount, reading.operands_in(match[0])))
        start = match.end()
    if len(found) < expected and re.search(r"\d,\d", statement):  # 46,120 is two numbers
        return read_amounts(statement.replace(",", ";"), problem, expected)
    return _without_asides(found, problem, expected)


def _as_subtraction(hyphenated: re.Match[str]) -> Fraction:
    return parse_value(hyphenated[0])


def _refuse_skipping(reading: Reading, problem: Problem) -> None:
    """An answer may repeat its question's "at least". Any other bound is no answer."""
    for bound in _BOUND.finditer(reading.words):
        words = bound["before"] or bound["after"] or bound["english"] or bound["or"]
        is_asked = any(words in question.asked for question in problem.questions)
        is_least_or_most = re.fullmatch("[至最][多少]|at (?:least|most)", words) and any(
            question.wanted.rounding for question in problem.questions
        )
        if bound["after"] or not (is_asked or is_least_or_most):
            raise ParseError(code="bound")
    rest = _CALCULATION.sub("\ue000", reading.words)
    if re.search("[<>≤≥≠~]", rest):
        raise ParseError(code="bound")
    if _SIGN.search(re.sub(r"(?<=[a-z米]) ?\^? ?[23]", "", rest)):
        raise ParseError(code="unread_sign")


def _amount(match: re.Match[str], reading: Reading) -> Amount:
    operands = reading.operands_in(match[0])
    if len(operands) == 1 and "π" not in match[0]:
        return _number(operands[0], reading)
    text = match[0]
    unpaired = text.count("(") - text.count(")")
    text = text.replace("(", "", unpaired) if unpaired > 0 else "(" * -unpaired + text
    tree = parse_formula(text, {mask: Number(o.value) for mask, o in reading.masks.items()})
    if _is_range(tree):
        raise ParseError(code="bound")
    unit = ":" if ":" in text else unit_at(reading.words, match.end() - 1, reading.is_chinese)
    unit, _, per = (unit or "").partition("/")
    return Amount(evaluate(tree), unit=unit, per=per, has_pi="π" in text)


def _is_range(tree: Expression) -> bool:
    """36-40"""
    if not isinstance(tree, Operation) or tree.operator != "-":
        return False
    return isinstance(tree.left, Number) and isinstance(tree.right, Number) and evaluate(tree) < 0


def _number(operand: Operand, reading: Reading) -> Amount:
    unit, _, per = (reading.unit(operand) or "").partition("/")
    if operand.kind == "percent":
        unit = next((word for word in "折成" if word in operand.text), "%")
    key = key_of(operand.value, "" if operand.parts else operand.text, unit, operand.scale)
    goes_on = (
        re.match(r" ?\.\.(?![. ]*\d)| ?…(?! *\d)", reading.text[operand.end :])
        and "." in operand.text
    )
    other = (operand.value * 1000, operand.value / 1000)
    return Amount(
        **vars(key),
        per=per or reading.per(operand) or "",
        is_cut_off=bool(goes_on),
        misreadings=other if _GROUPED_OR_DECIMAL.fullmatch(operand.text) else (),
    )


def _without_asides(
    found: list[tuple[Amount, list[Operand]]], problem: Problem, expected: int
) -> list[Amount]:
    """While there are too many, drop those that repeat the problem or an earlier amount."""
    given = {
        (operand.value, (question.reading.unit(operand) or "").partition("/")[0])
        for question in problem.questions
        for operand in question.reading.operands
    }
    has_digits = any(re.search(r"\d", o.text) for _, operands in found for o in operands)
    kept: list[Amount] = []
    excess = len(found) - expected
    for amount, operands in found:
        in_words = has_digits and bool(operands) and not re.search(r"\d", operands[0].text)
        is_echo = (amount.value, amount.unit) in given and not amount.is_remainder
        is_echo &= bool(amount.unit or in_words or (operands and operands[0].ordinal))
        is_phrase = in_words and operands[0].text in problem.text
        if excess > 0 and (is_echo or is_phrase or any(_repeats(amount, a) for a in kept)):
            excess -= 1
        else:
            kept.append(amount)
    return kept


def _repeats(amount: Amount, earlier: Amount) -> bool:
    """3/4 (0.75), or 2.2米（220厘米）."""
    size = factor(amount.unit, earlier.unit) or 1
    is_alike = amount.unit == earlier.unit or factor(amount.unit, earlier.unit)
    is_bare = not {amount.unit, earlier.unit}.isdisjoint(("", "%"))
    is_equal = earlier.matches(amount.value * size) or amount.matches(earlier.value / size)
    return bool(is_alike or is_bare) and is_equal and amount.is_remainder == earlier.is_remainder
