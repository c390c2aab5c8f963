"""Finding a job whose key has moved, and removing one that is about something which the store lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile
from typing import TypeVar

from ..context import Context
from ..features.guest_expiry.jobs import EraseTable
from ..features.mail.subscribers import EndingMail
from ..features.tournaments.model import tournament_key
from ..jobs.kinds import is_punctual, job_kinds
from ..jobs.runner import DEAD_LETTERS, dead_letter_key
from ..players.model import player_key
from ..store import Check, Delete, Expect, Item
from ..store.due import PARTITION, SHARDS, Job, Task
from ..store.ranges import soonest_first, walk
from ..tables.model import table_key
from ..tables.storage import table_in
from .report import Fix

JOB_PARTITIONS = (*(f"{PARTITION}{shard}" for shard in range(SHARDS)), DEAD_LETTERS)
_SOON = timedelta(days=7)  # far longer than any back-off
_ID = re.compile(r"[A-Za-z0-9]{16}")  # other subjects are a topic, or the hash of an address

SomeTask = TypeVar("SomeTask", bound=Task)


def _due_soon(ctx: Context, partition: str, after: str | None = None) -> Iterator[Item]:
    """The jobs that can have been claimed or put off. Most lie far ahead, since every guest has one."""
    end = soonest_first(ctx.clock() + _SOON)
    items = walk(ctx.store, partition, after=after)
    return items if partition == DEAD_LETTERS else takewhile(lambda item: item.key.sort < end, items)


def is_under_way(ctx: Context, wanted: Job) -> bool:
    """Whether a job that is not at its own time has been claimed, put off or given up.

    A clock's job at a later time, which nobody has claimed, belongs to a later state of the table and would be late.
    """
    later = _due_soon(ctx, wanted.key.partition, after=soonest_first(wanted.due))
    moved = [item for item in later if item.key.sort.endswith(wanted.id)]
    jobs = (Job.model_validate(item.data) for item in (*moved, *ctx.store.get([dead_letter_key(wanted.id)])) if item)
    return any(
        job.due >= wanted.due and (job.attempts or job.due <= ctx.clock() or not is_punctual(job.kind)) for job in jobs
    )


def waiting_tasks(ctx: Context, task: type[SomeTask], subject: str) -> Iterator[SomeTask]:
    """The jobs of one kind about one subject. This reads many jobs, so ask only once something looks undone."""
    for partition in JOB_PARTITIONS:
        for item in _due_soon(ctx, partition):
            if (item.data.get("kind"), item.data.get("subject")) == (task.kind, subject):
                yield task.of(Job.model_validate(item.data))


def remove_if_about_nothing(ctx: Context, item: Item) -> Iterator[Fix]:
    """Such a job would fail for a day and a half, and then raise an alarm."""
    job = Job.model_validate(item.data)
    if job.kind not in job_kinds() or job.kind == EraseTable.kind:
        return
    for some_id in filter(_ID.fullmatch, (job.subject, str(job.args.get("table")))):
        keys = [table_key(some_id), player_key(some_id), tournament_key(some_id)]
        if not any(ctx.store.get(keys)):
            yield Fix("Jobs removed", [Delete(item.key, item.version), *(Check(key, Expect.ABSENT) for key in keys)])
            return


def remove_if_ahead(ctx: Context, item: Item) -> Iterator[Fix]:
    """A job from a later moment than its table would tell a player of a move or a result that there has not been."""
    job = Job.model_validate(item.data)
    table_id = job.subject if job.kind == EraseTable.kind else job.args.get("table")
    if table_id is None or (stored := ctx.store.get([table_key(str(table_id))])[0]) is None:
        return
    table, topic = table_in(stored), job.args.get("type") or job.args.get("topic")
    if (
        job.kind == EraseTable.kind
        or int(job.args.get("turn", 0)) > table.turn
        or (table.status != "finished" and (topic == "finished" or job.kind == EndingMail.kind))
        or (table.status == "waiting" and topic in ("started", "turn"))
    ):
        yield Fix("Jobs removed", [Delete(item.key, item.version), table.unchanged()])
