"""On AWS, one owner's calls take turns, since each can hold a worker for minutes."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from chalicelib.features.llm.call_queue import ASK_AGAIN, LONGEST_QUEUE, PATIENCE, await_turn, leave_queue, wanted_by
from chalicelib.features.llm.moves import LOST_AFTER
from chalicelib.jobs.handler import RetryLaterError
from chalicelib.llm.client import Client
from chalicelib.players.model import player_partition
from chalicelib.store.due import Job

from .scenes import duel, llm, model, run_one
from .stub import first_legal


@pytest.fixture
def services(services):
    return replace(services, calls_at_once=1)


def line_of(api, player):
    return api.services.store.range(player_partition(player.id), "CALLS", limit=1)


def during_next_call(account, action):
    account.script.append(lambda request: (action(), first_legal(request))[1])


def test_a_hung_call_holds_up_its_owners_other_models_and_nobody_elses(api, ada, bob, account, providers):
    bob.put("/me/llm-keys/openai", {"key": providers.account("openai").key}).ok()
    tables, turns = [duel(ada)], []

    def hang():
        tables.extend([duel(ada), duel(bob, "openai")])
        for _ in range(15):
            api.wait(seconds=15)
        turns.extend(api.look(table)["turn"] for table in tables)

    during_next_call(account, hang)
    run_one(api)
    assert turns == [0, 0, 1]
    api.wait(seconds=2)
    assert [api.look(table)["turn"] for table in tables] == [1, 1, 1]
    assert (llm(ada, tables[1])["usage"]["calls"], line_of(api, ada)) == (1, [])


def test_a_game_between_models_lets_a_waiting_table_go_first(api, ada, account):
    quick, waiting = ada.open_table(model(color="black"), model()), []
    during_next_call(account, lambda: (waiting.append(duel(ada)), api.run_due()))
    api.run_due()
    assert (ada.look(quick)["turn"], ada.look(waiting[0])["turn"]) == (1, 0)
    api.wait(seconds=2)
    assert ada.look(waiting[0])["turn"] == 1


def test_a_table_that_ends_while_it_waits_gives_up_its_place(api, ada, account):
    def open_and_resign():
        table = duel(ada)
        api.run_due()
        ada.do(table, "resign").ok()
        api.wait(seconds=2)

    duel(ada)
    during_next_call(account, open_and_resign)
    run_one(api)
    assert (len(account.asks), line_of(api, ada)) == (1, [])


def test_the_place_of_a_worker_that_died_lapses(api, ada, account, monkeypatch):
    def die(*_):
        raise SystemExit

    first = duel(ada)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(Client, "ask", die)
        patch.setattr("chalicelib.features.llm.jobs.leave_queue", die)
        api.run_due()
    second = duel(ada)
    api.wait(seconds=LOST_AFTER.total_seconds() - 1)
    assert ada.look(second)["turn"] == 0
    for _ in range(3):
        api.wait(seconds=2)
    assert [ada.look(table)["turn"] for table in (first, second)] == [1, 1]


def test_a_table_on_a_clock_goes_before_one_without(api, ada, account):
    tables = []

    def queue_up():
        for options in ({}, {}, {"seconds_per_move": 180}):
            tables.append(duel(ada, **options))
            api.wait(seconds=1)

    duel(ada)
    during_next_call(account, queue_up)
    turns = []
    for _ in range(3):
        during_next_call(account, lambda: turns.append([ada.look(table)["turn"] for table in tables]))
    run_one(api)
    for _ in range(10):
        api.wait(seconds=2)
    assert turns == [[0, 0, 0], [0, 0, 1], [1, 0, 1]]


def test_a_clock_does_not_keep_an_old_question_waiting_for_ever():
    now = datetime(2030, 1, 1, tzinfo=UTC)
    assert wanted_by(now - PATIENCE, None) < wanted_by(now, now + timedelta(seconds=1)) < wanted_by(now, None)
    assert wanted_by(now, now + timedelta(days=1)) == wanted_by(now, None)


def job_of(api, name, lease=0):
    return Job(kind="llm_move", subject=str(name), due=api.services.clock() + timedelta(seconds=lease))


def wait_of(api, player, job, by=None):
    try:
        await_turn(api.services, player.id, job, by or api.services.clock(), 1)
    except RetryLaterError as refusal:
        return refusal.after
    return None


def test_a_spare_copy_of_a_job_does_not_end_the_others_call(api, ada):
    calling, spare = job_of(api, "twice"), job_of(api, "twice", lease=1)
    assert (wait_of(api, ada, calling), wait_of(api, ada, spare)) == (None, ASK_AGAIN)
    leave_queue(api.services, ada.id, spare)
    assert wait_of(api, ada, job_of(api, "next")) == ASK_AGAIN
    leave_queue(api.services, ada.id, calling)
    assert wait_of(api, ada, job_of(api, "next")) is None


def test_a_line_is_bounded_and_all_of_a_players_tables_together_ask_seldom(api, ada):
    _, *waits = [wait_of(api, ada, job_of(api, number)) for number in range(500)]
    assert sum(1 / wait.total_seconds() for wait in waits) < 4
    assert wait_of(api, ada, job_of(api, "urgent"), by=api.services.clock() - PATIENCE) == ASK_AGAIN
    assert len(line_of(api, ada)[0].data["waiting"]) == LONGEST_QUEUE


def test_deleting_the_account_removes_its_line(api, ada):
    wait_of(api, ada, job_of(api, "calling"))
    assert line_of(api, ada)
    ada.delete("/me").ok()
    api.run_due()
    assert line_of(api, ada) == []
