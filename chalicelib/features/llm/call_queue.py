"""Each key owner's calls to models wait in a queue of their own, so that hung calls never hold all the workers."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from pydantic import Field

from ...context import Context
from ...jobs.handler import RetryLaterError
from ...players.model import player_partition
from ...store import Delete, Key
from ...store.documents import Document, Stored
from ...store.due import Job
from ...store.retry import retry_on_conflict
from .moves import LOST_AFTER

MOST_AT_ONCE = 8
LONGEST_QUEUE = 30
ASK_AGAIN = timedelta(seconds=2)  # for each call ahead, since the operator pays for every look at the queue
ASK_FOR_A_PLACE = timedelta(minutes=5)  # when the queue is full
GRACE = timedelta(seconds=75)  # longer than a job can wait for a sweep
PATIENCE = timedelta(minutes=10)  # a question this old goes ahead even of one whose clock is running out

Value = TypeVar("Value")


class QueuedCall(Stored):
    wanted_by: datetime
    kept_until: datetime


class CallQueue(Document):
    owner_id: str
    calling: dict[str, datetime] = Field(default_factory=dict)  # by run, when its call counts as lost
    waiting: dict[str, QueuedCall] = Field(default_factory=dict)  # by job

    @property
    def key(self) -> Key:
        return Key(player_partition(self.owner_id), "CALLS")


def share_of(workers: int) -> int:
    """How many calls one owner may make at once. Each call can hold a worker, and half the workers stay free."""
    return min(max(workers // 2, 1), MOST_AT_ONCE)


def wanted_by(asked_at: datetime, deadline: datetime | None) -> datetime:
    """The time by which the queue is sorted: oldest question first, unless a clock is about to run out."""
    return min(asked_at + PATIENCE, deadline or asked_at + PATIENCE)


def await_turn(ctx: Context, owner_id: str, job: Job, by: datetime, at_once: int) -> None:
    """Take one of the owner's `at_once` places for a call, or else join the queue and raise RetryLaterError."""

    def stand(queue: CallQueue) -> timedelta | None:
        queue.calling.pop(_run_of(job), None)  # an earlier write may have been made although it failed
        places = {other: place.wanted_by for other, place in queue.waiting.items()} | {job.id: by}
        order = sorted(places, key=places.__getitem__)
        ahead = order.index(job.id)
        rounds = (len(queue.calling) + ahead) // at_once
        if ahead >= LONGEST_QUEUE:
            return ASK_FOR_A_PLACE
        if rounds == 0:
            queue.waiting.pop(job.id, None)
            queue.calling[_run_of(job)] = ctx.clock() + LOST_AFTER
            return None
        queue.waiting[job.id] = QueuedCall(wanted_by=by, kept_until=ctx.clock() + ASK_AGAIN * rounds + GRACE)
        queue.waiting = {other: queue.waiting[other] for other in order[:LONGEST_QUEUE]}
        return ASK_AGAIN * rounds

    if wait := _change_queue(ctx, owner_id, stand):
        raise RetryLaterError(wait, count=False)


def leave_queue(ctx: Context, owner_id: str, job: Job) -> None:
    def leave(queue: CallQueue) -> None:
        queue.waiting.pop(job.id, None)
        queue.calling.pop(_run_of(job), None)

    _change_queue(ctx, owner_id, leave)


def _run_of(job: Job) -> str:
    """A name for this run of a job.

    A job can be delivered twice, and the second run must not end the first one's call.
    """
    return job.key.sort


def _change_queue(ctx: Context, owner_id: str, change: Callable[[CallQueue], Value]) -> Value:
    def attempt() -> Value:
        queue, now = CallQueue(owner_id=owner_id), ctx.clock()
        [item] = ctx.store.get([queue.key])
        queue = CallQueue.from_item(item) if item else queue
        before = (queue.calling, queue.waiting)
        queue.calling = {run: until for run, until in queue.calling.items() if until > now}
        queue.waiting = {job_id: place for job_id, place in queue.waiting.items() if place.kept_until > now}
        outcome = change(queue)
        if not (queue.calling or queue.waiting):
            if item:
                ctx.store.write([Delete(queue.key, item.version)])
        elif (queue.calling, queue.waiting) != before:
            ctx.store.write([queue.put(expires=int((now + LOST_AFTER).timestamp()) + 1)])
        return outcome

    return retry_on_conflict(attempt)
