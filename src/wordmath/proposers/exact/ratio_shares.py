"""One share of an amount that is divided in a ratio."""

import re

from wordmath.arithmetic.tree import Operation, chained
from wordmath.arithmetic.units import meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_RATIO = rf"(?P<ratio>{Q}(?: ?: ?{Q}){{1,2}})"
_SHARED = (
    regex(rf"按照?{_RATIO}(?:的比例?)?分配?给(?P<names>[^,.]+)"),
    regex(
        r"(?P<names>[a-z]+(?: , [a-z]+)? and [a-z]+) (?:share|split|divide)d? [^.]* in the ratio "
        rf"(?:of )?{_RATIO}"
    ),
    regex(
        r"\b(?:shared?|divided?|split)\b[^.]{0,30}? (?:between|among) "
        rf"(?P<names>[a-z]+(?: , [a-z]+)? and [a-z]+) in the ratio (?:of )?{_RATIO}"
    ),
)
_MORE_TO_IT = regex(
    r"比(?!例|分)|剩|其余|[多少]分|共|\b(?:more|less|fewer|than|rest|together|total|each)\b"
)


def ratio_share(question: Question) -> Candidate | None:
    reading, asked = question.reading, question.asked
    told = (
        next(filter(None, (pattern.search(reading.words) for pattern in _SHARED)), None)
        if ":" in reading.words
        else None
    )
    if (
        not told
        or _MORE_TO_IT.search(asked)
        or re.search(r"剩|其余|余下|其中|\brest\b", reading.words)
    ):
        return None
    terms, names = reading.operands_in(told["ratio"]), re.split("[、和与]| , | and ", told["names"])
    amounts = [
        operand
        for operand in reading.operands
        if operand not in terms and (operand.text[:1].isdigit() or operand.amount != len(terms))
    ]
    named = [
        place
        for place, name in enumerate(names)
        if re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", asked)
    ]
    if len(amounts) != 1 or len(names) != len(terms) or len(named) != 1:
        return None
    total, unit = amounts[0], question.wanted.unit or ""
    is_told_first = reading.places[total.start] < told.end()
    if not is_told_first or (meanings(unit) and not same_unit(unit, reading.unit(total) or "")):
        return None
    one_part = Operation("/", total.leaf, chained("+", [term.leaf for term in terms]))
    return found(Operation("*", one_part, terms[named[0]].leaf))


RULE = ExactRule(
    "ratio_share",
    ratio_share,
    {
        "把280本书按3:4分给五年级和六年级，六年级分得多少本？": "280 / (3 + 4) * 4",
        "Al and Bo share £72 in the ratio 5:3. How much does Al get?": "72 / (5 + 3) * 5",
        "把一批书按3:4分给五年级和六年级，五年级分得120本，六年级分得多少本？": None,
        "Al and Bo share £72 in the ratio 5:3. How much more does Al get?": None,
    },
)
