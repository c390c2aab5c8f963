"""On AWS, one owner's calls take turns, since each can hold a worker for minutes."""

from dataclasses import replace
from datetime import timedelta

import pytest

from chalicelib.jobs import llm_line
from chalicelib.jobs.handler import RetryLaterError
from chalicelib.jobs.llm_line import ASK_AGAIN_AT_LATEST, PLACE_KEPT, await_turn
from chalicelib.llm.client import Client
from chalicelib.players.model import player_partition
from chalicelib.tables.computers.llm_moves import LOST_AFTER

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
        patch.setattr("chalicelib.jobs.llm.leave_line", die)
        api.run_due()
    second = duel(ada)
    api.wait(seconds=LOST_AFTER.total_seconds() - 1)
    assert ada.look(second)["turn"] == 0
    for _ in range(3):
        api.wait(seconds=2)
    assert [ada.look(table)["turn"] for table in (first, second)] == [1, 1]


def test_a_line_is_bounded_and_those_far_back_ask_seldom(api, ada, monkeypatch):
    monkeypatch.setattr(llm_line, "LONGEST_LINE", 10)
    await_turn(api.services, ada.id, "calling", 1)
    waits = []
    for number in range(12):
        with pytest.raises(RetryLaterError) as refusal:
            await_turn(api.services, ada.id, str(number), 1)
        waits.append(refusal.value.after)
    assert (waits[0], waits[-1], len(line_of(api, ada)[0].data["places"])) == (
        timedelta(seconds=2),
        ASK_AGAIN_AT_LATEST,
        10,
    )
    assert ASK_AGAIN_AT_LATEST + timedelta(minutes=1) < PLACE_KEPT


def test_deleting_the_account_removes_its_line(api, ada):
    await_turn(api.services, ada.id, "calling", 1)
    ada.delete("/me").ok()
    api.run_due()
    assert line_of(api, ada) == []
