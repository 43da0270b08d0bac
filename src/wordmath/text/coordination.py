"""A clause that asks several things, as one question each: 周长和面积, 男生和女生各有多少."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import SLOT, STOPS
from wordmath.text.markup import BLANK
from wordmath.text.passage import Passage

_MEASURED = (
    "周长|[表侧底]?面积|[体容]积|棱长总?和|直径|半径|最大公[因约]数|最小公倍数|[长宽高]|[xy]"
)
_EACH = regex(
    r"(?P<lead>\s*(?:那么|[请试]?问|求出?|则|原来|现在|这时|今年)*:?)(?P<names>[^各]{1,40}?)"
    rf"(?:各自?|分别)(?P<rest>[^各]{{0,12}}(?:{SLOT}|多[长远高大重]).*)",
    re.DOTALL,
)
_MEASURES = regex(rf"(?P<names>(?:(?:{_MEASURED})[和与及、]的?)+(?:{_MEASURED}))(?![的之比共])")
_LINK = regex("以及|[和与及、]")
_SHORT_NAME = regex("[甲乙丙丁大小男女上下红黄蓝绿黑白A-Da-d一二三四五六]")
_BOTH = regex(r"这?[两二三四](?:个|种|位|名)?")
_COMPARED = regex(
    r"(?:^|[，,。．.;:]|其中|已知)(?P<first>[^\d，,。．.;:]{1,8}?)(?:的?[人个只本棵]?数量?|的[^\d，,。]{1,3})?"
    r"(?:比|是|相当于)(?P<second>[^\d，,。．.;]{1,8}?)(?:的?[人个只本棵]?数量?)?(?:的|[多少大小贵重轻长短高]|便宜)"
)
_SHARED_BY = regex(
    r"分[配]?给([^\d，,。．.和与、]{1,6})[和与、]([^\d，,。．.和与、两]{1,6})(?=[，,。．.两])"
)
_PLACES = regex("第[一二][次天周段个批]|[甲乙](?:[车队班数桶仓店])")
_KINDS = regex("[鸡兔鸭鹤龟]|自行车|三轮车|摩托车|小?[汽轿]车")

_ENGLISH_MEASURED = (
    r"perimeter|(?:surface )?area|volume|circumference|diameter|radius|length|width|height|mean"
    r"|range"
    r"|hcf|gcf|gcd|lcm|(?:greatest|highest|least|lowest) common \w+|sum|difference|product|[xy]"
)
_ENGLISH_PAIRS = (
    regex(
        r"(?i)(?:(?<=find )|(?<=out )|(?<=late )|(?<=what are ))(?P<first>the [a-z ]{3,40}?) and "
        r"(?P<second>the [a-z ]{3,40})(?=[.?]?\s*$)"
    ),
    regex(
        rf"(?i)\b(?P<first>{_ENGLISH_MEASURED}),? and (?:the |its )?"
        rf"(?P<second>{_ENGLISH_MEASURED})\b"
    ),
    regex(
        r"(?i)(?<=how many )(?P<first>[a-z]+(?: [a-z]+)?) and how many (?P<second>[a-z]+s\b"
        r"|[a-z]+ [a-z]+s\b|[a-z]+)"
    ),
    regex(
        r"\b(?P<first>[A-Za-z]+) and (?P<second>[A-Za-z]+)(?: each\b|(?=[^,]{0,40}respectively))"
    ),
)
_ENGLISH_EACH = regex(
    r"(?i)(?P<kinds>(?<=how many )of each(?: kind| type| animal| vehicle)?)"
    r"|(?P<numbers>(?:(?<=find )|(?<=what are ))(?:the|both)(?: two)? numbers)"
    r"|(?P<people>(?:(?<=does )|(?<=did )|(?<=will )|(?<= is ))"
    r"(?:each(?: of them| person| child| one| boy| girl)?)(?=(?: [a-z]+)?\W*$))"
)
_ENGLISH_COMPARED = regex(
    r"\b(?P<first>[A-Z][a-z]+) [^.]{0,60}\b(?:than|as (?:many|much|old)[a-z ]{0,20} as) "
    r"(?P<second>[A-Z][a-z]+)"
)
_ENGLISH_SHARERS = regex(r"\b([A-Z][a-z]+) and ([A-Z][a-z]+)\b(?=.*\bratio\b)")
_ENGLISH_KINDS = regex(
    r"\b(?P<first>[a-z]+(?:s|ren|en|eep)) and (?P<second>[a-z]+(?:s|ren|en|eep))\b"
)


def one_by_one(question: Passage, story: str, chinese: bool) -> list[Passage]:
    """The question itself, if it asks for one thing or for things that cannot be told apart."""
    if len(question) > 200:
        return [question]
    return (_chinese if chinese else _english)(question, story) or [question]


def _chinese(question: Passage, story: str) -> list[Passage]:
    if each := _EACH.fullmatch(question.text):
        names, shared = _names(question.group(each, "names"), story)
        lead, rest = question.group(each, "lead"), question.group(each, "rest")
        return [Passage.join([lead, name, shared, rest]) for name in names]
    if (measures := _MEASURES.search(question.text)) and not re.search(
        "共|比|[和差]是", question.text
    ):
        before, after = question[: measures.start()], question[measures.end() :]
        return [Passage.join([before, name, after]) for name in _LINK.split(measures[0])]
    return _blank_by_blank(question)


def _names(listed: Passage, story: str) -> tuple[list[str], str]:
    """The names in 甲、乙两车每小时, and the words that they share."""
    text = listed.text
    if re.search(r"\d", text):
        return [], ""
    names, both = _LINK.split(text), _BOTH.search(text)
    if len(names) == 1 and (run := re.match("[甲乙丙丁]{2,}|男女|大小|上下|鸡兔", text)):
        names = [*run[0][:-1], text[run.end() - 1 :]]
    if len(names) == 1:
        return (_from_story(story), "") if both or re.match("[他她它]们", text) else ([], "")
    last, shared = names[-1], ""
    if both := _BOTH.search(last, 1):
        last, shared = last[: both.start()], last[both.end() :]
    elif all(_SHORT_NAME.fullmatch(name[-1:]) and len(name) == 1 for name in names[:-1]):
        last, shared = last[:1], last[1:]
    elif ending := re.search("的|每|原来|现在|今年", last[1:]):
        last, shared = last[: ending.start() + 1], last[ending.start() + 1 :]
    return ([*names[:-1], last], shared) if all(names) else ([], "")


def _from_story(story: str) -> list[str]:
    """The two things that the story compares, in the order in which it first names them."""
    if len(kinds := list(dict.fromkeys(_KINDS.findall(story)))) == 2:
        return kinds
    if len(places := list(dict.fromkeys(_PLACES.findall(story)))) == 2:
        return places
    compared = _COMPARED.search(story) or _SHARED_BY.search(story)
    return sorted(compared.groups(), key=story.index) if compared else []


def _blank_by_blank(question: Passage) -> list[Passage]:
    """长是( )米 宽是( )米, with no comma between."""
    pieces = list(re.finditer(r"[^\s、]+\(\)[^\s、]*", question.text.replace("( )", "()_")))
    if len(pieces) < 2 or len(pieces) != len(re.findall(BLANK, question.text)):
        return []
    return [question.group(piece).strip(STOPS) for piece in pieces]


def _english(question: Passage, story: str) -> list[Passage]:
    if re.search(
        r"(?i)\b(?:together|in all|total(?= )(?! \w+ and the)|combined|between"
        r"|(?:sum|ratio|product) of (?:the|its))\b",
        question.text,
    ):
        return []
    asking = re.search(r"(?i)\b(?:how|what|find|calculate|work out)\b", question.text)
    start = asking.start() if asking else len(question)
    for pattern in _ENGLISH_PAIRS:
        if (pair := pattern.search(question.text, start)) and not _is_one_thing(pair):
            before, after = question[: pair.start()], question[pair.end() :]
            return [Passage.join([before, pair[name], after]) for name in ("first", "second")]
    if not (each := _ENGLISH_EACH.search(question.text, start)):
        return []
    names: tuple[str, ...] = ()
    if each["numbers"]:
        names = "the larger number", "the smaller number"
    elif each["people"] and (pair := _ENGLISH_SHARERS.search(story)):
        names = pair.groups()
    elif each["people"] and not re.search(r"(?i)\b(?:has|have|old)\b", question.text):
        return []
    elif found := (_ENGLISH_KINDS if each["kinds"] else _ENGLISH_COMPARED).search(story):
        names = tuple(sorted(found.groups(), key=story.index))
    return [
        Passage.join([question[: each.start()], name, question[each.end() :]]) for name in names
    ]


def _is_one_thing(pair: re.Match[str]) -> bool:
    """Such as "the cost of the bat and the ball"."""
    if not pair["first"].lower().startswith("the "):
        return False
    return (" of " in pair["first"]) != (" of " in pair["second"])
