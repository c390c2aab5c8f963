"""Claiming a job under a lease, running it, and trying again. A crash anywhere delays a job and never loses it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from datetime import timedelta

from ..store import ConflictError, Delete, Item, Key, Put, StoreUnavailableError
from ..store.due import Job
from ..store.effects import Effect, commit
from .handler import Handler, RetryLaterError
from .kinds import handler_for
from .services import Services

log = logging.getLogger(__name__)

DEAD_LETTERS = "DEAD"
FIRST_BACK_OFF = timedelta(seconds=5)
LONGEST_BACK_OFF = timedelta(hours=8)
# One item can be throttled while the rest of the store works, and its job's attempts must outlast that. They are
# spread over no more than this, so that a job which has many is not held up for hours by one failure.
STORE_PATIENCE = timedelta(days=1)


def run_job(services: Services, key: Key) -> None:
    """Run the job at this key, unless it is gone, early, or claimed by someone else. Raises only if the store fails."""
    [item] = services.store.get([key])
    if item is None or (job := Job.model_validate(item.data)).due > services.clock():
        return
    handler = handler_for(job.kind)
    job = job.model_copy(update={"due": services.clock() + handler.lease, "attempts": job.attempts + 1})
    lease = job.put()
    try:
        services.store.write([Delete(key, item.version), lease])
        follow_up = _attempt(services, handler, job)
        replaced = any(not callable(effect) and effect.key == lease.key for effect in follow_up)
        commit(services.store, follow_up if replaced else [Delete(lease.key, lease.item.version), *follow_up])
    except ConflictError:
        log.info("job %s %s was left to another worker", job.kind, job.id)


def _attempt(services: Services, handler: Handler, job: Job) -> Sequence[Effect]:
    if job.attempts > handler.attempts:  # the worker died during the last attempt
        return _give_up(services, handler, job)
    try:
        return handler.work(services, job) or []
    except RetryLaterError as error:
        delay, attempts = error.after, job.attempts if error.count else job.attempts - 1
    except (StoreUnavailableError, ConflictError) as error:
        log.warning("job %s %s could not use the store: %s", job.kind, job.id, error)
        delay, attempts = min(_back_off(job), STORE_PATIENCE / handler.attempts), job.attempts
    except Exception:
        log.exception("job %s %s failed at attempt %d", job.kind, job.id, job.attempts)
        delay, attempts = None, job.attempts
    if attempts >= handler.attempts:
        return _give_up(services, handler, job)
    if delay is None:
        delay = _back_off(job)
    return [job.model_copy(update={"due": services.clock() + delay, "attempts": attempts}).put()]


def _back_off(job: Job) -> timedelta:
    return min(FIRST_BACK_OFF * 3 ** min(job.attempts - 1, 12), LONGEST_BACK_OFF)


def _give_up(services: Services, handler: Handler, job: Job) -> Sequence[Effect]:
    if handler.give_up:
        try:
            return handler.give_up(services, job) or []
        except StoreUnavailableError:
            raise
        except Exception:
            log.exception("job %s %s failed to give up", job.kind, job.id)
    log.error("job %s %s is a dead letter after %d attempts", job.kind, job.id, handler.attempts)
    return [Put(Item(dead_letter_key(job.id), job.dump()))]


def dead_letter_key(job_id: str) -> Key:
    return Key(DEAD_LETTERS, job_id)
