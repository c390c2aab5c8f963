"""A sign-in code says what it will do before it does it."""

from playwright.sync_api import expect

from .signing_in import ask_for_code, type_code

LINK = r"(#/sign-in\S+)"


def test_a_change_of_address_says_so_and_cannot_be_spent_on_another_device(visit, api, mail, address, verify):
    jo = verify(api.guest("Jo"), f"old-{address}")
    laptop = visit("/account", jo)
    laptop.button("Change address").click()
    ask_for_code(laptop, address)
    letter = mail("Sign in to change your Kings Court address")
    assert all("move your Kings Court account to this address" in body for body in (letter.text, letter.html))

    phone = visit(letter.find(LINK))
    expect(phone.page.get_by_role("heading", name="Change your address")).to_be_visible()
    expect(phone.page.get_by_role("main").get_by_role("button")).to_have_text(["Sign in with the old address"])
    phone.check_accessibility()

    laptop.page.goto(f"/{letter.find(LINK)}")
    expect(laptop.page.get_by_text(f"moves from old-{address} to {address}")).to_be_visible()
    laptop.button("Change my address").click()
    laptop.was_told(f"Your address is now {address}")
    assert api("GET", "/me", jo)["email"] == address


def test_a_change_to_an_address_that_is_taken_moves_nobody_unasked(visit, api, mail, address, verify):
    jo = verify(api.guest("Jo"), f"old-{address}")
    verify(api.guest("Kit"))
    phone = visit("/account", jo)
    phone.button("Change address").click()
    ask_for_code(phone, address)
    letter = mail("Sign in")
    assert "already belongs to another account" in letter.text
    type_code(phone, letter.short_code, "Change my address")
    expect(phone.page.get_by_text("already belongs to Kit, so Jo’s account cannot move")).to_be_visible()
    phone.check_accessibility()
    phone.button("Not now").click()
    expect(phone.page.get_by_label("Mail address")).to_be_focused()
    assert phone.player() == jo


def test_a_new_address_makes_an_account_only_after_saying_so(visit, api, mail, address):
    phone = visit("/sign-in", timezone_id="Asia/Tokyo")
    ask_for_code(phone, address)
    type_code(phone, mail("Sign in").short_code)
    expect(phone.page.get_by_text("No account has the address")).to_be_visible()
    assert phone.page.evaluate("localStorage['kingscourt.identity']") is None
    phone.page.get_by_label("Your name").fill("Noor")
    phone.button("Make the account").click()
    phone.was_told("signed in as Noor")
    me = api("GET", "/me", phone.player())
    assert (me["name"], me["email"], me["time_zone"]) == ("Noor", address, "Asia/Tokyo")


def test_a_guest_hears_what_an_old_account_ends_and_its_time_zone_stays(visit, api, mail, address, verify):
    owner, guest = verify(api.guest("Kit")), api.guest("Ada")
    api("PATCH", "/me", owner, {"time_zone": "UTC"})
    bot = api("POST", "/me/tokens", guest, {"name": "Bot"})
    api("PUT", "/me/webhook", guest, {"url": "https://bot.example/events"})
    phone = visit("/sign-in", guest, timezone_id="Asia/Tokyo")
    phone.expect_errors("401")  # a poll may cross it
    ask_for_code(phone, address)
    letter = mail("Sign in")
    assert "API tokens or webhook" in letter.text
    type_code(phone, letter.short_code)
    expect(phone.page.get_by_text("1 API token and webhook will stop working")).to_be_visible()
    assert api("GET", "/me", bot)["name"] == "Ada"
    phone.button("Sign in").click()
    phone.was_told("signed in as Kit")
    assert api("GET", "/me", owner)["time_zone"] == "UTC"


def test_an_address_that_was_added_though_the_reply_was_lost_shows_as_added(visit, api, mail, address):
    phone = visit("/sign-in", api.guest("Ada"))
    phone.expect_errors("ERR_FAILED")
    ask_for_code(phone, address)
    phone.page.route("**/api/v1/sessions", lambda route: (route.fetch(), route.abort()), times=1)
    type_code(phone, mail("Sign in").short_code)
    expect(phone.page.get_by_role("main")).to_contain_text(f"You are signed in as Ada ({address})")
