"""Blocking someone declines the invitations of theirs that are waiting."""

from __future__ import annotations

from ...players.blocks import blocked_ids
from ...players.model import player_partition
from ...players.storage import load_players
from ...store.due import Task
from ...tables.change import TableContext
from ...tables.commit import change_table
from ...tables.model import Table, table_key
from ...tables.storage import table_in
from ...tables.views.listings import ASKING
from ...tables.views.lists import table_id_in
from .seats import leave

BATCH = 25


class DeclineBlocked(Task):
    kind = "decline_blocked"
    after: str | None = None  # the sort key of the last invitation that was checked


def decline_blocked(ctx: TableContext, player_id: str, after: str | None) -> str | None:
    """Decline a batch of a player's invitations from hosts they block. Returns a cursor if there may be more."""
    blocked = blocked_ids(ctx, load_players(ctx, [player_id])[player_id])
    entries = ctx.store.range(player_partition(player_id), ASKING, after=after, limit=BATCH) if blocked else []
    if not entries:
        return None

    def decline(table: Table) -> None:
        if table.host_id in blocked and table.seats_asking(player_id):
            leave(table, player_id)

    for item in ctx.store.get([table_key(table_id_in(entry)) for entry in entries]):
        change_table(ctx, table_in(item), decline)
    return entries[-1].key.sort if len(entries) == BATCH else None
