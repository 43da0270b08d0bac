import random
from fractions import Fraction

import numpy as np
import pytest
import toy

from wordmath import WordmathError
from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate
from wordmath.features import graphs
from wordmath.features.featurizer import digit_symbols
from wordmath.features.graphs import ranks
from wordmath.features.targets import align, preorder, sort_operands
from wordmath.presets import load_config
from wordmath.text.reader import read
from wordmath.training.examples import prepare, training_batch


@pytest.mark.parametrize(
    ("text", "equation", "target"),
    [
        ("90页看了2/3", "90*(2/3)", "* 90 2/3"),
        ("90页看了三分之二", "90*2/3", "* 90 2/3"),
        ("2个饼分给3人", "2/3", "/ 2 3"),
        ("It is 15 % of 80", "15.0*0.01*80", "* 3/20 80"),
        ("She has 3 dozen and eats 5", "3*12-5", "- 36 5"),
        ("有3万人和2万人，多百分之几", "(3-2)/2", "/ - 30000 20000 20000"),
        ("有3万人和2万人，共多少万人", "3+2", "+ 3 2"),
        ("从-4度升高9度", "-4+9", "+ -4 9"),
        ("5的相反数", "-5", "- 0 5"),
        ("从第2层到第5层", "5-2", "- 5 2"),
    ],
)
def test_an_equation_is_tied_to_its_text(text, equation, target):
    tree = align(parse(equation), read(text).operands)
    assert " ".join(map(str, preorder(tree))) == target
    assert evaluate(tree) == evaluate(parse(equation))


def test_sums_and_products_get_one_order():
    operands = read("5个和6个和7个").operands
    forms = {
        tuple(preorder(sort_operands(parse(e), operands))) for e in ("(7+1)*6*5", "5*(6*(1+7))")
    }
    assert forms == {("*", "*", 5, 6, "+", 1, 7)}


def test_constants_come_from_training_and_the_rest_is_counted():
    records = [
        {"id": i, "text": "长5米，多少厘米？", "equation": f"5*{k}"}
        for i, k in enumerate([100, 100, 37])
    ]
    examples, vocabulary, set_aside = prepare(
        toy.dataset(records).split("train"), load_config("gts", {"min_constant_count": 2})
    )
    assert (len(examples), vocabulary.constants, set_aside.total()) == (2, (Fraction(100),), 1)


def test_a_repeated_value_has_both_targets_and_either_is_fed():
    example = toy.setup("gts").examples[4]
    assert example["targets"][0].sum(1).tolist() == [1, 1, 2, 1, 1, 2, 1]
    assert example["used"].all()
    fed = {
        training_batch([example], np.random.default_rng(seed))["chosen"][0, 2] for seed in range(20)
    }
    assert fed == set(np.flatnonzero(example["targets"][0, 2]))


def links(graph):
    return {(int(i), int(j)) for i, j in zip(*graph.nonzero(), strict=True) if i != j}


def test_the_quantity_graphs():
    reading = read("Far away Ann has 3 figs and the 5 . How many figs")
    assert links(graphs.comparison_graph(reading)) == {(8, 4)}
    near = {(4, 1), (4, 2), (4, 5), (8, 5), (8, 10), (8, 11), (5, 12)}
    assert links(graphs.cell_graph(reading)) == near | {(j, i) for i, j in near}
    assert graphs.cell_graph(reading).diagonal().all()


def test_a_category_needs_two_different_words():
    members = graphs.category_members(
        ["梨", "笔", "桃", "笔"], {"梨": ["fruit"], "桃": ["fruit"], "笔": ["pen"]}
    )
    assert members.tolist() == [[True, False, True, False]]


def test_spellings_of_a_number_have_the_same_digits():
    assert {"".join(digit_symbols(o.spelling)) for o in read("三分之一和1/3和(1/3)").operands} == {
        "(1/3)"
    }


def test_subwords_are_aligned_with_tokens(tiny_bert):
    subwords = toy.setup("gts-plm", pretrained=tiny_bert).featurizer.subwords
    _, members = subwords.encode(read("有35个苹果").tokens)
    assert [np.flatnonzero(row).tolist() for row in members] == [[1], [2], [3], [4, 5]]


def test_a_pretrained_vocabulary_can_be_cut(tiny_bert):
    size = max(e["subwords"].max() for e in toy.setup("gts-plm", pretrained=tiny_bert).examples)
    setup = toy.setup("gts-plm", pretrained=tiny_bert, max_subwords=int(size))
    assert max(example["subwords"].max() for example in setup.examples) < size
    assert setup.network.encoder.semantic.pretrained.get_input_embeddings().num_embeddings == size
    with pytest.raises(WordmathError, match="special tokens"):
        toy.setup("gts-plm", pretrained=tiny_bert, max_subwords=3)


def test_ranks_are_those_of_sorted_fractions():
    rng = random.Random(0)
    for _ in range(200):
        values = [Fraction(rng.randint(-6, 6), rng.randint(1, 6)) for _ in range(rng.randint(1, 6))]
        assert ranks(values) == [sorted(set(values), reverse=True).index(v) for v in values]
