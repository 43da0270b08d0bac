"""How papers number their problems, and mark their sections and answers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordmath.tables import looks
from wordmath.tables.cells import OBJECT

_NUMBER = re.compile(
    r"""(?:(?:Question|Problem|Exercise|Q|No\.|例题?|题目?|问题)\ ?
           (?P<named>\d{1,6})(?!\d)\ ?[.．、:：)）]?
         | 第\ ?(?P<ordinal>\d{1,6})\ ?题[.．、:：]?
         | [(（](?P<bracketed>\d{1,6})[)）]
         | (?P<first>\d{1,6})\ ?[-~～—–]{1,2}\ ?\d{1,6}[.．、:：]?\ *
           (?=(?:[A-H√×][\ ,，、]*){2,}(?:$|\d))
         | (?P<plain>\d{1,6})(?:\ ?[、)）]|(?P<stop>[.．:：])|\t)
        )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_WORTH = r"[(（\[](?:本题)?\d+ ?(?:分|marks?|points?|pts?)[)）\]]"
_POINTS = re.compile(rf"^{_WORTH} ?| ?{_WORTH}$")
_SECTION = re.compile(
    r"([一二三四五六七八九十]{1,3})[、.．]|(第[一二三四五六七八九十\d]+(?:部分|单元|章|节))"
    r"|((?:Part|Section|Unit) (?:[A-Z]|[IVX]+|\d+))\b"
    r"|((?:填空|选择|判断|计算|应用|解答)题|解决问题)(?=[:：]?$|[(（]每)"
)
_ANSWERS = re.compile(
    r"(?:[一二三四五六七八九十]、|附[:：]?|[^\n?？。]{0,30}?(?=参考答案))?[【\[(（]?"
    r"(?:(?:参考|标准|试题|试卷|练习)?答 *案(?:[与及和](?:试题)?(?:解析|提示|评分标准))?"
    r"|answers|answer (?:key|sheet)|solutions|key|mark scheme)[】\])）]?"
    r"[:：]?\s*((?:1(?:[.．] |[、)-])(?=.*[\s,，;；]\d+[.．、)-]|.*[A-H]{2}).*)?)",
    re.IGNORECASE,
)
_ANSWER = "(?:参考|正确|标准)?答案|答|(?:correct )?answer|ans|key"
_WORKING = "解答|解|solution|working"
_EXPLANATION = "解析|分析|详解|点评|考点|知识点|难度|explanation|hint"
_PARTS = {"answer": _ANSWER, "working": _WORKING, "explanation": _EXPLANATION}
_NAMES = "|".join(_PARTS.values())
_LABEL = re.compile(
    rf"(?:^|(?<=[\s?？。.!！)）_]))(?P<open>[(（])?(?:[【\[](?P<boxed>{_NAMES})[】\]][:：]?"
    rf"|(?P<bare>{_NAMES}) ?[:：]|ans\.)",
    re.IGNORECASE,
)
_OPTION = re.compile(r"[(（]?[A-H][.．、)）]")
_PICTURE = re.compile(rf"{OBJECT}+|!\[.*\)|<img.*>")
_MARK = r"[(（]\s*([A-H√✓×✗对错])\s*[)）]"


class Numbered(NamedTuple):
    number: int
    rest: str
    in_brackets: bool = False
    is_range: bool = False
    """As in `1-5 BCADA`."""
    is_spaced: bool = False
    """A space follows the number. Then the 2.5 of `1. 36, 2.5` is no answer 2, as in `1.36 2.5`."""


def numbered(text: str, expected: int, may_restart: bool = True) -> Numbered | None:
    """`3.5米…` is problem 3 only where problem 3 is `expected`."""
    if not (found := _NUMBER.match(text)):
        return None
    number = int(next(group for group in found.groups() if group))
    is_decimal = found["stop"] and text[found.end("stop") :][:1].isdigit()
    if is_decimal and number != expected and not (number == 1 and may_restart):
        return None
    rest = _POINTS.sub("", text[found.end() :])
    return Numbered(
        number, rest, bool(found["bracketed"]), bool(found["first"]), found[0][-1] == " "
    )


def section(text: str) -> tuple[str, str] | None:
    """A section's label, and what follows its title if that is a first answer."""
    if not (found := _SECTION.match(text)) or text.endswith(("?", "？")):
        return None
    first = re.search(r"(?<![\d.])1(?:[.．、)]|[-~～]\d).*", text[found.end() :])
    return found[found.lastindex or 0], first[0] if first else ""


def starts_answers(text: str) -> re.Match[str] | None:
    """A heading such as 参考答案. Group 1 has the answers that follow it in the same line."""
    return _ANSWERS.fullmatch(text)


def may_start_answers(text: str) -> bool:
    """It is a section's label or answer 1, and no key such as 1.5."""
    found = numbered(text, 1)
    is_first = found and found.number == 1 and not re.fullmatch(r"1[.:]\d+\w*", text)
    return bool(is_first or section(text))


def has_answer(text: str) -> bool:
    return any(part == "answer" for part, _ in labelled_pieces(text))


def is_sub_question(text: str) -> bool:
    return bool(re.match(r"[(（](?:\d|[a-h])[)）][^?？]*[?？]", text))


def continues(text: str) -> bool:
    """It is an option, a picture, an answer or an explanation."""
    return bool(_LABEL.match(text) or _OPTION.match(text) or _PICTURE.fullmatch(text.strip()))


def labelled_pieces(text: str) -> Iterator[tuple[str | None, str]]:
    """A line cut at labels such as `答案：`, with the part that each piece starts."""
    part, start, is_bracketed = None, 0, False
    for label in [*_LABEL.finditer(text), None]:
        piece = text[start : label.start() if label else None].strip()
        if is_bracketed:
            piece = re.sub(r"[)）][.。]?$", "", piece)
        is_blank = part == "answer" and re.search(r"__|[(（]\s+[)）]", piece)  # for the pupil
        yield (None, "") if is_blank else (part, piece)
        if label:
            name = label["boxed"] or label["bare"] or "ans"
            part = next(p for p, names in _PARTS.items() if re.fullmatch(names, name, re.I))
            start = label.end()
            is_bracketed = bool(label["open"])


def filled_in(text: str) -> tuple[str, str] | None:
    """Where brackets hold the key, as `（ B ）` or `…多少块？（36）`: the problem, and the key."""
    mark = re.search(rf"(?<![\s\n]){_MARK}|\s{_MARK}(?=[.。]?$)", text, re.MULTILINE)
    if mark and not re.search(r"[(（]A[)）].*[(（]B[)）]", text, re.DOTALL):
        return f"{text[: mark.start()]}（ ）{text[mark.end() :]}", mark[1] or mark[2]
    last = re.search(r"(?<=[?？])\s*[(（]\s*(-?\d[\d./%]*[^\W\d]{0,4})\s*[)）]$", text)
    is_points = last and re.search("分$|marks?|points?|pts?", last[1])
    return (text[: last.start()], last[1]) if last and not is_points else None


def is_row_of_sums(text: str) -> bool:
    """As `3+5=  2. 7×8=`: several problems in one line."""
    return not looks.is_prose(text) and len(re.findall("[=＝]", text)) > 1


def entries(first: Numbered) -> list[tuple[int, str]]:
    """A line of answers, as `1. 36  2. 45  3. 7` or `1-5 BCADA`, cut where the next number is."""
    if first.is_range:
        return list(enumerate(re.findall("[A-H√×]", first.rest), first.number))
    found, number, start, text = [], first.number, 0, first.rest
    label = r"[(（](\d{1,6})[)）]" if first.in_brackets else r"(\d{1,6})[.．、):：]"
    for match in re.finditer(rf"(?<=[\s,，;；。]){label}", text):
        if int(match[1]) != number + 1:
            continue
        before = text[start : match.start()].rstrip()
        is_decimal = text[match.end() : match.end() + 1].isdigit() and match[0][-1] in ".:"
        if before and not (is_decimal and (first.is_spaced or before[-1] in "=+-×÷*/≈")):
            found.append((number, before.rstrip(",，;；")))
            number, start = number + 1, match.end()
    return [*found, (number, text[start:])]


def answer_grid(rows: Sequence[Sequence[str]], is_expected: bool) -> list[tuple[int, str]]:
    """A table of numbers and keys, which may run across or down."""
    for lines in (rows, list(zip(*rows, strict=False))):
        found = []
        for numbers, keys in zip(lines[::2], lines[1::2], strict=False):
            if not is_expected and not (keys and re.fullmatch(_ANSWER, keys[0], re.IGNORECASE)):
                continue
            pairs = [(n.rstrip(".、"), key) for n, key in zip(numbers, keys, strict=False)]
            found += [(int(n), key) for n, key in pairs if re.fullmatch(r"\d{1,6}", n) and key]
        counted = [number for number, _ in found]
        if len(found) > 1 and counted == list(range(counted[0], counted[0] + len(found))):
            return found
    return []


def lays_out_text(cell: str) -> bool:
    """The cell of a table that only arranges problems or options on the page."""
    found = _NUMBER.match(cell)
    return bool(_OPTION.match(cell) or (found and looks.is_problem(cell[found.end() :])))
