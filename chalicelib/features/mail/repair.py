"""Repairing the jobs that send reminders."""

from __future__ import annotations

from collections.abc import Iterator

from ...repair.derived import is_still_to_come, write_missing
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Item, Put
from ...tables.change import Change, TableContext
from ...tables.items import TABLE
from ...tables.storage import table_in
from .subscribers import ReminderMail, mail_players


def repair_reminders(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """Write a table's missing reminders. Any other mail may have been sent already, so its job is not written."""
    table = table_in(item)
    jobs = (write.item for write in mail_players(ctx, Change(None, table)) if isinstance(write, Put))
    reminders = [job for job in jobs if job.data["kind"] == ReminderMail.kind and is_still_to_come(ctx, job)]
    return write_missing(ctx, table, reminders)


STEPS = (RepairStep(Stage.TABLES, TABLE, repair_reminders),)
