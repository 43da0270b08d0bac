"""Numbers written with Chinese numerals, alone or after digits."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from wordmath.patterns import regex
from wordmath.text.digits import read_digits
from wordmath.text.numeral import Numeral, check_digits, plain_kind

SCALES = {"万": 10**4, "亿": 10**8, "万亿": 10**12}
_FORMAL = str.maketrans("壹贰叁参肆伍陆柒捌玖拾佰仟两俩仨", "一二三三四五六七八九十百千二二三")
_DIGITS = "零一二三四五六七八九"
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_DIGIT = "[零一二三四五六七八九]"
_WORD = "[零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟廿卅俩仨]|参(?=[拾佰仟万元])"
_RUN = regex(rf"(?:{_WORD}|(?:(?<=[万亿千百])|(?<=[万亿千百]零))\d{{1,4}}(?![\d./%]))+")
_AFTER_DIGITS = regex(rf" ?多?((?=[十百千万亿]){_RUN.pattern})")
_PART = regex(r"\d+(?:\.\d+)?|.")
_KILO = "克|米|瓦|卡|焦|帕|伏|赫|升|牛|字节"
_MEASURE = (
    "个|只|本|支|枝|张|条|块|件|台|辆|棵|株|朵|根|头|匹|名|位|人|次|天|日|周|年|岁|月|小时|分"
    "|秒|时|星期|昼夜|元|圆|角|毛|美元|米|厘米|毫|公|千|克|吨|斤|两|升|里|亩|平方|立方|尺|寸|度"
    "|摄氏|倍|份|页|箱|盒|袋|包|瓶|杯|桶|筐|篮|盘|碗|盆|罐|捆|束|串|堆|组|队|排|行|列|层|间|座"
    "|栋|幢|套|双|对|副|把|颗|粒|片|段|节|道|题|篇|首|封|幅|面|扇|盏|枚|架|艘|车|船|圈|趟|遍|场"
    "|局|轮|步|种|类|项|门|家|户|所|册|部|卷|顶|笔|批|群|口|下|科|站|餐|顿|票|筒|格|级|季|等份"
    "|等分|小组|小段|小块|大|边|端|侧|旁|地|城|数|者|仓|班|港|村|镇|校|管|点"
)
_MEASURED = regex(f" ?多?(?:{_MEASURE})")
_OPERATION_BEFORE = regex(
    r"(?:[是为加减乘除得于有剩比和与多少大小负]|[加乘]上|[减除]去|[乘除]以|零下)$"
)
_OPERATION_AFTER = regex(r"$|[，,。．.?;、 ]|的|加|减|乘|除|等于|是|得|和|与|多|少|相")
_WORDS = regex(
    rf"""《[^《》]{{1,30}}》 | (?<![\d每一二两三四五六七八九十])(?:张三|李四|王五|赵六)
          (?![十百千万])
      | (?:(?<=\d)|(?<=\d\ )|(?<=多少)|(?<=几))两 | (?:星期|礼拜|(?<![每一两几])周|初
          |高(?=[一二三][年学的有]))[一二三四五六]
        (?![十百千万]|{_KILO}|厘米|分米)
      | [一二三四五六七八九](?:[、，,和与至到]?[一二三四五六七八九])*
        (?:个?年级|年[一二三四五六七八九\d(]+\)?班)
      | [一二三四五六七八九]+\ ?(?=\(?\d+\)?班) | [一二三四五六七八九](?:、[一二三四五六七八九])+
      | (?<![了成])[一二三四五六七八九]{{1,2}}(?:班|中队|小队|车间|号|楼|等奖|等品|季度|单元)
      | (?:十[一二]?|[一二三四五六七八九])月(?:[一二三十][一二三四五六七八九十]*[日号])?
      | [一二两三四五六七八九十]位(?:小?数|整数|自然数) | [三四五六七八]边形
      | [三四五六八]角[形板尺星] | [三四五六]棱[柱锥] | [四六八]面体 | [二三](?:次方|次函数)
      | 三轮车 | 三好 | 三明治 | 三文鱼 | 三峡
      | (?<![了用共过要是])四周 | 四壁 | 四舍五入 | 四则 | 四季 | 四大名著 | 五一 | 六一 | 五花
      | 五颜六色 | 七星瓢虫
      | (?<=[“"])十一 | 十一(?:国庆|黄金周|长假|假期|期间) | 十字 | 十三陵 | 十万个为什么
      | 一千零一夜 | (?<![了用要需是时点每])十分(?![钟之]) | 十位 | 十足 | 十全十美 | 一成不变
      | 万一 | 三国 | 三心二意
      | (?<=[张李王])[三四五](?![十百千万]|{_MEASURE}) | (?<=[统唯单专逐之])一(?![十百千万半])
      | (?:(?<=几)|(?<=有数))[十百千万]+
      | 两两 | 一一 | 一点点 | 一点儿 | 一边 | 一大早 | 一下 | 一块儿 | 一对一
      | 队伍 | 收拾 | 大陆""",
    re.VERBOSE,
)
_HALF = regex(
    r"一半|打对折|(?<![上下前后大多两对过夜])半(?=个?小时|分钟|天|年|个|价|[千公]?[克斤米里升]|吨|[瓶杯桶袋箱盒碗圈筐块张])"
)
_AND_A_HALF = regex(
    r"(?:个|小时|分钟?|天|年|岁|米|斤|吨|元|块|倍|圈|[瓶杯桶袋箱盒碗])半(?![径圆价成导场球])"
)
_DOZEN = regex("打(?=[鸡鸭铅袜毛啤乒羽手圆钢本，,。．]|$)")
_SPOKEN_TENTHS = regex(
    r"(?:[块元米]([一二三四五六七八九1-9])|米(\d\d))"
    r"(?=$|[，,。．.?;、](?!\d)|[的\ ](?![\d角毛分厘])|[一每][斤个本支瓶千张盒])"
)
_DISCOUNT = regex(
    r"([一二三四五六七八九])点?([一二三四五六七八九])?折|(\d)\.?(\d\d?)? ?折(?![叠线扇])"
)
_TENTHS = regex(
    r"([一二两三四五六七八九十]|\d(?:\.\d)?) ?成(?![人员本绩为年功品长立活语都比正反])"
    rf"(?:([一二三四五六七八九半]|\d(?![\d.]))(?![共十百千万]|{_MEASURE}))?"
)
_PER = regex("([百千万])分之")
_ORDINAL = regex("第 ?")


def read_chinese(text: str, start: int, small_numerals: str) -> Numeral | int | None:
    """The number that begins at `start`, or the end of a word there that only looks like one."""
    if word := _WORDS.match(text, start):
        return word.end()
    if mark := _ORDINAL.match(text, start):
        return _ordinal(text, mark.end())
    if share := _share(text, start):
        return share
    if not (numeral := _cardinal(text, start)):
        run = _RUN.match(text, start)
        return run.end() if run else None
    if longer := _compound(text, numeral):
        return longer
    return numeral if _counts(text, numeral, small_numerals) else numeral.end


def negative_start(text: str, numeral: Numeral) -> int | None:
    word = re.search(
        r"(?:(?<![胜担背肩欺抱平])负|零下) ?$", text[max(numeral.start - 4, 0) : numeral.start]
    )
    if not word or re.match(" ?[场局]", text[numeral.end : numeral.end + 2]):
        return None
    return numeral.start - len(word[0])


def _ordinal(text: str, start: int) -> Numeral | int:
    """第一天 to 第四天 are names; a later place may have to be calculated with."""
    if match := re.compile(r"\d+").match(text, start):
        check_digits(len(match[0]))
        return Numeral(start, match.end(), Fraction(match[0]), "integer", ordinal=True)
    match = re.compile("[一二三四五六七八九十百]+").match(text, start)
    value = match and _value(match[0])
    if match and value and value > 4:
        return Numeral(start, match.end(), value, "integer", ordinal=True)
    return match.end() if match else start


def _share(text: str, start: int) -> Numeral | None:
    """一半, 半打, 八五折, 二成五 and 百分之二点三."""
    if text[start] == "半" and _DOZEN.match(text, start + 1):
        return Numeral(start, start + 2, Fraction(6), "integer")
    if match := _HALF.match(text, start):
        return Numeral(start, match.end(), Fraction(1, 2), "fraction")
    if match := _DISCOUNT.match(text, start) or _TENTHS.match(text, start):
        tenths, *rest = filter(None, match.groups())
        places = "".join(_arabic(part.replace("半", "五")) for part in rest)
        value = (_value(tenths) or 0) + Fraction(f"0.{places}0")
        return Numeral(start, match.end(), value / 10, "percent")
    if (match := _PER.match(text, start)) and (part := _cardinal(text, match.end(), hundred=True)):
        return Numeral(start, part.end, part.value / _UNITS[match[1]], "percent")
    return None


def _compound(text: str, numeral: Numeral) -> Numeral | None:
    """三分之二, 二又四分之三, 两个半, 两块五 and 三打."""
    start, end, value = numeral.start, numeral.end, numeral.value
    if numeral.kind != "integer":
        return None
    if text.startswith("分之", end) and value and (top := _cardinal(text, end + 2)):
        return Numeral(start, top.end, top.value / value, "fraction")
    if text.startswith("又", end) and (part := _cardinal(text, end + 1)):
        if text.startswith("分之", part.end):
            part = _compound(text, part) or part
        if part.kind == "fraction":
            return Numeral(start, part.end, value + part.value, "fraction")
    if half := _AND_A_HALF.match(text, end):
        return Numeral(start, half.end(), value + Fraction(1, 2), "decimal")
    if tenths := _SPOKEN_TENTHS.match(text, end):
        places = _arabic(tenths[1] or tenths[2])
        return Numeral(start, tenths.end(), value + Fraction(f"0.{places}"), "decimal")
    if _DOZEN.match(text, end):
        return Numeral(start, end + 1, value * 12, "integer")
    return None


def _counts(text: str, numeral: Numeral, small_numerals: str) -> bool:
    """A single numeral character counts only before a measure word or within a calculation."""
    written = text[numeral.start : numeral.end]
    if text.startswith(("几", "分之"), numeral.end):  # 二十几, 十分之几
        return False
    if len(written) > 1 or written.isdigit():
        return True
    if written in "壹贰叁肆伍陆柒捌玖拾":
        return text.startswith(("元", "圆", "角", "个"), numeral.end) or written in "壹贰叁柒捌玖"
    if written == "俩":
        return small_numerals != "none" and text[numeral.start - 1 : numeral.start] in "有了买吃"
    if written != "零" and _MEASURED.match(text, numeral.end):
        return (
            small_numerals == "all"
            if written == "一"
            else small_numerals != "none" or written not in "两二"
        )
    before = _OPERATION_BEFORE.search(text, max(numeral.start - 2, 0), numeral.start)
    if written == "零" and text.startswith(("度", "摄氏"), numeral.end):
        return True
    operand = re.compile("加|减|乘|除以").match(text, numeral.end)
    return bool(
        operand or written == "仨" or (before and _OPERATION_AFTER.match(text, numeral.end))
    )


def _cardinal(text: str, start: int, hundred: bool = False) -> Numeral | None:
    """两千四百, 三点五万, 26万5千 or plain digits."""
    if digits := read_digits(text, start, "zh"):
        tail = _AFTER_DIGITS.match(text, digits.end) if digits.kind != "percent" else None
        return _scaled(text, digits, tail) if tail else digits
    if not (run := _RUN.match(text, start)):
        return None
    written = _trim(text, run.start(), run.end())
    check_digits(len(written))
    value = _value("一百" if hundred and written == "百" else written)
    if value is None or not written:
        return None
    numeral = Numeral(start, start + len(written), value, "integer", _scale(written))
    point = re.compile(rf"点({_DIGIT}+)(?![十刻共]|{_DIGIT}|分(?![钟米]))").match(text, numeral.end)
    if not point:
        return numeral
    check_digits(len(point[1]))
    numeral = Numeral(start, point.end(), value + Fraction(f"0.{_arabic(point[1])}"), "decimal")
    tail = _AFTER_DIGITS.match(text, numeral.end)
    return _scaled(text, numeral, tail) if tail else numeral


def _scaled(text: str, head: Numeral, tail: re.Match[str]) -> Numeral:
    written = _trim(text, *tail.span(1))
    check_digits(len(written))
    value = _value(written, head.value) if written else None
    if value is None:
        return head
    end = tail.start(1) + len(written)
    return replace(head, end=end, value=value, kind=plain_kind(value), scale=_scale(written))


def _trim(text: str, start: int, end: int) -> str:
    """Give back the characters that begin the next word: 千克, 一共, 百分之, 零件."""
    written = text[start:end]
    next_word = re.compile(
        f"千(?:{_KILO}|纸鹤)|百(?:分[点比率]|科|货|合)|零|一[共起样直定些半]|两(?!{_MEASURE})"
    )
    thousands = re.search(rf"万零?(?:{_DIGIT}|两|\d)千$", written)  # 一万五千米
    if next_word.match(text, end - 1) and not thousands and written not in ("零", "两"):
        return written[:-1]
    return written


def _scale(written: str) -> str:
    return next((scale for scale in ("万亿", "亿", "万") if scale in written), "")


def _arabic(written: str) -> str:
    return "".join(str(_DIGITS.index(c)) if c in _DIGITS else c for c in written)


@lru_cache(maxsize=1024)
def _value(written: str, digit: Fraction | None = None) -> Fraction | None:
    """The value of a well-formed numeral; None for 五六, 二零二四, 千万 and the like.

    `digit` is a number in digits that stands before it.
    """
    written = written.translate(_FORMAL).replace("廿", "二十").replace("卅", "三十")
    total = section = Fraction(0)
    unit = 0  # the last one read, or 0 after 零
    ceiling = 10**4
    for part in _PART.findall(written):
        if part == "零":
            if digit is not None or (not total + section and len(written) > 1):
                return None
            unit = 0
        elif part not in _UNITS:
            if digit is not None:
                return None
            digit = Fraction(_arabic(part))
        elif (unit := _UNITS[part]) < 10**4:
            if unit >= ceiling or (digit is None and unit != 10):
                return None
            section += (1 if digit is None else digit) * unit
            digit, ceiling = None, unit
        else:
            section += digit or 0
            if not section and not 0 < total < unit:
                return None
            total = (total + section) * unit if total < unit else total + section * unit
            section, digit, ceiling = Fraction(0), None, 10**4
    if digit is not None and digit < 10 and unit > 10:  # 两千四 is 2400
        digit *= unit // 10
    return total + section + (digit or 0)
