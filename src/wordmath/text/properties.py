"""What can be said of numbers and checked exactly: prime, a multiple of 7, less than 1/2."""

import calendar
import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.tree import ExpressionError, Operation, evaluate
from wordmath.text.terms import Term

Test = Callable[[Sequence[Term], Sequence[Term]], bool]
"""It takes what is spoken of, and the values that the words name. Where it does not apply, it
raises an `ExpressionError`."""

_LARGEST_TO_FACTOR = 10**9
_PLACES = {
    **{"十分|tenths?": -1, "百分|hundredths?": -2, "千分|thousandths?": -3},
    **{
        "个|ones|units|whole number": 0,
        "十|tens?|10": 1,
        "百|hundreds?|100": 2,
        "千|thousands?|1,?000": 3,
    },
    **{"万|ten thousands?": 4, "亿": 8},
}
MORE = "more|greater|larger|bigger|longer|heavier|higher|taller"
LESS = "less|fewer|smaller|shorter|lighter|lower"


def values_of(terms: Sequence[Term], unit: str | None = None) -> list[Fraction]:
    """All in one unit; by default the first one's."""
    return [evaluate(term.tree_in(terms[0].unit if unit is None else unit)) for term in terms]


def _each(test: Callable[..., bool]) -> Test:
    """A test of one value, with the named ones in its unit."""
    return lambda subject, named: all(test(s.value, *values_of(named, s.unit)) for s in subject)


def _group(test: Callable[..., bool], size: int | None = None) -> Test:
    """A test of a list of values."""

    def applied(subject: Sequence[Term], named: Sequence[Term]) -> bool:
        if len(subject) < 2 or size not in (None, len(subject)):
            raise ExpressionError("it is said of another number of values")
        return test(values_of(subject), *values_of(named, subject[0].unit))

    return applied


def _written(test: Callable[[int, int], bool]) -> Test:
    """A test of the two numbers of a fraction or a ratio, as they are written."""

    def applied(subject: Sequence[Term], _: Sequence[Term]) -> bool:
        written = [re.findall(r"[\d.]+", " ".join(o.text for o in s.operands)) for s in subject]
        if not all(len(pair) == 2 and "".join(pair).isdecimal() for pair in written):
            raise ExpressionError("it is no fraction of two whole numbers")
        return all(test(int(top), int(bottom)) for top, bottom in written)

    return applied


def _result(combine: Callable[[list[Fraction]], Fraction | int]) -> Test:
    """The sum of 38 and 62 is worked out here; that of `38 + 62` is its value."""
    of_several = _group(lambda values, result: combine(values) == result)
    return lambda subject, named: (of_several if len(subject) > 1 else _EQUAL)(subject, named)


def _divides(factor: Fraction | int, number: Fraction | int) -> bool:
    is_whole = factor.denominator == number.denominator == 1
    return is_whole and factor != 0 and number % factor == 0


def _count_factors(number: Fraction) -> int:
    """None at all, for a number that is not whole and positive."""
    if number > _LARGEST_TO_FACTOR:
        raise ExpressionError("the number is too large to factor")
    whole = int(number) if number.denominator == 1 and number > 0 else 0
    small = [factor for factor in range(1, math.isqrt(whole) + 1) if whole % factor == 0]
    return len({*small, *(whole // factor for factor in small)})


def _ends_in_zeros(subject: Sequence[Term], named: Sequence[Term]) -> bool:
    """`Terms` has read 3个0 as a product."""
    written = [operand.value for term in named for operand in term.operands]
    if len(written) != 2 or written[1] or subject[0].value.denominator > 1:
        raise ExpressionError("it counts no zeros")
    digits = str(subject[0].value)
    return len(digits) - len(digits.rstrip("0")) == written[0]


def _is_factored(subject: Sequence[Term], named: Sequence[Term]) -> bool:
    factors = [operand.value for operand in subject[0].operands]
    is_product = math.prod(factors) == subject[0].value == named[0].value
    return is_product and all(_count_factors(factor) == 2 for factor in factors)


def _is_power(number: Fraction, exponent: int) -> bool:
    if abs(number) > _LARGEST_TO_FACTOR:
        raise ExpressionError("the number is too large to factor")
    return bool(round(float(abs(number)) ** (1 / exponent)) ** exponent == number)


def _digit(number: Fraction, place: int) -> int:
    return int(abs(number) / Fraction(10) ** place) % 10


def _rounds_to(number: Fraction, rough: Fraction) -> bool:
    """At the place of the last digit of `rough` that is not 0."""
    steps = (Fraction(10) ** place for place in range(12, -7, -1))
    step = next((step for step in steps if rough % step == 0), Fraction(1))
    return Rounding(step, "nearest").apply(number) == rough


def _is_worth(number: Fraction, digit: Fraction, worth: Fraction) -> bool:
    return any(
        _digit(number, place) == digit and digit * Fraction(10) ** place == worth
        for place in range(-6, 13)
    )


def _division(subject: Sequence[Term], named: Sequence[Term]) -> bool:
    """`38 ÷ 5` is 7 with 3 left; or only that 3 are left, or that any are."""
    tree = subject[0].tree
    if len(subject) > 1 or not isinstance(tree, Operation) or tree.operator != "/":
        raise ExpressionError("it is no division")
    found, said = divmod(evaluate(tree.left), evaluate(tree.right)), [t.value for t in named]
    return list(found[-len(said) :]) == said if said else found[1] != 0


def _is_leap_year(subject: Sequence[Term], _: Sequence[Term]) -> bool:
    return all(calendar.isleap(int(year.value)) for year in subject)


def _by_place(place: str, power: int) -> dict[str, Test]:
    nearest = Rounding(Fraction(10) ** power, "nearest")
    rounded = f"(?:when |if )?(?:rounded )?to the nearest (?:{place})"

    def rounds_to(subject: Sequence[Term], named: Sequence[Term]) -> bool:
        """2.996 to hundredths is 3.00, and school does not take 3 for that."""
        places = len(named[0].operands[0].text.partition(".")[2])
        is_near = _each(lambda number, result: nearest.apply(number) == result)
        return is_near(subject, named) and (power >= 0 or places == -power)

    return {
        f"(?:四舍五入|精确)到(?:{place})位后?约?(?:是|为|等于)T"
        f"|省略(?:{place})位?后面的尾数后?约?是T"
        f"|(?:rounds? to|is|gives|becomes) T {rounded}|{rounded} (?:, )?(?:is|gives) T"
        + {-1: "|保留一位小数后?约?是T", -2: "|保留两位小数后?约?是T"}.get(power, ""): rounds_to,
        f"(?:{place})位上(?:的数字?)?是T|T表示.个(?:{place})(?![分万])|T在(?:{place})位上?"
        f"|(?:digit )?T in the (?:{place}) "
        "(?:place|column)": _each(lambda number, digit, *_: _digit(number, power) == digit),
    }


_EQUAL = _each(lambda number, other: number == other)

# In a pattern, T is a value and L a list of them. Where two patterns overlap, the first one holds.
PROPERTIES: dict[str, Test] = {
    **{p: test for place in reversed(_PLACES.items()) for p, test in _by_place(*place).items()},
    "(?:四舍五入后?)?约等于T|四舍五入后?约?[是为]T": _each(_rounds_to),
    "value of (?:the )?(?:digit )?T in (?:the number )?T": _each(
        lambda worth, digit, number: _is_worth(number, digit, worth)
    ),
    "(?:digit )?T (?:ha(?:s|ve) (?:a|the) value of|(?:is )?worth|stands? for|represents?) T"
    "|(?:数字)?T表示T(?!个)": _each(_is_worth),
    "[把将]?T分解质因数|prime factori[sz]ation of T"
    "|T as a product of (?:its )?prime(?:s| factors)": (_is_factored),
    "末尾[只一共]*有T": _ends_in_zeros,
    "T个因数|因数一?共?有T个|T factors": _each(lambda n, count: _count_factors(n) == count),
    "(?:half ?way|midway) between T and T": _each(lambda n, low, high: 2 * n == low + high),
    "(?:除以|被)T除?,?余数?是?T|remainder (?:of )?T when (?:it is )?divided by T": (
        lambda subject, named: all(
            s.value % (max(values_of(named)) or 1) == min(values_of(named)) for s in subject
        )
    ),
    "= ?T ?(?:…|余|r|remainder) ?T|余数[是为]T|有余数|remainder(?: of T)?": _division,
    "L的公?倍数|被L整除|有[因约]数L|(?:multiples? of|divisible by"
    "|divided (?:evenly|exactly) by) (?:both )?L|(?<=not )(?:by|of) T"
    "|in the T times table": _each(lambda n, *factors: all(_divides(f, n) for f in factors)),
    "L的公?[因约]数|整除L|(?:(?:factor|divisor)s? of|divides?(?: exactly)? into) (?:both )?L": (
        _each(lambda n, *multiples: all(_divides(n, multiple) for multiple in multiples))
    ),
    "互质数?|互为质数|co(?: - )?prime|relatively prime": _group(
        lambda pair: all(n.denominator == 1 for n in pair) and math.gcd(*map(int, pair)) == 1, 2
    ),
    "互为倒数|reciprocals": _group(lambda pair: math.prod(pair) == 1, 2),
    "[质素]数|prime": _each(lambda n: _count_factors(n) == 2),
    "合数|composite": _each(lambda n: _count_factors(n) > 2),
    "[偶双]数|even": _each(lambda n: _divides(2, n)),
    "[奇单]数|odd": _each(lambda n: _divides(2, n + 1)),
    "(?:完全)?平方数|square numbers?|perfect squares?": _each(lambda n: _is_power(n, 2)),
    "立方数|cube numbers?|perfect cubes?": _each(lambda n: _is_power(n, 3)),
    "闰年|leap years?": _is_leap_year,
    "平年": lambda subject, named: not any(_is_leap_year([year], named) for year in subject),
    "化成有限小数|terminating decimal": _each(lambda n: _divides(n.denominator, 10**40)),
    "最简(?:分数|整数比|比)|(?:simplest form|lowest terms)": _written(
        lambda top, bottom: math.gcd(top, bottom) == 1
    ),
    "假分数|improper": _written(lambda top, bottom: top >= bottom),
    "真分数|proper": _written(lambda top, bottom: top < bottom),
    "一位小数": _each(lambda n: n.denominator in (2, 5, 10)),
    "一位数": _each(lambda n: 0 < n < 10),
    "两位数": _each(lambda n: 10 <= n < 100),
    "T位数|T (?:- )?digits?": _each(lambda n, count: len(str(abs(int(n)))) == count),
    "[围组拼摆构搭]成(?:一个)?三角形|(?:make|form|sides of) a triangle": _group(
        lambda sides: 2 * max(sides) < sum(sides), 3
    ),
    "从小到大|(?:least|smallest) to (?:greatest|largest)|(?:ascending|increasing)": _group(
        lambda values: all(a < b for a, b in pairwise(values))
    ),
    "从大到小|(?:greatest|largest) to (?:least|smallest)|(?:descending|decreasing)": _group(
        lambda values: all(a > b for a, b in pairwise(values))
    ),
    "T[和与到~]T之间|between T and T": _each(lambda n, *ends: min(ends) < n < max(ends)),
    "≥ ?T|(?:at least|greater than or equal to) T": _each(lambda n, other: n >= other),
    "≤ ?T|T以内|(?:at most|less than or equal to) T": _each(lambda n, other: n <= other),
    f"比T[大多重长高]|(?:[大多高]于|超过|> ?)T|(?:(?:{MORE}) than|over|above|exceeds?) T": _each(
        lambda n, other: n > other
    ),
    f"比T[小少轻短低]|(?:[小少低]于|< ?)T|(?:(?:{LESS}) than|under|below) T": _each(
        lambda n, other: n < other
    ),
    "和(?:是|为|等于)T|(?:(?:sum|total) (?:of|is)|adds? up to) T": _result(sum),
    "积(?:是|为|等于)T|product (?:of|is) T": _result(math.prod),
    "差(?:是|为|等于)T|difference (?:of|is) T": _result(lambda values: max(values) - min(values)),
    "[与和跟]T的?(?:计算)?(?:结果|得数|大小|比值|[积商值])?(?:不?(?:相等|相?同|一样[大多重长]?)"
    "|能?组成比例)"
    "|[把将]?T(?:化|改?写)[成为]|(?:shows |is )?T (?:written |expressed )?(?:as|in(?= (?:its )?  ))"
    "|(?:等于|[是为得]|= ?)T(?![的和与、位个组根条])(?:的(?=算式))?|是T的(?=算式|是)"
    "|(?:equal to|equals?|equivalent (?:[a-z]+ )?(?:to|of)"
    "|same (?:value |answer |result |product )?as|value of"
    "|got|gets|makes|another way to (?:write|show)) T": _EQUAL,
    "相等|一样[大多重长]|组成比例|equal|equivalent|the same": _group(
        lambda values: all(a == b for a, b in combinations(values, 2))
    ),
}
