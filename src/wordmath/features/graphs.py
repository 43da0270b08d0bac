"""The graphs over a problem's tokens, as boolean adjacency matrices with self-loops."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product

import numpy as np
from numpy.typing import NDArray

from wordmath.text.reader import NUMBER, Reading, question_start

CELL_WINDOW = 3
MAX_CATEGORIES = 64
_FUNCTION_WORDS = set(
    "的 了 是 有 在 和 与 把 被 从 到 这 那 也 就 都 又 还 要 为 则 那么 如果 已知 其中 "
    "他 她 它 他们 a an the of to in on at for and or is are was were be has have had he she it "
    "they his her their if then there that this with by as 's".split()
)

Graph = NDArray[np.bool_]


def ranks(values: Sequence[Fraction]) -> list[int]:
    """0 for the largest, 1 for the next, and so on. Equal values share a rank."""
    common = math.lcm(*(value.denominator for value in values))
    wholes = [value.numerator * (common // value.denominator) for value in values]
    return list(map(sorted(set(wholes), reverse=True).index, wholes))


def comparison_graph(reading: Reading) -> Graph:
    """Graph2Tree: a quantity is linked to each quantity that is not larger."""
    graph = np.eye(len(reading.tokens), dtype=bool)
    places = [operand.token for operand in reading.operands]
    ranked = zip(places, ranks([operand.value for operand in reading.operands]), strict=True)
    for (a, rank_a), (b, rank_b) in product(ranked, repeat=2):
        graph[a, b] = rank_a <= rank_b
    return graph


def cell_graph(reading: Reading) -> Graph:
    """Graph2Tree: a quantity is linked to the content words near it.

    Those words and the question's are linked where they are the same word.
    """
    tokens = reading.tokens
    graph = np.eye(len(tokens), dtype=bool)
    content = {i for i, t in enumerate(tokens) if t.isalpha() and t not in _FUNCTION_WORDS}
    question = question_start(tokens)
    linked = {i for i in content if i >= question}
    for operand in reading.operands:
        near = range(operand.token - CELL_WINDOW, operand.token + CELL_WINDOW + 1)
        for i in content.intersection(near):
            graph[operand.token, i] = graph[i, operand.token] = True
            linked.add(i)
    places = defaultdict(list)
    for i in linked:
        places[tokens[i]].append(i)
    for same in places.values():
        if len(same) > 1:
            indexes = np.array(same)
            graph[indexes[:, None], indexes] = True
    return graph


def category_members(tokens: Sequence[str], categories: Mapping[str, Sequence[str]]) -> Graph:
    """KA-S2T: `[categories, tokens]`, a row for each category that different words share."""
    places = defaultdict(list)
    for i, token in enumerate(tokens):
        for category in categories.get(token, ()) if token != NUMBER else ():
            places[category].append(i)
    shared = [found for found in places.values() if len({tokens[i] for i in found}) > 1]
    members = np.zeros((min(len(shared), MAX_CATEGORIES), len(tokens)), dtype=bool)
    for row, found in zip(members, shared, strict=False):
        row[found] = True
    return members
