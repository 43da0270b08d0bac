"""The recipes' conversions of public sets and written problems, and the validation sets."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from recipes.mixtures import contest, generated, written
from recipes.mixtures.labels import bracketed, labelled, plausible
from recipes.prune_subwords import kept_pieces
from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate
from wordmath.datasets import validation_sets
from wordmath.datasets.loading import load_dataset


def solution(*lines):
    return "```python\ndef f():\n" + "".join(f"    {line}\n" for line in lines) + "```\nDone."


def test_a_python_solution_is_parsed_into_the_numbers_that_it_starts_from():
    lines = '"""Story."""', "a = 8  # pens", "b = a * 2.5", "b -= 3", "return round(b / a, 2)"
    assert generated.returned_expression(solution(*lines)) == parse("(8*2.5-3)/8")


@pytest.mark.parametrize("line", ["a = open('x')", "if 1: a = 2", "a = b", "a = 2 % 3", "a = ("])
def test_a_solution_that_is_no_plain_arithmetic_gives_nothing(line):
    assert generated.returned_expression(solution(line, "return a")) is None


@pytest.mark.parametrize(
    ("text", "label", "answer"),
    [
        ("Of 8 pens, 2 are red. What percentage are red?", "2/8*100", Fraction(1, 4)),
        ("Ann reads 5 pages a day. How many in a week?", "5*7", 35),
        ("Ann reads 5 pages a day. How many in all?", "5*7", None),
        ("Ann has 5 pens and loses 9. How many are left?", "5-9", None),
    ],
)
def test_a_label_must_be_made_of_what_its_text_gives(text, label, answer):
    kept = [problem.answer for problem in plausible(labelled(text, label), 5, 50)]
    assert kept == ([] if answer is None else [answer])


@pytest.mark.parametrize("label", ["3*(4/5)", "1-(2-25%)", "7/(2_1/3)", "2^(0-1)*(-3)"])
def test_a_written_label_keeps_its_value(label):
    assert evaluate(parse(bracketed(parse(label)))) == evaluate(parse(label))


def test_a_question_moves_before_the_last_fact():
    story = labelled("Mr. Li has 9 cats. He sells 4. How many are left?", "9-4")
    (moved,) = written.question_before_fact(story)
    assert moved.text == "Mr. Li has 9 cats. How many are left if he sells 4?"


def test_another_question_takes_the_place_of_a_contest_problems_last_clause(tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "texts", lambda: {"7": "有9.5米绳子，用去4米，还剩2.5米的几倍？"})
    (path := tmp_path / "01.txt").write_text("7=>(9.5-4)/2.5\n7 还剩几米？=>9.5-4\n", "utf-8")
    assert [(own.text, own.expression) for own in contest.read_labels(path)] == [
        ("有9.5米绳子，用去4米，还剩2.5米的几倍？", "(9.5-4)/2.5"),
        ("有9.5米绳子，用去4米，还剩几米？", "9.5-4"),
    ]


def test_a_stray_clause_never_follows_the_question():
    for seed, problem in zip(range(30), written.chinese_strays(Random(1)), strict=False):
        assert problem.text.endswith("？"), seed


def test_pruning_keeps_the_subwords_that_are_needed_in_their_order():
    pieces = "[SEP]", "1990", "war", "king", "##s", "pencil"
    vocabulary = {piece: place for place, piece in enumerate(pieces, 103)}
    uses = Counter({vocabulary["pencil"]: 9, vocabulary["king"]: 1})
    assert kept_pieces(vocabulary, uses, 4) == ["[SEP]", "war", "##s", "pencil"]


def test_a_folder_is_a_dataset_with_its_own_splits(tmp_path):
    for split, label in (("train", "1+2"), ("valid", "1*2")):
        (tmp_path / f"{split}.jsonl").write_text(json.dumps({"text": "1, 2?", "equation": label}))
    (tmp_path / "contents.json").write_text('{"parts": {"a": 1}, "twins_left_out": 4}')
    data = load_dataset(str(tmp_path))
    assert [data.split(split)[0].answer for split in ("train", "valid")] == [3, 2]
    assert (data.parts, data.dropped) == (("a",), 4)


def test_the_validation_sets_are_read_as_published(tmp_path):
    def answers(reader, name, content):
        (tmp_path / name).write_text(content, "utf-8")
        return [problem.answer for problem in reader(tmp_path / name)[1]["valid"]]

    rows = [
        {"iIndex": 1, "sQuestion": "What percentage of 8.0 is 2.0 ?", "lSolutions": [25.0]},
        {"iIndex": 2, "sQuestion": "What is 50 percent of 8.0 ?", "lSolutions": [4.0]},
    ]
    assert answers(validation_sets.ew10k, "a.json", json.dumps(rows)) == [Fraction(1, 4), 4]
    kinds = ("original-problem", "1/2"), ("original-problem", "<"), ("incremental-followup", "3")
    rows = [{"id": "1", "statement": "?", "type": kind, "answer": key} for kind, key in kinds]
    assert answers(validation_sets.mathcamps, "b.json", json.dumps(rows)) == [Fraction(1, 2)]
    assert answers(validation_sets.cmath, "c.jsonl", '{"input": "3和6", "golden": "9"}') == [9]
    published = "Text,Answer\n" + "".join(f"有{row}个,{row}\n" for row in range(19))
    assert answers(validation_sets.several_questions, "d.csv", published) == [12, 17, 18]
