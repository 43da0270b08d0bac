"""What a cell looks like, for files whose headings do not say what their columns hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from wordmath.tables.cells import Formatted, shown
from wordmath.text.normalizing import HAN

_LOOKED_AT = 600
_ASKS = re.compile(
    r"[?？]|多少|[几幾](?!何)|(?<![要需])求|[计計]算(?!题)|[（(]\s*[)）]|__|[=＝]\s*$"
    r"|\b(?:how|what|which|find|calculate|work out)\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"[\d一二两兩三四五六七八九十百千半½¼¾]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|hundred|half|twice|dozen)\b",
    re.IGNORECASE,
)
_SUM = re.compile(r"(?=.*\d\)?(?: *[+×÷*] *| - )\(?\d)[-\d\s.+×÷*/()%]+")
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W\d]{{2,}}")
_MARK = re.compile(r"[A-Ha-h]|[√✓×✗对错對錯]|正确|错误|true|false", re.IGNORECASE)


def asks(cell: Any) -> bool:
    """A question with a number in it."""
    if not isinstance(cell, str):
        return False
    text = cell if len(cell) <= _LOOKED_AT else cell[:300] + cell[-300:]
    if not (_ASKS.search(text) and _NUMBER.search(text)) or "://" in text.partition(" ")[0]:
        return False
    return is_prose(text) or len(re.findall(r"\d+", text)) > 1


def is_sum(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) < 100 and bool(_SUM.fullmatch(cell))


def is_problem(cell: Any) -> bool:
    return asks(cell) or is_sum(cell)


def is_prose(cell: Any) -> bool:
    return isinstance(cell, str) and len(_WORD.findall(cell[:_LOOKED_AT])) >= 4


def is_statement(cell: Any) -> bool:
    """A sentence with a number in it, such as a problem's story."""
    return is_prose(cell) and bool(_NUMBER.search(cell[:_LOOKED_AT]))


def is_key(cell: Any) -> bool:
    """A number with few words, an option's letter, or a tick."""
    if isinstance(cell, Formatted) and not isinstance(cell.value, int | float):
        return False
    text = shown(cell).strip()
    if len(text) > 60 or asks(text) or (is_prose(text) and "=" not in text):
        return False
    return bool(_NUMBER.search(text) or _MARK.fullmatch(text))


def is_heading(cell: Any) -> bool:
    """It could name a column."""
    if not isinstance(cell, str) or is_problem(cell):
        return False
    return not re.match(r"\W*\d", cell) and len(cell) <= 60


def is_label(text: str) -> bool:
    """It could name a column of problems, and is no problem itself. `column 1` is one."""
    return not re.search("[.。?？]$", text) and not _NUMBER.search(re.sub(r"\d+$", "", text))


def count_up(cells: Sequence[Any]) -> bool:
    """As 1, 2, 3 do."""
    texts = [shown(cell).strip() for cell in cells]
    if len(texts) < 3 or not re.fullmatch(r"\d{1,18}", texts[0]):
        return False
    return all(text == str(number) for number, text in enumerate(texts, int(texts[0])))


def are_ids(cells: Sequence[Any]) -> bool:
    """Codes such as Q17, or whole numbers that only rise."""
    texts = [shown(cell).strip() for cell in cells]
    if all(re.fullmatch(r"\d{1,18}[.、)]?", text) for text in texts):
        numbers = [int(text.rstrip(".、)")) for text in texts]
        return all(before < after for before, after in pairwise(numbers))
    is_code = re.compile(r"(?:[A-Za-z#][\w-]*|第)\d[\w-]*|[\da-f-]{16,}").fullmatch
    return len(set(texts)) == len(texts) and all(len(t) < 80 and is_code(t) for t in texts)
