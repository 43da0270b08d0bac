"""GSM8K's worked solutions as expressions, and their steps as problems of their own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from wordmath.arithmetic.parsing import parse, parse_value
from wordmath.arithmetic.tree import (
    Expression,
    ExpressionError,
    Negation,
    Number,
    Operation,
    evaluate,
    leaves,
)
from wordmath.data.problem import Problem
from wordmath.data.records import Record
from wordmath.text.reader import Operand, read

_MARK = re.compile(r"<<([^=<>]+)=[^<>]+>>")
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


def problem(record: Record) -> Problem:
    """Its equation is None where the marks do not lead to its answer."""
    answer = tree = None
    with suppress(ExpressionError):
        answer = parse_value(record.answer.rpartition("####")[2])
        chain = _chain(record, read(record.text).operands)
        tree = next((t for _, t in chain[::-1] if evaluate(t) == answer), None)
    return Problem(record.id, record.text, tree, answer)


def steps(record: Record) -> Iterator[Problem]:
    """ "Ann sold 48/2 = 24 clips in May" asks "How many clips Ann sold in May?".

    The story stops after the last fact that the step needs, since later ones may outdate it.
    """
    operands = read(record.text).operands
    places: dict[Fraction | int, int] = dict.fromkeys(_COMMON_KNOWLEDGE, 0)
    for o in operands[::-1]:
        parts = (100 * o.amount,) if o.kind == "percent" else o.amount.as_integer_ratio()
        places |= {part: o.end for part in (*parts, o.amount) if part != 1}
    for number, (line, tree) in enumerate(_chain(record, operands)[:-1], 1):
        values = [leaf.value for leaf in leaves(tree)]
        if len(values) > _MAX_STEP_LEAVES or not places.keys() >= set(values):
            continue
        end = _SENTENCE_END.search(record.text, max(map(places.__getitem__, values)))
        if end and (question := _question(line)):
            text = f"{record.text[: end.end()]}{question}"
            yield Problem(f"{record.id}.{number}", text, tree, evaluate(tree))


def _chain(record: Record, operands: Sequence[Operand]) -> list[tuple[str, Expression]]:
    """Each mark's line and expression, with earlier results replaced by their own expressions."""
    given = {operand.amount for operand in operands}
    results: dict[Fraction, Expression] = {}
    unused: set[Fraction] = set()

    def expand(tree: Expression) -> Expression:
        if isinstance(tree, Negation):
            return Negation(expand(tree.operand))
        if isinstance(tree, Operation):
            return Operation(tree.operator, expand(tree.left), expand(tree.right))
        if tree.value in unused or (tree.value in results and tree.value not in given):
            unused.discard(tree.value)
            return results[tree.value]
        return tree

    chain = []
    for line in record.answer.splitlines():
        for mark in _MARK.findall(line):
            with suppress(ExpressionError):
                if not isinstance(tree := parse(mark), Number):
                    tree = expand(tree)
                    results[value := evaluate(tree)] = tree
                    unused.add(value)
                    chain.append((line, tree))
    return chain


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
