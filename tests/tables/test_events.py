"""What a subscriber hears, and what becomes of what it returns."""

from dataclasses import replace

import pytest

from chalicelib.store import Check, Item, Key, Put
from chalicelib.tables.events import Declined, Finished, Invited, PlayerChanged, Started, TurnBegan
from chalicelib.tables.moves import play_move
from tests.harness import ME

NOTE = Key("TEST", "NOTE")


class Listener:
    """A subscriber that keeps the events of each change that was saved."""

    def __init__(self):
        self.heard, self.effects = [], lambda _ctx, _change: []

    def __call__(self, ctx, change):
        effects = self.effects(ctx, change)
        events = list(change.events)
        return [*effects, lambda: self.heard.extend(events)]

    def take(self):
        heard, self.heard = self.heard, []
        return heard


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def services(services, listener):
    return replace(services, subscribers=(listener, *services.subscribers))


def test_a_game_tells_its_story(api, ada, bob, listener):
    table = ada.open_table(ME | {"color": "black"}, {"kind": "player", "player_id": bob.id})
    assert listener.take() == [Invited(1)]
    bob.do(table, "seats").ok()
    assert listener.take() == [Started(), TurnBegan(0)]
    for _ in range(2):
        ada.do(table, "moves", {"move": "C1 C3", "turn": 0}).ok()
    assert listener.take() == [TurnBegan(1)]
    bob.patch("/me", {"name": "Robert"}).ok()
    [changed] = listener.take()
    assert (type(changed), changed.seat, changed.was.name) == (PlayerChanged, 1, "Bob")
    bob.do(table, "resign").ok()
    assert listener.take() == [Finished("resignation")]
    bob.do(ada.do(table, "rematch").ok(), "leave").ok()
    invited, declined = listener.take()
    assert (invited, type(declined), declined.player.name) == (Invited(1), Declined, "Robert")


def test_a_secret_pick_begins_no_turn_and_a_deadline_ends_the_game(api, ada, bob, listener):
    table = api.start(ada, bob, game="court", seconds_per_move=60)
    listener.take()
    ada.move(table).ok()
    api.wait(seconds=61)
    assert listener.take() == [Finished("timeout")]


def test_a_subscribers_write_is_saved_with_the_change_or_not_at_all(api, ada, bob, listener, store, monkeypatch):
    monkeypatch.setattr("chalicelib.store.retry.TRIES", 2)
    table = api.start(ada, bob)
    listener.take()
    listener.effects = lambda _ctx, _change: [Put(Item(NOTE, {})), Check(Key("TEST", "ABSENT"), "a version")]
    assert ada.move(table).status == 503
    assert (store.get([NOTE]), ada.look(table)["turn"], listener.take()) == ([None], 0, [])
    listener.effects = lambda _ctx, change: [Put(Item(NOTE, {"turn": change.after.turn}))]
    ada.move(table).ok()
    assert store.get([NOTE])[0].data == {"turn": 1}


def test_what_comes_afterwards_cannot_fail_a_move(api, ada, bob, listener, logged):
    table = api.start(ada, bob)
    listener.take()
    listener.effects = lambda _ctx, _change: [lambda: 1 / 0]
    assert ada.move(table, "c1xc3").ok()["turn"] == 1
    assert listener.take() == [TurnBegan(1)]
    assert [record.exc_info[0] for record in logged] == [ZeroDivisionError]
    logged.clear()


def test_a_subscriber_can_answer_a_move_in_the_same_transaction(api, ada, bob, listener):
    def answer(ctx, change):
        if TurnBegan(1) in change.events:
            play_move(change.after, 1, "h3xf3", ctx.clock())
        return []

    table, listener.effects = api.start(ada, bob), answer
    assert [entry["move"] for entry in ada.move(table, "c1xc3").ok()["history"]] == ["c1xc3", "h3xf3"]
    assert [[entry["turn"] for entry in player.every("/me/tables", turn="mine")] for player in (ada, bob)] == [[2], []]
