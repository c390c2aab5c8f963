"""Accounts, links in mail and My games, with the mail that the server writes to its folder."""

import json
import re

from playwright.sync_api import expect

from chalicelib.features.export.routes import Export

from .helpers import DESKTOP, QUICK_ENGINE
from .signing_in import ask_for_code, other_tab, tiles, type_code


def test_a_move_at_lunch_on_a_laptop_one_mail_and_a_move_on_a_phone(visit, api, mail, address):
    ada, bo, table_id = api.match(seconds_per_move=3 * 86_400)
    laptop = visit(f"/t/{table_id}", ada, viewport=DESKTOP, timezone_id="Asia/Tokyo")
    laptop.play("c1xc3")
    expect(laptop.status).not_to_contain_text("Your move")
    laptop.button("Add my address").click()
    ask_for_code(laptop, address)
    laptop.check_accessibility()
    type_code(laptop, mail("Sign in").short_code)
    laptop.was_told("signed in as Ada")
    expect(laptop.button("Add my address")).to_be_hidden()

    api.move(table_id, bo, api.view(table_id, bo)["legal_moves"][0])
    letter = mail("Your turn in Kings Court with Bo")
    assert "JST" in letter.text
    reader = visit()
    reader.page.goto("about:blank")
    reader.page.set_content(letter.html)
    assert reader.fits()
    phone = visit(letter.find(r"(#/t/\S+)"))
    expect(phone.button("Continue as Ada")).to_be_visible()
    phone.check_accessibility()
    phone.button("Continue as Ada").click()
    legal = api.view(table_id, ada)["legal_moves"]
    phone.play(legal[0], legal)
    expect(phone.status).not_to_contain_text("Your move")
    assert (api.moves(table_id)[2], "pass=" in phone.page.url) == (legal[0], False)
    phone.link("Sign in").click()
    expect(phone.page.get_by_label("Mail address")).to_be_visible()

    laptop.page.goto(letter.find(r"(http\S+#/t/\S+)"))  # a browser that knows her asks nothing
    laptop.page.wait_for_url(re.compile(f"/t/{table_id}$"))
    expect(laptop.status).to_be_visible()


def test_rendering_a_link_spends_nothing_and_its_button_signs_in_another_device(visit, api, mail, address):
    ada, _, _ = api.match()
    laptop = visit("/account", ada)
    ask_for_code(laptop, address)
    link = mail("Sign in").find(r"(#/sign-in\S+)")
    scanner, phone = visit(link), visit(link)
    expect(scanner.button("Sign in")).to_be_visible()
    phone.button("Sign in").click()
    expect(tiles(phone)).to_contain_text(["Bo"])

    scanner.expect_errors("401")
    scanner.button("Sign in").click()
    expect(scanner.page.get_by_role("alert").first).to_contain_text("has been used")
    scanner.check_accessibility()

    laptop.expect_errors("401")  # it never showed that the mailbox is its own
    laptop.page.goto("/")
    laptop.link("Sign in again").click()
    laptop.button("Send me a code").click()
    type_code(laptop, mail("Sign in").short_code)
    expect(tiles(laptop)).to_contain_text(["Bo"])


def test_a_guest_brings_their_games_to_an_old_account_past_a_reload_and_a_wrong_code(visit, api, mail, address, verify):
    owner = verify(api.guest("Lovelace"))
    guest, _, _ = api.match()
    api("POST", "/sign-in-links", body={"email": address})
    phone = visit(mail("Sign in").find(r"(#/sign-in\S+)"), guest)
    phone.button("Keep them: get a new code").click()
    ask_for_code(phone, address)
    phone.page.reload()
    phone.expect_errors("401")
    type_code(phone, "0000 0000")
    expect(phone.page.get_by_role("alert")).to_contain_text("wrong")
    type_code(phone, mail("Sign in").short_code)
    expect(tiles(phone)).to_have_count(1)
    assert phone.player()["id"] == owner["id"]


def test_the_unsubscribe_page_names_the_address_and_only_its_buttons_change_mail(visit, api, mail, address, verify):
    ada = verify(api.guest())
    api.table(api.guest("Bo"), {"kind": "player", "player_id": ada["id"]})
    phone = visit(mail("Invitation").find(r"(#/unsubscribe\S+)"))
    expect(phone.page.get_by_text(f"to {address[0]}•••@example.com?")).to_be_visible()
    phone.check_accessibility()
    assert api("GET", "/me", ada)["mail"] == "turn"
    phone.button("Get one mail a day instead").click()
    expect(phone.page.get_by_text("You will get one mail a day")).to_be_visible()
    assert api("GET", "/me", ada)["mail"] == "digest"
    phone.page.reload()
    phone.button("Unsubscribe").click()
    expect(phone.page.get_by_text("no more mail")).to_be_visible()
    assert api("GET", "/me", ada)["mail"] == "none"


def test_all_my_games_include_the_abandoned(visit, api):
    ada = api.guest()
    for _ in range(4):
        api("POST", f"/tables/{api.table(ada, QUICK_ENGINE)['id']}/abandon", ada)
    phone = visit("/", ada)
    phone.link("All my games").click()
    expect(phone.page.locator(".entry")).to_contain_text(["Abandoned"] * 4)
    phone.check_accessibility()


def test_blocking_a_player_takes_their_challenge_out_of_my_games(visit, api):
    ada, pest, bo = api.guest(), api.guest("Pest"), api.guest("Bo")
    for challenger in (pest, bo):
        api.table(challenger, {"kind": "player", "player_id": ada["id"]})
    phone = visit(f"/p/{pest['id']}", ada)
    phone.button("Block").click()
    phone.confirm("Block")
    phone.was_told("Pest is blocked")
    phone.page.goto("/")
    expect(tiles(phone)).to_have_text([re.compile("Bo.*Invitation")])


def test_my_games_come_waiting_first_and_the_tab_counts_them(visit, api):
    ada, bo = api.guest("Ada"), api.guest("Bo")

    def start(**options):
        table = api.table(ada, {"kind": "player", "player_id": bo["id"]}, **options)
        return api("POST", f"/tables/{table['id']}/seats", bo)["id"]

    theirs, slow, urgent = start(), start(), start(seconds_per_move=86_400)
    api.move(theirs, ada, "c1xc3")
    api("POST", f"/tables/{slow}/chat", bo, {"text": "Hello"})
    api("POST", f"/tables/{slow}/draw", bo, {"action": "offer"})
    phone = visit("/", ada)
    expect(tiles(phone)).to_contain_text(
        [re.compile("Your turn.*23 hours left"), "Draw offered1 new message", "After c1xc3"]
    )
    expect(phone.page).to_have_title(re.compile(r"^\(2\) "))
    expect(phone.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    phone.check_accessibility()

    tiles(phone).first.click()
    assert phone.table_id() == urgent
    phone.play("c1xc3")
    expect(phone.page).to_have_title(re.compile(r"^\(1\) "))
    phone.link("Next game").click()
    phone.page.wait_for_url(re.compile(slow))
    expect(phone.page.get_by_text("offers a draw")).to_be_visible()
    phone.play("c1xc3")
    expect(phone.page).to_have_title(re.compile(r"^[^(]"))


def test_my_games_name_engines_once_and_follow_a_takeback(visit, api):
    ada, engine = api.guest(), {"kind": "engine", "level": 2}
    table = api.move(api.table(ada, engine)["id"], ada, "c1xc3")
    api("POST", f"/tables/{table['id']}/takeback", ada, {"turn": table["turn"]})
    api.table(ada, engine, engine, engine, game="court")
    phone = visit("/", ada)
    expect(tiles(phone)).to_contain_text(["Engine (level 2)Kings Court · First move", "3 enginesCourt · Round 1"])
    expect(phone.page.get_by_role("main").get_by_role("link", name="New game")).to_be_in_viewport()


def test_my_games_are_complete_past_the_first_page(visit, api):
    ada = api.guest()
    for _ in range(35):
        api.table(ada, {"kind": "open"})
    phone = visit("/", ada)
    phone.button("Show all 35").click()
    expect(tiles(phone)).to_have_count(35)


def test_the_account_page_saves_every_setting(visit, api, verify):
    ada = verify(api.guest())
    api("PUT", f"/me/blocks/{api.guest('Pest')['id']}", ada)
    phone = visit("/account", ada)
    page = phone.page
    page.get_by_label("Name", exact=True).fill("<b>Ada</b>")
    phone.button("Save").click()
    page.get_by_label("Daily").check()
    page.get_by_label("Send it at").select_option("18")
    page.get_by_label("Time zone").select_option("Europe/Paris")
    expect(page.get_by_label("URL")).to_have_count(0)
    page.get_by_text("AI models and programs").click()
    page.get_by_label("This account is a bot").check()
    phone.button("Unblock Pest").click()
    expect(phone.button("Unblock Pest")).to_be_hidden()

    page.get_by_label("Name of a new token").fill("My bot")
    page.get_by_label("Let it use my AI keys").check()
    phone.button("Create").click()
    expect(page.get_by_text("Can use your AI keys")).to_be_visible()
    token = page.get_by_role("region", name="API tokens").locator("code").inner_text()
    me = api("GET", "/me", {"token": token})
    saved = [me[name] for name in ("name", "mail", "digest_hour", "time_zone", "bot")]
    assert saved == ["<b>Ada</b>", "digest", 18, "Europe/Paris", True]

    page.get_by_label("URL").fill("https://bot.example/events")
    phone.button("Set").click()
    expect(page.get_by_role("region", name="Webhook").locator("code")).to_contain_text("whsec_")
    phone.check_accessibility()
    phone.button("Remove webhook").click()
    phone.button("Revoke My bot").click()
    phone.confirm("Revoke")
    expect(page.locator("code")).to_have_count(0)
    assert api("GET", "/me/tokens", ada)["items"] == []

    phone.expect_errors("401")  # a poll may cross it
    phone.button("Sign out everywhere").click()
    phone.confirm("Sign out")
    phone.was_told("signed out everywhere")


def test_a_second_account_tab_follows_and_cannot_cut_a_holiday_short(visit, api, verify):
    ada = verify(api.guest())
    first = visit("/account", ada)
    second = other_tab(first, "/account")
    expect(second.page.get_by_label("Every turn")).to_be_checked()
    first.page.get_by_label("Name", exact=True).fill("Lovelace")
    first.button("Save").click()
    first.page.get_by_label("Daily").check()
    first.page.get_by_label("Days, from now").fill("20")
    first.button("Go on holiday").click()
    expect(second.page.get_by_label("Name", exact=True)).to_have_value("Lovelace")
    expect(second.page.get_by_label("Daily")).to_be_checked()
    second.button("Come back").press("Enter")
    expect(second.page.get_by_role("region", name="Holiday")).to_be_focused()
    second.page.close()

    expect(first.button("Go on holiday")).to_be_visible()
    holiday = api("PUT", "/me/holiday", ada, {"days": 20})  # on another device, of which this one hears nothing
    first.button("Go on holiday").click()
    first.was_told("on holiday already")
    expect(first.button("Come back")).to_be_visible()
    assert api("GET", "/me/holiday", ada) == holiday


def test_a_player_downloads_their_data_and_deletes_their_account(visit, api):
    ada, bo, table_id = api.match()
    phone = visit("/account", ada)
    with phone.page.expect_download() as download:
        phone.button("Download my data").click()
    data = json.loads(download.value.path().read_text())
    assert (data["account"]["name"], [item["table"]["id"] for item in data["tables"]]) == ("Ada", [table_id])
    assert data.keys() == Export.model_fields.keys() - {"items", "next"} | {"tables"}
    phone.expect_errors("401")
    phone.button("Delete my account").click()
    phone.confirm("Delete")
    phone.was_told("deleted")
    assert api.view(table_id, bo)["result"] == {"winners": [1], "reason": "resignation"}


def test_a_hidden_tab_s_title_learns_of_a_turn_within_a_minute(visit, api):
    ada, bo, table_id = api.match()
    phone = visit("/", bo, sockets=False)
    expect(tiles(phone)).to_have_count(1)
    phone.page.clock.install()
    phone.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    api.move(table_id, ada, "c1xc3")
    phone.page.clock.fast_forward(60_000)
    expect(phone.page).to_have_title("(1) Kings Court")
