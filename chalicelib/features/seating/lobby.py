"""Keeping the lobby free of tables whose host has long been away, where a taker would only wait for a time-out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ...context import Context
from ...players.storage import load_players
from ...players.visits import LONG_AWAY, is_away
from ...store import StoreUnavailableError, Write
from ...tables.change import TableContext
from ...tables.commit import change_table
from ...tables.model import Table, table_key
from ...tables.storage import table_in
from ...tables.views.replies import TableSummary

TAKEN_OUT_AT_ONCE = 3  # a reader waits for these writes


def without_absent_hosts(ctx: TableContext, lobby: Sequence[TableSummary]) -> list[TableSummary]:
    """The lobby without the tables whose hosts have long been away.

    Only old tables cost a read. Each call also removes a few from the stored list, so that they do not pile up.
    """
    now = ctx.clock()
    if not (old := [table_key(row.id) for row in lobby if now - row.created_at >= LONG_AWAY]):
        return list(lobby)
    tables = [table_in(item) for item in ctx.store.get(old)]
    hosts = load_players(ctx, (table.host_id for table in tables if table.host_id))
    deserted = [table for table in tables if table.host_id and is_away(hosts[table.host_id], table.created_at, now)]
    with suppress(StoreUnavailableError):
        for table in deserted[:TAKEN_OUT_AT_ONCE]:
            change_table(ctx, table, partial(_take_out, ctx))
    hidden = {table.id for table in deserted}
    return [row for row in lobby if row.id not in hidden]


def _take_out(ctx: Context, table: Table) -> list[Write]:
    """Remove a table from the lobby, on condition that its host has not come back meanwhile."""
    if table.host_id is None or table.host_away or not table.has_open_seat:
        return []
    host = load_players(ctx, [table.host_id])[table.host_id]
    if not is_away(host, table.created_at, ctx.clock()):
        return []
    table.host_away = True
    return [host.unchanged()]
