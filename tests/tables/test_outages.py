"""Time for which the site was down is given back."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from chalicelib.local.pulse import rewind_clocks
from chalicelib.uptime import Heartbeat
from tests.harness import BLITZ, DAY, ENGINE, ME, Api
from tests.local.client import call, eventually, guest, server_process

GAP = timedelta(seconds=6)


@pytest.fixture
def services(services):
    return replace(services, heartbeat=Heartbeat(services.store, GAP))


def stay_up(api, seconds):
    for _ in range(seconds // 5):
        api.services.clock.advance(seconds=5)
        api.services.heartbeat.beat(api.services.clock())


def seconds_left(api, table):
    return (datetime.fromisoformat(api.look(table)["deadline"]) - api.services.clock()).total_seconds()


@pytest.mark.parametrize("beats_first", [True, False], ids=["the beat comes first", "a job comes first"])
def test_a_deadline_that_passes_in_an_outage_moves_on_by_its_length(api, ada, bob, clock, beats_first):
    stay_up(api, 5)
    table = api.start(ada, bob, seconds_per_move=60)
    stay_up(api, 20)
    clock.advance(hours=9)
    if beats_first:
        api.services.heartbeat.beat(clock())
    assert seconds_left(api, table) == 40
    api.run_due()
    api.services.heartbeat.beat(clock())
    assert (seconds_left(api, table), api.look(table)["given_back_ms"]) == (40, 9 * 3_600_000)
    stay_up(api, 35)
    api.run_due()
    assert len(ada.every("/me/tables", turn="mine")) == 1
    stay_up(api, 5)
    api.run_due()
    assert ada.every("/me/tables")[0]["result"] == {"winners": [1], "reason": "timeout"}


def test_a_bank_is_not_charged_for_an_outage_on_any_instance(api, ada, bob, clock):
    stay_up(api, 5)
    table = api.start(ada, bob, clock=BLITZ)
    elsewhere = Api(replace(api.services, heartbeat=Heartbeat(api.services.store, GAP)))
    for player in (ada, bob):
        elsewhere.holder(player.token).move(table).ok()
    stay_up(api, 10)
    clock.advance(seconds=100)
    api.services.heartbeat.beat(clock())
    moved = elsewhere.holder(ada.token).move(table).ok()
    assert ([seat["time_left_ms"] for seat in moved["seats"]], moved["given_back_ms"]) == ([172_000, 180_000], 0)


@pytest.mark.parametrize("terms", [{"seconds_per_move": DAY}, {"clock": BLITZ}], ids=["a row", "a pointer"])
def test_lists_show_the_deadline_that_the_table_does(api, ada, bob, clock, terms):
    stay_up(api, 5)
    table = api.start(ada, bob, listed=True, **terms)
    for saved in (False, True, False):
        stay_up(api, 10)
        clock.advance(days=2)
        api.services.heartbeat.beat(clock())
        if saved:
            bob.do(table, "chat", {"text": "Back again"}).ok()
        rows = [*ada.every("/me/tables"), *bob.every("/me/tables"), *api.every("/tables", status="playing")]
        assert [row["deadline"] for row in rows] == [api.look(table)["deadline"]] * 3


def test_turns_stay_in_the_order_of_their_deadlines(api, ada, bob, clock):
    stay_up(api, 5)
    before = api.start(ada, bob, seconds_per_move=2 * DAY)
    clock.advance(days=3)
    api.services.heartbeat.beat(clock())
    after = api.start(ada, bob, seconds_per_move=DAY)
    assert [row["id"] for row in ada.every("/me/tables", turn="mine")] == [after["id"], before["id"]]


def test_an_outage_in_a_holiday_is_not_given_back_twice(api, ada, clock):
    stay_up(api, 5)
    table = ada.open_table(ME, ENGINE, game="court", seconds_per_move=DAY)
    ada.put("/me/holiday", {"days": 2}).ok()
    for days, left in ((1, 2 * DAY), (5, DAY)):
        clock.advance(days=days)
        api.services.heartbeat.beat(clock())
        [row], seen = ada.every("/me/tables"), ada.look(table)
        assert (datetime.fromisoformat(seen["deadline"]) - clock()).total_seconds() == left
        assert row["deadline"] == seen["deadline"]
        assert row["seats"][0]["holiday_ms"] == seen["seats"][0]["holiday_ms"]


def test_a_deadline_that_passed_while_the_site_was_up_still_ends_the_game(api, ada, bob, clock):
    table = api.start(ada, bob, seconds_per_move=60)
    stay_up(api, 65)
    clock.advance(hours=1)
    assert api.look(table)["result"] == {"winners": [1], "reason": "timeout"}


def jump(api, **amount):
    """Set the machine's clock, and do what `serve` then does."""
    api.services.clock.advance(**amount)
    if api.services.heartbeat.beat(api.services.clock()):
        rewind_clocks(api.services)
    api.run_due()


def test_a_machines_clock_that_is_set_ahead_and_back_gives_no_game_extra_time(api, ada, bob):
    stay_up(api, 5)
    fast, slow = (api.start(ada, bob, seconds_per_move=seconds) for seconds in (60, DAY))
    stay_up(api, 20)
    jump(api, hours=1)
    meanwhile = api.start(ada, bob, seconds_per_move=60)
    jump(api, hours=-1)
    later = api.start(ada, bob, seconds_per_move=60)
    tables = (fast, slow, meanwhile, later)
    assert [seconds_left(api, table) for table in tables] == [40, DAY - 20, 60, 60]
    assert [api.look(table)["given_back_ms"] for table in tables] == [0] * 4
    rows = {row["id"]: row["deadline"] for row in ada.every("/me/tables")}
    assert rows == {table["id"]: api.look(table)["deadline"] for table in tables}
    stay_up(api, 60)
    api.run_due()
    assert len(ada.every("/me/tables", status="finished")) == 3


def test_a_real_outage_is_still_given_back_when_the_clock_is_then_corrected(api, ada, bob, clock):
    stay_up(api, 5)
    table = api.start(ada, bob, seconds_per_move=60)
    clock.advance(hours=8)
    api.services.heartbeat.beat(clock())
    jump(api, seconds=-10)
    assert seconds_left(api, table) == 60


def test_a_game_that_starts_before_the_beat_sees_the_clock_set_back_gets_no_extra_time(api, ada, bob, clock):
    stay_up(api, 5)
    jump(api, hours=1)
    clock.advance(hours=-1, seconds=3)
    assert seconds_left(api, api.start(ada, bob, seconds_per_move=60)) == 60


def test_with_no_heartbeat_stored_there_is_no_outage(api, ada, bob):
    table = api.start(ada, bob, seconds_per_move=60)
    api.wait(hours=1)
    assert api.look(table)["status"] == "finished"


def test_serve_gives_back_the_time_of_a_restart_however_short(tmp_path):
    with server_process(tmp_path) as (_, url):
        seats = [{"kind": "me", "color": "black"}, {"kind": "engine"}]
        before = call(url, "POST", "/tables", {"game": "kings-court", "seats": seats, "clock": BLITZ}, guest(url))
    with server_process(tmp_path) as (_, url):
        now = eventually(lambda: call(url, "GET", f"/tables/{before['id']}"))
    moved = datetime.fromisoformat(now["deadline"]) - datetime.fromisoformat(before["deadline"])
    assert moved == timedelta(milliseconds=now["given_back_ms"]) > timedelta()
