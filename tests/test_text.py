import json
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from wordmath.text.reader import NUMBER, read

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/quantities.jsonl").read_text("utf-8").splitlines()
]


def values(text, *options):
    return [str(operand.value) for operand in read(text, *options).operands if not operand.ordinal]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:20])
def test_problems_as_typed(case):
    found = values(case["text"])
    assert not Counter(case["has"]) - Counter(found)
    assert not set(case["lacks"]) & set(found)


def table(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().splitlines()]


CHINESE = table(r"""
有一千零五十本 => 1050
有两千四本 => 2400
有一万五人 => 15000
有三万零五人 => 30005
有十二亿三千万人 => 1230000000
有一亿二千万人 => 120000000
有3亿5000万人 => 350000000
有2万3千5百人 => 23500
有1.2万亿元 => 1200000000000
有三点五万人 => 35000
有5千人和3百只 => 5000 300
有20多万人 => 200000
长三点一四米 => 157/50
重零点五千克 => 1/2
重二十五千克 => 25
重两千克 => 2
重三千千克 => 3000
重两千五百克 => 2500
长一万五千米 => 15000
重2万千克 => 20000
有壹仟贰佰伍拾元 => 1250
有參佰元和貳拾元 => 300 20
有兩萬三千人，一億元 => 23000 100000000
有廿五人 => 25
有十个，又来十二个 => 10 12
有三打鸡蛋 => 36
三加五等于几 => 3 5
走了两个半小时 => 5/2
走了3个半小时 => 7/2
用了半小时和一年半 => 1/2 3/2
看了3分之2 => 2/3
重二又四分之三千克 => 11/4
重一又二分之一吨 => 3/2
重2又(3/4)吨 => 11/4
重2((3)/(4))吨 => 11/4
重2 3/4吨和1_1/2吨 => 11/4 3/2
重$2\dfrac{3}{4}$吨 => 11/4
看了\frac12和２／３和⅔和²⁄₃ => 1/2 2/3 2/3 2/3
增长百分之十五和百分之120 => 3/20 6/5
占百分之百 => 1
占千分之三和5‰ => 3/1000 1/200
占$25\%$和12.5﹪ => 1/4 1/8
打九折，打85折，打八点五折，打对折 => 9/10 17/20 17/20 1/2
增产三成，减产3成5，两成半 => 3/10 7/20 1/4
分成3份，完成5个 => 3 5
气温是-5℃，零下3度，负二度 => -5 -3 -2
气温－８℃ => -8
计算12-5和12米-5米 => 12 5 12 5
胜3负2场 => 3 2
有1,200元和１，５００元和12 000元 => 1200 1500 12000
分别是120,150,180个 => 120 150 180
有100，200，300个 => 100 200 300
长１．５米 => 3/2
比是3：5 => 3 5
面积48m2，体积5cm^3，6dm³，7㎡ => 48 5 6 7
1. 有5个 => 5
12、有5个 => 5
（3）有5个 => 5
①有5个 => 5
例2：有5个 => 5
第3题：有5个（4分） => 5 4
12、18和24的和 => 12 18 24
第3天看5页，第十二天看6页 => 5 6
五(1)班和三年级二班有40人 => 40
星期三，十二月，四川的三角形和平行四边形有5个 => 5
百货商店一共有零件5千克，千万别忘，十分好 => 5
张三和李四有5张A4纸 => 5
来了三四十人，十几人，二十几人，七八个，共9车 => 9
二〇二四年有5人 => 5
剩4箱零20千克 => 4 20
半径是5，上半年有6个半导体 => 5 6
有100一共5个 => 100 5
有几十个，十几万人，好几百只，共5车 => 5
有半打鸡蛋 => 6
<p style="width:14px">有5m<sup>2</sup>&#160;和</p><h1>6个 => 5 6
如果a<b且3<4>2 => 3 4 2
白菜两块五一斤，萝卜三块一斤，他高一米五 => 5/2 3 3/2
""")

ENGLISH = table(r"""
She has forty-two pens and Nineteen cups => 42 19
There are two hundred thousand and five ants => 200005
There are one million, two hundred thousand ants => 1200000
Pick between one hundred and two hundred => 100 200
She has five and six => 5 6
It weighs three point one four tons => 157/50
She ate two thirds and three-quarters and one fifth => 2/3 3/4 1/5
She has 3 quarters and a quarter of the cake => 3 1/4
There are 5 fifth graders on a third trip => 5
It needs 2 and a half cups, one and three quarters cups, 2-1/2 cups => 5/2 7/4 5/2
It needs 1 ½ cups and 3 and 1/4 cups => 3/2 13/4
She buys half a dozen eggs, a dozen pies and 2 dozen figs => 6 12 24
The fund has half a million and 3 billion => 500000 3000000000
She has twice as many, and half of them are red => 2 1/2
The tax is 7.5 % or twenty per cent => 3/40 1/5
It was minus 4, negative six, then -$5 and −2 => -4 -6 -5 -2
What is 9 minus 4, or 9 - 4, or 9-4 => 9 4 9 4 9 4
On the 21st and the twenty-first day each one has 5 => 5
Someone often bought 3 500-ml bottles => 3 500
Q3. The room has 20 ft² and 5 m^2 => 20 5
The fund has $1,234,567.89 => 123456789/100
""")


@pytest.mark.parametrize(("text", "expected"), CHINESE + ENGLISH)
def test_spellings(text, expected):
    assert values(text) == expected.split()


def test_small_numerals_follow_the_option():
    text = "一件上衣和两条裤子共90元"
    assert [values(text, option) for option in ("none", "two", "all")] == [
        ["90"],
        ["2", "90"],
        ["1", "2", "90"],
    ]


def in_chinese(number):
    """A slow, obvious speller."""
    for size, unit in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            high, low = divmod(number, size)
            zero = "零" if 0 < low < size // 10 else ""
            return in_chinese(high) + unit + zero + (in_chinese(low) if low else "")
    return "零一二三四五六七八九"[number]


def in_english(number):
    small = "_ one two three four five six seven eight nine ten eleven twelve".split()
    small += "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
    tens = "_ _ twenty thirty forty fifty sixty seventy eighty ninety".split()
    for size, unit in (
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ):
        if number >= size:
            high, low = divmod(number, size)
            rest = f" {'and ' * (low < 100)}{in_english(low)}" if low else ""
            return f"{in_english(high)} {unit}{rest}"
    return (
        small[number]
        if number < 20
        else f"{tens[number // 10]}-{small[number % 10]}".removesuffix("-_")
    )


def test_number_words_round_trip():
    rng = random.Random(0)
    for _ in range(1000):
        number = 3 + int("".join(rng.choices("0000123456789", k=rng.randint(1, 11))))
        assert values(f"仓库里有{in_chinese(number)}个") == [str(number)], in_chinese(number)
        assert values(f"There are {in_english(number)} ants") == [str(number)], in_english(number)


def test_spans_index_the_text_as_given():
    operands = read("😀 ㎏\u200b有１２０棵，２½噸，打八五折，-3.5萬").operands
    assert [(o.text, o.kind) for o in operands] == [
        ("１２０", "integer"),
        ("２½", "fraction"),
        ("八五折", "percent"),
        ("-3.5萬", "integer"),
    ]
    assert (operands[0].start, operands[0].end) == (5, 8)


def test_noise_is_read_without_failing():
    rng = random.Random(2)
    pieces = [
        *"0123456789零一二两三五十百千万亿参点分之又半折成第克个负打.,，/%-()½²①\\{} e\ud800",
        "分之",
        "\\frac",
    ]
    words = "a and half one two twenty hundred million dozen third thirds point percent".split()
    words += ["3", "1/2", "-", "minus"]
    for _ in range(3000):
        for text in (
            "".join(rng.choices(pieces, k=rng.randint(1, 12))),
            " ".join(["they", *rng.choices(words, k=6)]),
        ):
            reading, end = read(text), 0
            for operand in reading.operands:
                assert end <= operand.start < operand.end, text
                assert text[operand.start : operand.end] == operand.text
                assert reading.tokens[operand.token] == NUMBER
                end = operand.end


def test_a_question_in_ten_thousands_is_answered_in_them():
    assert read("有3.5万元，花了2万元，还剩多少万元？").operands[0].amount == Fraction(7, 2)
    assert read("有3.5万元，花了2万元，还剩多少元？").operands[0].amount == 35000


def test_spellings_of_a_problem_give_the_same_tokens():
    assert (
        read("7、一根繩子長１８ｍ，剪去三分之一，還剩（ ）米。").tokens
        == read("一根绳子长18米,剪去1/3,还剩多少米?").tokens
    )


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tom有5个apple，还剩几个", "zh"),
        ("Tom has 5", "en"),
        ("りんごが5個あります", "ja"),
        ("사과 5개", "ko"),
        ("У Маши 5 яблок", "und"),
        ("3x+5=20", None),
    ],
)
def test_language(text, language):
    assert read(text).language == language
