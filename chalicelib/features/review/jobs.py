"""The job that reviews a game, a slice at a time."""

from __future__ import annotations

from datetime import timedelta
from functools import partial

from ...errors import RateLimitedError
from ...jobs.handler import RetryLaterError, handles
from ...jobs.services import Services
from ...store import Delete
from ...store.due import Job
from ...store.effects import Effect
from ...tables.storage import load_table
from ..engine_seats.engine_time import EngineBusyError
from ..live.updates import announce_review
from .reviewing import ReviewSlice, extend, load_review, review_key, review_writes


def _forget(services: Services, job: Job) -> list[Effect]:
    """A review that cannot be finished is dropped, so that anyone with engine time can ask again."""
    return [Delete(review_key(job.subject)), partial(announce_review, services, job.subject)]


@handles(ReviewSlice, attempts=4, give_up=_forget)
def _review_slice(services: Services, job: Job) -> list[Effect]:
    task, review = ReviewSlice.of(job), load_review(services, job.subject)
    if review is None or len(review.verdicts) != task.first:
        return []
    table, player_id = load_table(services, job.subject), task.player_id
    try:
        extend(services, review, table, player_id)
    except EngineBusyError:
        raise RetryLaterError(timedelta(seconds=2), count=False) from None
    except RateLimitedError:
        return _forget(services, job)
    return [*review_writes(services, review, table, player_id), partial(announce_review, services, table.id)]
