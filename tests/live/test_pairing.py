"""An opponent in one request."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chalicelib.features.live import pairing
from tests.harness import BLITZ, DAY, ME, OPEN
from tests.sockets import listen

ASKED = {"game": "kings-court", "clock": BLITZ}


def pair(player, asked=ASKED, **options):
    return player.post("/pairings", asked, **options).ok()


def lobby(api):
    return [row["id"] for row in api.every("/tables")]


@pytest.mark.parametrize("asked", [ASKED, {"game": "court", "seconds_per_move": DAY}])
def test_the_second_to_ask_joins_the_first(api, ada, bob, asked):
    socket = listen(api, ada)
    waiting = pair(ada, asked)
    assert (waiting["status"], waiting["pairing"], lobby(api)) == ("waiting", True, [waiting["id"]])
    assert pair(ada, asked)["id"] == waiting["id"]
    socket.take()
    joined = pair(bob, asked)
    assert (joined["id"], joined["status"], joined["you"], len(socket.take())) == (waiting["id"], "playing", 1, 1)
    assert pair(ada, asked)["id"] != waiting["id"]


def test_the_longest_waiting_table_that_fits_is_joined(api, ada):
    def waiting(*seats, online=True, **options):
        api.wait(seconds=1)
        host = api.guest()
        if online:
            listen(api, host)
        return host, host.open_table(*seats or (ME, OPEN), **ASKED | {"listed": True} | options)["id"]

    waiting(online=False)
    waiting(listed=False)
    waiting(game="court")
    waiting(clock=BLITZ | {"increment_seconds": 0})
    waiting(clock=None, seconds_per_move=180)
    waiting(ME | {"color": "black"}, OPEN)
    waiting(OPEN, OPEN)
    waiting(position="8/8/8/3w4/2w1b3/2bw4/8/8 b 0")
    waiting()[0].put(f"/me/blocks/{ada.id}").ok()
    ada.put(f"/me/blocks/{waiting()[0].id}").ok()
    listen(api, ada)
    ada.open_table(ME, OPEN, listed=True, clock=BLITZ)
    older, newer = waiting()[1], waiting()[1]
    assert [pair(ada)["id"], pair(ada)["id"], pair(ada)["status"]] == [older, newer, "waiting"]


def test_no_crowd_of_absent_hosts_keeps_two_players_apart(api, ada, bob, monkeypatch):
    monkeypatch.setattr(pairing, "LOOKED_AT", 3)
    absent = api.guest()
    for _ in range(4):
        absent.open_table(ME, OPEN, listed=True, clock=BLITZ)
    api.wait(seconds=1)
    for player in (ada, bob):
        listen(api, player)
    assert pair(ada)["id"] == pair(bob)["id"]
    assert pair(api.guest())["status"] == "waiting"


def test_a_request_that_is_sent_again_gives_its_table_though_play_has_begun(api, ada, bob):
    key = {"headers": {"Idempotency-Key": "tap"}}
    listen(api, ada)
    table = pair(ada, **key)
    assert [pair(player, **key)["id"] for player in (bob, bob, ada)] == [table["id"]] * 3
    assert lobby(api) == []


def test_those_who_ask_at_the_same_moment_all_find_each_other(api):
    players = [api.guest() for _ in range(6)]
    for player in players:
        listen(api, player)
    with ThreadPoolExecutor(len(players)) as pool:
        tables = {table["id"] for table in pool.map(pair, players)}
    assert [api.look({"id": table_id})["status"] for table_id in tables] == ["playing"] * 3


def test_a_pairing_leaves_the_lobby_with_its_host_and_is_cancelled_if_they_stay_away(api, ada, bob):
    socket, ordinary = listen(api, ada), ada.open_table(ME, OPEN, listed=True)["id"]
    table, watcher = pair(ada), listen(api, api, "lobby")
    socket.close()
    assert (watcher.take(), lobby(api)) == ([{"type": "lobby"}], [ordinary])
    assert pair(bob)["id"] != table["id"]
    api.services.clock.advance(minutes=9)
    watcher.take()
    listen(api, ada)
    assert watcher.take() == [{"type": "lobby"}]
    api.wait(minutes=1)
    assert set(lobby(api)) == {ordinary, table["id"]}
    api.wait(minutes=10)
    assert ada.look(table)["result"]["reason"] == "cancelled"


def test_a_pairing_needs_a_clock(ada):
    assert ada.post("/pairings", {"game": "court"}).json["detail"].startswith("clock: ")


def statuses(player):
    return [table["status"] for table in player.every("/me/tables")]


@pytest.mark.parametrize("asked", [ASKED, {"game": "court", "seconds_per_move": DAY}])
def test_a_host_who_was_offline_when_another_asked_is_moved_to_their_table(api, ada, bob, asked):
    missed = pair(ada, asked)
    listen(api, bob)
    waiting = pair(bob, asked)
    api.run_due()
    assert statuses(ada) == statuses(bob) == ["waiting"]
    socket = listen(api, ada)
    api.run_due()
    assert [(table["id"], table["status"]) for table in ada.every("/me/tables")] == [(waiting["id"], "playing")]
    assert (statuses(bob), ada.look(missed)["result"]["reason"], lobby(api)) == (["playing"], "cancelled", [])
    assert {update["table_id"] for update in socket.take()} == {missed["id"], waiting["id"]}


def test_two_hosts_who_come_online_together_get_one_game_unless_one_has_blocked_the_other(api, ada, bob):
    ada.put(f"/me/blocks/{bob.id}").ok()
    for player in (ada, bob):
        pair(player)
    sockets = [listen(api, player) for player in (ada, bob)]
    api.run_due()
    assert statuses(ada) == statuses(bob) == ["waiting"]
    ada.delete(f"/me/blocks/{bob.id}").ok()
    for socket in sockets:
        socket.close()
    for player in (ada, bob):
        listen(api, player)
    api.run_due()
    assert statuses(ada) == statuses(bob) == ["playing"]


def test_a_host_who_comes_online_while_another_s_table_is_being_opened_is_not_missed(api, ada, bob, store, monkeypatch):
    pair(ada)
    listen(api, bob)
    api.run_due()
    write = store.write

    def come_online_first(writes):
        monkeypatch.setattr(store, "write", write)
        listen(api, ada)
        api.run_due()
        write(writes)

    monkeypatch.setattr(store, "write", come_online_first)
    assert pair(bob)["status"] == "waiting"
    api.run_due()
    assert statuses(ada) == statuses(bob) == ["playing"]
