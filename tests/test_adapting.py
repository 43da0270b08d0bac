"""Teaching a model a bank. The model here is tiny, so these test the way and not the gain."""

import csv
import io
import json
import random
from fractions import Fraction
from itertools import product

import pytest
import toy
from stand_in import stand_in

from wordmath import Solver
from wordmath.arithmetic.printing import infix
from wordmath.datasets.twins import fingerprint
from wordmath.solving.folder import load_model
from wordmath.tables.records import Bank, read_records
from wordmath.text.reader import read
from wordmath.training.adapting import samples, tuning
from wordmath.training.adapting.constants import find_constants
from wordmath.training.adapting.report import describe
from wordmath.training.adapting.rows import read_rows
from wordmath.training.adapting.workings import find_workings
from wordmath.training.calibrating import fit
from wordmath.training.packing import pack

PLACES = ("东库", "码头", "车间", "门店", "食堂")
GOODS = ("螺母", "毛巾")


def house_style(each=6):
    """A 托盘 holds 48, and no row says so."""
    chance = random.Random(1)
    for place, goods in product(PLACES, GOODS):
        for _ in range(each):
            a, b = chance.sample(range(5, 47), 2)
            yield {"text": f"{place}{goods}入账{a}托盘，另{b}件，计多少件？", "answer": a * 48 + b}


def rows_of(records, known=()):
    content = "".join(json.dumps(record) + "\n" for record in records).encode()
    rows = read_rows(Bank(content, "bank.jsonl"))
    find_workings(rows, known)
    return rows


def test_a_constant_is_found_from_keys_alone_and_a_wrong_key_is_left_out():
    records = list(house_style())
    records[0]["answer"] += 48 - 1
    wrong, *others = rows_of(records)
    assert wrong.fault
    for row in others:
        assert "48" in infix(row.problem.equation)
        assert not row.fault


def test_chance_makes_no_constant():
    chance = random.Random(2)
    for count, largest in product((1, 2, 3), (12, 100)):
        texts = [
            "有" + "、".join(f"{chance.randint(2, largest)}个" for _ in range(count))
            for _ in range(12)
        ]
        rows = [(read(text), Fraction(chance.randint(2, largest))) for text in texts]
        assert not any(find_constants(rows))


def test_each_row_that_cannot_be_used_has_its_reason():
    pens = "每盒有8支笔，买了6盒，一共多少支？"
    rows = rows_of(
        [
            {"text": pens, "answer": "48支"},
            {"text": pens, "answer": 48, "equation": "8+6"},
            {"text": pens, "equation": "8*6"},
            {"text": pens, "answer": "见解析"},
            {"text": pens, "answer": 7919},
            {"text": "今天天气好吗？", "answer": 1},
            {"text": pens, "answer": 14, "wordmath_verdict": "disagrees"},
        ]
    )
    assert [row.problem.answer for row in rows[:3] if not row.fault] == [48] * 3
    assert rows[1].problem.equation is None
    words = ("cannot be read", "no short expression", "no quantity", "disagrees")
    assert all(word in row.fault for word, row in zip(words, rows[3:], strict=True))


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_the_working_of_a_second_opinion_is_taken_from_a_check(cli, toy_model, tmp_path, kind):
    text = "有11个、13个、17个、19个、23个和29个，算一算。"
    working = "11 * 13 + 17 * 19 - 23 + 29"
    bank = toy.write(tmp_path / "bank.jsonl", [{"text": text, "answer": 472}])
    checked = tmp_path / f"checked.{kind}"
    with stand_in(lambda _: working) as seen:
        asking = "--second-opinion", seen.url, "--second-opinion-model", "helper"
        cli("check", bank, "--output", checked, "--model", toy_model, *asking)
    (row,) = read_rows(read_records(checked))
    assert infix(row.problem.equation) == working


def test_the_confidence_leans_on_its_prior_where_there_is_little_data():
    def bias(count):
        return fit([{"bias": 1.0}] * count, [False] * count, {"bias": 2.0}, 20.0)["bias"]

    assert bias(4) > 1.8
    assert bias(4000) < -2


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_samples_are_apart(language):
    validation = {fingerprint(problem.text) for problem in samples.validation(language)}
    assert len(validation) > 200
    assert validation.isdisjoint(fingerprint(p.text) for p in samples.rehearsal(language))
    assert sum(path.stat().st_size for path in samples.FOLDER.iterdir()) < 400_000


def test_a_bank_becomes_a_model(cli, toy_run, toy_file, tmp_path, monkeypatch):
    for name in ("rehearsal", "validation"):
        few = getattr(samples, name)("zh")[:12]
        monkeypatch.setattr(samples, name, lambda _, few=few: few)
    monkeypatch.setattr(tuning, "_MAX_REPEATS", 1)
    pack([str(toy_run)] * 2, str(toy_file), start := tmp_path / "start")
    records = [*house_style(), {"text": "Ann has 3 figs and buys 5. How many?", "answer": 8}]
    table = io.StringIO()
    csv.writer(table).writerows([("题目", "答案"), *(row.values() for row in records)])
    (bank := tmp_path / "bank.csv").write_bytes(table.getvalue().encode("utf-8-sig"))
    output = tmp_path / "mine"

    done = cli("adapt", bank, "--output", output, "--model", start)

    assert done.status == 0, done.err
    assert "line 62 (id 61): it is not in Chinese" in done.out
    report, model = json.loads((output / "adaptation.json").read_text()), load_model(output)
    assert report["new_constants"].count("48") == 1
    assert report["validation"]["total"] == 12
    held_out = {records[row["line"] - 2]["text"] for row in report["held_out_rows"]}
    assert report["held_out"]["total"] == len(held_out) == 12
    assert model.seen().twins.isdisjoint(map(fingerprint, held_out))
    assert fingerprint(samples.rehearsal("zh")[0].text) in model.seen().twins
    assert model.seen().twins.isdisjoint(fingerprint(p.text) for p in samples.validation("zh"))
    assert len(model.engine.members) == 2
    assert "入账" in "".join(model.engine.featurizer.vocabulary.words)
    assert model.calibration != load_model(start).calibration
    assert not list(output.glob("tmp*")) + list(output.glob(".*"))
    chinese, english = Solver.load(output).solve_many([records[0]["text"], records[-1]["text"]])
    assert chinese.source == "model"
    assert english == Solver.load().solve(records[-1]["text"])
    again = cli("adapt", bank, "--output", output, "--model", start)
    assert (again.status, "is not empty" in again.err) == (2, True)


@pytest.mark.parametrize(
    ("right_after", "p", "said"),
    [(30, 1.0, "did not help"), (32, 0.5, "may be chance"), (45, 0.001, "It helped")],
)
def test_the_report_says_whether_it_helped(right_after, p, said):
    def scores(after):
        counts = [{"right": right, "solved": 9, "solved_wrongly": 1} for right in (30, after)]
        return {"total": 60, "before": counts[0], "after": counts[1], "p": p}

    report = {"rows": 0, "trained_rows": 0, "held_out_rows": [], "unused": [], "new_words": 0}
    report |= {"new_constants": [], "helped": right_after > 30, "trained_on": scores(30)}
    told = describe(report | {"held_out": scores(right_after), "validation": scores(10)}, "mine")
    assert said in told
    assert ("--model mine" in told) == (right_after > 30)
    assert ("worse at other problems" in told) == (p < 0.05)


def test_a_bank_with_too_few_usable_rows_leaves_nothing_behind(cli, toy_model, tmp_path):
    bank = toy.write(tmp_path / "bank.jsonl", [row | {"answer": "略"} for row in house_style(2)])
    done = cli("adapt", bank, "--output", tmp_path / "mine", "--model", toy_model)
    assert done.status == 2
    assert "20 cannot be used because its key cannot be read" in done.err
    assert list(tmp_path.iterdir()) == [bank]
