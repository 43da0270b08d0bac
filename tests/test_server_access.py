"""Who may use the server."""

import pytest
from serving import client_of

from wordmath import Solver, WordmathError
from wordmath.server import listening
from wordmath.server.access import Access, allowed_hosts, allowed_origins
from wordmath.server.errors import HttpError

SITE = "https://school.example"


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model)


def refusal(access, method="POST", **headers):
    given = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    try:
        access.check_site({"method": method, "headers": given})
    except HttpError as error:
        return error.code
    return None


@pytest.mark.parametrize(
    ("host", "on_loopback", "in_public"),
    [
        ("localhost:8000", True, True),
        ("LOCALHOST.", True, True),
        ("127.0.0.1:1", True, True),
        ("[::1]:8000", True, True),
        ("192.0.2.7:8000", False, True),
        ("math.example:443", True, True),
        ("a.school.example", True, True),
        ("other.example", False, False),
        ("localhost.other.example", False, False),
        ("127.0.0.1.other.example", False, False),
        ("other.example@localhost", False, False),
        ("", False, False),
    ],
)
def test_hosts(host, on_loopback, in_public):
    hosts = allowed_hosts(["Math.Example:8000", "*.school.example"])
    assert (refusal(Access(hosts=hosts), host=host) is None) == on_loopback
    assert (refusal(Access(hosts=hosts, is_public=True), host=host) is None) == in_public


@pytest.mark.parametrize(
    ("headers", "is_allowed"),
    [
        ({}, True),
        ({"origin": "http://localhost:8000"}, True),
        ({"origin": SITE}, True),
        ({"origin": "https://proxy.example", "sec_fetch_site": "same-origin"}, True),
        ({"origin": "http://localhost:3000", "sec_fetch_site": "same-site"}, False),
        ({"origin": f"{SITE}.other.example"}, False),
        ({"origin": "null"}, False),
        ({"sec_fetch_site": "cross-site"}, False),
        ({"sec_fetch_site": "cross-site", "method": "GET"}, True),
    ],
)
def test_origins(headers, is_allowed):
    access = Access(origins=allowed_origins(["HTTPS://School.Example:443/"]))
    expected = None if is_allowed else "origin_not_allowed"
    assert refusal(access, host="localhost:8000", **headers) == expected


def test_a_name_or_a_site_that_could_never_match_is_refused():
    assert allowed_hosts(["::1", "[::1]"]) == ("::1", "::1")
    with pytest.raises(WordmathError, match="--allow-host takes a name"):
        allowed_hosts([SITE])
    for url in ("school.example", f"{SITE}/page", "https://*.example"):
        with pytest.raises(WordmathError, match="--allow-origin takes a site"):
            allowed_origins([url])


def test_other_hosts_and_sites_are_kept_out_by_default(solver):
    with client_of(solver) as client:
        for path in ("/", "/healthz", "/page/main.js", "/v1/solve"):
            reply = client.get(path, headers={"Host": "other.example"})
            assert (reply.status_code, reply.json()["code"]) == (400, "host_not_allowed")
        reply = client.post("/v1/check", content=b"text,key\n1+1,2", headers={"Origin": SITE})
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers


def test_every_api_route_needs_the_key_and_an_allowed_site_can_send_it(solver):
    with client_of(solver, api_key="secret", origins=(SITE,)) as client:
        paths = client.get("/openapi.json").json()["paths"]
        routes = [(method, path) for path in paths if "/v1/" in path for method in paths[path]]
        for method, path in [*routes, ("get", "/v1/later"), ("post", "/%761/solve")]:
            assert client.request(method, path).json()["code"] == "missing_key"
        assert client.get("/healthz").status_code == client.get("/").status_code == 200

        def solve(headers):
            return client.post("/v1/solve", json={"problems": []}, headers=headers)

        assert solve({"Authorization": "Bearer secret"}).status_code == 200
        assert solve({"X-API-Key": "secret"}).status_code == 200
        wrong = solve({"Authorization": "Bearer sécret".encode(), "Origin": SITE})
        assert (wrong.status_code, wrong.json()["code"]) == (401, "wrong_key")
        assert wrong.headers["access-control-allow-origin"] == SITE
        asking = {
            "Origin": SITE,
            "Access-Control-Request-Method": "DELETE",
            "Access-Control-Request-Headers": "x-api-key",
        }
        assert client.options("/v1/jobs/1", headers=asking).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "", "::", "192.0.2.7"])
def test_listening_beyond_loopback_needs_a_key_or_no_key(cli, monkeypatch, toy_model, host):
    def listen(*_, **__):
        raise WordmathError("it would listen")

    monkeypatch.setattr(listening, "listen", listen)
    monkeypatch.setenv("WORDMATH_API_KEY", " ")
    command = ("serve", "--model", toy_model, "--host", host)
    refused = cli(*command)
    assert refused.status == 2
    assert "WORDMATH_API_KEY" in refused.err and "--no-key" in refused.err
    assert "it would listen" in cli(*command, "--no-key").err
    monkeypatch.setenv("WORDMATH_API_KEY", "secret")
    assert "it would listen" in cli(*command).err
