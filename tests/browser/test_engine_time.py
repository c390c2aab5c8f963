"""What a player sees once the day's engine time is used up."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from chalicelib import limits
from chalicelib.features.engine_seats.engine_time import PLAYER_TIME
from chalicelib.settings import Settings

from .helpers import QUICK_ENGINE, Api, private_site

IN_TOKYO = {"timezone_id": "Asia/Tokyo", "locale": "en-GB"}


@pytest.fixture
def served(tmp_path, providers):
    with private_site(tmp_path, Settings(engine_seconds_per_day=0, **providers.settings)) as services_and_url:
        yield services_and_url


@pytest.fixture
def site(served):
    return served[1]


@pytest.fixture
def api(site):
    return Api(site)


def test_past_the_sites_cap_the_game_goes_on_and_the_page_names_the_level(visit, api):
    ada = api.guest()
    table_id = api.table(ada, {"kind": "engine"})["id"]
    visitor = visit(f"/t/{table_id}", ada, **IN_TOKYO)
    visitor.expect_errors("429")
    visitor.button("Hint").click()
    visitor.was_told("used today's engine time")
    visitor.play("b4-c4")
    expect(visitor.status.get_by_role("alert")).to_contain_text("the engine plays at level 14 until")
    assert len(api.moves(table_id)) == 2
    visitor.check_accessibility()


def test_past_a_players_allowance_the_move_is_kept_and_the_page_says_when_the_engine_plays_on(visit, api, served):
    ada = api.guest()
    table_id = api.table(ada, QUICK_ENGINE)["id"]
    limits.count(served[0], {PLAYER_TIME: ada["id"]}, PLAYER_TIME.most)
    visitor = visit(f"/t/{table_id}", ada, **IN_TOKYO)
    visitor.play("b4-c4")
    expect(visitor.status).to_contain_text("The engine is resting")
    renewal = datetime.fromisoformat(api.view(table_id)["engine_waits_until"]).astimezone(ZoneInfo("Asia/Tokyo"))
    expect(visitor.status.get_by_role("alert")).to_contain_text(f"plays on by itself on {renewal:%A} at 9:00.")
    assert api.moves(table_id) == ["b4-c4"]
    visitor.check_accessibility()
