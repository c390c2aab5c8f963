"""Removing the jobs that would tell a player of something that a restored table has not reached."""

from __future__ import annotations

from collections.abc import Iterator

from ...context import Context
from ...jobs.items import JOB
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Delete, Item
from ...store.due import Job
from ...tables.model import table_key
from ...tables.storage import table_in
from ..mail.subscribers import EndingMail


def remove_if_ahead(ctx: Context, item: Item) -> Iterator[Fix]:
    job = Job.model_validate(item.data)
    if "table" not in job.args or (stored := ctx.store.get([table_key(str(job.args["table"]))])[0]) is None:
        return
    table, topic = table_in(stored), job.args.get("type") or job.args.get("topic")
    if (
        int(job.args.get("turn", 0)) > table.turn
        or (table.status != "finished" and (topic == "finished" or job.kind == EndingMail.kind))
        or (table.status == "waiting" and topic in ("started", "turn"))
    ):
        yield Fix("Jobs removed", [Delete(item.key, item.version), table.unchanged()])


STEPS = (RepairStep(Stage.PLAYERS, JOB, remove_if_ahead),)
