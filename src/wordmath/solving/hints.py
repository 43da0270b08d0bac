"""What each step finds, in words, without its result.

The words come from the units and from the clauses around the step's numbers. Where those do not
say enough, a hint names the two amounts to use.
"""

import re
from collections.abc import Iterator, Sequence

from wordmath.arithmetic.tree import Expression, Operation
from wordmath.patterns import regex
from wordmath.solving.dimensions import Dimensions
from wordmath.solving.purposes import Purposes
from wordmath.solving.solution import Source
from wordmath.text.problem import Question

_PHRASES = {
    "convert": ("把{a}换算成{unit}", "change {a} into {unit}"),
    "rate": ("求每{per}{verb}多少{unit}", "find how many {unit} there are per {per}"),
    "price": ("求每{per}多少{unit}", "find how much it is per {per}"),
    "rate_from": (
        "用{a}和{b}，求每{per}{verb}多少{unit}",
        "use {a} and {b} to find the {unit} per {per}",
    ),
    "joint_rate": ("求每{per}一共{verb}多少{unit}", "find the {unit} per {per} of both together"),
    "total": (
        "按每{per}{rate}，求{count}一共{verb}多少{unit}",
        "find the total for {count}, at {rate} each",
    ),
    "any_total": ("求{count}一共多少{unit}", "find the total of {unit} for {count}"),
    "groups": ("求{a}里有几个{b}", "find how many lots of {b} there are in {a}"),
    "share": ("求{whole}的{share}是多少{unit}", "find {share} of {whole}"),
    "multiple": ("求{whole}的{share}倍是多少{unit}", "find {share} times {whole}"),
    "whole": ("根据{a}和它所占的份额（{b}），求整体", "find the whole, if {a} is a share of {b}"),
    "rest": ("求除去{b}，剩下的占整体的多少", "find the share that is left without the {b}"),
    "more": (
        "求多了{b}以后，是作标准的量的多少",
        "find what share of the base it is with {b} more",
    ),
    "less": (
        "求少了{b}以后，是作标准的量的多少",
        "find what share of the base it is with {b} less",
    ),
    "work": ("求{b}做完时，每{per}完成几分之几", "find the share done per {per} if all takes {b}"),
    "shares": ("求{a}和{b}合起来是多少", "find the share that {a} and {b} make together"),
    "compared": ("求{name}是多少{unit}", "find the amount for {name}"),
    "sum": ("求{a}和{b}一共是多少{unit}", "find {a} and {b} together"),
    "left": ("求{a}去掉{b}还剩多少{unit}", "find what is left of {a} without {b}"),
    "gap": ("求{a}和{b}相差多少{unit}", "find the difference between {a} and {b}"),
    "square": ("求{a}的平方", "find the square of {a}"),
    "elapsed": ("求从{b}到{a}经过多长时间", "find how long it is from {b} to {a}"),
    "asked": ("求{question}", "answer the question: {question}"),
    "asked_from": ("用{a}和{b}，求{question}", "use {a} and {b} to answer: {question}"),
    "use": ("用{a}和{b}来算", "use {a} and {b}"),
    "use_any": ("想一想这一步要用哪两个量", "think which two amounts belong together"),
    "look": ("在题目里找一找", "look for it in the text"),
    "tenths": ("把百分数换成十分之几", "turn the share into tenths"),
    "nearest": ("按要求四舍五入", "round as the question asks"),
    "up": ("想一想：剩下的也要算一份", "what is left over needs one more"),
    "down": ("想一想：剩下的不够一份", "what is left over is not enough for one more"),
    "remainder": ("看看余下多少", "look at what is left over"),
    "lacking": ("看看最后一份还差多少", "look at what the last group lacks"),
}
_FIRST, _NEXT, _LAST = ("先", "first "), ("再", "next, "), ("最后", "last, ")
_CHINESE_SIGNS = regex("[\u3000-\u9fff\uff00-\uffef]")
_NUMBER = regex(r"\d+(?:[./:]\d+)?%?")
_ENGLISH_QUESTION = regex(r"(?i).*(\b(?:how|what|find)\b.*?(?:\?|$))")
_MAX_QUESTION = 160


def speaks_chinese(language: str | None, text: str) -> bool:
    """The language to answer in. Bare notation has none, so its full-width signs decide."""
    return language in ("zh", "ja") if language else bool(_CHINESE_SIGNS.search(text))


class Hints:
    """The hints for the steps of one question."""

    def __init__(self, question: Question, dimensions: Dimensions) -> None:
        self._question, reading = question, question.reading
        self._chinese = speaks_chinese(reading.language, reading.text)
        self._purposes = Purposes(reading, dimensions, self._chinese)

    def of_step(
        self, node: Operation, sources: Sequence[Source], result: str, number: int, is_last: bool
    ) -> str:
        """The most telling hint in which no number happens to be the step's `result`."""
        names = self._purposes.names(node, sources, number)
        for kind, details in self._ways_to_say(node, names, number, is_last):
            words = _PHRASES[kind][not self._chinese].format_map(names | details)
            if result not in _NUMBER.findall(words):
                break
        opening = ("", "") if is_last and number == 1 else _LAST if is_last else _NEXT
        return self._sentence((_FIRST if number == 1 and not is_last else opening), words)

    def fixed(self, kind: str) -> str:
        """For rounding, or where there is nothing to work out."""
        return self._sentence(("", ""), _PHRASES[kind][not self._chinese])

    def _ways_to_say(
        self, node: Expression, names: dict[str, str], number: int, is_last: bool
    ) -> Iterator[tuple[str, dict[str, str]]]:
        wanted = self._question.wanted
        is_finished_later = wanted.remainder or wanted.in_tenths or wanted.beyond_whole
        if is_last and not is_finished_later and (question := self._asked()):
            yield "asked_from" if number == 1 else "asked", {"question": question}
        if isinstance(node, Operation) and (purpose := self._purposes.of(node, names)):
            yield purpose
        yield "use", {}
        yield "use_any", {}

    def _asked(self) -> str | None:
        """The question in the problem's own words, if it is a plain one."""
        question, reading = self._question, self._question.reading
        if reading.language == "en":
            match = _ENGLISH_QUESTION.match(" ".join(question.text.split()))
            asked = match[1][0].lower() + match[1][1:] if match and not question.claim else ""
        else:
            asked = "".join(
                reading.masks[sign].text if sign in reading.masks else sign
                for sign in question.asked
            )
            asked = re.sub("^(?:请问|那么|问|求出?|则)+:?", "", asked)
            is_reworded = question.claim or re.search("哪|谁", question.text)
            asked = (
                asked if re.search("多[少长远高大重久宽深]|几", asked) and not is_reworded else ""
            )
        return asked if 0 < len(asked) <= _MAX_QUESTION else None

    def _sentence(self, opening: tuple[str, str], words: str) -> str:
        said = opening[not self._chinese] + words
        if self._chinese:
            return said
        return said[0].upper() + said[1:] + ("" if said.endswith((".", "?")) else ".")
