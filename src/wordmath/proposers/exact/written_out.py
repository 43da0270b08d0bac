"""Problems that spell out their own calculation: arithmetic, conversions and equations."""

import re
from fractions import Fraction

from wordmath.arithmetic.equations import Equation, solve_linear, substitute, unknowns
from wordmath.arithmetic.tree import Expression, Number, ParseError, Unknown
from wordmath.arithmetic.units import UNIT_NAME, converted, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.phrases import TERM as N
from wordmath.proposers.exact.phrases import Phrases, changed, is_share
from wordmath.proposers.exact.rule import ExactRule, chained, found
from wordmath.text.chinese import SCALES
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_ASKED = "?"
"""The name of the unknown that a blank or a question word stands for."""
_TELLS_A_STORY = regex(r"[共每剩还买人本]|\b(?:ha[sd]|he|she|they|each|did|will|left$)\b")
"""Most problems have one of these words, which saves trying to understand the rest."""
_MAX_TOKENS = 120
_CHINESE_FRAME = regex(
    r"[用列]?(?:[口估笔计]算|脱式|竖式|简便(?:方法)?|直接写出得数|解方程组?|解比例|填空|已知|如果|若|那么|请|化简)+:?|[把将求]"
    r"|(?:改写|[化写]|换算)[成为][^,]*|的(?:结果|得数|值|近似数)|,?大?约(?=[是等为得])|里面?有"
)
_ENGLISH_FRAME = regex(
    r"(?:^|(?<=[,.] ))(?:(?:please |now )?(?:calculate|work out|evaluate|compute|simplify|find"
    r"|round|estimate"
    r"|solve(?: the equation| for [a-z]\b)?|convert|change|express|write|if|when|given that|then"
    r"|complete"
    r"|i (?:think|am thinking|'m thinking) of|fill in the (?:blank|missing number))(?: [:.])? )+"
    r"|\bthe (?:value|result) of | for [a-z]$"
    rf"| (?:as|to|into|in) (?:an? |its )?(?:{UNIT_NAME}|percent(?:age)?|decimal"
    r"|(?:improper )?fraction|mixed number|simplest form)$"
)
_REMAINDER_FRAME = regex(
    r"(?:,|的)?(?:求?余数?[是为]?(?:多少|几)?)$|^(?:what is|find) the remainder (?:when|if|of) "
    r"| [,.] what is the remainder$"
)
_ONE = rf"({Q}|多少|\( \)|x)"
_WITH_REMAINDER = regex(rf"^{_ONE} ?[/÷] ?{_ONE} ?= ?{_ONE} ?(?:…|余|r|remainder) ?{_ONE}$")
_RESULT_NAMES = {"和": "+", "差": "-", "积": "*", "商": "/"}
_SLOT = regex(
    r"(?P<percent>百分之(?:几|多少)|多少%|\bwhat percent(?:age)?\b|\( \) %)"
    r"|(?P<share>几分之几|\bwhat fraction\b)"
    r"|(?:多少|几|什么数|\bwhat(?: number)?\b|\( \)|\bhow (?:many|much)\b)"
    rf"(?: ?[万亿]?(?:{UNIT_NAME})(?<!倍)|[万亿])?"
)
_THE_NUMBER = regex(
    r"一个数|某数|这个数|它|\b(?:a certain|a|the|my|that|this|the missing|the unknown) number\b"
    r"|(?<=[,.] )it$"
)
_LETTER = regex(r"(?<![a-z'])[a-z](?![a-z])")
_MEASURE = rf"[$£] {Q}|{Q} ?(?:个(?=小时))?(?:{UNIT_NAME})(?<!倍)"
_MEASURES = regex(rf"(?:{_MEASURE})(?:(?: ?|零| and )(?:{_MEASURE}))*")
_EQUALS = (
    "(?: ?[=≈] ?|[是得为]|等于|相当于"
    "| (?:is equal to|is the same as|is|equals?|gives|makes?|are (?:there )?in|are equal to|are|in)"
    "(?: |$))"
)
_RESULT = regex(
    r"(?:,?(?:结果|得数|(?:所得的?)?[和差积商])| [,.] (?:and )?(?:the|my) (?:result|answer)"
    rf"| and the (?:result|answer))(?={_EQUALS})"
)


def written_out(question: Question) -> Candidate | None:
    """Every word must be understood; but a last clause with an equals sign stands by itself."""
    reading, asked = question.reading, question.asked
    if "=" not in asked and _TELLS_A_STORY.search(asked if reading.is_chinese else reading.words):
        return None
    has_letters = _LETTER.search(re.sub(rf"{Q} ?x ?(?={Q})|{UNIT_NAME}", "", asked))
    is_conversion = re.fullmatch(rf"(?:{_MEASURE})+是多少(?:{UNIT_NAME})", asked)
    if is_conversion or ("=" in asked and re.search(Q, asked) and not has_letters):
        return _solve(asked, question)
    return _solve(reading.words, question) if len(reading.tokens) < _MAX_TOKENS else None


def _solve(words: str, question: Question) -> Candidate | None:
    reading = question.reading
    if question.wanted.remainder:
        words = _REMAINDER_FRAME.sub("", words)
    if (question.wanted.unit or "") in SCALES:  # the amounts are in 万 already
        words = re.sub(f"(?<={Q}){question.wanted.unit}", "", words)
    words = _WITH_REMAINDER.sub(r"\1=\2*\3+\4", words)
    words = (_CHINESE_FRAME if reading.is_chinese else _ENGLISH_FRAME).sub("", words)
    terms = Phrases(
        {mask: operand.leaf for mask, operand in reading.masks.items()}, reading.is_chinese
    )
    words = terms.understand(_with_terms(words, question, terms))
    for term, name in re.findall(f"({N}),?(?:所得的?)?([和差积商])", words):  # …，商是多少
        if getattr(terms.trees[term], "operator", None) != _RESULT_NAMES[name]:
            return None
    words = _RESULT.sub("", words)
    statements = [piece.strip(" :") for piece in re.split(r"[,.;]| and | then ", words)]
    return _answer(
        [_statement(statement, terms) for statement in statements if statement], question
    )


def _with_terms(words: str, question: Question, terms: Phrases) -> str:
    """The words, with a term for each unknown, measure and π."""
    reading = question.reading

    def slot(match: re.Match[str]) -> str:
        spelling = "%" if match["percent"] else "/" if match["share"] else None
        return terms.term(Unknown(name=_ASKED, spelling=spelling))

    words = re.sub(rf"(?:(?<={Q})|(?<=\))) ?x ?(?={Q}|\( \))", " * ", words)
    words = _MEASURES.sub(
        lambda match: terms.term(_measure(match[0], question)), _SLOT.sub(slot, words)
    )
    words = _THE_NUMBER.sub(lambda _: terms.term(Unknown()), words)
    words = _LETTER.sub(lambda letter: terms.term(Unknown(name=letter[0])), words)
    words = re.sub(r"π|\bpi\b", lambda _: terms.term(Number(question.wanted.pi, symbol="π")), words)
    for mask, operand in reading.masks.items():
        if operand.text.lower() in ("twice", "double", "triple", "thrice"):
            words = words.replace(f"{mask} ", f"{mask} * ")
        elif operand.text.lower() == "half":
            words = re.sub(f"{mask} (?={N}|the)", f"{mask} of ", words)
    return words


def _measure(words: str, question: Question) -> Expression:
    """3米20厘米, in the unit that is asked for, or else in the first that the text names."""
    reading = question.reading
    target = question.wanted.unit or next(filter(None, map(reading.unit, reading.operands)), None)
    parts = []
    for operand in reading.operands_in(words):
        leaf = operand.leaf
        if is_share(leaf):  # 1/4米 is no share of anything
            leaf = Number(leaf.value, None, leaf.start)
        if not (part := converted(leaf, reading.unit(operand), target)):
            raise ParseError("the units do not convert")
        parts.append(part)
    return chained("+", parts)


def _statement(words: str, terms: Phrases) -> Equation | Expression:
    """An equation, or a term that stands alone as what is asked."""
    trees = terms.trees_in(words)
    if re.fullmatch(f"{N}{_EQUALS}?", words):
        return trees[0]
    if re.fullmatch(f"{N}{_EQUALS}{N}|{N} does {N} equal", words):
        return Equation(*trees)
    more = re.fullmatch(f"{N}比{N}还?([多大少小]){N}", words)
    if more and (other := changed(trees[1], "+" if more[1] in "多大" else "-", trees[2])):
        return Equation(trees[0], other)
    raise ParseError("the words are not understood")


def _answer(statements: list[Equation | Expression], question: Question) -> Candidate | None:
    equations, asked = [], []
    for statement in statements:
        if not isinstance(statement, Equation):
            asked.append(statement)
        elif Unknown(name=_ASKED) not in statement:
            equations.append(statement)
        else:
            asked.append(
                statement.right if statement.left == Unknown(name=_ASKED) else statement.left
            )
    values = solve_linear(equations) if equations else {}
    if not asked and len(values) == 1:
        asked = [Unknown(name=next(iter(values)))]
    if len(asked) != 1 or not set(unknowns(asked[0])) <= values.keys():
        return None
    tree, wanted, operands = (
        substitute(asked[0], values),
        question.wanted,
        question.reading.operands,
    )
    scale = SCALES.get((wanted.unit or "")[:1], 1)
    if isinstance(tree, Number) and not equations:  # only its form or its unit is to change
        is_restated = (
            wanted.rounding or wanted.form or wanted.unit or is_share(tree) or question.claim
        )
        return (
            found(scaled(tree, Fraction(operands[0].scale if scale > 1 else 1, scale)))
            if is_restated
            else None
        )
    if scale > 1 and any(operand.scale == 1 and operand.value > 100 for operand in operands):
        return None
    return found(tree, [] if _ASKED in values else equations)


RULE = ExactRule(
    "written_out",
    written_out,
    {
        "What is 7 + 3 × 4?": "7 + 3 * 4",
        "Calculate 48 ÷ (2 + 6).": "48 / (2 + 6)",
        "What is -6 minus 20?": "-6 - 20",
        "What is 18 divided by 3/4?": "18 / (3/4)",
        "12 x 4 =": "12 * 4",
        "What is 15% of 80?": "80 * 15%",
        "What percent of 50 is 20?": "20 / 50",
        "Subtract 18 from 50.": "50 - 18",
        "Round 7.46 to one decimal place": "7.46",
        "Find the highest common factor of 12, 18 and 30.": "gcd(gcd(12, 18), 30)",
        "Change 3 hours 20 minutes to minutes.": "3 * 60 + 20",
        "How many centimetres are there in 3 metres?": "3 * 100",
        "Solve 3x + 5 = 20.": "(20 - 5) / 3",
        "5 less than twice a number is 17. What is the number?": "(17 + 5) / 2",
        "I think of a number, multiply by 3 and add 5. The answer is 20.": "(20 - 5) / 3",
        "计算：25×(4+8)": "25 * (4 + 8)",
        "36+（ ）=50": "50 - 36",
        "12与8的和的3倍是多少？": "(12 + 8) * 3",
        "12加上8除以2的商，和是多少？": "12 + 8 / 2",
        "比20多25%的数是多少？": "20 * (1 + 25%)",
        "一个数的3倍比20多4，求这个数。": "(20 + 4) / 3",
        "已知x+y=10，x-y=2，求x。": "(2 + 10) / (1 + 1)",
        "7分 = ___ 秒。": "7 * 60",
        "3米+50厘米=（ ）厘米": "3 * 100 + 50",
        "12和18的最小公倍数是（ ）": "lcm(12, 18)",
        "一块砖边长30厘米。$30 \\times 30 = ?$": "30 * 30",
        "比20多1/4的数是多少？": None,
        "3/11的分母是多少？": None,
        "有3个梨和5个桃，一共多少个？": None,
        "Tom has 7 + 3 apples. He eats 2. How many are left?": None,
        "What is the difference of 9 and 4 divided by 5?": None,
    },
)
