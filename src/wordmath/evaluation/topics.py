"""Story, algebra and knowledge problems (C-MWP, Table 3).

The paper's keywords are not published with it. These are our own, written from training problems.
"""

import re

TOPICS = ("story", "algebra", "knowledge")
_KNOWLEDGE = re.compile(
    "周长|半径|直径|表面积|侧面积|底面|体积|容积|棱长"  # geometry
    "|三角形|梯形|平行四边形|圆锥|圆柱|内角"
    "|每隔|间隔|两端|数列|等差|锯成"  # sequences and intervals
    "|利率|利息|本息"  # interest
    r"|\b(?:perimeter|area|radius|diameter|volume|triangle|rectangle|sequence|interest)\b",
    re.IGNORECASE,
)
_ALGEBRA = re.compile(
    "一个数|某数|这个数|[甲乙丙两]数|个数的|除数|减数|加数|因数|乘数|的[和差积商]|[和差积商][=是]|除以|分子|分母|小数点|倒数|算式|方程|位数"
    r"|\b(?:a number|the number is|integers?|sum of|product of|quotient)\b",
    re.IGNORECASE,
)


def topic(text: str) -> str:
    if _KNOWLEDGE.search(text):
        return "knowledge"
    return (
        "algebra"
        if _ALGEBRA.search(text) or not re.search(r"[^\W\d_a-z]|[a-z]{3}", text)
        else "story"
    )
