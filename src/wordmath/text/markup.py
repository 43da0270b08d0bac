"""Markdown, HTML, MathML and LaTeX as the plain text that they show."""

import re

from wordmath.patterns import regex
from wordmath.text.normalizing import HAN, normalize
from wordmath.text.passage import Passage

PICTURE = "\ufffc"
"""It stands for a picture or an object that cannot be read."""
BLANK = r"\([ ]*\)"
"""A pattern for a gap to fill in, however it was typed."""
_MAX_NESTING = 4


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(regex(pattern, re.MULTILINE), new) for pattern, new in pairs]


_TAGS = _rules(
    (r"(?i)<(?:img|svg|object|embed)\b[^<>]*>|!\[[^\[\]]*\]\([^()]*\)", PICTURE),
    (r"\\includegraphics(?:\[[^\[\]]*\])?\{[^{}]*\}|[\[【](?i:图片?|image|picture)[\]】]", PICTURE),
    (r"(?<=\])\(https?://[^()\s]*\)|https?://[!-~]+|<annotation[^<>]*>[^<>]*</annotation>", ""),
    (r"(?i)<sup> *(\d+) *</sup> *(?:/|⁄|&frasl;) *<sub> *(\d+) *</sub>", r"(\1/\2)"),
    (r"(?i)<sup>(?= *\d)", "^"),
    (r"(?i)<u>(?:\s|&nbsp;|_)*</u>", "( )"),
    (r"(?i)<br ?/?>|</(?:p|div|li|tr)>", "\n"),
    (r"(?i)</?(?:[ou]l|table|t[bh]ody|thead|th|a|code|pre|mark)(?: [a-z-]+=[^<>]*)?>", " "),
    (r"(?<=>)\s+(?=</?m[a-z]+[ >])", ""),
    (r"<m(?:[nio]|text|row)(?: [^<>]*)?>", "{"),
    (r"</m(?:[nio]|text|row)>", "}"),
    (r"<mfrac(?: [^<>]*)?>", r"\\frac"),
    (r"<msup>(\{[^{}]*\})(?=\{)", r"\1^"),
    (r"<m(?:sqrt|root)>", "√"),
    (r"</?(?:math|semantics|mstyle|mspace|mfrac|msup|msqrt|mroot)(?: [^<>]*)?/?>", ""),
)
_EMPHASIS = regex(
    r"(?<![\d)*])\*\*(?=\S)([^*\n]+)\*\*(?![\d(])|(?<!\S)\*(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w(])"
    r"|`([^`\n]+)`|(?<![\w_])__([^\W_][^_\n]*)__(?![\w_])"
)
_FORMULA = regex(
    r"\\\((.+?)\\\)|\\\[(.+?)\\\]|\$\$([^$]+)\$\$"
    r"|(?<!\\)\$((?:[^$\\a-zA-Z]|\\[a-zA-Z]+|\\.|(?<![a-zA-Z])[a-zA-Z]{1,2}(?![a-zA-Z])"
    r"|(?<=\{)[a-z ]+\})++)\$(?!\d| \d)"
)
_CHINESE_FORMULA = regex(r"\$\$?([^$]+)\$\$?")
_SPACE_IN_NUMBER = regex(r"(?<=[\d.]) (?=\d(?!\d* ?/)|\. ?\d)")
_DOUBLE_BRACES = regex(r"\{ *(\{[^{}]*\}) *\}")
_FRACTION = regex(r"\\[dtc]?frac *\{([^{}]*)\} *\{([^{}]*)\}")
_COMMANDS = _rules(
    (
        r"~*\\u(?:nder)?line *\{(?:[ ~_]|\\q?quad|\\[ ,;]|\\(?:hspace|phantom) *\{[^{}]*\})*\}~*",
        "( )",
    ),
    (r"\\(?:square|Box|blank)\b|(?:\\_){2,}", "( )"),
    (r"\\(?:times|cdot)(?![a-z])", "*"),
    (r"\\div(?![a-z])", "÷"),
    (r" ?\\pi(?![a-z])", "π"),
    (r"\^ ?\{? ?\\circ(?![a-z]) ?\}?", "°"),
    (r"\\sqrt(?![a-z])", "√"),
    (r"\{,\}|,\\!", ","),
    (r"(?<=\d)\\,(?=\d{3})", "\u202f"),
    (r"\\(?:text(?:rm|bf)?|math(?:rm|bf)|rm|mbox|left|right|displaystyle)(?![a-z])|\\(?=[%$])", ""),
    (r"\\q?quad(?![a-z])|\\[ ,;:!]", " "),
)
_BRACED = regex(r"(?<!frac)\{((?:(?!\\over)[^{}])*)\}")
_LAYOUT = _rules(
    (r"(\s{4})\s*(\s{4})", r"\1\2"),  # so that no pattern tries each place in a long gap
    (
        r"\([ ~_?\u202f]+\)|_{2,}|[□▢☐]|(?<=[a-z:] )\.{6,}|[\[【] *[\]】]|(?<==) *[?_](?![\w])",
        "( )",
    ),
    (r"(?<=[-+*/÷])( *)\?(?= *(?:[-+*/÷=]|$))|(?<![^ :=])\?(?= *[-+*/÷] *\d)", r"\1( )"),
    (r"^ *(?:#{1,6}|[-*•>]) +(?![\d(]+\)? *[-+*/÷=])", ""),
    (r"(?i)(?<=\d) ?([ap])\. ?m\b(?:\.(?= *(?-i:[a-z(,?])))?", r" \1m"),
    (r"(?<=\d)' ?(?=\d\d?(?:\"|''|”))", " ft "),
    (r"(?:(?<= ft \d)|(?<= ft \d\d))(?:\"|''|”)", " inches"),
    (r"\bWrite down(?= its )", "Find"),
    (r"\.{3,}|·{3,}", "…"),
    (r"([^\w\s().])\1{2,}", r"\1"),
)


def plain_text(text: str) -> Passage:
    """What a reader of the rendered text would see, with one spelling for each character."""
    passage = Passage.given(text)
    if re.search(r"[<\[【\\]|://", text):
        passage = _rewritten(passage, _TAGS)
    passage = passage.keep(_EMPHASIS)
    normalized = normalize(passage.text)
    passage = Passage(normalized.text, [passage.origins[i] for i in normalized.origins])
    if re.search(r"[$\\{]", passage.text):
        passage = _without_latex(passage)
    return _rewritten(passage, _LAYOUT)


def _rewritten(passage: Passage, rules: list[tuple[re.Pattern[str], str]]) -> Passage:
    for pattern, new in rules:
        passage = passage.sub(pattern, new)
    return passage


def _without_latex(passage: Passage) -> Passage:
    def formula(whole: Passage, match: re.Match[str]) -> Passage:
        """Scanned pages put a space after each digit."""
        return whole.group(match, match.lastindex or 0).strip().sub(_SPACE_IN_NUMBER, "")

    if re.search(f"[{HAN}]", passage.text):  # in English, $ is also money
        passage = passage.sub(_CHINESE_FORMULA, formula)
    passage = _rewritten(passage.sub(_FORMULA, formula), _COMMANDS)
    for _ in range(_MAX_NESTING):
        passage = passage.keep(_DOUBLE_BRACES).sub(_FRACTION, _fraction)
    for _ in range(_MAX_NESTING):
        passage = passage.keep(_BRACED)
    return passage


def _fraction(passage: Passage, match: re.Match[str]) -> Passage:
    top, bottom = (passage.group(match, side).strip() for side in (1, 2))
    whole = passage.group(match)
    first, last = Passage("(", whole.origins[:1]), Passage(")", whole.origins[-1:])
    if top.text.isdigit() and bottom.text.isdigit():
        return Passage.join([first, top, "/", bottom, last])
    return Passage.join([first, "(", top, ")/(", bottom, ")", last])
