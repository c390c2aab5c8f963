"""A torn table keeps all that can be kept, and its game goes on."""

import pytest

from chalicelib.repair import repair
from chalicelib.store import Item, Key, Put
from tests.format.story import play
from tests.harness import DAY, ENGINE, ME, OPEN

from .tearing import contents, mixed, restore, tears


def without(items, sort):
    return {key: item for key, item in items.items() if key.sort != sort}


def test_however_a_move_is_torn_the_lists_agree_and_the_clock_runs(api, store, ada, bob, clock):
    table = ada.open_table(ME | {"color": "black"}, OPEN, listed=True, seconds_per_move=DAY)
    moments = [contents(store)]
    bob.do(table, "seats").ok()
    for player in (ada, bob):
        moments.append(contents(store))
        clock.advance(hours=1)
        player.move(table).ok()
    now = clock()
    for items in tears([*moments, contents(store)]):
        clock.now = now
        restore(api, items)
        shown = api.look(table)
        waits = shown["status"] == "waiting"
        assert [row["turn"] for row in ada.every("/me/tables")] == [shown["turn"]]
        assert len(bob.every("/me/tables")) == len(api.every("/tables", status="playing")) == int(not waits)
        assert len(api.every("/tables")) == int(waits)
        api.wait(days=1)
        assert len(ada.every("/me/tables", status="finished")) == int(not waits)


def test_a_game_that_has_lost_a_page_of_moves_keeps_its_position(api, store, ada, bob):
    table = play(api.start(ada, bob), [ada, bob], 66)
    report = restore(api, without(contents(store), "MOVES#00000"))
    assert report.losses == {f"Table {table['id']} has lost the record of its moves so far. Its position stands."}
    assert api.look(table)["state"] == table["state"]
    table = play(table, [ada, bob], 2)
    record = api.get(f"/tables/{table['id']}/record").text
    assert api.post("/games/kings-court/replay", record.encode()).ok()["positions"][-1] == table["state"]["position"]


def test_a_game_of_court_that_has_lost_a_page_goes_back_to_before_it(api, store):
    players = [api.guest() for _ in range(4)]
    table = play(api.start(*players, game="court"), players, 200)
    assert any(key.sort == "MOVES#00000" for key in contents(store))
    report = restore(api, without(contents(store), "MOVES#00000"))
    assert report.losses == {f"Table {table['id']} has lost all but its first 0 moves."}
    assert api.look(table)["result"] == table["result"]
    assert api.get(f"/tables/{table['id']}/record").status == 200


@pytest.mark.parametrize(
    ("old", "lines"),
    [("TABLE", ["1", "2", "3"]), ("CHAT#000002", ["1", "[lost]", "3"]), ("CHAT#000003", ["1", "2"])],
)
def test_chat_goes_on_from_its_last_line(api, store, ada, bob, old, lines):
    table, before = api.start(ada, bob), contents(store)
    for text in "123":
        ada.do(table, "chat", {"text": text}).ok()
    report = restore(api, mixed(before, contents(store), lambda key: key.sort == old))
    bob.do(table, "chat", {"text": "next"}).ok()
    assert [line["text"] for line in bob.every(f"/tables/{table['id']}/chat")] == [*lines, "next"]
    assert bool(report.losses) == (old != "TABLE")


def test_however_a_game_against_the_engine_ends_it_counts_once(api, store, ada):
    table = ada.open_table(ME | {"color": "black"}, ENGINE | {"level": 1})
    ada.move(table).ok()
    before = contents(store)
    ada.do(table, "resign").ok()
    for items in tears([before, contents(store)], 10):
        restore(api, items)
        ada.do(table, "resign").ok()
        assert ada.get(f"/players/{ada.id}").ok()["progress"]["kings-court"]["losses"] == 1


def test_nobody_is_told_of_a_result_that_the_table_lacks(api, store, ada, bob):
    table = play(api.start(ada, bob, seconds_per_move=DAY), [ada, bob], 2)
    api.run_due()
    before = contents(store)
    ada.do(table, "resign").ok()
    api.services.mailer.take()
    restore(api, mixed(before, contents(store), lambda key: key.sort == "TABLE"))
    assert api.services.mailer.subjects() == []


def test_a_rematch_that_is_lost_can_be_asked_for_again(api, store, ada, bob):
    table = api.start(ada, bob)
    ada.do(table, "resign").ok()
    lost = ada.do(table, "rematch").ok()["id"]
    report = restore(api, {key: item for key, item in contents(store).items() if key.partition != f"TABLE#{lost}"})
    assert report.losses == {f"Table {lost} is missing."}
    assert bob.do(table, "rematch").ok()["id"] != lost


def test_an_item_that_makes_no_sense_is_named_and_left_alone(api, store):
    store.write([Put(item := Item(Key("TABLE#odd", "TABLE"), {"id": 7}))])
    assert str(repair(api.services)) == "Could not be read, and left as they are:\n  TABLE#odd TABLE"
    assert store.get([item.key]) == [item]
