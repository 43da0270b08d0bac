"""What a column's name says that it holds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from wordmath.text.normalizing import normalize

MAX_COLUMNS = 1000
UNREAD = "unread"
"""The column that keeps a record which could not be split into cells."""

Role = Literal[
    "id",
    "text",
    "story",
    "equation",
    "answer",
    "result",
    "options",
    "picture",
    "tolerance",
    "other",
]
"""A `story` goes before the text. A `result` is the key only where no column is an `answer`."""
OptionKeys = Literal["from-0", "from-1", "values"]

_NAMES: dict[Role, str] = {
    "id": "id iindex qid questionid problemid no number 编号 序号 题号 题目编号 题目id 试题编号",
    "text": "text originaltext squestion questiontext problemtext wordproblem question problem "
    "questions problems stem 题干 题目内容 题目描述 试题内容 题面 题目 问题 试题 应用题 设问",
    "story": "body context passage story scenario background 材料 背景 情境 条件 已知条件",
    "equation": "equation lequations expression 算式 方程",
    "answer": "key answerkey correctanswer answer answers ans lsolutions "
    "标准答案 正确答案 参考答案 答案",
    "result": "result finalanswer rightanswer solution gold golden goldanswer target expected "
    "correct correctoption correctchoice correctindex correctanswerindex answerindex answeridx "
    "结果 得数 计算结果 正确选项 解答 答",
    "options": "options choices answeroptions answerchoices 选项 备选项 备选答案",
    "picture": "image images img imageurl imagepath picture figure diagram 图 图片 插图 配图",
    "tolerance": "tolerance",
    "other": "grade year level difficulty score points marks mark page unit chapter date type "
    "年级 难度 分值 分数 得分 页码 单元 章节 日期 题型 备注",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
_OPTION = re.compile(
    r"(?:option|choice|opt|选项)([a-h0-8])|([a-h])(?:选项|项)?|(?:answer|答案)([a-h1-8])"
)


@dataclass(frozen=True)
class Layout:
    """The user's choices, where the file does not settle them."""

    text: str | None = None
    """A column, or several that are read one after another, as in `Body+Question`."""
    answer: str | None = None
    id: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    option_keys: OptionKeys | None = None
    """What a number means as the key of a problem with options."""


def role_of(name: str) -> Role | None:
    spelled = plain(name)
    return _ROLES.get(spelled) or ("answer" if re.fullmatch(r"(answer|答案)\d", spelled) else None)


def with_role(role: Role, names: Iterable[str]) -> list[str]:
    """The most usual name comes first."""
    found = [name for name in names if role_of(name) == role]
    return sorted(found, key=lambda name: _RANKS.get(plain(name), len(_RANKS)))


def named(wanted: str, names: Iterable[str]) -> list[str]:
    """The column with just this name, or else those that differ only in spelling."""
    alike = [name for name in names if plain(name) == plain(wanted)]
    return [wanted] if wanted in alike else alike


def is_text_name(name: str, layout: Layout) -> bool:
    chosen = [layout.text, *layout.text.split("+")] if layout.text else []
    return role_of(name) == "text" or plain(name) in map(plain, chosen)


def is_answer_name(name: str, layout: Layout) -> bool:
    return role_of(name) in ("answer", "result") or plain(name) == plain(layout.answer or "\0")


def option_columns(names: Iterable[str]) -> dict[str, str]:
    """Columns such as A to D, or option1 to option4, by their labels and in order."""
    found: dict[str, str] = {}
    for name in names:
        if match := _OPTION.fullmatch(plain(name)):
            found.setdefault(match[match.lastindex or 0], name)
    for labels in ("abcdefgh", "012345678", "12345678"):
        count = next((i for i, label in enumerate(labels) if label not in found), len(labels))
        are_keys = count and plain(found[labels[0]]).startswith(("answer", "答案"))
        if count >= (3 if are_keys else 2):  # answer1 and answer2 alone are two keys
            return {label: found[label] for label in labels[:count]}
    return {}


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """`Answer Key`, `answer_key` and `answer key (required)` are one name."""
    text = normalize(name[:100]).text.casefold()
    text = re.sub(r"(?<=.) column \d+$", "", text)  # as a repeated heading is told apart
    return re.sub(r"(?<=.)\([^()]*\)\W*$|[\W_]", "", text) or text
