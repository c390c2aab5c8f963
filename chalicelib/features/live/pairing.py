"""Pairing: seat a player with the host who has waited longest, or else open a table at which they wait."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from ...context import Context
from ...errors import ApiError
from ...players.blocks import blocked_ids
from ...players.model import Player, player_partition
from ...players.receipts import Receipt
from ...players.storage import load_players
from ...store import Expect, Item, Key, Put, Write
from ...store.due import Job
from ...store.effects import Effect, commit
from ...store.ranges import walk
from ...store.retry import retry_on_conflict
from ...tables.change import Change, TableContext
from ...tables.clock import Terms
from ...tables.commit import change_table, effects_of
from ...tables.model import Table
from ...tables.seat import Seat
from ...tables.storage import load_table
from ...tables.views.lists import table_id_in
from ..seating.opening import new_table
from ..seating.quotas import charge_new_table
from ..seating.seats import cancel, gather, sit_down
from .pool import PATIENCE, SEEKING, WAITING, DropPairing, is_in_pool, look_again, pool_name, pool_partition
from .presence import online_among

# waiting tables that are read, in all and in a batch. In a long queue most hosts are gone
LOOKED_AT, AT_ONCE = 1000, 100
LATEST_KEPT_FOR = timedelta(days=1)


class WaitingHost(NamedTuple):
    host: str
    table: str


def pair(ctx: TableContext, player: Player, game: str, terms: Terms, receipt: Receipt | None) -> Table:
    def attempt() -> Table:
        if receipt and (table_id := receipt.earlier_result(ctx)):
            return load_table(ctx, table_id)
        table, effects = _find_or_open(ctx, player, game, terms)
        commit(ctx.store, [*effects, *([receipt.put(ctx, table.id)] if receipt else [])])
        return table

    return retry_on_conflict(attempt)


def _find_or_open(ctx: TableContext, player: Player, game: str, terms: Terms) -> tuple[Table, list[Effect]]:
    name = pool_name(game, terms)
    # Of two who open a table at the same moment, one loses the race for this item, looks again and finds the other.
    latest_key = _latest_key(name)
    [latest] = ctx.store.get([latest_key])
    if own := ctx.store.range(player_partition(player.id), f"{SEEKING}{name}#", limit=1):
        return load_table(ctx, table_id_in(own[0])), []
    if offered := next(_offered(ctx, player, _queue(ctx, name, latest)), None):
        change = Change(offered, offered.clone())
        checks = sit_down(ctx, change.after, player, None)
    else:
        seats = [Seat(kind="player", snapshot=player.snapshot), Seat(kind="open")]
        change = Change(None, new_table(ctx, player, game, seats, terms, listed=True))
        change.after.pairing = True
        checks = [*gather(ctx, change.after, player.id), *charge_new_table(ctx, change.after, player.id)]
        expires = int((ctx.clock() + LATEST_KEPT_FOR).timestamp())
        newest = Item(latest_key, {"host": player.id, "table": change.after.id}, expires=expires)
        checks.append(Put(newest, latest.version if latest else Expect.ABSENT))
        # A host who comes online at this very moment is missed here, and cannot yet see this table either.
        checks.append(look_again(ctx, change.after.id))
    return change.after, [*effects_of(ctx, change), *checks]


def _latest_key(name: str) -> Key:
    return Key(pool_partition(name), "LATEST")


def _queue(ctx: Context, name: str, latest: Item | None) -> Iterator[WaitingHost]:
    """A pool's waiting hosts, longest-waiting first. The newest is added at the end, in case LOOKED_AT cut it off."""
    for entry in islice(walk(ctx.store, pool_partition(name), WAITING), LOOKED_AT):
        yield WaitingHost(entry.data["host"], table_id_in(entry))
    if latest and latest.data:
        yield WaitingHost(**latest.data)


def _offered(ctx: Context, player: Player, queue: Iterator[WaitingHost]) -> Iterator[Table]:
    """The tables in the queue that this player could join."""
    avoided = {player.id, *blocked_ids(ctx, player)}
    while some := list(islice(queue, AT_ONCE)):
        online = online_among(ctx, (waiting.host for waiting in some)) - avoided
        for waiting in (waiting for waiting in some if waiting.host in online):
            [host] = load_players(ctx, [waiting.host]).values()
            if not (host.gone or host.banned or player.id in blocked_ids(ctx, host)):
                table = load_table(ctx, waiting.table)
                if is_in_pool(table) and table.host_id == host.id:
                    yield table


def _move_host(ctx: TableContext, table_id: str) -> None:
    """Seat the host of a waiting pairing at another table that waits on the same terms, and cancel the host's own."""
    own = load_table(ctx, table_id)
    if not (own.host_id and is_in_pool(own) and online_among(ctx, [own.host_id])):
        return
    name, host = pool_name(own.game, own.terms), load_players(ctx, [own.host_id])[own.host_id]
    [latest] = ctx.store.get([_latest_key(name)])
    if host.gone or host.banned or not (offered := next(_offered(ctx, host, _queue(ctx, name, latest)), None)):
        return
    joined, left = Change(offered, offered.clone()), Change(own, own.clone())
    cancel(left.after, ctx.clock())  # first, since clients look for a game that began no earlier than this
    checks = sit_down(ctx, joined.after, host, None)
    # Both tables are saved on condition, so of two hosts who move towards each other at once, only one does.
    commit(ctx.store, [*effects_of(ctx, joined), *effects_of(ctx, left), *checks])


def check_pairing(ctx: TableContext, job: Job) -> list[Write]:
    """Run a `DropPairing` job. Returns the job for the next check, if there is to be one."""
    with suppress(ApiError):  # the host cannot sit down, such as for having too many tables, and waits on
        retry_on_conflict(lambda: _move_host(ctx, job.subject))
    if DropPairing.of(job).only_to_move:
        return []

    def drop(table: Table) -> None:
        if is_in_pool(table) and not online_among(ctx, [str(table.host_id)]):
            cancel(table, ctx.clock())

    waits = is_in_pool(change_table(ctx, load_table(ctx, job.subject), drop).after)
    return [DropPairing().job(job.subject, ctx.clock() + PATIENCE).put()] if waits else []
