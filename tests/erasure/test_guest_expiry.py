"""Guests who stay away for longer than their cookie lasts are deleted, with the games that only they played."""

from dataclasses import replace

import pytest

from chalicelib.features.accounts.cookie import LASTS
from chalicelib.features.guest_expiry.jobs import GRACE
from chalicelib.players.expiry import GUESTS_KEPT_FOR
from chalicelib.players.visits import NOTED_EVERY
from tests.format.story import NOVICE, play
from tests.harness import DAY, ME, OPEN, Api
from tests.notify.post import sign_in
from tests.tournaments.club import Club

TOO_LONG = GUESTS_KEPT_FOR.days + 1


def exists(api, player):
    return api.get(f"/players/{player.id}").status == 200


def stay_away(api, days):
    api.wait(days=days)
    api.wait(days=GRACE.days)


def test_a_clock_that_is_briefly_years_ahead_deletes_nobody(api, ada):
    table = ada.open_table(ME, NOVICE)
    api.wait(days=3650)
    api.wait(hours=1)
    api.wait(days=-3650)
    api.wait(days=2)
    assert ada.look(table)["status"] == "playing"


def test_a_guest_outlasts_their_cookie_though_a_visit_is_noted_only_daily():
    assert GUESTS_KEPT_FOR >= LASTS + NOTED_EVERY


def test_nothing_but_the_id_is_left_of_a_guest_and_their_own_tables(api, store):
    api = Api(replace(api.services, store=store))
    ada = api.guest("Ada")
    finished = ada.do(ada.open_table(ME, NOVICE), "resign").ok()
    ada.do(finished, "rematch").ok()
    play(ada.open_table(ME, NOVICE, game="court", listed=True), [ada, ada], 3)
    waiting = ada.open_table(ME, OPEN, listed=True, seconds_per_move=DAY)
    ada.do(waiting, "chat", {"text": "Anyone?"}).ok()
    api.wait(days=LASTS.days)
    assert exists(api, ada)
    stay_away(api, days=2)
    assert (ada.get("/me").status, api.get(f"/tables/{finished['id']}").status) == (401, 404)
    lasting = [item for item in store.scan() if item.expires is None]
    assert [(item.key, item.data["name"]) for item in lasting] == [((f"PLAYER#{ada.id}", "PLAYER"), "Deleted player")]


def test_a_table_s_long_chat_goes_with_it(api, ada):
    table = ada.open_table(ME, NOVICE)
    for number in range(95):
        ada.do(table, "chat", {"text": str(number)}).ok()
    stay_away(api, days=TOO_LONG)
    assert api.services.store.range(f"TABLE#{table['id']}", limit=1) == []


@pytest.mark.parametrize("sign", ["visit", "api token", "move"])
def test_the_time_away_counts_from_the_last_sign_of_life(api, ada, sign):
    program = api.holder(ada.post("/me/tokens", {"name": "Bot"}).ok()["token"])
    table = ada.open_table(ME | {"color": "black"}, NOVICE)
    api.wait(days=300)
    if sign == "move":
        program.do(table, "moves", {"move": "c1xc3", "turn": 0}).ok()
    else:
        (ada if sign == "visit" else program).get("/me").ok()
    api.wait(days=LASTS.days)
    assert exists(api, ada)
    stay_away(api, days=2)
    assert not exists(api, ada)


def test_those_who_are_kept(api, ada, bob):
    alone = ada.open_table(ME, NOVICE)
    bob.do(api.start(ada, bob), "resign").ok()
    bob.delete("/me").ok()
    account, bot, club = sign_in(api, "cy@example.com", api.guest()), api.guest(), Club(api, 1)
    bot.put("/me/webhook", {"url": "https://bot.example/events"}).ok()
    for _ in range(2):
        stay_away(api, days=TOO_LONG)
    assert [exists(api, player) for player in (ada, account, bot, club.organiser, *club.players)] == [True] * 5
    assert api.look(alone)["status"] == "playing"


def test_an_unanswered_challenge_keeps_no_guest_and_spoils_nobody_s_list(api, ada):
    bob = sign_in(api, "bob@example.com")
    ada.open_table(ME, {"kind": "player", "player_id": bob.id})
    left = ada.open_table(ME, OPEN, OPEN, game="court")
    bob.do(left, "seats", {"invite": left["invite"]}).ok()
    bob.do(left, "chat", {"text": "Bye"}).ok()
    bob.do(left, "leave").ok()
    api.wait(days=300)
    challenge = bob.open_table(ME, {"kind": "player", "player_id": ada.id})
    stay_away(api, days=TOO_LONG - 300)
    assert not exists(api, ada)
    [row] = bob.every("/me/tables")
    assert (row["id"], row["seats"][1]["kind"]) == (challenge["id"], "open")
    assert [item["table"]["id"] for item in bob.every("/me/export")] == [challenge["id"]]
    bob.delete("/me").ok()
    api.run_due()
