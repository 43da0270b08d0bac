"""A clause that asks several things, as one question each: 周长和面积, 男生和女生各有多少."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import SLOT, STOPS
from wordmath.text.listing import listed_in_english
from wordmath.text.markup import BLANK
from wordmath.text.passage import Passage

_MEASURED = (
    "周长|(?:[表侧底]|占地)?面积|[体容]积|棱长总?和|直径|半径|最大公[因约]数|最小公倍数"
    "|[长宽高]|[xy]"
)
_EACH = regex(
    r"(?P<lead>\s*(?:那么|[请试]?问|求出?|则|原来|现在|这时|今年)*:?)(?P<names>[^各]{1,40}?)"
    rf"(?:各自?|分别)(?P<rest>[^各]{{0,12}}(?:{SLOT}|多[长远高大重]).*)",
    re.DOTALL,
)
_MEASURES = regex(rf"(?P<names>(?:(?:{_MEASURED})[和与及、]的?)+(?:{_MEASURED}))(?![的之比共])")
_LINK = regex("以及|[和与及、]")
_SHORT_NAME = regex("[甲乙丙丁大小男女上下红黄蓝绿黑白A-Da-d一二三四五六]")
_SHORT_LIST = regex(
    rf"(?P<names>(?:{_SHORT_NAME.pattern}[、和]){{1,3}}{_SHORT_NAME.pattern})(?:[两三四]个?)?(?P<kind>年级|[班队组])?"
)
_BOTH = regex(r"这?(?<!第)[两二三四](?:个|种|位|名)?")
_COMPARED = regex(
    r"(?:^|[，,。．.;:]|其中|已知)(?P<first>[^\d，,。．.;:]{1,8}?)(?:的?[人个只本棵]?数量?"
    r"|的[^\d，,。]{1,3})?"
    r"(?:比|是|相当于)(?P<second>[^\d，,。．.;]{1,8}?)(?:的?[人个只本棵]?数量?)?(?:的"
    r"|[多少大小贵重轻长短高]|便宜)"
)
_SHARED_BY = regex(
    r"分[配]?给([^\d，,。．.和与、]{1,6})[和与、]([^\d，,。．.和与、两]{1,6})(?=[，,。．.两])"
)
_PLACES = regex("第[一二][次天周段个批]|[甲乙](?:[车队班数桶仓店])")
_KINDS = regex("[鸡兔鸭鹤龟]|自行车|三轮车|摩托车|小?[汽轿]车")


def one_by_one(question: Passage, story: str, chinese: bool) -> list[Passage]:
    """The question itself, if it asks for one thing or for things that cannot be told apart."""
    if len(question) > 200:
        return [question]
    return (_chinese if chinese else listed_in_english)(question, story) or [question]


def _chinese(question: Passage, story: str) -> list[Passage]:
    if each := _EACH.fullmatch(question.text):
        if re.search(r"\d", each["names"]):
            return _with_amounts(question, each)
        names, shared = _names(question.group(each, "names"), story)
        if any(re.fullmatch("[一二三四五六七八九十]+", name + shared) for name in names):
            return []  # on its own, such a name would be read as a quantity
        lead, rest = question.group(each, "lead"), question.group(each, "rest")
        return [Passage.join([lead, name, shared, rest]) for name in names]
    if (measures := _MEASURES.search(question.text)) and not re.search(
        "共|比|[和差]是", question.text
    ):
        before, after = question[: measures.start()], question[measures.end() :]
        return [Passage.join([before, name, after]) for name in _LINK.split(measures[0])]
    return _side_by_side(question) or _blank_by_blank(question)


def _with_amounts(question: Passage, each: re.Match[str]) -> list[Passage]:
    """买6个篮球和4个排球各需多少元: the verb holds for both."""
    listed, rest = question.group(each, "names"), question.group(each, "rest")
    amounts = list(re.finditer(r"\d[^和与、]*", listed.text))
    if len(amounts) < 2 or len(amounts) != len(_LINK.split(listed.text)) or "的" in amounts[-1][0]:
        return []
    return [
        Passage.join([listed[: amounts[0].start()], listed.group(own), rest]) for own in amounts
    ]


def _names(listed: Passage, story: str) -> tuple[list[str], str]:
    """The names in 甲、乙两车每小时, and the words that they share."""
    text = listed.text
    names, both = _LINK.split(text), _BOTH.search(text)
    if len(names) == 1 and (run := re.match("[甲乙丙丁]{2,}|男女|大小|上下|鸡兔", text)):
        names = [*run[0][:-1], text[run.end() - 1 :]]
    if len(names) == 1:
        if both and (members := _listed_in(story, both[0])):
            return members, ""
        return (_from_story(story), "") if both or re.match("[他她它]们", text) else ([], "")
    last, shared = names[-1], ""
    if both := _BOTH.search(last, 1):
        last, shared = last[: both.start()], last[both.end() :]
    elif all(_SHORT_NAME.fullmatch(name[-1:]) and len(name) == 1 for name in names[:-1]):
        last, shared = last[:1], last[1:]
    elif ending := re.search("的|每|原来|现在|今年", last[1:]):
        last, shared = last[: ending.start() + 1], last[ending.start() + 1 :]
    return ([*names[:-1], last], shared) if all(names) else ([], "")


def _listed_in(story: str, count: str) -> list[str]:
    """The three that 三个年级 stands for: 四、五、六年级."""
    for listed in _SHORT_LIST.finditer(story):
        names = _LINK.split(listed["names"])
        if "两三四"[len(names) - 2] in count:
            return [name + (listed["kind"] or "") for name in names]
    return []


def _from_story(story: str) -> list[str]:
    """The two things that the story compares, in the order in which it first names them."""
    if len(kinds := list(dict.fromkeys(_KINDS.findall(story)))) == 2:
        return kinds
    if len(places := list(dict.fromkeys(_PLACES.findall(story)))) == 2:
        return places
    compared = _COMPARED.search(story) or _SHARED_BY.search(story)
    return sorted(compared.groups(), key=story.index) if compared else []


def _side_by_side(question: Passage) -> list[Passage]:
    """In `0.6 = ( )% = ( )/10`, each side with a blank equals the side that has none."""
    if question.text.count("=") < 2:
        return []
    sides = [question.group(side).strip(STOPS) for side in re.finditer("[^=]+", question.text)]
    known = [side for side in sides if not re.search(BLANK, side.text)]
    if len(known) != 1 or len(sides) < 3 or re.search("[一-鿿]{3}", question.text):
        return []
    return [Passage.join([known[0], "=", side]) for side in sides if side is not known[0]]


def _blank_by_blank(question: Passage) -> list[Passage]:
    """长是( )米 宽是( )米, with no comma between."""
    pieces = list(re.finditer(r"[^\s、]+\(\)[^\s、]*", question.text.replace("( )", "()_")))
    if len(pieces) < 2 or len(pieces) != len(re.findall(BLANK, question.text)):
        return []
    return [question.group(piece).strip(STOPS) for piece in pieces]
