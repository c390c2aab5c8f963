"""What a bad connection does to a page. The pace of polling is in refetcher.test.ts."""

import pytest
from playwright.sync_api import expect

from .wire import Wire

UNAVAILABLE = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"code": "unavailable", "detail": "Busy."}}


@pytest.fixture
def match(api):
    return api.match()


def open_table(visit, table_id, player, status, **options):
    visitor = visit(f"/t/{table_id}", player, **options)
    expect(visitor.status).to_contain_text(status)
    return visitor


def test_a_move_goes_through_after_a_503(visit, api, match):
    ada, _, table_id = match
    visitor = open_table(visit, table_id, ada, "Your move")
    visitor.expect_errors("503")
    visitor.page.route("**/moves", lambda route: route.fulfill(**UNAVAILABLE), times=1)
    visitor.play("b4-c4")
    expect(visitor.status).to_contain_text("Waiting for Bo")
    assert api.moves(table_id) == ["b4-c4"]


def test_a_move_goes_through_by_itself_when_a_long_outage_ends(visit, api, match):
    ada, _, table_id = match
    visitor = open_table(visit, table_id, ada, "Your move")
    visitor.expect_errors("503")
    visitor.page.route("**/api/**", lambda route: route.fulfill(**UNAVAILABLE))
    visitor.play("b4-c4")
    expect(visitor.status).to_contain_text("Your move is not confirmed")
    expect(visitor.page.get_by_text("The server is busy")).to_be_visible()
    visitor.page.unroute_all()
    expect(visitor.status).to_contain_text("Waiting for Bo")
    expect(visitor.page.get_by_text("The server is busy")).to_have_count(0)
    assert api.moves(table_id) == ["b4-c4"]


def test_a_page_that_met_an_outage_loads_by_itself_when_it_ends(visit, match):
    ada, _, table_id = match
    visitor = visit("/learn", ada)
    visitor.expect_errors("503")
    visitor.page.route("**/api/**", lambda route: route.fulfill(**UNAVAILABLE))
    visitor.page.goto(f"/t/{table_id}")
    expect(visitor.page.get_by_role("heading", name="That did not load")).to_be_visible()
    visitor.page.unroute_all()
    expect(visitor.status).to_contain_text("Your move")


def test_an_offline_tab_says_so_and_catches_up_on_reconnection(visit, api, match):
    ada, bo, table_id = match
    visitor = open_table(visit, table_id, bo, "Waiting for Ada")
    visitor.expect_errors("ERR_INTERNET_DISCONNECTED")
    visitor.page.context.set_offline(True)
    expect(visitor.page.get_by_text("No connection")).to_be_visible()
    api.move(table_id, ada, "b4-c4")
    visitor.page.context.set_offline(False)
    visitor.sees("c4", "black")
    expect(visitor.page.get_by_text("No connection")).to_have_count(0)


def test_a_poll_that_hangs_is_owned_up_to_and_made_again(visit, api, match):
    ada, bo, table_id = match
    visitor, hung = open_table(visit, table_id, bo, "Waiting for Ada"), []
    page = visitor.page
    page.clock.install()

    def hang(route):
        hung.append(route)

    page.route("**/api/**", hang)
    with page.expect_request(f"**/tables/{table_id}"):
        visitor.wake()
    page.clock.fast_forward(5000)
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    api.move(table_id, ada, "b4-c4")
    page.route("**/api/**", lambda route: route.continue_())
    page.clock.fast_forward(9000)
    visitor.sees("c4", "black")
    visitor.expect_errors("ERR_FAILED")
    for route in hung:
        route.abort()


def test_an_unknown_page_or_table_says_so(visit):
    visitor = visit("/nowhere")
    visitor.expect_errors("404")
    expect(visitor.page.get_by_role("heading", name="No such page")).to_be_visible()
    visitor.page.goto("/t/missing")
    expect(visitor.page.get_by_role("heading", name="Not found")).to_be_visible()
    visitor.check_accessibility()


def test_a_token_that_no_longer_works_leaves_a_spectator(visit, match):
    ada, _, table_id = match
    visitor = visit(f"/t/{table_id}", {**ada, "token": "revoked"})
    visitor.expect_errors("401")
    expect(visitor.status).to_contain_text("Waiting for Ada")


def test_with_no_socket_a_table_is_polled_only_while_it_is_in_sight(visit, api, match):
    ada, bo, table_id = match
    wire, poll = Wire(visit("offline.html", bo, sockets=False), f"/t/{table_id}"), f"GET /tables/{table_id}"
    expect(wire.status).to_contain_text("Waiting for Ada")
    wire.until("!wire.busy")
    with wire.page.expect_response(lambda reply: reply.status == 304 and table_id in reply.url):
        wire.wait(2)
    wire.hide()
    polls = wire["requests"].count(poll)
    api.move(table_id, ada, "b4-c4")
    wire.wait(40, step=20)
    assert wire["requests"].count(poll) == polls
    wire.hide(False)
    wire.visitor.sees("c4", "black")
