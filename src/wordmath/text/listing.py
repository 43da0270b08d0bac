"""An English sentence that asks several things, as one question each."""

import re
from collections.abc import Sequence

from wordmath.patterns import regex
from wordmath.text.passage import Passage

_MEASURED = (
    r"perimeter|(?:surface )?area|volume|circumference|diameter|radius|length|width|height|mean"
    r"|range|hcf|gcf|gcd|lcm|(?:greatest|highest|least|lowest) common \w+|sum|difference|product"
    r"|[xy]"
)
_ASKS = regex(r"(?i)\b(?:how|what|find|calculate|work out)\b")
_LIST = regex(
    r"(?i)\b(?:find|work out|calculate|determine|give|state|write down|what (?:is|are|was|were)) "
    r"(?P<listed>(?:the|its|his|her|their) .*?)[.?]?\s*$"
)
_NEXT_IN_LIST = regex(r"(?:,? and(?: then| also)?|,) (?=(?:the|its|his|her|their|how) )")
_NAMES_AN_AMOUNT = regex(
    rf"(?i)how |\w+ (?:[a-z]+ )?(?:{_MEASURED}|total|cost|price|number|amount|change|time"
    r"|distance|speed|discount|tax|tip|interest|profit|average|median|fraction|percentage|quotient"
    r"|weight|mass|share|age|value)\b"
)
_TAKES_TWO = regex(
    r"(?i)\b(?:between|(?:sum|ratio|product|total|difference|average|mean) of)\b(?!.* and )"
)
_LACKS_ITS_OWNER = regex(r"\w+ (?:\w+|\w+ common \w+|surface area)")
_SERIES = (
    regex(r"(?<= )[\d/.]+%? of [$£]?[\d.]+,? and [\d/.]+%? of [$£]?\d+(?=[.?]?\s*$)"),
    regex(r"\b(of|for|in|after) \d+ [a-z]+(?:, \1 \d+ [a-z]+)*,? and \1 \d+ [a-z]+(?=[.?]?\s*$)"),
    regex(r"(?<= )\d[\d.,]* [a-z]+ (?:in)?to [a-z]+,? and \d[\d.,]* [a-z]+ (?:in)?to [a-z]+"),
    regex(r"(?<=ow old are )[A-Z][a-z]+ and [A-Z][a-z]+"),
    regex(
        r"(?i)how m\w+ \w+(?: \w+)?(?:, how m\w+ \w+)*,? and how m\w+ "
        r"(?:[a-z]+ (?=[a-z]+s\b(?<!is|as)))?\w+"
    ),
)
"""Phrases of one build, each of which makes a question with the words around them all."""
_COMBINES = regex(r"(?i)\b(?:sum|total|difference|product|add|together|in all|between|combined)\b")
_LINK = regex(r",? and |, ")
_IS_ONE_AMOUNT = regex(
    r"(?i)\b(?:together|in all|total(?= )(?! \w+ and the)|combined|between"
    r"|(?:sum|ratio|product) of (?:the|its))\b"
)
_PAIRS = (
    regex(rf"(?i)\b(?P<first>{_MEASURED}),? and (?:the |its )?(?P<second>{_MEASURED})\b"),
    regex(
        r"\b(?P<first>[A-Za-z]+) and (?P<second>[A-Za-z]+)(?: each\b|(?=[^,]{0,40}respectively))"
    ),
)
_EACH = regex(
    r"""(?P<kinds>(?:(?<=how\ many\ )
          |(?<=how\ much\ ))of\ each(?:\ (?:kind|type|animal|vehicle|colou?r))?
          |(?<=\ of\ )each\ (?:kind|type|colou?r|flavou?r|ingredient))
      | (?:(?<=find\ )|(?<=what\ are\ ))(?:the\ two|both|the(?=\ numbers))\ (?P<noun>number|angle
          |length)s
      | (?P<people>(?:(?<=does\ )|(?<=do\ )|(?<=did\ )|(?<=will\ )|(?<=\ is\ ))
          (?:they\ )?each(?:\ (?:of\ them|person|child|one|boy|girl))?(?=(?:\ [a-z]+)?\W*$))""",
    re.VERBOSE | re.IGNORECASE,
)
_COMPARED = regex(
    r"\b([A-Z][a-z]+) [^.]{0,60}\b(?:than|as (?:many|much|old)[a-z ]{0,20} as) ([A-Z][a-z]+)"
)
_SHARERS = regex(r"\b(?:[A-Z][a-z]+, )*[A-Z][a-z]+,? and [A-Z][a-z]+\b(?=.*\bratio\b)")
_MIXED = regex(r"\b([A-Za-z]+) (?:and|to) ([a-z]+)\b(?=.*\b(?:ratio|mixed)\b)")
_SHARES = regex(r"(?:\d/\d+|%|half|third|quarter|rest)(?: of them)? (?:are|were) ([a-z]+)")
_KINDS = regex(r"\b([a-z]+(?:s|ren|en|eep)) and ([a-z]+(?:s|ren|en|eep))\b")


def listed_in_english(question: Passage, story: str) -> list[Passage]:
    """None at all, if it asks one thing or things that cannot be told apart."""
    asking = _ASKS.search(question.text)
    start = asking.start() if asking else len(question)
    if " and " in question.text and (found := _objects(question) or _series(question)):
        return found
    if _IS_ONE_AMOUNT.search(question.text):
        return []
    for pattern in _PAIRS if " and " in question.text else ():
        if pair := pattern.search(question.text, start):
            return _in_turn(question, pair, [pair["first"], pair["second"]])
    each = _EACH.search(question.text, start)
    return _in_turn(question, each, _names(each, story)) if each else []


def _in_turn(
    question: Passage, place: re.Match[str], phrases: Sequence[Passage | str]
) -> list[Passage]:
    before, after = question[: place.start()], question[place.end() :]
    return [Passage.join([before, phrase, after]) for phrase in phrases]


def _series(question: Passage) -> list[Passage]:
    for pattern in _SERIES:
        series = pattern.search(question.text)
        if series and not _COMBINES.search(question.text):
            listed, links = question.group(series), list(_LINK.finditer(series[0]))
            starts, ends = [0, *(m.end() for m in links)], [*(m.start() for m in links), None]
            return _in_turn(
                question, series, [listed[a:b] for a, b in zip(starts, ends, strict=True)]
            )
    return []


def _objects(question: Passage) -> list[Passage]:
    """The tax and the total cost are two things; the cost of the bat and the ball is one."""
    if not (request := _LIST.search(question.text)):
        return []
    listed, items, start = question.group(request, "listed"), [], 0
    for link in _NEXT_IN_LIST.finditer(listed.text):
        item = listed[start : link.start()]
        if _NAMES_AN_AMOUNT.match(listed.text, link.end()) and not _TAKES_TWO.search(item.text):
            items.append(item)
            start = link.end()
    last = listed[start:]
    owner = re.search(" (?:of|for) .*", last.text)  # the area and the perimeter of a square
    for place, item in enumerate(items):
        if owner and _LACKS_ITS_OWNER.fullmatch(item.text):
            items[place] = Passage.join([item, last.group(owner)])
    lead = question[: request.start()]
    return [Passage.join([lead, "What is ", item, "?"]) for item in (*items, last)] if items else []


def _names(each: re.Match[str], story: str) -> list[str]:
    """Those whom "each" or "both" stands for, in the order of the story."""
    if each["noun"]:
        return [f"the {size} {each['noun']}" for size in ("larger", "smaller")]
    if each["people"] and (sharers := _SHARERS.search(story)):
        return _LINK.split(sharers[0])
    if each["kinds"] and len(shares := _SHARES.findall(story)) > 1:
        return shares
    if each["kinds"]:
        pair = _MIXED.search(story) or _KINDS.search(story)
    else:
        is_owned = re.search(r"(?i)\b(?:has|have|old)\b", each.string)
        pair = _COMPARED.search(story) if is_owned else None
    return sorted(pair.groups(), key=story.index) if pair else []
