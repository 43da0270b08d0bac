"""What each step finds, in words, without its result."""

from collections.abc import Sequence

from wordmath.arithmetic.tree import Expression
from wordmath.solving.solution import Source
from wordmath.text.problem import Question

_FINISHING = {
    "tenths": ("把百分数换成十分之几", "Turn the share into tenths."),
    "nearest": ("按要求四舍五入", "Round as the question asks."),
    "up": ("想一想：剩下的也要算一份", "What is left over needs one more."),
    "down": ("想一想：剩下的不够一份", "What is left over is not enough for one more."),
    "remainder": ("看看余下多少", "Look at what is left over."),
}


def hint(
    node: Expression,
    operands: Sequence[Source],
    unit: str | None,
    question: Question,
    is_last: bool,
) -> str:
    """It names the amounts to use."""
    if question.reading.is_chinese:
        names = [f"第{o.step}步的结果" if o.step else o.text for o in operands]
        return f"用{'和'.join(names)}来算" if len(names) > 1 else "在题目里找一找"
    names = [f"the result of step {o.step}" if o.step else o.text for o in operands]
    return f"Use {' and '.join(names)}." if len(names) > 1 else "Look for it in the text."


def finishing_hint(kind: str, question: Question) -> str:
    return _FINISHING[kind][not question.reading.is_chinese]
