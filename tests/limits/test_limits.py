from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest

from chalicelib import limits
from chalicelib.errors import RateLimitedError
from chalicelib.features.engine_seats import engine_time
from chalicelib.features.review import reviewing as review
from chalicelib.features.seating import quotas
from chalicelib.games import GAMES
from chalicelib.rules.kings_court import START
from chalicelib.tables.commit import change_table
from chalicelib.tables.endings import resign
from chalicelib.tables.storage import load_table
from tests.harness import ENGINE, ME, OPEN, Api

from .stated import HERE, with_settings

BLACK = ME | {"color": "black"}


def test_racing_callers_cannot_pass_a_rate_together(services):
    rate = limits.Rate("test", 5, timedelta(hours=1), "No.")

    def spend(_):
        try:
            limits.spend(services, rate, "ada")
        except RateLimitedError:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(spend, range(8))) == 5


def test_fast_chat_is_refused_on_every_instance_until_the_minute_ends(api, ada, bob, services, clock, monkeypatch):
    monkeypatch.setattr(
        "chalicelib.features.chat.lines.CHAT", limits.Rate("chat", 2, timedelta(minutes=1), "Too fast.")
    )
    table, line = api.start(ada, bob), {"text": "Hello"}
    clock.advance(seconds=45)
    assert [ada.do(table, "chat", line).status for _ in range(2)] == [201, 201]
    refused = Api(services).holder(ada.token).do(table, "chat", line)
    assert (refused.code, refused.headers["Retry-After"], ada.look(table)["chat_count"]) == ("rate_limited", "15", 2)
    assert bob.do(table, "chat", line).status == 201
    assert with_settings(services, rate_limits=False).holder(ada.token).do(table, "chat", line).status == 201
    clock.advance(seconds=15)
    assert ada.do(table, "chat", line).status == 201


def test_unfinished_tables_are_capped_but_invitations_do_not_count(ada, bob, monkeypatch):
    monkeypatch.setattr(quotas, "MOST_UNFINISHED", 2)
    challenge = bob.open_table(ME, {"kind": "player", "player_id": ada.id})
    listed = bob.open_table(ME, OPEN, listed=True)
    first, _second = ada.open_table(ME, OPEN), ada.open_table(ME, OPEN)
    assert ada.post("/tables", {"game": "kings-court", "seats": [ME, OPEN]}).code == "rate_limited"
    assert ada.do(listed, "seats").code == ada.do(challenge, "seats").code == "rate_limited"
    ada.do(first, "cancel").ok()
    assert ada.do(listed, "seats").status == 200


def test_a_search_counts_against_the_players_engine_time(ada, bob, monkeypatch):
    monkeypatch.setattr(engine_time, "PLAYER_TIME", replace(engine_time.PLAYER_TIME, most=1))
    table = ada.open_table(BLACK, ENGINE)
    ada.do(table, "hint", {"turn": 0}).ok()
    assert ada.do(table, "hint", {"turn": 0}).code == "rate_limited"
    assert ada.do(table, "hint", {"turn": 1}).code == "stale_turn"
    assert ada.post("/tables", {"game": "kings-court", "seats": [ME, ENGINE]}).code == "rate_limited"
    assert bob.open_table(ME, ENGINE)["status"] == "playing"


def test_past_a_players_allowance_a_move_is_kept_and_the_reply_waits(api, ada, services):
    table = ada.open_table(BLACK, ENGINE)
    limits.count(services, {engine_time.PLAYER_TIME: ada.id}, engine_time.PLAYER_TIME.most)
    held = ada.move(table).ok()
    assert (held["turn"], held["to_move"], held["engine_waits_until"]) == (1, [1], "2027-01-05T00:00:00Z")
    api.wait(hours=11)
    assert ada.look(table)["turn"] == 1
    api.wait(hours=1)
    assert (ada.look(table)["turn"], ada.look(table)["engine_waits_until"]) == (2, None)


@pytest.mark.parametrize(("game", "cheap"), [("kings-court", 14), ("court", 5)])
def test_past_the_sites_cap_games_go_on_at_a_cheap_level_and_the_table_says_so(ada, services, game, cheap):
    capped, engine = with_settings(services, engine_seconds_per_day=0).holder(ada.token), GAMES[game].engine()
    with patch.object(engine, "choose_move", wraps=engine.choose_move) as choose:
        top, low = (
            capped.move(capped.open_table(BLACK if cheap == 14 else ME, seat, game=game)).ok()
            for seat in ({"kind": "engine"}, {"kind": "engine", "level": 3})
        )
    assert {call.kwargs["level"] for call in choose.call_args_list} == {cheap, 3}
    assert (top["to_move"], top["engine_cap"]) == ([0], {"level": cheap, "until": "2027-01-05T00:00:00Z"})
    assert (low["to_move"], low["engine_cap"]) == ([0], None)
    assert capped.do(top, "hint", {"turn": top["turn"]}).code == "rate_limited"


def test_a_win_over_the_capped_engine_counts_for_the_level_that_it_played(api, ada, services):
    capped = with_settings(services, engine_seconds_per_day=0).holder(ada.token)
    table = capped.move(capped.open_table(BLACK, {"kind": "engine"})).ok()
    change_table(services, load_table(services, table["id"]), lambda stored: resign(stored, 1, services.clock()))
    assert api.get(f"/players/{ada.id}").ok()["progress"]["kings-court"]["best_level"] == 14


def test_the_sites_cap_counts_every_players_searches(ada, bob, services):
    capped, body = with_settings(services, engine_seconds_per_day=1), {"position": str(START), "think_ms": 10}
    site = next(rate for rate in engine_time._allowances(capped.services, None) if rate.most == 1000)
    limits.count(services, {site: ""}, 999)
    assert capped.holder(ada.token).post("/games/kings-court/analysis", body).status == 200
    assert "The site has" in capped.holder(bob.token).post("/games/kings-court/analysis", body).json["detail"]


def test_a_review_counts_against_the_network_though_a_job_makes_it(api, ada, bob, services):
    first, second = (bob.do(ada.move(api.start(ada, bob)).ok(), "resign").ok() for _ in range(2))
    rate = engine_time.ADDRESS_TIME
    limits.count(services, {rate: HERE}, rate.most - 2 * review.MOST_MS)
    assert (ada.do(first, "review").code, bob.do(second, "review").code) == (None, "rate_limited")


def test_closed_sign_ups_refuse_a_guest_and_write_nothing_while_players_play_on(api, ada, bob, services, store):
    table, closed = api.start(ada, bob), with_settings(services, sign_ups=False)
    before = list(store.scan())
    assert closed.post("/players", {"name": "Cy"}).code == "forbidden"
    assert list(store.scan()) == before
    assert closed.holder(ada.token).move(table).status == 200
