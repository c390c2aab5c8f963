"""Saving a key, keeping it secret, and who can cause it to be spent."""

import logging

import pytest

from chalicelib.features.llm.routes import KEY_CHECKS
from chalicelib.players.storage import change_player, load_player
from chalicelib.players.tokens import issue_token
from tests.harness import ME, OPEN

from .scenes import cause, control, duel, model, run_one
from .shapes import ERRORS, MODELS, Fails, Raw, model_list
from .stub import PROVIDERS

KEY = "/me/llm-keys/anthropic"


def saved(player):
    return [entry["provider"] for entry in player.every("/me/llm-keys") if entry["saved"]]


def with_token(api, player, kind, table=None):
    tokens = []

    def issue(stored):
        tokens.append(issue_token(stored, kind, api.services.clock(), table_id=table and table["id"]))

    change_player(api.services, player.id, issue)
    return api.holder(tokens[-1])


@pytest.fixture
def lent(api, ada, bob, account):
    """A game between Bob and a model on Ada's key. The model is in seat 1, and has yet to be asked."""
    table = ada.open_table(OPEN, model(color="black"))
    return bob.do(table, "seats", {"invite": table["invite"]}).ok()


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_key_is_checked_by_listing_models_and_can_be_deleted(ada, providers, provider):
    account, path = providers.account(provider), f"/me/llm-keys/{provider}"
    assert ada.put(path, {"key": "sk-not-a-key"}).code == "bad_request"
    assert saved(ada) == []
    assert ada.put(path, {"key": f" {account.key}\r\n"}).ok()["saved"]
    assert ([request.method for request in account.requests], saved(ada)) == (["GET"], [provider])
    assert [entry["id"] for entry in ada.every(f"{path}/models")] == MODELS
    assert (ada.delete(path).status, ada.delete(path).status, saved(ada)) == (204, 204, [])
    assert ada.get(f"{path}/models").code == "not_found"


def test_a_long_list_of_models_comes_whole(ada, account):
    names = [f"model-{number}" for number in range(250)]
    account.listing = Raw(200, model_list("anthropic", names))
    assert [entry["id"] for entry in ada.every(f"{KEY}/models")] == names


@pytest.mark.parametrize("key", ["", " ", "two words", "sk-a\r\nX-Header: b", "sk-é", "k" * 501, 7, None])
def test_a_key_that_cannot_be_one_is_refused_and_the_old_one_stays(api, ada, account, key):
    assert ada.put(KEY, {"key": key}).code == "bad_request"
    assert ada.get(f"{KEY}/models").status == 200


@pytest.mark.parametrize(("fault", "code"), [("unavailable", "unavailable"), ("no_credit", "bad_request")])
def test_a_key_that_could_not_be_checked_is_not_saved(ada, providers, fault, code):
    account = providers.account("xai")
    account.listing = Fails(fault)
    assert (ada.put("/me/llm-keys/xai", {"key": account.key}).code, saved(ada)) == (code, [])


@pytest.mark.parametrize("words", ["This API key is not scoped to a workspace", "anthropic-workspace-id is required"])
def test_an_anthropic_key_of_no_workspace_is_refused_with_what_to_do(ada, account, words):
    account.listing = Raw(400, {"type": "error", "error": {"type": "invalid_request_error", "message": words}})
    assert "make a key that is scoped to one workspace" in ada.put(KEY, {"key": account.key}).json["detail"]


def test_a_seat_needs_a_known_provider_a_key_and_a_plain_model_name(ada, bob, account):
    assert ada.put("/me/llm-keys/acme", {"key": "k"}).code == "not_found"
    names = ["", "two words", "../x", "<b>", "m\n", "m" * 101, account.key]
    wrong = [model("acme"), model("openai"), model(url="x"), *(model() | {"model": name} for name in names)]
    for player, seat in [(bob, model()), *((ada, seat) for seat in wrong)]:
        reply = player.post("/tables", {"game": "kings-court", "seats": [ME, seat]})
        assert (reply.code, account.key in reply.text) == ("bad_request", False), seat
    assert ada.open_table(ME, model() | {"model": "ft:not-listed/v1.5@x"})["status"] == "playing"


def test_a_key_is_in_no_reply_log_or_stored_item_even_when_errors_quote_it(api, ada, account, logged, monkeypatch):
    written, write = [], api.services.store.write
    monkeypatch.setattr(api.services.store, "write", lambda writes: (written.extend(writes), write(writes))[1])
    replies = [ada.put(KEY, {"key": account.key})]
    for fault in ERRORS["anthropic"]:
        account.otherwise = account.listing = Fails(fault)
        table = duel(ada)
        api.run_due()
        replies += [ada.put(KEY, {"key": account.key}), ada.get(f"{KEY}/models"), ada.get(f"/tables/{table['id']}")]
    replies += [ada.get(path) for path in ("/me", "/me/tables", "/me/llm-keys", KEY)]
    sealed = load_player(api.services, ada.id).llm_keys["anthropic"]
    told = repr(replies) + "".join(logging.Formatter().format(record) for record in logged)
    assert "no_credit" in told
    assert sealed in repr(written)
    assert account.key[-16:] not in told + repr(written)
    assert sealed not in told


def test_a_sealed_key_is_useless_to_another_player(api, ada, bob, account):
    change_player(
        api.services, bob.id, lambda player: player.llm_keys.update(load_player(api.services, ada.id).llm_keys)
    )
    table = duel(bob)
    api.run_due()
    assert (account.asks, cause(bob, table)) == ([], "no_key")


def test_deleting_a_key_pauses_its_seats_until_there_is_a_new_one(api, ada, account, providers):
    table = duel(ada)
    ada.delete(KEY).ok()
    api.run_due()
    assert (account.asks, cause(ada, table)) == ([], "no_key")
    fresh = providers.account("anthropic")
    ada.put(KEY, {"key": fresh.key}).ok()
    control(ada, table, "retry").ok()
    api.run_due()
    assert (account.asks, len(fresh.asks)) == ([], 1)


def test_only_a_session_manages_keys(api, ada, account):
    program = with_token(api, ada, "api")
    replies = [program.put(KEY, {"key": account.key}), program.delete(KEY), program.get(f"{KEY}/models")]
    assert {reply.code for reply in replies} == {"forbidden"}


def test_only_the_owner_can_retry_or_hand_over_and_not_by_a_mailed_link(api, ada, bob, lent):
    for action in ("retry", "hand_over"):
        assert control(bob, lent, action).code == "forbidden"
        assert control(with_token(api, ada, "table", lent), lent, action).code == "forbidden"
        assert control(api, lent, action).code == "unauthorized"
    assert {control(ada, lent, "retry", seat).code for seat in (0, 2, "x")} == {"not_found"}


def test_a_rematch_spends_nothing_until_the_owner_agrees(api, ada, bob, account, lent):
    bob.do(lent, "resign").ok()
    rematch = bob.do(lent, "rematch").ok()
    bob.do(rematch, "seats", {}).ok()
    assert with_token(api, ada, "table", rematch).do(rematch, "seats", {}).code == "forbidden"
    assert with_token(api, ada, "table", lent).do(lent, "rematch").code == "forbidden"
    api.wait(hours=1)
    assert (bob.look(rematch)["status"], ada.look(rematch)["invited"], account.asks) == ("waiting", True, [])
    assert ada.do(lent, "rematch").ok()["status"] == "playing"
    api.run_due()
    assert len(account.asks) == 1


def test_the_owner_can_decline_a_rematch(api, ada, bob, account, lent):
    bob.do(lent, "resign").ok()
    rematch = bob.do(lent, "rematch").ok()
    seat = ada.do(rematch, "leave").ok()["seats"][1]
    assert (seat["kind"], seat["llm"]) == ("open", None)


def test_an_account_that_takes_over_a_guests_model_pays_only_once_it_agrees(api, ada, account, providers):
    guest, guests = api.guest(), providers.account("anthropic")
    guest.put(KEY, {"key": guests.key}).ok()
    table = guest.open_table(ME | {"color": "black"}, model())
    change_player(api.services, guest.id, lambda player: setattr(player, "merged_into", ada.id))
    api.run_due()
    ada.move(table).ok()
    api.run_due()
    assert (account.asks, guests.asks, cause(ada, table)) == ([], [], "new_owner")
    control(ada, table, "retry").ok()
    api.run_due()
    assert len(account.asks) == 1


@pytest.mark.parametrize("mark", ["deleted", "banned"])
def test_the_key_of_an_owner_who_is_gone_is_not_spent(api, ada, bob, account, lent, mark):
    change_player(api.services, ada.id, lambda player: setattr(player, mark, True))
    run_one(api)  # before the job that takes them from their tables
    api.run_due()
    assert (account.asks, bob.look(lent)["status"]) == ([], "finished")


class TestWithRateLimits:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"rate_limits": True})

    def test_keys_cannot_be_tried_by_the_heap(self, ada, bob):
        assert {ada.put(KEY, {"key": f"sk-{number}"}).code for number in range(KEY_CHECKS.most)} == {"bad_request"}
        assert bob.put(KEY, {"key": "sk-more"}).code == "rate_limited"
