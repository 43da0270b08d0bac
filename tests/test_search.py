import zlib
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
import slow_search
import toy

from wordmath.arithmetic.tree import ExpressionError, apply
from wordmath.config import Config
from wordmath.features.featurizer import collate
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.engine import Engine
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.proposers.neural.search import beam_search
from wordmath.proposers.neural.stepping import MEMORY, STEPPERS, encode
from wordmath.solving.folder import load_model
from wordmath.text.posing import first_question
from wordmath.text.reader import read
from wordmath.training.examples import training_batch

OPERATORS = ("+", "-", "/")
VOCABULARY = Vocabulary("zh", (), (), OPERATORS, (Fraction(1),), max_nodes=5)


class RandomModel:
    """A fixed random distribution for each prefix."""

    def __init__(self, size, seed=0):
        self.size, self.seed, self.prefixes = size, seed, [()]

    def probabilities(self, prefix):
        return np.random.default_rng([self.seed, zlib.crc32(bytes(prefix))]).dirichlet(
            [1] * self.size
        )

    def score(self):
        return np.log([self.probabilities(prefix) for prefix in self.prefixes])

    def advance(self, sources, symbols):
        self.prefixes = [(*self.prefixes[i], s) for i, s in zip(sources, symbols, strict=True)]


def trees(values, nodes):
    """Every computable tree of `nodes` symbols."""
    if nodes == 1:
        yield from (((symbol,), value) for symbol, value in enumerate(values, len(OPERATORS)))
    for left_nodes in range(1, nodes - 1, 2):
        for left, a in trees(values, left_nodes):
            for right, b in trees(values, nodes - 1 - left_nodes):
                for symbol, operator in enumerate(OPERATORS):
                    try:
                        yield (symbol, *left, *right), apply(operator, a, b)
                    except ExpressionError:
                        continue


def test_a_wide_beam_equals_enumeration():
    model, amounts, expected = RandomModel(6), [Fraction(0), Fraction(6)], defaultdict(float)
    for nodes in (1, 3, 5):
        for symbols, value in trees([Fraction(1), *amounts], nodes):
            expected[Fraction(value)] += np.prod(
                [model.probabilities(symbols[:i])[s] for i, s in enumerate(symbols)]
            )
    (found,) = beam_search(model, VOCABULARY, [amounts], 2000, min_ratio=0)
    assert {c.value: c.probability for c in found} == pytest.approx(expected)
    assert found[0].value == max(expected, key=expected.get)


@pytest.mark.parametrize("seed", range(10))
def test_a_beam_of_one_is_greedy(seed):
    model, prefix, missing = RandomModel(4, seed), (), 1
    vocabulary = Vocabulary("zh", (), (), ("+", "*"), (), max_nodes=7)
    while missing:
        first = 2 if len(prefix) + missing + 2 > 7 else 0
        symbol = first + int(model.probabilities(prefix)[first:].argmax())
        prefix, missing = (*prefix, symbol), missing + (1 if symbol < 2 else -1)
    assert [
        c.symbols for c in beam_search(model, vocabulary, [[Fraction(2), Fraction(3)]], 1, 0)[0]
    ] == [prefix]


def test_equal_numbers_are_one_choice():
    model, vocabulary = (
        RandomModel(6),
        Vocabulary("zh", (), (), OPERATORS, (Fraction(1),), max_nodes=1),
    )
    (found,) = beam_search(model, vocabulary, [[Fraction(9), Fraction(9)]], 2, 0)
    p = model.probabilities(())
    assert {c.value: c.probability for c in found} == pytest.approx({1: p[3], 9: p[4] + p[5]})


@pytest.mark.parametrize("preset", ["c-mwp", "nums2t"])
def test_the_search_scores_a_tree_as_training_does(preset, knowledge):
    setup = toy.setup(preset, knowledge=knowledge, beam=1)
    network, featurizer = setup.network.eval(), setup.featurizer
    rng, longest = np.random.default_rng(0), 0
    for example in setup.examples:  # force the search down each gold tree
        if example["targets"][0].sum(1).max() > 1:
            continue
        symbols = example["targets"][0].argmax(1)
        batch = training_batch([example], rng)
        memory = dict(zip(MEMORY, network.run("encode", batch), strict=True))
        stepper = STEPPERS[setup.config.decoder](
            network, memory, len(featurizer.vocabulary.operators)
        )
        total = 0.0
        for step, symbol in enumerate(symbols, 1):
            total -= stepper.score()[0, symbol]
            if step < len(symbols):
                stepper.advance(np.array([0]), np.array([symbol]))
        assert total == pytest.approx(
            network(network.tensors(batch))["expression"].item(), rel=1e-4
        )
        longest = max(longest, len(symbols))
    assert longest > 11


@pytest.mark.parametrize("preset", ["c-mwp", "nums2t"])
def test_batch_mates_do_not_change_the_candidates(preset, knowledge):
    setup = toy.setup(preset, knowledge=knowledge)
    engine = Engine(setup.featurizer, setup.network.double().eval())
    readings = [read(row["text"]) for row in toy.rows(6)]
    for reading, together in zip(readings, engine.predict(readings), strict=True):
        (alone,) = engine.predict([reading])
        assert {c.tree: c.probability for c in together} == pytest.approx(
            {c.tree: c.probability for c in alone}
        )


def both_searches(engine, readings, vocabulary, width, min_ratio=Config.min_ratio):
    """For each problem, what the search finds and what the oracle does, by symbols."""
    problems, runtime = [engine.featurizer(reading) for reading in readings], engine.runtime
    amounts = [[operand.amount for operand in reading.operands] for reading in readings]
    decoder, operators = engine.featurizer.config.decoder, len(vocabulary.operators)
    stepper = STEPPERS[decoder](runtime, encode(runtime, problems), operators)
    slow = slow_search.STEPPERS[decoder](runtime, collate(problems), operators)
    return zip(
        beam_search(stepper, vocabulary, amounts, width, min_ratio),
        slow_search.beam_search(slow, vocabulary, amounts, width),
        strict=True,
    )


def without_division(vocabulary):
    """With these operators every tree has a value, so the two searches must be the same."""
    operators = tuple("+-*"[i % 3] for i in range(len(vocabulary.operators)))
    return replace(vocabulary, operators=operators)


@pytest.mark.parametrize("preset", ["c-mwp", "nums2t"])
@pytest.mark.parametrize("width", [1, 3, 40])
def test_the_search_finds_what_the_oracle_does(preset, width, knowledge, monkeypatch):
    monkeypatch.setattr("wordmath.proposers.neural.stepping._ENCODED_TOKENS", 1)
    setup = toy.setup(preset, knowledge=knowledge)
    engine = Engine(setup.featurizer, setup.network.double().eval())
    readings = [read(row["text"]) for row in toy.rows(8)] + [read("有2个，又有2个和1个，共几个？")]
    vocabulary = without_division(setup.featurizer.vocabulary)
    for found, expected in both_searches(engine, readings, vocabulary, width, min_ratio=0):
        assert [c[:2] for c in found] == [c[:2] for c in expected]
        assert [c.probability for c in found] == pytest.approx([c.probability for c in expected])


TEXTS = {
    "zh": [row["text"] for row in toy.rows(20)],
    "en": ["Ann has 12 pens, buys 3 packs of 4 and loses 5. How many pens does she have?"],
}


@pytest.mark.parametrize(("language", "texts"), TEXTS.items())
def test_a_bundled_model_finds_what_the_oracle_does(language, texts):
    engine, readings = load_model(language).engine.members[0], [read(text) for text in texts]
    vocabulary = without_division(engine.featurizer.vocabulary)
    for found, expected in both_searches(engine, readings, vocabulary, Config.beam, min_ratio=0):
        assert {c.value: c.probability for c in found} == pytest.approx(
            {c.value: c.probability for c in expected}, abs=1e-5
        )


@pytest.mark.parametrize(("language", "texts"), TEXTS.items())
def test_pruning_keeps_the_likely_candidates_of_a_bundled_model(language, texts):
    engine, readings = load_model(language).engine.members[0], [read(text) for text in texts]
    width = 30  # so that the places which trees with no value hold do not matter
    for found, expected in both_searches(engine, readings, engine.featurizer.vocabulary, width):
        assert found[0].symbols == expected[0].symbols
        probabilities = {c.value: c.probability for c in found}
        for candidate in expected:
            assert (
                probabilities.get(candidate.value, 0)
                >= candidate.probability - 5 * Config.min_ratio
            )


@pytest.mark.parametrize(("sure_alone", "votes"), [(0.0, 2), (1e-9, 1), (1.0, 2)])
def test_the_second_member_is_asked_only_where_the_first_is_not_sure(sure_alone, votes):
    first, second = load_model("zh").engine.members
    config = first.featurizer.config.updated({"sure_alone": sure_alone})
    first = replace(first, featurizer=replace(first.featurizer, config=config))
    questions = [first_question("甲有35本书，比乙多8本，比丙少6本，三人共有多少本？")]
    assert len(Ensemble([first, second]).propose(questions)[0][0].votes) == votes
    assert len(Ensemble([replace(first, beam=8), second]).propose(questions)[0][0].votes) == 2


def test_a_tree_without_a_value_is_no_candidate():
    vocabulary = Vocabulary("zh", (), (), ("/",), (), max_nodes=3)
    (found,) = beam_search(RandomModel(2), vocabulary, [[Fraction(0)]], 5, 0)
    assert [c.symbols for c in found] == [(1,)]
