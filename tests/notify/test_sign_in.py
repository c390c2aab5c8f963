from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.mailers import MailUnavailableError
from chalicelib.players.addresses import normal_address
from chalicelib.players.storage import change_player, load_player
from tests.harness import ENGINE, ME, Api

from .post import ask_for_mail, everything_stored, redeem, sign_in

ADA, BOB = "ada@example.com", "bob@example.com"
HOOK = {"url": "https://bot.example/events"}


def with_settings(api, **changes):
    return Api(replace(api.services, settings=api.services.settings.model_copy(update=changes)))


def give_key(api, player):
    sealed = api.services.vault.seal("sk-secret", player_id=player.id, purpose="llm:openai")
    change_player(api.services, player.id, lambda stored: stored.llm_keys.update(openai=sealed))


def table_ids(player):
    return {table["id"] for table in player.every("/me/tables")}


def test_a_guest_who_verifies_an_address_keeps_games_tokens_webhook_and_keys(api, bob):
    table = bob.open_table(ME, ENGINE)
    program = api.holder(bob.post("/me/tokens", {"name": "Bot"}).ok()["token"])
    bob.put("/me/webhook", HOOK).ok()
    give_key(api, bob)
    account = sign_in(api, " Bob@Example.COM ", bob)
    assert (account.id, bob.get("/me").ok()["email"]) == (bob.id, BOB)
    assert table_ids(account) == table_ids(program) == {table["id"]}
    assert account.get("/me/webhook").ok()["active"]
    assert load_player(api.services, bob.id).llm_keys


def test_a_link_opened_elsewhere_brings_the_games_and_nothing_that_the_asker_holds(api, bob):
    table = bob.open_table(ME, ENGINE)
    program = api.holder(bob.post("/me/tokens", {"name": "Bot"}).ok()["token"])
    bob.put("/me/webhook", HOOK).ok()
    give_key(api, bob)
    phone = redeem(api, ask_for_mail(api, BOB, bob).code)
    assert (phone.id, table_ids(phone)) == (bob.id, {table["id"]})
    assert [bob.get("/me").status, program.get("/me").status, phone.get("/me/webhook").status] == [401, 401, 404]
    assert load_player(api.services, bob.id).llm_keys == {}


def test_a_second_link_that_the_asker_kept_does_not_lead_back_into_the_account(api, bob):
    kept = ask_for_mail(api, BOB, bob)
    victim = redeem(api, ask_for_mail(api, "victim@example.com", bob).code)
    assert redeem(api, kept.code).id != victim.id
    assert victim.get("/me").ok()["email"] == "victim@example.com"


def test_an_existing_account_takes_over_the_games_keys_and_blocks_of_the_guest_who_signs_in(api, ada, bob):
    guest = api.guest("Lunchtime")
    table = api.start(guest, bob)
    pest = api.guest()
    guest.put(f"/me/blocks/{pest.id}").ok()
    give_key(api, guest)
    session = guest.post("/sessions", {"code": ask_for_mail(api, ADA, guest).code}).ok()
    assert (session["id"], session["name"], table_ids(ada)) == (ada.id, "Ada", {table["id"]})
    assert ada.move(table).ok()["seats"][0]["name"] == "Ada"
    assert guest.get("/me").status == 401
    assert [player["id"] for player in ada.every("/me/blocks")] == [pest.id]
    sealed = load_player(api.services, ada.id).llm_keys["openai"]
    assert api.services.vault.open(sealed, player_id=ada.id, purpose="llm:openai") == "sk-secret"


@pytest.mark.parametrize("bearer", ["nobody", "another guest", "the asker's API token"])
def test_an_existing_account_takes_nothing_unless_the_asker_brings_the_code(api, ada, bob, bearer):
    other = api.guest()
    tables = [{guest.open_table(ME, ENGINE)["id"]} for guest in (bob, other)]
    program = api.holder(bob.post("/me/tokens", {"name": "Bot"}).ok()["token"])
    bearers = {"nobody": None, "another guest": other, "the asker's API token": program}
    assert redeem(api, ask_for_mail(api, ADA, bob).code, bearers[bearer]).id == ada.id
    assert (table_ids(ada), [table_ids(bob), table_ids(other)]) == (set(), tables)
    assert bob.get("/me").ok()["email"] is None


def test_an_api_token_cannot_give_its_account_an_address(api, bob):
    program = api.holder(bob.post("/me/tokens", {"name": "Bot"}).ok()["token"])
    assert sign_in(api, BOB, program).id != bob.id
    assert bob.get("/me").ok()["email"] is None


def test_an_account_moves_to_a_new_address_only_with_its_own_token(api, ada):
    assert redeem(api, ask_for_mail(api, "other@example.com", ada).code).id != ada.id
    assert sign_in(api, "new@example.com", ada).id == ada.id
    assert ada.get("/me").ok()["email"] == "new@example.com"
    assert sign_in(api, ADA).id != ada.id


def test_signing_in_to_one_account_from_another_merges_nothing(api, ada, bob):
    sign_in(api, BOB, bob)
    table = bob.open_table(ME, ENGINE)
    assert sign_in(api, ADA, bob).id == ada.id
    assert (table_ids(ada), table_ids(bob)) == (set(), {table["id"]})


def test_no_reply_tells_whether_an_address_is_known(api, ada):
    def replies(address):
        asked = api.post("/sign-in-links", {"email": address})
        api.run_due()
        return asked, api.post("/sessions", {"email": address, "code": "0"})

    assert replies(ADA) == replies("nobody@example.com")


def test_using_the_link_or_the_short_code_spends_both(api):
    first, second = ask_for_mail(api, BOB), ask_for_mail(api, BOB)
    assert redeem(api, first.code).id == redeem(api, second.short_code, email=BOB).id
    for mail in (first, second):
        assert api.post("/sessions", {"code": mail.code}).status == 401
        assert api.post("/sessions", {"code": mail.short_code, "email": BOB}).status == 401


def test_of_several_uses_at_once_only_one_succeeds(api):
    code = ask_for_mail(api, BOB).code
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: api.post("/sessions", {"code": code}).status, range(4))
    assert sorted(statuses) == [201, 401, 401, 401]


def test_a_code_lasts_fifteen_minutes(api):
    early, late = ask_for_mail(api, BOB), ask_for_mail(api, BOB)
    api.wait(minutes=14, seconds=59)
    redeem(api, early.code)
    api.wait(seconds=1)
    assert api.post("/sessions", {"code": late.code}).status == 401
    assert api.post("/sessions", {"code": late.short_code, "email": BOB}).status == 401


@pytest.mark.parametrize(("wrong", "status"), [(4, 201), (5, 401)])
def test_a_short_code_allows_five_tries_even_at_once_and_with_rate_limits_off(api, wrong, status):
    mail = ask_for_mail(api, BOB)
    with ThreadPoolExecutor(wrong) as pool:
        guesses = pool.map(lambda n: api.post("/sessions", {"code": str(n), "email": BOB}).status, range(wrong))
    assert set(guesses) == {401}
    assert api.post("/sessions", {"code": mail.short_code, "email": BOB}).status == status


def test_a_short_code_that_is_out_of_tries_says_so_until_a_new_one_is_mailed(api):
    def refusal(code):
        return api.post("/sessions/preview", {"code": code, "email": BOB}).text

    mail = ask_for_mail(api, BOB)
    assert ["Too many" in refusal("0") for _ in range(5)] == [False, False, False, False, True]
    assert "Too many wrong codes" in refusal(mail.short_code)
    ask_for_mail(api, BOB)
    assert "That code is wrong" in refusal("0")


def test_a_stranger_s_requests_and_guesses_do_not_void_the_link(api):
    mail = ask_for_mail(api, BOB)
    ask_for_mail(api, BOB, api.guest())
    for _ in range(6):
        api.post("/sessions", {"code": "0", "email": BOB})
    assert redeem(api, mail.code).get("/me").ok()["email"] == BOB


def test_a_short_code_is_good_for_its_own_address_only(api, ada):
    code = ask_for_mail(api, BOB).short_code
    ask_for_mail(api, ADA)
    assert api.post("/sessions", {"code": code, "email": ADA}).status == 401
    assert api.post("/sessions", {"code": code}).status == 401


def test_no_code_pass_token_or_secret_is_stored_or_logged_in_the_clear(api, ada, bob, outbox, logged):
    mail = ask_for_mail(api, BOB)
    table = api.start(ada, bob)
    api.wait(minutes=5)
    table_pass = outbox.take()[0].passes[table["id"]]
    secrets = [
        mail.code[32:],
        mail.short_code.replace(" ", ""),
        table_pass[-32:],
        ada.token.partition(".")[2],
        api.do(table, "sessions", {"pass": table_pass}).ok()["token"].partition(".")[2],
        ada.post("/me/tokens", {"name": "Bot"}).ok()["token"].partition(".")[2],
        ada.put("/me/webhook", HOOK).ok()["secret"].removeprefix("whsec_"),
    ]
    stored, said = everything_stored(api.services.store), "".join(record.getMessage() for record in logged)
    assert ADA in stored
    assert [secret for secret in secrets if secret in stored + said] == []


def test_the_link_s_base_never_comes_from_the_request(api, outbox):
    api.post("/sign-in-links", {"email": BOB}, headers={"Host": "evil.example", "Origin": "https://evil.example"})
    api.run_due()
    [mail] = outbox.take()
    assert f"https://court.example/#/sign-in?code={mail.code}" in mail.html
    assert b"evil" not in mail.raw


def test_a_sign_in_mail_that_was_held_up_still_has_its_full_time(api, outbox):
    outbox.failure = MailUnavailableError("down")
    api.post("/sign-in-links", {"email": BOB}).ok()
    api.wait(minutes=20)
    outbox.failure = None
    api.wait(minutes=1)
    api.wait(minutes=14)
    assert redeem(api, outbox.take()[0].code).get("/me").ok()["email"] == BOB


def test_sign_in_mail_is_limited_by_address_and_by_caller(api):
    limited = with_settings(api, rate_limits=True)
    assert [limited.post("/sign-in-links", {"email": BOB}).status for _ in range(6)] == [202] * 5 + [429]
    others = [limited.post("/sign-in-links", {"email": f"{n}@example.com"}).status for n in range(116)]
    assert others == [202] * 115 + [429]


def test_a_site_closed_to_newcomers_still_lets_its_players_in(api, ada):
    closed = with_settings(api, sign_ups=False)
    assert closed.post("/players", {"name": "Cy"}).code == "forbidden"
    assert closed.post("/sessions", {"code": ask_for_mail(api, BOB).code}).code == "forbidden"
    assert sign_in(closed, ADA).id == ada.id


def test_a_banned_account_takes_over_no_guest(api, ada, bob):
    change_player(api.services, ada.id, lambda player: setattr(player, "banned", True))
    table = bob.open_table(ME, ENGINE)
    assert sign_in(api, ADA, bob).get("/me/export").ok()["items"] == []
    assert table_ids(bob) == {table["id"]}


def test_a_site_without_a_mailer_says_so(api):
    assert Api(replace(api.services, mailer=None)).post("/sign-in-links", {"email": BOB}).code == "not_possible"


@pytest.mark.parametrize(
    "text",
    ["", "ada", "ada@", "a@b", "a b@c.de", "a@b.de\nBcc: c@d.de", "a@b.de,c@d.de", "A <a@b.de>", "a..b@c.de", "é@b.de",
     "\u212a@b.de", "=?utf-8?q?x?=@b.de", "a@127.0.0.1", "a" * 65 + "@b.de"],
)  # fmt: skip
def test_what_is_not_one_plain_address_is_refused(text):
    with pytest.raises(ValueError, match="mail address"):
        normal_address(text)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.emails() | st.text().map(lambda text: f"ada+court@{text}.example"))
def test_an_accepted_address_is_printable_ascii_and_its_own_normal_form(text):
    try:
        address = normal_address(text)
    except ValueError:
        return
    assert address.isascii()
    assert address.isprintable()
    assert normal_address(address) == address
