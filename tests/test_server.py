"""Solving over HTTP, and what all routes share."""

import mimetypes
import socket
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from banks import BANK, OIL, PENS, as_csv
from serving import HeldSolver, client_of, wait_until

from wordmath import Solver
from wordmath.server import batching, limits, listening

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


@pytest.fixture(scope="module")
def client(solver):
    with pytest.MonkeyPatch.context() as patch:  # as the registry of some Windows machines has it
        mimetypes.init()
        patch.setitem(mimetypes.types_map, ".js", "text/plain")
        with client_of(solver) as client:
            yield client


def solve(client, *problems, **options):
    return client.post("/v1/solve", json={"problems": problems, **options})


def test_solve(client, solver):
    texts = [PENS, "", OIL]
    solutions = [solution.to_dict() for solution in solver.solve_many(texts)]
    assert solve(client, *texts).json() == {"solutions": solutions}


def test_problems_may_have_ids(client):
    reply = solve(client, {"id": "题1", "text": PENS}, OIL, {"id": 7, "text": ""})
    found = [(solution["id"], solution["answer"]) for solution in reply.json()["solutions"]]
    assert found == [("题1", "48"), (None, "75/2"), (7, None)]


def test_half_a_surrogate_pair_spoils_nothing(client):
    body = b'{"problems": ["\\ud83d 1+1", {"id": 1, "text": "\\ud83d"}]}'
    assert len(client.post("/v1/solve", content=body, headers=JSON).json()["solutions"]) == 2


def test_min_confidence_holds_for_its_request_alone(client):
    def status(**options):
        return solve(client, OIL, **options).json()["solutions"][0]["status"]

    assert [status(min_confidence=1), status()] == ["unsure", "solved"]
    checked = client.post("/v1/check?min_confidence=1", content=as_csv(BANK)).json()
    assert checked["solutions"][1]["status"] == "unsure"


@pytest.mark.parametrize(
    ("path", "request_", "status", "code", "message"),
    [
        ("solve", {"json": {"problems": [PENS] * 257}}, 413, "too_large", "256 problems"),
        ("solve", {"json": {"problems": ["x" * 2**20]}}, 413, "body_too_large", "1 MiB"),
        ("solve", {"content": iter([b" " * 2**19] * 3)}, 413, "body_too_large", "1 MiB"),
        ("solve", {"json": {"problem": PENS}}, 422, "unknown_field", "body.problems"),
        ("solve", {"json": {"problems": [], "model": "en"}}, 422, "unknown_field", "body.model"),
        ("solve", {"json": {"problems": [{"text": "", "key": 1}]}}, 422, "unknown_field", "0.key"),
        ("solve?min_confidence=1", {"json": {"problems": []}}, 422, "unknown_field", "query.min"),
        ("solve", {"json": {"problems": [], "min_confidence": 2}}, 422, "invalid_request", "min_"),
        ("solve", {"json": {"problems": [5]}}, 422, "invalid_request", "string"),
        ("solve", {"content": b"{", "headers": JSON}, 422, "invalid_request", "JSON"),
        ("solve", {"data": {"a": "b"}}, 422, "invalid_request", "application/json"),
        ("solve", {"content": b"[" * 100_000, "headers": JSON}, 400, "bad_request", "body"),
        ("check?column=a", {"content": as_csv(BANK)}, 422, "unknown_field", "query.column"),
        ("nothing", {}, 404, "not_found", "Not Found"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_request_gets_its_cause(client, path, request_, status, code, message):
    reply = client.post(f"/v1/{path}", **request_)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert message in reply.json()["detail"]


def test_openapi_has_every_key_of_a_solution_and_the_docs_need_no_network(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]

    def keys(name):
        return set(schemas[name]["properties"])

    solution = solve(client, OIL).json()["solutions"][0]
    assert set(solution) == keys("Solution") == set(schemas["Solution"]["required"])
    assert set(solution["parts"][0]) == keys("Part")
    assert set(solution["steps"][0]) == keys("Step")
    assert schemas["Part"]["properties"]["answer"]["type"] == "string"
    assert "https://" not in client.get("/docs").text


def test_healthz_names_the_models(client):
    assert client.get("/healthz").json()["models"] == ["c-mwp", "en"]  # English stays bundled


def test_scripts_have_their_type_whatever_the_system_says(client):
    for path in ("/page/main.js", "/static-offline-docs/swagger-ui-bundle.js"):
        assert client.head(path).headers["content-type"].startswith("text/javascript")


def test_requests_that_wait_are_solved_together_and_a_failure_is_theirs_alone(solver, monkeypatch):
    class Failing(HeldSolver):
        def analyse(self, texts):
            analyses = super().analyse(texts)
            assert "fail" not in texts
            return analyses

    class Noted(batching._Request):
        def __init__(self, *fields):
            super().__init__(*fields)
            arrived.append(self)

    held, arrived = Failing(solver), []
    monkeypatch.setattr(batching, "_Request", Noted)
    monkeypatch.setattr(limits, "MAX_REQUESTS", 4)
    with client_of(held) as client, ThreadPoolExecutor(4) as pool:
        replies = []
        for problems in ([PENS], [{"id": 1, "text": OIL}, PENS], ["fail"], [{"id": 2, "text": ""}]):
            replies.append(pool.submit(solve, client, *problems))
            wait_until(lambda: len(arrived) == len(replies) and held.batches)
        full = solve(client, PENS)
        assert (full.status_code, full.headers["Retry-After"]) == (503, "1")
        held.release.set()
        first, second, failed, last = (reply.result().json() for reply in replies)
    assert held.batches[:2] == [[PENS], [OIL, PENS, "fail", ""]]
    solutions = first["solutions"] + second["solutions"] + last["solutions"]
    found = [(solution["id"], solution["answer"]) for solution in solutions]
    assert found == [(None, "48"), (1, "75/2"), (None, "48"), (2, None)]
    assert failed["code"] == "internal"


def connection_to(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), 10)


def test_a_stalled_upload_loses_its_place(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.1)
    with connection_to(client) as stalled:
        stalled.sendall(b"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert b" 408 " in stalled.recv(100)


@pytest.mark.parametrize("before", [b"", b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"])
def test_half_a_header_is_dropped(client, monkeypatch, before):
    monkeypatch.setattr(listening, "HEADER_SECONDS", 0.3)
    with connection_to(client) as stalled:
        stalled.sendall(before)
        while before and not stalled.recv(1000).endswith(b"}"):
            pass
        stalled.sendall(b"GET / HTTP/1.1\r\nHos")
        assert stalled.recv(100) == b""


def test_a_port_in_use_is_named_unless_the_page_is_to_be_opened(
    client, cli, toy_model, monkeypatch
):
    command, opened = ("serve", "--port", client.base_url.port, "--model", toy_model), []
    outcome = cli(*command)
    assert outcome.status == 2
    assert "cannot listen on 127.0.0.1" in outcome.err

    server = SimpleNamespace(run=lambda listeners: wait_until(lambda: opened))
    monkeypatch.setattr(listening, "http_server", lambda app: server)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    outcome = cli(*command, "--open")
    assert f"serving on {opened[0]}" in outcome.err
    assert opened[0].startswith("http://127.0.0.1:") and opened[0] != client.base_url
