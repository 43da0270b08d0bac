"""What we say about a key or a bank, in English and in Chinese. Each sentence has a stable code."""

from collections.abc import Mapping
from typing import Any, NamedTuple

_UNREADABLE = {
    "empty_key": ("it is empty", "答案为空"),
    "key_too_long": ("it is too long", "内容过长"),
    "spreadsheet_error": ("it is a spreadsheet's error", "这是表格的错误值"),
    "date": (
        "it is a date, as a spreadsheet makes of a fraction; format the column as text, and type "
        "it again",
        "这是一个日期，可能是表格把分数变成了日期；请把该列设为文本后重新输入",
    ),
    "decimal_comma": (
        "it has a decimal comma, or is two numbers; use a decimal point",
        "用了逗号作小数点，或者是两个数；请改用小数点",
    ),
    "no_number": ("it is no number", "其中没有数"),
    "no_value": ("it has no exact value", "算不出它的值"),
    "no_time": ("it is no time of day", "它不是一个时刻"),
    "no_options": ("it is a letter, and the problem has no options", "它是字母，但题目没有选项"),
    "several_numbers": ("it has more numbers than are asked for", "其中的数比题目问的多"),
    "bound": ("it gives a bound or a range, not a value", "它给的是范围，不是确定的数"),
    "unread_sign": ("a sign beside its number is not understood", "数旁边有无法识别的符号"),
}
_SLIPS = {
    "slip_step_missing": ("a step left out: {1} in place of {0}", "少算了一步：把 {0} 当成了 {1}"),
    "slip_conversion": (
        "a unit not converted: {1} in place of {0}",
        "没有换算单位：把 {0} 当成了 {1}",
    ),
    "slip_wrong_operation": (
        "the wrong operation: {1} in place of {0}",
        "用错了运算：把 {0} 算成了 {1}",
    ),
    "slip_wrong_number": ("the wrong number: {1} in place of {0}", "用错了数：把 {0} 用成了 {1}"),
    "slip_not_rounded": ("other rounding than gives {0}", "取近似值的方法不对，应得 {0}"),
    "slip_decimal_point": ("a misplaced point or zero in {0}", "{0} 的小数点或末尾的 0 写错了"),
    "slip_swapped_digits": ("two digits of {0} swapped", "{0} 的两个数字写反了"),
    "slip_digit": ("a slipped digit in {0}", "{0} 写错了一个数字"),
}
TEMPLATES: dict[str, tuple[str, str]] = {
    **{
        code: (f"the key cannot be read: {english}", f"无法读取原答案：{chinese}")
        for code, (english, chinese) in _UNREADABLE.items()
    },
    **{
        code: (f"the key may come from {english}", f"原答案可能是{chinese}")
        for code, (english, chinese) in _SLIPS.items()
    },
    "runner_up": (
        "this was not the solver's first answer, but it gives the key",
        "这不是首选解法，但它的结果与原答案一致",
    ),
    "another_way": (
        "a less likely calculation gives the key: {0}",
        "另一种可能性较小的算法能得到原答案：{0}",
    ),
    "may_be_right": ("the key differs, but may well be right", "结果不同，但原答案也可能是对的"),
    "weak_match": (
        "the key is our answer, but both may be wrong",
        "结果相同，但把握不大，可能都算错了",
    ),
    "no_way": (
        "no simple calculation with the problem's numbers gives the key",
        "用题中的数做简单运算，得不到原答案",
    ),
    "wrong_remainder": ("the key's remainder differs", "原答案的余数不同"),
    "unasked_remainder": (
        "the key has a remainder, and the answer has none",
        "原答案带有余数，而算出的答案没有",
    ),
    "false_working": ("the key's working is wrong: {0} is {1}", "原答案的算式有误：{0} 应等于 {1}"),
    "doubtful_working": (
        "the key's working may be wrong: {0} is {1}",
        "原答案的算式可能有误：{0} 等于 {1}",
    ),
    "other_working": (
        "the key's working does not lead from the problem to its answer",
        "原答案的算式与题目或它的答句对不上",
    ),
    "wrong_unit": (
        "the key has the right number, but its unit is not {0}",
        "原答案的数相同，但单位不是“{0}”",
    ),
    "other_unit": ("the key may be in another unit or notation", "原答案可能用了别的单位或写法"),
    "before_rounding": ("the key is the value before rounding", "原答案是取近似值之前的数"),
    "rounded": (
        "the key is the answer, rounded though that is not asked",
        "原答案取了近似值，但题目没有要求",
    ),
    "estimate": ("the key may be a fair estimate", "原答案可能是合理的估算结果"),
    "other_pi": ("the key takes another value for π", "原答案的 π 取了别的值"),
    "part_missing": (
        "the key does not give all {0} answers",
        "题目要求 {0} 个答案，原答案没有给全",
    ),
    "other_order": ("the key has the answers in another order", "原答案的顺序与问题的顺序不同"),
    "no_conclusion": ("the key does not say yes or no, or which one", "原答案没有给出结论"),
    "other_numbers": (
        "the key has a number that we did not find",
        "原答案中有与计算结果对不上的数",
    ),
    "no_such_option": (
        "the key {0} is not one option of the problem",
        "原答案 {0} 不是题目的某一个选项",
    ),
    "letter_and_value": (
        "the key's letter and its value are different options",
        "原答案的字母与数值不是同一个选项",
    ),
    "typed_later": ("the key was typed after the check", "答案是检查之后输入的，未经核对"),
    "unsaved_formula": (
        "the key is a formula with no saved value; save the workbook again",
        "原答案是公式，但没有保存计算结果；请重新保存工作簿",
    ),
    "picture_key": (
        "the key is, or holds, a picture or an object that cannot be read",
        "原答案是图片或含有无法读取的对象",
    ),
    # About a whole bank.
    "keys_too_low": (
        "from {0} to {1}, the keys seem shifted down by a row: {2} are the answer of the row above",
        "从{0}到{1}，答案似乎整体下移了一行：有 {2} 个是上一行题目的答案",
    ),
    "keys_too_high": (
        "from {0} to {1}, the keys seem shifted up by a row: {2} are the answer of the row below",
        "从{0}到{1}，答案似乎整体上移了一行：有 {2} 个是下一行题目的答案",
    ),
    "duplicates_differ": (
        "duplicates: {0} and {1} are the same problem, but their keys differ: {2} and {3}",
        "{0}与{1}题目重复，但答案不同：{2} 和 {3}",
    ),
    "more_findings": ("and {0} more of that kind", "同类情况还有 {0} 处"),
    "row": ("row {0}", "第 {0} 行"),
    "in_sheet": ("{1} of {0}", "“{0}”{1}"),
    "problem": ("problem {0}", "第 {0} 题"),
}

_MAY_BE_WRONG = "，题目本身可能有误"
CHINESE_REASONS = {
    "not_text": "题目不是文字",
    "empty": "题目为空",
    "no_quantity": "题目中没有数量",
    "no_expression": "没有找到能算出结果的算式",
    "no_model": "没有这种语言的模型",
    "past_a_limit": "题目过长，或其中的数、问题过多",
    "needs_picture": "题目需要看图或表格",
    "no_question": "题目没有提出问题",
    "missing_number": f"似乎缺少条件{_MAY_BE_WRONG}",
    "vague_quantity": f"有的数量不确切，无法得到准确答案{_MAY_BE_WRONG}",
    "not_arithmetic": "题目问的是概念或理由，不是计算；也可能题目本身有误",
    "unread_notation": "数旁边有无法识别的词语或符号",
    "unread_form": "没能完全读懂题目的要求",
    "impossible": f"结果不合情理（不够减，或个数不是整数）{_MAY_BE_WRONG}",
    "misfit": "算式与题目的要求不符",
    "no_option_matches": f"没有与结果相符的选项{_MAY_BE_WRONG}",
    "several_options_match": f"有多个选项与结果相符{_MAY_BE_WRONG}",
    "unconfirmed": "答案只来自第二意见，没有得到印证",
    "low_confidence": "对算出的答案把握不大",
}
"""By `reason_code`."""
NO_NOTE: dict[str, Any] = {"note": None, "note_code": None, "note_values": ()}


class Note(NamedTuple):
    code: str
    values: "tuple[str | Note, ...]" = ()
    """For the template's {0}, {1} and so on."""

    def text(self, language: str = "en") -> str:
        values = (v if isinstance(v, str) else v.text(language) for v in self.values)
        return TEMPLATES[self.code][language == "zh"].format(*values)

    def fields(self) -> dict[str, Any]:
        """As a checked solution holds it."""
        return {"note": self.text(), "note_code": self.code, "note_values": self.values}


def note_in(solution: Mapping[str, Any], language: str) -> str | None:
    """The note of a solution as JSON data, or else its reason."""
    english = solution.get("note") or solution["reason"]
    code = solution.get("note_code") or solution["reason_code"]
    if language != "zh" or not english:
        return english
    if code in TEMPLATES:
        return Note(code, tuple(solution["note_values"])).text(language)
    if code == "bad_record":
        return f"这条记录无法读取（{english}）"
    return CHINESE_REASONS.get(code, english)
