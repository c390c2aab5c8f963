"""What follows a guest into an account, and what a guest loses who gave someone else's address."""

import pytest

from chalicelib.api import app
from tests.harness import ME, OPEN
from tests.llm.scenes import cause, control, model

from .post import ask_for_mail, redeem, sign_in

ADA, EVE = "ada@example.com", "eve@example.com"


def test_a_block_follows_a_guest_into_their_account(api, bob):
    eve, guest = sign_in(api, EVE, api.guest("Eve")), api.guest("Pest")
    bob.put(f"/me/blocks/{guest.id}").ok()
    sign_in(api, EVE, guest)
    table = bob.open_table(ME, OPEN, listed=True)
    assert eve.do(table, "seats").code == "forbidden"
    assert bob.every("/me/blocks") == [{"id": eve.id, "name": "Eve"}]
    assert bob.get(f"/players/{eve.id}").ok()["blocked"]
    bob.delete(f"/me/blocks/{eve.id}").ok()
    assert eve.do(table, "seats").ok()["status"] == "playing"


@pytest.mark.parametrize("own_address", [False, True])
def test_a_guest_s_model_spends_the_account_s_key_only_if_the_address_was_their_own(api, providers, bob, own_address):
    guest, account = api.guest(), providers.account("anthropic")
    guest.put("/me/llm-keys/anthropic", {"key": providers.account("anthropic").key}).ok()
    table = guest.open_table(OPEN, model(color="black"))
    owner = redeem(api, ask_for_mail(api, ADA, guest).code, guest if own_address else None)
    owner.put("/me/llm-keys/anthropic", {"key": account.key}).ok()
    bob.do(table, "seats", {"invite": table["invite"]}).ok()
    api.run_due()
    assert (len(account.asks), cause(bob, table)) == ((1, None) if own_address else (0, "new_owner"))

    control(owner, table, "retry").ok()
    owner.patch("/me", {"name": "Ada"}).ok()
    api.run_due()
    assert (len(account.asks), cause(bob, table)) == (1, None)


@pytest.fixture
def overtake(monkeypatch):
    """Has something happen just after the next request's token is checked."""

    def arrange(event, authorize=app.authorize):
        def authorize_first(request):
            monkeypatch.setattr(app, "authorize", authorize)
            authorize(request)
            event()

        monkeypatch.setattr(app, "authorize", authorize_first)

    return arrange


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/me/tokens", {"name": "Back door"}),
        ("PUT", "/me/webhook", {"url": "https://eve.example/"}),
        ("PATCH", "/me", {"mail": "none"}),
        ("DELETE", "/me/llm-keys/openai", None),
        ("DELETE", "/sessions", None),
        ("DELETE", "/me", None),
    ],
)
def test_a_request_under_way_cannot_change_an_account_that_has_passed_to_its_owner(api, overtake, method, path, body):
    eve = api.guest("Eve")
    code = ask_for_mail(api, ADA, eve).code
    overtake(lambda: redeem(api, code))
    assert eve.request(method, path, body).code == "unauthorized"


def test_a_sign_in_under_way_cannot_take_that_account_to_another_address(api, overtake):
    eve = api.guest("Eve")
    hers, adas = (ask_for_mail(api, address, eve).code for address in (EVE, ADA))
    overtake(lambda: redeem(api, adas))
    assert redeem(api, hers, eve).id != eve.id == sign_in(api, ADA).id


def test_a_new_address_ends_the_tokens_that_the_old_one_s_mail_gave(api, ada, bob, outbox):
    table = api.start(ada, bob)
    api.wait(minutes=5)
    [mail] = outbox.take()
    link = api.holder(api.do(table, "sessions", {"pass": mail.passes[table["id"]]}).ok()["token"])
    sign_in(api, "new@example.com", ada)
    assert link.do(table, "resign").code == "unauthorized"


def test_a_game_in_which_one_person_holds_two_seats_is_not_rated(api):
    eve, guest = sign_in(api, EVE, api.guest("Eve")), api.guest("Eve's phone")
    table = eve.open_table(ME, OPEN, listed=True)
    guest.do(table, "seats").ok()
    guest.do(table, "resign").ok()
    sign_in(api, EVE, guest)
    api.run_due()
    again = eve.do(table, "rematch").ok()
    assert [seat["player_id"] for seat in again["seats"]] == [eve.id, eve.id]
    assert not again["rated"]
