"""A choice's options, split off so that they are never read as the problem's quantities."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.equations import solve_linear
from wordmath.arithmetic.parsing import parse_equations, parse_formula
from wordmath.arithmetic.tree import Expression, ExpressionError, evaluate
from wordmath.patterns import regex
from wordmath.text.clauses import asks
from wordmath.text.clocks import find_clocks
from wordmath.text.compounds import joined
from wordmath.text.measures import QUANTITY
from wordmath.text.normalizing import ITEM_MARK
from wordmath.text.passage import Passage
from wordmath.text.problem import Option
from wordmath.text.reader import Reading, read_passage, uses_chinese_rules

_ALPHABETS = ("ABCDEFGH", "FGHJK")
"""American tests letter every other question from F on."""
_MARKERS = (
    regex(r"(?<![A-Za-z])[(\[【]?(?P<letter>[A-HJK]) ?[.．、:)\]】]"),
    regex(r"(?<![A-Za-z(])[(\[]?(?P<letter>[a-h])(?:[)\]]|\.(?=[ \d]))"),
    regex(r"(?<![A-Za-z])(?P<letter>[A-HJK]) *(?=[\d$£(])"),
    regex(f"(?P<letter>{ITEM_MARK})"),
    regex(r"(?<=\n) *(?P<letter>\( \)|[○◯]) (?=[^\n=]{1,20}$)", re.MULTILINE),  # boxes to tick
    regex(r"(?P<letter>\([1-5]\))(?= ?[$£]?\d[\d.,/]* ?[^\s\d()]{0,6}\s*(?:\(\d\)|$))"),
)
_MAX_LENGTH = 80
_OPEN_STEM = regex(r"(?:[是为有得=:]|等于|\b(?:is|are|equals))[ \n]*$")
_INTRODUCES_PARTS = regex(
    r"(?i)(?:求出?|计算|\b(?:find|calculate|work out|what is"
    r"|how m[a-z]+)(?:[a-z ]* (?:of|for|in|to|on))?)[:\s]*$"
)
"""A request that lacks its object: "Find (a) the area, (b) the perimeter"."""
_ENDS_IN_A_SHARE = regex(r"(?<=[多少的了])\( *\)(?=[\s。.]*$)")
_ANSWER_LINE = regex(r"(?i)\s(?:answer|ans|答案?) ?:? ?(?:\( *\))?\s*$")
_LEAD_IN = regex(r"(?i)(?:选项|\b(?:options|choices|answer choices)) ?:[ \n]*$")
_YES = regex(r"(?i)对|正确|是|够|能|可以|√|✓|true|yes")
_NO = regex(r"(?i)错误?|否|不(?:对|正确|是|够|能|可以)|\*|✗|false|no")
_NO_PLAIN_VALUE = regex(
    r"[<>≤≥√~]|[大小多少]于|不[到足]|超过|以[上下]|之间|[或比]|than|between|\bor\b"
)
_NONE_OF_THEM = regex(
    r"(?i)(?:以上|上述|前面)(?:答案|选项|.个)?[都均全]不(?:对|正确|是)"
    r"|none(?: of (?:these|them|the above))?|not (?:here|given)"
)
_CALCULATION = regex(rf"(?:{QUANTITY}|[-+*/÷^:()\[\]π= x])+")


def take_options(
    passage: Passage, text: str, language: str | None
) -> tuple[Passage, tuple[Option, ...]]:
    """The stem, and the options that follow it."""
    for pattern in _MARKERS:
        markers = _last_run(list(pattern.finditer(passage.text)))
        if len(markers) < (3 if pattern in (_MARKERS[2], _MARKERS[5]) else 2):
            continue
        answer_line = _ANSWER_LINE.search(passage.text, markers[-1].end())
        ends = [*(m.start() for m in markers[1:]), answer_line.start() if answer_line else None]
        stem = passage[: markers[0].start()].sub(_LEAD_IN, "")
        bodies = [
            passage[marker.end() : end].strip(" \n,，;。．.、")
            for marker, end in zip(markers, ends, strict=True)
        ]
        if _INTRODUCES_PARTS.search(stem.text) and not all(_is_value(b.text) for b in bodies):
            continue
        is_posed = asks(stem.text) or _OPEN_STEM.search(stem.text) or pattern is _MARKERS[0]
        is_posed = is_posed or bool(re.match("(?i)circle|tick|select|choose", stem.text))
        if is_posed and all(0 < len(b) <= _MAX_LENGTH and not _asks_too(b, stem) for b in bodies):
            letters = _ALPHABETS[markers[0]["letter"] == "F"]
            pairs = zip(letters, bodies, strict=False)
            return stem, tuple(_option(letter, body, text, language) for letter, body in pairs)
    return passage, ()


def in_form_of(options: Sequence[Option], question: Passage) -> Passage:
    """甲比乙少( ) asks for a percentage, if that is what the options are."""
    is_percent = all(option.unit == "%" for option in options)
    return question.sub(_ENDS_IN_A_SHARE, "百分之几") if is_percent else question


def _asks_too(body: Passage, stem: Passage) -> bool:
    """`24 ÷ 6 = □` is an option after "Which number sentence…?", and else a question."""
    return (
        asks(body.text) and not re.search(r"(?i)哪|\bwhich\b|算式", stem.text[-100:])
    ) or "?" in body.text


def _is_value(body: str) -> bool:
    return bool(re.fullmatch(r"[$£]?[\d.,/]+", body))


def _last_run(markers: list[re.Match[str]]) -> list[re.Match[str]]:
    """A, B, C in order, from the last A on; or else F, G, H."""
    for alphabet in _ALPHABETS:
        run: list[re.Match[str]] = []
        for marker in markers:
            letter = marker["letter"].upper()
            if letter == alphabet[0]:
                run = [marker]
            elif letter == alphabet[len(run) : len(run) + 1] or not letter.isalpha():
                run.append(marker)
        if len(run) > 1:
            break
    return run


def _option(letter: str, body: Passage, text: str, language: str | None) -> Option:
    option = Option(letter, body.as_typed(text), words=body)
    if _YES.fullmatch(body.text) or _NO.fullmatch(body.text):
        return replace(option, truth=bool(_YES.fullmatch(body.text)))
    if _NONE_OF_THEM.fullmatch(body.text):
        return replace(option, is_none_of_them=True)
    lead = "是" if uses_chinese_rules(language) else "= "  # so that 八 is a number, and 1. no label
    reading = read_passage(Passage.join([lead, body]), text, language, "all")
    words = reading.words.removeprefix(lead)
    option = replace(option, reading=reading)
    if _NO_PLAIN_VALUE.search(words) or (reading.fault and words != "π"):
        return option
    clocks = find_clocks(reading)
    if len(clocks) == 1 and len(clocks[0].operands) == len(reading.operands):
        option = replace(option, clock=clocks[0])
    if tree := _calculation(words, reading):
        is_value = "π" in words or ":" in words
        return replace(option, values=(evaluate(tree),), expression=None if is_value else tree)
    whole = joined(reading)
    values: tuple[Fraction, ...] = tuple(operand.value for operand in whole.operands)
    first = whole.operands[0]
    return replace(
        option, values=values, unit="%" if first.kind == "percent" else whole.unit(first) or ""
    )


def _calculation(words: str, reading: Reading) -> Expression | None:
    """An option that is an expression, or an equation whose solution is meant."""
    words = re.sub(r" ?= ?(?:\( \)|多少)$", "", words)
    words = re.sub(rf"= ?{QUANTITY} ?\([^()]*\)$", "", words)  # its result and unit
    words = re.sub(r"^[a-wyz] ?= ?(?=.*[-+*/÷])", "", words)  # c = 9 × 4
    if not _CALCULATION.fullmatch(words) or re.fullmatch(QUANTITY, words):
        return None
    leaves = {mask: operand.leaf for mask, operand in reading.masks.items()}
    with suppress(ExpressionError):
        if "x" in words and "=" in words:
            tree = solve_linear(parse_equations([words], leaves))["x"]
        else:
            tree = parse_formula(words.replace("x", "*").partition("=")[0], leaves)
        evaluate(tree)
        return tree
    return None
