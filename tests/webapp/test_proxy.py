import mimetypes

import pytest

FORWARDED = {"X-Forwarded-Prefix": "/apps/tidelife/", "X-Forwarded-Proto": "https"}


@pytest.fixture
def client(serve):
    return serve(shared=True, hosts=["school.example"]).app.test_client(use_cookies=False)


@pytest.mark.parametrize(
    ("peer", "prefix"),
    [
        ("127.0.0.1", "/apps/tidelife"),
        ("::1", "/apps/tidelife"),
        ("::ffff:127.0.0.1", "/apps/tidelife"),
        ("", "/apps/tidelife"),
        ("192.0.2.7", ""),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed(client, peer, prefix):
    answer = client.get("/life", headers=FORWARDED, environ_overrides={"REMOTE_ADDR": peer})
    cookie = answer.headers["Set-Cookie"].split("; ")
    assert answer.location.startswith(f"{prefix}/life/")
    assert f"Path={prefix or '/'}" in cookie
    assert ("Secure" in cookie) == bool(prefix)


@pytest.mark.parametrize("prefix", ["tidelife", "//elsewhere.example", "/a;b", "/..", "/\\a"])
def test_a_prefix_that_is_no_plain_path_is_named(client, prefix):
    answer = client.get("/life", headers={"X-Forwarded-Prefix": prefix})
    assert answer.status_code == 400
    assert "X-Forwarded-Prefix" in answer.text


def test_a_forwarded_host_opens_no_door(client):
    headers = {"X-Forwarded-Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert client.get("/", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("host", "own_port", "origin", "browser_says", "status"),
    [
        ("school.example", "8000", "https://school.example:8443", None, 200),
        ("school.example", "8000", "https://school.example:8443", "same-origin", 200),
        ("school.example", "8000", "https://school.example:9000", "same-site", 403),
        ("school.example", "8000", "https://other.school.example:8443", None, 403),
        ("school.example:8443", "8000", "https://school.example:9000", None, 403),
        ("school.example", "80", "http://school.example:9000", None, 403),
    ],
)
def test_the_origins_port_counts_wherever_it_can_be_known(
    client, host, own_port, origin, browser_says, status
):
    headers = {"Origin": origin} | ({"Sec-Fetch-Site": browser_says} if browser_says else {})
    environ = {"HTTP_HOST": host, "SERVER_PORT": own_port}
    assert client.get("/", headers=headers, environ_overrides=environ).status_code == status


@pytest.mark.parametrize(
    ("file", "mimetype"),
    [
        ("css/base.css", "text/css"),
        ("js/api.js", "text/javascript"),
        ("icons.svg", "image/svg+xml"),
        ("vendor/inter.woff2", "font/woff2"),
        ("missing.css", "text/html"),
    ],
)
def test_a_static_file_has_its_type_whatever_the_system_says(client, monkeypatch, file, mimetype):
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: ("application/x-registry", None))
    with client.get(f"/static/{file}") as answer:
        assert answer.mimetype == mimetype
