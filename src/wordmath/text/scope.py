"""Problems that no single expression answers, whatever a model makes of them."""

import re

from wordmath import reasons
from wordmath.reasons import Reason
from wordmath.text.reader import Reading

_ASKS = re.compile(
    r"(?<!不知)(?<!无论)(?<!不管)多少|(?<![好十这那后了])(?<![^提]前)几(?!何|乎|十|.后)|多[长远高大重久深宽]"
    r"|\b(?:how|what|find|calculate)\b"
)
_NO_QUESTION = re.compile("列式|算式|正确的|取多少")
_OTHER_REQUESTS = re.compile(
    r"[求算问=?_]|什么数|[是为得于]$|[a-z]\b(?<![a-z]{2})(?<!\ba)"
    r"|\b(?:determine|compute|solve|work out|give|convert)\b"
)
_EACH = re.compile(
    r"(?:各|分别)[^,.?<种个自地]{0,8}(?:多少|几)|求(?:出)?这?(?:<num>|[两三各])个?数(?:$|[,.?])"
    r"|\b(?:of each (?:kind|type|[a-z]+ (?:did|were|are|does|do))|how many of each|respectively"
    r"|(?:find|what are) (?:the|both|all) (?:<num> )?(?:numbers|integers|ages|dimensions))\b"
    r"|\bhow many [a-z]+ and how many\b"
)
_YES_OR_NO = re.compile(
    r"吗|是否|能否|可否|([够能对会是])不\1|有没有"
    r"|^(?:is|are|was|were|does|do|did|can|could|will|would|has|have|should)\b|\btrue or false\b"
)
_CHOICE = re.compile(r"哪|谁|为什么|怎[样么]|^(?:which|who|whose|why|explain)\b")
_PICTURE = re.compile(
    r"如[下右左上]?[图表]|(?<![以一])[下右左]图(?![书画])|(?<![地幅])图中|[看见]图(?![书画作])|[下右]表(?![面演示])"
    r"|阴影部分|\b(?:(?:figure|diagram|picture|graph|chart|table) (?:below|above|shown|shows)"
    r"|(?:shown|given|pictured) (?:below|above)|shaded"
    r"|(?:use|see|using|at) the (?:figure|diagram|graph|chart)|in the (?:figure|diagram|graph))\b"
)
_REMAINDER_ALONE = re.compile(r"余数[是为]?(?:多少|几)|求余数|\bthe remainder (?:when|if|of <num>)")
_PERSON = re.compile(
    r"爸爸|妈妈|哥哥|姐姐|弟弟|妹妹|爷爷|奶奶|小[明红华刚丽军芳强亮英]"
    r"|\b(?:brother|sister|mother|father|aunt|uncle|cousin)\b|(?<=[a-z] )[A-Z][a-z]+\b"
)
_ASKS_ABOUT = re.compile(
    r"[，,。.．]\s*+(?P<zh>(?>[^，,。.．\d]{2,}(?:多少|几))[^，,。.．\d]*+)[。.．]?\s*$"
    r"|\. +(?P<en>How (?:many|much|old|tall) [^.,\d]*)$"
)
_IMPLIES_A_NUMBER = re.compile(
    r"[方圆角形长宽径积倍半折周天日月年时分秒午楼层锯剪段两双对数位比率腿脚轮米克吨升顷]|星期|来回|往返|一[家起]|同样|相[同等]"
    r"|\b(?:square|cube|circle|triangle|\w+gon|minute|hour|day|week|month|year|second|feet|foot"
    r"|inch|yard|\w*meter|\w*gram|\w*liter|pound|ounce|gallon|cent|dime|nickel|quarter|penn|pair"
    r"|couple|dozen|leg|wheel|same|both|number|round trip)"
)


def obstacle(reading: Reading) -> Reason | None:
    """Why a model's answer to this text cannot be trusted, if there is a plain reason."""
    words = re.sub("[\ue000-\ue0ff]", "<num>", reading.words)
    ends = "[,.?]" if reading.language == "zh" else "[.?]"
    clauses = [clause.strip() for clause in re.split(ends, words) if clause.strip()] or [""]
    questions = [c for c in clauses if _ASKS.search(c) and not _NO_QUESTION.search(c)]
    others = [c.rpartition(",")[2].strip() for c in clauses if not _ASKS.search(c)]
    asked = [c for c in others if _is_marked(c, f"{words}?")]
    if _PICTURE.search(words) or "<img" in reading.text.lower():
        return reasons.NEEDS_PICTURE
    if len(re.findall(r"(?<![a-z])[xy](?![a-z])[^,.=]*=", words)) > 1 or "方程组" in words:
        return reasons.UNREAD_FORM
    if _several(questions, clauses, words) or any(map(_EACH.search, questions or clauses[-1:])):
        return reasons.UNREAD_FORM
    if any(_YES_OR_NO.search(c) and not re.search("你(?:知道|能|会)", c) for c in asked):
        return reasons.UNREAD_FORM
    if any(map(_CHOICE.search, asked)) or (not questions and any(map(_CHOICE.search, others))):
        return reasons.UNREAD_FORM
    if not questions and not _OTHER_REQUESTS.search(words) and not re.search("[?？]", reading.text):
        return reasons.NO_QUESTION
    if _lacks_a_number(reading) or _asks_about_a_stranger(reading):
        return reasons.MISSING_NUMBER
    if any(map(_REMAINDER_ALONE.search, questions or clauses[-1:])):
        return reasons.UNREAD_FORM
    return None


def _is_marked(clause: str, words: str) -> bool:
    return f"{clause}?" in words or f"{clause} ?" in words


def _several(questions: list[str], clauses: list[str], words: str) -> bool:
    """几 also means "a few", and "what" begins many a clause that asks nothing."""
    return any(
        _is_marked(clause, words)
        or re.search("多少|^(?:find|calculate|how) ", clause)
        or ("几" in clause and clauses.index(clause) + 1 == clauses.index(questions[-1]))
        for clause in questions[:-1]
    ) or bool(re.search(r" and (?:how (?:many|much)|what is)\b", "".join(questions[-1:])[1:]))


def _lacks_a_number(reading: Reading) -> bool:
    """One plain number, and no word that stands for another, as "square" does for 4."""
    first, *others = reading.operands
    story = re.sub("多少.*", "", reading.words) + " " + first.text
    return (
        not others and first.kind in ("integer", "decimal") and not _IMPLIES_A_NUMBER.search(story)
    )


def _asks_about_a_stranger(reading: Reading) -> bool:
    """The story names people, and the question names only someone else."""
    if not (question := _ASKS_ABOUT.search(reading.text)):
        return False
    story, asked = reading.text[: question.start()], _PERSON.findall(question[0])
    return bool(asked and _PERSON.search(f"a {story}")) and not any(p in story for p in asked)
