from unittest.mock import Mock

import pytest

from tools.costs import bill
from tools.costs.calls import FAST_LIST_POLL, FAST_MOVE, LIST_POLL, PING, POLL, SLOW_MOVE, Bench
from tools.costs.cloud import Function, Invocation
from tools.costs.games import Game
from tools.costs.meter import Meter, Usage


@pytest.fixture
def bench(dynamodb_client, dynamodb_table):
    return Bench(dynamodb_client, dynamodb_table)


@pytest.mark.parametrize(("fast", "kind"), [(True, FAST_MOVE), (False, SLOW_MOVE)])
def test_a_move_is_saved_within_three_calls_and_its_two_updates_take_four_more(bench, fast, kind):
    """Those four read each player's sockets, the table's watchers, and whether their tokens are still good."""
    bench.play_people(most_moves=6, fast=fast)
    for usage in bench.counts[kind]:
        assert 0 < usage.until_saved <= 3
        assert (usage.calls - usage.until_saved, usage.posts, usage.messages) == (4, 2, 0)
        assert usage.writes <= 2 or not fast  # the table alone, and no transaction


def test_an_unchanged_poll_makes_two_calls_at_most_or_three_for_a_list_with_a_fast_game(bench):
    for fast in (True, False):
        bench.play_people(most_moves=4, fast=fast)
    for kind, most in ((POLL, 2), (LIST_POLL, 2), (FAST_LIST_POLL, 3), (PING, 4)):
        assert 0 < max(usage.calls for usage in bench.counts[kind]) <= most, kind
    assert not [usage for usage in bench.counts[POLL] if usage.writes]


def test_the_bill_charges_a_request_a_ping_and_a_sockets_minutes():
    request = Invocation(Function.API, "GET /a", Usage(calls=2, reads=8, writes=4, posts=2, messages=1))
    ping = Invocation(Function.SOCKETS, "Socket: ping", Usage(posts=1))
    game = Game(moves=2, seconds=8, invocations=[request, ping], socket_minutes=4, against_engine=False)
    idle, busy = (bill.monthly(Usage(), game, moves) for moves in (0, 2_000_000))
    assert [busy[service] - idle[service] for service in busy] == pytest.approx(
        [3.5, 4 + 1, 1 + 0.166, 0.4 + 1.728 + 0.333, 1 + 2.5, 1.2], abs=0.002
    )


def test_units_follow_an_items_size_and_a_transaction_costs_double():
    key = {"pk": {"S": "a"}, "sk": {"S": "b"}}
    meter = Meter(Mock())
    meter.put_item(Item=key | {"data": {"S": "x" * 4500}})
    assert meter.usage == Usage(calls=1, until_saved=1, writes=5)
    meter.batch_get_item(RequestItems={"table": {"Keys": [key, key | {"sk": {"S": "missing"}}]}})
    assert meter.usage.reads == 2 + 1
    meter.transact_write_items(TransactItems=[{"Delete": {"Key": key}}, {"Put": {"Item": key | {"sk": {"S": "c"}}}}])
    assert meter.usage.writes == 5 + 2 * (5 + 1)
