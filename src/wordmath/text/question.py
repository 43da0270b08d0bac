"""What a problem's question asks for."""

import re

from wordmath.text.reader import Reading

_UNIT = re.compile(
    r"(?:多少|几)([万亿]?(?:(?:平方|立方)?(?:千米|分米|厘米|毫米|米)(?:/(?:小?时|分钟?|秒))?|千瓦时|千瓦|千克|毫克|毫升|公顷"
    r"|小时|分钟|个月|摄氏度|美元|周岁|秒|[克吨斤升亩元角分度岁天周年倍个只本支枝张条块件台辆棵株朵根头匹名位人次份页箱盒袋包瓶杯桶筐篮"
    r"盘碗盆捆束串堆组排行列层间座套双副把颗粒片段节道题篇封幅面盏枚架艘圈趟场步种户册字级票])|[万亿])"
)


def asked_unit(reading: Reading) -> str | None:
    """支, for 一共多少支."""
    text = "".join(reading.tokens)
    asked = [match.start() for match in re.finditer("多少|几", text)]
    if not asked or asked_form(reading):
        return None
    unit = _UNIT.match(text, asked[-1])
    return unit[1] if unit else None


def asked_form(reading: Reading) -> str | None:
    """`percent` for 百分之几, `fraction` for 几分之几."""
    last_clause = re.split("[,.?]", "".join(reading.tokens))[-1]
    if re.search(
        "百分之(?:几|多少)|多少%|(?<![效速功频])率(?:是|为|约是|是多少|约是多少|为多少)?$",
        last_clause,
    ):
        return "percent"
    return "fraction" if "几分之几" in last_clause else None
