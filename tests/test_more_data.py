"""Mixtures, GSM8K's chains, and the generated stories."""

import re
from collections import Counter

import pytest
import toy

from recipes import gsm8k_steps, stories
from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import evaluate
from wordmath.datasets import gsm8k
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import Dataset, load_dataset, mix
from wordmath.presets import load_config
from wordmath.tables.records import Record
from wordmath.training.examples import make_example

FIGS = Record(
    7,
    "Al picks 6 bags of 4 figs. He eats 4. Then he sells half of the rest. How many does he keep?",
    answer="Al picks 6*4 = <<6*4=24>>24 figs in all.\n"
    "So he has 24-4 = <<24-4=20>>20 figs left.\n"
    "He keeps 20/2 = <<20/2=10>>10.\n#### 10",
)


def part(name, **splits):
    return Dataset(
        name,
        "",
        {
            split: [LabelledProblem(t, t, None, None) for t in texts]
            for split, texts in splits.items()
        },
    )


def test_a_mixture_leaves_out_the_twins_of_what_is_scored():
    first = part("a", train=["3 figs", "3 pens"], valid=["4 cats"], test=["5 pens", "5 dogs"])
    second = part("b", train=["9 cats!", "9 Dogs", "9 owls", "9 bats"], valid=["1 figs", "1 ants"])
    mixed = mix([first, second, part("c", test=["2 owls"])])
    texts = {name: [problem.text for problem in split] for name, split in mixed.splits.items()}
    assert texts == {
        "train": ["3 figs", "3 pens", "9 bats"],
        "valid": ["4 cats", "1 ants"],
        "test": ["5 pens", "5 dogs"],
    }
    assert (mixed.parts, mixed.dropped) == (("a", "b"), 3)
    assert len(mix([first, first]).split("train")) == 4


def test_files_can_be_mixed_and_may_have_a_plus_in_their_name(tmp_path):
    rows = [{"text": f"有3个{chr(0x4E10 + i)}和5个", "equation": "3+5"} for i in range(40)]
    first, second = (
        toy.write(tmp_path / "a.jsonl", rows[:20]),
        toy.write(tmp_path / "b.jsonl", rows[20:]),
    )
    assert len(load_dataset(f"{first}+{second}").split("train")) == 36
    assert len(load_dataset(str(toy.write(tmp_path / "c+d.jsonl", rows))).split("test")) == 40


def test_gsm8ks_marks_chain_into_one_expression():
    assert infix(gsm8k.problem(FIGS).equation) == "(6 * 4 - 4) / 2"
    unmarked = gsm8k.problem(Record(1, FIGS.text, answer="6*4 = <<6*4=24>>24\n#### 1,000"))
    assert (unmarked.equation, unmarked.answer) == (None, 1000)


def test_gsm8ks_steps_are_problems():
    assert next((step.text, step.answer) for step in gsm8k_steps.steps(FIGS)) == (
        "Al picks 6 bags of 4 figs. How many figs Al picks in all?",
        24,
    )


@pytest.fixture(scope="module")
def generated():
    return stories.generate(1500)


def test_generated_problems_are_well_formed(generated):
    config, constants = load_config("gts"), Counter()
    for problem in generated:
        assert not re.search(r"[{}\[\]|#]", problem.text)
        assert evaluate(problem.equation) == problem.answer > 0
        example = make_example(problem, config)
        constants.update(example.constants(example.targets[0]))
    assert set(constants) <= {1, 2, 3, 4, 7, 12, 60, 100}
    assert constants.total() < len(generated) / 20


def test_the_seed_fixes_the_generated_problems(generated):
    assert stories.generate(50) == generated[:50] != stories.generate(50, seed=1)
