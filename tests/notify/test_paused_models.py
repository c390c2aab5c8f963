"""The owner of a paused model is told, since the game waits for them."""

import pytest

from tests.harness import ENGINE
from tests.llm.scenes import control, duel, model


@pytest.fixture
def key(providers, ada):
    """Saves Ada's key again."""

    def save():
        ada.put("/me/llm-keys/anthropic", {"key": providers.account("anthropic").key}).ok()

    save()
    return save


def stop_models(api, owner):
    owner.delete("/me/llm-keys/anthropic").ok()
    api.run_due()


def test_one_mail_tells_of_every_paused_model_and_why_whether_or_not_its_owner_is_seated(api, ada, key, outbox):
    tables = [duel(ada), ada.open_table(ENGINE, model(color="black"))]
    stop_models(api, ada)
    assert outbox.take() == []
    api.wait(minutes=5)
    [mail] = outbox.take()
    assert mail.subject == "Your model is paused in 2 games"
    assert mail.text.count("model-large is paused. No Anthropic key is saved.") == 2
    links = [f"https://court.example/?game={table['game']}#/t/{table['id']}" for table in tables]
    assert all(f"hand it to the engine: {link}\n" in mail.text for link in links)
    control(ada, tables[0], "retry").ok()
    api.wait(days=2)
    assert outbox.take() == []


def test_pauses_are_mailed_at_most_once_an_hour(api, ada, key, outbox):
    for expected in (1, 0):
        key()
        duel(ada)
        stop_models(api, ada)
        api.wait(minutes=5)
        assert len(outbox.take()) == expected
    api.wait(hours=1)
    assert outbox.subjects() == ["Your model is paused in 2 games"]


def test_a_pause_that_is_dealt_with_in_time_is_not_mailed(api, ada, key, outbox):
    table = duel(ada)
    stop_models(api, ada)
    control(ada, table, "hand_over").ok()
    api.wait(hours=2)
    assert not [subject for subject in outbox.subjects() if "paused" in subject]


def test_a_digest_does_not_call_a_pause_an_invitation(api, ada, key, outbox):
    ada.patch("/me", {"mail": "digest"}).ok()
    duel(ada)
    stop_models(api, ada)
    api.wait(minutes=5)
    api.wait(hours=20)
    assert outbox.subjects() == ["Your games today: 1 paused model"]
