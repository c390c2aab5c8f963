import logging
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from chalicelib.aws.sockets import OPENING, SIDE_BY_SIDE, GatewaySockets, client_for
from chalicelib.aws.wiring import Stack
from chalicelib.logs import JsonFormatter
from chalicelib.store import StoreUnavailableError
from infra.deploy import socket_event

PING = '{"type": "ping"}'


def ticket_of(player):
    address, _, ticket = player.call("POST", "/live")["url"].partition("?ticket=")
    assert address == "wss://court.example/ws"
    return ticket


@pytest.fixture
def connect(stack, socket_api):
    def connect(player, socket_id):
        assert stack.answer_socket(socket_event("CONNECT", socket_id, ticket_of(player))) == {"statusCode": 200}
        return socket_api.inboxes.setdefault(socket_id, [])

    return connect


def test_a_socket_is_answered_and_sent_updates_until_it_closes(stack, players, connect):
    ada, bob = players
    table_id, inbox = ada.play_with(bob), connect(bob, "b=")
    stack.answer_socket(socket_event("MESSAGE", "b=", PING))
    ada.move(table_id)
    stack.answer_socket(socket_event("DISCONNECT", "b="))
    bob.move(table_id)
    assert [(message["type"], message.get("turn")) for message in inbox] == [("pong", None), ("table", 1)]


@pytest.mark.parametrize("query", [None, {}, {"ticket": "guessed"}])
def test_a_socket_without_a_good_ticket_is_refused(stack, query):
    assert stack.answer_socket(socket_event("CONNECT", "a") | {"queryStringParameters": query}) == {"statusCode": 401}


@pytest.mark.parametrize(("age", "answer"), [(OPENING / 2, "pong"), (OPENING, "error")])
def test_a_gone_socket_is_forgotten_unless_it_may_still_be_opening(
    stack, players, connect, socket_api, clock, age, answer
):
    ada, bob = players
    table_id, inbox = ada.play_with(bob), connect(bob, "b")
    clock.now += age
    del socket_api.inboxes["b"]
    ada.move(table_id)
    socket_api.inboxes["b"] = inbox
    stack.answer_socket(socket_event("MESSAGE", "b", PING))
    assert [message["type"] for message in inbox] == [answer]


@pytest.mark.parametrize(("error", "status"), [(StoreUnavailableError, 503), (ValueError, 500)])
def test_a_failure_refuses_or_closes_the_socket_and_logs_no_ticket(
    services, queues, socket_api, players, logged, error, status
):
    ticket = ticket_of(players[0])

    def get(keys):
        raise error("down" if error is StoreUnavailableError else f"{ticket} {keys}")

    broken = Stack(replace(services, store=SimpleNamespace(get=get)), queues, socket_api)
    assert broken.answer_socket(socket_event("CONNECT", "a", ticket)) == {"statusCode": status}
    socket_api.inboxes["b"] = []
    broken.answer_socket(socket_event("MESSAGE", "b", PING))
    assert not socket_api.inboxes
    assert [ticket in JsonFormatter().format(record) for record in logged] == [False, False]


@pytest.fixture
def gateway(monkeypatch):
    """Over HTTP, for the SDK's own client. A socket's id is the status that it answers, after `before`."""
    seen = SimpleNamespace(requests=[], before=lambda: None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen.requests.append((self.command, unquote(self.path), body))
            seen.before()
            if status := int(self.path.rpartition("/")[2][:3]):
                self.send_response_only(status)
                self.send_header("Content-Length", "0")
                self.end_headers()

        def do_DELETE(self):
            self.do_POST()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("AWS_DEFAULT_REGION", "eu-west-1")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
            monkeypatch.setenv(name, "testing")
        yield seen
        server.shutdown()


@pytest.fixture
def sockets(gateway, store, clock):
    return GatewaySockets(client_for("api"), store, "https://court.example", clock)


def test_only_a_410_means_closed_and_no_answer_raises(sockets, gateway, players, connect, clock, logged):
    ids = ["200=", "410=", "403=", "429=", "500=", "000="]
    for socket_id in ids:
        connect(players[0], socket_id)
    clock.now += OPENING
    assert sockets.send(dict.fromkeys(ids, "hello")) == ["410="]
    assert sorted(record.levelno for record in logged) == [*[logging.WARNING] * 3, logging.ERROR]
    sockets.close("410=")
    assert ("POST", "/_aws/execute-api/api/ws/@connections/200=", b"hello") in gateway.requests
    assert gateway.requests[-1] == ("DELETE", "/_aws/execute-api/api/ws/@connections/410=", b"")


def test_posts_are_made_side_by_side(store, clock):
    everyone = threading.Barrier(SIDE_BY_SIDE, timeout=20)
    client = SimpleNamespace(post_to_connection=lambda **_: everyone.wait())
    assert GatewaySockets(client, store, "", clock).send(dict.fromkeys(map(str, range(SIDE_BY_SIDE)), "")) == []
    assert not everyone.broken


def test_on_aws_posts_go_to_the_apis_own_host_and_stage(monkeypatch):
    monkeypatch.delenv("AWS_ENDPOINT_URL", raising=False)
    for name in ("AWS_REGION", "AWS_DEFAULT_REGION"):
        monkeypatch.setenv(name, "eu-west-1")
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "testing")
    made = client_for("abc").meta  # nothing is sent
    assert made.endpoint_url == "https://abc.execute-api.eu-west-1.amazonaws.com/ws"
    assert (made.config.connect_timeout, made.config.read_timeout) == (1, 1)
