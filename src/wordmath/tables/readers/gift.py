"""Moodle's GIFT format (https://docs.moodle.org/en/GIFT_format)."""

import re
from collections.abc import Iterator

from wordmath.tables.columns import UNREAD
from wordmath.tables.readers.moodle import BLANK, as_number, html_text, question_row, right_letters
from wordmath.tables.rows import Row

_SPECIAL = "~=#{}:\\n"
_HIDE = {special: chr(0xFDD0 + index) for index, special in enumerate(_SPECIAL)}
"""An escaped character is a noncharacter while the question is taken apart."""
_SHOW = str.maketrans({hidden: "\n" if c == "n" else c for c, hidden in _HIDE.items()})
_FORMAT = re.compile(r"^\s*\[(?:html|moodle|plain|markdown)\]")
_ANSWER = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)(?:#[^=~]*)?")


def gift_rows(text: str) -> Iterator[Row]:
    """Empty lines part the questions; so does a title after a question's answers."""
    lines: list[str] = []
    first = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.lstrip().startswith(("//", "$CATEGORY:")):
            continue
        starts_another = line.startswith("::") and lines and lines[-1].rstrip().endswith("}")
        if lines and (starts_another or not line.strip()):
            yield from _question("\n".join(lines), first)
            lines = []
        if line.strip():
            first = first if lines else number
            lines.append(line)


def _question(raw: str, line: int) -> Iterator[Row]:
    source = re.sub(r"\\([~=#{}:\\n])", lambda match: _HIDE[match[1]], raw)
    title = re.match(r"\s*::(.*?)::", source, re.DOTALL)
    name, source = (_text(title[1]), source[title.end() :]) if title else ("", source)
    if not re.search("[{}]", source):  # a description
        if re.search("[?？]", source):
            yield question_row(line, name, _text(source))
        return
    if not (parts := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", source)):
        fault = f"line {line} has a brace that is not closed, or more than one pair of them"
        yield Row({UNREAD: raw}, line, fault)
        return
    before, answers, after = parts.groups()
    text = _text(before + BLANK + after if after.strip() else before)
    answers = answers.partition("####")[0].strip()
    if truth := re.fullmatch(r"(?:(T|TRUE)|F|FALSE)\s*(?:#.*)?", answers, re.DOTALL):
        yield question_row(line, name, text, "√" if truth[1] else "×")
    elif answers.startswith("#"):
        key, tolerance = _numerical(_best(answers[1:].strip()))
        yield question_row(line, name, text, key, tolerance=tolerance)
    elif "~" in answers:
        options, weights = zip(*_weighted(answers), strict=True)
        yield question_row(line, name, text, right_letters(weights), list(map(_text, options)))
    else:
        yield question_row(line, name, text, "" if "->" in answers else _text(_best(answers)))


def _weighted(answers: str) -> list[tuple[str, float]]:
    return [
        (text.strip(), float(weight) if weight else 100 * (sign == "="))
        for sign, weight, text in _ANSWER.findall(answers)
    ]


def _best(answers: str) -> str:
    found = _weighted(answers if answers.startswith(("=", "~")) else f"={answers}")
    return max(found, key=lambda answer: answer[1])[0]


def _numerical(answer: str) -> tuple[str, str]:
    """`36`, `3.14:0.01` or `1..5`, as a key and its tolerance."""
    low, _, high = map(as_number, answer.partition(".."))
    if low is not None and high is not None:
        return f"{(low + high) / 2:f}", f"{abs(high - low) / 2:f}"
    key, _, tolerance = answer.partition(":")
    return _text(key), tolerance.strip()


def _text(source: str) -> str:
    return html_text(_FORMAT.sub("", source).translate(_SHOW))
