"""True or false: a statement's last number becomes what is asked, and is then compared."""

import re
from collections.abc import Callable
from dataclasses import replace

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, asks
from wordmath.text.compounds import joined
from wordmath.text.markup import BLANK
from wordmath.text.measures import CHINESE_UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim
from wordmath.text.reader import Reading

Read = Callable[[Passage], Reading]

_HEADING = regex(
    r"""^[\s\d.、]*[(\[【]?(?:判断(?:题|对错|正误)?|是非题|对的[打画][^:。]{1,16}(?=:))[)\]】]?(?:\([^()]*\))?[:.、。,，\s]*
      | ^[\s\d.]*\(?(?:is\ (?:this|it)\ |write\ )?(?:t\ or\ f|true\ ?(?:or|/)\ ?false
          |t/f)\)?[:?.,\s-]*
      | ^is\ it\ (?:true|correct|right)\ (?:to\ say\ )?that\s+
      | \s*\bdo\ you\ agree(?:\ with\ \w+)?\?[^\d]*$
      | [，,\s]*\(?(?:判断对错|判断正误|对的[打画][^()]{1,16}|\btrue\ ?(?:or|/)\ ?false
          |\bt/f)\)?[\s?.。]*
          (?:\(\ *\))?[\s。.]*$
      | [，,\s]*(?:(?:这|他|她|[^\d，,。.]{2}说的?)(?:句话|种说法|个说法|样说|的说法|说得?|算得)?)?
          (?:对吗|对不对|正确吗|是否正确|对还是错)
        [\s?。.]*(?:为什么\??|\(\ *\))?$
      | \s*\b(?:is|was)\ (?:this|that|he|she|it|\w+)\ (?:statement\ |answer\ |claim\ )?(?:true
          |correct|right)
        (?:\ or\ (?:false|wrong))?\?[^\d]*$""",
    re.VERBOSE | re.IGNORECASE,
)
_IS_IT_EQUAL = regex(
    r"(?:Is|Does) (\d.{1,60}) (?:equal(?: to)?|the same as"
    r"|(?=\w+ than \d)) ?((?:\w+ than )?\d[^?]{0,30})\?\s*"
)
_INEQUALITY = regex(
    r"(?:(?P<sign>[<>])|(?<!不)[大小]于| is (?:greater|more|larger|bigger|less|smaller) than )"
    r"(?= *[\d(][\d./()% ]*$)"
)
_BOUND = regex(
    r"(?:(?<=\bhold)|(?<=\bholds)|(?<=\bcost)|(?<=\bcosts)|(?<=\bweigh)|(?<=\bweighs)|(?<=\bhas)"
    r"|(?<=\bhave)|(?<=\bspends)|(?<=\bpays)|(?<=\bare)|(?<=\bis))"
    r" (?:more|less|fewer) than(?= [$£]?\d[\d.]*(?: [a-z]+){0,3}$)"
)
"""A bound on what the statement's verb gives: "9 boxes hold more than 100 eggs"."""
_BOX = regex(rf"(?:(?<=[。．.])|(?<=\d{{1}}[个人元米克本只张页])) *{BLANK}[\s。.]*$")
_SPEAKER = regex(
    r'[^\d，,。.]{1,4}(?:说|认为)[:，,]?[“"]?'
    r"""|\b\w+ (?:says|said|thinks|claims)(?: that)?[:,]? "?|[”"]"""
)
_NO_PLAIN_CLAIM = regex(
    rf"不|没|超过|[大小多少高低]于|至[少多]|约|{Q}(?::|{CHINESE_UNIT}|…|余){Q}[^,.]*$"
    r"|\b(?:not|never|at least|at most|about|over|under|(?:more|less|fewer|greater) than"
    rf"(?= (?:[$£] )?{Q}[a-z ]*$))\b|n 't"
)
_PLAIN_ENDING = regex(
    rf"(?:%|{CHINESE_UNIT})?(?![^,.]*[重轻多少大小长短高矮快慢都是])[^,.]{{0,4}}"
    rf"|(?: [a-z^0-9]+){{0,5}}"
)


def take_judgement(passage: Passage) -> Passage | None:
    """The bare statement, if the text asks whether it is true."""
    if equality := _IS_IT_EQUAL.fullmatch(passage.text):
        return Passage.join([passage.group(equality, 1), " is ", passage.group(equality, 2)])
    statement = passage.sub(_HEADING, "")
    boxed = statement.sub(_BOX, "")
    if statement is passage and (boxed is passage or asks(boxed.text)):
        return None
    return boxed.sub(_SPEAKER, "").strip(STOPS) if not asks(boxed.text.strip(STOPS)) else None


def ask_for_claim(statement: Passage, read: Read) -> tuple[Passage, Claim] | None:
    """The statement with a blank for its last number, and that number as the claim."""
    compared = _INEQUALITY.search(statement.text)
    if compared:  # the left side is worked out, whatever the sign
        equals = (
            "是" if re.search("[一-鿿]", statement.text) else " = " if compared["sign"] else " is "
        )
        statement = Passage.join(
            [statement[: compared.start()], equals, statement[compared.end() :]]
        )
    elif compared := _BOUND.search(statement.text):
        statement = Passage.join([statement[: compared.start()], statement[compared.end() :]])
    reading = read(statement)
    if reading.fault:
        return None
    whole = joined(reading)
    operand = whole.operands[-1]
    last = operand.parts[-1][0] if operand.parts else operand
    clause = re.split("[,.]" if reading.is_chinese else r" \. ", whole.words)[-1]
    ending = whole.words[whole.places[operand.start] + 1 :]
    if _NO_PLAIN_CLAIM.search(clause) or not _PLAIN_ENDING.fullmatch(ending.removeprefix("折")):
        return None
    blank = "( )"
    if operand.kind == "percent":
        blank = "几折" if "折" in operand.text else "百分之几" if reading.is_chinese else "( )%"
    elif operand.kind == "fraction" and reading.is_chinese and not reading.unit(operand):
        blank = "几分之几"
    start, end = statement.locate(operand.start, last.end)
    if operand.parts:  # 3小时50分 is asked for in hours
        blank, end = f"{blank}{' ' * (not reading.is_chinese)}{whole.unit(operand)}", len(statement)
    words = ("对", "错") if reading.is_chinese else ("True", "False")
    claim = Claim(replace(operand, amount=operand.value), "equal", words)
    if compared:
        is_more = re.search("[>大]|greater|more|larger|bigger", compared[0])
        claim = replace(claim, holds_if="more than" if is_more else "less than")
    return Passage.join([statement[:start], blank, statement[end:]]), claim
