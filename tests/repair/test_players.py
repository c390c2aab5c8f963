"""A torn player is rated once, and is either wholly there or wholly gone."""

import pytest

from tests.format.story import play
from tests.harness import ME, OPEN
from tests.notify.post import ask_for_mail, everything_stored, sign_in

from .tearing import contents, mixed, restore, tears


def rated_game(ada, bob):
    table = ada.open_table(ME, OPEN)
    bob.do(table, "seats", {"invite": table["invite"]}).ok()
    return play(table, [ada, bob], 2)


def test_however_a_rated_game_is_torn_it_changes_each_rating_once(api, store, ada, bob):
    ada.do(rated_game(ada, bob), "resign").ok()
    api.run_due()
    table = rated_game(ada, bob)
    moments = [contents(store)]
    ada.do(table, "resign").ok()
    moments.append(contents(store))
    api.run_due()
    leaderboard = api.every("/games/kings-court/leaderboard")
    assert [line["games"] for line in leaderboard] == [2, 2]
    for items in tears([*moments, contents(store)]):
        restore(api, items)
        ada.do(table, "resign").ok()
        api.run_due()
        assert api.every("/games/kings-court/leaderboard") == leaderboard


@pytest.fixture
def deletion(api, store, ada, bob):
    """The store before Ada deletes her account, just after, and once its jobs have run."""
    left = bob.open_table(ME, OPEN, listed=True)
    waiting = bob.open_table(ME, OPEN, OPEN, game="court", listed=True)
    for table in (left, waiting):
        ada.do(table, "seats").ok()
        ada.do(table, "chat", {"text": "Ada's words"}).ok()
    ada.do(waiting, "leave").ok()
    api.run_due()
    moments = [contents(store)]
    ada.delete("/me").ok()
    moments.append(contents(store))
    api.run_due()
    return [*moments, contents(store)]


def test_once_the_player_is_deleted_nothing_of_theirs_comes_back(api, store, ada, deletion):
    [key] = (key for key in deletion[0] if (key.partition, key.sort) == (f"PLAYER#{ada.id}", "PLAYER"))
    for items in tears(deletion):
        restore(api, items | {key: deletion[-1][key]})
        assert "Ada" not in everything_stored(store)
        assert sign_in(api, "ada@example.com").id != ada.id
        api.services.clock.advance(minutes=5)


@pytest.mark.parametrize(("moment", "proof"), [(1, "DUE#"), (2, "TABLE#")])
def test_a_deletion_is_finished_if_anything_proves_it(api, store, ada, deletion, moment, proof):
    report = restore(api, mixed(deletion[0], deletion[moment], lambda key: not key.partition.startswith(proof)))
    assert report.changes["Deletions of accounts finished"] == 1
    assert ada.get("/me").status == 401
    assert "Ada" not in everything_stored(store)


def test_however_a_guest_s_sign_in_is_torn_their_game_has_a_player(api, store, ada, bob):
    guest = api.guest("Ada's phone")
    table, code = api.start(guest, bob), ask_for_mail(api, "ada@example.com", guest).code
    moments = [contents(store)]
    guest.post("/sessions", {"code": code}).ok()
    moments.append(contents(store))
    api.run_due()
    for items in tears([*moments, contents(store)]):
        restore(api, items)
        holder = {ada.id: ada, guest.id: guest}[api.look(table)["seats"][0]["player_id"]]
        assert [row["id"] for row in holder.every("/me/tables")] == [table["id"]]
        holder.move(table).ok()


def test_a_missing_player_is_named_and_their_opponent_is_not_left_waiting(api, store, ada):
    before, guest = contents(store), api.guest("Cy")
    table = api.start(guest, ada)
    report = restore(api, mixed(before, contents(store), lambda key: key.partition == f"PLAYER#{guest.id}"))
    assert report.losses == {f"Player {guest.id} is missing."}
    assert ada.look(table)["result"] == {"winners": [1], "reason": "resignation"}


def test_an_address_that_two_players_have_signs_in_to_one(api, store, ada):
    before = contents(store)
    sign_in(api, "new@example.com", ada)
    other = sign_in(api, "ada@example.com")
    report = restore(api, mixed(before, contents(store), lambda key: key.partition == f"PLAYER#{ada.id}"))
    assert report.losses == {f"Player {ada.id} has no mail address, since player {other.id} has the same one."}
    assert (ada.get("/me").ok()["email"], other.get("/me").ok()["email"]) == (None, "ada@example.com")
