"""Readings as arrays, and batches of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordmath.config import Config
from wordmath.features import graphs
from wordmath.features.subwords import Subwords
from wordmath.features.vocabulary import Vocabulary, edges, lookup
from wordmath.text.numeral import KINDS
from wordmath.text.reader import Reading, question_start

Arrays = dict[str, NDArray[Any]]

DIGITS = {symbol: index for index, symbol in enumerate("0123456789./%()-", 2)}
RANKS = 8
SIZES = 8
FEATURES = {"number_features": 1 + len(KINDS) + RANKS + SIZES, "question_features": 4}
"""The options that add to each token's embedding, and how many values each has. 0 is none."""


@dataclass(frozen=True)
class Featurizer:
    config: Config
    vocabulary: Vocabulary
    inputs: tuple[str, ...]
    """The arrays that the network takes."""
    categories: Mapping[str, Sequence[str]] | None = None
    subwords: Subwords | None = None

    def __call__(self, reading: Reading) -> Arrays:
        """One problem's arrays. T counts tokens, Q operands, C categories and S subwords."""
        tokens, spans = spell_out(reading, self.config.spell_numbers)
        operands = reading.operands
        members = np.zeros((len(operands), len(tokens)), dtype=bool)
        for row, span in zip(members, spans, strict=True):
            row[span] = True
        words = np.array(lookup(self.vocabulary.word_ids, tokens))
        arrays = {"words": words, "operands": members}  # [T], [Q, T]
        if "characters" in self.inputs:  # [T, 2]
            both = [edge for token in tokens for edge in edges(token)]
            characters = np.array(lookup(self.vocabulary.character_ids, both))
            arrays["characters"] = characters.reshape(-1, 2)
        if "number_features" in self.inputs:  # [T, 3]
            arrays["number_features"] = members.T.astype(np.int64) @ _number_features(reading)
        if "question_features" in self.inputs:  # [T, 1]
            arrays["question_features"] = _question_features(tokens)[:, None]
        if "graphs" in self.inputs:  # [2, T, T]
            arrays["graphs"] = np.array(
                [graphs.comparison_graph(reading), graphs.cell_graph(reading)]
            )
        if "categories" in self.inputs:  # [C, T]
            arrays["categories"] = graphs.category_members(tokens, self.categories or {})
        if "digits" in self.inputs:  # [Q, digits]
            arrays["digits"] = pad(
                [np.array(lookup(DIGITS, digit_symbols(o.spelling))) for o in operands]
            )
        if self.subwords:  # [S], [S], [T, S]
            arrays["subwords"], arrays["subword_members"] = self.subwords.encode(tokens)
            arrays["subword_mask"] = np.ones_like(arrays["subwords"])
        return arrays


def digit_symbols(spelling: str) -> list[str]:
    return list(f"({spelling})" if "/" in spelling else spelling)


def spell_out(reading: Reading, spell_numbers: bool) -> tuple[list[str], list[slice]]:
    """The network's tokens, and each operand's place there: one token, or one for each digit."""
    if not spell_numbers:
        return list(reading.tokens), [slice(o.token, o.token + 1) for o in reading.operands]
    tokens: list[str] = []
    spans = []
    operands = {operand.token: operand for operand in reading.operands}
    for index, token in enumerate(reading.tokens):
        start, operand = len(tokens), operands.get(index)
        tokens += digit_symbols(operand.spelling) if operand else [token]
        if operand:
            spans.append(slice(start, len(tokens)))
    return tokens, spans


def _number_features(reading: Reading) -> NDArray[np.int64]:
    """Each operand's kind, rank and rough size, numbered in one table in which 0 is "no number"."""
    ranks = graphs.ranks([operand.amount for operand in reading.operands])
    return np.array(
        [
            (
                1 + KINDS.index(operand.kind),
                1 + len(KINDS) + min(rank, RANKS - 1),
                1 + len(KINDS) + RANKS + _size(float(operand.amount)),
            )
            for operand, rank in zip(reading.operands, ranks, strict=True)
        ]
    )


def _question_features(tokens: list[str]) -> NDArray[np.int64]:
    """1 for a word of the story that the question repeats; in the question, 2, or 3 if repeated."""
    start = question_start(tokens)
    stems = [token.removesuffix("s") if token.isalpha() else "" for token in tokens]
    shared = set(stems[:start]).intersection(stems[start:]) - {""}
    return np.array([2 * (i >= start) + (stem in shared) for i, stem in enumerate(stems)])


def _size(amount: float) -> int:
    return bisect_right((0, 1, 100), amount) + bisect_left((1, 2, 10, 1900), amount)


def pad(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Stack, filling with zeros. No axis is left empty."""
    shape = [max(1, *sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
    batch = np.zeros((len(arrays), *shape), dtype=arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return batch


def collate(problems: Sequence[Arrays]) -> Arrays:
    return {name: pad([arrays[name] for arrays in problems]) for name in problems[0]}
