"""What a change to a player costs, when they have many tables."""

import pytest

from chalicelib import limits
from chalicelib.features.seating import refresh
from chalicelib.jobs.runner import run_job
from chalicelib.store.due import due_jobs
from tests.harness import ENGINE, ME
from tests.notify.post import sign_in

from .stated import numbers, rows

TABLES = 12


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def ada(api, monkeypatch):
    monkeypatch.setattr(refresh, "BATCH", 2)
    player = sign_in(api, "ada@example.com", api.guest("Ada"))
    for _ in range(TABLES):
        player.do(player.open_table(ME, ENGINE), "resign").ok()
    api.run_due()
    return player


def names(player):
    return {table["seats"][0]["name"] for table in player.every("/me/tables")}


def test_of_many_renames_only_the_last_goes_through_the_tables(api, ada, services):
    for number in range(5):
        ada.patch("/me", {"name": f"Ada {number}"}).ok()
        for job in due_jobs(services.store, services.clock()):
            run_job(services, job.key)
    assert len(api.run_due()) <= TABLES // refresh.BATCH + 1
    assert names(ada) == {"Ada 4"}


def test_a_change_that_finished_tables_do_not_show_leaves_them_alone(api, ada):
    ada.patch("/me", {"mail": "none"}).ok()
    assert api.run_due() == ["refresh_seats"]


def test_a_days_renames_are_limited_by_the_tables_that_they_change(api, ada, services):
    [[most]] = [numbers(cell) for what, _, cell in rows("Rates and quotas") if what.startswith("Tables brought up")]
    limits.count(services, {refresh.VISITS: ada.id}, most - TABLES)
    ada.patch("/me", {"name": "Ada L."}).ok()
    api.run_due()
    assert (ada.patch("/me", {"name": "Ada B."}).code, names(ada)) == ("rate_limited", {"Ada L."})
    ada.patch("/me", {"mail": "none"}).ok()
    api.wait(days=1)
    ada.patch("/me", {"name": "Ada B."}).ok()
