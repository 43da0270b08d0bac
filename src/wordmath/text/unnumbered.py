"""Words that stand for an amount, though they are no number: "and back", 正反面, "at the weekend".

A rule that has used every number has still not read such a story, so it keeps out.
"""

from wordmath.patterns import regex

_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
UNNUMBERED = regex(
    r"往返|来回|原路|正反|双面|[同一]样[多远久]|周末|(?:周|星期)一[到至]"
    r"|\b(?:the same (?:distance|amount|again|way)|just as|(?:and|then) back|round trip"
    r"|return (?:trip|journey)|each way|both (?:ways|sides)|half ?way|weekend|weekdays"
    r"|and a quarter"
    rf"|{_WEEKDAY} (?:to|through|and(?: on)?) {_WEEKDAY})\b"
)
