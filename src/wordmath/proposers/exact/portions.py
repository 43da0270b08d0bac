"""One more step after a figure's area or volume: a slice of it, half full, or two coats."""

import re
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.measures import QUANTITY as Q


class Portion(NamedTuple):
    told: re.Pattern[str]
    """Its one group is the number."""
    asked: re.Pattern[str]
    operator: str


_PORTIONS = (
    Portion(
        regex(rf"(?:cut|divided|split|sliced) (?:equally |evenly )?into ({Q})(?: equal)? [a-z]+s"),
        regex(r"of (?:each|an?|(?:a )?single) (?:slice|piece|part|sector|section)\b"),
        "/",
    ),
    Portion(regex(rf"平均[分切]成({Q})[份块]"), regex("每一?[份块]"), "/"),
    Portion(
        regex(rf"({Q}) (?:- )?(?:full|filled)\b"),
        regex(r"^(?!.*\b(?:more|empty|add|need|fill|hold|capacity))(?=.*\b(?:water|oil|juice)\b)"),
        "*",
    ),
    Portion(regex(rf"({Q}) coats\b"), regex("(?=paint)"), "*"),
)


def take_portion(words: str, asked: str) -> tuple[str, str, tuple[str, str] | None]:
    """The text and the question without such a step; and its operator and its number's mask."""
    for portion in _PORTIONS:
        if (told := portion.told.search(words)) and portion.asked.search(asked):
            plain = portion.asked.sub("", asked)
            rest = words.replace(asked, plain).replace(told[0], "")
            return rest, plain, (portion.operator, told[1])
    return words, asked, None
