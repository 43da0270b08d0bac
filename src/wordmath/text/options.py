"""A choice's options, split off so that they are never read as the problem's quantities."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.equations import solve_linear
from wordmath.arithmetic.parsing import parse_equations, parse_formula
from wordmath.arithmetic.tree import Expression, ExpressionError, Number, evaluate
from wordmath.patterns import regex
from wordmath.text.clauses import asks
from wordmath.text.clocks import find_clocks
from wordmath.text.compounds import joined
from wordmath.text.measures import QUANTITY
from wordmath.text.normalizing import ITEM_MARK
from wordmath.text.passage import Passage
from wordmath.text.problem import Option, Question
from wordmath.text.reader import Reading, read_passage, uses_chinese_rules

_LETTERS = "ABCDEFGH"
_MARKERS = (
    regex(r"(?<![A-Za-z])[(\[]?(?P<letter>[A-H]) ?[.．、:)\]]"),
    regex(r"(?<![A-Za-z(])[(\[]?(?P<letter>[a-h])(?:[)\]]|\.(?= ))"),
    regex(r"(?<![A-Za-z])(?P<letter>[A-H]) *(?=[\d$£(])"),
    regex(f"(?P<letter>{ITEM_MARK})"),
)
_MAX_LENGTH = 80
_OPEN_STEM = regex(r"(?:[是为有得=:]|等于|\b(?:is|are|equals))[ \n]*$")
_LEAD_IN = regex(r"(?i)(?:选项|\b(?:options|choices|answer choices)) ?:[ \n]*$")
_YES = regex(r"(?i)对|正确|是|够|能|可以|√|✓|true|yes")
_NO = regex(r"(?i)错误?|否|不(?:对|正确|是|够|能|可以)|\*|✗|false|no")
_NO_PLAIN_VALUE = regex(
    r"[<>≤≥√~]|[大小多少]于|不[到足]|超过|以[上下]|之间|[或比]|than|between|\bor\b"
)
_EXTREME = regex(
    r"""(?:在?下[面列]的?(?:各|.个)?(?:算式|式子|式|数|题|分数|小数)?[中里]?[,，]?)?(?:得数|结果
          |[积商和差]|\(\ *\))?
        最(?:(?P<most>大)|小)(?:的(?:算式|数)?是)?[\s()。.]*
      | Which\ (?:of\ (?:these|the\ following)\ )?(?:(?:number|fraction|decimal|calculation
          |expression)s?\ )?
        (?:is|has|gives)\ (?:the\ )?(?:(?P<greatest>greatest|largest|biggest)|smallest|least)
        (?:\ (?:number|value|answer|result))?\?""",
    re.VERBOSE,
)
_CALCULATION = regex(rf"(?:{QUANTITY}|[-+*/÷^:()\[\]π= x])+")


def take_options(
    passage: Passage, text: str, language: str | None
) -> tuple[Passage, tuple[Option, ...]]:
    """The stem, and the options that follow it."""
    for pattern in _MARKERS:
        markers = _last_run(list(pattern.finditer(passage.text)))
        if len(markers) < (3 if pattern is _MARKERS[2] else 2):
            continue
        ends = [*(marker.start() for marker in markers[1:]), len(passage)]
        stem = passage[: markers[0].start()].sub(_LEAD_IN, "")
        bodies = [
            passage[marker.end() : end].strip(" \n,，;。．.、")
            for marker, end in zip(markers, ends, strict=True)
        ]
        is_posed = asks(stem.text) or _OPEN_STEM.search(stem.text) or pattern is _MARKERS[0]
        if is_posed and all(0 < len(b) <= _MAX_LENGTH and not asks(b.text) for b in bodies):
            pairs = zip(_LETTERS, bodies, strict=False)
            return stem, tuple(_option(letter, body, text, language) for letter, body in pairs)
    return passage, ()


def pick_option(stem: str, options: Sequence[Option]) -> Question | None:
    """Where the stem only asks for the largest or the smallest option: that one, as a question."""
    asked = _EXTREME.fullmatch(stem.strip()[:100])
    if not asked or not options or len({option.unit for option in options} - {"%"}) > 1:
        return None
    if not all(len(option.values) == 1 for option in options):
        return None
    best = (max if asked["most"] or asked["greatest"] else min)(options, key=lambda o: o.values)
    if not best.reading or best.reading.fault:
        return None
    return Question("", best.reading, calculation=best.expression or Number(best.values[0]))


def _last_run(markers: list[re.Match[str]]) -> list[re.Match[str]]:
    """A, B, C in order, from the last A on."""
    run: list[re.Match[str]] = []
    for marker in markers:
        letter = marker["letter"].upper()
        if letter == "A":
            run = [marker]
        elif letter in (_LETTERS[len(run) : len(run) + 1], ITEM_MARK):
            run.append(marker)
    return run


def _option(letter: str, body: Passage, text: str, language: str | None) -> Option:
    option = Option(letter, body.as_typed(text))
    if _YES.fullmatch(body.text) or _NO.fullmatch(body.text):
        return replace(option, truth=bool(_YES.fullmatch(body.text)))
    lead = "是" if uses_chinese_rules(language) else "= "  # so that 八 is a number, and 1. no label
    reading = read_passage(Passage.join([lead, body]), text, language, "all")
    words = reading.words.removeprefix(lead)
    if _NO_PLAIN_VALUE.search(words) or (reading.fault and words != "π"):
        return option
    option, clocks = replace(option, reading=reading), find_clocks(reading)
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
    words = re.sub(rf"= ?{QUANTITY} ?\([^()]*\)$", "", words)  # its result and unit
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
