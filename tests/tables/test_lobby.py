"""A table leaves the lobby while its host has long been away."""

from unittest.mock import patch

from chalicelib.features.seating.lobby import TAKEN_OUT_AT_ONCE
from chalicelib.tables.views.listings import lobby_partition
from tests.harness import ME, OPEN


def listed(api):
    return {row["id"] for row in api.every("/tables")}


def test_a_table_leaves_the_list_two_weeks_after_its_host_and_comes_back_with_them(api, ada, bob):
    adas, bobs = ada.open_table(ME, OPEN, listed=True)["id"], bob.open_table(OPEN, OPEN, listed=True)["id"]
    api.wait(days=13)
    assert listed(api) == {adas, bobs}
    bob.get("/me/tables").ok()
    api.wait(days=1)
    assert listed(api) == {bobs}
    api.wait(days=13)
    assert listed(api) == set()
    ada.get("/me").ok()
    api.run_due()
    assert listed(api) == {adas}


def test_deserted_tables_do_not_pile_up_in_the_stored_list(api, ada, store):
    for _ in range(TAKEN_OUT_AT_ONCE + 1):
        ada.open_table(ME, OPEN, listed=True)
    api.wait(days=14)
    for left in (1, 0):
        assert (listed(api), len(store.range(lobby_partition("kings-court"), limit=9))) == (set(), left)


def test_a_visit_is_noted_once_a_day_and_never_by_a_move(api, ada, bob, store, clock):
    table = api.start(ada, bob)
    clock.advance(days=2)
    ada.do(table, "moves", {"move": "c1xc3", "turn": 0}).ok()
    with patch.object(store, "write", wraps=store.write) as write:
        seen = [ada.get("/me/export").ok()["account"]["seen_at"] for _ in range(3)]
    assert (seen, write.call_count) == ([None, *["2027-01-06T12:00:00Z"] * 2], 1)
