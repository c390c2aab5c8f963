"""What an account takes over from a guest who signs in to it."""

from datetime import datetime, timedelta

import pytest

from chalicelib.features.tournaments import rounds
from chalicelib.features.tournaments.storage import load_tournament
from tests.harness import DAY, ME, OPEN
from tests.tournaments.club import Club

from .post import ask_for_mail, redeem, sign_in

ADA = "ada@example.com"


@pytest.fixture
def guest(api):
    return api.guest()


def holiday(player):
    info = player.get("/me/holiday").ok()
    return info["until"] and info["until"][:10], info["days_left"]


def hours_left(api, player, table):
    """As a player at the table sees it, since a holiday is hidden from strangers."""
    return (datetime.fromisoformat(player.look(table)["deadline"]) - api.services.clock()) / timedelta(hours=1)


def test_a_guest_s_holiday_goes_on_and_coming_back_starts_the_clocks(api, ada, bob, guest):
    table = api.start(guest, bob, seconds_per_move=DAY)
    guest.put("/me/holiday", {"days": 10}).ok()
    api.wait(hours=60)
    sign_in(api, ADA, guest)
    assert (holiday(ada), hours_left(api, bob, table)) == (("2027-01-14", 20), 24 + 240 - 60)
    ada.delete("/me/holiday").ok()
    assert (holiday(ada), hours_left(api, bob, table)) == ((None, 27), 24)
    assert bob.look(table)["seats"][0]["holiday_until"] is None


def test_the_days_of_a_guest_s_earlier_holidays_are_charged(api, ada, guest):
    for player, days in ((ada, 3), (guest, 4)):
        player.put("/me/holiday", {"days": days}).ok()
        api.wait(days=5)
    sign_in(api, ADA, guest)
    assert holiday(ada) == (None, 23)


@pytest.mark.parametrize(("days", "until", "left"), [(2, "2027-01-14", 20), (15, "2027-01-21", 13)])
def test_two_holidays_at_once_become_one(api, ada, bob, guest, days, until, left):
    table = api.start(guest, bob, seconds_per_move=DAY)
    guest.put("/me/holiday", {"days": 10}).ok()
    api.wait(days=2)
    ada.put("/me/holiday", {"days": days}).ok()
    sign_in(api, ADA, guest)
    assert (holiday(ada), bob.look(table)["seats"][0]["holiday_until"][:10]) == ((until, left), until)
    ada.delete("/me/holiday").ok()
    assert (holiday(ada), hours_left(api, bob, table)) == ((None, 27), 24)


@pytest.mark.parametrize(("used", "until", "hours"), [(25, "2027-02-08", 24 + 72), (30, None, 24)])
def test_a_new_guest_gives_an_account_no_more_days(api, ada, bob, guest, used, until, hours):
    ada.put("/me/holiday", {"days": used}).ok()
    api.wait(days=30)
    table = api.start(guest, bob, seconds_per_move=DAY)
    guest.put("/me/holiday", {"days": 30}).ok()
    api.wait(days=2)
    sign_in(api, ADA, guest)
    assert (holiday(ada), hours_left(api, bob, table)) == ((until, 0), hours)


def test_an_account_that_a_guest_s_days_take_past_its_allowance_can_still_come_back(api, ada, guest):
    guest.put("/me/holiday", {"days": 30}).ok()
    api.wait(days=31)
    ada.put("/me/holiday", {"days": 5}).ok()
    sign_in(api, ADA, guest)
    assert ada.delete("/me/holiday").ok() == {"until": None, "days_left": 0}


def test_a_tournament_game_against_one_s_own_account_ends_with_no_points(api, ada, guest):
    club = Club(api, 0)
    for player in (ada, guest):
        club.enter(player).ok()
    game = club.start().game_of(ada)
    sign_in(api, ADA, guest)
    assert api.look(game)["result"] == {"winners": [], "reason": "abandoned"}
    view = club.look()
    assert (view["status"], [line["points"] for line in view["standings"]]) == ("finished", [0, 0])


def test_so_does_one_whose_guest_signs_in_between_its_pairing_and_its_table(api, ada, guest, monkeypatch):
    club, code = Club(api, 0), ask_for_mail(api, ADA, guest).code
    for player in (ada, guest):
        club.enter(player).ok()
    monkeypatch.setattr(rounds, "MOST_STEPS", 1)
    club.do("start").ok()
    while not load_tournament(api.services, club.id).paired:
        rounds.advance(api.services, club.id)
    assert club.games() == []
    redeem(api, code, guest)
    view = club.look()
    assert (view["status"], [line["points"] for line in view["standings"]]) == ("finished", [0, 0])


def test_a_guest_s_challenge_to_their_own_account_is_not_left_to_accept(api, ada, guest):
    table = guest.open_table(ME, {"kind": "player", "player_id": ada.id})
    sign_in(api, ADA, guest)
    assert [seat["player_id"] for seat in ada.look(table)["seats"]] == [ada.id, None]


def test_the_export_has_a_guest_s_reports_and_their_chat_from_any_seat(api, ada, bob, guest):
    guest.post("/reports", {"player_id": bob.id, "reason": "Rude"}).ok()
    shared, left = api.start(ada, guest), bob.open_table(ME, OPEN, OPEN, game="court")
    guest.do(left, "seats", {"invite": left["invite"]}).ok()
    for player, table, text in ((ada, shared, "A"), (guest, shared, "B"), (guest, left, "C"), (bob, left, "D")):
        player.do(table, "chat", {"text": text}).ok()
    guest.do(left, "leave").ok()
    sign_in(api, ADA, guest)
    assert sorted(line["text"] for item in ada.every("/me/export", limit=1) for line in item["chat"]) == ["A", "B", "C"]
    assert [report["reason"] for report in ada.get("/me/export").ok()["account"]["reports"]] == ["Rude"]
