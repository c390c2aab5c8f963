"""Repairing a table's rematch, and what tables show of their players."""

from __future__ import annotations

from collections.abc import Iterator

from ...jobs.services import Services
from ...players.items import PLAYER
from ...players.model import Player
from ...players.storage import RefreshSeats, looks_of
from ...repair.jobs import waiting_tasks
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Check, Expect, Item
from ...tables.change import TableContext
from ...tables.items import TABLE
from ...tables.model import Table, table_key
from ...tables.storage import table_in
from ...tables.views.listings import MEMBER
from ..guest_expiry.jobs import tables_of
from ..play.repair import saving


def repair_rematch(ctx: TableContext, item: Item) -> Iterator[Fix]:
    table = table_in(item)
    if table.rematch.next_id and not ctx.store.get([key := table_key(table.rematch.next_id)])[0]:
        after = table.clone()
        after.rematch.next_id = None
        effects = [*saving(ctx, table, after), Check(key, Expect.ABSENT)]
        yield Fix("Rematches that can be asked for again", effects, f"Table {table.rematch.next_id} is missing.")


def repair_snapshots(ctx: Services, item: Item) -> Iterator[Fix]:
    """A table that shows the player as they no longer are needs a refresh that has yet to reach it."""
    player, tasks = Player.from_item(item), None
    for table in tables_of(ctx, player):
        if _is_behind(table, player):
            tasks = _refreshes(ctx, player) if tasks is None else tasks
            if not any(_will_reach(task, table) for task in tasks):
                job = RefreshSeats().job(player.id, ctx.clock())
                yield Fix("Jobs written", [job.put(), player.unchanged(), table.unchanged()])
                return


def _is_behind(table: Table, player: Player) -> bool:
    if player.gone or (player.banned and table.status == "waiting" and table.host_id == player.id):
        return True
    now = player.snapshot
    seated = (seat.snapshot for seat in table.seats if seat.snapshot and seat.snapshot.id == player.id)
    declined = (seat.declined_by for seat in table.seats if seat.declined_by and seat.declined_by.id == player.id)
    outdated = (not shown.looks_like(now) if table.status == "finished" else shown != now for shown in seated)
    return any(outdated) or any(shown.name != now.name for shown in declined)


def _refreshes(ctx: Services, player: Player) -> list[RefreshSeats]:
    """The waiting refreshes, less those that will give way to a later one."""
    tasks = waiting_tasks(ctx, RefreshSeats, player.id)
    return [task for task in tasks if player.gone or task.looks in (None, looks_of(player))]


def _will_reach(task: RefreshSeats, table: Table) -> bool:
    return (task.after or "") < MEMBER + table.id and not (task.only and table.status == "finished")


STEPS = (RepairStep(Stage.TABLES, TABLE, repair_rematch), RepairStep(Stage.PLAYERS, PLAYER, repair_snapshots))
