"""Finding the mathematics in a language model's reply. Nothing in it is run, shown or believed."""

import json
import re
from typing import Any, NamedTuple

from wordmath.arithmetic.equations import Equation, solve_linear, substitute, unknowns
from wordmath.arithmetic.parsing import MAX_LENGTH, parse, parse_equations
from wordmath.arithmetic.rounding import Direction
from wordmath.arithmetic.tree import Expression, ExpressionError, ParseError, Unknown

_MAX_LINES = 40
_TAGS = r"(?:think(?:ing)?|thought|reasoning)"
_THINKING_ENDS = re.compile(rf"(?i)</{_TAGS}>|\[/think\]|<\|channel\|>final<\|message\|>")
_THINKING_STARTS = re.compile(rf"(?i)<{_TAGS}>|\[think\]|<\|channel\|>analysis")
_LABEL = re.compile(
    r"(?i)(expression|算式|列式|表达式|equation|方程)s?(?: ?\d{1,2})?[* ]{0,3}[:：]\*{0,2}"
)
_ANSWER_LABEL = re.compile(r"(?i)^(?:final )?(?:answer|result|答案|答) ?[:：]")
_EQUATION_LABELS = ("equation", "方程")
_MARKUP = (
    (re.compile(r"^```[a-z]*$|[`$]|\\[()\[\]]|\\(?:left|right|boxed|[ ,!])|\\(?=%)"), ""),
    (re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}"), r"((\1)/(\2))"),
    (re.compile(r"\\(?:times|cdot)|(?<=[\d)]) x (?=[\d(])"), "*"),
    (re.compile(r"\\div"), "/"),
    (re.compile(r"\\pi"), "π"),
)
_ROUNDED = re.compile(r"(ceil|floor|round)\((.+?)(?:, \d)?\)")
_DIRECTIONS: dict[str, Direction] = {"ceil": "up", "floor": "down", "round": "nearest"}
_RESULT = re.compile(r"[a-zA-Z]+ *= *-?[\d./]+")


class Answer(NamedTuple):
    tree: Expression
    equations: tuple[Equation, ...]
    """Those that were solved for it."""
    rounding: Direction | None


def read_reply(reply: str, count: int) -> list[Answer]:
    """The answers to a problem's `count` questions. Raises `ExpressionError` if any is missing."""
    said = _THINKING_STARTS.split(_THINKING_ENDS.split(reply)[-1])[0]
    lines = [_plain(line) for line in _json_lines(said) or said.splitlines()[-_MAX_LINES:]]
    expressions, texts = _labelled(lines) or _unlabelled(lines)
    equations = _equations(texts)
    if not expressions:
        expressions = sorted(set(unknowns(*(side for e in equations for side in e))))[:count]
    if len(expressions) < count:
        raise ParseError("the reply does not answer every question")
    return [_answer(text, equations) for text in expressions[-count:]]


def _json_lines(said: str) -> list[str]:
    """Some models reply with a JSON object whatever they are told."""
    try:
        found: dict[str, Any] = json.loads(said[said.index("{") : said.rindex("}") + 1])
    except (ValueError, RecursionError):
        return []
    return [
        f"{name}: {text}"
        for name, value in found.items()
        for text in (value if isinstance(value, list) else [value])
        if isinstance(text, str)
    ][:_MAX_LINES]


def _plain(line: str) -> str:
    if len(line) > MAX_LENGTH:
        return "?"
    line = line.strip()
    for pattern, plain in _MARKUP:
        line = pattern.sub(plain, line)
    return line.strip(" *").removesuffix(".").removesuffix("。")


def _labelled(lines: list[str]) -> tuple[list[str], list[str]] | None:
    """The expressions and the equations. What a label stands for may be on the next line."""
    expressions: list[str] = []
    equations: list[str] = []
    lines = [line for line in lines if line]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if label := _LABEL.search(line):
            text = line[label.end() :].strip() or following
            if label[1].lower() in _EQUATION_LABELS and _is_equation(text):
                equations.append(text)
            else:
                expressions.append(text)
    return (expressions, equations) if expressions or equations else None


def _unlabelled(lines: list[str]) -> tuple[list[str], list[str]]:
    """The mathematics with which the reply ends."""
    expressions: list[str] = []
    equations: list[str] = []
    texts = [text.strip() for line in lines for text in re.split("[;；]", line)]
    for text in reversed([_ANSWER_LABEL.sub("", text).strip() for text in texts if text]):
        if not re.search(r"[\d=]", text) or re.search(r"[a-zA-Z]{6}|[a-z]{2} [a-z]{2}", text):
            break
        (equations if _is_equation(text) else expressions).insert(0, text)
    return expressions, equations


def _is_equation(text: str) -> bool:
    """`x + 3 = 8` and `x = 8 - 3` are, and `8 - 3 = 5` and `x = 8 - 3 = 5` are not."""
    try:
        return bool(unknowns(*parse_equations([text])[0]))
    except ExpressionError:
        return False


def _equations(texts: list[str]) -> list[Equation]:
    """Without the model's own results, such as `x = 15` after the equations that give it."""
    equations = parse_equations(texts[:_MAX_LINES])
    needed = len(set(unknowns(*(side for equation in equations for side in equation))))
    rest = [e for e, text in zip(equations, texts, strict=False) if not _RESULT.fullmatch(text)]
    return rest if len(rest) >= needed else equations


def _answer(text: str, equations: list[Equation]) -> Answer:
    first, *others = (side.strip() for side in re.split("[=≈]", text))
    text = others[0] if others and re.fullmatch("[a-zA-Z]+", first) and not equations else first
    rounded = _ROUNDED.fullmatch(text)
    text, rounding = (rounded[2], _DIRECTIONS[rounded[1]]) if rounded else (text, None)
    tree = parse_equations([f"{text} = 0"])[0].left if equations else parse(text)
    if not unknowns(tree):
        return Answer(tree, (), rounding)
    values = solve_linear(equations)
    if not values.keys() >= set(unknowns(tree)):
        raise ParseError("an unknown is in no equation")
    only_names_it = len(equations) == 1 and isinstance(equations[0].left, Unknown)
    is_plain = only_names_it and not unknowns(equations[0].right)
    return Answer(substitute(tree, values), () if is_plain else tuple(equations), rounding)
