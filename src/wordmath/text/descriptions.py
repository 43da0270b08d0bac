"""Words that only describe numbers, such as "a multiple of 3 but not even", read as a test.

It is sure only if every word is a property, a negation or a word that says nothing.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from wordmath.arithmetic.tree import ExpressionError
from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.properties import PROPERTIES, Test
from wordmath.text.reader import Reading
from wordmath.text.terms import LIST, TERM, Term, Terms

_NEGATION = regex(r"[不没]|\b(?:not|cannot|neither|nor|no|except)\b|n 't")
_INVERSION = regex(
    r"不(?:可能|会)是(?:多少)?\W*$|\bexcept\W*$|\b(?:cannot|could not) be(?: the number| it)?\W*$"
)
_SAYS_NOTHING = regex(
    rf"""(?:{TERM}[个组根条道])?(?:[算式]式?子?|比|分数|小数|数[字据]?|选项|小棒|线段|木[棒条])
      | [下上][面列]|以下|得数|结果|大小|年份?|长度|质量|时间|[估算想]一[估算想]|要使|计算|同时
          |乘(?=积)|可[以能]|能够?|属于|顺序|排列|正确|分别
      | 多少(?![个组对种](?!中))|请?[选找]出|哪|一[个组定项道]?
          |[在各中里的是有这个组道比题既又也且而并都但值用长为按吗]
      | [,.:;?!、()]|(?:(?<=which\ )|(?<=these\ )){TERM}(?=\ [a-z]+s\b)
      | \b(?:which|what|one|of|these|the|following|below|an?|is|are|was|does|do|has|have|that|in
          |it|i|am
          |its|be|can|could|would|will|and|but|both|also|only|all|exactly|circle|tick|select|choose
          |pick|find|identify|mark|shows?|gives?|written|listed|order(?:ed)?|from|with|common
          |correctly
          |(?:number|fraction|decimal|expression|calculation|value|answer|result|amount|option|year
            |pair|set|list|group|length|side|ratio|measurement|mass|weight|distance|division
            |percentage|stick|contain|weigh|temperature|leave|lie|time|capacity)s?)\b""",
    re.VERBOSE,
)
_DIFFERS_BY = regex(rf"(?:=|\b(?:to|as|equals)) {TERM} [a-z]+ than {TERM}")
"""In "is 10 less than 66", the two numbers make one value."""
_RESULT = regex(r"[和积商差]|\b(?:sum|product|quotient|difference)\b")
"""These say nothing of a calculation, but much of a list of numbers."""
_WORKS_OUT = regex(
    rf"^[^,.{TERM[1:-1]}]{{1,12}}?(?:计?算| (?:work(?:s|ed) out|calculate[sd]|wr[io]tes?))"
    r"|时?,?[他她]?(?:得到|算出|算得)的?(?=结果|[积商和差是])"
)
"""Who did a calculation, in "Ben worked out 304 - 167 and got 147"."""


class Description(NamedTuple):
    tests: list[tuple[Test, list[Term], bool]]
    """Each with the values that it names, and whether it must pass or fail."""
    is_of_a_result: bool
    is_inverted: bool
    """It ends in 不可能是 or "except", and so asks for what fails."""
    is_sure: bool

    def fits(self, subject: Sequence[Term]) -> bool:
        """Raises an `ExpressionError` where a test does not apply."""
        if self.is_of_a_result and (len(subject) > 1 or len(subject[0].operands) < 2):
            raise ExpressionError("it is no calculation")
        results = [test(subject, named) == passes for test, named, passes in self.tests]
        return all(results) != self.is_inverted


@cache
def _patterns() -> list[tuple[re.Pattern[str], Test]]:
    return [
        (re.compile(f"(?<![a-z])(?:{p.replace('L', LIST).replace('T', TERM)})(?![a-z\\d])"), test)
        for p, test in PROPERTIES.items()
    ]


def describe(words: str, terms: Terms) -> Description | None:
    """`words` are some of those of `terms`. A negation belongs to the property that follows it."""
    words, inversions = _INVERSION.subn("", re.sub("不用?计算|without calculating", "", words))
    if _DIFFERS_BY.search(words):
        return None
    found, rest = [], words
    for pattern, test in _patterns():
        for match in pattern.finditer(rest):
            found.append((match.start(), match.end(), test))
            rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]
    tests, last_end = [], 0
    for start, end, test in sorted(found, key=lambda place: place[0]):
        passes = len(_NEGATION.findall(words[last_end:end])) % 2 == 0
        tests.append((test, terms.within(words[start:end]), passes))
        last_end = end
    rest = _NEGATION.sub("", rest[:last_end]) + rest[last_end:]
    rest, results = _RESULT.subn("", _SAYS_NOTHING.sub("", rest))
    if re.search(rf"{TERM}|{Q}", rest):  # a number that no property accounts for
        return None
    return Description(tests, bool(results), bool(inversions), not rest.strip())


def settle(reading: Reading) -> tuple[Term, bool] | None:
    """What a statement or a question on bare numbers speaks of first, and whether it is so."""
    if reading.fault:
        return None
    terms = Terms(reading)
    words = _WORKS_OUT.sub("", re.sub("^[是=] ?", "", terms.words))
    if len(re.findall("[<>≤≥]", words)) > 1:  # a chain has a new subject at each sign
        return _settle_chain(words, terms)
    for pattern in LIST, TERM:  # 6和9互质, but 6和3×2相等
        if not (match := re.search(pattern, words)):
            return None
        subject = terms.within(match[0])
        before, after = describe(words[: match.start()], terms), words[match.end() :]
        said = describe(re.sub(f"^ is( not)? (?={TERM})", r"\1 = ", after), terms)
        if before == ([], False, False, True) and said and said.tests and said.is_sure:
            with suppress(ExpressionError):
                return subject[0], said.fits(subject)
    return None


def _settle_chain(words: str, terms: Terms) -> tuple[Term, bool] | None:
    """`0.3 < 1/3 < 35%`."""
    if not re.fullmatch(f"{TERM}(?: ?[<>≤≥=] ?{TERM})+", words):
        return None
    values = terms.within(words)
    links = [describe(link, terms) for link in re.findall(f"[<>≤≥=] ?{TERM}", words)]
    with suppress(ExpressionError):
        return values[0], all(
            link and link.fits([left]) for link, left in zip(links, values, strict=False)
        )
    return None
