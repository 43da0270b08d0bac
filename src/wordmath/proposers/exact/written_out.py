"""Problems that spell out their own calculation: arithmetic, conversions and equations."""

import re
from fractions import Fraction

from wordmath.arithmetic.equations import Equation, solve_linear, substitute, unknowns
from wordmath.arithmetic.tree import Expression, Number, Operation, ParseError, Unknown
from wordmath.arithmetic.units import UNIT_NAME, scaled
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact import frames
from wordmath.proposers.exact.phrases import TERM as N
from wordmath.proposers.exact.phrases import Phrases, changed, is_share
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.proposers.exact.terms import ASKED, LETTER, MEASURE, with_terms
from wordmath.text.chinese import SCALES
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_MAX_TOKENS = 120
_CONVERSION = regex(rf"(?:{MEASURE})+是多少(?:{UNIT_NAME})")
_REMAINDER_FRAME = regex(
    r"(?:,|的)?(?:求?余数?[是为]?(?:多少|几)?)$|\b(?:what is |what 's )?(?:(?:the|what) remainder"
    r"|left over)\b"
)
_ONE = rf"({Q}|多少|\( \)|(?<![a-z])[a-z](?![a-z])|一个数|某数|an?(?: certain)? number)"
_WITH_REMAINDER = regex(
    rf"{_ONE} ?(?:[/÷]|除以|(?:is )?divided by) ?{_ONE}"
    r"(?:[ ,=商是得为]|等于|gives|is|equals|the|a|quotient|answer|result|of)+"
    rf"{_ONE}(?:[ ,]|with|and|the|a)*(?:…|余数?[是为]?|r|remainder(?: of| is)?) ?{_ONE}"
)
_IS = regex(
    r"≈|[是得为]到?|等于|相当于|\b(?:(?:is|are) (?:equal to|the same as)|equal to|to give"
    r"|ends? up with|adds? up to"
    r"|is|was|are"
    r"|equals?|gives|makes?|gets?|got|leaves|left|in)\b"
)
"""Words that may stand for an equals sign."""
_CHINESE_RESULT = regex("(?:最后的?)?(?:结果|得数|所得的?)|最后|正好|恰好|后")
_STATEMENT = regex(f"{N}比{N}还?([多大少小]){N}|{N}~{N}|{N}")

Statement = Equation | Expression
"""A term that stands alone is what is asked."""


def written_out(question: Question) -> Candidate | None:
    """Every word must be understood; but a last clause with an equals sign stands by itself."""
    reading, asked = question.reading, question.asked
    if _stands_alone(asked):
        return _solve(asked, question)
    is_story = len(reading.tokens) >= _MAX_TOKENS or frames.is_story(
        reading.words, reading.is_chinese
    )
    return None if is_story else _solve(reading.words, question)


def _stands_alone(asked: str) -> bool:
    if "=" not in asked:
        return "是多少" in asked and bool(_CONVERSION.fullmatch(asked))
    has_letters = LETTER.search(re.sub(rf"{Q} ?x ?(?={Q})|{UNIT_NAME}", "", asked))
    return bool(re.search(Q, asked)) and not has_letters


def _solve(words: str, question: Question) -> Candidate | None:
    reading = question.reading
    if question.wanted.remainder:
        words = _REMAINDER_FRAME.sub("", words)
    if (question.wanted.unit or "") in SCALES:  # the amounts are in 万 already
        words = re.sub(f"(?<={Q}){question.wanted.unit}", "", words)
    equation = r"\1=\2*\3+\4" if reading.is_chinese else r"\1 = \2 * \3 + \4"
    words = frames.unframed(_WITH_REMAINDER.sub(equation, words), reading.is_chinese)
    terms = Phrases(
        {mask: operand.leaf for mask, operand in reading.masks.items()}, reading.is_chinese
    )
    if re.search(r"(?<!by )what percent(?:age)? is .* than", words):  # by what percent
        words = words.replace("what percent", "by what percent")
    words = terms.understand(with_terms(words, question, terms))
    return _answer(_statements(_skeleton(words, terms), terms), question)


def _skeleton(words: str, terms: Phrases) -> str:
    """Only the terms, the equals signs, and a ~ for the words that stand for one."""
    last_operations = {t.operator for t in terms.trees_in(words) if isinstance(t, Operation)}

    def dropped(match: re.Match[str]) -> str:
        is_named = frames.OPERATION_NAMES.get(match[0]) in last_operations
        return "" if is_named or match[0] in frames.ENGLISH else match[0]

    words = re.sub("'?[a-z]+|[和差积商](?=~|$)", dropped, _IS.sub("~", words))
    words = re.sub(r"[ ,.:;?!]", "", _CHINESE_RESULT.sub("", words))
    return re.sub("~*=~*", "=", re.sub("~+", "~", words))


def _statements(skeleton: str, terms: Phrases) -> list[Statement]:
    """An equals sign binds its terms before a word does, as in "find k in 100 - k = 53"."""
    if re.search(f"={N}=", skeleton):
        raise ParseError("several things are equal")
    equation = f"{N}={N}"
    statements: list[Statement] = [
        Equation(*terms.trees_in(sides)) for sides in re.findall(equation, skeleton)
    ]
    rest = re.sub(equation, " ", skeleton)
    if _STATEMENT.sub("", rest).strip("=~ "):
        raise ParseError("the words are not understood")
    for match in _STATEMENT.finditer(rest):
        first, *others = terms.trees_in(match[0])
        if not match[1]:
            statements.append(Equation(first, *others) if others else first)
        elif other := changed(others[0], "+" if match[1] in "多大" else "-", others[1]):
            statements.append(Equation(first, other))
        else:
            raise ParseError("it may be a share or an amount")
    return statements


def _answer(statements: list[Statement], question: Question) -> Candidate | None:
    equations, asked = [], []
    for statement in statements:
        if not isinstance(statement, Equation):
            asked.append(statement)
        elif ASKED not in statement:
            equations.append(statement)
        else:
            asked.append(statement.right if statement.left == ASKED else statement.left)
    values = solve_linear(equations) if equations else {}
    mere_words = (ASKED, Unknown()) if ASKED.name in values else (ASKED,)  # "the missing number"
    asked = [tree for tree in dict.fromkeys(asked) if tree not in mere_words]
    if not asked and (len(values) == 1 or ASKED.name in values):
        asked = [ASKED if ASKED.name in values else Unknown(name=next(iter(values)))]
    if len(asked) != 1 or not set(unknowns(asked[0])) <= values.keys():
        return None
    if equations and not unknowns(asked[0]):
        return None
    tree, wanted = substitute(asked[0], values), question.wanted
    operands, scale = question.reading.operands, SCALES.get((wanted.unit or "")[:1], 1)
    if isinstance(tree, Number) and not equations:  # only its form or its unit is to change
        is_restated = wanted.rounding or wanted.form or wanted.unit or is_share(tree)
        in_digits = re.search(r"\b(?:digits|figures|numerals|standard form)", question.asked)
        if len(operands) > 1 or not (is_restated or in_digits or question.claim):
            return None
        return found(scaled(tree, Fraction(operands[0].scale if scale > 1 else 1, scale)))
    if scale > 1 and any(operand.scale == 1 and operand.value > 100 for operand in operands):
        return None
    return found(tree, [] if ASKED.name in values else equations)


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
        "Sam doubles a number and adds 9. He gets 41. What is his number?": "(41 - 9) / 2",
        "When a number is halved and 7 is taken away, the result is 16.": "(16 + 7) * 2",
        "What is the value of the expression (2/3 + 3/4)? Answer as a fraction.": "2/3 + 3/4",
        "Solve the following equation for the value of h: 4 * h + 3 = 27": "(27 - 3) / 4",
        "Solve for the variable 'a': 91 = 9a + 61": "(91 - 61) / 9",
        "Find the value of k in 100 - k = 53.": "100 - 53",
        "Multiply the fraction 2/3 by 5.": "2/3 * 5",
        "What is the result of raising 9 to the third power?": "9 ^ 3",
        "What is 1 + 3 raised to the power of 4?": "1 + 3 ^ 4",
        "What must be added to 38 to make 100?": "100 - 38",
        "A number divided by 6 gives 7 with a remainder of 5. What is it?": "6 * 7 + 5",
        "What is √81?": "81 ^ (1/2)",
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
        "What is the product of the digits of 3 + 44?": None,
        "What is the first step in 3 + 4 × 5?": None,
        "How many digits are in 25 × 40?": None,
        "What is the number before 3 + 4?": None,
        "What is the difference of 9 and 4 divided by 5?": None,
    },
)
