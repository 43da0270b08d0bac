"""The mistakes that marking names, and the sentence that tells a pupil of each."""

from typing import Literal, NamedTuple

Mistake = Literal[
    "calculation",
    "wrong_operation",
    "wrong_number",
    "step_missing",
    "wrong_form",
    "wrong_unit",
    "answer_miscopied",
    "wrong_answer",
]
Doubt = Literal["not_solved", "no_answer_read", "method_not_followed", "other_reading", "estimate"]

_DOUBTS: dict[Doubt | None, tuple[str, str]] = {
    None: ("做对了。", "That is right."),
    "not_solved": (
        "没有发现算错的地方，但这道题的解法我们没有把握。",
        "We found no slip in the arithmetic, but are not sure how to solve this problem.",
    ),
    "no_answer_read": ("没有找到算式或答案。", "We could not find a calculation or an answer."),
    "method_not_followed": (
        "没有看出答案是怎样算出来的，请把每一步写出来。",
        "We could not follow how you reached the answer. Write out each step.",
    ),
    "other_reading": (
        "你对题意的理解和我们的不同，请老师看一看。",
        "You read the problem differently from us. Ask your teacher.",
    ),
    "estimate": (
        "估算的方法不止一种，请老师看一看。",
        "There is more than one way to estimate. Ask your teacher.",
    ),
}
_SENTENCES: dict[str, tuple[Mistake, str, str]] = {
    "calculation": (
        "calculation",
        "这一步算错了，再算一遍。",
        "The arithmetic slips here. Work it out again.",
    ),
    "decimal_point": (
        "calculation",
        "这一步算错了，看看小数点和末尾的0。",
        "The arithmetic slips here. Check the point and the zeros.",
    ),
    "swapped_digits": (
        "calculation",
        "这一步有两个数字写反了。",
        "Two digits have changed places here.",
    ),
    "equation": (
        "calculation",
        "这一步和上一步的方程不相等，再解一遍。",
        "This does not follow from the equation before it.",
    ),
    "wrong_operation": (
        "wrong_operation",
        "这一步的算法和题意不符，再读一遍题。",
        "This step does not fit the story. Read the problem again.",
    ),
    "extra_step": (
        "wrong_operation",
        "这一步多算了，题目不需要它。",
        "The problem does not call for this step.",
    ),
    "wrong_number": (
        "wrong_number",
        "这一步用错了数，和题目对一对。",
        "This step uses a wrong number. Check it against the problem.",
    ),
    "step_missing": (
        "step_missing",
        "还没有算完，再看看题目问的是什么。",
        "You have not finished yet. Look again at what is asked.",
    ),
    "remainder": (
        "step_missing",
        "题目还问了余下多少。",
        "The question also asks what is left over.",
    ),
    "simplest": ("wrong_form", "结果要化成最简形式。", "Put the answer in its simplest form."),
    "percent": ("wrong_form", "结果要写成百分数。", "Give the answer as a percentage."),
    "fraction": ("wrong_form", "结果要写成分数。", "Give the answer as a fraction."),
    "decimal": ("wrong_form", "结果要写成小数。", "Give the answer as a decimal."),
    "mixed": ("wrong_form", "结果要写成带分数。", "Give the answer as a mixed number."),
    "ratio": ("wrong_form", "结果要写成比。", "Give the answer as a ratio."),
    "pi": ("wrong_form", "结果要保留π。", "Leave π in the answer."),
    "rounding": (
        "wrong_form",
        "想一想结果该怎样取近似值。",
        "Think about how this answer should be rounded.",
    ),
    "unit": (
        "wrong_unit",
        "单位不对，看看题目问的是什么单位。",
        "The unit is wrong. Look at the unit that is asked for.",
    ),
    "conversion": (
        "wrong_unit",
        "单位不一致，先换算再计算。",
        "The units differ. Convert them first.",
    ),
    "miscopied": (
        "answer_miscopied",
        "答句里的数和算出的不一样。",
        "Your answer is not the number that you worked out.",
    ),
    "wrong_answer": (
        "wrong_answer",
        "答案不对，把每一步写出来再看看。",
        "The answer is wrong. Write out each step and look again.",
    ),
    "conclusion": (
        "wrong_answer",
        "结论不对，再和题目比一比。",
        "The conclusion is wrong. Compare it with the problem again.",
    ),
}


class Fault(NamedTuple):
    kind: str
    """A key of the table above; finer than its mistake."""
    line: int | None = None
    """From 0. None where no line is wrong, but one is missing."""

    @property
    def mistake(self) -> Mistake:
        return _SENTENCES[self.kind][0]

    def sentence(self, chinese: bool) -> str:
        """It never gives the answer away."""
        _, in_chinese, in_english = _SENTENCES[self.kind]
        return in_chinese if chinese else in_english


def doubt_sentence(doubt: Doubt | None, chinese: bool) -> str:
    """Why a working cannot be marked, or, with no doubt, that it is right."""
    return _DOUBTS[doubt][not chinese]
