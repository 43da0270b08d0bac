"""Numbers written in digits, in any language."""

import re
from fractions import Fraction

from wordmath.patterns import regex
from wordmath.text.normalizing import HAN
from wordmath.text.numeral import Numeral, check_digits, plain_kind

_LATEX = r"\\[dtc]?frac *(\d) *(\d)"
_BRACKETED = r"\(\((\d+)\)/\((\d+)\)\)|\( *(\d+) */ *(\d+) *\)|\{ *(\d+) *\\over *(\d+) *\}"
_BARE = r"(?<![/^])(\d+) ?/ ?(\d+)(?![\d^]|[./]\d)"
_FRACTION = regex(f"{_LATEX}|{_BRACKETED}|{_BARE}")
_JOINT = regex(r"(?: ?又 ?|_| and |[ \u202f]*)")
_HYPHEN_JOINT = regex(r"-(?=\d+/\d+[ -][a-z]{2})")
_DECIMALS = r"(?:[.．]\d+)?(?:[eE][-+]?\d\d?(?!\d))?"
_PLAIN = regex(rf"\d+{_DECIMALS}|(?<![\w.)%])\.\d+")
_GROUPED = regex(
    rf"(?<!\d,)[1-9]\d{{0,2}}(?P<mark>,|\u202f| |，(?=0))\d{{3}}"
    rf"(?:(?P=mark)\d{{3}})*(?!\d|/\d|(?P=mark)\d){_DECIMALS}"
)
_INDIAN = regex(rf"(?<!\d,)[1-9]\d?(?:,\d\d)+,\d{{3}}(?!\d|,\d){_DECIMALS}")
_NO_DIGIT = regex(r"[^-\d.eE]")
_LIST = regex(r"(?:分别|依次|数据|数列)[^。.?]{0,12}$")
_PERCENT = regex(r" ?(?:\\?%|(‰))")
_MINUS = regex(r"-[$¥£€]?$")
_BEFORE_SIGN = regex(
    r"(?:^|[(\[{=:,，、。;?<>~*/÷+$¥£€“是为到至了温得于和与比成有加减乘以去上把从在约拔作]"
    r"|[a-zA-Z.] ) *$"
)
_TEMPERATURE = regex(r" ?(?:°|度|摄氏)")

CLASS_NUMBER = (
    r"\(\d{1,2}\)(?=(?:[、和与]?\(\d{1,2}\)){0,7}\ ?"
    r"(?:班|中队|(?<=[)、和与]\(\d\))[两三四]个?班))"
)
"""The (1) of 五(1)班, and both numbers of (1)、(2)两班. It is neither a quantity nor an item's."""
_NO_QUANTITY = regex(
    rf"""^\ *(?:\d{{1,3}}\ ?(?:[.．](?!\d)|、(?!\ ?\d+[、和与])|\))                    # 7.  7、  7)
              |\d{{1,2}}[.．](?=\d+\.\d|(?:19|20)\d\d年                               # 5.36名同学
                 |[1-9]\d*\ ?(?:[名位人只本棵辆台支张]|个(?!小时|月|百分)|pupils|students|children
                 |people))
              |(?:例题?|习题|练习|问题|题目?|第(?=\d+题)|\#
                 |(?i:q|question|problem|exercise|ex\.?|example|no\.))
               \ ?\d+(?:\.\d+(?=[:.]?\ ))?题?)[:.、]?
      | (?:^|(?<=[。．.?!;:，]))\ *(?!{CLASS_NUMBER})[(\[【]\d{{1,2}}[)\]】](?!\ ?[-+*/÷])
      | (?:^|(?<=[。．.?、)]))\ *\((?:本题)?\d+\ ?(?:分|points?|marks?)\)              # (5分)
      | (?:(?<![a-zA-Z])(?:[kcdm]?m|ft|in|yd|mi)|(?<=/)s|米)\^\ ?[23](?!\d)
      | (?<![a-zA-Z])(?:[kcdm]?m|ft)[23](?![\d.]?\d|\ ?[cdm]m)                     # m2
      | {CLASS_NUMBER} | (?<=[一二三四五六级])\d{{1,2}}(?=班)                # 五(1)班
      | (?<![a-zA-Z])(?:(?i:mp)[345]|PM2\.5|H2O|CO2|[AB][345](?=\ ?(?:纸|paper)))
      | (?<![\w])["“](?:[A-Z]\w*\ )(?:\w+\ ){{0,6}}[A-Z]\w*["”]                     # a title
      | \b(?:Class|Room|Year|Grade|Flat)\ \d{{1,2}}[A-Z]\b
      | (?<![\d.])[23]D(?=[\ {HAN}])""",
    re.VERBOSE,
)


def labels(text: str) -> list[re.Match[str]]:
    """Item numbers, marks, unit exponents and names: digits that count nothing."""
    return list(_NO_QUANTITY.finditer(text))


def read_digits(text: str, start: int, language: str) -> Numeral | None:
    """The unsigned number that begins at `start`, with its percent sign."""
    numeral = _fraction(text, start) or _mixed(text, start, language)
    if numeral and (percent := _PERCENT.match(text, numeral.end)):
        return Numeral(
            start, percent.end(), numeral.value / (1000 if percent[1] else 100), "percent"
        )
    return numeral


def sign_start(text: str, numeral: Numeral) -> int | None:
    """Where the number's minus sign is, unless that is a hyphen or a subtraction."""
    minus = _MINUS.search(text, max(numeral.start - 2, 0), numeral.start)
    if not minus:
        return None
    before = text[: minus.start()]
    cold = _TEMPERATURE.match(text, numeral.end) and re.search(f"(?!度)[{HAN}] ?$", before[-2:])
    return minus.start() if cold or _BEFORE_SIGN.search(before, max(len(before) - 4, 0)) else None


def _fraction(text: str, start: int) -> Numeral | None:
    if not (match := _FRACTION.match(text, start)):
        return None
    top, bottom = filter(None, match.groups())
    check_digits(max(len(top), len(bottom)))
    if not int(bottom):
        return None
    return Numeral(start, match.end(), Fraction(int(top), int(bottom)), "fraction")


def _mixed(text: str, start: int, language: str) -> Numeral | None:
    match = _grouped(text, start, language) or _PLAIN.match(text, start)
    if not match:
        return None
    digits = _NO_DIGIT.sub("", match[0].replace("．", "."))
    check_digits(sum(map(str.isdigit, digits)))
    value = Fraction(int(digits) if digits.isdigit() else digits)  # parsing text is slower
    if digits.isdigit():
        joint = _HYPHEN_JOINT.match(text, match.end()) or _JOINT.match(text, match.end())
        if joint and (part := _fraction(text, joint.end())) and part.value < 1:
            return Numeral(start, part.end, value + part.value, "fraction")
    return Numeral(start, match.end(), value, plain_kind(value))


def _grouped(text: str, start: int, language: str) -> re.Match[str] | None:
    """`12,000` is one number; `分别是120,150` and `3 500-ml bottles` are two."""
    if language == "en" and (indian := _INDIAN.match(text, start)):  # 1,50,000
        return indian
    match = _GROUPED.match(text, start)
    if not match or re.search(r"\D0\d\d", match[0]):
        return match
    if _LIST.search(text, max(start - 16, 0), start) or (match["mark"] == " " and language == "en"):
        return None
    return match
