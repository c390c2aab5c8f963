"""Repairing the jobs that delete a guest who stays away."""

from __future__ import annotations

from collections.abc import Iterator

from ...context import Context
from ...jobs.items import JOB
from ...players.expiry import first_expiry
from ...players.items import PLAYER
from ...players.model import Player
from ...repair.derived import has_migrated, is_still_to_come, write_missing
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Check, Delete, Item
from ...tables.model import table_key
from .jobs import EraseTable


def repair_expiry(ctx: Context, item: Item) -> Iterator[Fix]:
    player = Player.from_item(item)
    jobs = [job for job in first_expiry(player) if is_still_to_come(ctx, job)]
    if jobs and has_migrated(ctx, "index-players"):
        yield from write_missing(ctx, player, jobs)


def spare_restored_table(ctx: Context, item: Item) -> Iterator[Fix]:
    """Remove a job that would erase the moves and chat of a table which the restore has brought back."""
    if item.data["kind"] == EraseTable.kind and (table := ctx.store.get([table_key(item.data["subject"])])[0]):
        yield Fix("Jobs removed", [Delete(item.key, item.version), Check(table.key, table.version)])


STEPS = (RepairStep(Stage.PLAYERS, PLAYER, repair_expiry), RepairStep(Stage.PLAYERS, JOB, spare_restored_table))
