"""The second opinion from end to end, and each way in which an endpoint can fail."""

import json
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace

import pytest
from proposing import candidate_for
from serving import connect
from stand_in import completion, stand_in

import wordmath
from wordmath import Solver
from wordmath.proposers.remote import endpoint
from wordmath.solving import solver as solver_module

KEY = "sk-the-secret-of-this-test"


def pens(boxes):
    """We are sure of it for 10 boxes, and else doubt between two answers."""
    return f"Ann  has {boxes} boxes of 26 pens and loses 15 pens.\nHow many pens are left?"


def right(text):
    return f"Expression: {text.split()[2]} * 26 - 15" if "pens" in text else "OK"


@pytest.fixture(autouse=True)
def known_candidates(monkeypatch, tmp_path):
    """No test here may depend on what the bundled weights think."""

    def ask_model(engine, calibration, questions):
        return [question.reading.fault or candidates(question) for question in questions]

    def candidates(question):
        boxes = question.reading.operands[0].amount
        own = {f"{boxes} * 26": 0.5, f"{boxes} * 26 - 15": 0.3}
        own = {"10 * 26 - 15": 0.99} if boxes == 10 else own
        return [replace(candidate_for(question, e, p), votes=(p,)) for e, p in own.items()]

    monkeypatch.setattr(solver_module, "ask_model", ask_model)
    monkeypatch.setattr("wordmath.solving.lineup.Lineup.is_own", lambda *_: True)
    monkeypatch.setenv("WORDMATH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WORDMATH_SECOND_OPINION_KEY", KEY)


def asking(url):
    return "--second-opinion", url, "--second-opinion-model", "helper"


def solver_for(seen, **options):
    options = {f"second_opinion_{name}": value for name, value in options.items()}
    return Solver.load(second_opinion=seen.url, second_opinion_model="helper", **options)


@pytest.fixture
def run_bank(cli, tmp_path):
    def run(url, rows, *more, command="solve"):
        """`rows` has each row's boxes and key."""
        bank, output = tmp_path / "bank.jsonl", tmp_path / "out.jsonl"
        lines = [json.dumps({"text": pens(boxes), "answer": key}) for boxes, key in rows.items()]
        bank.write_text("\n".join(lines))
        output.unlink(missing_ok=True)
        source = ["--input", bank] if command == "solve" else [bank]
        done = cli(command, *source, "--output", output, *asking(url), *more)
        written = output.read_text() if output.exists() else ""
        done.rows = [json.loads(line) for line in written.splitlines()]
        assert KEY not in done.out + done.err + written
        return done

    return run


def test_only_open_problems_are_sent_as_they_were_typed():
    with stand_in(right) as seen:
        texts = [pens(10), pens(18), "", "No numbers here?", pens(18)]
        sure, helped, *refused, again = solver_for(seen).solve_many(texts)
    assert [request.text for request in seen.requests] == [pens(18)]
    assert seen.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert (sure.status, sure.source) == ("solved", "model")
    assert (helped.status, helped.answer, helped.source) == ("solved", 453, "second_opinion")
    assert helped.steps[0].operands[0].words.startswith("Ann has 18 boxes")
    assert again == helped
    assert {solution.status for solution in refused} == {"refused"}


def test_check_sends_open_rows_without_their_keys(run_bank):
    def reply(text):
        return "Expression: 21 * 26 + 15" if " 21 " in text else right(text)

    rows = {10: 245, 17: 17 * 26, 18: 77177, 21: 21 * 26 + 15, 22: "see the back"}
    with stand_in(reply) as seen:
        done = run_bank(seen.url, rows, command="check")
    assert sorted(request.text for request in seen.requests) == [pens(18), pens(21)]
    assert "77177" not in str([request.body for request in seen.requests])
    verdicts = [row["verdict"] for row in done.rows]
    assert verdicts == ["agrees", "agrees", "disagrees", "agrees", "unreadable"]
    assert (done.rows[3]["status"], done.rows[3]["source"]) == ("solved", "second_opinion")
    assert "second opinion: 2 requests, 20 tokens" in done.err


def test_an_answer_with_one_source_condemns_no_key():
    with stand_in(lambda _: "18 + 26 + 15") as seen:
        checked = wordmath.check(pens(18), 77177, solver=solver_for(seen))
    assert (checked.verdict, checked.answer, checked.source) == ("unsure", 59, "second_opinion")


def test_the_limit_caps_requests_and_a_rerun_pays_nothing(run_bank, tmp_path):
    rows = dict.fromkeys(range(17, 22), 0)
    with stand_in(lambda text: f"{KEY}\n{right(text)}") as seen:
        capped = run_bank(seen.url, rows, "--second-opinion-limit", 2)
        assert [row["status"] for row in capped.rows] == ["solved"] * 2 + ["unsure"] * 3
        assert "3 not sent (past the limit)" in capped.err
        whole = run_bank(seen.url, rows)
        again = run_bank(seen.url, rows)
        assert len(seen.requests) == 5
        assert again.rows == whole.rows
        assert "0 requests, 0 tokens, 5 from the cache" in again.err
        stored = list((tmp_path / "cache").rglob("*.json"))
        assert not any(KEY in path.read_text() for path in stored)
        stored[0].write_text("[damaged")
        assert run_bank(seen.url, rows).rows == whole.rows
        run_bank(seen.url, rows, "--second-opinion-model", "another")
        assert len(seen.requests) == 11


def test_requests_run_side_by_side_within_their_limit():
    together, running, most = threading.Barrier(3, timeout=20), [], []

    def reply(text):
        running.append(text)
        most.append(len(running))
        if text != pens(17):  # the first goes alone
            together.wait()
        running.remove(text)
        return right(text)

    with stand_in(reply) as seen:
        solutions = solver_for(seen, parallel=3).solve_many(map(pens, range(17, 24)))
    assert {solution.status for solution in solutions} == {"solved"}
    assert max(most) == 3


def drip(handler):
    handler.send(200, b" ", **{"Content-Length": 100})
    with pytest.raises(OSError):
        for _ in range(99):
            time.sleep(0.1)
            handler.wfile.write(b" ")


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        (401, "1 unauthorized"),
        (400, "1 rejected"),
        (429, "1 rate-limited"),
        (500, "1 server errors"),
        (None, "1 got no connection"),
        (drip, "1 timed out"),
        (b"<html>", "1 not in the protocol"),
        (b" " * 2**21, "1 not in the protocol"),
        ({"choices": []}, "1 not in the protocol"),
        (completion(18), "1 not in the protocol"),
        (completion(None), "1 replies with no usable"),
        ("", "1 replies with no usable"),
        (completion("Expression: 18 * 26", "length"), "1 replies cut off"),
        ("<think>Expression: 18 * 26", "1 replies with no usable"),
        ("468", "1 replies with no usable"),
        ("Bananas \x1b[2J are yellow.", "1 replies with no usable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_loses_no_row_and_solves_none(run_bank, failure, said):
    timeout = 0.5 if failure is drip else 60
    with stand_in(lambda text: failure if text == pens(18) else right(text)) as seen:
        done = run_bank(seen.url, {18: 0, 19: 0}, "--second-opinion-timeout", timeout)
    assert done.status == 0
    assert [(row["status"], row["source"]) for row in done.rows] == [
        ("unsure", "model"),
        ("solved", "second_opinion"),
    ]
    assert said in done.err


def test_a_silent_endpoint_times_out(monkeypatch):
    monkeypatch.setattr("wordmath.proposers.remote.client.RETRIES", 0)
    with stand_in(lambda _: time.sleep(1)) as seen:
        solver = solver_for(seen, timeout=0.2)
        assert solver.solve(pens(18)).status == "unsure"
    assert solver.endpoint.tally["timed_out"] == 1


def test_a_rate_limit_is_retried_and_a_failure_is_not_cached():
    replies = iter([429, 429, 429, 429, right(pens(18))])
    with stand_in(lambda _: next(replies)) as seen:
        solver = solver_for(seen)
        assert [solver.solve(pens(18)).status for _ in range(2)] == ["unsure", "solved"]


def test_an_endpoint_that_keeps_failing_gets_a_pause(monkeypatch):
    with stand_in(lambda text: right(text) if text == pens(17) else 401) as seen:
        solver = solver_for(seen, parallel=1)
        assert len(solver.solve_many(map(pens, range(17, 47)))) == 30
        assert len(seen.requests) == 1 + endpoint.FAILURES_BEFORE_PAUSE
        assert "17 not sent (the endpoint kept failing)" in str(solver.endpoint.tally)
        monkeypatch.setattr(endpoint, "PAUSE_SECONDS", 0)
        seen.reply = right
        assert solver.solve(pens(46)).status == "solved"


def test_a_model_that_rejects_our_sampling_is_asked_without():
    with stand_in(None) as seen:
        seen.reply = lambda text: 400 if "temperature" in seen.requests[-1].body else right(text)
        solutions = solver_for(seen).solve_many([pens(18), pens(19)])
    assert {solution.status for solution in solutions} == {"solved"}
    assert len(seen.requests) == 3


@pytest.mark.parametrize(
    ("listing", "reply", "said"),
    [
        (401, 401, "WORDMATH_SECOND_OPINION_KEY"),
        (200, 401, "WORDMATH_SECOND_OPINION_KEY"),
        (404, 404, "/v1"),
        (200, 404, "'helper'"),
        (200, lambda own: own.send(200, b"<p>", **{"Content-Type": "text/html"}), "/v1"),
    ],
)
def test_a_wrong_key_or_url_is_said_once(run_bank, tmp_path, listing, reply, said):
    with stand_in(lambda _: reply, listing) as seen:
        done = run_bank(seen.url, dict.fromkeys(range(17, 30), 0))
    assert (done.status, done.rows, done.err.count("\n")) == (2, [], 1)
    assert said in done.err
    assert len(seen.requests) <= 2
    assert [path.name for path in tmp_path.iterdir()] == ["bank.jsonl"]


def test_a_dead_endpoint_is_said_at_the_start(cli, monkeypatch):
    monkeypatch.setattr("wordmath.proposers.remote.client.RETRIES", 0)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and nobody listens
        done = cli("solve", pens(10), *asking(f"http://127.0.0.1:{ours.getsockname()[1]}/v1"))
    assert (done.status, done.out) == (2, "")
    assert "cannot be reached" in done.err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--second-opinion", "URL"], "--second-opinion-model"),
        (["--second-opinion-model", "helper"], "--second-opinion URL"),
        (asking("not a url"), "must be like"),
        (asking("WITH_PASSWORD"), "no user, password"),
        ([*asking("URL"), "--second-opinion-limit", "-1"], "0 or more"),
        ([*asking("URL"), "--second-opinion-timeout", "nan"], "timeout"),
        ([*asking("URL"), "--second-opinion-parallel", "0"], "at once"),
    ],
)
def test_bad_options_send_nothing(cli, options, said):
    with stand_in(right) as seen:
        urls = {"URL": seen.url, "WITH_PASSWORD": seen.url.replace("//", f"//ann:{KEY}@")}
        done = cli("solve", pens(18), *(urls.get(option, option) for option in options))
    assert (done.status, seen.knocks, seen.requests) == (2, [], [])
    assert said in done.err
    assert KEY not in done.err


def test_no_other_variable_sends_anything_anywhere(monkeypatch):
    with stand_in(right) as seen, stand_in(right) as elsewhere:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"):
            monkeypatch.setenv(f"OPENAI_{name}", "ambient")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Key: ambient")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in ("WORDMATH_SECOND_OPINION_KEY", "NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        solver = solver_for(seen)
        assert solver.solve(pens(18)).status == "solved"
        moved = f"{elsewhere.url}/chat/completions"
        seen.reply = lambda _: lambda own: own.send(307, b"", Location=moved)
        assert solver.solve(pens(19)).status == "unsure"
    assert not elsewhere.requests + elsewhere.knocks
    for headers in [*seen.knocks, *(request.headers for request in seen.requests)]:
        assert "ambient" not in str(headers)
        assert "authorization" not in str(headers).lower()


def test_evaluate_measures_the_confidence(cli, tmp_path):
    data = tmp_path / "data.jsonl"
    rows = [{"text": pens(n), "answer": n * 26 - 15 * (n != 20)} for n in (10, 17, 18, 19, 20)]
    data.write_text("\n".join(map(json.dumps, rows)))
    with stand_in(right) as seen:
        result = json.loads(
            cli("evaluate", "en", "--dataset", data, "--json", *asking(seen.url)).out
        )
        told = cli("evaluate", "en", "--dataset", data, *asking(seen.url)).out
    solved = result["second_opinion"]["solved"]
    assert (solved["correct"], solved["total"], solved["mean_confidence"]) == (3, 4, 94.5)
    assert result["second_opinion"]["requests"] == 4
    assert "second opinion, solved" in told


def test_a_server_has_one_limit_and_its_clients_cannot_choose_the_url(toy_model):
    texts = [f"有{n}支笔，用去一些，又买来15支，共26支，用去多少支？" for n in range(17, 21)]
    with stand_in(lambda _: "15 + 26") as seen:
        options = ["--port", "0", "--workers", "2", "--model", toy_model, "--min-confidence", "1"]
        command = [sys.executable, "-m", "wordmath", "serve", *options, *asking(seen.url)]
        with subprocess.Popen(
            [*command, "--second-opinion-limit", "2"], stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                with connect(server.stderr.readline().split()[-1]) as client:
                    replies = [client.post("/v1/solve", json={"problems": [t]}) for t in texts]
                    chosen = {"problems": texts, "second_opinion": seen.url}
                    assert client.post("/v1/solve", json=chosen).is_client_error
            finally:
                server.terminate()
            assert "second opinion: 2 requests" in server.stderr.read()
    sources = [reply.json()["solutions"][0]["source"] for reply in replies]
    assert sources == ["second_opinion"] * 2 + ["model"] * 2
