"""Telling two things apart by the words that only one of them has."""

import re

from wordmath.text.measures import NO_NOUN
from wordmath.text.measures import QUANTITY as Q

_PLAIN_ENGLISH = NO_NOUN | set(
    "number age one 's cost costs weighs contains hold holds how many much what were sold pay pays "
    "paid seat seats".split()
)
_PLAIN_CHINESE = f"其中|已知|今年|多少|同样|可以|[人个只本棵]?数量?|[的是有每了几能得]|{Q}"


def name_words(text: str, chinese: bool) -> frozenset[str]:
    """The characters, or the English words in the singular, that may name something."""
    if chinese:
        return frozenset(re.sub(_PLAIN_CHINESE, "", text))
    words = (word for word in text.split() if word.isalpha() and word not in _PLAIN_ENGLISH)
    return frozenset(re.sub("(?<=child)ren$|(?:ie|y|e)?s?$", "", word) for word in words)


def which_is_named(text: str, names: tuple[str, str], chinese: bool) -> int | None:
    """0 or 1; None where the text names both or neither."""
    first, second = (name_words(name, chinese) for name in names)
    words = name_words(text, chinese)
    named = bool(words & (first - second)), bool(words & (second - first))
    return named.index(True) if sum(named) == 1 else None
