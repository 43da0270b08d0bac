import json
import random
import re
import time
from pathlib import Path

import pytest
from proposing import Told
from serving import client_of

from wordmath import Solver, WordmathError, mark

CAR = "一辆汽车3小时行210千米，照这样的速度，5小时行多少千米？"
SURE, UNSURE = Told("210/3*5"), Told({"210*3/5": 0.4, "210/3*5": 0.3})


def _cases():
    for line in (Path(__file__).parent / "cases/workings.txt").read_text("utf-8").splitlines():
        if " => " in line:
            (text, key), solver = line.split(" => "), Solver.load()
        elif line.startswith("= "):
            solver = Told(*line[2:].split("; "))
        elif match := re.fullmatch(r"([a-z_]+) ?(\d*): (.*)", line):
            label, number, work = match.groups()
            wanted = label, int(number) if number else None
            yield pytest.param(text, key, solver, work.replace(" | ", "\n"), wanted, id=work[:30])


@pytest.mark.parametrize(("text", "key", "solver", "work", "wanted"), list(_cases()))
def test_the_verdict_and_the_first_wrong_line(text, key, solver, work, wanted):
    for expected in key, None:
        marking = mark(text, work, expected, solver=solver)
        assert (marking.mistake or marking.verdict, marking.first_wrong_line) == wanted


@pytest.mark.parametrize(
    ("work", "verdicts"),
    [
        ("210÷3=70\n70×5=350\n答：350千米。", "right right right"),
        ("210÷3=80\n80×5=400\n答：400千米。", "slip follows follows"),
        ("210÷3=70\n5-3=2\n70×2=140", "right right right"),
        ("210÷3=80\n80×5=350", "slip slip"),
        ("210÷3=80\n70×5=350", "slip right"),
        ("210×3=630\n630×5=3150\n答：3150千米。", "off_track follows follows"),
        ("210÷3×5\n=60×5\n=300", "right slip follows"),
        ("设行x千米\nx÷5=210÷3\nx÷5=60\nx=60×5\nx=300", "right right slip follows follows"),
        ("先求速度\n\n210÷3=70\n70×5=350\n答：530千米。", "unread right right slip"),
    ],
)
def test_a_slip_is_blamed_once(work, verdicts):
    assert [line.verdict for line in mark(CAR, work, solver=SURE).lines] == verdicts.split()


def test_an_unsure_problem_has_its_arithmetic_marked_but_not_its_method():
    assert mark(CAR, "210÷3=80\n80×5=400", solver=UNSURE).mistake == "calculation"
    for work in "210+3=213", "210÷3=70", "210÷3×5=350", "210×3÷5=126":
        marking = mark(CAR, work, solver=UNSURE)
        assert (marking.verdict, marking.reason_code) == ("unsure", "not_solved")
        assert marking.lines[0].verdict == "right"


@pytest.mark.parametrize("solver", [UNSURE, Told("210+3")], ids=["a runner-up", "no candidate"])
@pytest.mark.parametrize("key", [350, "350千米", 350.0, "三百五十"])
def test_the_expected_answer_settles_it(solver, key):
    assert mark(CAR, "210÷3=70\n70×5=350", key, solver=solver).verdict == "right"
    assert mark(CAR, "210÷3=70", key, solver=solver).mistake == "step_missing"
    wrong = mark(CAR, "210×3=630\n630×5=3150", key, solver=solver)
    assert (wrong.mistake, wrong.first_wrong_line) == ("wrong_operation", 1)


def test_a_key_to_the_first_part_leaves_the_second_to_us():
    text, work = "长方形长8厘米，宽5厘米。周长是多少厘米？面积是多少平方厘米？", "(8+5)×2=26\n8-5=3"
    assert mark(text, work, 26, solver=Told("(8+5)*2", "8*5")).first_wrong_line == 2
    assert mark(text, work, 26, solver=Told("(8+5)*2", {"8*5": 0.3})).verdict == "unsure"


def test_a_right_answer_by_chance_is_wrong():
    text = "Al has 2 pens and buys 2 more. How many pens does he have now?"
    assert mark(text, "2 + 2 = 4", 4).verdict == "right"
    assert mark(text, "2 × 2 = 4", 4).mistake == "wrong_operation"


def test_a_pupil_who_agrees_with_a_likely_rival_is_not_called_wrong():
    solver = Told({"210*3/5": 0.85, "210/3*5": 0.1})
    assert mark(CAR, "210÷3×5=350", solver=solver).reason_code == "other_reading"


def test_the_message_is_in_the_problems_language_and_keeps_the_answer_back():
    assert mark(CAR, "210÷3=80", solver=SURE).message == "这一步算错了，再算一遍。"
    assert mark("12 * 4 = ?", "12 * 4 = 46").message.startswith("The arithmetic slips")


def test_bad_input_has_a_message():
    with pytest.raises(WordmathError, match="expected answer cannot be read"):
        mark(CAR, "350", "many", solver=SURE)
    with pytest.raises(WordmathError, match="must be text"):
        mark(CAR, ["210÷3=70"], solver=SURE)
    assert mark(CAR, "", solver=SURE).reason_code == "no_answer_read"
    assert mark("", "1+1=2").reason_code == "not_solved"


def test_any_scribble_is_marked_without_an_error():
    pieces = [*"0123xy+-×÷/=≈()（）%:^. \n", "210", "5", "350", "……", "千米", "答：", "π", "r"]
    rng = random.Random(1)
    for _ in range(400):
        work = "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        marking = mark(CAR, work, solver=SURE)
        assert len(marking.lines) == len([line for line in work.splitlines() if line.strip()])
        assert marking.verdict != "right" or "350" in work


def test_a_working_that_doubles_on_every_line_stays_quick():
    work = "\n".join(f"{5 * 2**n}+{5 * 2**n}+3-3={10 * 2**n}" for n in range(60))
    started = time.process_time()
    assert mark(CAR, work, solver=SURE).verdict == "wrong"
    assert time.process_time() - started < 5


def test_the_command(cli):
    def run(work, *more):
        return cli("mark", CAR, "--work", work, "--expected", "350", *more)

    assert run("210÷3×5=350").status == 0
    wrong = run("210÷3=80\n80×5=400", "--json")
    assert wrong.status == 1
    assert json.loads(wrong.out)["lines"][1] == {"text": "80×5=400", "verdict": "follows"}
    shown = run("210÷3=80\n好\x1b[2J").out
    assert "wrong (calculation in line 1)" in shown and "\x1b" not in shown


def test_the_route():
    with client_of(SURE) as client:
        body = {"text": CAR, "work": "210÷3=80", "expected": 350}
        assert client.post("/v1/mark", json=body).json() == mark(**body, solver=SURE).to_dict()
        assert client.post("/v1/mark", json={"text": CAR}).status_code == 422
        long = client.post("/v1/mark", json=body | {"work": "1" * 5000})
        assert (long.status_code, long.json()["code"]) == (422, "working_too_long")
        assert "/v1/mark" in client.get("/openapi.json").json()["paths"]
