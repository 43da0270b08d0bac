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
from wordmath.text.problem import Claim, Relation
from wordmath.text.properties import LESS, MORE
from wordmath.text.reader import Operand, Reading

Read = Callable[[Passage], Reading]

_CUE = regex(
    rf"判|对|正确|是非|同意|[√✓]|true|right|correct|agree|accurate|t ?(?:/|or) ?f|yes"
    rf"|{BLANK}[\s。.]*$"
)
"""Every text that asks for a judgement has one of these. Most have none, which saves time."""
_JUDGE = r"""判断|[辨判]一?[辨判]|[辨明]?对[与或]?错|[辨明]是非|是非题|正误|√\ ?[/或]\ ?\*
    | (?:对|正确)的[在打画]|对还是错|(?:对|正确|同意[^\d?。]{0,8})吗|对不对|是否正确
    | \b(?:t(?:rue)?\ ?(?:or|/|,)?\ ?f(?:alse)?|yes\ ?(?:or|/)\ ?no|(?:do\ you\ )?agree
        | right\ or\ wrong|correct\ or\ incorrect|(?:whether|if|why)\ \w+\ is\ (?:correct|right)
        | (?:is|was|are)\ (?:m[rs]s?\.\ )?(?:[a-z']+\ ){1,4}(?<!\bthe\ )(?<!\ba\ )
          (?:true|correct|right|accurate)(?=\ ?[?.:,]|\ or\b|$))\b"""
"""Words that ask for a judgement. The clause that has them and no number is no part of it."""
_HEADING = regex(
    rf"""^\s*(?:\d+[.、]\s*)?(?:
          is\ \w+\ (?:true|correct|right)\ (?:(?:to|when\ \w+|in)\ say\w*\ (?:that\ )?|that\ )
        | the\ statement\ (?=.*true\ or)
        | (?:[^\d]{{0,60}}(?:{_JUDGE})(?:[^\d:。.?\n]{{0,50}}[:。.?\n]|[^\d()]{{0,30}}[)\]】])
            | [(\[【]?(?:{_JUDGE})题?)
          [)\]】:.、。,，\s-]*+(?=(?s:.*)[\d一二三四五六七八九十a-z]))
      | (?<=[。.]\ )true\ or\ false[:?]\ (?=.*\d)|(?<=。)判断:""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING = regex(
    rf"""(?:(?<=[。.?!，,\n(”"])[^\d。.?!，,\n(”"]{{0,40}}?|(?:[这他她][^\d]{{0,4}}?)?)(?:{_JUDGE})
        (?!(?<=判断).*(?:[哪谁够能]|多少|是否(?!正确)))[^\d]*$""",
    re.VERBOSE | re.IGNORECASE,
)
_BOX = regex(rf"(?:(?<=[。．.…])|(?<=\d{{1}}[个人元米克本只张页])) *{BLANK}[\s。.]*$")
_LAST_BOX = regex(rf"(?<![=是为] )(?<![=是为])(?:{BLANK})?[\s。.(]*$")
_SPEAKER = regex(
    r'[^\d，,。.?]{1,4}(?:说|认为)[:，,]?[“"]?|According to \w+, |[”"]'
    r"""|\b(?:M[rs]s?\.? )?\w+ (?:says|said|thinks|claims|believes|states)(?: that)?[:,]? ['‘“"]?"""
)
_ANSWERED = regex(r"(?s)(?P<problem>.*\?)(?P<answer>[^?\d]{0,40}\d[\d./%]*[^?\d]{0,20})")
"""A whole problem, and then somebody's answer to it."""

_RELATIONS: dict[Relation, str] = {
    "at most": "不超过|不[多大高]于|≤|no more than|at most",
    "at least": "不[少小低]于|达到|够|有(?=[\\d.]+[^\\d，,]{1,3}[长重高远]吗)|至少|≥"
    "|no (?:less|fewer) than|at least",
    "more than": f"超过了?|[大多高]于|>|(?:{MORE}|farther|further) than|over|above|exceeds?",
    "less than": f"不[到足]|[小少低]于|<|(?:{LESS}) than|under|below",
    "equal": "正好是?|恰好是?|exactly|equal to",
}
_RELATION = regex(
    "(?<![a-zA-Z])(?:" + "|".join(f"({words})" for words in _RELATIONS.values()) + r") ?(?=[$£]?\d)"
)
_IS_A_DIFFERENCE = regex(r"\d%?(?: (?!is|are|was)[a-z]+)? $")
"""What stands before the relation in "3 more than 5"."""
_THAN = regex(r"比(\d[\d./]*[^\d，,]{0,4}?)(?:(?P<more>[多大长重高贵])|[少小短轻低]|便宜)(?=\W*$)")
_NO_PLAIN_CLAIM = regex(
    rf"不|没|超过|[大小多少高低]于|至[少多]|约|{Q}(?:{CHINESE_UNIT}|…|余){Q}[^,.]*$"
    r"|\b(?:not|never|at least|at most|about|over|under|(?:more|less|fewer|greater) than"
    rf"(?= (?:[$£] )?{Q}[a-z ]*$))\b|n 't"
)
_PLAIN_ENDING = regex(
    rf"(?:%|°|{CHINESE_UNIT})?(?![^,.]*[重轻多少大小长短高矮快慢都是])[^,.]{{0,4}}"
    rf"|(?: [a-z^0-9°]+){{0,6}}"
)
_CHINESE_FRAME = regex(r"是不是|是否|能否|能不能|会不会|有没有|[能会]|了?吗")
_AUXILIARY = regex(r"(?i)(?:^|(?<=, ))(?:(?P<be>is|are|was|were)|does|do|did|will|would|can|has) ")
_LAST_NUMBER = regex(r"[$£]?\d[\d.,/]*(?=\D*$)")


def take_judgement(passage: Passage) -> Passage | None:
    """The bare statement, if the text asks whether it is true."""
    if not _CUE.search(passage.text.lower()):
        return None
    statement = passage.sub(_HEADING, "").sub(_CLOSING, "")
    if statement is passage:
        boxed = passage.sub(_BOX, "")
        if boxed is passage or asks(boxed.text):
            return None
    bare = statement.sub(_LAST_BOX, "").sub(_SPEAKER, "").strip(STOPS + "…'‘")
    is_answered = statement is not passage and _ANSWERED.fullmatch(bare.text)
    return bare if is_answered or not asks(bare.text) else None


def true_or_false(chinese: bool) -> tuple[str, str]:
    return ("对", "错") if chinese else ("True", "False")


def ask_for_claim(statement: Passage, read: Read) -> tuple[Passage, Claim] | None:
    """The statement with a blank for its last number, and that number as the claim."""
    if answered := _ANSWERED.fullmatch(statement.text):
        said = read(statement.group(answered, "answer"))
        if said.fault or len(said.operands) > 1:
            return None
        unit = said.unit(said.operands[0]) or ""
        claim = Claim(said.operands[0], "equal", true_or_false(said.is_chinese), unit)
        return statement.group(answered, "problem"), claim
    statement, relation, _ = _without_relation(statement, only_last=True)
    reading = read(statement)
    if reading.fault:
        return None
    whole = joined(reading)
    operand = whole.operands[-1]
    clause = re.split("[,.]" if reading.is_chinese else r" \. ", whole.words)[-1]
    ending = whole.words[whole.places[operand.start] + 1 :]
    if _NO_PLAIN_CLAIM.search(clause) or not _PLAIN_ENDING.fullmatch(ending.removeprefix("折")):
        return None
    if ratio := re.search(f"({Q}) ?: ?{Q}$", whole.words):
        return _ratio_asked(statement, whole, whole.masks[ratio[1]], operand)
    if re.search(f"{Q} ?[-+*/÷:] ?{Q}[^{Q[1:-1]}=]*$", whole.words):  # the end of a calculation
        return None
    claim = Claim(
        replace(operand, amount=operand.value),
        relation or "equal",
        true_or_false(reading.is_chinese),
    )
    return _with_blank(statement, whole, operand), claim


def ask_for_bound(question: Passage, read: Read) -> tuple[Passage, Claim] | None:
    """ "Did he spend more than $20?" asks what he spent. So does "Is the cost $20?"."""
    question = question.strip(STOPS)
    statement, relation, place = _without_relation(question, only_last=False)
    auxiliary, last = _AUXILIARY.search(question.text), _LAST_NUMBER.search(question.text)
    is_plain = (
        auxiliary["be"]
        if auxiliary
        else re.search(r"是(?:否是|否为)?\d[^\d]*$|是[\d./]+\D*$", question.text)
    )
    if not relation and not (
        is_plain and last and not re.search(r"\w{4,} \w+ \w+$", question.text)
    ):
        return None
    if not relation and last:
        place = last.start()
        if auxiliary and not re.match(
            r"(?:the|its|his|her|their) (?:[a-z]+ )+$", question.text[auxiliary.end() : place]
        ):
            return None
    reading = read(statement)
    start = min(origin for origin in statement.origins[place:] if origin >= 0)
    whole = reading if reading.fault else joined(reading)
    if not (operand := next((o for o in whole.operands if o.start >= start), None)):
        return None
    if auxiliary:
        verb = f"{auxiliary['be'].lower()} " if auxiliary["be"] else ""
        before = [statement[: auxiliary.start()], statement[auxiliary.end() : place]]
        statement = Passage.join([*before, verb, statement[place:]])
    yes = "是" if reading.is_chinese else "Yes"
    claim = Claim(
        replace(operand, amount=operand.value),
        relation or "equal",
        (yes, "不是" if reading.is_chinese else "No"),
    )
    asked = _with_blank(statement, whole, operand)
    return asked.sub(_CHINESE_FRAME, lambda _, m: Passage.join(["是" * (m[0] == "是不是")])), claim


def _without_relation(words: Passage, only_last: bool) -> tuple[Passage, Relation | None, int]:
    """Words that give the number outright, how the answer must stand to it, and its place."""
    if than := _THAN.search(words.text):
        told = Passage.join([words[: than.start()], "是", words.group(than, 1)])
        return told, "more than" if than["more"] else "less than", than.start()
    for match in reversed([*_RELATION.finditer(words.text)]):
        before, after = words[: match.start()], words[match.end() :]
        is_last = len(re.findall(r"\d[\d.,/]*", after.text)) == 1
        is_difference = "than" in match[0] and _IS_A_DIFFERENCE.search(before.text)
        if (is_last or not only_last) and not is_difference:
            link = "= " if match[0][0] in "<>≤≥" else "" if match[0].isascii() else "是"
            relation = list(_RELATIONS)[(match.lastindex or 1) - 1]
            return Passage.join([before, link, after]), relation, match.start()
    return words, None, 0


def _with_blank(statement: Passage, whole: Reading, operand: Operand) -> Passage:
    blank, last = "( )", operand.parts[-1][0] if operand.parts else operand
    if operand.kind == "percent":
        blank = "几折" if "折" in operand.text else "百分之几" if whole.is_chinese else "( )%"
    elif operand.kind == "fraction" and whole.is_chinese and not whole.unit(operand):
        blank = "几分之几"
    start, end = statement.locate(operand.start, last.end)
    if operand.parts:  # 3小时50分 is asked for in hours
        blank, end = f"{blank}{' ' * (not whole.is_chinese)}{whole.unit(operand)}", len(statement)
    return Passage.join([statement[:start], blank, statement[end:]])


def _ratio_asked(
    statement: Passage, whole: Reading, first: Operand, second: Operand
) -> tuple[Passage, Claim] | None:
    """The 2:3 that ends a statement is the value 2/3, unless it is a time of day."""
    if not re.search(r"比|\bratio\b", whole.words) or not second.value:
        return None
    value = first.value / second.value
    claim = Claim(replace(first, amount=value), "equal", true_or_false(whole.is_chinese))
    return Passage.join([statement[: statement.locate(first.start, second.end)[0]], "( )"]), claim
