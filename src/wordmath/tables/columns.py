"""Which columns of a file hold the problem, its answer and its id."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from wordmath.text.normalizing import normalize

MAX_COLUMNS = 1000
UNREAD = "unread"
"""The column that keeps a line which could not be split into cells."""

_USUAL = {
    "id": "id iindex qid questionid problemid no number 编号 序号 题号 题目编号 题目id 试题编号",
    "text": "text originaltext squestion questiontext problemtext wordproblem question problem "
    "questions problems stem 题干 题目内容 题目描述 试题内容 题面 题目 问题 试题 应用题",
    "equation": "equation lequations expression 算式 方程",
    "answer": "key answerkey correctanswer answer answers ans lsolutions "
    "标准答案 正确答案 参考答案 答案",
}


class Row(NamedTuple):
    """A file's row under the file's own column names, and what is wrong with it."""

    cells: dict[str, Any]
    fault: str | None = None


@dataclass(frozen=True)
class Layout:
    """The user's choices, where the usual names would not do."""

    text: str | None = None
    answer: str | None = None
    id: str | None = None
    sheet: str | None = None


@lru_cache(maxsize=256)
def find_columns(names: tuple[str, ...], layout: Layout) -> dict[str, list[str]]:
    """For each field that is among `names`, its columns, the likeliest first."""
    spelled = [(_plain(name), name) for name in names]
    found = {}
    for field, usual in _USUAL.items():
        chosen = getattr(layout, field, None)
        wanted = [_plain(chosen)] if chosen else usual.split()
        if matches := [name for want in wanted for plain, name in spelled if plain == want]:
            found[field] = sorted(matches, key=lambda name: name != chosen)
    return found


def _plain(name: str) -> str:
    """`Answer Key`, `answer_key` and `answer key (required)` are one name."""
    text = normalize(name[:100]).text.casefold()
    return re.sub(r"(?<=.)\([^()]*\)\W*$|[\W_]", "", text) or text
