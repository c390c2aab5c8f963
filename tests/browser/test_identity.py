"""Every page follows who is signed in: through other tabs, other devices, and links in mail."""

import pytest
from playwright.sync_api import expect

from .signing_in import ask_for_code, other_tab, tiles, type_code

STORE = "([key, value]) => localStorage[`kingscourt.${key}`] = JSON.stringify(value)"


def nobody_is_signed_in(visitor):
    return visitor.page.evaluate("!('kingscourt.identity' in localStorage)")


def banner(visitor):
    return visitor.page.get_by_role("region", name="Signed out")


def seat_notice(visitor):
    return visitor.page.get_by_role("region", name="Your seat")


def test_a_question_about_one_account_is_never_answered_for_another(visit, api):
    jo, kit = api.guest("Jo"), api.guest("Kit")
    phone = visit("/account", jo)
    phone.button("Delete my account").click()
    expect(phone.page.get_by_role("dialog")).to_contain_text("Delete Jo’s account?")
    other_tab = phone.page.context.new_page()
    other_tab.goto("/manifest.json")
    other_tab.evaluate("player => localStorage['kingscourt.identity'] = JSON.stringify(player)", kit)
    expect(phone.page.get_by_label("Name", exact=True).first).to_have_value("Kit")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert [api("GET", "/me", player)["name"] for player in (jo, kit)] == ["Jo", "Kit"]


def test_a_tab_that_has_not_heard_of_a_sign_in_acts_only_on_the_account_that_it_shows(visit, api):
    jo, kit = api.guest("Jo"), api.guest("Kit")
    phone = visit("/account", jo)
    phone.button("Delete my account").click()
    # A tab is not told of its own writes, which is how a frozen one misses another's.
    phone.page.evaluate("player => localStorage['kingscourt.identity'] = JSON.stringify(player)", kit)
    phone.expect_errors("401")
    phone.confirm("Delete")
    phone.was_told("deleted")
    assert api("GET", "/me", kit)["name"] == "Kit"
    assert phone.player() == kit


def test_a_tab_that_has_not_heard_of_a_sign_in_makes_no_guest_over_it(visit, api):
    kit = api.guest("Kit")
    phone = visit()
    play = phone.button("Play the engine").first
    expect(play).to_be_visible()
    phone.page.evaluate(STORE, ["identity", kit])
    play.click()
    phone.was_told("You are now Kit")
    assert (phone.player(), api("GET", "/me/tables", kit)["items"]) == (kit, [])


def test_a_newcomer_is_told_that_they_are_a_guest(visit):
    phone = visit()
    phone.button("Play the engine").first.click()
    phone.table_id()
    phone.was_told(f"as a guest, {phone.player()['name']}")


def test_signing_out_in_one_tab_is_followed_by_the_other(visit, api, verify):
    phone = visit("/account", verify(api.guest("Jo")))
    expect(phone.button("Delete my account")).to_be_visible()
    phone.expect_errors("401")  # a poll may cross it
    other_tab(phone, "/account").button("Sign out").click()
    expect(phone.button("Send me a code")).to_be_visible()
    expect(banner(phone)).to_be_hidden()


@pytest.mark.parametrize("presses", [["Save"], ["Delete my account", "Delete"]])
def test_a_session_ended_elsewhere_does_nothing_more_and_makes_no_guest(visit, api, verify, presses):
    jo = verify(api.guest("Jo"))
    bot = api("POST", "/me/tokens", jo, {"name": "Bot"})
    phone = visit("/account", jo)
    phone.page.route("**/me/tables?turn=mine*", lambda route: route.fulfill(json={"items": []}))  # or a poll tells
    phone.page.wait_for_load_state("networkidle")
    phone.page.get_by_label("Name", exact=True).fill("Joanna")
    phone.expect_errors("401")
    api("DELETE", "/sessions", jo)
    for name in presses:
        phone.button(name).click()
    expect(banner(phone)).to_contain_text("Sign out everywhere")
    expect(phone.button("Send me a code")).to_be_visible()
    assert not [said for said in phone.page.evaluate("flashes") if "Saved" in said or "deleted" in said]
    assert (api("GET", "/me", bot)["name"], nobody_is_signed_in(phone)) == ("Jo", True)


def test_whoever_was_signed_out_becomes_a_guest_only_by_choice(visit, api):
    jo = api.guest("Jo")
    api("DELETE", "/me", jo)
    phone = visit("/", jo)
    phone.expect_errors("401", "404")
    expect(banner(phone)).to_contain_text("was deleted")
    phone.page.reload()
    phone.button("Play the engine").first.click()
    phone.was_told("Jo is signed out")
    assert nobody_is_signed_in(phone)
    phone.check_accessibility()
    phone.button("Be a new guest").click()
    expect(banner(phone)).to_be_hidden()
    assert phone.player()["id"] != jo["id"]


def test_a_guest_who_joins_an_account_elsewhere_is_led_to_it(visit, api, verify):
    verify(api.guest("Kit"))
    ada, _, table_id = api.match()
    phone = visit(f"/t/{table_id}", ada)
    expect(phone.status).to_contain_text("Your move")
    phone.expect_errors("401", "404")
    verify(ada)
    phone.wake()
    expect(phone.page.get_by_text("has joined an account").locator("visible=true")).to_be_visible()
    expect(phone.page.get_by_role("link", name="Sign in")).to_have_attribute("href", f"/sign-in?table={table_id}")


def test_a_deletion_whose_reply_is_lost_comes_to_light(visit, api):
    phone = visit("/account", api.guest("Jo"))
    phone.expect_errors("ERR_FAILED", "401", "404")
    phone.button("Delete my account").click()
    phone.page.route("**/me", lambda route: route.fetch() and route.abort(), times=1)
    phone.confirm("Delete")
    phone.was_told("cannot be reached")
    phone.wake()
    expect(banner(phone)).to_contain_text("was deleted")


def test_a_seat_lost_to_a_link_on_another_device_is_explained_and_regained(visit, api, mail, address):
    ada, _, table_id = api.match(seconds_per_move=3600)
    laptop = visit(f"/t/{table_id}", ada)
    laptop.expect_errors("401")
    laptop.button("Add my address").click()
    ask_for_code(laptop, address)
    letter = mail("Sign in")
    assert "signs out the browser where you asked" in letter.text
    phone = visit(letter.find(r"(#/sign-in\S+)"))
    expect(phone.page.get_by_text("will be signed out")).to_be_visible()
    phone.button("Sign in").click()
    phone.was_told("signed in as Ada")

    laptop.wake()
    for words in ("link was opened in another browser", "sign in to get your seat back", "clock is running"):
        expect(seat_notice(laptop)).to_contain_text(words)
    expect(banner(laptop)).to_be_hidden()
    laptop.link("Sign in").click()
    laptop.button("Send me a code").click()
    type_code(laptop, mail("Sign in").short_code)
    expect(laptop.status).to_contain_text("Your move")


def test_a_guest_left_behind_by_a_sign_in_in_another_tab_can_go_back(visit, api, mail, address, verify):
    verify(api.guest("Kit"))
    ada, _, table_id = api.match()
    phone = visit(f"/t/{table_id}", ada)
    expect(phone.status).to_contain_text("Your move")
    api("POST", "/sign-in-links", body={"email": address})
    other_tab(phone, mail("Sign in").find(r"(#/sign-in\S+)")).button("Sign in without them").click()
    phone.was_told("You are now Kit")
    expect(seat_notice(phone)).to_contain_text("now Kit, not Ada")
    phone.button("Be Ada again").click()
    expect(phone.status).to_contain_text("Your move")


@pytest.fixture
def lu(api, mail, verify):
    """Lu, Max, their table and the link in Lu's mail."""
    lu, max_ = verify(api.guest("Lu")), api.guest("Max")
    table = api.table(max_, {"kind": "player", "player_id": lu["id"]})
    link = mail("Invitation").find(r"(#/t/\S+)")
    api("POST", f"/tables/{table['id']}/seats", lu)
    return lu, max_, table["id"], link


def test_a_mail_link_s_seat_is_shown_as_such_and_does_not_capture_the_browser(visit, lu):
    _, max_, _, link = lu
    tablet = visit(link, max_)
    tablet.button("Continue as Lu").click()
    expect(seat_notice(tablet)).to_contain_text("as Lu, by a link in mail")
    tablet.page.reload()
    expect(tablet.status).to_contain_text("Waiting for Max")
    tablet.check_accessibility()

    tablet.page.goto("/")
    tiles(tablet).first.click()
    expect(tablet.status).to_contain_text("Your move")
    expect(seat_notice(tablet)).to_be_hidden()

    tablet.page.goto(f"/{link}")
    tablet.button("Continue as Lu").click()
    tablet.button("Go back to Max").click()
    expect(tablet.status).to_contain_text("Your move")


def test_a_borrowed_seat_goes_on_into_the_rematch(visit, api, lu):
    _, max_, table_id, link = lu
    tablet = visit(link, api.guest("Cy"))
    tablet.button("Continue as Lu").click()
    expect(seat_notice(tablet)).to_be_visible()
    api("POST", f"/tables/{table_id}/resign", max_)
    rematch = api("POST", f"/tables/{table_id}/rematch", max_)
    tablet.wake()
    tablet.page.get_by_role("button", name="Accept").click()
    tablet.page.wait_for_url(f"**/{rematch['id']}")
    expect(tablet.button("Abandon")).to_be_visible()
    tablet.button("Go back to Cy").click()
    expect(tablet.button("Abandon")).to_be_hidden()
    assert tablet.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('pass'))") == []


def test_a_pass_that_an_earlier_release_stored_still_plays_and_its_end_is_explained(visit, api, lu):
    player, max_, table_id, link = lu
    token = api("POST", f"/tables/{table_id}/sessions", body={"pass": link.partition("pass=")[2]})["token"]
    api.move(table_id, max_, "c1xc3")
    phone, shared = visit(), visit("/", api.guest("Cy"))
    for visitor in (phone, shared):
        visitor.page.evaluate(STORE, [f"pass.{table_id}", token])
        visitor.page.goto(f"/t/{table_id}")
    expect(phone.status).to_contain_text("Your move")
    shared.button("Continue as Lu").click()
    expect(shared.status).to_contain_text("Your move")
    shared.button("Go back to Cy").click()
    expect(shared.status).to_contain_text("Waiting for Lu")

    phone.expect_errors("401")
    api("DELETE", "/sessions", player)
    phone.wake()
    phone.was_told("no longer works")
    expect(seat_notice(phone)).to_contain_text("sign in to get your seat back")
