"""The words around a calculation, which ask for it and add nothing to it.

English has too many ways to ask for a list of sentences, so it has a vocabulary: any words from it
may stand around the calculation, in any order. One word from outside it keeps the rule out.
"""

import re

from wordmath.arithmetic.tree import ParseError
from wordmath.arithmetic.units import UNIT_NAME, meanings
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q

ENGLISH = frozenset(
    """
    a an the this that these it its there here following given below i me my we us you your he she
    his her him 's 'm am be been do does did can could will would must should have has had
    please now first then next finally and or so just also sure carefully exactly correctly
    if when where which such for of to as into with from on out down up off without
    calculate calculating work working evaluate evaluating compute simplify simplifying determine
    solve solving figure find finding tell give write express provide state show enter record name
    complete fill round rounded estimate convert change use using apply perform carry remember
    think thinks thinking thought pick picks picked choose chooses chose start starts started
    begin began satisfies satisfy solves true correct check goes go belongs put reduce reduced
    value values result results answer response solution outcome expression equation equations
    problem question calculation computation operation operations statement sentence exercise
    math maths mathematics mathematical arithmetic numerical numeric algebraic linear exponential
    variable unknown letter missing blank box gap space number numbers
    original starting mystery secret
    fraction fractions decimal decimals percent percentage integer whole mixed improper proper
    simple simplest simplified lowest terms term form single exact final possible
    necessary needed applicable appropriate method written mental mentally head long short column
    who calculator order step steps pemdas bodmas bidmas digits figures numerals standard
    """.split()
)
OPERATION_NAMES = {
    **dict.fromkeys("和 sum total summation addition add".split(), "+"),
    **dict.fromkeys("差 difference subtraction subtract".split(), "-"),
    **dict.fromkeys("积 product multiplication multiply".split(), "*"),
    **dict.fromkeys("商 quotient division divide".split(), "/"),
}
"""These may stand around a calculation that ends in their operation."""
_MAY_CALCULATE = regex(
    r"(?:add|subtract|tak|took|away|multipl|divi|[id][ne]creas|rais|squar|cub|root|power|doubl|tr[ie]"
    r"[pb]l|halv|plus|minus|times|more|less|fewer|great|larg|small|bigg|high|least|than|between|common"
    r"|factor|gc|hcf|lcm|mean|average|reciprocal|remainder|equal|same|make|give|g[eo]t|end|after"
    r"|by$|certain|left|over|both|shar|exceed|lots|groups|itself|lea[vf]|diminish|together|what|how|many|much|(?:is|was|are|in|pi|r|th|nd|rd|[a-z]|[a-z]+th|second|third)$)"
)
_CHINESE_STORY = regex("[共每剩买卖人本了地车学生工们全]")
_CHINESE = regex(
    r"能简[算便]的?[要就]?简算|怎样简便就?怎样算|(?:下[面列]的?)(?:各?题|方程|算式|式子|比例)|未知数"
    r"|[用列]?(?:[口估笔计简巧]算|脱式|竖式|递等式|列式|简便(?:方法|运算)?|直接写出?得数|解(?=[方下:])|方程组?|解比例"
    r"|填空题?|填一填|算一算|单位换算|已知|如果|若|那么|则|请|化简|约分|并验算|算式)+:?|[把将求]|当(?=[a-z]=)|时(?=,[^,]*[a-z])"
    r"|(?:改写|[化写]|换算)[成为][^,]*|的(?:结果|得数|值|近似数|解)|,?大?约(?=[是等为得])|里面?有"
)
_HEADING = regex(rf"^(?:方[程法]|[^和差积商倍倒反最位尾比半方{Q[1:]})*:(?=.*[-+*/=])")
"""Any instruction before a colon, unless it names something to work out."""
_RESTATED_AS = regex(
    rf" (?:as|to|into|in) (?:an? |its )?(?:{UNIT_NAME})(?=$| [,.])"
    r"|\b(?:the |an? )?(?:(?:whole|mixed|decimal|improper) )?(?:fraction|number|decimal"
    rf"|integer)s? (?={Q})"
)
_ASKS_ABOUT_THE_WRITING = regex(
    r"\bthe (?:first|next)\b|\b(?:how many|what|which|what is the) (?:[a-z]+ )?"
    r"(?:steps?|terms?|digits|figures|numbers|operations?|variables?|letters?|equations?) (?!of\b)"
)
"""The vocabulary can also ask for a first step or a number of digits."""
_MOVED_BLANKS = {
    regex(rf"^(how many {UNIT_NAME}) ({Q}.* (?:equals|is equal to|is|makes?))$"): r"\2 \1",
    regex(r"^what (.* (?:than|of|by|plus|minus|times)) (?=is |equals )"): r"\1 what ",
}
"""The reader moves a blank to the front for the networks. These put it back."""
_PUZZLER = regex(r"([a-z]+) (?:[a-z]+(?:s|ed)|thought|chose|took)\b.* number\b")
"""Sam, in "Sam doubles a number"."""


def is_story(words: str, chinese: bool) -> bool:
    """A quick test that most problems meet, which saves trying to understand them."""
    if chinese:
        return bool(_CHINESE_STORY.search(words))
    first, *others = words.split()  # the first may be a name
    return any(_is_foreign(word) for word in others if word != first)


def _is_foreign(word: str) -> bool:
    if word in ENGLISH or word in OPERATION_NAMES or not word.isalpha():
        return False
    return not _MAY_CALCULATE.match(word) and not meanings(word)


def unframed(words: str, chinese: bool) -> str:
    """Without the words that would stand in the way of a phrase."""
    if chinese:
        return _CHINESE.sub("", _HEADING.sub("", words))
    if _ASKS_ABOUT_THE_WRITING.search(words):
        raise ParseError("it asks about the calculation, and not for its value")
    if (puzzler := _PUZZLER.match(words)) and _is_foreign(puzzler[1]):
        words = re.sub(rf"\b{puzzler[1]}\b", "he", words)
    words = re.sub(r"'([a-z]) '", r"\1", words).replace("what 's", "what is")
    words = re.sub(r"\bwhat value of ([a-z]) (?:is|does)\b", r"\1 ,", words)
    for reworded, as_typed in _MOVED_BLANKS.items():
        words = reworded.sub(as_typed, words)
    words = re.sub(r"^after |(?<=times) as (?:many|much|large|big|great) as", "", words)
    return _RESTATED_AS.sub("", words)
