"""Checking banks over HTTP."""

import json
import multiprocessing
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from banks import BANK, OIL, PENS, VERDICTS, as_csv, as_xlsx
from serving import HeldSolver, client_of, wait_until

from wordmath import Solver
from wordmath.banks import judging
from wordmath.server import downloads, jobs, limits
from wordmath.server.workers import Workers
from wordmath.tables.records import Bank

CSV = as_csv(BANK)


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


@pytest.fixture(scope="module")
def client(solver):
    with client_of(solver) as client:
        yield client


@pytest.fixture
def held(solver, monkeypatch):
    """It is asked one row at a time."""
    monkeypatch.setattr(judging, "CHUNK", 1)
    return HeldSolver(solver, passes=[["1+1"]])


def start(client, content=CSV, **request):
    reply = client.post("/v1/jobs", content=content, **request)
    assert reply.status_code == 202, reply.text
    return f"/v1/jobs/{reply.json()['id']}"


def ended(client, job):
    wait_until(lambda: client.get(job).json()["state"] not in ("queued", "running"))
    return job


def test_check_takes_a_form_or_a_body_and_gives_json_or_a_file(client):
    form = client.post("/v1/check", files={"file": ("题库.xlsx", as_xlsx(a=BANK))}).json()
    assert [solution["verdict"] for solution in form["solutions"]] == VERDICTS
    assert form["summary"] == dict.fromkeys(VERDICTS, 1)
    assert client.post("/v1/check", content=as_csv(BANK, "gb18030")).json() == form
    for kind in ("csv", "xlsx"):
        reply = client.post("/v1/check", files={"file": CSV}, data={"format": kind})
        assert [r.cells["wordmath_verdict"] for r in Bank(reply.content, "")] == VERDICTS
        assert json.loads(reply.headers["X-Wordmath-Summary"]) == form["summary"]


@pytest.mark.parametrize("route", ["check", "jobs"])
@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({"content": b"text,key\n" + b"1,2\n" * 50_001}, 413, "too_large"),
        ({"content": as_csv(row[:2] for row in BANK)}, 422, "no_answer_column"),
        ({"content": b""}, 422, "empty"),
        ({"content": b"%PDF-1.7"}, 422, "unsupported_format"),
        ({"files": {"note": (None, "x")}}, 422, "no_file"),
        ({"files": {"file": CSV}, "data": {"column": "x"}}, 422, "unknown_field"),
        ({"content": CSV, "params": {"format": "pdf"}}, 422, "invalid_request"),
        ({"content": CSV, "params": {"per_sheet": "["}}, 422, "invalid_request"),
    ],
    ids=lambda value: str(value)[:18],
)
def test_a_bad_bank_is_refused_at_once(client, route, request_, status, code):
    reply = client.post(f"/v1/{route}", **request_)
    assert (reply.status_code, reply.json()["code"]) == (status, code)


def test_a_reply_is_never_a_thousand_times_its_request(client, monkeypatch):
    names = ",".join(f"{'n' * 95}{number}" for number in range(990))
    wide = f"text,key,{names}\n".encode() + b"?,2\n" * 1100
    for kind in ("json", "csv"):
        reply = client.post(f"/v1/check?format={kind}", content=wide)
        assert len(reply.content) < 100 * len(wide)
    monkeypatch.setattr(downloads, "MAX_GROWTH", 10)
    reply = client.post("/v1/check", content=b"text,key\n" + b"?,2\n" * 500)
    assert (reply.status_code, reply.json()["code"]) == (413, "output_too_large")


def test_a_preview_shows_what_was_chosen_and_what_must_be(client):
    doubtful = [["题目", "答案", "key"], [PENS, "48", "B7"]]
    book = as_xlsx(甲=BANK, 说明=[["请勿外传"]] * 2, 乙=doubtful)
    first, note, last = client.post("/v1/preview", content=book).json()["sheets"]
    assert (first["columns"], first["rows"], first["size"]) == (BANK[0], BANK[1:], 4)
    assert (first["text_column"], first["answer_column"], first["error"]) == ("题目", "答案", None)
    assert [sheet["is_chosen"] for sheet in (first, note, last)] == [True, False, True]
    assert set(last["error"]["context"]["candidates"]) == {"答案", "key"}
    per_sheet = json.dumps({"乙": {"answer_column": "答案"}})
    job = ended(client, start(client, book, params={"per_sheet": per_sheet}))
    assert client.get(job).json()["summary"]["agrees"] == 2


@pytest.mark.parametrize(
    ("content", "kind"), [(CSV, "csv"), (as_xlsx(a=BANK), "xlsx")], ids=["csv", "xlsx"]
)
def test_a_review_from_start_to_file(client, content, kind):
    job = ended(client, start(client, content))
    status = client.get(job).json()
    assert [status[name] for name in ("state", "done", "total", "format")] == ["done", 4, 4, kind]

    def rows(**options):
        return client.get(f"{job}/rows", params=options).json()

    assert [row["index"] for row in rows()["rows"]] == [1, 2, 3, 0]
    page = rows(verdict=["agrees", "disagrees"], offset=0, limit=1)
    (row,) = page["rows"]
    assert (page["total"], row["text"], row["key"], row["our_key"]) == (2, OIL, "36", "37.5")
    assert row["line"] == 3

    def decide(keys):
        return client.patch(f"{job}/decisions", json={"keys": keys})

    assert decide({0: "1", 4: "1"}).json()["code"] == "unknown_row"
    decide({1: "37.5", 2: "3", 3: "x"})
    status = decide({3: None}).json()
    assert (status["decided"], status["changed"], rows()["first_undecided"]) == (2, 1, 2)
    bank = Bank(client.get(f"{job}/file").content, "")
    assert bank.own_format == kind
    found = [(record.answer, record.cells.get("wordmath_old_key") or None) for record in bank]
    assert found == [("48支", None), ("37.5", "36"), ("3", None), ("略", None)]
    assert client.delete(job).status_code == 200
    assert client.get(job).json()["code"] == "job_not_found"


def test_openapi_describes_jobs_as_they_are(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    job = ended(client, start(client))
    rows = client.get(f"{job}/rows").json()
    replies = {
        "JobStatus": client.get(job).json(),
        "Rows": rows,
        "Row": rows["rows"][0],
        "CheckedSolution": rows["rows"][0]["solution"],
        "SheetPreview": client.post("/v1/preview", content=CSV).json()["sheets"][0],
    }
    for name, reply in replies.items():
        assert set(reply) == set(schemas[name]["properties"])


def test_a_cancelled_job_does_no_more_work(held):
    with client_of(held) as client:
        running, queued = start(client), start(client)
        wait_until(lambda: held.batches)
        assert [client.get(job).json()["state"] for job in (running, queued)] == [
            "running",
            "queued",
        ]
        assert client.get(f"{running}/rows").json()["code"] == "job_not_done"
        for job in (running, queued):
            assert client.delete(job).json()["state"] == "cancelled"
        held.release.set()
        ended(client, start(client, b"text,key\n1+1,2"))
        assert held.batches == [[PENS], ["1+1"]]
        assert client.get(running).json()["state"] == "cancelled"


def test_a_check_is_cancelled_when_its_client_leaves(held, monkeypatch):
    removed, remove = [], jobs.Jobs.remove
    monkeypatch.setattr(jobs.Jobs, "remove", lambda *own: removed.append(remove(*own)))
    with client_of(held) as client:
        with socket.create_connection((client.base_url.host, client.base_url.port), 10) as leaving:
            head = b"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
            leaving.sendall(head % len(CSV) + CSV)
            wait_until(lambda: held.batches)
        wait_until(lambda: removed)
        held.release.set()
        ended(client, start(client, b"text,key\n1+1,2"))
        assert held.batches == [[PENS], ["1+1"]]


def test_a_full_queue_says_so_and_holds_up_nothing_else(held, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_ACTIVE", 2)
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 1)  # waiting for the check is no upload
    with client_of(held) as client, ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(client.post, "/v1/check", content=CSV)
        wait_until(lambda: held.batches)
        start(client)
        assert client.post("/v1/jobs", content=CSV).json()["code"] == "queue_full"
        assert client.post("/v1/solve", json={"problems": ["1+1"]}).status_code == 200
        with pytest.raises(TimeoutError):
            waiting.result(1)
        held.release.set()
        assert waiting.result().status_code == 200


def test_jobs_are_bounded_in_number_and_age_but_no_decision_makes_room(solver, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_KEPT", 2)
    with client_of(solver) as client:
        decided = ended(client, start(client))
        client.patch(f"{decided}/decisions", json={"keys": {0: "1"}})
        spare = ended(client, start(client))
        newest = ended(client, start(client))
        assert [client.get(job).status_code for job in (decided, spare)] == [200, 404]
        client.patch(f"{newest}/decisions", json={"keys": {0: "1"}})
        assert client.post("/v1/jobs", content=CSV).json()["code"] == "too_many_jobs"
        monkeypatch.setattr(jobs, "MAX_IDLE_SECONDS", 0)
        assert client.get(decided).status_code == 404


def test_a_job_that_fails_says_so(client, monkeypatch):
    monkeypatch.setattr(jobs, "judge", None)
    status = client.get(ended(client, start(client))).json()
    assert (status["state"], status["error"]["code"]) == ("failed", "internal")


def test_with_several_workers_jobs_work_and_a_killed_worker_is_replaced(toy_model, solver):
    others = set(multiprocessing.active_children())
    with client_of(Workers(partial(Solver.load, toy_model, min_confidence=0), 2)) as client:
        job = ended(client, start(client))
        assert client.get(job).json()["summary"] == dict.fromkeys(VERDICTS, 1)
        worker, _ = set(multiprocessing.active_children()) - others
        worker.kill()
        worker.join()
        reply = client.post("/v1/solve", json={"problems": [OIL]})
        assert reply.json()["solutions"] == [solver.solve(OIL).to_dict()]
    assert set(multiprocessing.active_children()) <= others
