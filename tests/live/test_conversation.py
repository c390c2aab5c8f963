"""A socket's address, its messages, its limits, and who is online."""

from dataclasses import replace

import pytest

from chalicelib.errors import ApiError, RateLimitedError
from chalicelib.features.live import conversation, tickets
from chalicelib.features.live.conversation import MOST_A_MINUTE, MOST_FOR_A_PLAYER, MOST_TOPICS
from chalicelib.settings import Settings
from tests.harness import ME, OPEN
from tests.sockets import listen

LIMITED = pytest.mark.parametrize("settings", [Settings()], ids=["limited"])


def online(api, *players):
    return api.get("/presence", players=",".join(player.id for player in players)).ok()["online"]


def test_an_address_holds_no_token_and_lasts_a_minute(api, ada, clock):
    reply = ada.post("/live")
    assert reply.status == 201
    assert not any(part in reply.text for part in ada.token.split("."))
    clock.advance(seconds=59)
    assert api.services.sockets.connect(api.services, reply.json["url"]).ping() == {"type": "pong"}
    clock.advance(seconds=1)
    for url in (reply.json["url"], "wss://court.example/ws?ticket=%ED%A0%80é"):
        with pytest.raises(ApiError, match="POST /live"):
            api.services.sockets.connect(api.services, url)


@pytest.mark.parametrize(
    "message",
    [
        *("", "ping", "[]", b"\xff", "[" * 30_000, {"type": "shout"}, {"type": "follow"}),
        *({"type": "follow", "topics": topics} for topics in ("lobby", ["own:x"], ["lobby\n"], [1], ["table:"])),
        {"type": "follow", "topics": [f"table:{n}" for n in range(MOST_TOPICS + 1)]},
    ],
    ids=lambda message: str(message)[:40],
)
def test_a_bad_message_gets_an_error_and_loses_nothing(api, ada, message):
    socket = listen(api, api, "lobby")
    answer = socket.say(message)
    assert (answer["type"], answer["code"]) == ("error", "bad_request")
    ada.open_table(ME, OPEN, listed=True)
    assert socket.take() == [{"type": "lobby"}]


def test_a_hundred_topics_can_be_changed_at_once_and_closing_leaves_nothing(api, ada, store):
    before = {item.key for item in store.scan()}
    socket = listen(api, ada, *(f"table:a{n}" for n in range(MOST_TOPICS)))
    socket.follow(*(f"tournament:b{n}" for n in range(MOST_TOPICS)))
    assert sum(item.key.partition.startswith("TOPIC#t") for item in store.scan()) == MOST_TOPICS
    socket.close()
    assert {item.key.sort for item in store.scan() if item.key not in before} == {"TICKET"}


def test_a_player_is_online_while_a_socket_is_heard_from(api, ada, bob, clock):
    watcher = listen(api, bob, f"player:{ada.id}")
    first, second = listen(api, ada), listen(api, ada)
    assert (online(api, ada), watcher.take()) == ([ada.id], [{"type": "player", "player_id": ada.id}])
    clock.advance(seconds=149)
    second.ping()
    first.close()
    clock.advance(seconds=149)
    assert (online(api, ada, bob), watcher.take()) == ([ada.id], [])
    assert api.get(f"/players/{ada.id}").ok()["online"]
    clock.advance(seconds=1)
    assert online(api, ada) == []
    second.ping()
    second.close()
    assert (online(api, ada), len(watcher.take())) == ([], 2)


def test_a_socket_that_vanished_is_forgotten_at_the_next_update(api, ada, bob):
    table = api.start(ada, bob)
    listen(api, bob).vanish()
    assert online(api, bob) == [bob.id]
    ada.move(table).ok()
    assert online(api, bob) == []


def test_whoever_hides_it_is_never_shown_online(api, ada):
    watcher = listen(api, api, f"player:{ada.id}")
    assert ada.patch("/me", {"show_online": False, "bot": True}).ok()["show_online"] is False
    listen(api, ada)
    assert (online(api, ada), api.get(f"/players/{ada.id}").ok()["online"]) == ([], False)
    assert (watcher.take(), api.every("/bots")) == ([], [])


def test_bots_are_listed_while_they_can_be_reached(api, ada, bob):
    for player in (ada, bob):
        player.patch("/me", {"bot": True}).ok()
    listen(api, api.guest("A person"))
    assert api.every("/bots") == []
    socket = listen(api, ada)
    bob.put("/me/webhook", {"url": "https://bot.example/events"}).ok()
    assert {(bot["name"], bot["online"]) for bot in api.every("/bots", limit=1)} == {("Ada", True), ("Bob", False)}
    socket.close()
    bob.delete("/me").ok()
    assert (api.every("/bots"), len(api.services.store.range("BOTS", limit=9))) == ([], 1)


def test_a_socket_ends_after_two_hours(api, clock):
    socket = listen(api, api)
    clock.advance(hours=2)
    assert (socket.ping()["type"], socket.is_open) == ("error", False)


@LIMITED
def test_a_players_quietest_socket_gives_way(api, ada, clock):
    sockets = [listen(api, ada) for _ in range(MOST_FOR_A_PLAYER)]
    clock.advance(seconds=1)
    sockets[0].ping()
    listen(api, ada)
    assert [socket.is_open for socket in sockets] == [True, False] + [True] * (MOST_FOR_A_PLAYER - 2)


@LIMITED
def test_a_networks_sockets_are_counted_while_they_are_open(api, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_FOR_A_NETWORK", 2)
    first, _ = listen(api, api), listen(api, api)
    with pytest.raises(ApiError, match="too many sockets"):
        listen(api, api)
    first.close()
    assert listen(api, api).is_open


@LIMITED
def test_one_address_cannot_open_sockets_without_end(api, clock, monkeypatch):
    monkeypatch.setattr(tickets, "OPENINGS", replace(tickets.OPENINGS, most=2))
    url = api.post("/live").ok()["url"]
    for _ in range(2):
        api.services.sockets.connect(api.services, url).close()
    with pytest.raises(RateLimitedError):
        api.services.sockets.connect(api.services, url)
    clock.advance(minutes=1)
    assert listen(api, api).is_open


@LIMITED
def test_the_most_topics_can_be_followed_and_then_all_replaced(api):
    socket = listen(api, api, *(f"table:a{n}" for n in range(MOST_TOPICS)))
    assert socket.follow(*(f"table:b{n}" for n in range(MOST_TOPICS))).is_open


@LIMITED
def test_a_socket_that_says_too_much_in_a_minute_is_closed(api, clock):
    socket = listen(api, api)
    for _ in range(2):
        clock.advance(minutes=1)
        socket.follow(*(f"table:{n}" for n in range(MOST_TOPICS)))
        socket.follow()
    for _ in range(MOST_A_MINUTE - 2 * MOST_TOPICS - 2):
        assert socket.ping() == {"type": "pong"}
    assert (socket.ping()["code"], socket.is_open) == ("rate_limited", False)
