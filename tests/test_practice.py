import json
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from proposing import Told
from serving import client_of

from wordmath import Solver, WordmathError, check, mark, practice
from wordmath.arithmetic.parsing import parse_value
from wordmath.tables.records import Bank

SETS = Path(__file__).parents[1] / "benchmarks" / "sets"
CAR = "一辆汽车3小时行210千米，照这样的速度，5小时行多少千米？"


@pytest.fixture(scope="module")
def samples():
    """Solved problems of every form, each with its solution and its practice problems."""
    names = "whole-problems-development", "irrelevant-zh", "irrelevant-en", "pairs-zh", "pairs-en"
    lines = [line for name in names for line in (SETS / f"{name}.jsonl").read_bytes().splitlines()]
    texts = [json.loads(line)["text"] for line in random.Random(1).sample(lines, 120)]
    found = []
    for text, solution in zip(texts, Solver.load().solve_many(texts), strict=True):
        try:
            found.append((text, solution, practice(text, 3)))
        except WordmathError as error:
            assert solution.status != "solved" or error.code == "no_other_numbers"
    assert len(found) > 40
    return found


def pairs(samples):
    return [(original, new) for _, original, problems in samples for new in problems]


def test_all_are_different(samples):
    for text, _, problems in samples:
        assert len({text, *(problem.text for problem in problems)}) == len(problems) + 1


def test_the_key_is_the_originals_expression_over_the_new_numbers(samples):
    def shape(node):
        return node.operator, node.quantity, [shape(operand) for operand in node.operands]

    for original, new in pairs(samples):
        for old, part in zip(original.parts, new.parts, strict=True):
            assert shape(part.tree) == shape(old.tree)
            assert parse_value(part.expression) in [step.result for step in part.steps]


def test_whole_stays_whole_and_steps_stay_positive(samples):
    for original, new in pairs(samples):
        for old, step in zip(original.steps, new.steps, strict=False):
            assert step.result.denominator == 1 or old.result.denominator > 1
            assert step.result > 0 or old.result <= 0


def test_sizes_and_spellings_stay_alike_and_equal_numbers_stay_equal(samples):
    for original, new in pairs(samples):
        both = list(zip(original.quantities, new.quantities, strict=True))
        for old, quantity in both:
            assert quantity.kind == old.kind
            assert quantity.text[0].isdigit() == old.text[0].isdigit()
            assert abs(old.value) / 5 <= abs(quantity.value) <= abs(old.value) * 5
        used = [(old.value, quantity.value) for old, quantity in both if old.used]
        assert len(dict(used)) == len(set(used))


def test_our_own_working_is_marked_right(samples):
    for _, _, (new, *_) in samples:
        lines = [step.text for part in new.parts for step in part.steps]
        if len(new.parts) == 1 and new.choice is None and new.truth is None and not new.estimate:
            work = "\n".join([*lines, new.answer_sentence])
            assert mark(new.text, work, new.answer).verdict != "wrong", (new.text, work)


@pytest.mark.parametrize(
    ("text", "expression", "pattern"),
    [
        ("一周有7天，每天读12页，3周读多少页？", "7*12*3", r"一周有7天，每天读\d\d页，\d周.*"),
        ("2024年，三(5)班有45人，每组5人，有几组？", "45/5", r"2024年，三\(5\)班有\d\d人.*"),
        ("Al sets 4 rows of 12 desks in Room 4. How many?", "4*12", r"Al sets [^4].*Room 4.*"),
        ("A dog has 4 legs. How many legs do 6 dogs have?", "4*6", r"A dog has 4 legs.*"),
        ("6盒有48支笔，这6盒平均每盒几支？", "48/6", r"(\d)盒有\d\d支笔，这\1盒.*"),
        ("3天分别读了12、15、18页，平均每天几页？", "(12+15+18)/3", r"3天.*"),
        ("有二十四个桃，吃了三分之一，吃了几个？", "24*(1/3)", r"有.十.?个桃，吃了.分之一.*"),
        ("一件衣服200元，打八折，现价多少元？", "200*0.8", r"一件衣服\d\d0元，打\D\D?折.*"),
        (
            "Twelve pens cost $1,440.00. How much is one?",
            "1440/12",
            r"[A-Z][a-z]+ .*\d,\d\d0\.00\..*",
        ),
        ("Al has an 8 m rope and 5 m more. How many m?", "8+5", r"Al has (a [^8]|an 8) m.*"),
        ("Al works 5 days a week for 8 weeks. How many days?", "5*8", r"Al works [2-6] days.*"),
    ],
)
def test_facts_and_spellings(text, expression, pattern):
    for problem in practice(text, solver=Told(expression)):
        assert re.fullmatch(pattern, problem.text)


def test_the_minutes_of_a_measure_stay_below_an_hour():
    text = "A film starts at 14:20 and lasts 1 hour and 50 minutes. What time does it end?"
    for problem in practice(text, 8):
        minutes = re.fullmatch(r".*14:20 and lasts 1 hour and ([1-5]\d) minutes.*", problem.text)
        assert problem.answer == 14 * 60 + 20 + 60 + int(minutes[1])


def test_a_total_that_is_not_used_stays_the_total():
    text = "全班30人，男生12人，女生18人，女生比男生多几人？"
    for problem in practice(text, solver=Told("18-12")):
        total, boys, girls = (quantity.value for quantity in problem.quantities)
        assert (total, problem.answer) == (boys + girls, girls - boys)


def test_a_remainder_stays_and_a_count_is_rounded():
    for problem in practice("38人坐船，每条坐5人，至少要几条船？", solver=Told("38/5")):
        people, seats = (quantity.value for quantity in problem.quantities)
        assert people % seats and problem.answer == people // seats + 1


def test_a_choice_gets_new_options():
    text = "每盒8支，6盒一共多少支？A. 14  B. 48  C. 42  D. 56"
    for problem in practice(text, solver=Told("8*6")):
        options = dict(re.findall(r"([A-D])\. (\d+)", problem.text))
        first, second = (quantity.value for quantity in problem.quantities)
        assert len(set(options.values())) == 4
        assert Fraction(options[problem.choice]) == first * second


def test_a_seed_gives_the_same_problems():
    def texts(seed):
        return [problem.text for problem in practice(CAR, 8, seed, solver=Told("210/3*5"))]

    assert texts(1) == texts(1) != texts(2)


def test_a_problem_must_be_solved_or_confirmed():
    unsure = Told({"210*3/5": 0.4, "210/3*5": 0.3})
    with pytest.raises(WordmathError, match="not solved"):
        practice(CAR, solver=unsure)
    for problem in practice(CAR, expected="350", solver=unsure):
        hours, distance, longer = (quantity.value for quantity in problem.quantities)
        assert problem.answer == distance / hours * longer
    with pytest.raises(WordmathError, match="confirms no one way"):
        practice(CAR, expected="351", solver=Told("210/3*5"))
    with pytest.raises(WordmathError, match="confirms no one way"):
        rivals = Told({"(38+2)/5": 0.4, "38/5": 0.3})
        practice("38人坐船，每条坐5人，至少要几条船？", expected=8, solver=rivals)
    with pytest.raises(WordmathError, match="from 1 to 100"):
        practice(CAR, 0)


@pytest.mark.parametrize("name", ["bank.csv", "bank.xlsx", "bank.jsonl"])
def test_the_command_writes_a_bank_that_check_reads(cli, tmp_path, name):
    done = cli("practice", "3/4 - 1/6 = ?", "--count", 4, "--json", "--output", tmp_path / name)
    records = list(Bank((tmp_path / name).read_bytes(), name))
    assert [record.text for record in records] == [own["text"] for own in json.loads(done.out)]
    assert [check(record.text, record.answer).verdict for record in records] == ["agrees"] * 4


def test_the_command_prints_problems_or_the_reason(cli):
    assert cli("practice", CAR, "--expected", 350).out.count("Problem ") == 5
    refused = cli("practice", "How are you?")
    assert refused.status == 2 and "not solved" in refused.err


def test_the_route():
    solver = Told("210/3*5")
    with client_of(solver) as client:
        reply = client.post("/v1/practice", json={"text": CAR, "count": 2, "seed": 7})
        assert reply.json() == [own.to_dict() for own in practice(CAR, 2, 7, solver=solver)]
        refused = client.post("/v1/practice", json={"text": CAR, "expected": "351"})
        assert (refused.status_code, refused.json()["code"]) == (422, "not_confirmed")
        assert client.post("/v1/practice", json={"text": CAR, "count": 101}).status_code == 422
