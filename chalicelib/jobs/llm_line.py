"""An owner's calls to models wait in a line of their own, so that hung ones never hold all of a site's workers."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from ..context import Context
from ..players.model import player_partition
from ..store import Delete, Key
from ..store.documents import Document
from ..store.retry import retry_on_conflict
from ..tables.computers.llm_moves import LOST_AFTER
from .handler import RetryLaterError

MOST_AT_ONCE = 8
LONGEST_LINE = 50  # the rest ask again for a place
ASK_AGAIN, ASK_AGAIN_AT_LATEST = timedelta(seconds=2), timedelta(seconds=16)
PLACE_KEPT = timedelta(seconds=90)  # longer than a job can wait for a sweep

Value = TypeVar("Value")


class CallLine(Document):
    owner_id: str
    places: dict[str, datetime]  # until when each job's is kept, first come first. The first few are calling

    @property
    def key(self) -> Key:
        return Key(player_partition(self.owner_id), "CALLS")


def share_of(workers: int) -> int:
    """Each call can hold a worker, and half of them stay free for everyone else."""
    return min(max(workers // 2, 1), MOST_AT_ONCE)


def await_turn(ctx: Context, owner_id: str, job_id: str, at_once: int) -> None:
    """Take or keep a place. Raises RetryLaterError unless it is among the first `at_once`."""

    def stand(places: dict[str, datetime]) -> int:
        ahead = [*places, job_id].index(job_id)
        if ahead < LONGEST_LINE:
            places[job_id] = ctx.clock() + (LOST_AFTER if ahead < at_once else PLACE_KEPT)
        return ahead

    if (ahead := _change_line(ctx, owner_id, stand)) >= at_once:
        raise RetryLaterError(min(ASK_AGAIN * (ahead // at_once), ASK_AGAIN_AT_LATEST), count=False)


def leave_line(ctx: Context, owner_id: str, job_id: str) -> None:
    _change_line(ctx, owner_id, lambda places: places.pop(job_id, None))


def _change_line(ctx: Context, owner_id: str, change: Callable[[dict[str, datetime]], Value]) -> Value:
    def attempt() -> Value:
        line = CallLine(owner_id=owner_id, places={})
        [item] = ctx.store.get([line.key])
        line = CallLine.from_item(item) if item else line
        before, now = line.places, ctx.clock()
        line.places = {job_id: until for job_id, until in before.items() if until > now}
        outcome = change(line.places)
        if line.places and line.places != before:
            ctx.store.write([line.put(expires=int((now + LOST_AFTER).timestamp()) + 1)])
        elif item and not line.places:
            ctx.store.write([Delete(line.key, item.version)])
        return outcome

    return retry_on_conflict(attempt)
