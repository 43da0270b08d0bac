"""One line of written working as numbers, signs and words."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from wordmath.arithmetic.tree import PI, Number
from wordmath.arithmetic.units import UNIT_NAME, factor, meanings
from wordmath.patterns import regex
from wordmath.text.digits import read_digits
from wordmath.text.markup import plain_text
from wordmath.text.normalizing import normalize

Kind = Literal["number", "letter", "sign", "open", "close", "equals", "remainder", "break", "word"]

_ITEM = regex(
    r"^\s*(?:(?i:step|part)\s*\w\s*[:.)]|第.步:?|\(?[a-e1-9]\)(?!\s*[-+*/÷=])|\d[.、](?=\s)|\d、|[•*-]\s)"
)
_SAID = {
    r"[✕✖⋅∙]|(?<!·)·(?!·)|乘以?(?= ?[\d(])": "*",
    r"(?<=[\d%)] )(?:times|multiplied by|lots of|groups of)(?= [$£€]?[\d(])": "*",
    r"除以(?= ?[\d(])|(?<=[\d%)] )divided by(?= [$£€]?[\d(])": "÷",
    r"(?<=\d)加上?(?=\d)|(?<=[\d%)] )(?:plus|add)(?= [$£€]?[\d(])": "+",
    r"—|(?<=\d)减去?(?=\d)|(?<=[\d%)] )(?:minus|take away)(?= [$£€]?[\d(])": "-",
    r"(?<=\d)(?:等于|得)(?=\d)|(?<=[\d%)] )(?:equals|makes|is)(?= [$£€]?\d)": "=",
    r"≒|约等于": "≈",
    r"\bpi\b": "π",
    r"(?:[□?_]+|\( *\))(?= ?[-+*÷=])|(?<=[-+*÷]) ?(?:[□?_]+|\( *\))": " x ",
    r"(?<=[\d%]): |(?<=[^\W\d]\d):(?=[\d.]+ ?[-+*÷])": "; ",  # Day 2: 15 + 5 is no ratio
    r"\b(?:[Hh]alf) of(?= [$£€]?\d)": "1/2 *",
}
_SHARE_OF = regex(r"(\d%|\d/\d+\)?|0\.\d+) of(?= [$£€]?[\d(])")
_UNIT_IN_BRACKETS = regex(r"\(\s*((?:[^\W\d_]|[ /.°$£€]|(?<=[a-z米])\^?[23])+?)\s*\)")
_CLOCK = regex(r"(\d\d?)(?::([0-5]\d)(?!\d)|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b\.?)?", re.I)
_TOKEN = regex(
    rf"""(?P<remainder>\.{{2,}}|·{{2,}}|。{{2,}}|⋯+
          |(?:,\ ?|，|with\ (?:a\ )?)?(?:余数?[是为]?|remainder(?:\ of)?|rem\.?|r\.?)(?=\ ?\d))
      | (?P<break>[,，;。、!?<>≤≥→⇒]|-+>|=>|\.(?!\d)|:(?!\ ?[\d(xy])|(?<![\d)xy%])(?<![\d)xy%]\ ):
          |\b(?:so|then|and|because)\b|所以|因为)
      | (?P<equals>[=≈]) | (?P<sign>[-+*/÷^:]) | (?P<open>[(\[{{【]) | (?P<close>[)\]}}】])
      | (?P<word>(?:{UNIT_NAME})(?:/(?:{UNIT_NAME}|[^\W\d_]+))?
          |[a-z][a-z']*(?:[-/][a-z]{{2,}})*|[^\W\d_a-zπ](?:/[^\W\d_a-zπ]+)?|°[cf]?)
      | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "元", "₹": "rupees"}
_OPERAND_ENDS = ("number", "close", "letter")


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    number: Number | None = None
    unit: str | None = None
    """For a number or a closing bracket, the first word after it."""


_NOTHING = Token("break", "")


def tokenize(line: str, letters: Container[str] = "xy", clocks: bool = False) -> list[Token]:
    """`letters` are unknowns even after a number, where `3t` would be 3 tonnes. With `clocks`,
    `8:30` is a time of day, in minutes; without, a ratio."""
    plain = plain_text(line) if "\\" in line else normalize(line)  # LaTeX
    text = _ITEM.sub("", plain.text.replace("．", "."))
    text = _SHARE_OF.sub(r"\1 *", text)
    for said, sign in _SAID.items():
        text = re.sub(said, sign, text)
    text = _UNIT_IN_BRACKETS.sub(lambda m: m[0] if m[1] in letters else f" {m[1]} ", text)
    return _with_units(_with_letters(_scan(text, clocks), letters))


def _scan(text: str, clocks: bool) -> list[Token]:
    tokens: list[Token] = []
    position, currency = 0, None
    while position < len(text):
        if text[position] in _CURRENCIES:
            currency, position = _CURRENCIES[text[position]], position + 1
        elif found := _number_at(text, position, clocks):
            number, end = found
            tokens.append(Token("number", text[position:end], number, currency))
            position, currency = end, None
        elif match := _TOKEN.match(text, position):
            kind = match.lastgroup
            if kind == "remainder" and not any(token.text in "÷/" for token in tokens):
                kind = "remainder" if any("/" in token.text for token in tokens) else "word"
            if kind != "other":
                tokens.append(Token(kind, match[0]))  # type: ignore[arg-type]
            position = match.end()
        else:
            position += 1
    return tokens


def _number_at(text: str, position: int, clocks: bool) -> tuple[Number, int] | None:
    if text[position] == "π":
        return Number(PI, symbol="π"), position + 1
    if clocks and (time := _CLOCK.match(text, position)):
        hours = int(time[1]) % 12 + 12 * (time[3] in "pP") if time[3] else int(time[1])
        return Number(Fraction(60 * hours + int(time[2] or 0)), time[0], symbol=":"), time.end()
    if text[position] not in "0123456789.(" or text.startswith("..", position - 1):
        return None
    if text[position] == "." and text[position - 1 : position].isalnum():
        return None
    numeral = read_digits(text, position, "en")
    if not numeral:
        return None
    spelling = text[position : numeral.end]
    if spelling.startswith("(") and spelling.endswith(")"):
        spelling = spelling[1:-1]
    return Number(numeral.value, spelling), numeral.end


def _with_letters(tokens: list[Token], letters: Container[str]) -> list[Token]:
    """A letter alone is an unknown, a unit, a word, or the x of `3 x 4`."""
    found = [_NOTHING]
    for token, after in pairwise([*tokens, _NOTHING]):
        before, letter = found[-1], token.text.lower()
        if token.kind == "word" and re.fullmatch("[a-z]", letter):
            is_near_operand = any(earlier.kind in _OPERAND_ENDS for earlier in found[-4:])
            follows_operand = before.kind in _OPERAND_ENDS or (
                before.kind == "word" and is_near_operand
            )
            is_operand = not follows_operand and {before.kind, after.kind} & {"sign", "equals"}
            if letter == "x" and follows_operand and after.kind in ("number", "open"):
                token = Token("sign", "*")
            elif letter in letters or is_operand or (before.text == "π" and not meanings(letter)):
                token = Token("letter", letter)
        found.append(token)
    return found[1:]


def _with_units(tokens: list[Token]) -> list[Token]:
    """Each operand takes the word after it as its unit, and `2小时30分` becomes 2.5小时."""
    found: list[Token] = []
    for place, token in enumerate(tokens):
        last = found[-1] if found else None
        follows_operand = last and tokens[place - 1].kind in ("number", "close")
        if last and follows_operand and token.kind == "word" and not last.unit:
            found[-1] = replace(last, unit=token.text.lower())
            if len(found) > 1 and (whole := _joined(found[-2], found[-1])):
                found[-2:] = [whole]
        else:
            found.append(token)
    return found


def _joined(large: Token, small: Token) -> Token | None:
    if not (large.number and small.number and large.unit and small.unit):
        return None
    size = factor(large.unit, small.unit)
    if not size or size <= 1 or small.number.value >= size:
        return None
    text = f"{large.text} {large.unit} {small.text} {small.unit}"
    return Token("number", text, Number(large.number.value + small.number.value / size), large.unit)
