"""Finding someone: a pairing in one tap, who is online, games to watch and bots."""

import re

import pytest
from playwright.sync_api import expect

from chalicelib.settings import Settings

from .helpers import Api, Visitor, private_site
from .shifted_site import BLITZ, hears, leave_tab, listen

START, TURN = (523, 784, 1047), (523, 659)


@pytest.fixture
def site(tmp_path, providers):
    with private_site(tmp_path, Settings(rate_limits=False, **providers.settings)) as (_, url):
        yield url


@pytest.fixture
def api(site):
    return Api(site)


def tap(visitor, clock="3+2", game="Kings Court"):
    visitor.button(f"Play someone at {game}, {clock}").click()


def is_looking(visitor):
    expect(visitor.page.get_by_role("heading", name="Looking for an opponent")).to_be_visible()
    return visitor.table_id()


def search(visit, player):
    visitor = visit("/lobby", player)
    tap(visitor)
    return visitor, is_looking(visitor)


def pair(api, player):
    return api("POST", "/pairings", player, {"game": "kings-court", "clock": BLITZ})


def waiting(api, player):
    return [table["id"] for table in api("GET", "/me/tables", player)["items"] if table["status"] == "waiting"]


def pill(visitor):
    return visitor.page.get_by_role("status", name="Search for an opponent")


def plays(visitor, opponent):
    expect(visitor.page.get_by_role("timer", name=f"{opponent}’s clock")).to_be_visible()
    expect(pill(visitor)).to_be_hidden()
    return visitor.table_id()


def test_two_newcomers_meet_in_a_tap_each(visit):
    first, second = visit("/"), visit("/lobby")
    tap(first, "5+3", "Court")
    table_id = is_looking(first)
    first.check_accessibility()
    tap(second, "5+3", "Court")
    assert plays(first, name_of(second)) == plays(second, name_of(first)) == table_id
    first.was_told(f"You are playing {name_of(second)}.")


def test_a_paired_game_ends_with_a_new_opponent_one_tap_away(visit, api):
    visitor, first = search(visit, api.guest())
    pair(api, bo := api.guest("Bo"))
    plays(visitor, "Bo")
    api("POST", f"/tables/{first}/resign", bo)
    expect(visitor.button("New opponent")).to_be_visible()
    visitor.check_small_screens()
    visitor.button("New opponent").click()
    second = is_looking(visitor)
    assert pair(api, api.guest("Cy"))["id"] == second == plays(visitor, "Cy") != first


def name_of(visitor):
    visitor.table_id()
    return visitor.player()["name"]


def test_the_search_outlives_a_reload_and_a_game_with_the_engine(visit, api):
    visitor, table_id = search(visit, api.guest())
    visitor.page.reload()
    visitor.button("Play the engine meanwhile").click()
    expect(visitor.status).to_be_visible()
    expect(pill(visitor)).to_have_text("Looking for 3+2")
    visitor.check_accessibility()
    assert pair(api, api.guest("Bo"))["id"] == table_id == plays(visitor, "Bo")


def test_a_hidden_tab_tells_of_the_start_by_title_and_sound(visit, api):
    visitor, _ = search(visit, api.guest())
    listen(visitor)
    leave_tab(visitor)
    pair(api, api.guest("Bo"))
    expect(visitor.page).to_have_title(re.compile("Your game has begun"))
    hears(visitor, *START)
    leave_tab(visitor, hidden=False)
    expect(visitor.page).to_have_title(re.compile("Your move|Waiting for Bo"))


def test_a_hidden_tab_no_longer_tells_of_a_start_once_the_game_is_over(visit, api):
    visitor, table_id = search(visit, api.guest())
    leave_tab(visitor)
    pair(api, bo := api.guest("Bo"))
    expect(visitor.page).to_have_title(re.compile("Your game has begun"))
    api("POST", f"/tables/{table_id}/abandon", bo)
    expect(visitor.page).to_have_title("Abandoned · Kings Court")


def test_a_hidden_table_tells_of_its_start_and_of_a_turn(visit, api):
    ada, bo = api.guest(), api.guest("Bo")
    table = api.table(ada, {"kind": "open"}, clock=BLITZ)
    visitor = visit(f"/t/{table['id']}", ada)
    visitor.page.get_by_label("Invite link").click()  # a browser plays nothing before a gesture
    listen(visitor)
    leave_tab(visitor)
    api("POST", f"/tables/{table['id']}/seats", bo, {"invite": table["invite"]})
    expect(visitor.page).to_have_title(re.compile("Your game has begun"))
    hears(visitor, *START)
    leave_tab(visitor, hidden=False)
    visitor.play("b4-c4")
    expect(visitor.page).to_have_title("Waiting for Bo · Kings Court")
    leave_tab(visitor)
    visitor.page.evaluate("notes.length = 0")
    api.move(table["id"], bo, api.view(table["id"], bo)["legal_moves"][0])
    expect(visitor.page).to_have_title("(1) Your move · Kings Court")
    hears(visitor, *TURN)


@pytest.mark.parametrize("address", ["/", "/learn"])
def test_a_fast_game_calls_its_player_from_any_page(visit, api, address):
    ada = api.guest()
    table = api.table(ada, {"kind": "open"}, clock=BLITZ, listed=True)
    visitor = visit(address, ada)
    api("POST", f"/tables/{table['id']}/seats", api.guest("Bo"))
    visitor.link("Your move · 3+2").click()
    assert plays(visitor, "Bo") == table["id"]
    expect(visitor.link("Your move · 3+2")).to_be_hidden()


def test_a_second_tap_and_a_second_tab_share_one_search(visit, api):
    ada = api.guest()
    visitor, table_id = search(visit, ada)
    other = Visitor(visitor.page.context.new_page())
    other.page.goto("/lobby")
    tap(other)
    assert is_looking(other) == table_id
    other.page.go_back()
    tap(other, "10+5")
    expect(other.page.get_by_text("Kings Court · 10+5", exact=True)).to_be_visible()
    assert waiting(api, ada) == [is_looking(other)] != [table_id]
    expect(visitor.page.get_by_text("Kings Court · 10+5", exact=True)).to_be_visible()
    visitor.page.goto("/learn")
    visitor.button("Stop looking").click()
    expect(other.page.get_by_role("heading", name="This table was cancelled")).to_be_visible()
    assert waiting(api, ada) == []
    assert other.unexpected_errors() == []


def test_a_search_outlives_a_lost_reply_and_is_cancelled(visit, api):
    ada = api.guest()
    visitor = visit("/lobby", ada)
    visitor.expect_errors("ERR_FAILED")
    visitor.page.route("**/pairings", lambda route: (route.fetch(), route.abort()), times=1)
    tap(visitor)
    visitor.was_told("The server cannot be reached. Check your connection. The search goes on.")
    visitor.link("Looking for 3+2").click()
    assert waiting(api, ada) == [is_looking(visitor)]
    visitor.button("Cancel").click()
    expect(visitor.page.get_by_role("heading", name="Nobody is waiting")).to_be_visible()
    expect(pill(visitor)).to_be_hidden()
    assert waiting(api, ada) == []


def test_a_search_that_version_0_2_0_stored_goes_on(visit, api):
    ada = api.guest()
    table_id = pair(api, ada)["id"]
    stored = {"player": ada["id"], "game": "kings-court", "terms": {"clock": BLITZ}, "at": 1, "tableId": table_id}
    visitor = visit("/learn", ada)
    visitor.page.evaluate("search => localStorage['kingscourt.search'] = JSON.stringify(search)", stored | {"key": {}})
    visitor.page.reload()
    expect(pill(visitor)).to_have_text("Looking for 3+2")
    api("POST", f"/tables/{table_id}/seats", api.guest("Bo"))
    assert plays(visitor, "Bo") == table_id


def test_two_who_both_wait_find_each_other(visit, api):
    ada = api.guest()
    missed = pair(api, ada)["id"]  # with no socket, so she is passed over
    second, own = search(visit, api.guest("Bo"))
    assert own != missed
    first = visit(f"/t/{missed}", ada)
    for visitor in (first, second):
        visitor.expect_errors("409")
    assert plays(first, "Bo") == plays(second, "Ada")
    assert waiting(api, ada) == waiting(api, second.player()) == []


def test_another_fast_game_stops_the_search(visit, api):
    ada = api.guest()
    visitor, _ = search(visit, ada)
    table = api.table(api.guest("Bo"), {"kind": "open"}, seconds_per_move=60, listed=True)
    visitor.page.goto(f"/t/{table['id']}")
    visitor.button("Take a seat").click()
    visitor.was_told("The search has stopped")
    assert waiting(api, ada) == []


def test_a_seat_shows_who_is_online_unless_they_hide_it_and_moves_do_not_ask(visit, api):
    ada, bo, table_id = api.match(clock=BLITZ)
    visitor = visit(f"/t/{table_id}", ada)
    mark = visitor.page.get_by_role("img", name="Online")
    expect(visitor.status).to_contain_text("Your move")
    expect(mark).to_be_hidden()
    opponent = visit("/account", bo)
    expect(mark).to_be_visible()
    visitor.page.evaluate("performance.clearResourceTimings()")
    for _ in range(3):
        for player in (ada, bo):
            api.move(table_id, player, api.view(table_id, player)["legal_moves"][0])
            expect(visitor.status).to_contain_text("Waiting for Bo" if player is ada else "Your move")
    asked = visitor.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert sum("/presence" in name for name in asked) <= 1  # the update about Bo's coming may still be answered
    opponent.page.goto(f"/p/{ada['id']}")
    expect(opponent.page.get_by_text("Online", exact=True)).to_be_visible()
    opponent.page.goto("/account")
    opponent.page.get_by_label("Show when I am online").uncheck()
    opponent.was_told("Saved.")
    expect(mark).to_be_hidden()
    assert not api("GET", f"/players/{bo['id']}")["online"]


def test_the_lobby_shows_who_is_online_games_to_watch_and_bots(visit, api):
    name = "<b>Robo</b>"
    robo = api.guest(name)
    api("PATCH", "/me", robo, {"bot": True})
    _, table_id = search(visit, robo)
    visitor = visit("/lobby", api.guest("Cy"))
    row = visitor.page.get_by_role("listitem").filter(has_text="Join")
    expect(row.get_by_role("img", name="Online")).to_be_visible()
    pair(api, api.guest("Bo"))
    game = visitor.page.get_by_role("region", name="Games in progress").get_by_role("link")
    expect(game).to_contain_text(f"{name}BoKings Court · 3+2")
    expect(game).to_have_attribute("href", f"/t/{table_id}")
    expect(game.get_by_role("img", name="Board")).to_be_visible()
    visitor.check_accessibility()
    visitor.button(f"Challenge {name} to Court").click()
    challenge = api.view(visitor.table_id(), robo)
    assert (challenge["game"], challenge["invited"]) == ("court", True)


def test_a_player_who_leaves_a_fast_game_at_their_move_is_called_back(visit, api):
    ada, _, table_id = api.match(clock=BLITZ)
    visitor = visit(f"/t/{table_id}", ada)
    expect(visitor.status).to_contain_text("Your move")
    visitor.link("Rules").click()
    visitor.link("Your move · 3+2").click()
    assert visitor.table_id() == table_id
    expect(visitor.link("Your move · 3+2")).to_be_hidden()
