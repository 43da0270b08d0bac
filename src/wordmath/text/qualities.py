"""What a contest turns on, and the plain question that finds it for one side."""

import re
from typing import NamedTuple

from wordmath.patterns import regex
from wordmath.text.clauses import has_number
from wordmath.text.measures import NO_NOUN, PLURAL
from wordmath.text.passage import Passage

_DEGREE = r"(?:[更最较]|比较)?"
_END = r"(?:一?[些点])?[呢吗]?(?=\W*$|还是|的是)"
_QUALITIES = {
    "cheaper": (
        rf"便宜|[划合]算|[实优]惠|省钱|花钱{_DEGREE}少|(?:价[格钱]?|费用?){_DEGREE}[低少]"
        r"|\b(?:cheap\w*|(?:better|best) (?:buy|deal|value|price|offer|bargain)|more economical"
        r"|costs? (?:the )?le[sa]st?|le[sa]st? expensive|lowe\w+ (?:unit )?(?:price|cost)"
        r"|saves? money)"
    ),
    "dearer": (
        r"贵|\b(?:(?:more|most) expensive|dearer|costs? (?:more|the most)|higher (?:unit )?price)"
    ),
    "faster": (
        rf"快|(?:效率|速度){_DEGREE}[高大]|\b(?:fast|quick)(?:er|est)|\bquickly"
        r"|\b(?:greater|higher) (?:average )?(?:speed|rate)\b(?! of)"
    ),
    "slower": r"慢|\bslow(?:er|est|ly)",
    "sooner": (
        r"先(?:到|完成|[看读做写跑修]完)|\b(?:finish\w*|arrive\w*|there|home) first|\bsooner"
        r"|\bw[io]ns? the race"
    ),
    "stronger": rf"{_DEGREE}(?:[甜咸浓]|准{_END})|\b(?:sweeter|saltier|stronger|more accurate)",
    "further": r"省油|\b(?:mileage|fuel.efficient|fuel economy)",
    "crowded": r"挤|\bcrowded",
    "more": (
        rf"{_DEGREE}[多远高重长大好厚深宽]{_END}|获胜|赢|\b(?:more|most|won|wins|better|best"
        r"|(?:f[au]rth|long|tall|heavi|great|larg|bigg|high|wid|deep|old|warm)e(?:r|st))\b"
    ),
    "less": (
        rf"{_DEGREE}[少近矮轻短小低薄浅窄]{_END}|\b(?:less|least"
        r"|(?:few|short|light|small|low|near|clos|young|cold)e(?:r|st))\b(?! to \d)"
    ),
}
_QUALITY = regex("(?i)" + "|".join(f"(?P<{name}>{words})" for name, words in _QUALITIES.items()))
_WHO = regex(
    r"谁家?的?|什么时候|哪一?[个种块根辆家位条台所]?(?:[^的平每剩用]{0,3}?(?:的|里|(?=[平每剩用]))|)"
)
_CONDITION = regex(r"(?i)\W*((?:for|after|if|in|over)\b[^,]*\d[^,]*),")
_AFTERTHOUGHT = regex(r" than .*|,.*| for money")
_COUNTED = regex(rf"(?: [a-z]+)? (?:{PLURAL.pattern})\b")
_ENGLISH_QUESTIONS = {
    r"fenc\w+|border|edging": "What is the perimeter?",
    r"(perimeter|(?:surface )?area|volume|circumference|mean|average|range|profit)": (
        r"What is the \1?"
    ),
    r"(?:holds? (?:more|less|the \w+)(?: water)?$|capacity)": "What is the volume?",
    r"grew|grown?|rose|gain\w*|improve\w*|increase\w*": "How much is the increase?",
    r"fell|drop\w*|decrease\w*": "How much is the decrease?",
}
_JUST_AN_AMOUNT = {"money", "amount", "total", "number", "distance", "time", "weight", "mass"}


class Asked(NamedTuple):
    question: Passage
    is_guess: bool = False
    """A network's answer to it may not be what the sides are compared by."""


def find_quality(question: str) -> re.Match[str] | None:
    """The name of its last group says which it is. A bare "more" counts only if no other does."""
    found = list(_QUALITY.finditer(question))
    return min(found, key=lambda own: own.lastgroup in ("more", "less"), default=None)


def ask_in_chinese(
    question: Passage, quality: re.Match[str], name: str, names: tuple[str, ...]
) -> Asked:
    """`name` is the side's, where its story tells of other sides too."""
    if quality.lastgroup in ("cheaper", "dearer"):
        return Asked(Passage.join([name, "一共需要多少元?"]))
    if quality.lastgroup == "sooner":
        return Asked(Passage.join([name, "需要多少时间?"]))
    naming = re.compile("|".join(map(re.escape, names)) + "|[它他她]们的?|两[人个种]|[和与比]")
    about = question[: quality.start()].sub(naming, "")
    if who := _WHO.search(about.text):  # 谁的周长更长, or 周长谁更长
        after = about[who.end() :]
        about = after if after.text.strip("的得") or "后" in about.text else about[: who.start()]
        if (
            who[0] == "谁的"
            and "多" in quality[0]
            and re.fullmatch("[^剩积率量数的]{1,4}", about.text)
        ):
            return Asked(
                Passage.join([name, "现在" * ("现在" in question.text), "有多少", about, "?"])
            )
    about = about.strip("的得")
    ending = "是多少?" if re.search("[积率量长数]$", about.text) else "多少?"
    is_guess = quality.lastgroup not in ("more", "less") or "好" in quality[0]
    return Asked(Passage.join([name, about if about.text else "一共", ending]), is_guess)


def ask_in_english(question: Passage, quality: re.Match[str], name: str) -> Asked:
    """A condition, such as "for 6 months", may stand before the question or at its end."""
    rest, lead = question[quality.end() :].sub(_AFTERTHOUGHT, ""), _CONDITION.match(question.text)
    condition = Passage.join([" ", question.group(lead, 1)]) if lead else rest[:0]
    if quality.lastgroup in ("cheaper", "dearer"):
        amount = rest if has_number(rest.text) else condition
        return Asked(Passage.join([f"How much does {name or 'it'} cost", amount, "?"]))
    if quality.lastgroup == "sooner":
        return Asked(Passage.join([f"How long does {name or 'it'} take?"]))
    for words, plain in _ENGLISH_QUESTIONS.items():
        if named := re.search(rf"\b(?:{words})\b", question.text):
            return Asked(Passage.join([named.expand(plain)]))
    if re.match(" (?:per|an?|each) ", rest.text):
        return Asked(Passage.join(["How much", rest, "?"]))
    noun, is_counted = [*rest.text.split(), "the"][0], _COUNTED.match(rest.text)
    is_guess = quality.lastgroup not in ("more", "less") or quality[0] in ("better", "best")
    is_guess = is_guess or not (is_counted or noun in NO_NOUN or noun in _JUST_AN_AMOUNT)
    is_money = noun == "money" or (not rest.text and re.search("spen[dt]|earn|sav", question.text))
    if not is_counted and not re.search(r"left|\d|in an? ", rest.text):
        rest = Passage.join([" money" if is_money else ""])
    ending = f" does {name} have" if name else "" if re.search("left|per", rest.text) else " in all"
    if not name and re.search(r"\b(?:now|end)\b", question.text):
        ending = " do they have now"
    how = "How much" if is_money else "How many"
    return Asked(Passage.join([how, rest, ending, condition, "?"]), is_guess)
