"""Reading lists of tables.

A game with a fast bank changes every few seconds and is rarely looked for, so its players' lists hold only a pointer
to it, and a move writes the table alone. So does the list of games to watch. Their rows are made here, when read.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...context import Context
from ...players.model import player_partition
from ...store import Item, Store
from ...store.ranges import soonest_first, walk
from ..model import Table, table_key
from ..storage import table_in
from .listings import FINISHED, MY_TURN, POINTERS, UNFINISHED, place
from .replies import TableSummary
from .rows import Row

_ROWS_AT_ONCE = 100


def player_rows(store: Store, player_id: str, prefix: str, after: str | None, limit: int) -> list[Item]:
    """A range of a player's list. A table that has only a pointer there gets a row, in its proper place."""
    partition = player_partition(player_id)
    rows = []
    if after is None or prefix == FINISHED:
        rows = store.range(partition, prefix, after=after, limit=limit)
        if not (rows and rows[0].key.sort.startswith(POINTERS)):
            return rows
    if 0 < len(rows) < limit:  # that was the whole list
        pointers = [row for row in rows if row.key.sort.startswith(POINTERS)]
        tables, rows = _pointed_at(store, pointers), rows[len(pointers) :]
    else:
        tables = _pointed_at(store, list(walk(store, partition, POINTERS)))
        rows = store.range(partition, prefix, after=max(after or "", f"{POINTERS}~"), limit=limit)
    made = (_row(place(table, player_id), table, player_id) for table in tables)
    by_table = {table_id_in(row): row for row in (*made, *rows)}  # a game that has just ended is met twice
    wanted = (row for row in by_table.values() if row.key.sort.startswith(prefix) and row.key.sort > (after or ""))
    return sorted(wanted, key=lambda row: row.key.sort)[:limit]


def sits_with(store: Store, player_id: str, other_id: str) -> bool:
    """Whether two players sit at one unfinished table. A seat that is only reserved for one of them does not count."""
    after = None
    while items := player_rows(store, player_id, UNFINISHED, after, _ROWS_AT_ONCE):
        for row in (Row.model_validate(item.data) for item in items):
            if {player_id, other_id} <= {seat.player_id for seat in row.seats if seat.kind == "player"}:
                return True
        after = items[-1].key.sort
    return False


def current_row(ctx: Context, row: Row) -> Row:
    """Give a row back the time of any outage since it was written, and return it."""
    if row.deadline and ctx.heartbeat and (outages := ctx.heartbeat.outages(row.counted_until, ctx.clock())):
        row.give_back(outages)
    return row


def current_summaries(ctx: Context, items: Sequence[Item]) -> list[TableSummary]:
    """A page of a player's list. An outage moves only some deadlines, so the player's turns are then sorted again."""
    rows = [Row.model_validate(item.data) for item in items]
    stored = [row.deadline for row in rows]
    summaries = [current_row(ctx, row).summary() for row in rows]
    if stored != [summary.deadline for summary in summaries]:
        turns = sum(item.key.sort.startswith(MY_TURN) for item in items)
        summaries[:turns] = sorted(summaries[:turns], key=lambda summary: soonest_first(summary.deadline))
    return summaries


def summaries_to_watch(ctx: Context, pointers: Sequence[Item]) -> list[TableSummary]:
    return [current_row(ctx, Row.of(table, None)).summary() for table in _pointed_at(ctx.store, pointers)]


def _pointed_at(store: Store, pointers: Sequence[Item]) -> list[Table]:
    return [table_in(item) for item in store.get([table_key(table_id_in(pointer)) for pointer in pointers]) if item]


def table_id_in(entry: Item) -> str:
    return entry.key.sort.rpartition("#")[2]


def _row(sort: str, table: Table, player_id: str) -> Item:
    return Item(table.key._replace(sort=sort), Row.of(table, player_id).dump())
