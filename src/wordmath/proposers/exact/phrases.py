"""Arithmetic in words, as trees: 12与8的和的3倍, "5 less than twice a number".

A phrase that is understood is replaced by one character, which stands for its tree, until nothing
more can be replaced. The patterns that bind tightest come first.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial

from wordmath.arithmetic.equations import unknowns
from wordmath.arithmetic.parsing import parse_formula
from wordmath.arithmetic.tree import (
    Expression,
    Number,
    Operation,
    ParseError,
    Unknown,
    chained,
    evaluate,
)
from wordmath.patterns import regex
from wordmath.proposers.exact.rule import root

TERM = "[\ue000-\ue1ff]"
"""A quantity, or a phrase that has been understood."""
IT = (
    "(?:(?:the|that|this|my|your|his|her) (?:result|answer|total|sum|difference|product|quotient)"
    "|it|that|this)"
)
"""What has been worked out so far."""
_FIRST_PHRASE = 0xE100
_MAX_PHRASES = 200
_ONE = Number(Fraction(1))

Build = Callable[..., Expression | None]
_Match = tuple[re.Match[str], str | Build]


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


def _gap(asked: Expression, own: Expression, other: Expression) -> Expression:
    """ "How much greater is 9 than 6", and "by what percent"."""
    if not isinstance(asked, Unknown):
        raise ParseError("the comparison is not what is asked")
    gap = _difference(own, other)
    return Operation("/", gap, other) if is_share(asked) else gap


def _shares_of_one(first: Expression, *others: Expression) -> None:
    if is_share(first):
        raise ParseError("the first share may be of the same number as the second")


def _mean(*terms: Expression) -> Expression:
    return Operation("/", chained("+", terms), Number(Fraction(len(terms))))


# In a pattern, N is a term and L a list of terms. In a formula, a and b are the pattern's terms;
# an operator alone joins them all.
_CHINESE: dict[str, str | Build] = {
    "N的平方": "a ^ 2",
    "N的立方": "a ^ 3",
    "N的N次[方幂]": "a ^ b",
    "√N": partial(root, degree=2),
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
}
_WHOLE = "(?! [*/]| of)"
"""The term before it is complete."""
_SHORT = r"(?: \( \w+ \))?"
_IS = "(?: is| was| (?:must|should|can) be| needs to be| has to be)?"
_ENGLISH: dict[str, str | Build] = {
    "N squared|(?:the square of|square) N": "a ^ 2",
    "N cubed|(?:the cube of|cube) N": "a ^ 3",
    "(?:raise N|N(?: is)?(?: raised)?) to the (?:power|exponent)(?: of)? N": "a ^ b",
    "(?:√|(?:the )?square root of) N": partial(root, degree=2),
    "(?:the )?cube root of N": partial(root, degree=3),
    "the reciprocal of N": "1 / a",
    "(?:between|sum of|difference of) N and N of N": _shares_of_one,
    "N of N": _share_of,
    "N (?:more|greater|larger|bigger|less|smaller) is N than N|by N is N (?:more|greater|larger"
    "|less"
    "|smaller) than N": _gap,
    "N (?:lots|groups) of N": "a * b",
    "N as a (?:percent|percentage|fraction) of N": "a / b",
    f"(?:the )?(?:(?:greatest|highest) common (?:factor|divisor)|gc[df]|hcf){_SHORT} of L": "gcd",
    f"(?:the )?(?:(?:least|lowest|smallest) common multiple|lcm){_SHORT} of L": "lcm",
    "the (?:mean|average) of L": _mean,
    f"the (?:sum|total) of L{_WHOLE}": "+",
    "the product of L(?! of)": "*",
    f"the difference (?:between|of) N and N{_WHOLE}": _difference,
    "the quotient of N and N(?! of)": "a / b",
    f"N (?:more|greater|larger) than N{_WHOLE}": lambda amount, base: _more(base, amount),
    f"N (?:less|fewer|smaller) than N{_WHOLE}": lambda amount, base: _less(base, amount),
    f"(?:N{_IS} (?:subtracted|taken(?: away)?)|(?:subtract|take(?: away)?) N(?: away)?) "
    f"from N{_WHOLE}": "b - a",
    f"(?:N{_IS} added|add N) to N{_WHOLE}": "a + b",
    f"add (?:together |up )?L{_WHOLE}(?! is)(?: together)?": "+",
    f"(?:N{_IS} increased|increase N) by N{_WHOLE}": _more,
    f"(?:N{_IS} (?:decreased|reduced|diminished)|(?:decrease|reduce) N) by N{_WHOLE}": _less,
    f"(?:N{_IS} multiplied by|multiply N (?:by|and|with)) N": "a * b",
    f"(?:N{_IS} divided|divide N) by N": "a / b",
    "N shared (?:equally )?(?:between|among|by) N": "a / b",
    "the (?:greatest|largest|highest|biggest) (?:whole )?number (?:that|which) "
    "(?:divide|goes)(?: exactly| evenly)?(?: into)? (?:both )?L": "gcd",
    "by N does N exceed N": _gap,
    "the (?:smallest|least|lowest) (?:whole )?number (?:that |which )?(?:is )?(?:exactly )?"
    "(?:divisible by|a multiple of) (?:both )?L": "lcm",
    "double N": "2 * a",
    "triple N": "3 * a",
    "halve N": "a / 2",
}
# A step goes on from the term before it, so steps are taken from left to right.
_CHINESE_THEN = "N(?:,|,?(?:再|又|先|然后再?|接着|最后再?)|,(?:所得的?)?(?:结果|[和差积商])再?)"
_CHINESE_STEPS = {
    f"{_CHINESE_THEN}{verb}N(?![的与和加减乘除个])": formula
    for verb, formula in {
        "加上?": "a + b",
        "减去?": "a - b",
        "乘[以上]?": "a * b",
        "除以": "a / b",
    }.items()
}
_THEN = f"N(?: (?:[,.;]|and|then|next|finally|now|first|when|if|i|you|we|s?he|{IT}|is|was))*"
_ENGLISH_VERBS: dict[str, str | Build] = {
    f"(?:(?:add(?: on)?|plus) N|N is added)(?: to {IT})?": "a + b",
    f"(?:(?:subtract|take away|minus) N|N is (?:subtracted|taken away))(?: from {IT})?": "a - b",
    f"increased?(?: {IT})? by N": _more,
    f"(?:decreased?|reduced?|diminished)(?: {IT})? by N": _less,
    f"subtract {IT} from N": "b - a",
    f"add {IT} to N": "a + b",
    f"(?:multipl(?:y|ied)(?: {IT})? by|times) N": "a * b",
    f"divided?(?: {IT})? by N": "a / b",
    f"double {IT}": "a * 2",
    f"square {IT}": "a ^ 2",
    f"triple {IT}": "a * 3",
    f"halve {IT}|halved": "a / 2",
}
_ENGLISH_STEPS = {
    f"{_THEN} (?:{verb}){_WHOLE}(?! (?:to|from) N)": build for verb, build in _ENGLISH_VERBS.items()
}
_OWN_STEP = "(?<![,.] )(?<!and )(?<!then )(?<!is )(?<!be )"
_SPELLINGS = {
    r"\b(add|subtract)(?:s|ing)\b": r"\1",
    r"\b(tak|divid|doubl|tripl|halv|rais|increas|decreas)(?:es|ing)\b": r"\1e",
    r"\bmultipl(?:ies|ying)\b": "multiply",
    r"\btrebles?\b": "triple",
    "(?<![,再又先后着果])加上?|" + _OWN_STEP + "(?<= )plus(?= )": "+",
    "(?<![,再又先后着果])减去?|" + _OWN_STEP + "(?<= )minus(?= )": "-",
    "(?<![,再又先后着果])乘[以上]?|" + _OWN_STEP + "(?:(?<= )times(?= )|multiplied by)": "*",
    "(?<![,再又先后着果])除以|÷|" + _OWN_STEP + "divided by": "/",
}
_FORMULA = regex(rf"(?:[-(\[] ?)*{TERM}(?: ?(?:[-+*/^:()\[\]]|{TERM}))*(?<![-+*/^:(\[])")
_WAITS_BEFORE = regex(
    rf"(?:[-+*/^的与]|{TERM} of|difference [a-z]+ {TERM} and|√|(?:power|root) of) ?$"
)
_WAITS_AFTER = regex(r" ?(?:[-+*/^(的个与]|of |squared|cubed|raised|to the power)")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    listed = "N(?:(?: ?[,、和与及]| , and| and) ?N)+"
    return re.compile(pattern.replace("L", listed).replace("N", TERM))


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
        for word, spelling in _SPELLINGS.items():
            words = re.sub(word, spelling, words)
        words = self._reduced(words)
        while shorter := self._step(words):
            words = self._reduced(shorter)
        return words

    def _reduced(self, words: str) -> str:
        while (shorter := self._formula(words) or self._phrase(words)) is not None:
            words = shorter
        return words

    def _phrase(self, words: str) -> str | None:
        return self._replaced(_matches(_CHINESE if self._chinese else _ENGLISH, words))

    def _step(self, words: str) -> str | None:
        steps = _matches(_CHINESE_STEPS if self._chinese else _ENGLISH_STEPS, words)
        return self._replaced(sorted(steps, key=lambda step: step[0].start())[:1])

    def _replaced(self, matches: Iterable[_Match]) -> str | None:
        """The words, with a term for the first match that makes a tree."""
        for match, build in matches:
            if tree := _built(build, self.trees_in(match[0])):
                return match.string[: match.start()] + self.term(tree) + match.string[match.end() :]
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


def _matches(table: Mapping[str, str | Build], words: str) -> Iterator[_Match]:
    for pattern, build in table.items():
        for match in _compiled(pattern).finditer(words):
            yield match, build


def _built(build: str | Build, terms: list[Expression]) -> Expression | None:
    if not isinstance(build, str):
        return build(*terms)
    return (
        parse_formula(build, dict(zip("ab", terms, strict=False)))
        if " " in build
        else chained(build, terms)
    )
