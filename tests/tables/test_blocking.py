"""Blocking someone declines their invitations."""

from chalicelib.features.seating import blocking
from tests.harness import ME

BATCH = 3


def challenge(host, player):
    return host.open_table(ME, {"kind": "player", "player_id": player.id})


def test_a_block_declines_that_player_s_invitations_and_nothing_else(api, ada, bob):
    under_way, unwanted, wanted = api.start(ada, bob), challenge(bob, ada), challenge(api.guest("Cy"), ada)
    ada.put(f"/me/blocks/{bob.id}").ok()
    assert {table["id"] for table in ada.every("/me/tables")} == {under_way["id"], wanted["id"]}
    assert bob.look(unwanted)["seats"][1]["declined"]


def test_the_request_declines_one_batch_and_a_job_the_rest(api, ada, bob, monkeypatch):
    monkeypatch.setattr(blocking, "BATCH", BATCH)
    for _ in range(2 * BATCH + 1):
        challenge(bob, ada)
    ada.put(f"/me/blocks/{bob.id}").ok()
    assert len(ada.every("/me/tables")) == BATCH + 1
    api.run_due()
    assert ada.every("/me/tables") == []
