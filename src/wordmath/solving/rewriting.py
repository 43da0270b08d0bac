"""Changing candidates' expressions by rule."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.tree import ExpressionError, evaluate
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.search import Candidate
from wordmath.text.question import final_answer
from wordmath.text.reader import Reading

Symbols = tuple[int, ...]


def rewritten(
    candidates: list[Candidate],
    rule: Callable[[Symbols], Symbols],
    reading: Reading,
    vocabulary: Vocabulary,
) -> list[Candidate]:
    """Those that come to have the same value pool their probability."""
    by_value: dict[Fraction, Candidate] = {}
    for candidate in sorted(candidates, key=lambda c: -c.probability):
        if (symbols := rule(candidate.symbols)) != candidate.symbols:
            with suppress(ExpressionError):
                value = evaluate(replace(candidate, symbols=symbols).tree(reading, vocabulary))
                if value != candidate.value:
                    final = final_answer(reading)(value)
                    candidate = replace(candidate, symbols=symbols, value=value, final=final)
        if same := by_value.get(candidate.value):
            candidate = replace(same, probability=same.probability + candidate.probability)
        by_value[candidate.value] = candidate
    return list(by_value.values())
