"""Cutting the text between numbers into words, one spelling for each."""

import re

from wordmath.patterns import regex
from wordmath.text.normalizing import HAN

_ENGLISH = regex(r"π|[^\W_π]+|'\w+|\S")
_CHINESE = regex(rf"([{HAN}]+)|[a-z]+(?:\^?\{{?[23]\}}?)?|\d+|\S")
_BLANK = regex(r"\(\(\( *\)\)/\(\( *\)\)\)|\( *\)/\( *\)|\( *\)")
_MAY_ASK = regex("[(=折成]")
_BRACE = regex(r"(?<=.)[{}^]")
_DISCOUNT = regex("是?(?:打了?|按)?(?:几|多少)折(?:出售|销售|卖)?的?")
_LENGTHS = {"km": "千米", "m": "米", "dm": "分米", "cm": "厘米", "mm": "毫米"}
_SAME = {
    **_LENGTHS,
    **{f"{unit}2": f"平方{name}" for unit, name in _LENGTHS.items()},
    **{f"{unit}3": f"立方{name}" for unit, name in _LENGTHS.items()},
    **{"kg": "千克", "g": "克", "t": "吨", "l": "升", "ml": "毫升", "min": "分钟"},
    **{"公里": "千米", "公斤": "千克", "÷": "/"},
    **{"，": ",", ";": ",", "．": ".", "。": ".", "!": "."},
}
_IGNORED = set("“”\"'‘《》{}\\$")


def cut(text: str, language: str) -> list[str]:
    text = text.lower()
    if language != "zh":
        return _ENGLISH.findall(text)
    if _MAY_ASK.search(text):
        text = _BLANK.sub(lambda m: "几分之几" if "/" in m[0] else "多少", text)
        text = re.sub(f"(?<=[{HAN}])=", "是", text)  # Math23K writes 是多少 as =多少
        text = _DISCOUNT.sub("是原价的百分之几", text)
        text = re.sub("(?:几|多少)成(?![功为本])", "百分之几", text)
    words: list[str] = []
    for match in _CHINESE.finditer(text):
        words += _segment(match[0]) if match[1] else [_BRACE.sub("", match[0])]
    return [_SAME.get(word, word) for word in words if word not in _IGNORED]


def _segment(text: str) -> list[str]:
    import rjieba  # loads its dictionary, which English does not need

    return list(rjieba.cut(text, False))
