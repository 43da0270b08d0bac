"""A choice with no story: which option is prime, the longest, or a true statement?"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from wordmath import reasons
from wordmath.arithmetic.tree import ExpressionError
from wordmath.patterns import regex
from wordmath.text.descriptions import describe, settle
from wordmath.text.problem import Option, Question, Wanted
from wordmath.text.properties import values_of
from wordmath.text.reader import Reading, read
from wordmath.text.terms import LIST, TERM, Term, Terms

_EXTREME = regex(
    rf"""(?P<near>最接近于?{TERM}|[与和离]{TERM}最接?近
          |\b(?:closest|nearest)(?:\ in\ value)?\ to\ {TERM})
      | (?P<second>\bsecond\ (?:-\ )?)?
        (?:(?P<most>最[大多重长高]|\b(?:(?:great|larg|bigg|long|heavi|high|warm|tall)est|most)\b)
          |最[小少轻短低冷]|\b(?<!at\ )(?:(?:small|short|light|low|cold)est|least)\b)
        (?!公|\ common|\ to|\ terms)""",
    re.VERBOSE,
)
_POINTS_AT_OPTIONS = regex(
    r"^(?!.*(?:多少[个组对种]|\bhow m|列式"
    r"|\b(?:expression|equation|calculation) (?:shows|gives|can|could)))"
    r".*(?:下[面列]|以下|哪|这个数|\b(?:which|circle|select|choose|tick)\b)"
)
_THIRD_SIDE = regex(
    r"^(?!.*(?:等腰|直角|最|周长|isosceles|right|perimeter))(?=.*(?:三角形|triangle))"
    r"(?=.*(?:可能|可以|\bcould\b|\bcan)).*(?:第.[条根]|另一[条根]|side)"
)
_UNLIKE_THE_OTHERS = regex(
    r"[与和]其[他它余].{0,5}不(?:相等|一样大|相?同)|\bnot (?:equal|equivalent) to the other"
    r"|\bdifferent (?:answer |value |result )?(?:from|to|than) the other"
)
_GAP = regex(r"\( *\)|[○◯]")
_SENTENCE_END = regex(r"[，。?\n]|[,.:](?!\d)|中(?=[,，(])")
_IS_NEGATED = regex(r"不|(?i:\b(?:not|cannot|false)\b)")
_ORDERED = regex(r"\b(?:least|smallest|greatest|largest) to\b")
_REPEATS_OPTIONS = regex(rf"^(?:在|of (?:the numbers )?){LIST}(?:这{TERM}个数)?(?:中| ,)")
_ASKS_WHICH_HOLDS = regex(
    r"(?P<wrong>不正确|错误?|不对|不成立|\b(?:false|incorrect|wrong|not (?:true|correct))\b)"
    r"|正确|对|成立|\b(?:true|correct)\b"
)
_STATEMENT = regex(
    r"把?.{0,6}按从[大小]到[大小]|说法|等式|叙述"
    r"|\b(?:statement|equation|sentence|comparison|inequality)s?\b"
)


class Pick(NamedTuple):
    question: Question
    """Its answer is the value of the first option that fits."""
    options: tuple[Option, ...]
    """Each says whether it fits."""


def pick_options(stem: Reading, written: str, options: Sequence[Option]) -> Pick | None:
    """`written` is the stem as plain text. None unless some option fits it."""
    terms, offered = Terms(stem), [option for option in options if not option.is_none_of_them]
    numbered = {o.letter: o.reading for o in offered if o.reading and not o.reading.fault}
    fitting: dict[str, Term] = {}
    is_sure = True
    with suppress(ExpressionError):
        if len(numbered) == len(offered) > 1:
            fitting = _true_or_false(terms, numbered)
            if not fitting:
                fitting, is_sure = _described(terms, numbered)
        if not (fitting and is_sure) and (letters := _filling_the_gap(written, offered)):
            subjects = {own: _listed(numbered[own]) if own in numbered else [] for own in letters}
            given = terms.within(terms.words)  # a sign has no value of its own
            fitting = _extreme({own: (subjects[own] or given)[0] for own in letters}, terms)
            is_sure = True
    if not fitting:
        return None
    letter, term = next(iter(fitting.items()))
    question = Question(
        "",
        numbered.get(letter, stem),
        wanted=Wanted(unit=term.unit or None),
        obstacle=None if is_sure else reasons.UNREAD_FORM,
        calculation=term.tree,
    )
    return Pick(question, tuple(replace(own, fits=own.letter in fitting) for own in options))


def _filling_the_gap(stem: str, options: Sequence[Option]) -> list[str]:
    """The options that make `3□5能被3整除` or `3/4 ○ 0.7` true. Equations are solved instead."""
    statements = [own for own in _SENTENCE_END.split(stem) if re.search(r"\d", own)]
    if len(statements) != 1 or len(_GAP.findall(statements[0])) != 1 or "=" in statements[0]:
        return []
    before, after = _GAP.split(statements[0])
    filled = {o.letter: settle(read(before + o.words.text + after)) for o in options if o.words}
    if not all(filled.values()) or _IS_NEGATED.search(stem.replace(statements[0], "")):
        return []
    return [letter for letter, found in filled.items() if found and found[1]]


def _described(stem: Terms, options: dict[str, Reading]) -> tuple[dict[str, Term], bool]:
    """The first value of each option that fits, and whether every word was understood."""
    if _THIRD_SIDE.search(stem.words):
        return _third_sides(stem, options), True
    if _UNLIKE_THE_OTHERS.search(stem.words):
        return _odd_one_out(options), True
    words = _REPEATS_OPTIONS.sub("", stem.words)
    extreme = None if _ORDERED.search(words) else _EXTREME.search(words)
    described = describe(words.replace(extreme[0], " ") if extreme else words, stem)
    subjects = {letter: _listed(reading) for letter, reading in options.items()}
    if not described or not (described.tests or extreme) or not all(subjects.values()):
        return {}, False
    if extreme and any(len(own) > 1 for own in subjects.values()):
        return {}, False
    fitting = _extreme({key: own[0] for key, own in subjects.items() if described.fits(own)}, stem)
    may_guess = len(fitting) == 1 and _POINTS_AT_OPTIONS.search(words)
    return fitting if described.is_sure or may_guess else {}, described.is_sure


def _extreme(fitting: dict[str, Term], stem: Terms) -> dict[str, Term]:
    """Of those that fit, the largest, the smallest or the nearest, if the stem asks for that."""
    extreme = None if _ORDERED.search(stem.words) else _EXTREME.search(stem.words)
    if not extreme or not fitting:
        return fitting
    sizes = values_of([*fitting.values(), *stem.within(extreme[0])])
    if extreme["near"]:
        sizes = [abs(size - sizes[-1]) for size in sizes[:-1]]
    ranked = sorted(sizes, reverse=bool(extreme["most"]))
    best = ranked[:2][-1] if extreme["second"] else ranked[0]
    return {own: fitting[own] for own, size in zip(fitting, sizes, strict=True) if size == best}


def _odd_one_out(options: dict[str, Reading]) -> dict[str, Term]:
    subjects = [_listed(reading) for reading in options.values()]
    if any(len(own) != 1 for own in subjects):
        return {}
    values = values_of([own[0] for own in subjects])
    rows = zip(options, subjects, values, strict=True)
    return {letter: own[0] for letter, own, value in rows if values.count(value) == 1}


def _third_sides(stem: Terms, options: dict[str, Reading]) -> dict[str, Term]:
    """The lengths that can make a triangle with the stem's two."""
    given = [term for term in stem.within(stem.words) if term.unit]
    subjects = {letter: _listed(reading) for letter, reading in options.items()}
    if len(given) != 2 or any(len(own) != 1 for own in subjects.values()):
        return {}
    is_negated, fitting = bool(re.search(r"不|\b(?:not|cannot)\b", stem.words)), {}
    for letter, (third,) in subjects.items():
        sides = values_of([*given, third._replace(unit=third.unit or given[0].unit)])
        if (2 * max(sides) < sum(sides)) != is_negated:
            fitting[letter] = third
    return fitting


def _listed(option: Reading) -> list[Term]:
    terms = Terms(option)
    return terms.within(terms.words) if re.fullmatch(f"[是=] ?{LIST}", terms.words) else []


def _true_or_false(stem: Terms, options: dict[str, Reading]) -> dict[str, Term]:
    if not (asked := _ASKS_WHICH_HOLDS.search(stem.words)):
        return {}
    rest = describe(_STATEMENT.sub("", stem.words.replace(asked[0], " ")), stem)
    settled = {letter: settle(reading) for letter, reading in options.items()}
    if not rest or rest.tests or not rest.is_sure or not all(settled.values()):
        return {}
    return {
        letter: own[0] for letter, own in settled.items() if own and own[1] != bool(asked["wrong"])
    }
