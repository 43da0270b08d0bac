"""The intermediate steps of GSM8K's worked solutions, as problems of their own."""

import re
from collections.abc import Iterator
from fractions import Fraction

from wordmath.arithmetic.tree import evaluate, leaves
from wordmath.datasets.gsm8k import chain_marks
from wordmath.datasets.labelled import LabelledProblem
from wordmath.tables.records import Record
from wordmath.text.reader import read

_STEP = re.compile(
    r"""(?:(?:so|then|thus|therefore|first|next|now|and|th(?:is|at)\ means(?:\ that)?),?\ )*
        (?P<before>[a-z][a-z'’, -]+?)(?:\ a\ total\ of)?(?::\ *|\ )[$(]*\.?\d[^<]*?
        (?P<money>\$\ ?)?<<[^<>]+>>\$?[\d.,]*\d(?P<after>(?:\ [a-z'’ -]+)?)\.?""",
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)[.!?]\s+|, (?=how|what)")
_PAST_THE_NOUN = re.compile(
    r" (?=(?:in|on|at|to|for|from|per|each|an?|every|left|remaining|total|altogether|than|after"
    r"|with|by|that|this|during|now|more)\b)"
)
_NO_PLAIN_CLAUSE = re.compile(
    r"""^(?:if|since|because|as|after|before|when|to|add|subtract|multiply|divide|do|in|on|for|at)\b
      | \b(?:half|twice|times|two|three|four|five|which|who|by)\b | ,
      | \b(?:of|an?|the|is|was|be|and|on|in)$ | ^\S+$""",
    re.VERBOSE | re.IGNORECASE,
)
_COMMON_KNOWLEDGE = 1, 2, 7, 12, 60, 100
_MAX_STEP_LEAVES = 4


def steps(record: Record) -> Iterator[LabelledProblem]:
    """ "Ann sold 48/2 = 24 clips in May" asks "How many clips Ann sold in May?".

    The story stops after the last fact that the step needs, since later ones may outdate it.
    """
    operands = read(record.text).operands
    places: dict[Fraction | int, int] = dict.fromkeys(_COMMON_KNOWLEDGE, 0)
    for o in operands[::-1]:
        parts = (100 * o.amount,) if o.kind == "percent" else o.amount.as_integer_ratio()
        places |= {part: o.end for part in (*parts, o.amount) if part != 1}
    for number, (line, tree) in enumerate(chain_marks(record, operands)[:-1], 1):
        values = [leaf.value for leaf in leaves(tree)]
        if len(values) > _MAX_STEP_LEAVES or not places.keys() >= set(values):
            continue
        end = _SENTENCE_END.search(record.text, max(map(places.__getitem__, values)))
        if end and (question := _question(line)):
            text = f"{record.text[: end.end()]}{question}"
            yield LabelledProblem(f"{record.id}.{number}", text, tree, evaluate(tree))


def _question(line: str) -> str | None:
    if not (match := _STEP.fullmatch(line.strip())):
        return None
    before, after = match["before"], match["after"]
    if re.match("(?i)find|calculate|figure out", before):
        return re.sub(r" by \w+ing .*", "", before.capitalize()) + "."
    if asked := re.fullmatch("(?i)(the (?:total|number|cost|price|amount) .*) (is|was)", before):
        return f"What {asked[2]} {asked[1].lower()}?"
    before = re.sub("(?i)^there (is|are|was|were)$", r"\1 there", before)
    if _NO_PLAIN_CLAUSE.search(before):
        return None
    if owner := re.fullmatch("(.+) (has|have|had)", before):
        verb = {"has": "does", "have": "do", "had": "did"}[owner[2]]
        before = f"{verb} {owner[1]} have"
    if match["money"]:
        return f"How much {before}{after}?"
    noun, *rest = _PAST_THE_NOUN.split(after, maxsplit=1)
    return " ".join([f"How many{noun}", before, *rest]) + "?" if noun else None
