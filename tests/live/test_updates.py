"""Who is told that what has changed."""

import pytest

from chalicelib.errors import ApiError
from chalicelib.features.accounts.passes import make_passes
from chalicelib.features.live.delivery import TOLD_AT_ONCE, TOLD_BY_A_JOB
from chalicelib.games.manifest import Manifest
from chalicelib.players.storage import change_player, load_player
from chalicelib.store import StoreUnavailableError
from tests.harness import BLITZ, ENGINE, ME, OPEN
from tests.sockets import listen


def turns(socket):
    return [update["turn"] for update in socket.take()]


def topic(table):
    return f"table:{table['id']}"


def test_players_hear_without_asking_and_watchers_by_following_each_with_their_own_etag(api, ada, bob):
    table = api.start(ada, bob, game="court")
    callers = {ada: listen(api, ada, topic(table)), bob: listen(api, bob), api: listen(api, api, topic(table))}
    stranger = listen(api, api.guest())
    ada.move(table).ok()
    for caller, socket in callers.items():
        etag = caller.get(f"/tables/{table['id']}").headers["ETag"]
        assert socket.take() == [{"type": "table", "table_id": table["id"], "turn": 0, "etag": etag}]
    assert stranger.take() == []


def test_nobody_hears_of_a_change_that_they_cannot_see(api, ada, bob):
    table = api.start(ada, bob)
    sockets = [listen(api, ada), listen(api, bob), listen(api, api.guest(), topic(table))]
    ada.do(table, "chat", {"text": "Hello"}).ok()
    assert list(map(turns, sockets)) == [[0], [0], []]
    bob.patch(f"/tables/{table['id']}/chat", {"read": 1}).ok()
    assert list(map(turns, sockets)) == [[], [0], []]


def test_a_challenge_and_being_sent_away_are_heard_of(api, ada, bob):
    socket = listen(api, bob)
    table = ada.open_table(ME, {"kind": "player", "player_id": bob.id})
    ada.put(f"/tables/{table['id']}/seats/1", OPEN).ok()
    ada.do(table, "cancel").ok()
    assert turns(socket) == [0, 0]


def test_the_update_of_a_move_goes_out_before_the_engine_thinks(api, ada, monkeypatch):
    def think(_game, view, **_options):
        heard.extend(turns(socket))
        return view.legal_moves[0]

    table, socket, heard = ada.open_table(ME | {"color": "black"}, ENGINE), listen(api, ada), []
    monkeypatch.setattr(Manifest, "choose_move", think)
    ada.move(table).ok()
    assert (heard, turns(socket)) == ([1], [2])


def test_a_flag_that_falls_is_heard_of(api, ada, bob):
    api.start(ada, bob, clock=BLITZ)
    socket = listen(api, bob)
    api.wait(seconds=180)
    assert turns(socket) == [0]


def test_following_replaces_what_was_followed(api, ada, bob):
    first, second = api.start(ada, bob), api.start(ada, bob)
    socket = listen(api, api, topic(first)).follow(topic(second))
    for table in (first, second):
        ada.move(table).ok()
    assert [update["table_id"] for update in socket.take()] == [second["id"]]


def test_a_links_token_hears_as_its_player_at_its_own_table_and_rematch_alone(api, ada, bob):
    own, followed, other = (api.start(ada, bob) for _ in range(3))
    passes, write = make_passes(api.services, load_player(api.services, ada.id), [own["id"]])
    api.services.store.write([write])
    socket = listen(
        api, api.holder(api.do(own, "sessions", {"pass": passes[own["id"]]}).ok()["token"]), topic(followed)
    )
    for table in (own, followed, other):
        bob.do(table, "chat", {"text": "For the players"}).ok()
    assert [update["table_id"] for update in socket.take()] == [own["id"]]
    ada.move(followed).ok()
    assert [update["etag"] for update in socket.take()] == [api.get(f"/tables/{followed['id']}").headers["ETag"]]
    ada.do(own, "resign").ok()
    socket.take()
    rematch = bob.do(own, "rematch").ok()
    assert {update["table_id"] for update in socket.take()} == {own["id"], rematch["id"]}


def test_a_socket_that_an_update_finds_dead_is_told_of_as_one_that_closes(api, ada, bob):
    table, socket = api.start(ada, bob), listen(api, bob)
    friend = listen(api, api, f"player:{bob.id}")
    socket.vanish()
    ada.move(table).ok()
    socket.close()
    assert friend.take() == [{"type": "player", "player_id": bob.id}]


@pytest.mark.parametrize("end", ["revoked", "banned", "deleted"])
def test_a_token_that_has_ended_hears_no_more(api, ada, bob, end):
    table, token = api.start(bob, ada), ada.post("/me/tokens", {"name": "Bot"}).ok()
    playing, browsing, pinging = (listen(api, api.holder(token["token"]), *topics) for topics in ([], ["lobby"], []))
    unused = api.holder(token["token"]).post("/live").ok()["url"]
    if end == "banned":
        change_player(api.services, ada.id, lambda player: setattr(player, "banned", True))
    else:
        ada.delete(f"/me/tokens/{token['id']}" if end == "revoked" else "/me").ok()
    if pinging.is_open:
        assert pinging.ping()["code"] == "unauthorized"
    bob.open_table(ME, OPEN, listed=True)
    bob.do(table, "chat", {"text": "Hello?"}).ok()
    assert [(socket.take(), socket.is_open) for socket in (playing, browsing, pinging)] == [([], False)] * 3
    with pytest.raises(ApiError, match="not valid"):
        api.services.sockets.connect(api.services, unused)


def test_the_lobby_hears_of_its_tables_and_not_of_their_moves(api, ada, bob):
    socket = listen(api, api, "lobby")
    ada.open_table(ME, OPEN)
    assert socket.take() == []
    table = ada.open_table(ME | {"color": "black"}, OPEN, listed=True)
    bob.do(table, "seats").ok()
    assert socket.take() == [{"type": "lobby"}] * 2
    assert [(row["id"], row["you"]) for row in api.every("/tables", status="playing")] == [(table["id"], None)]
    ada.move(table).ok()
    assert (socket.take(), api.every("/tables", status="playing")[0]["turn"]) == ([], 1)
    bob.do(table, "resign").ok()
    assert (socket.take(), api.every("/tables", status="playing")) == ([{"type": "lobby"}], [])


def test_a_large_audience_is_told_by_a_job_and_the_players_at_once(api, ada, bob, request):
    table = api.start(ada, bob)
    size = TOLD_AT_ONCE + 1 if "dynamodb" in request.node.name else 2 * TOLD_BY_A_JOB + 1
    crowd, player = [listen(api, api, topic(table)) for _ in range(size)], listen(api, bob, topic(table))
    ada.move(table).ok()
    assert (turns(player), [update for socket in crowd for update in socket.take()]) == ([1], [])
    assert set(api.run_due()) == {"announce"}
    assert (turns(player), list(map(turns, crowd))) == ([], [[1]] * size)


def test_a_reviews_progress_is_heard_of(api, ada, bob):
    table = api.start(ada, bob)
    ada.move(table).ok()
    bob.do(table, "resign").ok()
    socket = listen(api, api, topic(table))
    ada.do(table, "review").ok()
    api.run_due()
    assert socket.take() == [{"type": "review", "table_id": table["id"]}]


def test_an_update_that_fails_never_fails_the_move(api, ada, bob, monkeypatch):
    def fail(_messages):
        raise StoreUnavailableError

    table = api.start(ada, bob)
    listen(api, bob)
    monkeypatch.setattr(api.services.sockets, "send", fail)
    assert ada.move(table).ok()["turn"] == 1
