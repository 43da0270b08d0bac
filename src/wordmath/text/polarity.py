"""Whether one number for each side settles a contest, and whether the smaller number then wins.

Who is older, by the years of birth? Whose stride is longer, by the count of steps?
"""

import re
from typing import Literal

from wordmath.patterns import regex
from wordmath.text.measures import NO_NOUN
from wordmath.text.qualities import find_quality
from wordmath.text.sides import Sides

Polarity = Literal["direct", "reversed", "unknown"]

_FAULTS = r"错|失误|\b(?:mistakes?|errors?|wrong|miss(?:ed|es)|faults)\b"
_REVERSED = {
    r"出生|\bborn\b": r"[大小]|\b(?:old|young)",
    _FAULTS: r"好|获胜|赢|\b(?:better|best|w[io]ns?)\b",
}
"""What the sides tell of, and a question that the smaller number then wins."""
_TURNS_ROUND = (
    _FAULTS,
    r"剩|还[差要需]|[没未]|\b(?:left|remain\w*|still|to go|short of|not)\b",
    r"[分切剪]成|\binto \d",
    r"欠|\bowes?\b",
    r"海平面以下|\bbelow (?:sea|the|ground)|deep",
    r"第\d+名|\d(?:st|nd|rd|th)\b(?! grade)",
)
"""The sides and the question must agree on each of these."""
_ASKS_NOTHING_NEW = regex(
    r"[谁哪个种家位条根块辆的得了更最较比和与一些点呢吗是有中里们他她它这两三人数量总共请问那么还]"
    r"|成绩|年龄|身高|体重|距离|城市|地方|同学|路程|长度|[重质]量|钱"
    r"|\b(?:which(?: [a-z]+)?|whose|one|them|two|three|got|gets?|go|goes|went|amount|number"
    r"|distance|money|mass|weight|length|height|score|value|person|child|rather)\b"
)
_STEM = 3


def polarity(sides: Sides, is_time: bool) -> Polarity:
    """The question may bring in no word of its own, for that would name another measure."""
    told = " ".join(side.text for side in sides.own).lower()
    asked, story = sides.asked.lower(), sides.story.lower()
    if any(re.search(cue, told) and re.search(asks, asked) for cue, asks in _REVERSED.items()):
        return "reversed"
    if any(bool(re.search(cue, told)) != bool(re.search(cue, asked)) for cue in _TURNS_ROUND):
        return "unknown"
    if re.search(r"\b(?:low|few|small|short)e(?:r|st) \w+ wins", story):
        return "unknown"
    quality = find_quality(asked)
    rest = _ASKS_NOTHING_NEW.sub(" ", asked.replace(quality[0], " ") if quality else asked)
    if is_time:
        rest = re.sub(r"时间|用时?|花|\b(?:time|t[ao][ko][ek]s?|spen[dt]s?)\b", " ", rest)
    words = [word for word in re.findall("[a-z]+|[一-鿿]", rest) if word not in NO_NOUN]
    return "direct" if all(word[:_STEM] in story for word in words) else "unknown"
