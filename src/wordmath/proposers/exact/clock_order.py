"""Whether the time that is asked for lies before or after the one that is told."""

import re
from typing import Literal

from wordmath.patterns import regex
from wordmath.text.clocks import Clock
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

Sign = Literal["+", "-"]

_START = regex(
    r"开始|出发|[开发]车|开[出往演门幕]|起飞|上课|离开?|从"
    r"|\b(?:start|beg[iau]n|leav|left|depart|open|sets? off|takes? off|took off|from|go(?:es)? in"
    r"|went in|put|kick)"
)
_END = regex(
    rf"结束|到(?!{Q}|[上下晚中])|下课|[做写看]完|完成|关门|散场|降落"
    r"|\b(?:end|finish|arriv|clos|land|reach|g[eo]ts? (?:to|home|there)|ready|done|come out|over\b"
    r"|be at|final)"
)
_EARLIER = regex(r"前|最[晚迟]|\b(?:before|ago|earlier|early|latest)\b")
_LATER = regex(
    r"后|再过|经过|推迟|晚点|延[误迟]|\b(?:after|later|late|delayed|had to wait|from now"
    r"|will it (?:be|show|say) in)\b"
)
_SO_MUCH_LATER = regex(r"(?:分钟?|小时)[之以]?后|\b(?:minutes?|hours?) later\b(?! than)")
_ASKS_WHEN_DUE = regex(
    r"原定|原计划|[正准]点|本应|\b(?:due|scheduled|supposed|meant|should [a-z ]+ have)\b"
)
_OFF_SCHEDULE = regex(r"晚[点了]|推迟|延误|迟到|提[前早]|\b(?:late|early|delayed)\b")
_PLACES_ITSELF = regex(
    rf" [,.] (?:(?:which|this|that) (?:is|was) )?{Q}[a-z ]{{1,14}} "
    r"(?:(?P<before>before|earlier than)|after|later than) (?!th[ai][ts]\b)[a-z ']+ \."
)
"""After a time: ", 30 minutes after school ended". The time that is asked lies the other way."""
_LEAVES = regex(r"离开(?!家)|开出|\b(?:leave|depart)\b(?! home| for)")
_STAYS = regex(r"停[留靠车了]|[待玩逛]了|参观|\b(?:stay|stop|wait|spen[dt]|shop|play|visit)")
_TRAVELS = regex(
    r"[走行骑飞路程]|[用花]了|经过"
    r"|\b(?:walk|journey|trip|dr[io]v|ride|travel|fl[iy]|cycl|way|takes?|took|cross|voyage|last)"
)
_THE_NEXT = regex(r"下一[节场]|\bnext\b")
_AND_THEN = regex(r"然后|接着|\bthen\b")


def moment_of(clock: Clock, reading: Reading) -> str | None:
    return _moment(reading.clause_at(clock.span[0]))


def sign_of(clock: Clock, durations: int, question: Question) -> Sign | None:
    """What to do with so many durations; None where the words do not show it."""
    words, asking = question.reading.words, question.asked
    told, asked = moment_of(clock, question.reading), _moment(asking.rpartition(" , ")[2])
    earlier, later = bool(_EARLIER.search(words)), bool(_LATER.search(words))
    if _ASKS_WHEN_DUE.search(asking) and _OFF_SCHEDULE.search(words):
        if durations > 1 or earlier == later or _ASKS_WHEN_DUE.search(words.replace(asking, "")):
            return None
        return "+" if earlier else "-"  # what came early was due later
    if durations == 1 and (placed := _PLACES_ITSELF.match(words, clock.span[1])):
        return "+" if placed["before"] else "-"
    if re.search("最[晚迟]|latest", asking):
        return "-"
    if told == "start" and re.search(r"起床|\b(?:get|wake) up\b", asking):
        return "-"
    if asked == "start" and told != "start" and not earlier:
        return _sign_to_a_start(clock, question, is_told_an_end=told == "end")
    if earlier and durations > 1 and (told == "start" or asked == "end"):
        return None
    if (told, asked) == ("end", "start"):
        return "-"
    if earlier != later:
        return "-" if earlier else "+"
    if not earlier and told != asked:
        return "-" if told == "end" else "+"
    return None


def _sign_to_a_start(clock: Clock, question: Question, is_told_an_end: bool) -> Sign | None:
    """A journey starts before it ends; but a visitor leaves, and the next lesson starts, after."""
    words, asking = question.reading.words, question.asked
    afterwards = words[clock.span[1] :]
    if _THE_NEXT.search(asking) or _SO_MUCH_LATER.search(afterwards):
        return "+"
    if _LEAVES.search(asking) and (_STAYS.search(afterwards) or _AND_THEN.search(afterwards)):
        return None if _TRAVELS.search(afterwards) else "+"
    if _LEAVES.search(asking) and is_told_an_end and not _TRAVELS.search(words):
        return "+"
    if _AND_THEN.search(afterwards):
        return None
    return "+" if _LATER.search(words) and not is_told_an_end else "-"


def _moment(words: str) -> str | None:
    """Whether the words are about a start or an end, if about only one."""
    starts, ends = bool(_START.search(words)), bool(_END.search(words))
    return None if starts == ends else "start" if starts else "end"
