"""Numbers written with English words, alone or after digits."""

import re
from fractions import Fraction

from wordmath.patterns import regex
from wordmath.text.digits import read_digits
from wordmath.text.numeral import Numeral, check_digits, plain_kind

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SMALL = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen".split()
    )
}
_TENS = {
    word: value * 10
    for value, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALES |= {"lakh": 10**5, "lakhs": 10**5, "crore": 10**7, "crores": 10**7}
_MONEY_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_MULTIPLIERS = {"dozen": 12, "dozens": 12, "hundred": 100, **_SCALES}
_PARTS = {
    **{f"{word}th": value for word, value in _SMALL.items() if value > 3},
    **{f"{word[:-1]}ieth": value for word, value in _TENS.items()},
    **{"half": 2, "halve": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "ninth": 9},
    **{"twelfth": 12, "hundredth": 100, "thousandth": 1000},
}
_TIMES = {"twice": 2, "double": 2, "doubled": 2, "thrice": 3, "triple": 3, "tripled": 3}
_FIRST_WORDS = {*_SMALL, *_TENS, *_TIMES, *"a an half quarter point nought naught oh".split()}
"""A number in words begins with one of these."""
MAY_BEGIN_NUMBER = regex(
    rf"[^\sa-zA-Z]|(?<![a-zA-Z])(?i:{'|'.join(sorted(_FIRST_WORDS))})(?![a-zA-Z])"
)
OUT_OF = regex(r" (?:out of(?P<every> every)?|in(?P<in_every> every)) ", re.IGNORECASE)
_PART_OF_SCALE = regex(r"(?i)(?:a )?(half|quarter)(?: of)?(?:[ -]a)?(?=[ -](?:[mb]illion|dozen))")
_POINT = regex(r"(?i)(?:(?:nought|naught|oh) )?(?=point )")
_NOUN_POINT = regex(r"(?i)\b(?:an?|the|one|this|that|each|every|per|which|some|1) $")
_NEXT = regex(r"[ \u202f]*-?([a-z]+)", re.IGNORECASE)
_PERCENT = regex(r"[ -]*(?:per ?cent\b|pct\b|%)", re.IGNORECASE)
_ORDINAL_ENDING = regex(r"(?:st|nd|rd|th)(s?)\b", re.IGNORECASE)
_SHARE_FOLLOWS = regex(
    r" *(?:$|[.,;?]|(?:of|as|the|an?|more|less|off|full|empty|are|were|is|was|cup|mile|hour|inch"
    r"|pound|gallon|acre|yard|foot|lit|met|kilo|teaspoon|tablespoon)(?:s|es|res?|ers?|grams?)?\b)",
    re.IGNORECASE,
)
_PRONOUN = regex(
    r"\b(?:the|this|that|each|every|no|any|which|another|other|last|next|new|old|first|second|third"
    r"|\w+th|\w+est|bigger|smaller|larger) $",
    re.IGNORECASE,
)
_NEGATIVE = regex(r"(?:^|\b(?:is|was|of|at|to|from|be|reached) )(minus )$|\b(negative )$", re.I)


def read_english(text: str, start: int) -> Numeral | int | None:
    """The number that begins at `start`, or the end of a word there that is none."""
    found = _number(text, start)
    return _out_of(text, found) or found if isinstance(found, Numeral) else found


def _out_of(text: str, part: Numeral) -> Numeral | None:
    """ "3 out of 4" is a fraction where it is a share of some larger number, and no mere score."""
    link = OUT_OF.match(text, part.end)
    if not link or not isinstance(whole := _number(text, link.end()), Numeral):
        return None
    if not part.kind == whole.kind == "integer" or not 0 < part.value < whole.value:
        return None
    others = re.findall(r"\d{1,9}", (text[: part.start] + " " + text[whole.end :]).replace(",", ""))
    is_rate = link["every"] or link["in_every"] or whole.value <= 10
    if not is_rate or not any(int(other) > whole.value for other in others):
        return None
    return Numeral(part.start, whole.end, part.value / whole.value, "fraction")


def _number(text: str, start: int) -> Numeral | int | None:
    first = text[start : start + 1]
    if not first.isalpha() and (digits := read_digits(text, start, "en")):
        ending = _ORDINAL_ENDING.match(text, digits.end)
        if ending and digits.kind == "integer":
            return Numeral(start, digits.end, digits.value, "integer", ordinal=True)
        letters, end = _word(text, digits.end)
        is_money = text[start - 1 : start] in ("$", "£", "€", "₹")
        if letters in _MONEY_SCALES and is_money and text[digits.end].isalpha():  # $1.5M
            value = digits.value * _MONEY_SCALES[letters]
            return Numeral(start, end, value, plain_kind(value))
        return digits if digits.kind == "percent" else _suffixes(text, digits)
    if not (first.isascii() and first.isalpha()):
        return None
    word, end = _word(text, start)
    if word not in _FIRST_WORDS:
        return end
    if word in _TIMES:
        return Numeral(start, end, Fraction(_TIMES[word]), "integer")
    if share := _PART_OF_SCALE.match(text, start):
        value = Fraction(1, _PARTS[share[1].lower()])
        return _suffixes(text, Numeral(start, share.end(), value, "fraction"))
    if (point := _POINT.match(text, start)) and not _NOUN_POINT.search(
        text, max(start - 9, 0), start
    ):
        bare = _with_places(text, Numeral(start, point.end(), Fraction(0), "integer"))
        if bare.value:
            return _suffixes(text, bare)
    if word == "half" and not _PRONOUN.search(text, max(start - 12, 0), start):
        article, after = _word(text, end)
        if article == "a" and _word(text, after)[0] in _MULTIPLIERS:
            end = after
        return _suffixes(text, Numeral(start, end, Fraction(1, 2), "fraction"))
    if not (numeral := _cardinal(text, start)):
        return (
            _fraction(text, Numeral(start, end, Fraction(1), "integer")) or end
            if word in ("a", "an")
            else end
        )
    following, after = _word(text, numeral.end)
    if following == "and" and numeral.value % 100 == 0:
        following, after = _word(text, after)
    place = following in ("first", "second") or 2 < _PARTS.get(following, 0) < 10
    unit = following == "quarter" or (following == "second" and text[numeral.end] != "-")
    if place and not unit and numeral.value >= 20 and numeral.value % 10 == 0:
        return after  # twenty-first
    numeral = _suffixes(text, numeral)
    if numeral.end == end and word == "one" and _PRONOUN.search(text, max(start - 12, 0), start):
        return end
    return numeral


def negative_start(text: str, numeral: Numeral) -> int | None:
    word = _NEGATIVE.search(text, max(numeral.start - 16, 0), numeral.start)
    return word.start(word.lastindex or 0) if word else None


def _word(text: str, position: int) -> tuple[str, int]:
    match = _NEXT.match(text, position)
    return (match[1].lower(), match.end()) if match else ("", position)


def _below_hundred(text: str, position: int) -> tuple[int, int] | None:
    word, end = _word(text, position)
    if word in _TENS:
        ones, after = _word(text, end)
        sized, _ = _word(text, after)  # "forty two-dollar badges" are forty
        is_size = (
            text[end : end + 1] == " "
            and text[after : after + 1] == "-"
            and sized not in _MULTIPLIERS
        )
        if 0 < _SMALL.get(ones, 0) < 10 and not is_size:
            return _TENS[word] + _SMALL[ones], after
        return _TENS[word], end
    return (_SMALL[word], end) if word in _SMALL else None


def _group(text: str, position: int) -> tuple[int, int] | None:
    """A number that needs no word above "hundred", as in "twenty-one hundred and five"."""
    word, end = _word(text, position)
    if word == "a" and _word(text, end)[0] in _MULTIPLIERS:
        value = 1
    elif small := _below_hundred(text, position):
        value, end = small
    else:
        return None
    word, after = _word(text, end)
    if word != "hundred":
        return value, end
    rest = _below_hundred(text, _past_and(text, after))
    if rest and _word(text, rest[1])[0] != "hundred":  # not "one hundred and two hundred"
        return value * 100 + rest[0], rest[1]
    return value * 100, after


def _past_and(text: str, position: int) -> int:
    word, end = _word(text, position)
    return end if word == "and" else position


def _cardinal(text: str, start: int) -> Numeral | None:
    total, end, position, ceiling = 0, start, start, 10**15
    while group := _group(text, position):
        word, after = _word(text, group[1])
        scale = _SCALES.get(word, 1)
        if group[0] * scale >= ceiling:
            break
        total += group[0] * scale
        end = group[1] if scale == 1 else after
        if scale == 1:
            break
        comma = re.compile(r",(?= \w+(?:-\w+)? (?:hundred|thousand|million))").match(text, end)
        position, ceiling = comma.end() if comma else _past_and(text, end), scale
    if end == start:
        return None
    return _with_places(text, Numeral(start, end, Fraction(total), "integer"))


def _with_places(text: str, whole: Numeral) -> Numeral:
    """Take in "point one four"."""
    word, position = _word(text, end := whole.end)
    places = ""
    while word == "point" and _SMALL.get((digit := _word(text, position))[0], 10) < 10:
        places += str(_SMALL[digit[0]])
        end = position = digit[1]
    check_digits(len(places))
    value = whole.value + Fraction(f"0.{places}0")
    return Numeral(whole.start, end, value, plain_kind(value))


def _fraction(text: str, top: Numeral, certain: bool = False) -> Numeral | None:
    """ "A third of" and "two thirds", but not "a third day", "3 quarters" or "5 fifth graders"."""
    word, end = _word(text, top.end)
    bottom = _PARTS.get(word.removesuffix("s"))
    if not bottom or top.kind != "integer" or re.compile("[ -]grade").match(text, end):
        return None
    hyphenated, plural = text[top.end] == "-", word.endswith("s")
    if word.startswith("quarter"):  # also a coin
        share = bool(re.compile(" (?:of|as|full|more than|mile|cup|hour|inch)").match(text, end))
    elif plural:
        share = word != "halves"
    else:
        share = top.value == 1 and bool(
            bottom == 2 or text[top.start] not in "aA" or _SHARE_FOLLOWS.match(text, end)
        )
    if certain or hyphenated or share:
        return Numeral(top.start, end, top.value / bottom, "fraction")
    return None


def _suffixes(text: str, numeral: Numeral) -> Numeral:
    """Take in what follows a number: "thirds", "and a half", "million", "dozen", "percent"."""
    numeral = _fraction(text, numeral) or numeral
    start, end, value, kind = numeral.start, numeral.end, numeral.value, numeral.kind
    if kind == "integer" and (part := _and_a_part(text, end)):
        last_word = text[start:end].rpartition(" ")[2].lower()  # "a million and a half"
        end, value = part.end, value + part.value * _SCALES.get(last_word, 1)
        kind = "fraction" if value.denominator > 1 else "integer"
    ceiling = 1
    while (factor := _MULTIPLIERS.get((multiplier := _word(text, end))[0], 0)) > ceiling:
        end, value, ceiling = multiplier[1], value * factor, factor
        kind = plain_kind(value)
    if ceiling > 1 and (part := _and_a_part(text, end)):  # "a dozen and a half"
        end, value = part.end, value + part.value * ceiling
    if percent := _PERCENT.match(text, end):
        return Numeral(start, percent.end(), value / 100, "percent")
    return Numeral(start, end, value, kind)


def _and_a_part(text: str, end: int) -> Numeral | None:
    """The fraction of "and a half" or "and 3/4", if that stands at `end`."""
    if (position := _past_and(text, end)) == end:
        return None
    word, after = _word(text, position)
    count = 1 if word in ("a", "an") else _SMALL.get(word, 0)
    top = Numeral(position + 1, after, Fraction(count), "integer")
    part = _fraction(text, top, certain=count == 1) or read_digits(text, position + 1, "en")
    return part if part and part.kind == "fraction" and 0 < part.value < 1 else None
