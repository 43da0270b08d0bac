"""English requests that are no questions, in the words that networks have learnt."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS
from wordmath.text.markup import BLANK
from wordmath.text.measures import NO_NOUN
from wordmath.text.passage import Passage

_GAP = regex(
    rf"(?P<money>[$£] ?)?{BLANK}(?P<percent> ?%)?"
    r"(?: (?P<noun>(?:square |cubic |more |fewer )?[a-zA-Z^23]+))?"
)
_HEADING = regex(
    r"(?i)\s*(?:the )?(?=(?:perimeter|area|volume|circumference|cost|total|mean|average"
    r"|number of)\b)"
)
_OPEN_STEM = regex(r"(?i)\b(?:is|are|was|equals|be)[:\s]*$")
_WHICH_EXPRESSION = regex(
    r"(?i)\b(?:which|what) (?:expression|calculation|equation|number sentence) "
    r"(?:gives|shows|represents|tells|finds"
    r"|(?:can|could) (?:be used|\w+ use) to find(?: out)?) (?:[a-z], )?"
)
_BEST_ESTIMATE = regex(
    r"(?i)\b(?:which|what) is (?:the best|a good|the closest) estimate (?:of|for) "
)
_WHICH_IS_ENOUGH = regex(r"(?i)which number of ([a-z]+) (?:is|would be|will be) (?:enough|needed)")
_TELL_ME = regex(
    r"^\s*(?:State|Choose|Select|Give|Write down|Express(?!.*\d)) (?=(?:the|its|his|her) )"
    r"|^\s*Which (?:of (?:these|the following)|number|one) is (?!.*\b(?:not|NOT|could|enough)\b)"
)
_EQUALITY = regex(
    rf"\s*\d[^.,]{{0,24}} (?:is the same as|is equal to|equals|is)"
    rf"(?: \d[^.,]{{0,20}} (?:than|as|of))? {BLANK}"
)
_THERE_ARE = regex(r"(?i)^\s*there (are|were|is) ")
_SHARES = regex(r"(?i)\s*(?:share|divide|split)\b.*\b(?:between|among|into)\b")
_ASKS = regex(r"(?i)\b(?:how|what|find|calculate)\b")


def as_question(request: Passage) -> Passage:
    """A blank becomes "how many", at the front. A calculation stays as it is."""
    request = request.sub(_WHICH_EXPRESSION, "").sub(_BEST_ESTIMATE, "Estimate what is ")
    request = request.sub(_TELL_ME, "What is ")
    request = request.sub(_WHICH_IS_ENOUGH, r"How many \1 are needed")
    if _ASKS.search(request.text) or re.search(
        rf"=|[-+*/÷] ?{BLANK}|{BLANK} ?[-+*/÷]", request.text
    ):
        return request
    if _EQUALITY.match(request.text):
        return request
    request = request.strip(STOPS + ":")
    if gap := _GAP.search(request.text):
        before, after = request[: gap.start()], request[gap.end() :]
        if condition := re.match(r"(?i)(?:if|when|after|in|for|at)\b.*, ", before.text):
            return Passage.join([before.group(condition), as_question(request[condition.end() :])])
        before = before.sub(_THERE_ARE, r"\1 there ")
        if gap["noun"] and (gap["noun"] in NO_NOUN or gap["money"]):
            after = request[gap.start("noun") - 1 :]
        elif gap["noun"]:
            return Passage.join(["How many ", request.group(gap, "noun"), " ", before, after, "?"])
        lead = "How much money " if gap["money"] else "What percent " if gap["percent"] else "What "
        return Passage.join([lead, *_verb_first(before), after, "?"])
    if _OPEN_STEM.search(request.text):
        return Passage.join(["What ", *_verb_first(request), "?"])
    if heading := _HEADING.match(request.text):
        return Passage.join(["What is the ", request[heading.end() :], "?"])
    return (
        Passage.join([request, ". How many does each get?"])
        if _SHARES.match(request.text)
        else request
    )


def _verb_first(words: Passage) -> list[Passage | str]:
    verb = _OPEN_STEM.search(words.text)
    return ["is ", words[: verb.start()]] if verb else [words]
