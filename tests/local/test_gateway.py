"""The event that the app gets, seen by a small app that echoes it."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from chalice import Response

from chalicelib.local import server

from .client import connect, eventually, fetch, send


@pytest.fixture
def together():
    return threading.Barrier(8, timeout=10)


@pytest.fixture(autouse=True)
def echo_app(monkeypatch, together):
    def create_app(_services, app_class):
        app = app_class("echo", configure_logs=False)

        @app.route("/api/echo/{name}", methods=["POST"], content_types=["*/*"])
        def echo(name):
            request = app.current_request
            query = {key: request.query_params.getlist(key) for key in request.query_params or {}}
            source = request.context["identity"]["sourceIp"]
            return Response(
                json.dumps({"name": name, "query": query, "body": request.raw_body.hex(), "source": source})
            )

        @app.route("/api/token")
        def token():
            together.wait()
            return Response(app.current_request.headers["authorization"])

        @app.route("/api/unchanged")
        def unchanged():
            return Response(None, {"ETag": '"1"'}, 304)

        return app

    monkeypatch.setattr(server, "create_app", create_app)


def test_requests_under_way_together_each_see_their_own_token(url):
    tokens = [f"token-{n}" for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda token: fetch(url, "GET", "/api/token", headers={"Authorization": token}), tokens)
        assert [answer.body.decode() for answer in answers] == tokens


def test_the_path_stays_encoded_and_the_query_is_decoded(url):
    echo = fetch(url, "POST", "/api/echo/a%20b%3F;c?x=1&x=%C3%A9+2&empty=").json
    assert (echo["name"], echo["query"]) == ("a%20b%3F%3Bc", {"x": ["1", "é 2"], "empty": [""]})


@pytest.mark.parametrize(
    ("content_type", "received"),
    [
        ("text/plain", "é\ufffd".encode()),
        ("application/octet-stream", b"\xc3\xa9\xff"),
        ("Application/Octet-Stream; x=1", b"\xc3\xa9\xff"),
    ],
)
def test_only_a_binary_type_keeps_bytes_that_are_not_utf8(url, content_type, received):
    answer = fetch(url, "POST", "/api/echo/x", b"\xc3\xa9\xff", {"Content-Type": content_type})
    assert bytes.fromhex(answer.json["body"]) == received


def test_a_chunked_body_arrives_whole(url):
    assert bytes.fromhex(fetch(url, "POST", "/api/echo/x", iter([b"c1", b"xc3"])).json["body"]) == b"c1xc3"


def test_the_source_address_is_the_peers_whatever_the_headers_say(url):
    answer = fetch(url, "POST", "/api/echo/x", headers={"X-Forwarded-For": "203.0.113.9", "Remote-Addr": "203.0.113.9"})
    assert answer.json["source"] == "127.0.0.1"


def test_nothing_follows_a_304(url):
    with connect(url) as connection:
        connection.connect()
        connection.sock.sendall(b"GET /api/unchanged HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        with connection.sock.makefile("rb") as stream:
            reply = stream.read()
    assert reply.startswith(b"HTTP/1.1 304")
    assert reply.endswith(b"\r\n\r\n")


def test_a_poll_that_gets_304_keeps_its_connection(url):
    with connect(url) as connection:
        assert send(connection, "GET", "/api/unchanged").status == 304
        assert connection.sock is not None


def test_stopping_answers_the_requests_under_way(local_services, together):
    with ThreadPoolExecutor(8) as pool:
        with server.serving(local_services) as url:
            answers = [
                pool.submit(fetch, url, "GET", "/api/token", None, {"Authorization": name}) for name in "abcdefg"
            ]
            eventually(lambda: together.n_waiting == 7)
            threading.Timer(0.3, together.wait).start()
        assert [answer.result().status for answer in answers] == [200] * 7
