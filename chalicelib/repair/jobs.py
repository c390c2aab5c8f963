"""Looking for waiting jobs during a repair, and removing those whose subject is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile
from typing import TypeVar

from ..context import Context
from ..jobs.kinds import is_punctual, job_kinds
from ..jobs.runner import DEAD_LETTERS, dead_letter_key
from ..kinds import PartOf, all_kinds
from ..store import Check, Delete, Expect, Item
from ..store.due import PARTITION, SHARDS, TASKS, Job, Task
from ..store.ranges import soonest_first, walk
from .report import Fix

JOB_PARTITIONS = (*(f"{PARTITION}{shard}" for shard in range(SHARDS)), DEAD_LETTERS)
_SOON = timedelta(days=7)  # far longer than any back-off
_ID = re.compile(r"[A-Za-z0-9]{16}")  # other subjects are a topic, or the hash of an address

SomeTask = TypeVar("SomeTask", bound=Task)


def _due_soon(ctx: Context, partition: str, after: str | None = None) -> Iterator[Item]:
    """The dead letters, or the jobs due within a week, which include all that are claimed or await a retry.

    Most other jobs are guests' expiries, a year ahead.
    """
    end = soonest_first(ctx.clock() + _SOON)
    items = walk(ctx.store, partition, after=after)
    return items if partition == DEAD_LETTERS else takewhile(lambda item: item.key.sort < end, items)


def is_under_way(ctx: Context, wanted: Job) -> bool:
    """Whether a job that is missing at its own key is stored at another: claimed, awaiting a retry, or given up.

    An unclaimed punctual job at a later time does not count. It belongs to a later state of its table, and would be
    late.
    """
    later = _due_soon(ctx, wanted.key.partition, after=soonest_first(wanted.due))
    moved = [item for item in later if item.key.sort.endswith(wanted.id)]
    jobs = (Job.model_validate(item.data) for item in (*moved, *ctx.store.get([dead_letter_key(wanted.id)])) if item)
    return any(
        job.due >= wanted.due and (job.attempts or job.due <= ctx.clock() or not is_punctual(job.kind)) for job in jobs
    )


def waiting_tasks(ctx: Context, task: type[SomeTask], subject: str) -> Iterator[SomeTask]:
    """The waiting jobs of one kind about one subject. This reads many jobs, so call it only when work seems undone."""
    for partition in JOB_PARTITIONS:
        for item in _due_soon(ctx, partition):
            if (item.data.get("kind"), item.data.get("subject")) == (task.kind, subject):
                yield task.of(Job.model_validate(item.data))


def remove_if_about_nothing(ctx: Context, item: Item) -> Iterator[Fix]:
    """Remove a job whose table, player or tournament is missing. It would fail for days, and then raise an alarm."""
    job = Job.model_validate(item.data)
    if job.kind not in job_kinds() or TASKS[job.kind].outlives_subject:
        return
    sources = dict.fromkeys(kind.repair.source for kind in all_kinds() if isinstance(kind.repair, PartOf))
    for some_id in filter(_ID.fullmatch, (job.subject, str(job.args.get("table")))):
        keys = [source.key_of(some_id) for source in sources]
        if not any(ctx.store.get(keys)):
            yield Fix("Jobs removed", [Delete(item.key, item.version), *(Check(key, Expect.ABSENT) for key in keys)])
            return
