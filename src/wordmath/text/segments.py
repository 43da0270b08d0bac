"""A problem's numbered parts, and the remarks that are no part of it."""

import re

from wordmath.patterns import regex
from wordmath.text.clauses import STOPS, Clause, asks, has_number
from wordmath.text.digits import CLASS_NUMBER
from wordmath.text.markup import BLANK
from wordmath.text.normalizing import ITEM_MARK
from wordmath.text.passage import Passage

_MARKERS = (
    (
        "12345678",
        regex(
            rf"(?<![\d一二三四五六级])(?!{CLASS_NUMBER})[(\[](\d)[)\]](?! ?[-+*/÷])"
            r"|(?<![\d(.])(?<!\S)(\d)\)"
        ),
    ),
    ("abcdefgh", regex(r"(?i)(?<![a-z])\(([a-h])\)|(?<!\S)(?:part )?([a-h])(?:\)|[.:](?= ))")),
    (["i", "ii", "iii", "iv", "v"], regex(r"(?:\(|(?<!\S))(i{1,3}|i?v)\)")),
    (
        "12345678",
        regex(r"(?:^|(?<=[\n?:])|(?<=[。.?] ))\ *(?:问题|Q(?:uestion )?|Part )?(\d)[.．、:](?!\d)"),
    ),
    ("一二三四五六", regex(r"\(([一二三四五六])\)|(?:第|问题)([一二三四五六])问?:")),
    (ITEM_MARK * 8, regex(f"({ITEM_MARK})")),
)
_OPEN_REQUEST = regex(
    r"(?i)(?P<lead>(?:求出?|计算)(?:[^\d，,。.]{0,8}的)?"
    r"|\b(?:find|calculate|work out|determine|what (?:is|are|fraction|percentage)|how m[a-z]+"
    r"|round|write)\b(?:[^.?:\n]|\.\d){0,60}?)[:\s]*$"
)
"""A request whose objects follow as a list: "Work out the cost of (a) 4 pens, (b) 6 pads"."""
_LIST_LINK = regex(r"(?:[,;]? and(?: then)?|,)(?: to)?\s*$")
_ROUNDED = regex(
    r"(?:the )?nearest|保留|精确到|四舍五入到|省略|(?:化|改?写)成"
    r"|\bas an? (?=decimal|percent|fraction|mixed)"
)
_REMARK = regex(
    rf"""^[\s(]*(?:{BLANK}(?:[里内中应]|代表|表示)|[\s()]*$|口?[答解]:|列?算?式:
      | (?:请|先|再|并|要求|试|下[面列]|其中)*(?:用.{{1,8}}(?:解答?|计算|做|算)|列[式出方综竖]|只列
          |不[用必]?计?算|写出|画|说[一说明]
          |你还?能提|提出?一个|验算|估一估|算一算|想一想|填一填|为什么|你是怎
          |怎[样么](?!买.?[较更])|正确的[算列是答选]|的?(?:列式|算式)|可以?列|应?选(?!择?哪))
      | (?:explain|show|justify|draw|check|use\ an?|write(?!\ (?:its|the\ (?:area|vol|per|circ)))
          |why|answer:|ans\b|simplify\ (?:your|if)
          |tick|circle|hint
          |(?:choose|select)(?!\ the\ (?!correct|best|right|answer|option)\w+\ of)
          |which\ (?:expression|calculation|equation|number\ sentence)|how\ (?:do|did|can)\ you\b
          |thank
          |(?:what\ is|find)\ the\ missing\ number
          |wh(?:at|ich)\ (?:number|value)\ (?:goes|belongs|makes|completes|is\ missing))
      | (?:can|could|will)\ you\ (?:help|solve|work|figure)(?!.*\b(?:how|what)\b))""",
    re.VERBOSE | re.IGNORECASE,
)


def segments_of(passage: Passage) -> list[Passage]:
    """The story, then each numbered part; or the whole passage, if it has no such parts."""
    for labels, pattern in _MARKERS:
        markers: list[re.Match[str]] = []
        for marker in pattern.finditer(passage.text):
            if (
                len(markers) < len(labels)
                and marker[marker.lastindex or 0].lower() == labels[len(markers)]
            ):
                markers.append(marker)
        if len(markers) < 2:
            continue
        ends = [*(marker.start() for marker in markers[1:]), len(passage)]
        parts = [passage[m.end() : end] for m, end in zip(markers, ends, strict=True)]
        story = passage[: markers[0].start()]
        if len(parts) > 2 and is_remark(parts[-1]):  # 你还能提出什么问题？
            parts.pop()
        if all(asks(part.text) or is_bare(part) for part in parts):
            return [story, *parts]
        if request := _OPEN_REQUEST.search(story.text):  # each part is its object
            lead = story.group(request, "lead")
            asked = [
                Passage.join([lead, " ", p.sub(_LIST_LINK, "").strip(STOPS), "?"]) for p in parts
            ]
            return [story[: request.start()], *asked]
    return _by_rounding(passage) or [passage]


def _by_rounding(passage: Passage) -> list[Passage]:
    """One number, rounded in several ways: 3.846保留整数是( )，保留一位小数是( )."""
    ways = list(_ROUNDED.finditer(passage.text))
    subject = passage[: ways[0].start()] if len(ways) > 1 else passage[:0]
    if not has_number(subject.text) or asks(subject.text):
        return []
    ends = [*(way.start() for way in ways[1:]), len(passage)]
    each = [passage[w.start() : end].sub(_LIST_LINK, "") for w, end in zip(ways, ends, strict=True)]
    if any(re.search(r"\d(?! decimal|位)", own.text) for own in each):
        return []
    link = (
        "to "
        if subject.text.isascii() and "nearest" in ways[0][0] and not subject.text.endswith("to ")
        else ""
    )
    return [passage[:0], *(Passage.join([subject, link, own]) for own in each)]


def is_bare(passage: Passage) -> bool:
    """A calculation with no words."""
    return bool(
        re.fullmatch(
            r"[\d\s.+*/÷=()%^x,，;。-]*[-+*/÷=][\d\s.+*/÷=()%^x,，;。-]*", passage.text[:200]
        )
    )


def is_remark(clause: Clause | Passage) -> bool:
    """Words on how to answer, which neither tell nor ask anything: （列式计算）, "Explain."."""
    text = clause.text.strip(STOPS)
    return text == "多少" or (
        bool(_REMARK.search(text)) and not re.search(r"\d|多少|\)/\(|(?i:how m)", text)
    )
