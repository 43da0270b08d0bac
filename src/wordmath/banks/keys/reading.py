"""A key as editors write it, split into its working and the words that state its answer."""

import re
from fractions import Fraction
from typing import NamedTuple

from wordmath.arithmetic.tree import ParseError
from wordmath.teaching.written import MAX_CHARACTERS, MAX_LINES
from wordmath.text.keys import refuse_mangled
from wordmath.text.markup import plain_text
from wordmath.text.normalizing import ITEM_MARK

_DOT, _BAR = "\u0307", "\u0305"
_BEFORE_MARKUP = [
    (re.compile(pattern, re.MULTILINE), new)
    for pattern, new in (
        (r"\\dot *(?:\{ *(\d) *\}|(\d))", rf"\1\2{_DOT}"),
        (r"\\(?:overline|bar) *\{ *(\d+) *\}", r"(\1)"),
        (r"\\[lc]?dots(?![a-z])|⋯|·{2,}|。{3,}", "…"),
        (r"~(?=[a-zA-Z\\}])", " "),
        (r"\\approx(?![a-z])", "≈"),
        (r"\\\\", "\n"),
        (r"(?<!#)#### *(?=[^\s#])", "\nAnswer: "),
        (r"\\(?:boxed|fbox)(?= *\{)", ""),
        (r"\A *([->]) +(?=[^\n]*\Z)", r"\1"),  # a sign, which Markdown would take for layout
        (r"(?<=\d) ?pi\b", "π"),
    )
]
_BOXED = re.compile(r"\\(?:boxed|fbox) *(\{(?:[^{}]|\{[^{}]*\})*\})")
_ANNOTATION = re.compile(r"<<([^<>=]*=[^<>=]*)>>")
_RECURRING = re.compile(
    rf"""(?<![\d.])(?P<whole>\d{{1,20}})\.(?P<fixed>\d{{0,20}})
         (?:\((?P<bracketed>\d{{1,20}})\)
           |(?P<marked>\d[{_DOT}{_BAR}](?:[\d{_DOT}{_BAR}]{{0,40}}[{_DOT}{_BAR}])?)
           |(?P<said>\d)\ (?:recurring|repeating))""",
    re.VERBOSE,
)
_STATES = re.compile(
    r"""[\[【]?(?:故|所以|参考|正确|标准)?(?:答案[是为]?|(?<![解回问])答(?![对错题了])
        |(?<=[故应])[选填])[\]】]?\ *:?
      | \b(?:(?:final\ |correct\ )?answer|ans)\b\.?(?:\ is|\ ?=)?\ *:?""",
    re.VERBOSE | re.IGNORECASE,
)
_EXPLAINS = re.compile(
    r"[\[【]?(?:解析|分析|详解|解答|点评|点睛|思路|理由|检验|验算)[\]】]?:?"
    r"|\b(?:explanation|solution|working|reason|check) ?:",
    re.IGNORECASE,
)
_BECAUSE = re.compile(r"([^=≈\n]{1,15}?)(?:因为|\b(?:because|since)\b)", re.IGNORECASE)
_LABEL = re.compile(
    rf"(?<![^\s,，;。.:)\u3400-\u9fff])"
    r"(?:\(?([1-9a-h])\)|([1-9a-h])[.、](?= |[^\d\s]))(?! ?[-+*/÷=]\D)"
    f"|{ITEM_MARK}"
)
_SENTENCE_END = re.compile(r"[\n;。]|(?<!\.)\.(?= +[A-Z]| *$)")
_CLAUSE_END = re.compile(r"，(?! ?(?:余|还?剩))|,(?!\d| ?(?:余|还?剩|rem))| and (?!\d+/)|\bso\b")
_EQUALS = re.compile("[=≈]")
_NEXT_CALCULATION = re.compile(r"(?<=[^-+*/÷\s(]) +(?=[\d(][\d.()%]* ?[-+*/÷] ?[\d(])")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SHORT_ANSWER = re.compile(
    r" *(?:[A-H√*]|不?(?:[够能对错]|正确|错误)|(?i:yes|no|true|false)"
    r"|[^\w\s]?[\d./]+ ?[^\d=≈]{0,8})"
)
_STATES_SOMETHING = re.compile(r"\d|[够能对错]|\b(?:yes|no|true|false)\b", re.IGNORECASE)


class WrittenKey(NamedTuple):
    statement: str
    """What gives the answer: `一共有36块糖`, `B`, or the results of its calculations."""
    working: str = ""
    """The text whose `=` signs must be true."""


def read_written_key(written: str, parts: int) -> WrittenKey:
    """`parts` is how many things the problem asks."""
    if len(written) > MAX_CHARACTERS or len(re.findall(r"\S *\r?\n", written)) >= MAX_LINES - 1:
        raise ParseError(code="key_too_long")
    text = _as_plain_text(_ANNOTATION.sub("", written))
    if parts == 1 or "," not in text:
        refuse_mangled(text)
    working = text + "\n" + ";".join(_ANNOTATION.findall(written))
    working = working if _EQUALS.search(working) else ""
    if boxed := _BOXED.findall(written):
        return WrittenKey(_stated(_as_plain_text(";".join(boxed[-parts:])), parts), working)
    if "####" in written:
        return WrittenKey(_stated(text.rpartition("Answer:")[2], parts), working)
    sections = _labelled_sections(text) if parts > 1 else [text]
    each = parts if len(sections) == 1 else 1
    if len(sections) > 1 and len(_STATES.findall(text)) == 1 and _closes_all(sections):
        sections, each = [";".join(sections)], parts
    return WrittenKey(";".join(_statement(section, each) for section in sections), working)


def _as_plain_text(written: str) -> str:
    for pattern, new in _BEFORE_MARKUP:
        written = pattern.sub(new, written)
    return _RECURRING.sub(_as_fraction, plain_text(written).text).strip(" \n")


def _as_fraction(recurring: re.Match[str]) -> str:
    """(14/3), for 4.6 with a dot over the 6."""
    period = re.sub(r"\D", "", recurring[recurring.lastgroup or 0])
    start = Fraction(f"{recurring['whole']}.{recurring['fixed']}")
    rest = Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(recurring["fixed"]))
    return f"({start + rest})"


def _labelled_sections(text: str) -> list[str]:
    """The text after (1), after (2) and so on. Labels that start again make no new sections."""
    labels = list(_LABEL.finditer(text))
    names = "".join(label[1] or label[2] or "" for label in labels)
    if len(labels) < 2 or names[:2] not in ("", "12", "ab"):
        return [text]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    sections = [text[label.end() : end] for label, end in zip(labels, ends, strict=True)]
    if _STATES.search(text, labels[0].end()) and len(set(names)) < len(names):
        return [";".join(sections)]
    return sections


def _closes_all(sections: list[str]) -> bool:
    """Whether one sentence at the end gives the answers of all the parts."""
    _, *closing = _STATES.split(sections[-1])
    return bool(closing) and len(_NUMBER.findall(closing[0])) >= len(sections)


def _statement(text: str, parts: int) -> str:
    """What follows each 答 or "Answer"; without one, what comes before any explanation."""
    _, *marked = _STATES.split(text)
    said = [_before_explanation(piece) for piece in marked]
    if said := [_leading_statement(piece, parts) for piece in said if piece.strip(" \n:.。")]:
        return ";".join(said)
    before = _before_explanation(text)
    return _stated(before if re.search(r"[\w√*]", before) else text, parts)


def _before_explanation(text: str) -> str:
    """A "because" explains the whole key only where a short answer stands before it."""
    short = _BECAUSE.match(text)
    if short and _is_answer(short[1]) and "\n" not in text.strip():
        return short[1]
    return _EXPLAINS.split(text)[0]


def _leading_statement(text: str, parts: int) -> str:
    """After a mark the answer comes first, and calculations may follow it."""
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    worked = next((i for i, s in enumerate(sentences) if _EQUALS.search(s)), len(sentences))
    leading = ";".join(sentences[:worked])
    return leading if not sentences[worked:] or _is_answer(leading) else _stated(text, parts)


def _stated(text: str, parts: int) -> str:
    """The text itself; or, if it calculates, its closing words, or else its results."""
    if not _EQUALS.search(text.lstrip(" ≈")):
        return text.strip()
    if aside := re.fullmatch(r"([^=≈()]*\d[^-+*/÷=≈()]*)\([^=]*=.*\)[ .。]*", text):
        return aside[1]  # 36块 (9×4=36)
    sentences = _SENTENCE_END.split(text)
    clauses = [clause for sentence in sentences for clause in _clauses(sentence)]
    last = max(place for place, clause in enumerate(clauses) if _EQUALS.search(clause))
    closing = ";".join(c for c in clauses[last + 1 :] if not re.search("[<>]", c))
    is_left_over = re.match(r"\W*(?:\w+ )?\d+ (?:\w+ )?(?:left|over)", closing)
    if _STATES_SOMETHING.search(closing) and not is_left_over:
        return closing
    if parts == 1 and _SHORT_ANSWER.fullmatch(clauses[0]):
        return f"{clauses[0]};{_result(clauses[last])}"  # the answer, and then its working
    return ";".join([*_results(clauses, parts), closing])


def _is_answer(text: str) -> bool:
    return bool(_STATES_SOMETHING.search(text) or re.fullmatch(r"\W*[A-H√*]\W*", text))


def _clauses(sentence: str) -> list[str]:
    """Calculations may have only a space between them."""
    clauses = []
    for clause in _CLAUSE_END.split(sentence):
        while (sign := _EQUALS.search(clause)) and (
            gap := _NEXT_CALCULATION.search(clause, sign.end() + 2)
        ):
            if clause[gap.start() - 1] in "=≈" or not _EQUALS.search(clause, gap.end()):
                break
            clauses.append(clause[: gap.start()])
            clause = clause[gap.end() :]
        clauses.append(clause)
    return clauses


def _result(clause: str) -> str:
    return _EQUALS.split(clause)[-1]


def _results(clauses: list[str], parts: int) -> list[str]:
    """One for each part, where it is clear which: those that no later calculation uses."""
    calculations: list[str] = []
    for clause in filter(_EQUALS.search, clauses):
        if calculations and _EQUALS.match(clause.strip()):
            clause = calculations.pop() + clause
        calculations.append(clause)
    if parts == 1 or len(calculations) <= parts:
        return [_result(calculation) for calculation in calculations[-parts:]]
    return [
        _result(calculation)
        for place, calculation in enumerate(calculations, 1)
        if set(_NUMBER.findall(_result(calculation))[:1]).isdisjoint(
            _NUMBER.findall(" ".join(_EQUALS.split(later)[0] for later in calculations[place:]))
        )
    ]
