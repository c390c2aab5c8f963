"""Migrations, on data as earlier versions left it. tests/format runs them on the frozen sites too."""

from contextlib import suppress
from itertools import count

import pytest

from chalicelib.features.accounts.deletion import delete_account
from chalicelib.features.guest_expiry.jobs import GRACE
from chalicelib.migrations import MIGRATIONS, migrate
from chalicelib.players.bot_list import BOTS
from chalicelib.players.expiry import GUESTS_KEPT_FOR
from chalicelib.players.model import Player
from chalicelib.players.storage import change_player
from chalicelib.store import Delete, StoreUnavailableError
from chalicelib.tables.commit import change_table
from chalicelib.tables.storage import load_table
from tests.tournaments.club import Club

from .files import found_in
from .test_deletion import write_and_leave

WORDS = ["left-by-the-deleted", "left-by-the-living", "removed-line", "closed-report"]


class CutOff:
    """A store that fails after some writes."""

    def __init__(self, store, writes):
        self.get, self.range, self.scan, self._store, self._left = store.get, store.range, store.scan, store, writes

    def write(self, writes):
        if not self._left:
            raise StoreUnavailableError("cut off")
        self._left -= 1
        self._store.write(writes)


def run(api, store=None, **options):
    return migrate(store or api.services.store, clock=api.services.clock, **options)


@pytest.fixture
def old_site(api, ada, bob, operator):
    """Ada was deleted as version 0.2.0 did it, and no guest has an expiry. Returns the guest who is still there."""
    store, cy = api.services.store, api.guest("Cy")
    write_and_leave(bob, ada, WORDS[0])
    write_and_leave(bob, cy, WORDS[1])
    operator.delete(f"/operator/tables/{write_and_leave(bob, ada, WORDS[2])['id']}/chat/2").ok()
    report = bob.post("/reports", {"player_id": ada.id, "reason": WORDS[3]}).ok()
    operator.patch(f"/operator/reports/{report['id']}", {"status": "closed"}).ok()
    change_player(api.services, ada.id, lambda player: delete_account(api.services, player))
    for item in list(store.scan()):
        is_new_job = item.data.get("kind") in ("erase", "expire_guest")
        if is_new_job or item.key.sort.startswith("CHATTED#") or item.key.partition == "VACUUM":
            store.write([Delete(item.key)])
    api.run_due()
    return cy


def test_what_an_earlier_deletion_missed_is_erased_and_a_later_one_finds_old_lines(api, old_site, folder, tidy):
    tidy()
    assert found_in(folder, WORDS) == WORDS
    assert run(api) == list(MIGRATIONS)
    tidy()
    assert found_in(folder, WORDS) == ["left-by-the-living"]
    old_site.delete("/me").ok()
    tidy()
    assert found_in(folder, WORDS) == []


def test_migrations_that_are_cut_off_at_any_write_are_finished_by_the_next_run(api, old_site, folder, tidy):
    for writes in count():
        with suppress(StoreUnavailableError):
            run(api, CutOff(api.services.store, writes))
            break
    assert (writes > 1, run(api)) == (True, [])
    tidy()
    assert found_in(folder, WORDS) == ["left-by-the-living"]
    api.wait(days=GUESTS_KEPT_FOR.days)
    api.wait(days=GRACE.days)
    assert old_site.get("/me").status == 401


def test_running_them_again_changes_nothing(api, old_site):
    run(api)
    api.run_due()
    before = list(api.services.store.scan())
    assert run(api, again=True) == list(MIGRATIONS)
    assert list(api.services.store.scan()) == before


def test_an_empty_store_stays_empty_so_that_an_old_export_can_be_imported_and_migrated(api):
    assert (run(api), list(api.services.store.scan())) == ([], [])


def test_players_from_before_there_was_a_search_or_a_list_of_bots_are_added_to_them(api, operator):
    old = Player(id="A" * 16, name="Old Timer", bot=True, created_at=api.services.clock())
    api.services.store.write([old.put()])
    run(api)
    assert [player["id"] for player in operator.every("/operator/players", q="timer")] == [old.id]
    assert [entry.key.sort for entry in api.services.store.range(BOTS, limit=9)] == [old.id]


def test_a_tournament_game_that_one_account_plays_against_itself_is_ended(api):
    [game] = Club(api, 2).start().under_way()

    def sit_twice(table):
        table.seats[1].snapshot = table.seats[0].snapshot

    change_table(api.services, load_table(api.services, game["id"]), sit_twice)
    run(api)
    api.run_due()
    assert api.look(game)["result"] == {"winners": [], "reason": "abandoned"}
