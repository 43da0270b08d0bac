import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from banks import BANK, OIL, PENS, VERDICTS, as_csv, as_xlsx
from serving import running

from wordmath import Solver
from wordmath.server import app, guard
from wordmath.tables.records import Bank


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


@pytest.fixture(scope="module")
def client(solver):
    with running(solver) as url, httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        yield client


def test_solve(client, solver):
    texts = [PENS, "", OIL]
    reply = client.post("/v1/solve", json={"problems": texts})
    assert reply.json() == {"solutions": [found.to_dict() for found in solver.solve_many(texts)]}


def test_check_takes_a_form_or_a_body_and_gives_json_or_a_file(client):
    form = client.post("/v1/check", files={"file": ("题库.xlsx", as_xlsx(a=BANK))}).json()
    assert [solution["verdict"] for solution in form["solutions"]] == VERDICTS
    assert form["summary"] == dict.fromkeys(VERDICTS, 1)
    assert client.post("/v1/check", content=as_csv(BANK, "gb18030")).json() == form
    for kind in ("csv", "xlsx"):
        reply = client.post(f"/v1/check?format={kind}", content=as_csv(BANK))
        assert [r.cells["wordmath_verdict"] for r in Bank(reply.content, "")] == VERDICTS


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("path", "request_", "status", "message"),
    [
        ("solve", {"json": {"problems": [PENS] * 257}}, 413, "256 problems"),
        ("solve", {"json": {"problems": ["x" * 2**20]}}, 413, "1 MiB"),
        ("solve", {"content": iter([b" " * 2**19] * 3), "headers": JSON}, 413, "1 MiB"),
        ("solve", {"json": {"problem": PENS}}, 422, "body.problems"),
        ("solve", {"json": {"problems": [5]}}, 422, "string"),
        ("solve", {"content": b"{", "headers": JSON}, 422, "JSON"),
        ("solve", {"content": b"\xff", "headers": {"Content-Type": "text/plain"}}, 422, "json"),
        ("solve", {"content": b"[" * 100_000, "headers": JSON}, 400, "body"),
        ("check", {"content": b"text,key\n" + b"1,2\n" * 50_001}, 413, "50,000 rows"),
        ("check", {"content": as_csv(row[:2] for row in BANK)}, 422, "named answer"),
        ("check", {"content": b""}, 422, "no rows"),
        ("check", {"files": {"note": (None, "x")}}, 422, "no file"),
        ("check?format=pdf", {"content": as_csv(BANK)}, 422, "format"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_request_gets_its_cause(client, path, request_, status, message):
    reply = client.post(f"/v1/{path}", **request_)
    assert reply.status_code == status
    assert message in reply.json()["detail"]


def test_the_docs_need_no_network(client):
    assert set(client.get("/openapi.json").json()["paths"]) == {
        "/v1/solve",
        "/v1/check",
        "/healthz",
    }
    assert "https://" not in client.get("/docs").text


def test_the_api_key(solver):
    with running(solver, "secret") as url, httpx.Client(base_url=url, trust_env=False) as client:

        def status(path, **headers):
            return client.post(path, json={"problems": []}, headers=headers).status_code

        assert status("/v1/solve") == status("/v1/check") == status("/v1/%73olve") == 401
        assert status("/v1/solve", Authorization="Bearer sécret".encode()) == 401
        assert status("/v1/solve", Authorization="Bearer secret") == 200
        assert status("/v1/solve", **{"X-API-Key": "secret"}) == 200
        assert client.get("/healthz").status_code == client.get("/").status_code == 200


def test_a_full_queue_says_so_and_holds_up_nothing_else(solver, monkeypatch):
    release = threading.Event()

    class Slow:
        def solve_many(self, texts):
            if (texts := list(texts)) != [OIL]:
                release.wait(30)
            return solver.solve_many(texts)

    monkeypatch.setattr(app, "CHECK_PLACES", 2)
    with (
        running(Slow()) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=30) as client,
        ThreadPoolExecutor(3) as pool,
    ):
        replies = [pool.submit(client.post, "/v1/check", content=as_csv(BANK)) for _ in range(3)]
        while not any(reply.done() for reply in replies):
            time.sleep(0.01)
        assert client.get("/healthz").status_code == 200
        assert client.post("/v1/solve", json={"problems": [OIL]}).status_code == 200
        assert sum(reply.done() for reply in replies) == 1
        release.set()
        assert sorted(reply.result().status_code for reply in replies) == [200, 200, 503]
        assert client.post("/v1/check", content=as_csv(BANK)).status_code == 200


def test_a_stalled_upload_loses_its_place(client, monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_SECONDS", 0.1)
    with socket.create_connection((client.base_url.host, client.base_url.port), 10) as stalled:
        stalled.sendall(b"POST /v1/check HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")
        assert b" 408 " in stalled.recv(100)


def test_a_port_in_use_is_named(client, cli, toy_model):
    outcome = cli("serve", "--port", client.base_url.port, "--model", toy_model)
    assert outcome.status == 2
    assert "cannot listen on 127.0.0.1" in outcome.err
