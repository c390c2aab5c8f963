"""Bad input gets a 4xx that says what is wrong, and changes nothing."""

import re
from urllib.parse import quote

import pytest

from chalicelib.api.routing import ROUTES
from chalicelib.players.storage import change_player
from tests.harness import ENGINE, ME, OPEN

from .calls import problem

OPERATOR = "ada@example.com"
NEW_TABLE = {"game": "kings-court", "seats": [ME, OPEN]}
ODD_VALUES = [None, True, -1, 0, 1.5, 10**30, float("nan"), "", " ", "\0", "\ud800", "٣²İ", "x" * 5000, [], [[]], {}]
BROKEN_BODIES = [
    b"{",
    b"[]",
    b"null",
    b'"text"',
    b"{}{}",
    b"\xff\xfe{\0}\0",
    b"[" * 8000,
    b'{"\\ud800":1}',
    b"9" * 9000,
]


@pytest.fixture
def writes(store, table, monkeypatch):
    """Every write that is made after the table was."""
    made, write = [], store.write
    monkeypatch.setattr(store, "write", lambda writes: made.append(writes) or write(writes))
    return made


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"operators": OPERATOR})


@pytest.fixture
def ada(api, ada):
    """An operator, so that every route lets her as far as its body."""
    change_player(api.services, ada.id, lambda player: setattr(player, "email", OPERATOR))
    return ada


def routes_with_json(table):
    for route in ROUTES:
        if route.method != "GET" and route.types.get("body") is not bytes:
            yield route.method, re.sub(r"{\w+}", "0", route.path.replace("{table_id}", table["id"]))


def test_no_route_takes_a_broken_body_or_an_unknown_field(ada, table, writes):
    for method, path in routes_with_json(table):
        for body in BROKEN_BODIES:
            assert problem(ada.request(method, path, body)) == (400, "bad_request"), (path, body[:20])
        assert problem(ada.request(method, path, {"colour": "black"})) == (400, "bad_request")
        assert problem(ada.request(method, path, {"text": "x" * 1_000_000})) == (413, "too_large")
    assert writes == []


def test_a_bad_field_is_named(ada, table, writes):
    def seats(*asked):
        return NEW_TABLE | {"seats": asked}

    here = f"/tables/{table['id']}"
    for path, field, bodies in [
        ("/players", "name", [{}, *({"name": name} for name in ("", " ", "\u200b", "a\nb", "a\u202eb", "x" * 41, 7))]),
        ("/players", "nickname", [{"name": "Ada", "nickname": "A"}]),
        ("/tables", "game", [NEW_TABLE | {"game": "chess"}, {"seats": [ME, OPEN]}]),
        ("/tables", "seats", [seats(), seats(ME), seats(ME, ME), seats(ME, OPEN, OPEN)]),
        ("/tables", "kind", [seats(ME, {}), seats(ME, {"kind": "dog"})]),
        ("/tables", "color", [seats(ME | {"color": "red"}, OPEN), seats(*[OPEN | {"color": "white"}] * 2)]),
        ("/tables", "think_ms", [seats(ME, ENGINE | {"think_ms": ms}) for ms in (9, 2501, "100")]),
        ("/tables", "level", [seats(ME, ENGINE | {"level": n}) for n in (0, 999)] + [seats(ME, OPEN | {"level": 1})]),
        ("/tables", "player_id", [seats(ME, {"kind": "player", "player_id": "nobody"})]),
        ("/tables", "seconds_per_move", [NEW_TABLE | {"seconds_per_move": n} for n in (59, 30 * 86_400 + 1)]),
        (f"{here}/moves", "turn", [{"move": "c1xc3"}, *({"move": "c1xc3", "turn": n} for n in (-1, "0", False))]),
        (f"{here}/moves", "move", [{"turn": 0}, {"move": ["c1", "c3"], "turn": 0}]),
        (f"{here}/draw", "action", [{}, {"action": "demand"}]),
        (f"{here}/chat", "text", [{}, *({"text": text} for text in ("", "\n", "\x1b[2J", "x" * 1001))]),
    ]:
        for body in bodies:
            refusal = ada.post(path, body)
            assert problem(refusal) == (400, "bad_request"), body
            assert field in refusal.json["detail"], body
    assert writes == []


def spoiled(value, field=""):
    """Copies of a JSON value, each with one part replaced by something odd: the field, the odd value and the copy."""
    yield from ((field, odd, odd) for odd in ODD_VALUES)
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for name, part in parts:
        for inner, odd, changed in spoiled(part, f"{field}.{name}".lstrip(".")):
            whole = value.copy()
            whole[name] = changed
            yield inner, odd, whole


def test_an_odd_value_is_refused_and_writes_nothing_unless_it_is_valid_for_its_field(ada, bob, table, writes):
    here, waiting = f"/tables/{table['id']}", bob.open_table(ME, OPEN)
    seats = [{"kind": "player", "player_id": bob.id, "color": "black"}, ENGINE | {"level": 1}]
    new_table = NEW_TABLE | {"seats": seats, "seconds_per_move": 60, "listed": True, "position": None}
    optional = {name: [None] for name in ("seats.0.color", "seats.1.level", "seconds_per_move", "position")}
    for path, good, valid in [
        ("/players", {"name": "Ada"}, {"name": ["٣²İ"]}),
        ("/tables", new_table, optional | {"listed": [True]}),
        (f"/tables/{waiting['id']}/seats", {"invite": waiting["invite"]}, {}),
        (f"{here}/moves", {"move": "c1xc3", "turn": 0}, {"turn": [0]}),
        (f"{here}/draw", {"action": "offer"}, {}),
        (f"{here}/chat", {"text": "Hello"}, {"text": ["٣²İ"]}),
    ]:
        taken = {}
        for field, odd, body in spoiled(good):
            writes.clear()
            reply = ada.post(path, body)
            if reply.status < 300:
                taken.setdefault(field, []).append(odd)
            else:
                assert (problem(reply)[0] in (400, 403, 409, 422), writes) == (True, []), (path, body)
        assert taken == valid, path


def test_an_odd_table_id_is_not_found(ada):
    for id_ in ("", " ", "\0", "é", "#", "a/b", "x" * 5000, "x" * 16):
        for action in ("", "/history", "/chat") if id_ else ("/history",):
            assert problem(ada.get(f"/tables/{quote(id_, safe='')}{action}")) == (404, "not_found")


def test_an_odd_idempotency_key_or_etag_is_no_fault_of_the_server(ada, table):
    for odd in ("", " ", "\0", "é", "{0}", '"', "W/", "x" * 5000):
        assert ada.post("/tables", NEW_TABLE, headers={"Idempotency-Key": odd}).status in (201, 400)
        assert ada.get(f"/tables/{table['id']}", headers={"If-None-Match": odd}).ok() == table
