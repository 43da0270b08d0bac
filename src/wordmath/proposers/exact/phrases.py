"""Arithmetic in words, as trees: 12与8的和的3倍, "5 less than twice a number".

A phrase that is understood is replaced by one character, which stands for its tree, until nothing
more can be replaced. The patterns that bind tightest come first.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from wordmath.arithmetic.equations import unknowns
from wordmath.arithmetic.parsing import parse_formula
from wordmath.arithmetic.tree import Expression, Number, Operation, ParseError, evaluate
from wordmath.patterns import regex
from wordmath.proposers.exact.rule import chained

TERM = "[\ue000-\ue1ff]"
"""A quantity, or a phrase that has been understood."""
_FIRST_PHRASE = 0xE100
_MAX_PHRASES = 200
_ONE = Number(Fraction(1))

Build = Callable[..., Expression | None]


def is_share(tree: Expression) -> bool:
    return isinstance(tree, Number) and bool(re.search("[/%]", tree.spelling or ""))


def changed(base: Expression, sign: str, amount: Expression) -> Expression | None:
    """20% more is a share of the base, and 20 more is not. A bare 1/4 more could be either."""
    if isinstance(amount, Number) and (amount.spelling or "").endswith("%"):
        return Operation("*", base, Operation(sign, _ONE, amount))
    return None if is_share(amount) else Operation(sign, base, amount)


def _more(base: Expression, amount: Expression) -> Expression | None:
    return changed(base, "+", amount)


def _less(base: Expression, amount: Expression) -> Expression | None:
    return changed(base, "-", amount)


def _share_of(share: Expression, whole: Expression) -> Expression | None:
    is_part = is_share(share) or (not unknowns(share) and evaluate(share).denominator > 1)
    return Operation("*", whole, share) if is_part else None


def _difference(first: Expression, second: Expression) -> Expression:
    is_reversed = not unknowns(first, second) and evaluate(first) < evaluate(second)
    return Operation("-", second, first) if is_reversed else Operation("-", first, second)


def _mean(*terms: Expression) -> Expression:
    return Operation("/", chained("+", terms), Number(Fraction(len(terms))))


# In a pattern, N is a term and L a list of terms. In a formula, a and b are the pattern's terms;
# an operator alone joins them all.
_CHINESE: dict[str, str | Build] = {
    "N的平方": "a ^ 2",
    "N的立方": "a ^ 3",
    "N的倒数": "1 / a",
    "N的N倍": "a * b",
    "N的N(?![个倍])": lambda whole, share: _share_of(share, whole),
    "N个N(?:相加|连加)?(?:的和)?": "b * a",
    "L的最大公[因约]数": "gcd",
    "L的最小公倍数": "lcm",
    "L的平均数": _mean,
    "N(?:[与和]|加上?)N(?:所得)?[的之]和": "a + b",
    "N[与和]N[的之]差": _difference,
    "N减去?N(?:所得)?的差": "a - b",
    "N(?:[与和]|乘[以上]?)N(?:所得)?的乘?积": "a * b",
    "N(?:[与和]|除以)N(?:所得)?的商": "a / b",
    "N去?除N(?:所得)?的商|^N去?除N(?=[,是得等])": "b / a",
    "比N[多大]N的数": _more,
    "比N[少小]N的数": _less,
    "^N,再?加上?N(?![的与和加减乘除个])": "a + b",
    "^N,再?减去?N(?![的与和加减乘除个])": "a - b",
    "^N,再?乘[以上]?N(?![的与和加减乘除个])": "a * b",
    "^N,再?除以N(?![的与和加减乘除个])": "a / b",
}
_WHOLE = "(?! [*/]| of)"
"""The term before it is complete."""
_SHORT = r"(?: \( \w+ \))?"
_THEN = "N(?: [,.])?(?: and| then| and then)?(?: i| you| we)?"
_ENGLISH: dict[str, str | Build] = {
    "N squared|the square of N": "a ^ 2",
    "N cubed|the cube of N": "a ^ 3",
    "N to the power of N": "a ^ b",
    "N of N": _share_of,
    f"(?:the )?(?:(?:greatest|highest) common (?:factor|divisor)|gc[df]|hcf){_SHORT} of L": "gcd",
    f"(?:the )?(?:(?:least|lowest) common multiple|lcm){_SHORT} of L": "lcm",
    "the (?:mean|average) of L": _mean,
    f"the (?:sum|total) of L{_WHOLE}": "+",
    "the product of L(?! of)": "*",
    f"the difference (?:between|of) N and N{_WHOLE}": _difference,
    "the quotient of N and N(?! of)": "a / b",
    f"N (?:more|greater|larger) than N{_WHOLE}": lambda amount, base: _more(base, amount),
    f"N (?:less|fewer|smaller) than N{_WHOLE}": lambda amount, base: _less(base, amount),
    f"(?:N (?:is )?subtracted|(?:subtract|take(?: away)?) N) from N{_WHOLE}": "b - a",
    f"(?:N (?:is )?added to|^add N (?:to|and)) N{_WHOLE}": "a + b",
    f"(?:N (?:is )?increased|increase N) by N{_WHOLE}": _more,
    f"(?:N (?:is )?(?:decreased|reduced)|(?:decrease|reduce) N) by N{_WHOLE}": _less,
    "(?:N is multiplied by|multiply N (?:by|and)) N": "a * b",
    "(?:N is divided|divide N) by N": "a / b",
    f"^{_THEN} add N(?: to it)?(?! to)": "a + b",
    f"^{_THEN} (?:subtract|take away) N(?: from it)?(?! from)": "a - b",
    f"^{_THEN} multiply (?:it |the result )?by N": "a * b",
    f"^{_THEN} divide (?:it |the result )?by N": "a / b",
}
_SIGNS = {
    "(?<![,再])加上?|(?<= )plus(?= )": "+",
    "(?<![,再])减去?|(?<= )minus(?= )": "-",
    "(?<![,再])乘[以上]?|(?<= )times(?= )|(?<!is )multiplied by": "*",
    "(?<![,再])除以|÷|(?<!is )divided by": "/",
}
_FORMULA = regex(rf"(?:[-(\[] ?)*{TERM}(?: ?(?:[-+*/^:()\[\]]|{TERM}))*(?<![-+*/^:(\[])")
_WAITS_BEFORE = regex(rf"(?:[-+*/^的与]|{TERM} of|difference [a-z]+ {TERM} and) ?$")
_WAITS_AFTER = regex(r" ?(?:[-+*/^(的个与]|of |squared|cubed)")


@cache
def _patterns(chinese: bool) -> list[tuple[re.Pattern[str], str | Build]]:
    listed = "N(?:(?: ?[,、和与及]| , and| and) ?N)+"
    return [
        (re.compile(pattern.replace("L", listed).replace("N", TERM)), build)
        for pattern, build in (_CHINESE if chinese else _ENGLISH).items()
    ]


class Phrases:
    """The trees that characters stand for."""

    def __init__(self, trees: dict[str, Expression], chinese: bool) -> None:
        self.trees, self._chinese = trees, chinese

    def term(self, tree: Expression) -> str:
        if len(self.trees) > _MAX_PHRASES:
            raise ParseError("the text has too many phrases")
        character = chr(_FIRST_PHRASE + len(self.trees))
        self.trees[character] = tree
        return character

    def trees_in(self, words: str) -> list[Expression]:
        return [self.trees[character] for character in words if character in self.trees]

    def understand(self, words: str) -> str:
        """The words, with one term for each phrase."""
        if self._chinese:  # 8除以2的商 is a phrase before its 除以 is a sign
            words = self._reduced(words)
        for word, sign in _SIGNS.items():
            words = re.sub(word, sign, words)
        return self._reduced(words)

    def _reduced(self, words: str) -> str:
        while (shorter := self._formula(words) or self._phrase(words)) is not None:
            words = shorter
        return words

    def _phrase(self, words: str) -> str | None:
        for pattern, build in _patterns(self._chinese):
            for match in pattern.finditer(words):
                if tree := _built(build, self.trees_in(match[0])):
                    return words[: match.start()] + self.term(tree) + words[match.end() :]
        return None

    def _formula(self, words: str) -> str | None:
        """Terms joined by signs, unless what stands beside them binds to one of the terms."""
        for match in _FORMULA.finditer(words):
            before, after = words[: match.start()], words[match.end() :]
            is_closed = re.fullmatch(r"\([^()]*\)", match[0])
            if len(match[0]) == 1 or (
                not is_closed and (_WAITS_BEFORE.search(before) or _WAITS_AFTER.match(after))
            ):
                continue
            for second in re.findall(
                f"(?<={TERM}) ?({TERM})", match[0]
            ):  # 3x is a product, 3 4 none
                tree = self.trees[second]
                if isinstance(tree, Number) and not unknowns(tree) and tree.symbol != "π":
                    raise ParseError("two numbers stand side by side")
            return before + self.term(parse_formula(match[0], self.trees)) + after
        return None


def _built(build: str | Build, terms: list[Expression]) -> Expression | None:
    if not isinstance(build, str):
        return build(*terms)
    return (
        parse_formula(build, dict(zip("ab", terms, strict=False)))
        if " " in build
        else chained(build, terms)
    )
